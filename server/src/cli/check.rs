//! `pegboard check`: tests a folder of exercises, lessons and units, and reports every problem at once.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pegboard_grader::{Finding, Grader};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{junit, sandbox};
use crate::school::content::{Candidate, Content, Course, Edition, Known};

#[derive(clap::Args)]
pub(super) struct Options {
    /// A folder of exercises, or one unit's or exercise's folder [default: the built-in exercises]
    dir: Option<PathBuf>,
    /// Another way to give DIR
    #[arg(long, value_name = "DIR", conflicts_with = "dir")]
    exercises: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

/// An exercise, the lessons or the units, and what was found.
type Suite = (String, Vec<Finding>);

pub(super) fn run(options: Options) -> Result<ExitCode> {
    let dir = options.dir.or(options.exercises);
    let known = Known::default();
    let built_in = Course::built_in(&known);
    let added = dir.as_deref().map(|dir| Course::read(dir, &known)).transpose()?;
    let course = added.as_ref().unwrap_or(&built_in);
    let (lessons, exercises): (Vec<_>, Vec<_>) = course.candidates().partition(|it| it.is_lesson());
    ensure!(
        course.has_units() || course.candidates().next().is_some(),
        "there are no exercises in {}; `pegboard new` writes one",
        dir.unwrap_or_default().display()
    );

    let grader = sandbox::start(1)?;
    let progress = ProgressBar::new(exercises.len() as u64 + u64::from(!lessons.is_empty()))
        .with_style(ProgressStyle::with_template("{bar:24} {pos}/{len} {msg}")?);
    let mut suites = Vec::new();
    let mut check = |name: String, work: &mut dyn FnMut() -> Result<Vec<Finding>>| -> Result<()> {
        progress.set_message(name.clone());
        let suite = (name, work()?);
        progress.suspend(|| print(&suite))?;
        progress.inc(1);
        suites.push(suite);
        Ok(())
    };
    let has_exercise =
        |slug: &str| course.candidates().chain(built_in.candidates()).any(|it| it.key == slug);
    let findings_of = |candidate: &Candidate| findings(candidate, has_exercise, &grader);
    for exercise in exercises {
        check(exercise.key.clone(), &mut || findings_of(exercise))?;
    }
    if !lessons.is_empty() {
        let all = || lessons.iter().map(|lesson| findings_of(lesson)).collect::<Result<Vec<_>>>();
        check("lessons".into(), &mut || Ok(all()?.concat()))?;
    }
    if course.has_units() {
        let (_, problems) = Edition::of(course, &built_in.revisions(), &Edition::default());
        let finding = Finding { name: "unit.toml".into(), problems };
        check("units".into(), &mut || Ok(vec![finding.clone()]))?;
    }
    progress.finish_and_clear();

    if let Some(file) = options.junit {
        let xml = junit::xml(&junit_report(&suites))?;
        fs::write(&file, xml).with_context(|| format!("cannot write {}", file.display()))?;
    }
    let findings = || suites.iter().flat_map(|(_, findings)| findings);
    let failed = findings().filter(|finding| !finding.problems.is_empty()).count();
    writeln!(io::stdout(), "{} passed, {failed} failed", findings().count() - failed)?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn findings(
    candidate: &Candidate,
    has_exercise: impl Fn(&str) -> bool,
    grader: &Grader,
) -> Result<Vec<Finding>> {
    match candidate.revision().map(|revision| &revision.content) {
        Ok(Content::Lesson(lesson)) => Ok(lesson.check(has_exercise, grader)?),
        Ok(Content::Exercise(exercise)) => {
            let pictures =
                Finding { name: "pictures".into(), problems: exercise.missing_pictures.clone() };
            let mut findings = grader.check(exercise)?;
            findings.extend(Some(pictures).filter(|it| !it.problems.is_empty()));
            Ok(findings)
        }
        Err(problems) => {
            let name = if candidate.is_lesson() { &candidate.key } else { "exercise.toml" };
            Ok(vec![Finding { name: name.into(), problems: problems.to_vec() }])
        }
    }
}

fn print((name, findings): &Suite) -> io::Result<()> {
    let problems: Vec<_> = findings.iter().flat_map(|finding| &finding.problems).collect();
    let mark = if problems.is_empty() { "ok  " } else { "FAIL" };
    writeln!(io::stdout(), "{mark} {name} ({} checked)", findings.len())?;
    problems.iter().try_for_each(|problem| writeln!(io::stdout(), "{problem}"))
}

fn junit_report(suites: &[Suite]) -> quick_junit::Report {
    let mut junit = quick_junit::Report::new("pegboard check");
    for (name, findings) in suites {
        let mut suite = TestSuite::new(name);
        for finding in findings {
            let mut status = TestCaseStatus::success();
            if let Some(first) = finding.problems.first() {
                let all: Vec<_> = finding.problems.iter().map(ToString::to_string).collect();
                status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status.set_message(&first.message).set_description(all.join("\n"));
            }
            let mut case = TestCase::new(&finding.name, status);
            case.set_classname(name);
            suite.add_test_case(case);
        }
        junit.add_test_suite(suite);
    }
    junit
}
