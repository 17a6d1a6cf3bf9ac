//! Pegboard's server and command line, in layers. Imports point down: `cli`, `http`, `school`,
//! `jobs`, `store`, and then the single files. `docs/contributors/architecture.md` says what each is for.

mod cli;
mod http;
mod jobs;
mod limits;
mod metrics;
mod school;
mod score;
mod store;
mod time;

pub use cli::main;
