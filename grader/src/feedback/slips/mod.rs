//! Finds common slips in the code. A slip is reported only if running the mended code shows that it affects the
//! failure.

mod branches;
mod flow;
mod names;
mod results;
mod sums;
mod texts;
mod values;

use pegboard_sandbox::{End, Exception, Mode};

use crate::code::{self, Edit, Tree};
use crate::exercise::TestSuite;
use crate::fault::Fault;
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::Verdict;
use crate::submission::Submission;

/// The most mends that one report tries. Each costs a run.
const MENDS_TRIED: usize = 12;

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
    PrintForReturn,
    NeverCalled,
    Quotes,
    EqualsPlus,
    ResetInLoop,
    Overwritten,
    InLastBranch,
    ReturnForRaise,
    PrintAssigned,
    CommaInNumber,
    Brackets,
}

/// Code that looks like a slip. It may be harmless.
pub(crate) struct Slip {
    pub(crate) kind: Kind,
    pub(crate) line: u32,
    pub(crate) message: String,
    /// The ways in which it might be mended.
    pub(crate) mends: Vec<Edit>,
    /// Any error that this slip causes has one of these phrases in its message.
    symptoms: Vec<String>,
}

impl Slip {
    fn new(kind: Kind, line: u32, message: String, mends: Vec<Edit>) -> Self {
        Self { kind, line, message, mends, symptoms: Vec::new() }
    }

    /// Whether the slip's message fully explains an error that it caused, and so can replace the error's explanation.
    pub(super) fn is_an_errors_cause(&self) -> bool {
        !self.symptoms.is_empty() || self.kind == Kind::Quotes
    }

    fn could_cause(&self, error: &Exception) -> bool {
        self.symptoms.iter().any(|words| error.text.contains(words))
    }

    /// Whether the mended code gets further than the error. A different error that comes no later proves nothing.
    fn gets_past(&self, error: &Exception, mended: &End) -> bool {
        let End::Raised(again) = mended else { return true };
        let [before, after] = [error, again].map(|it| it.frames.last().map(|frame| frame.line));
        again.text != error.text
            && after.is_none_or(|line| Some(line) > before && line != self.line)
    }

    fn causing(self, symptoms: &[&str]) -> Self {
        Self { symptoms: symptoms.iter().map(|&words| words.into()).collect(), ..self }
    }
}

pub(crate) fn find(tree: &Tree) -> Vec<Slip> {
    let finders = [
        names::find,
        values::find,
        branches::find,
        flow::find,
        results::find,
        texts::find,
        sums::find,
    ];
    finders.into_iter().flat_map(|find| find(tree)).collect()
}

pub(crate) fn in_source(source: &str) -> Vec<Slip> {
    code::with_tree(&format!("{source}\n"), find)
}

/// The failing case and the probes, each with the submission's results.
pub(super) struct Evidence<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) case: &'a TestSuite,
    pub(super) result: &'a TestResult,
    pub(super) probes: &'a TestSuite,
    pub(super) probe_run: &'a TestRun,
}

/// The slip that causes the failure. Slips closest to line `near` are tried first.
pub(super) fn culprit(evidence: &Evidence, near: Option<u32>) -> Result<Option<Slip>, Fault> {
    let runner = evidence.runner;
    let source = format!("{}\n", runner.submission.python);
    let mut slips = in_source(&runner.submission.python);
    // Block programs cannot have the other slips, or already have better messages for them.
    slips.retain(|slip| slip.kind == Kind::Unreachable || !runner.submission.is_blocks());
    slips.sort_by_key(|slip| near.map(|line| line.abs_diff(slip.line)));
    let mends =
        slips.iter().enumerate().flat_map(|(at, it)| it.mends.iter().map(move |mend| (at, mend)));
    for (at, mend) in mends.take(MENDS_TRIED) {
        let submission = &Submission::of_python(mend.apply(&source));
        if bears(&Runner { submission, ..*runner }, &slips[at], evidence)? {
            return Ok(Some(slips.swap_remove(at)));
        }
    }
    Ok(None)
}

/// The slip that caused the error of an ungraded run. `rerun` runs a mended source and returns how it ends.
pub(crate) fn behind_error(
    source: &str,
    error: &Exception,
    rerun: impl Fn(&str) -> Result<Option<End>, Fault>,
) -> Result<Option<Slip>, Fault> {
    let slips = in_source(source).into_iter().filter(|it| it.could_cause(error));
    for slip in slips.take(MENDS_TRIED / 4) {
        for mend in &slip.mends {
            let end = rerun(&mend.apply(&format!("{source}\n")))?;
            if end.is_some_and(|end| slip.gets_past(error, &end)) {
                return Ok(Some(slip));
            }
        }
    }
    Ok(None)
}

fn bears(mended: &Runner, slip: &Slip, evidence: &Evidence) -> Result<bool, Fault> {
    let before = evidence.result;
    let error = match &before.call.end {
        End::Raised(error) if slip.could_cause(error) => Some(error),
        _ => None,
    };
    // Only a visible run tells on which line it stopped.
    let run =
        mended.run(evidence.case, if error.is_some() { Mode::Visible } else { Mode::Hidden })?;
    let Some(after) = run.results.first().filter(|it| !it.was_cut_short()) else {
        return Ok(false);
    };
    if let Some(error) = error {
        return Ok(after.passed() || slip.gets_past(error, &after.call.end));
    }
    // These slips are never intended, so it is enough that mending one changes the answer.
    let is_never_meant =
        matches!(slip.kind, Kind::Unreachable | Kind::OrConstant | Kind::EqualsPlus);
    if is_never_meant && before.verdict() == Verdict::WrongAnswer {
        return Ok(after.answer != before.answer);
    }
    // A mend can fix one case by chance, so the probes that passed must still pass.
    let keeps_the_others = |run: TestRun| {
        let mut both = evidence.probe_run.results.iter().enumerate();
        both.all(|(at, old)| !old.passed() || run.results.get(at).is_some_and(TestResult::passed))
    };
    Ok(after.passed() && keeps_the_others(mended.run(evidence.probes, Mode::Hidden)?))
}
