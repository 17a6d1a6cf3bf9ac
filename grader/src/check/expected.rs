//! The reference's answer to each listed case, which an author sees beside the case while editing.

use pegboard_sandbox::{Case, Value};

use crate::answer::Answer;
use crate::exercise::{Drawn, Exercise, Folder, Judge, Values};
use crate::fault::{Fault, Problem};
use crate::feedback::difference::{script_output, show};
use crate::grader::Grader;

#[derive(Debug)]
pub struct Expected {
    /// The answer as a report shows it, or why there is none.
    pub answer: Result<String, String>,
    /// The SVG, if the answer is a drawing.
    pub drawing: Option<String>,
}

impl Grader {
    /// The reference's answers to each group's `cases` and then its `calls`. Works even if other parts of the folder
    /// are broken. The list is cut short if the reference keeps reaching a limit.
    pub fn expected(&self, folder: &Folder) -> Result<Vec<Expected>, Fault> {
        let Some(exercise) = self.sketch(folder)?.filter(|it| !it.is_played()) else {
            return Ok(Vec::new());
        };
        if let Judge::Sql(sql) = exercise.judge() {
            let expected = |case: Result<Case, String>| {
                let change = case?.first().and_then(Value::as_str).unwrap_or_default().to_owned();
                sql.summary(&self.sandbox, &exercise, &change).map_err(reason)
            };
            let cases = exercise.test_groups().flat_map(|group| exercise.written(group));
            return Ok(cases
                .map(|case| Expected { answer: expected(case), drawing: None })
                .collect());
        }
        let (groups, mut all) = (Vec::from_iter(exercise.test_groups()), Vec::new());
        for groups in groups.chunk_by(|a, b| a.folder() == b.folder()) {
            let exercise = exercise.with_files(groups[0].folder());
            let written: Vec<_> = groups.iter().flat_map(|it| exercise.written(it)).collect();
            let cases: Vec<_> = written.iter().flatten().cloned().collect();
            let mut answers = exercise.expected_or_stopped(&self.sandbox, &cases)?.0.into_iter();
            for case in written {
                let answer = match case.map(|_| answers.next()) {
                    Ok(Some(answer)) => answer.map_err(reason),
                    Ok(None) => return Ok(all),
                    Err(advice) => Err(advice),
                };
                all.push(Expected { drawing: drawing(&answer), answer: answer.map(text) });
            }
        }
        Ok(all)
    }

    /// The first variant of an exercise that may still have problems. `None` if its manifest cannot be read.
    pub fn sketch(&self, folder: &Folder) -> Result<Option<Exercise>, Fault> {
        let exercise = Exercise::parse_leniently(folder, &Values::default()).0;
        let Some(template) = exercise.as_ref().filter(|it| it.has_values()) else {
            return Ok(exercise);
        };
        let values = template.draw_values(&self.sandbox, 0, &Drawn::default())?;
        Ok(Exercise::parse_leniently(folder, &values).0)
    }

    /// All that the reference prints for one script, when it is run as for grading.
    pub fn printed_for(&self, exercise: &Exercise, script: &str) -> Result<String, Fault> {
        let cases = [vec![Value::text(script)]];
        let calls = exercise.reference_calls(&self.sandbox, &cases)?.calls.into_iter();
        Ok(calls.flat_map(|call| call.statements).map(|statement| statement.printed).collect())
    }
}

fn reason(fault: Fault) -> String {
    match fault {
        Fault::Exercise(Problem { file, line, message }) => {
            let file = file.rsplit('/').next().unwrap_or_default().into();
            Problem { file, line, message }.to_string()
        }
        other => other.to_string(),
    }
}

fn text(answer: Answer) -> String {
    let Answer::Script(statements) = answer else { return show(&answer) };
    script_output(&statements)
}

fn drawing(answer: &Result<Answer, String>) -> Option<String> {
    let Ok(Answer::Drawing(drawing)) = answer else { return None };
    let [alone, _] = drawing.svg_with(drawing);
    (!drawing.is_empty()).then_some(alone)
}
