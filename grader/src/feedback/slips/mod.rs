//! Names a common slip from the code, once a run of the mended code shows that the slip bears on
//! the failure.

mod branches;
mod flow;
mod names;
mod values;

use pegboard_sandbox::{End, Mode};

use crate::code::{self, Edit, Tree};
use crate::exercise::TestSuite;
use crate::fault::Fault;
use crate::grading::{Runner, TestResult, TestRun};
use crate::submission::Submission;

/// Each costs a run, so a report tries no more.
const MENDS_TRIED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    ReturnInLoop,
    AfterReturn,
    Unreachable,
    Dropped,
    OrConstant,
    InputAsNumber,
    MissingSelf,
    SpecialMethod,
    NoBrackets,
    BuiltinReused,
}

/// Code that looks like a slip. It may be harmless.
pub(crate) struct Slip {
    pub(crate) kind: Kind,
    pub(crate) line: u32,
    pub(crate) message: String,
    /// The ways in which it might be mended.
    pub(crate) mends: Vec<Edit>,
    /// Words, one of which is in the text of any error that it causes.
    symptoms: Vec<String>,
}

impl Slip {
    fn new(kind: Kind, line: u32, message: String, mends: Vec<Edit>) -> Self {
        Self { kind, line, message, mends, symptoms: Vec::new() }
    }

    pub(super) fn is_an_errors_cause(&self) -> bool {
        !self.symptoms.is_empty()
    }

    fn causing(self, symptoms: &[&str]) -> Self {
        Self { symptoms: symptoms.iter().map(|&words| words.into()).collect(), ..self }
    }
}

pub(crate) fn find(tree: &Tree) -> Vec<Slip> {
    let finders = [names::find, values::find, branches::find, flow::find];
    finders.into_iter().flat_map(|find| find(tree)).collect()
}

pub(crate) fn in_source(source: &str) -> Vec<Slip> {
    let source = format!("{source}\n");
    code::parse(&source).map(|module| find(&Tree::new(&source, &module))).unwrap_or_default()
}

/// A case on its own with what the submission did on it, and the same for the probes.
pub(super) struct Evidence<'a> {
    pub(super) case: &'a TestSuite,
    pub(super) result: &'a TestResult,
    pub(super) probes: &'a TestSuite,
    pub(super) probe_run: &'a TestRun,
}

/// The slip that bears on the failing case. Those nearest to the line to blame are tried first.
pub(super) fn culprit(
    runner: &Runner,
    evidence: &Evidence,
    near: Option<u32>,
) -> Result<Option<Slip>, Fault> {
    let source = format!("{}\n", runner.submission.python);
    let mut slips = in_source(&runner.submission.python);
    // Blocks cannot make the other slips, or have better words for them.
    slips.retain(|slip| slip.kind == Kind::Unreachable || !runner.submission.is_blocks());
    slips.sort_by_key(|slip| near.map(|line| line.abs_diff(slip.line)));
    let mends =
        slips.iter().enumerate().flat_map(|(at, it)| it.mends.iter().map(move |mend| (at, mend)));
    let mut found = None;
    for (at, mend) in mends.take(MENDS_TRIED) {
        let submission = &Submission::of_python(mend.apply(&source));
        if bears(&Runner { submission, ..*runner }, &slips[at], evidence)? {
            found = Some(at);
            break;
        }
    }
    Ok(found.map(|at| slips.swap_remove(at)))
}

fn bears(mended: &Runner, slip: &Slip, evidence: &Evidence) -> Result<bool, Fault> {
    let run = mended.run(evidence.case, Mode::Hidden)?;
    let Some(after) = run.results.first().filter(|it| !it.was_cut_short()) else {
        return Ok(false);
    };
    let before = evidence.result;
    if let End::Raised(error) = &before.call.end
        && slip.symptoms.iter().any(|words| error.text.contains(words))
    {
        return Ok(!matches!(&after.call.end, End::Raised(again) if again.text == error.text));
    }
    // These are never meant, so they bear on any answer that they change.
    if matches!(slip.kind, Kind::Unreachable | Kind::OrConstant) && before.answer.is_some() {
        return Ok(after.answer != before.answer);
    }
    // One case can come right by chance, but then others go wrong.
    let passes = |run: &TestRun| run.results.iter().filter(|result| result.passed()).count();
    Ok(after.passed()
        && passes(&mended.run(evidence.probes, Mode::Hidden)?) >= passes(evidence.probe_run))
}
