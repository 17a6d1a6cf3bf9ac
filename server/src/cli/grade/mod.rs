//! `pegboard grade`: grades files with no server or database.

mod formats;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pegboard_grader::{Grader, Location, Report, Verdict};
use serde::Serialize;

use super::{ExercisesFlag, junit, sandbox, source};
use crate::school::content::{
    Authored, BuiltIn, COURSE_PREFIX, Catalogue, Edition, Known, Scan, ServedExercise,
};
use crate::school::variants::Variant;
use crate::score::USUAL_POINTS;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The exercise, such as which-disk
    slug: String,
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Draws the hidden cases and the values
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Searches for a small edit that makes a wrong program pass, and tells its line
    #[arg(long)]
    locate: bool,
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
    /// A results.json for one file, out of the exercise's points
    Gradescope,
}

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    report: Report,
    /// `None` without `--locate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<Option<Location>>,
}

/// A file's name, and its outcome unless it could not be read.
type Graded = (String, Result<Outcome>);

pub(super) fn run(options: Options) -> Result<ExitCode> {
    let Options { slug, files, format, seed, locate, added } = options;
    ensure!(
        format != Format::Gradescope || files.len() == 1,
        "a Gradescope result is for one file"
    );
    let grader = sandbox::start(1)?;
    let exercise = find(&slug, added.exercises.as_deref(), &grader)?;

    let exercise = Variant::draw(&grader, &exercise, seed)?;
    if !exercise.values().is_empty() {
        eprintln!("The values are {}.", exercise.values());
    }

    let mut out = io::stdout().lock();
    let points = exercise.points().unwrap_or(USUAL_POINTS) - exercise.rubric_points();
    let mut all: Vec<Graded> = Vec::new();
    for file in &files {
        let name = file.display().to_string();
        let report = source::read(file).and_then(|source| {
            let grade = || -> Result<Outcome> {
                grader.accept(&exercise, &source)?;
                let report = grader.grade(&exercise, &source, seed)?.report;
                let location = locate.then(|| grader.locate(&exercise, &source, seed));
                Ok(Outcome { report, location: location.transpose()? })
            };
            grade().with_context(|| format!("cannot grade {name}"))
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
            (Format::Gradescope, _) => writeln!(out, "{:#}", formats::gradescope(&report, points))?,
            _ => {}
        }
        all.push((name, report));
    }
    if format == Format::Junit {
        write!(out, "{}", junit::xml(&slug, all.iter().map(formats::junit))?)?;
    }

    let status = |(_, report): &Graded| match report {
        Ok(outcome) => u8::from(outcome.report.verdict != Verdict::Passed),
        Err(_) => 2,
    };
    Ok(all.iter().map(status).max().unwrap_or_default().into())
}

/// Fails if the added folder's exercise is broken, rather than silently grading with the built-in one it replaces.
fn find(slug: &str, added: Option<&Path>, grader: &Grader) -> Result<Arc<ServedExercise>> {
    let known = Known::new();
    let mut scan = added.map(|dir| Scan::read(dir, &known)).transpose()?.unwrap_or_default();
    for candidate in scan.candidates_mut().into_iter().filter(|it| it.key.to_string() == slug) {
        if let Some(exercise) = candidate.untried(&known) {
            candidate.tried(grader.try_out(&exercise))?;
        }
        let broken = candidate.revision().err().unwrap_or_default();
        let broken: Vec<_> = broken.iter().map(ToString::to_string).collect();
        ensure!(broken.is_empty(), "the exercise {slug} is broken:\n{}", broken.join("\n"));
    }
    let built_in = if slug.starts_with(COURSE_PREFIX) { Scan::built_in() } else { Scan::hanoi() };
    let built_in = BuiltIn::of(&built_in);
    let (edition, problems) = Edition::of(&scan, &built_in.hanoi, &Edition::default());
    let catalogue = Catalogue::new(built_in.into(), edition, Authored::default(), Vec::new());
    catalogue.exercise(slug).cloned().with_context(|| {
        let known: Vec<_> = catalogue.exercises().map(|exercise| exercise.slug()).collect();
        let problems: String = problems.iter().map(|problem| format!("\n{problem}")).collect();
        format!("there is no exercise called {slug:?}; there are {}{problems}", known.join(", "))
    })
}
