//! Scores the results of the cases, and writes them into a report.

use crate::answer::Match;
use crate::exercise::reading::Doubt;
use crate::exercise::{Exercise, TestSuite};
use crate::feedback::behaviour::Keys;
use crate::feedback::{Diagnosis, Failure, answers, cases, loading, messages};
use crate::grading::{TestResult, TestRun};
use crate::report::{CaseResult, Grading, GroupResult, HiddenFailure, Report, Verdict};

/// How many failing cases of each hidden group are kept for the teacher.
const FAILURES_KEPT: usize = 5;

/// The cases of the visible groups or of the hidden ones, and how they went.
pub(super) struct Phase<'a> {
    pub(super) suite: &'a TestSuite,
    /// `None` if the phase was not reached.
    pub(super) run: Option<TestRun>,
}

impl Phase<'_> {
    pub(super) fn results(&self) -> &[TestResult] {
        self.run.as_ref().map_or(&[], |run| &run.results)
    }

    pub(super) fn first_failure(&self) -> Option<Failure<'_>> {
        let at = self.results().iter().take_while(|result| result.passed()).count();
        let result = self.results().get(at);
        (at < self.suite.cases.len()).then_some(Failure { suite: self.suite, at, result })
    }
}

/// `endless_trial` is the line of a call of the student's own that was left out.
pub(super) fn grading(
    exercise: &Exercise,
    phases @ [visible, hidden]: &[Phase; 2],
    endless_trial: Option<u32>,
    diagnosis: Diagnosis,
) -> Grading {
    let Diagnosis { verdict, explanation, mistake, counterexample, keys } = diagnosis;
    let Keys { behaviour, former_behaviour } = keys;
    let (groups, score) = score_groups(exercise, phases);
    let (mut notes, examples) = (notes(exercise, visible, hidden), examples(exercise, visible));
    if matches!(verdict, Verdict::Passed | Verdict::WrongAnswer | Verdict::RuntimeError) {
        notes.extend(endless_trial.map(messages::note_endless_trial));
    }
    let report = Report {
        notes,
        mistake,
        counterexample,
        groups,
        examples,
        ..Report::new(verdict, score, explanation)
    };
    let hidden_failures = hidden_failures(exercise, hidden);
    Grading { report, hidden_failures, behaviour, former_behaviour }
}

pub(super) fn score_groups(exercise: &Exercise, phases: &[Phase; 2]) -> (Vec<GroupResult>, f64) {
    let mut ranges = phases.each_ref().map(|phase| phase.suite.groups.iter());
    let counts = exercise.test_groups().map(|group| {
        let phase = usize::from(group.hidden);
        let range = ranges[phase].next().cloned().unwrap_or_default();
        let results = phases[phase].results().iter().take(range.end).skip(range.start);
        (results.filter(|result| result.passed()).count(), range.len())
    });
    exercise.score(counts)
}

fn notes(exercise: &Exercise, visible: &Phase, hidden: &Phase) -> Vec<String> {
    // Where the starter itself asks for input, a program that passes needs no word about that.
    let is_expected = |run: &&TestRun| {
        run.top_level_error.as_ref().is_some_and(|it| it.kind == "EOFError")
            && exercise.starter().contains("input(")
            && [visible, hidden].iter().all(|phase| phase.first_failure().is_none())
    };
    let run = visible.run.as_ref().filter(|run| !is_expected(run));
    let top_level = run.and_then(|run| loading::note(exercise, run));
    let mut results = visible.results().iter().chain(hidden.results());
    let whole_float = results.any(|result| result.matched == Match::WholeFloat);
    // Only passing cases need this note, since a wrong answer's message already includes it.
    let passed = visible.results().iter().filter(|result| result.passed());
    let mut printed = passed.filter_map(|result| result.printed.as_deref());
    let joined = printed.find(|it| matches!(it.doubt, Some(Doubt::Joined(_))));
    let float_note = if exercise.reading().is_some() {
        messages::note_printed_float
    } else {
        messages::note_whole_float
    };
    let notes = [top_level, whole_float.then(float_note), joined.and_then(answers::doubt)];
    notes.into_iter().flatten().collect()
}

/// The results of the visible cases. Empty if none of them was run.
pub(super) fn examples(exercise: &Exercise, visible: &Phase) -> Vec<CaseResult> {
    if visible.results().is_empty() {
        return Vec::new();
    }
    let show = |at| cases::for_student(exercise, visible.suite, at, visible.results().get(at));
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
                cases::for_teacher(exercise, hidden.suite, at, Some(result));
            failures.push(HiddenFailure { group: group.name.clone(), call, expected, got });
        }
    }
    failures
}
