//! Pegboard's server and command line, with one module per feature.

mod access;
mod accounts;
mod app;
mod assets;
mod attempts;
mod catalogue;
mod classes;
mod cli;
mod db;
mod demo;
mod drafts;
mod error;
mod events;
mod lessons;
mod limits;
mod markdown;
mod marks;
mod ops;
mod progress;
mod queue;
mod regrade;
mod roster;
mod routes;
mod score;
mod workbench;

pub use cli::main;
