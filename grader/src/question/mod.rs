//! Judges the answers to questions.

mod choice;
mod messages;
mod predict;
mod short;
mod trace;

use pegboard_sandbox::Sandbox;

use crate::exercise::question::Question;
use crate::exercise::reading::trimmed;
use crate::exercise::{Exercise, Kind};
use crate::fault::Fault;
use crate::report::{Explanation, Grading, HiddenFailure, Report, Verdict};
use crate::sentence::cut;
use crate::submission::normalise_line_endings;

/// How much of an answer is kept beside the report for the teacher.
const QUOTED_CHARACTERS: usize = 500;

/// How an answer is wrong.
struct Wrong {
    /// The student's view. It never holds the right answer.
    report: Report,
    /// Shared by the answers that go wrong alike, in any variant. Teachers' hints are stored under its hash.
    key: String,
    /// The teacher's view. Its `group` is a title for such answers.
    failure: HiddenFailure,
}

impl Wrong {
    fn new(message: String, key: String, title: String, [expected, got]: [&str; 2]) -> Self {
        let [expected, got] = [expected, got].map(|it| cut(it, QUOTED_CHARACTERS, "…"));
        let report = Report::new(Verdict::WrongAnswer, 0.0, Explanation::plain(message));
        Self {
            report,
            key,
            failure: HiddenFailure { group: title, call: String::new(), expected, got },
        }
    }
}

impl Question {
    pub(crate) fn grade(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
        answer: &str,
    ) -> Result<Grading, Fault> {
        if answer.trim().is_empty() {
            return Err(Fault::Malformed(messages::empty()));
        }
        let wrong = match self {
            Self::Predict(it) => predict::judge(exercise, it.run(sandbox, exercise)?, answer),
            Self::Trace(it) => trace::judge(exercise, &it.run(sandbox, exercise)?.cells, answer)?,
            Self::Short(it) => short::judge(exercise, &it.run(sandbox, exercise)?.printed, answer)?,
            Self::Choice => choice::judge(exercise.options(), answer)?,
        };
        let Some(Wrong { report, key, mut failure }) = wrong else {
            return Ok(
                Report::new(Verdict::Passed, 1.0, Explanation::plain(messages::right())).into()
            );
        };
        failure.call = cut(&exercise.values().to_string(), QUOTED_CHARACTERS, "…");
        Ok(Grading::of_wrong(report, vec![failure], &key))
    }

    /// As a student would send it.
    pub(crate) fn right_answer(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
    ) -> Result<String, Fault> {
        Ok(match self {
            Self::Predict(it) => it.run(sandbox, exercise)?.printed.clone(),
            Self::Trace(it) => trace::right_answer(exercise, &it.run(sandbox, exercise)?.cells),
            Self::Short(it) => {
                it.run(sandbox, exercise)?.printed.lines().next().unwrap_or_default().into()
            }
            Self::Choice => choice::right_answer(exercise.options()),
        })
    }
}

impl Exercise {
    /// Whether a teacher can accept answers other than its own.
    pub fn takes_other_answers(&self) -> bool {
        matches!(self.kind(), Kind::Short | Kind::Predict)
    }

    /// Whether this short or predict question would take `answer` for right, if its right answer were `accepted`.
    pub fn is_same_answer(&self, accepted: &str, answer: &str) -> bool {
        let accepted = trimmed(&as_typed(accepted));
        let accepted = accepted.trim_start_matches('\n');
        match self.kind() {
            Kind::Predict => predict::first_wrong(self, accepted, answer).is_none(),
            _ if accepted.trim().contains('\n') => accepted.trim() == as_typed(answer).trim(),
            _ => matches!(short::judge(self, accepted, answer), Ok(None)),
        }
    }
}

impl Grading {
    /// For an answer that a teacher has accepted, in place of its `wrong` report. Practice still earns nothing.
    pub fn of_accepted(wrong: &Report) -> Self {
        let (practice, explanation) = (wrong.practice, Explanation::plain(messages::accepted()));
        let right = Report::new(Verdict::Passed, if practice { 0.0 } else { 1.0 }, explanation);
        Report { practice, accepted: true, ..right }.into()
    }
}

/// Takes in an answer that only a teacher can mark.
pub(crate) fn hand_in(answer: &str) -> Result<Grading, Fault> {
    if answer.trim().is_empty() {
        return Err(Fault::Malformed(messages::empty()));
    }
    let report = Report::new(Verdict::Passed, 0.0, Explanation::plain(messages::handed_in()));
    Ok(Report { untested: true, ..report }.into())
}

/// Undoes what a tablet's keyboard or a word processor does to typed text.
fn as_typed(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let plain = |character| match character {
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '\u{a0}' | '\u{202f}' => ' ',
        '−' | '–' => '-',
        other => other,
    };
    normalise_line_endings(text)
        .nfc()
        .map(plain)
        .collect::<String>()
        .replace('…', "...")
        .replace('—', "--")
}

/// A few words of a student's, to stand between backticks.
fn brief(text: &str) -> String {
    cut(&text.trim().replace('`', "'").replace('\n', " ⏎ "), 60, "…")
}
