//! The steps of a grading: draw the cases, run them, explain the first failure, and score.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::SystemTime;

use pegboard_sandbox::{End, Load, MAX_SOURCE_BYTES, Sandbox, SharedBudget};

use crate::answer::Match;
use crate::code;
use crate::exercise::reading::Doubt;
use crate::exercise::{Exercise, TestSuite};
use crate::fault::Fault;
use crate::feedback::{self, Diagnosis, Failure, answers, cases, loading, loops, messages, rules};
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::{
    CaseResult, Explanation, Grading, GroupResult, HiddenFailure, Report, Verdict,
};
use crate::submission::{Language, Submission};

/// How many failing cases of each hidden group are kept for the teacher.
const FAILURES_KEPT: usize = 5;
/// The fuel that the top level of a function's file gets at first. Few need more.
const HASTY_LOAD_FUEL: u64 = 10_000_000;

/// Runs and grades Python. Its methods block, and may be called from any thread.
pub struct Grader {
    pub(crate) sandbox: Sandbox,
}

impl Grader {
    /// `slots` is how many threads may be inside the grader at once.
    ///
    /// The first start on a machine compiles CPython, which takes some seconds. Later ones load it
    /// from the user's cache folder.
    pub fn new(slots: usize) -> Result<Self, Fault> {
        Ok(Self { sandbox: Sandbox::new(slots)? })
    }

    /// Compiles CPython into a file beside this program, and gives its path. Where the two are
    /// copied together, the first start is as quick as any other.
    pub fn precompile() -> Result<PathBuf, Fault> {
        Ok(Sandbox::precompile()?)
    }

    /// Has all work call `pause` every few milliseconds, on its own thread. It may block, which
    /// changes no result. If it returns false, the work ends in [`Fault::WallTime`].
    pub fn with_pauses(self, pause: fn() -> bool) -> Self {
        Self { sandbox: self.sandbox.with_pauses(pause) }
    }

    /// A grader in whose programs the clock starts at this time. Without it, that is now.
    pub fn at(&self, time: SystemTime) -> Self {
        Self { sandbox: self.sandbox.at(time) }
    }

    /// Grades a submission on the cases that `seed` draws.
    pub fn grade(&self, exercise: &Exercise, source: &str, seed: u64) -> Result<Grading, Fault> {
        Ok(self.grade_with_phases(exercise, exercise.language(), source, seed)?.0)
    }

    /// Also returns the visible phase and the hidden one, from which `check` reads the fuel used.
    pub(crate) fn grade_with_phases(
        &self,
        exercise: &Exercise,
        language: Language,
        source: &str,
        seed: u64,
    ) -> Result<(Grading, [Phase; 2]), Fault> {
        let sandbox = &self.sandbox.at_one_time();
        let submission = Submission::new(language, source)?;
        let mut visible = Phase::draw(sandbox, exercise, false, seed)?;
        let mut hidden = Phase::draw(sandbox, exercise, true, seed)?;

        let mut diagnosis = match &submission {
            Err(explanation) => Diagnosis::new(Verdict::SyntaxError, explanation.clone()),
            Ok(submission) if let Some((rule, line)) = exercise.broken_rule(&submission.python) => {
                Diagnosis::new(Verdict::WrongAnswer, rules::broken(submission, &rule, line))
            }
            Ok(submission) => {
                let shared = Some(&SharedBudget::for_tests(exercise.budget));
                let runner = Runner { shared, ..Runner::new(sandbox, exercise, submission, seed) };
                let test =
                    |runner: Runner| runner.run_visible_then_hidden(&visible.suite, &hidden.suite);
                let loads_once = exercise.function().is_some() && exercise.reading().is_none();
                let load_fuel = if loads_once { HASTY_LOAD_FUEL } else { runner.load_fuel };
                let (mut first, mut second) = test(Runner { load_fuel, ..runner })?;
                if loads_once && matches!(first.load, Load::Stopped(_)) {
                    if let Some(graded) = self.too_slow_anyway(&runner, &first.load)? {
                        return Ok(graded);
                    }
                    (first, second) = test(runner)?;
                }
                if matches!(first.load, Load::Stopped(_)) {
                    loops::blame_in_test(&runner, &visible.suite, &mut first)?;
                    if let Some(graded) = self.grade_without_trial_calls(&runner, &first.load)? {
                        return Ok(graded);
                    }
                }
                let load_failure = loading::failure(&runner, &first);
                (visible.run, hidden.run) = (Some(first), second);
                match load_failure {
                    Some((verdict, explanation)) => Diagnosis::new(verdict, explanation),
                    None => diagnose_first_failure(&runner, &visible, &hidden)?,
                }
            }
        };
        let behaviour = diagnosis.behaviour.take();
        let report = report(exercise, &visible, &hidden, diagnosis);
        if let Ok(submission) = &submission
            && report.score < 1.0
            && let Some(source) = without_harmful_trial(exercise, submission, &visible)
        {
            let graded = self.grade_with_phases(exercise, Language::Python, &source, seed)?;
            if graded.0.report.score > report.score {
                return Ok(graded);
            }
        }
        if let Ok(submission) = &submission
            && (visible.lacks_a_name() || hidden.lacks_a_name())
            && exercise.tests_definitions()
            && let Some(source) = code::without_main_guard(&submission.python)
        {
            // What the guard sets up, such as a turtle, was there when the student ran the program.
            let graded = self.grade_with_phases(exercise, Language::Python, &source, seed)?;
            let has_run = graded.1.iter().any(|phase| !phase.results().is_empty());
            if has_run && graded.0.report.score >= report.score {
                return Ok(graded);
            }
        }
        let hidden_failures = hidden_failures(exercise, &hidden);
        Ok((Grading { report, hidden_failures, behaviour }, [visible, hidden]))
    }

    /// If the code is too slow without the student's own calls, and they cannot make it quicker,
    /// there is no need to wait for them.
    fn too_slow_anyway(
        &self,
        runner: &Runner,
        load: &Load,
    ) -> Result<Option<(Grading, [Phase; 2])>, Fault> {
        if runner.without_trial_calls().is_none_or(|without| without.can_remember) {
            return Ok(None);
        }
        let graded = self.grade_without_trial_calls(runner, load)?;
        Ok(graded.filter(|(full, _)| full.report.verdict == Verdict::TooSlow))
    }

    /// A student's own call may never finish because it is outside the task, as `which_disk(0)` is.
    /// `None` if the top level was stopped in no such call.
    fn grade_without_trial_calls(
        &self,
        runner: &Runner,
        load: &Load,
    ) -> Result<Option<(Grading, [Phase; 2])>, Fault> {
        let Some((without, line)) = loading::endless_trial_call(runner, load) else {
            return Ok(None);
        };
        let mut graded =
            self.grade_with_phases(runner.exercise, Language::Python, &without, runner.seed)?;
        let report = &mut graded.0.report;
        if matches!(report.verdict, Verdict::Passed | Verdict::WrongAnswer | Verdict::RuntimeError)
        {
            report.notes.push(messages::note_endless_trial(line));
        }
        Ok(Some(graded))
    }
}

/// The source without its trials, if one keeps the tests from using the function: it asks for input
/// above the `def`, or takes a function's name for its result, as in `sum = total(marks)`.
fn without_harmful_trial(
    exercise: &Exercise,
    submission: &Submission,
    visible: &Phase,
) -> Option<String> {
    let run = visible.run.as_ref().filter(|_| exercise.function().is_some())?;
    let is_harmful =
        matches!(run.load, Load::Missing(_)) || code::reuses_a_name(&submission.python);
    let sources = is_harmful.then(|| exercise.without_trials(&submission.python, &[]))?;
    sources.into_iter().find(|it| it.len() <= MAX_SOURCE_BYTES)
}

/// The cases of the visible groups or of the hidden ones, and how they went.
pub(crate) struct Phase {
    suite: TestSuite,
    /// `None` if the phase was not reached.
    pub(crate) run: Option<TestRun>,
}

impl Phase {
    fn draw(
        sandbox: &Sandbox,
        exercise: &Exercise,
        hidden: bool,
        seed: u64,
    ) -> Result<Self, Fault> {
        Ok(Self { suite: exercise.draw(sandbox, hidden, seed)?, run: None })
    }

    fn results(&self) -> &[TestResult] {
        self.run.as_ref().map_or(&[], |run| &run.results)
    }

    /// Whether the function to test was not defined, or a case failed on a name that was not.
    fn lacks_a_name(&self) -> bool {
        let mut failed = self.results().iter().filter(|it| !it.passed());
        self.run.as_ref().is_some_and(|run| matches!(run.load, Load::Missing(_)))
            || failed.any(|it| matches!(&it.call.end, End::Raised(it) if it.kind == "NameError"))
    }

    fn first_failure(&self) -> Option<Failure<'_>> {
        let at = self.results().iter().take_while(|result| result.passed()).count();
        let result = self.results().get(at);
        (at < self.suite.cases.len()).then_some(Failure { suite: &self.suite, at, result })
    }
}

fn diagnose_first_failure(
    runner: &Runner,
    visible: &Phase,
    hidden: &Phase,
) -> Result<Diagnosis, Fault> {
    if let Some(failure) = visible.first_failure().or_else(|| hidden.first_failure()) {
        return feedback::diagnose(runner, &visible.suite, visible.run.as_ref(), &failure);
    }
    let message = match visible.results().len() + hidden.results().len() {
        1 => messages::passed_the_test(),
        count => messages::passed(count),
    };
    Ok(Diagnosis::new(Verdict::Passed, Explanation::plain(message)))
}

fn report(exercise: &Exercise, visible: &Phase, hidden: &Phase, diagnosis: Diagnosis) -> Report {
    let Diagnosis { verdict, explanation, mistake, counterexample, .. } = diagnosis;
    let (groups, score) = score_groups(exercise, [visible, hidden]);
    let (notes, examples) = (notes(exercise, visible, hidden), examples(exercise, visible));
    Report { verdict, score, explanation, notes, mistake, counterexample, groups, examples }
}

/// A group earns its weight if all of its cases pass. If a group of weight 0 fails, the score is 0.
fn score_groups(exercise: &Exercise, phases: [&Phase; 2]) -> (Vec<GroupResult>, f64) {
    let all_weight: u32 = exercise.test_groups().map(|group| u32::from(group.weight)).sum();
    let mut ranges = phases.map(|phase| phase.suite.groups.iter());
    let (mut groups, mut earned, mut required_group_failed) = (Vec::new(), 0, false);
    for group in exercise.test_groups() {
        let phase = usize::from(group.hidden);
        let range = ranges[phase].next().cloned().unwrap_or_default();
        let results = phases[phase].results().iter().take(range.end).skip(range.start);
        let passed = results.filter(|result| result.passed()).count();
        if passed == range.len() {
            earned += u32::from(group.weight);
        } else {
            required_group_failed |= group.weight == 0;
        }
        groups.push(GroupResult {
            name: group.name.clone(),
            hidden: group.hidden,
            passed: passed as u32,
            total: range.len() as u32,
            weight: f64::from(group.weight) / f64::from(all_weight),
        });
    }
    (groups, if required_group_failed { 0.0 } else { f64::from(earned) / f64::from(all_weight) })
}

fn notes(exercise: &Exercise, visible: &Phase, hidden: &Phase) -> Vec<String> {
    let top_level = visible.run.as_ref().and_then(|run| loading::note(exercise, run));
    let mut results = visible.results().iter().chain(hidden.results());
    let whole_float = results.any(|result| result.matched == Match::WholeFloat);
    // A wrong answer's message says this by itself.
    let passed = visible.results().iter().filter(|result| result.passed());
    let mut printed = passed.filter_map(|result| result.printed.as_deref());
    let joined = printed.find(|it| matches!(it.doubt, Some(Doubt::Joined(_))));
    let notes =
        [top_level, whole_float.then(messages::note_whole_float), joined.and_then(answers::doubt)];
    notes.into_iter().flatten().collect()
}

/// Empty if none of them was run.
fn examples(exercise: &Exercise, visible: &Phase) -> Vec<CaseResult> {
    if visible.results().is_empty() {
        return Vec::new();
    }
    let show = |at| cases::for_student(exercise, &visible.suite, at, visible.results().get(at));
    (0..visible.suite.cases.len()).filter_map(show).collect()
}

fn hidden_failures(exercise: &Exercise, hidden: &Phase) -> Vec<HiddenFailure> {
    let groups = exercise.test_groups().filter(|group| group.hidden);
    let mut failures = Vec::new();
    for (group, range) in groups.zip(&hidden.suite.groups) {
        let results = range.clone().map_while(|at| Some((at, hidden.results().get(at)?)));
        let failed = results.filter(|(_, result)| !result.passed() && !result.was_skipped());
        for (at, result) in failed.take(FAILURES_KEPT) {
            let CaseResult { call, expected, got, .. } =
                cases::for_teacher(exercise, &hidden.suite, at, Some(result));
            failures.push(HiddenFailure { group: group.name.clone(), call, expected, got });
        }
    }
    failures
}
