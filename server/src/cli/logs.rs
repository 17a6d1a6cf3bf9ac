//! Logs, on standard error.

use std::io::IsTerminal;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
#[group(id = "logs")]
#[command(next_help_heading = "Logs")]
pub(crate) struct Options {
    /// off, error, warn, info or debug [default: warn on a terminal, otherwise info]
    #[arg(long, env = "PEGBOARD_LOG_LEVEL", value_name = "LEVEL")]
    log_level: Option<LevelFilter>,

    #[arg(long, env = "PEGBOARD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    Text,
    Json,
}

pub(crate) fn start(options: &Options) {
    // On a teacher's laptop, a line for each request would scroll the class's address away.
    let on_terminal = std::io::stderr().is_terminal();
    let usual = if on_terminal { LevelFilter::WARN } else { LevelFilter::INFO };
    let level = options.log_level.unwrap_or(usual);
    // Libraries log errors only: their other messages may quote the data that they handle.
    let filter =
        Targets::new().with_default(level.min(LevelFilter::ERROR)).with_target("pegboard", level);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(on_terminal)
        .with_target(false);
    // A full disk must not turn a line of log into a panic.
    let lines = lines.log_internal_errors(false);
    let lines = match options.log_format {
        Format::Text => lines.boxed(),
        Format::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
}
