//! Tests that drive the real `pegboard` binary, over HTTP and on the command line.
//!
//! With `PEGBOARD_TEST_POSTGRES=postgres://…`, each test gets a new database on that server.

mod access;
mod accounts;
mod attempts;
mod authoring;
mod classroom;
mod commands;
mod exams;
mod file_names;
mod harness;
mod integrations;
mod layers;
mod lessons;
mod manual;
mod marking;
mod operating;
mod questions;
mod units;
mod workbench;
