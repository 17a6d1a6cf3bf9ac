//! Running a server: starting, watching, copying and replicating it.

mod databases;
mod replicas;
#[cfg(unix)]
mod restart;
mod starting;
mod watching;
