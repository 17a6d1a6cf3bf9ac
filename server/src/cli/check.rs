//! `pegboard check`: tests a folder of exercises, lessons and units, and reports every problem at once.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pegboard_grader::{Finding, Gap, Grader, Problem, Review};
use quick_junit::{NonSuccessKind, TestCaseStatus, TestSuite};
use rayon::prelude::*;

use super::{junit, sandbox};
use crate::school::content::{Body, Candidate, Edition, Known, Scan};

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

/// The results for one exercise, for all the lessons, or for all the units.
struct Suite {
    name: String,
    findings: Vec<Finding>,
    /// Warnings and advice, a line each.
    remarks: String,
}

pub(super) fn run(options: Options) -> Result<ExitCode> {
    let dir = options.dir.or(options.exercises);
    let built_in = Scan::hanoi();
    let scan = &match &dir {
        Some(dir) => Scan::read(dir, &Known::new())?,
        None => Scan::built_in(),
    };
    let (lessons, exercises): (Vec<_>, Vec<_>) =
        scan.candidates().partition(|it| it.key.is_lesson());
    ensure!(
        scan.has_units() || scan.candidates().next().is_some(),
        "there are no exercises in {}; `pegboard new` writes one",
        dir.unwrap_or_default().display()
    );

    let grader = sandbox::start(rayon::current_num_threads())?;
    let progress = ProgressBar::new(scan.candidates().count() as u64)
        .with_style(ProgressStyle::with_template("{bar:24} {pos}/{len} {msg}")?);
    let mut suites = Vec::new();
    let mut add = |name: &str, findings, remarks| {
        let suite = Suite { name: name.into(), findings, remarks };
        progress.suspend(|| print(&suite)).map(|()| suites.push(suite))
    };
    let has_exercise = |slug: &str| {
        scan.candidates().chain(built_in.candidates()).any(|it| it.key.to_string() == slug)
    };
    let checked = |candidate: &Candidate| {
        progress.set_message(candidate.key.to_string());
        check(candidate, has_exercise, &grader).inspect(|_| progress.inc(1))
    };
    in_order(&exercises, checked, |candidate, outcome| {
        let (findings, remarks) = outcome?;
        Ok(add(candidate.key.slug(), findings, remarks)?)
    })?;
    if !lessons.is_empty() {
        let all = lessons.into_par_iter().map(|it| Ok(checked(it)?.0));
        add("lessons", all.collect::<Result<Vec<_>>>()?.concat(), String::new())?;
    }
    if scan.has_units() {
        let (_, problems) = Edition::of(scan, &built_in.revisions(), &Edition::default());
        add("units", vec![Finding { name: "unit.toml".into(), problems }], String::new())?;
    }
    progress.finish_and_clear();

    if let Some(file) = options.junit {
        let xml = junit::xml("pegboard check", suites.iter().map(junit_suite))?;
        fs::write(&file, xml).with_context(|| format!("cannot write {}", file.display()))?;
    }
    let findings = || suites.iter().flat_map(|suite| &suite.findings);
    let failed = findings().filter(|finding| !finding.problems.is_empty()).count();
    writeln!(io::stdout(), "{} passed, {failed} failed", findings().count() - failed)?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Works on the candidates with all cores, and hands each result to `take` once the earlier ones have been taken.
fn in_order<T: Send>(
    all: &[&Candidate],
    work: impl Fn(&Candidate) -> T + Sync,
    mut take: impl FnMut(&Candidate, T) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let ((done, results), work) = (mpsc::channel(), &work);
        let numbered = all.iter().enumerate().par_bridge();
        scope.spawn(move || numbered.try_for_each(|(at, it)| done.send((at, work(it)))));
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (at, result) in results {
            early.insert(at, result);
            while let Some(result) = early.remove(&next) {
                take(all[next], result)?;
                next += 1;
            }
        }
        Ok(())
    })
}

/// Returns the item's findings, and its warnings and advice as text.
fn check(
    candidate: &Candidate,
    has_exercise: impl Fn(&str) -> bool,
    grader: &Grader,
) -> Result<(Vec<Finding>, String)> {
    match candidate.revision().map(|revision| &revision.body) {
        Ok(Body::Lesson(lesson)) => Ok((lesson.check(has_exercise, grader)?, String::new())),
        Ok(Body::Exercise(exercise)) => {
            let mut review = Review::new(true);
            while !review.is_done() {
                review.step(grader, exercise)?;
            }
            let remarks = remarks(&review, &candidate.path);
            let pictures =
                Finding { name: "pictures".into(), problems: exercise.missing_pictures.clone() };
            review.findings.extend(Some(pictures).filter(|it| !it.problems.is_empty()));
            Ok((review.findings, remarks))
        }
        Err(problems) => {
            let key = &candidate.key;
            let name = if key.is_lesson() { key.to_string() } else { "exercise.toml".into() };
            Ok((vec![Finding { name, problems: problems.to_vec() }], String::new()))
        }
    }
}

fn remarks(review: &Review, folder: &str) -> String {
    let warning = |Problem { file, message, .. }: &Problem| format!("{file}: warning: {message}\n");
    let folder = folder.trim_end_matches('/');
    let advice = |gap: &Gap| format!("{folder}/{}:{}: advice: {gap}\n", gap.file, gap.line);
    review.warnings.iter().map(warning).chain(review.gaps.iter().map(advice)).collect()
}

fn print(Suite { name, findings, remarks }: &Suite) -> io::Result<()> {
    let problems: Vec<_> = findings.iter().flat_map(|finding| &finding.problems).collect();
    let mark = if problems.is_empty() { "ok  " } else { "FAIL" };
    writeln!(io::stdout(), "{mark} {name} ({} checked)", findings.len())?;
    problems.iter().try_for_each(|problem| writeln!(io::stdout(), "{problem}"))?;
    write!(io::stdout(), "{remarks}")
}

fn junit_suite(Suite { name, findings, remarks }: &Suite) -> TestSuite {
    let mut suite = TestSuite::new(name);
    suite.system_out = (!remarks.is_empty()).then(|| remarks.into());
    for finding in findings {
        let mut status = TestCaseStatus::success();
        if let Some(first) = finding.problems.first() {
            let all: Vec<_> = finding.problems.iter().map(ToString::to_string).collect();
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(&first.message).set_description(all.join("\n"));
        }
        junit::add_case(&mut suite, &finding.name, status);
    }
    suite
}
