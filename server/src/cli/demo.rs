//! `pegboard demo`: a made-up class to look around in, thrown away afterwards.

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

pub(super) async fn run(Options { listen, mut exercises }: Options) -> anyhow::Result<()> {
    let folder = tempfile::Builder::new().prefix("pegboard-demo-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    if exercises.exercises.is_none() {
        let course = exercises.exercises.insert(folder.path().join("course"));
        files::write(course, &content::embedded::<Exercises>(""))?;
        let (unit, slugs) = (course.join(demo::QUESTIONS), QUESTIONS.map(|(slug, _)| slug));
        let manifest = format!("format = 1\ntitle = \"Questions\"\nitems = {slugs:?}\n");
        files::write(&unit, &[("unit.toml".into(), manifest.into())].into())?;
        for (slug, kind) in QUESTIONS {
            files::write(&unit.join(slug), &kind.example())?;
        }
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
