//! The parsers, taken from the product's own files. Leaving wasmtime out of the instrumented build
//! makes it take minutes, not half an hour.
#![allow(dead_code, unused_imports, reason = "only the parsers are used")]

#[macro_use]
#[path = "../../grader/src/sentence.rs"]
mod sentence;

#[path = "../../grader/src/blocks/mod.rs"]
mod blocks;
#[path = "../../grader/src/exercise/mod.rs"]
mod exercise;
#[path = "../../grader/src/feedback/mod.rs"]
mod feedback;
#[path = "../../grader/src/grading/mod.rs"]
mod grading;
#[path = "../../grader/src/hanoi/mod.rs"]
mod hanoi;
#[path = "../../grader/src/report.rs"]
mod report;
#[path = "../../server/roster/reader/mod.rs"]
mod roster;
#[path = "../../grader/src/run/mod.rs"]
mod run;
mod sandbox;
#[path = "../../grader/src/submission.rs"]
mod submission;
#[path = "../../grader/src/value/mod.rs"]
mod value;

use exercise::{Exercise, Folder, Language, Problem, Reading};
use report::*;
use run::{Output, Step, Variable};
use sandbox::{Exception, Place, Reason, Sandbox, Stop};
use submission::Submission;
use value::marshal;

const MAX_SOURCE_BYTES: usize = 64 * 1024;

#[derive(Debug)]
enum Fault {
    SourceTooLong,
    Exercise(Problem),
    NoSandbox,
}

pub fn blocks(bytes: &[u8]) {
    if let Ok(done) = blocks::to_python(&String::from_utf8_lossy(bytes)) {
        assert_eq!(done.python.split_terminator(['\n', '\r']).count(), done.blocks.len());
    }
}

pub fn roster(bytes: &[u8]) {
    if let Err(refusal) = roster::read(bytes) {
        assert!(!refusal.to_string().is_empty());
    }
}

/// Reads a manifest and, as far as that needs no Python, draws its cases and answers them.
pub fn manifest(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut folder = Folder { slug: "fuzzed".into(), ..Folder::default() };
    let names = text.lines().filter_map(|line| line.split('"').nth(1).zip(line.split(' ').next()));
    let samples = names.filter_map(|(name, key)| match key {
        "solution" => Some(format!("solutions/{name}.py")),
        "name" if name.contains('-') => Some(format!("mistakes/{name}.py")),
        _ => None,
    });
    let files = samples.chain(["statement.md", "starter.py"].map(String::from));
    folder.files = files.map(|name| (name, Vec::new())).collect();
    folder.files.insert("exercise.toml".into(), bytes.into());
    if let Ok(exercise) = Exercise::parse(&folder) {
        let _ = exercise::check::try_out(&Sandbox, &exercise);
        let _ = exercise.sized_cases(&Sandbox, &[0, 1, 64, 256]);
    }
}

/// All that is done with bytes that leave the sandbox.
pub fn values(bytes: &[u8]) {
    sandbox::decode_message(bytes);
    grading::reading::read(Reading::LastNumber, &String::from_utf8_lossy(bytes));
    let Some(value) = marshal::decode(bytes) else { return };
    let mut again = Vec::new();
    marshal::encode(&value, &mut again);
    let again = marshal::decode(&again).expect("what was written can be read");
    assert!(!value.is_plain() || again.to_string() == value.to_string());
    grading::compare(&again, &value, Some(0.1));
    for reference in &hanoi::REFERENCES {
        reference.judge.map(|judge| judge(&vec![value::Value::int(3)], &value));
    }
}

/// The guest can claim any error on any line of any source.
pub fn explanations(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes);
    let Ok(Ok(submission)) = Submission::new(Language::Python, &source) else { return };
    let text = source.lines().next_back().unwrap_or_default();
    for line in [0, 1, 2, 4, u32::MAX] {
        for kind in ["SyntaxError", "NameError"] {
            let frames = vec![Place { line, function: String::new() }];
            let error =
                Exception { kind: kind.into(), text: text.into(), frames, last_words: text.into() };
            feedback::errors::unreadable(&submission, &error);
            feedback::errors::raised(&submission, &error);
        }
        feedback::errors::stopped(&submission, &Stop { reason: Reason::Fuel, line: Some(line) });
    }
}
