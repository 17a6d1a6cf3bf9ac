//! A lesson's share of `pegboard check`: its exercises and pictures must exist, and its cells run.

use pegboard_grader::{Fault, Finding, Grader, Language, RunEnd, RunRequest};

use super::{Cell, Lesson};

impl Lesson {
    /// One finding for the lesson, followed by one for each of its cells.
    pub(crate) fn check(
        &self,
        has_exercise: impl Fn(&str) -> bool,
        grader: &Grader,
    ) -> Result<Vec<Finding>, Fault> {
        let name = format!("lessons/{}", self.file);
        let missing = self.embedded().filter(|(slug, _)| !has_exercise(slug));
        let missing = missing
            .map(|(slug, line)| self.problem(line, format!("There is no exercise `{slug}`.")));
        let problems = missing.chain(self.missing_pictures.clone()).collect();
        let mut findings = vec![Finding { name: name.clone(), problems }];
        for (cell, number) in self.cells().zip(1..) {
            let problem = cell.check(grader)?.map(|(line, message)| self.problem(line, message));
            let problems = Vec::from_iter(problem);
            findings.push(Finding { name: format!("{name} cell {number}"), problems });
        }
        Ok(findings)
    }
}

impl Cell {
    /// Runs the cell. If it does not finish, gives the lesson's line to look at and the reason.
    pub(crate) fn check(&self, grader: &Grader) -> Result<Option<(u32, String)>, Fault> {
        let Self { language, source, inputs, line, .. } = self;
        let request = RunRequest {
            source: source.clone(),
            language: *language,
            inputs: inputs.clone(),
            ..RunRequest::default()
        };
        let (lines_in, message) = match grader.run(None, &request)?.end {
            RunEnd::Finished => return Ok(None),
            RunEnd::NeedsInput { prompt } => {
                let advice = "Add input=… to its first line, \
                              once for each answer that the check should type.";
                (0, format!("This cell asks “{}” and has no answer. {advice}", prompt.trim()))
            }
            RunEnd::Failed { explanation, .. } => {
                let lines_in = explanation.line.filter(|_| *language == Language::Python);
                (lines_in.unwrap_or(0), format!("This cell does not run. {}", explanation.message))
            }
        };
        Ok(Some((line + lines_in, message)))
    }
}
