//! Says what happened in a run.

use super::running::{Tested, Tests};
use crate::fault::Fault;
use crate::feedback::{self, Diagnosis, loading, messages, rules};
use crate::report::{Explanation, Verdict};

/// Names the rule that the code broke, or why it did not load.
pub(super) fn obstacle(
    tests: &Tests,
    Tested { submission, phases, .. }: &Tested,
) -> Option<Diagnosis> {
    let Some(run) = &phases[0].run else {
        let broken = tests.exercise.broken_rule(&submission.python);
        let (rule, line) = broken.expect("only a source that breaks a rule is not run");
        return Some(Diagnosis::new(Verdict::WrongAnswer, rules::broken(submission, &rule, line)));
    };
    let (verdict, explanation) = loading::failure(&tests.runner(submission), run)?;
    Some(Diagnosis::new(verdict, explanation))
}

/// Names the obstacle or why the first case failed, or says that the code passed.
pub(super) fn explain(tests: &Tests, tested: &Tested) -> Result<Diagnosis, Fault> {
    if let Some(obstacle) = obstacle(tests, tested) {
        return Ok(obstacle);
    }
    let Tested { submission, phases: [visible, hidden], .. } = tested;
    let failure = visible.first_failure().or_else(|| hidden.first_failure());
    if let Some((run, failure)) = visible.run.as_ref().zip(failure) {
        return feedback::diagnose(&tests.runner(submission), visible.suite, run, &failure);
    }
    let message = match visible.results().len() + hidden.results().len() {
        1 => messages::passed_the_test(),
        count => messages::passed(count),
    };
    Ok(Diagnosis::new(Verdict::Passed, Explanation::plain(message)))
}
