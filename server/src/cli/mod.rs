//! The command line. A command returns an error if it could not do its job.

mod check;
mod database;
mod demo;
mod files;
mod grade;
mod junit;
mod logs;
mod new;
mod run;
mod sandbox;
mod serve;
mod signals;
mod source;
mod teacher;
mod token;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, Subcommand};
use pegboard_grader::Grader;

use crate::school::Error;
use crate::store::Location;

/// A self-hosted auto-grading exercise server that teaches the Tower of Hanoi
///
/// With no command, it serves. The exit status is 0 when all passed, 1 when a submission, program
/// or exercise did not, and 2 when Pegboard could not do the job.
#[derive(Parser)]
#[command(name = "pegboard", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database and serve
    Serve(serve::Options),
    /// Serve a made-up class to look around in, and throw it away afterwards
    Demo(demo::Options),
    /// Grade files, with no server or database
    Grade(grade::Options),
    /// Run a Python program in the sandbox
    Run(run::Options),
    /// Test exercises with their own starters, solutions and mistakes
    Check(check::Options),
    /// Write a small exercise to start from
    New(new::Options),
    /// Print the JSON Schema of exercise.toml
    Schema,
    /// Compile Python into a file beside this program, so that its first start is quick anywhere
    Precompile,
    /// Add, list and recover teachers
    #[command(subcommand)]
    Teacher(teacher::Command),
    /// Make API tokens
    #[command(subcommand)]
    Token(token::Command),
    /// Write the whole database to one file and check it, even while it is in use
    Backup(database::Backup),
    /// Put a backup into the database and check it. Stop its servers first
    Restore(database::Restore),
    /// Copy everything into an empty database, and verify the copy
    CopyDatabase(database::CopyDatabase),
}

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    execute(arguments.command.unwrap_or(Command::Serve(arguments.serve))).unwrap_or_else(|error| {
        match error.downcast::<Error>() {
            Ok(error) => eprintln!("error: {:#}", error.into_cause()),
            // As after `| head`: the reader has all that it wants.
            Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => {}
            Err(error) => eprintln!("error: {error:#}"),
        }
        ExitCode::from(2)
    })
}

/// Only `grade`, `run` and `check` have an exit status of their own, which says whether all passed.
fn execute(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Grade(options) => return grade::run(options),
        Command::Run(options) => return run::run(options),
        Command::Check(options) => return check::run(options),
        Command::Serve(options) => block_on(serve::run(options))?,
        Command::Demo(options) => block_on(demo::run(options))?,
        Command::New(options) => new::run(options)?,
        Command::Schema => writeln!(io::stdout(), "{}", pegboard_grader::manifest_schema())?,
        Command::Precompile => writeln!(io::stdout(), "Wrote {}", Grader::precompile()?.display())?,
        Command::Teacher(command) => block_on(teacher::run(command))?,
        Command::Token(command) => block_on(token::run(command))?,
        Command::Backup(options) => block_on(database::back_up(options))?,
        Command::Restore(options) => block_on(database::restore(options))?,
        Command::CopyDatabase(options) => block_on(database::copy(options))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start threads")?;
    let outcome = runtime.block_on(command);
    runtime.shutdown_background();
    outcome
}

/// The `--exercises` flag.
#[derive(clap::Args)]
pub(crate) struct ExercisesFlag {
    /// A folder of exercises and units to add; an exercise with a built-in slug replaces it
    #[arg(long, env = "PEGBOARD_EXERCISES", value_name = "DIR")]
    pub(crate) exercises: Option<PathBuf>,
}

/// The `--database` flag. It is parsed late, because clap's errors would repeat its password.
#[derive(clap::Args)]
pub(crate) struct DatabaseFlag {
    /// sqlite:FILE or postgres://USER:PASSWORD@HOST/NAME
    #[arg(
        long,
        env = "PEGBOARD_DATABASE",
        hide_env_values = true,
        value_name = "URL",
        default_value = "sqlite:pegboard.db"
    )]
    pub(crate) database: String,
}

impl DatabaseFlag {
    fn location(&self) -> anyhow::Result<Location> {
        self.database.parse()
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_flag_of_serve_has_a_variable_of_the_same_name_which_compose_passes_on() {
        Arguments::command().debug_assert();
        let command = Arguments::command();
        for flag in command.find_subcommand("serve").unwrap().get_arguments() {
            let expected =
                format!("PEGBOARD_{}", flag.get_long().unwrap().to_uppercase().replace('-', "_"));
            assert_eq!(flag.get_env(), Some(expected.as_ref()));
            // The image itself says how to listen.
            let is_fixed = ["listen", "lan", "in-container"].contains(&flag.get_long().unwrap());
            let compose = include_str!("../../../docker-compose.yml");
            assert!(
                is_fixed || compose.contains(&expected),
                "add {expected} to docker-compose.yml"
            );
        }
    }
}
