//! `pegboard demo`: a made-up class to look around in, thrown away afterwards.

use std::path::Path;

use anyhow::Context;
use clap::Parser;

use super::{Arguments, ExercisesFlag, files, serve};
use crate::school::authoring::Kind;
use crate::school::{content, demo};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The address and port to listen on. Whoever can reach it can be the teacher
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,

    #[command(flatten)]
    exercises: ExercisesFlag,
}

/// Served unless the demo is given other exercises.
#[derive(rust_embed::Embed)]
#[folder = "server/demo"]
struct Exercises;

/// The examples of `pegboard new` make a second unit.
const QUESTIONS: [(&str, Kind); 8] = [
    ("counting-down", Kind::Predict),
    ("running-total", Kind::Trace),
    ("biggest-number", Kind::Parsons),
    ("count-the-evens", Kind::Blanks),
    ("how-many-turns", Kind::Choice),
    ("binary-number", Kind::Short),
    ("for-or-while", Kind::Written),
    ("older-pets", Kind::Sql),
];

/// Some of them also make a private unit, which a visitor can set as an exam.
const TEST: [(&str, Kind); 6] = [
    ("test-choice", Kind::Choice),
    ("test-predict", Kind::Predict),
    ("test-trace", Kind::Trace),
    ("test-parsons", Kind::Parsons),
    ("test-blanks", Kind::Blanks),
    ("test-written", Kind::Written),
];

/// `keys` are those of its `unit.toml`, apart from the format and the items.
fn write_unit(folder: &Path, keys: &str, exercises: &[(&str, Kind)]) -> anyhow::Result<()> {
    let slugs = Vec::from_iter(exercises.iter().map(|(slug, _)| slug));
    let manifest = format!("format = 1\n{keys}\nitems = {slugs:?}\n");
    files::write(folder, &[("unit.toml".into(), manifest.into())].into())?;
    exercises.iter().try_for_each(|(slug, kind)| files::write(&folder.join(slug), &kind.example()))
}

pub(super) async fn run(Options { listen, mut exercises }: Options) -> anyhow::Result<()> {
    let folder = tempfile::Builder::new().prefix("pegboard-demo-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    if exercises.exercises.is_none() {
        let course = exercises.exercises.insert(folder.path().join("course"));
        files::write(course, &content::embedded::<Exercises>(""))?;
        write_unit(&course.join(demo::QUESTIONS), "title = 'Questions'", &QUESTIONS)?;
        write_unit(&course.join("test"), "title = 'Loops test'\nprivate = true", &TEST)?;
    }
    let defaults = Arguments::try_parse_from(["pegboard", "--log-level", "warn"])?.serve;
    // Environment variables set for a real server must not give the demo that server's database or addresses.
    let mut options = serve::Options {
        listen,
        exercises,
        lan: false,
        public_url: None,
        metrics_listen: None,
        ..defaults
    };
    options.database.database = format!("sqlite:{}", folder.path().join("demo.db").display());

    let server = serve::start(options).await?;
    serve::say("Grading the attempts of a made-up class…");
    let demo = demo::play_lesson(&server.app).await?;
    serve::say(&format!("To look around, open {}/demo", server.app.address.for_operator()));
    serve::say("Everything is thrown away when the demo stops.");
    server.run(Some(demo)).await
}
