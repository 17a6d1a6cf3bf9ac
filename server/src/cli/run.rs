//! `pegboard run`: one Python program in the sandbox.

use std::path::PathBuf;
use std::process::ExitCode;

use pegboard_grader::RunEnd;

use super::{sandbox, source};

#[derive(clap::Args)]
pub(super) struct Options {
    file: PathBuf,
    /// Seeds `random` [default: a new seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(options: Options) -> anyhow::Result<ExitCode> {
    let source = source::read(&options.file)?;
    let seed = options.seed.unwrap_or_else(rand::random);
    let RunEnd::Failed { explanation, .. } = sandbox::start(1)?.run_in_terminal(&source, seed)?
    else {
        return Ok(ExitCode::SUCCESS);
    };
    if let Some(traceback) = explanation.traceback {
        eprintln!("{traceback}\n");
    }
    let line = explanation.line.map(|line| format!(":{line}")).unwrap_or_default();
    eprintln!("{}{line}: {}", options.file.display(), explanation.message);
    Ok(ExitCode::FAILURE)
}
