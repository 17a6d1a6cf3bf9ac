//! Running a server: starting, watching, copying and replicating it.

mod backups;
mod damage;
mod databases;
mod failover;
mod replicas;
#[cfg(unix)]
mod restart;
mod starting;
mod watching;
