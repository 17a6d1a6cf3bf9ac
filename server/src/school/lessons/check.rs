//! The lessons' share of `pegboard check`: each must read, its exercises exist, and its cells run.

use pegboard_grader::{Fault, Finding, Grader, Language, Problem, RunEnd, RunRequest};

use super::{Cell, Part, problem, read_all};
use crate::school::catalogue::{Catalogue, Course};

/// One finding for each lesson of `course`, followed by one for each of its cells. A lesson may
/// embed anything in the catalogue.
pub(crate) fn check(
    catalogue: &Catalogue,
    course: &Course,
    grader: &Grader,
) -> Result<Vec<Finding>, Fault> {
    let mut findings = Vec::new();
    let lessons = read_all(catalogue.lesson_files()).into_iter();
    for (file, read) in lessons.filter(|(file, _)| course.lessons.contains_key(*file)) {
        let name = format!("lessons/{file}");
        let lesson = match read {
            Ok(lesson) => lesson,
            Err(problems) => {
                findings.push(Finding { name, problems });
                continue;
            }
        };
        let missing = lesson.parts.iter().filter_map(|part| match part {
            Part::Exercise { slug, line } if catalogue.get(slug).is_none() => {
                Some(problem(file, Some(*line), format!("There is no exercise `{slug}`.")))
            }
            _ => None,
        });
        findings.push(Finding { name: name.clone(), problems: missing.collect() });

        for (index, cell) in lesson.cells().enumerate() {
            let problems = run(file, cell, grader)?.into_iter().collect();
            findings.push(Finding { name: format!("{name} cell {}", index + 1), problems });
        }
    }
    Ok(findings)
}

fn run(file: &str, cell: &Cell, grader: &Grader) -> Result<Option<Problem>, Fault> {
    let Cell { language, source, inputs, line, .. } = cell;
    let request = RunRequest {
        source: source.clone(),
        language: *language,
        inputs: inputs.clone(),
        seed: 0,
        trace: false,
    };
    let (lines_in, message) = match grader.run(&request)?.end {
        RunEnd::Finished => return Ok(None),
        RunEnd::NeedsInput { prompt } => {
            let advice =
                "Add input=… to its first line, once for each answer that the check should type.";
            (0, format!("This cell asks “{}” and has no answer. {advice}", prompt.trim()))
        }
        RunEnd::Failed { explanation, .. } => {
            let lines_in = explanation.line.filter(|_| *language == Language::Python);
            (lines_in.unwrap_or(0), format!("This cell does not run. {}", explanation.message))
        }
    };
    Ok(Some(problem(file, Some(line + lines_in), message)))
}
