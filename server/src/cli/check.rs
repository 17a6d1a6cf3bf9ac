//! `pegboard check`: tests a folder of exercises and lessons, and reports every problem at once.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pegboard_grader::{Finding, Folder, Grader, Problem};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{junit, sandbox};
use crate::school::catalogue::{self, Catalogue, Course};
use crate::school::lessons;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A folder of exercises, or one exercise's folder [default: the built-in exercises]
    dir: Option<PathBuf>,
    /// Another way to give DIR
    #[arg(long, value_name = "DIR", conflicts_with = "dir")]
    exercises: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

/// An exercise, or the lessons, and what was found.
type Suite = (String, Vec<Finding>);

pub(super) fn run(options: Options) -> Result<ExitCode> {
    let dir = options.dir.or(options.exercises);
    let course = dir.as_deref().map_or_else(|| Ok(Course::built_in()), Course::read)?;
    let has_lessons = !course.lessons.is_empty() || !course.problems.is_empty();
    ensure!(
        has_lessons || !course.folders.is_empty(),
        "there are no exercises in {}; `pegboard new` writes one",
        dir.unwrap_or_default().display()
    );

    let grader = sandbox::start(1)?;
    let progress = ProgressBar::new(course.folders.len() as u64 + u64::from(has_lessons))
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
    for folder in &course.folders {
        let name = folder.as_ref().map_or_else(|problem| &problem.file, |folder| &folder.slug);
        check(name.clone(), &mut || check_exercise(&grader, folder.clone()))?;
    }
    if has_lessons {
        check("lessons".into(), &mut || check_lessons(&grader, dir.as_deref(), &course))?;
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

fn check_exercise(grader: &Grader, folder: Result<Folder, Problem>) -> Result<Vec<Finding>> {
    match catalogue::parse(folder) {
        Ok(exercise) => Ok(grader.check(&exercise)?),
        Err(problems) => Ok(vec![Finding { name: "exercise.toml".into(), problems }]),
    }
}

fn check_lessons(grader: &Grader, dir: Option<&Path>, course: &Course) -> Result<Vec<Finding>> {
    let mut findings = lessons::check(&Catalogue::load(dir, grader)?, course, grader)?;
    let root = dir.unwrap_or(Path::new("exercises"));
    for problem in findings.iter_mut().flat_map(|finding| &mut finding.problems) {
        problem.file = root.join(&problem.file).display().to_string();
    }
    let unread =
        |problem: &Problem| Finding { name: problem.file.clone(), problems: vec![problem.clone()] };
    findings.extend(course.problems.iter().map(unread));
    Ok(findings)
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
