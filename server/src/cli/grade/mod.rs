//! `pegboard grade`: grades files with no server or database.

mod formats;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pegboard_grader::{Exercise, Report, Verdict};

use super::{ExercisesFlag, junit, sandbox, source};
use crate::school::catalogue::Catalogue;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The exercise, such as which-disk
    slug: String,
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Draws the hidden cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    added: ExercisesFlag,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    /// One report a line, in the order given
    Json,
    /// A test suite for each file, and a test case for each group
    Junit,
    /// A results.json for one file, out of 100
    Gradescope,
}

/// A file's name, and its report unless it could not be read.
type Graded = (String, Result<Report>);

pub(super) fn run(options: Options) -> Result<ExitCode> {
    let Options { slug, files, format, seed, added } = options;
    ensure!(
        format != Format::Gradescope || files.len() == 1,
        "a Gradescope result is for one file"
    );
    let grader = sandbox::start(1)?;
    let catalogue = Catalogue::load(added.exercises.as_deref(), &grader)?;
    let exercise = find(&catalogue, &slug)?;

    let mut out = io::stdout().lock();
    let mut all: Vec<Graded> = Vec::new();
    for file in &files {
        let name = file.display().to_string();
        let report = source::read(file).and_then(|source| {
            let grading = grader.grade(exercise, &source, seed);
            Ok(grading.with_context(|| format!("cannot grade {name}"))?.report)
        });
        if let Err(error) = &report {
            eprintln!("error: {error:#}");
        }
        match (format, &report) {
            (Format::Text, Ok(report)) => writeln!(out, "{}", formats::text(&name, report))?,
            // A null keeps the lines of the other files in their places.
            (Format::Json, _) if report.is_ok() || files.len() > 1 => {
                writeln!(out, "{}", serde_json::to_string(&report.as_ref().ok())?)?;
            }
            (Format::Gradescope, _) => writeln!(out, "{:#}", formats::gradescope(&report))?,
            _ => {}
        }
        all.push((name, report));
    }
    if format == Format::Junit {
        write!(out, "{}", junit::xml(&formats::junit(&slug, &all))?)?;
    }

    let status = |(_, report): &Graded| match report {
        Ok(report) => u8::from(report.verdict != Verdict::Passed),
        Err(_) => 2,
    };
    Ok(all.iter().map(status).max().unwrap_or_default().into())
}

/// A broken replacement must not leave a course graded by the built-in exercise unawares.
fn find<'a>(catalogue: &'a Catalogue, slug: &str) -> Result<&'a Exercise> {
    let in_its_folder =
        |file: &str| file.split(['/', '\\']).rev().skip(1).take(2).any(|part| part == slug);
    let broken = catalogue.broken().iter().filter(|problem| in_its_folder(&problem.file));
    let broken: Vec<_> = broken.map(ToString::to_string).collect();
    ensure!(broken.is_empty(), "the exercise {slug} is broken:\n{}", broken.join("\n"));
    let exercise = catalogue.get(slug).with_context(|| {
        let known: Vec<_> = catalogue.iter().map(|exercise| exercise.slug()).collect();
        format!("there is no exercise called {slug:?}; there are {}", known.join(", "))
    })?;
    Ok(exercise)
}
