//! The grader, through its public interface.

mod feedback;
mod kinds;

use std::sync::LazyLock;

use pegboard_grader::{
    Exercise, Figure, Folder, Grader, Language, Problem, Report, Review, Run, RunRequest, Verdict,
};

/// Tests share one grader, with a slot for each of their threads.
static GRADER: LazyLock<Grader> = LazyLock::new(|| Grader::new(128).unwrap());

/// `manifest` is what follows the keys that every exercise has.
fn parse(manifest: &str, reference: &str, more: &[(&str, &str)]) -> Result<Exercise, Vec<Problem>> {
    let manifest = format!("format = 1\ntitle = 'T'\nstars = 1\n{manifest}");
    let files = [
        ("exercise.toml", manifest.as_str()),
        ("statement.md", "Do it."),
        ("starter.py", ""),
        ("reference.py", reference),
    ];
    let files = files.iter().chain(more).map(|&(name, text)| (name.into(), text.into())).collect();
    Exercise::parse(&Folder { slug: "t".into(), path: "t".into(), files })
}

/// An exercise whose only group is visible.
#[track_caller]
fn exercise(keys: &str, cases: &str, reference: &str) -> Exercise {
    exercise_with(keys, cases, reference, &[])
}

#[track_caller]
fn exercise_with(keys: &str, cases: &str, reference: &str, more: &[(&str, &str)]) -> Exercise {
    let manifest = format!("{keys}\n[[groups]]\nname = 'A'\nhidden = false\ncases = {cases}");
    parse(&manifest, reference, more).unwrap()
}

#[track_caller]
fn grade(exercise: &Exercise, source: &str) -> Report {
    GRADER.grade(exercise, source, 7).unwrap().report
}

#[track_caller]
fn assert_passes(exercise: &Exercise, source: &str) {
    let report = grade(exercise, source);
    assert_eq!(report.verdict, Verdict::Passed, "{source}\n{}", report.explanation.message);
}

#[track_caller]
fn assert_told(exercise: &Exercise, source: &str, words: &str) -> Report {
    let report = grade(exercise, source);
    let message = &report.explanation.message;
    assert!(report.verdict != Verdict::Passed && message.contains(words), "{source}\n{message}");
    report
}

#[track_caller]
fn assert_fails(exercise: &Exercise, source: &str) {
    assert_ne!(grade(exercise, source).verdict, Verdict::Passed, "{source}");
}

/// All that `pegboard check` would print about it.
fn objections(exercise: &Exercise) -> String {
    let mut review = Review::new(false);
    while !review.is_done() {
        review.step(&GRADER, exercise).unwrap();
    }
    let problems = review.findings.into_iter().flat_map(|it| it.problems);
    problems.chain(review.warnings).map(|it| format!("{it}\n")).collect()
}

fn run(exercise: Option<&Exercise>, source: &str, inputs: &[&str], trace: bool) -> Run {
    let (source, inputs) = (source.into(), inputs.iter().map(|&line| line.into()).collect());
    let request = RunRequest {
        source,
        language: Language::Python,
        inputs,
        seed: 1,
        trace,
        ..RunRequest::default()
    };
    GRADER.run(exercise, &request).unwrap()
}
