//! Pegboard's server and command line, with one module per feature.

mod access;
mod accounts;
mod app;
mod assets;
mod attempts;
mod catalogue;
mod cli;
mod db;
mod error;
mod events;
mod limits;
mod markdown;
mod ops;
mod queue;
mod routes;
mod workbench;

pub use cli::main;
