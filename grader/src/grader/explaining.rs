//! Says what happened in a run.

use super::running::{Tested, Tests};
use crate::fault::Fault;
use crate::feedback::{self, Diagnosis, loading, messages, rules};
use crate::report::{Explanation, Verdict};

/// Names the rule that the code broke, why it did not load or why its first case failed, or says that it passed.
pub(super) fn explain(tests: &Tests, tested: &Tested) -> Result<Diagnosis, Fault> {
    let Tested { submission, phases: [visible, hidden], .. } = tested;
    let Some(run) = &visible.run else {
        let broken = tests.exercise.broken_rule(&submission.python);
        let (rule, line) = broken.expect("only a source that breaks a rule is not run");
        return Ok(Diagnosis::new(Verdict::WrongAnswer, rules::broken(submission, &rule, line)));
    };
    let runner = tests.runner(submission);
    if let Some((verdict, explanation)) = loading::failure(&runner, run) {
        return Ok(Diagnosis::new(verdict, explanation));
    }
    if let Some(failure) = visible.first_failure().or_else(|| hidden.first_failure()) {
        return feedback::diagnose(&runner, visible.suite, run, &failure);
    }
    let message = match visible.results().len() + hidden.results().len() {
        1 => messages::passed_the_test(),
        count => messages::passed(count),
    };
    Ok(Diagnosis::new(Verdict::Passed, Explanation::plain(message)))
}
