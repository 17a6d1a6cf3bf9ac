//! Tries variants of a program on a few of the exercise's cases.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pegboard_sandbox::{Budget, End, Job, Load, Mode, Trials};

use super::score::{ENDLESS, Score, score};
use super::{Context, fuel_left};
use crate::answer::Answer;
use crate::code;
use crate::exercise::{Exercise, TestSuite};
use crate::fault::Fault;
use crate::feedback::behaviour;
use crate::grading::{Runner, TestResult};
use crate::report::CaseResult;
use crate::submission::Submission;

/// How many cases a search starts with. A case is added whenever a candidate passes these but fails the full tests.
const CASES: usize = 18;
const BATCH_FUEL: u64 = 40_000_000;
/// The host's own work for one trial, in fuel. Painting a drawing costs far more.
const HOST_FUEL: u64 = 30_000;
const DRAWING_FUEL: u64 = 6_000_000;
/// Roughly the least fuel that one turn of a loop takes, and the most that it takes while steps are being counted.
const FUEL_PER_TURN: [u64; 2] = [200, 4_000];
const LEAST_STEPS: u64 = 150;
/// The least fuel for a trial. It must cover compiling a script, which happens inside the first case.
const LEAST_FUEL: u64 = 5_000_000;

/// The cases on which candidates are tried, and the fuel that each may use.
#[derive(Default)]
pub(crate) struct Bench {
    suite: TestSuite,
    /// The most fuel that a solution, or the student's program, has used on one case.
    heaviest: u64,
    /// The visible suite and the hidden one, for each seed that a full grading has used so far.
    pub(super) draws: Vec<Arc<[TestSuite; 2]>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Trial {
    pub(crate) score: Score,
    /// A hash of the result, to tell whether two trials behaved alike.
    pub(super) outcome: u64,
}

const UNFINISHED: Trial = Trial { score: ENDLESS, outcome: 0 };

impl Bench {
    pub(crate) fn all(&self) -> Vec<usize> {
        (0..self.suite.cases.len()).collect()
    }

    /// How many separate answers (values, lines or statements) a program must get right on these cases.
    pub(super) fn answers(&self) -> usize {
        let count = |answer: &Answer| match answer {
            Answer::Printed(text) => text.lines().count(),
            Answer::Script(statements) => statements.len(),
            Answer::Drawing(_) | Answer::Accepted => CASES,
            Answer::Value(_) | Answer::Raised(..) => 1,
            Answer::Written(written) => written.text().lines().count(),
        };
        self.suite.expected.iter().map(count).sum()
    }

    /// Adds cases from all over the suites, and measures a solution and the student's own program.
    pub(crate) fn fill(
        &mut self,
        context: Context,
        suites: &[TestSuite],
        own: &Submission,
    ) -> Result<(), Fault> {
        for suite in suites {
            let room = CASES.saturating_sub(self.suite.cases.len()).max(CASES / 3);
            let stride = suite.cases.len().div_ceil(room).max(1);
            (0..suite.cases.len()).step_by(stride).for_each(|at| self.add(suite, at));
        }
        let exercise = context.exercise;
        let solution = match exercise.solutions().first() {
            Some(sample) => Submission::new(exercise.language(), &sample.source)?.ok(),
            None => exercise.reference_source().map(|it| Submission::of_python(it.into())),
        };
        solution.iter().chain([own]).try_for_each(|it| self.allow_for(&context.runner(it)))
    }

    /// How many candidates to try at once: fewer if trials are costly, so that a step of the search stays short.
    pub(crate) fn batch_size(&self, context: Context) -> usize {
        let each = self.heaviest + self.steps() * FUEL_PER_TURN[0] + host_fuel(context.exercise);
        (BATCH_FUEL / each).max(1) as usize
    }

    /// Adds a case of a suite, unless it is there already.
    pub(crate) fn add(&mut self, suite: &TestSuite, at: usize) {
        if !self.suite.includes(suite, at) {
            self.suite.push_from(suite, at);
        }
    }

    /// Adds the case that the report shows, which may be a stand-in for a hidden one and so in no suite. Exercises
    /// with random cases are skipped, since theirs differs between attempts.
    pub(super) fn add_shown(&mut self, context: Context, shown: &CaseResult) -> Result<(), Fault> {
        let Context { exercise, sandbox, .. } = context;
        if let Some(case) = shown.args.iter().map(|text| code::parse_literal(text)).collect()
            && shown.files.is_none()
            && !exercise.is_drawn_by_chance()
            && !exercise.is_played()
        {
            let suite = exercise.suite_of_answered(sandbox, vec![case])?;
            (0..suite.cases.len()).for_each(|at| self.add(&suite, at));
        }
        Ok(())
    }

    /// Raises the fuel limit to cover what this program uses on the cases that it finishes.
    fn allow_for(&mut self, runner: &Runner) -> Result<(), Fault> {
        if runner.exercise.is_played() {
            let results = runner.run(&self.suite, Mode::Hidden)?.results;
            let finished = results.iter().filter(|it| !it.was_stopped());
            self.heaviest = finished.map(|it| it.call.fuel).fold(self.heaviest, u64::max);
            return Ok(());
        }
        // Each case is run twice, and only the second run is measured, to leave out one-time set-up costs.
        for twice in self.suite.select(self.all().into_iter().flat_map(|at| [at, at])).pieces() {
            let runner = runner.for_case(&twice, 0);
            let budget = Budget { total: fuel_left(runner.sandbox) / 4, ..runner.exercise.budget };
            let job = Job { budget, ..self.job(&runner, &twice, Mode::Hidden) };
            let calls = runner.sandbox.run(&job)?.calls;
            let finished =
                calls.iter().skip(1).step_by(2).filter(|it| matches!(it.end, End::Returned(_)));
            self.heaviest = finished.map(|it| it.fuel).fold(self.heaviest, u64::max);
        }
        Ok(())
    }

    fn steps(&self) -> u64 {
        LEAST_STEPS + self.heaviest / FUEL_PER_TURN[0]
    }

    fn budget(&self, runner: &Runner) -> Budget {
        let call = LEAST_FUEL + 4 * self.heaviest + self.steps() * FUEL_PER_TURN[1];
        Budget { call: call.min(4 * runner.exercise.budget.call), total: fuel_left(runner.sandbox) }
    }

    /// All cases share one instance. Only the grading that confirms a fix keeps them apart.
    fn job<'a>(&self, runner: &'a Runner, suite: &'a TestSuite, mode: Mode) -> Job<'a> {
        Job { isolated: false, budget: self.budget(runner), ..runner.job_from(suite, 0, mode) }
    }

    /// The lines that run in these cases. `None` where that cannot be told.
    pub(super) fn reached(
        &self,
        runner: &Runner,
        cases: &[usize],
    ) -> Result<Option<Vec<u32>>, Fault> {
        if runner.exercise.is_played() {
            return Ok(None);
        }
        let mut reached = Vec::new();
        for piece in self.suite.select(cases.iter().copied()).pieces() {
            let runner = runner.for_case(&piece, 0);
            let outcome = runner.sandbox.run(&self.job(&runner, &piece, Mode::Watched))?;
            let was_stopped = outcome.calls.iter().any(|it| matches!(it.end, End::Stopped(_)));
            if was_stopped || outcome.calls.len() < piece.cases.len() {
                return Ok(None);
            }
            reached.extend(outcome.watch.reached);
        }
        Ok(Some(reached))
    }

    /// Runs each variant on each of `cases`. `None` if the source does not compile.
    pub(crate) fn run(
        &self,
        runner: &Runner,
        variants: &[u32],
        cases: &[usize],
    ) -> Result<Option<Vec<Vec<Trial>>>, Fault> {
        let mut all = vec![Vec::new(); variants.len()];
        for cases in cases.chunk_by(|&a, &b| self.suite.folder(a) == self.suite.folder(b)) {
            let runner = runner.for_case(&self.suite, cases[0]);
            let Some(trials) = self.run_with_same_files(&runner, variants, cases)? else {
                return Ok(None);
            };
            all.iter_mut().zip(trials.chunks(cases.len())).for_each(|(own, more)| own.extend(more));
        }
        Ok(Some(all))
    }

    /// The trials of the first variant on each case, then those of the next, and so on.
    fn run_with_same_files(
        &self,
        runner: &Runner,
        variants: &[u32],
        cases: &[usize],
    ) -> Result<Option<Vec<Trial>>, Fault> {
        let on_each_case = |variant| cases.iter().map(move |&case| (variant, case));
        let plan: Vec<(u32, usize)> = variants.iter().copied().flat_map(on_each_case).collect();
        let mut done = Vec::with_capacity(plan.len());
        while done.len() < plan.len() && fuel_left(runner.sandbox) > 0 {
            let Some(trials) = self.run_until_stopped(runner, &plan[done.len()..])? else {
                return Ok(None);
            };
            // Skip the remaining cases of the variant that stopped the instance.
            let next = (done.len() + trials.len().max(1)).next_multiple_of(cases.len());
            done.extend(trials);
            done.resize(next, UNFINISHED);
        }
        done.resize(plan.len(), UNFINISHED);
        Ok(Some(done))
    }

    fn run_until_stopped(
        &self,
        runner: &Runner,
        plan: &[(u32, usize)],
    ) -> Result<Option<Vec<Trial>>, Fault> {
        let Runner { sandbox, exercise, .. } = *runner;
        let suite = self.suite.select(plan.iter().map(|&(_, at)| at));
        let variants: Vec<_> = plan.iter().map(|&(variant, _)| variant).collect();
        let run = if exercise.is_played() {
            Runner { budget: self.budget(runner), ..*runner }.run(&suite, Mode::Hidden)?
        } else {
            let trials = Some(Trials { variants: &variants, steps: self.steps() });
            let mut outcome =
                sandbox.run(&Job { trials, ..self.job(runner, &suite, Mode::Hidden) })?;
            runner.keep_compiled(&mut outcome);
            runner.judge(&suite, outcome)?
        };
        let judging = host_fuel(exercise) * run.results.len() as u64;
        sandbox.charge(judging + HOST_FUEL / 8 * plan.len() as u64);
        let trial = |(result, expected): (&TestResult, &Answer)| {
            let mut hasher = DefaultHasher::new();
            match &result.call.end {
                _ if result.passed() => {}
                // Another variant may assign to the name, which changes the error's kind and words.
                End::Raised(error) if matches!(&*error.kind, "NameError" | "UnboundLocalError") => {
                    error.text.split('\'').nth(1).hash(&mut hasher);
                }
                End::Raised(error) => (behaviour::outcome(result), &error.text).hash(&mut hasher),
                _ => behaviour::outcome(result).hash(&mut hasher),
            }
            let score = score(exercise.comparison(), expected, result);
            Trial { score, outcome: hasher.finish() }
        };
        let compiles = !matches!(run.load, Load::CompileError(_));
        Ok(compiles.then(|| run.results.iter().zip(&suite.expected).map(trial).collect()))
    }
}

fn host_fuel(exercise: &Exercise) -> u64 {
    if exercise.draws() { DRAWING_FUEL } else { HOST_FUEL }
}
