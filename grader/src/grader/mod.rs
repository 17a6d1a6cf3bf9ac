//! Grades a submission: the examples first, and then the hidden groups.

mod compare;
pub(crate) mod reading;
mod sitting;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use self::compare::{Match, compare};
pub(crate) use self::sitting::{Candidate, Sitting, Trial};
use crate::exercise::Sheet;
use crate::feedback::{self, Failure, loading, say};
use crate::sandbox::Sandbox;
use crate::submission::Submission;
use crate::{Exercise, Explanation, Fault, Grading, GroupResult, HiddenFailure, Report, Verdict};

/// How many failing cases of each hidden group are kept for the teacher.
const FAILURES_KEPT: usize = 5;

/// The visible groups or the hidden ones, and how they went.
pub(crate) struct Paper {
    sheet: Sheet,
    /// The cases of each group.
    ranges: Vec<Range<usize>>,
    pub(crate) sitting: Option<Sitting>,
}

impl Paper {
    fn draw(
        sandbox: &Sandbox,
        exercise: &Exercise,
        hidden: bool,
        seed: u64,
    ) -> Result<Self, Fault> {
        let (sheet, ranges) = exercise.draw(sandbox, hidden, seed)?;
        Ok(Self { sheet, ranges, sitting: None })
    }

    pub(crate) fn trials(&self) -> &[Trial] {
        self.sitting.as_ref().map_or(&[], |sitting| &sitting.trials)
    }

    fn failure(&self) -> Option<Failure<'_>> {
        let at = self.trials().iter().take_while(|trial| trial.passed()).count();
        let case = self.sheet.cases.get(at)?;
        // Code that breaks the harness can leave cases unanswered.
        let trial = self.trials().get(at);
        Some(Failure { case, trial })
    }
}

pub(crate) fn grade(
    sandbox: &Sandbox,
    exercise: &Exercise,
    source: &str,
    seed: u64,
) -> Result<Grading, Fault> {
    Ok(grade_with_papers(sandbox, exercise, source, seed)?.0)
}

/// Also returns the visible paper and the hidden one, for those who want to know the fuel.
pub(crate) fn grade_with_papers(
    sandbox: &Sandbox,
    exercise: &Exercise,
    source: &str,
    seed: u64,
) -> Result<(Grading, [Paper; 2]), Fault> {
    let submission = Submission::new(exercise.language(), source)?;
    let mut visible = Paper::draw(sandbox, exercise, false, seed)?;
    let mut hidden = Paper::draw(sandbox, exercise, true, seed)?;
    let submission = match submission {
        Ok(submission) => submission,
        Err(explanation) => {
            let report = tally(exercise, [&visible, &hidden], Verdict::SyntaxError, explanation);
            return Ok((Grading { report, hidden_failures: Vec::new() }, [visible, hidden]));
        }
    };

    let candidate = Candidate { sandbox, exercise, submission: &submission, seed };
    let examples;
    (examples, hidden.sitting) = candidate.sit_both(&visible.sheet, &hidden.sheet)?;
    let examples = visible.sitting.insert(examples);
    let unloaded = loading::failure(&candidate, examples);
    // The starters end in a call. If that is what never ends, the function gets the fuller report.
    if let Some((Verdict::TooSlow, _)) = unloaded
        && let Some(quieter) = loading::without_trial_calls(&candidate)
        && let fuller = grade_with_papers(sandbox, exercise, &quieter, seed)?
        && fuller.0.report.verdict == Verdict::TooSlow
    {
        return Ok(fuller);
    }
    let early_end = loading::note(&candidate, examples);

    let papers = [&visible, &hidden];
    let mut report = match (unloaded, visible.failure().or_else(|| hidden.failure())) {
        (Some((verdict, explanation)), _) => tally(exercise, papers, verdict, explanation),
        (None, Some(failure)) => {
            let found = feedback::diagnose(&candidate, &failure)?;
            let report = tally(exercise, papers, found.verdict, found.explanation);
            Report { mistake: found.mistake, counterexample: found.counterexample, ..report }
        }
        (None, None) => {
            let message = say::passed(visible.trials().len() + hidden.trials().len());
            tally(exercise, papers, Verdict::Passed, Explanation { message, ..Default::default() })
        }
    };
    report.notes.extend(early_end);
    if visible.trials().iter().chain(hidden.trials()).any(|trial| trial.mark == Match::WholeFloat) {
        report.notes.push(say::note_whole_float());
    }
    if !visible.trials().is_empty() {
        let shown = |at| candidate.show(&visible.sheet, at, visible.trials().get(at));
        report.examples = (0..visible.sheet.cases.len()).filter_map(shown).collect();
    }
    let hidden_failures = hidden_failures(&candidate, &hidden);
    Ok((Grading { report, hidden_failures }, [visible, hidden]))
}

/// Counts each group's passes, and scores the groups that have no failure.
fn tally(
    exercise: &Exercise,
    papers: [&Paper; 2],
    verdict: Verdict,
    explanation: Explanation,
) -> Report {
    let all_weight: u32 = exercise.group_plans().map(|group| u32::from(group.weight)).sum();
    let mut ranges = papers.map(|paper| paper.ranges.iter());
    let (mut groups, mut earned, mut barred) = (Vec::new(), 0, false);
    for group in exercise.group_plans() {
        let side = usize::from(group.hidden);
        let range = ranges[side].next().cloned().unwrap_or_default();
        let trials = papers[side].trials().iter().take(range.end).skip(range.start);
        let passed = trials.filter(|trial| trial.passed()).count();
        if passed == range.len() {
            earned += u32::from(group.weight);
        } else {
            barred |= group.weight == 0;
        }
        groups.push(GroupResult {
            name: group.name.clone(),
            hidden: group.hidden,
            passed: passed as u32,
            total: range.len() as u32,
            weight: f64::from(group.weight) / f64::from(all_weight),
        });
    }
    Report {
        verdict,
        score: if barred { 0.0 } else { f64::from(earned) / f64::from(all_weight) },
        explanation,
        notes: Vec::new(),
        mistake: None,
        counterexample: None,
        groups,
        examples: Vec::new(),
    }
}

fn hidden_failures(candidate: &Candidate, paper: &Paper) -> Vec<HiddenFailure> {
    let groups = candidate.exercise.group_plans().filter(|group| group.hidden);
    let mut failures = Vec::new();
    for (group, range) in groups.zip(&paper.ranges) {
        let trials = range.clone().map_while(|at| Some((at, paper.trials().get(at)?)));
        for (at, trial) in trials.filter(|(_, trial)| !trial.passed()).take(FAILURES_KEPT) {
            let shown = candidate.show_teacher(&paper.sheet, at, Some(trial));
            let (call, expected, got) = (shown.call, shown.expected, shown.got);
            failures.push(HiddenFailure { group: group.name.clone(), call, expected, got });
        }
    }
    failures
}
