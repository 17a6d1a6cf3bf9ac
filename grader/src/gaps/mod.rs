//! Mutation testing: finds small edits of the right answer that pass every case, but are wrong on some other input.
//! It uses `locate` to make the edits and to run them.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};

use pegboard_sandbox::{Case, Mode, Sandbox, Value};
use serde::Serialize;
use utoipa::ToSchema;

use crate::exercise::common::Common;
use crate::exercise::{Exercise, Sample, TestSuite, nearby};
use crate::fault::Fault;
use crate::feedback::cases;
use crate::locate::candidate::{Candidate, Tier};
use crate::locate::score::PASSED;
use crate::locate::trials::Bench;
use crate::locate::{Context, edits, weave};
use crate::submission::{Language, Submission};

/// What a whole search may cost.
const FUEL: u64 = 2_000_000_000;
const MOST_GAPS: usize = 5;
/// How many other inputs are tried. A drawing costs far more to compare.
const INPUTS: usize = 120;
const DRAWN_INPUTS: usize = 8;

/// A small edit of a right answer that passes every case, though it is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Gap {
    /// The right answer that was edited, by its path within the exercise's folder.
    pub file: String,
    pub line: u32,
    /// The lines that were edited, and what took their place. Either may be empty.
    pub before: String,
    pub after: String,
    /// A case that would catch it: a call, the lines that are typed, or a script.
    pub case: String,
    pub expected: String,
    pub got: String,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [before, after, case] = [&self.before, &self.after, &self.case]
            .map(|it| it.lines().map(str::trim).collect::<Vec<_>>().join("; "));
        match (before.is_empty(), after.is_empty()) {
            (_, true) => write!(f, "every case passes without `{before}`")?,
            (true, _) => write!(f, "every case passes with `{after}` added")?,
            _ => write!(f, "every case passes with `{after}` in place of `{before}`")?,
        }
        write!(f, "; the case `{case}` would catch that")
    }
}

pub(crate) struct GapSearch {
    sandbox: Sandbox,
    trials: Option<Trials>,
}

impl GapSearch {
    pub(crate) fn new(sandbox: &Sandbox) -> Self {
        Self { sandbox: sandbox.at_one_time().with_tally(), trials: None }
    }

    /// Tries one batch of edits, and adds what it finds to `gaps`.
    pub(crate) fn step(
        &mut self,
        exercise: &Exercise,
        gaps: &mut Vec<Gap>,
    ) -> Result<ControlFlow<()>, Fault> {
        let context = Context { sandbox: &self.sandbox, exercise, seed: 0 };
        match &mut self.trials {
            Some(trials) => {
                let most = trials.tests.batch_size(context);
                let batch = weave::take_batch(&trials.right.source, &mut trials.waiting, most);
                trials.try_batch(context, &batch, gaps)?;
            }
            None => self.trials = Trials::start(context)?,
        }
        let has_more = self.trials.as_ref().is_some_and(|it| !it.waiting.is_empty());
        let goes_on = has_more && gaps.len() < MOST_GAPS && self.sandbox.tally() < FUEL;
        Ok(if goes_on { Continue(()) } else { Break(()) })
    }
}

struct Trials {
    right: Sample,
    waiting: Vec<Candidate>,
    /// Some of the exercise's own cases.
    tests: Bench,
    /// Inputs that the exercise does not test, the most plausible first.
    others: Bench,
    other_suite: TestSuite,
    /// The indexes in `others` that a gap has already suggested as a new case.
    offered: Vec<usize>,
}

impl Trials {
    /// `None` for a game, and where no right answer is written in Python.
    fn start(context: Context) -> Result<Option<Self>, Fault> {
        let exercise = context.exercise;
        let solutions =
            exercise.solutions().iter().filter(|_| exercise.language() != Language::Blocks);
        let answers = exercise.reference_sample().into_iter().chain(solutions.cloned());
        for mut right in answers.filter(|_| !exercise.is_played()) {
            right.source.extend((!right.source.ends_with('\n')).then_some('\n'));
            let source = &right.source;
            let mut waiting = edits::propose(exercise, source, None, Tier::Likely);
            waiting.retain(|it| Change::between(source, &it.edit.apply(source)).is_small());
            let submission = Submission::of_python(source.clone());
            let mut tests = Bench::default();
            if waiting.is_empty() || !tests.passes(context, &submission)? {
                continue;
            }
            let suites = &*tests.draw(context, 0)?;
            tests.fill(context, suites, &submission)?;
            let other_suite = other_suite(context, suites, source)?;
            let mut others = Bench::default();
            (0..other_suite.cases.len()).for_each(|at| others.add(&other_suite, at));
            others.fill(context, &[], &submission)?;
            let offered = Vec::new();
            let trials = Self { right, waiting, tests, others, other_suite, offered };
            return Ok(Some(trials));
        }
        Ok(None)
    }

    fn try_batch(
        &mut self,
        context: Context,
        batch: &[Candidate],
        gaps: &mut Vec<Gap>,
    ) -> Result<(), Fault> {
        let woven = Submission::of_python(weave::weave(&self.right.source, batch));
        let (runner, all) = (context.runner(&woven), self.tests.all());
        let mut survivors: Vec<_> = (0..batch.len() as u32).collect();
        // Most edits fail on every case, so two cases are run first to weed them out.
        let (rest, first) = all.split_at(all.len().saturating_sub(2));
        for cases in [first, rest].into_iter().filter(|it| !it.is_empty()) {
            let Some(trials) = self.tests.run(&runner, &survivors, cases)? else {
                // One of the edits does not compile, so try each half of the batch.
                let mut halves = batch.chunks(batch.len().div_ceil(2)).filter(|_| batch.len() > 1);
                return halves.try_for_each(|half| self.try_batch(context, half, gaps));
            };
            let mut passes = trials.iter().map(|it| it.iter().all(|it| it.score == PASSED));
            survivors.retain(|_| passes.next() == Some(true));
        }
        for survivor in survivors {
            if gaps.len() == MOST_GAPS || context.sandbox.tally() >= FUEL {
                break;
            }
            let trials = self.others.run(&runner, &[survivor], &self.others.all())?;
            let trials = trials.into_iter().flatten().flatten().enumerate();
            let failed: Vec<_> =
                trials.filter(|(_, it)| it.score != PASSED).map(|it| it.0).collect();
            if let Some(&at) = failed.first()
                && !failed.iter().any(|at| self.offered.contains(at))
            {
                gaps.extend(self.confirm(context, &batch[survivor as usize], at)?);
            }
        }
        Ok(())
    }

    /// Returns a gap if ordinary runs confirm that the edit passes every test and fails the untested input `at`.
    fn confirm(
        &mut self,
        context: Context,
        candidate: &Candidate,
        at: usize,
    ) -> Result<Option<Gap>, Fault> {
        let mutant = Submission::of_python(candidate.edit.apply(&self.right.source));
        if !self.tests.passes(context, &mutant)? {
            return Ok(None);
        }
        let suite = self.other_suite.select([at]);
        let run = context.runner(&mutant).run(&suite, Mode::Visible)?;
        let Some(result) = run.results.first().filter(|it| !it.passed()) else { return Ok(None) };
        self.offered.push(at);
        let shown = cases::for_teacher(context.exercise, &suite, 0, Some(result));
        let Change { line, before, after } = Change::between(&self.right.source, &mutant.python);
        Ok(Some(Gap {
            file: self.right.path.clone(),
            line,
            before: before.join("\n"),
            after: after.join("\n"),
            case: written(context.exercise, &suite.cases[0]),
            expected: shown.expected,
            got: shown.got,
        }))
    }
}

/// Inputs near the tested ones that the reference can answer, and that the author allows.
fn other_suite(context: Context, suites: &[TestSuite], source: &str) -> Result<TestSuite, Fault> {
    let Context { sandbox, exercise, .. } = context;
    let tested: Vec<_> = suites.iter().flat_map(|suite| &suite.cases).collect();
    let mut cases = nearby::near(exercise.case_form(), &tested, &tested, source);
    let common = Common::of(exercise.case_form(), &tested, source);
    exercise.keep_allowed(sandbox, &mut cases, |case| common.is_shared_by(case))?;
    cases.truncate(if exercise.draws() { DRAWN_INPUTS } else { INPUTS });
    let answered = exercise.expected_or_stopped(sandbox, &cases)?;
    Ok(TestSuite::of_answered(cases, answered))
}

/// Writes a case in full, where a report would abbreviate it.
fn written(exercise: &Exercise, case: &Case) -> String {
    let all = |write: fn(&Value) -> String| Vec::from_iter(case.iter().map(write));
    match exercise.function() {
        Some(name) => format!("{name}({})", all(Value::to_string).join(", ")),
        None => all(Value::as_input).join("\n"),
    }
}

/// The lines in which two programs differ.
struct Change<'a> {
    line: u32,
    before: Vec<&'a str>,
    after: Vec<&'a str>,
}

impl<'a> Change<'a> {
    fn between(old: &'a str, new: &'a str) -> Self {
        let [mut before, mut after] = [old, new].map(|it| it.lines().collect::<Vec<_>>());
        let start = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
        while before.len().min(after.len()) > start && before.last() == after.last() {
            before.pop();
            after.pop();
        }
        let line = start as u32 + 1;
        Self { line, before: before.split_off(start), after: after.split_off(start) }
    }

    /// Small enough to take in at a glance.
    fn is_small(&self) -> bool {
        self.before.len() <= 2 && self.after.len() <= 1
    }
}
