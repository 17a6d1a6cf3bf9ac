//! Fingerprints a wrong program's behaviour, so that programs which fail in the same way can be grouped.

use pegboard_sandbox::{Case, End};

use crate::answer::Answer;
use crate::grading::TestResult;

/// Exceptions whose messages name types, and so tell one cause from another.
const TELLING: [&str; 2] = ["AttributeError", "TypeError"];

/// The keys under which a teacher's hint is stored. See [`crate::report::Grading`].
#[derive(Default)]
pub(crate) struct Keys {
    pub(crate) behaviour: Option<String>,
    pub(crate) former_behaviour: Option<String>,
}

/// Hashes the cases that failed, and their outcomes. The student's source is not included.
pub(super) fn keys<'a>(results: impl Iterator<Item = (&'a Case, &'a TestResult)>) -> Keys {
    let (mut new, mut old) = (blake3::Hasher::new(), blake3::Hasher::new());
    for (case, result) in results.filter(|(_, result)| !result.passed()) {
        let arguments: String = case.iter().map(|value| value.to_string() + "\0").collect();
        let worded = outcome(result);
        let cause = result.rejection.as_ref().and_then(|it| it.cause.as_ref());
        new.update(format!("{arguments}{}\0", cause.unwrap_or(&worded)).as_bytes());
        old.update(format!("{arguments}{worded}\0").as_bytes());
    }
    let [new, old] = [new, old].map(|hasher| hasher.finalize().to_hex()[..32].to_owned());
    Keys { former_behaviour: (old != new).then_some(old), behaviour: Some(new) }
}

/// Teachers' hints are stored under a hash of this, so a release must not change it.
pub(crate) fn outcome(result: &TestResult) -> String {
    match (&result.call.end, &result.answer) {
        (End::Raised(error), _) if TELLING.contains(&error.kind.as_str()) => error.text.clone(),
        (End::Raised(error), _) => error.kind.clone(),
        (End::Returned(_), Some(answer)) => written(answer),
        _ => result.rejection.as_ref().map_or(result.verdict().as_str(), |it| &it.message).into(),
    }
}

fn written(answer: &Answer) -> String {
    match answer {
        Answer::Value(value) => value.to_string(),
        Answer::Printed(text) | Answer::Raised(text, _) => text.clone(),
        Answer::Written(written) => written.text(),
        Answer::Script(statements) => {
            let each = statements
                .iter()
                .map(|it| it.printed.clone().unwrap_or_default() + &written(&it.result));
            each.collect::<Vec<_>>().join("\n")
        }
        Answer::Drawing(drawing) => drawing.fingerprint(),
        Answer::Accepted => String::new(),
    }
}
