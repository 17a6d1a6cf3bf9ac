//! A lesson's share of `pegboard check`: its exercises and pictures must exist, and its cells run.

use pegboard_grader::{Fault, Finding, Grader, Language, Problem, RunEnd, RunRequest};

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
        for index in 0..self.cells().count() {
            let problems = self.check_cell(index, grader)?.into_iter().collect();
            findings.push(Finding { name: format!("{name} cell {}", index + 1), problems });
        }
        Ok(findings)
    }

    pub(crate) fn check_cell(
        &self,
        index: usize,
        grader: &Grader,
    ) -> Result<Option<Problem>, Fault> {
        let Some(cell) = self.cells().nth(index) else { return Ok(None) };
        let Cell { language, source, inputs, line, .. } = cell;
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
        Ok(Some(self.problem(line + lines_in, message)))
    }
}
