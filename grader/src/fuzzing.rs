//! Entry points for those targets of `tests/fuzz` that reach private code.

use std::sync::LazyLock;

pub use pegboard_sandbox::fuzz_files as files;
use pegboard_sandbox::{Exception, Location, Reason, Sandbox, Stop, Value, fuzz_decoders};

use crate::answer::Comparison;
use crate::code;
use crate::exercise::{Exercise, Folder, Reading, reading};
use crate::feedback::{errors, limits, slips};
use crate::grader::Grader;
use crate::hanoi::REFERENCES;
use crate::submission::{Language, Submission};

static GRADER: LazyLock<Grader> =
    LazyLock::new(|| Grader { sandbox: Sandbox::without_python().expect("wasmtime starts") });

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
        let _ = GRADER.try_out(&exercise);
        let _ = exercise.sized_cases(&GRADER.sandbox, &[0, 1, 64, 256]);
    }
}

/// Feeds bytes to all the code that handles output from the sandbox.
pub fn values(bytes: &[u8]) {
    reading::read(Reading::LastNumber, &String::from_utf8_lossy(bytes));
    let Some(value) = fuzz_decoders(bytes) else { return };
    let lenient = Comparison {
        ignores_spacing: true,
        ignores_punctuation: true,
        ignores_order: true,
        ..Comparison::default()
    };
    lenient.values(&value, &value);
    lenient.first_line(&value.to_string(), &String::from_utf8_lossy(bytes));
    for reference in &REFERENCES {
        reference.checker.map(|checker| checker(&vec![Value::int(3)], &value));
    }
}

/// Explains made-up errors, since the guest can claim any error on any line of any source.
pub fn explanations(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes);
    let Ok(Ok(submission)) = Submission::new(Language::Python, &source) else { return };
    slips::in_source(&submission.python);
    code::without_trial_calls(&submission.python);
    code::without_trials(&submission.python, &["peg_of".into()].into());
    code::Uses::of(&submission.python, "", true);
    let text = source.lines().next_back().unwrap_or_default();
    for line in [0, 1, 2, 4, u32::MAX] {
        for kind in ["SyntaxError", "NameError"] {
            let frames = vec![Location { line, function: String::new() }];
            let (kind, text, summary) = (kind.into(), text.to_owned(), text.into());
            let error = Exception {
                kind,
                bases: Vec::new(),
                text,
                frames,
                summary,
                is_deliberate: false,
                operation: None,
            };
            errors::compile_error(&submission, &error);
            errors::raised(&submission, &error);
        }
        limits::stopped(&submission, &Stop { lines: [line].into(), ..Stop::new(Reason::Fuel) });
    }
}
