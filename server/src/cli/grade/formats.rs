//! A report for a terminal, a CI service or Gradescope.

use pegboard_grader::{Counterexample, Fault, Figure, GroupResult, Table};
use quick_junit::{NonSuccessKind, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::{Graded, Outcome};
use crate::cli::junit::add_case;
use crate::score;

/// Students read this, so it leaves out the cause, which may name a hidden case.
const NOT_GRADED: &str =
    "Pegboard could not grade this, and it is not your fault. Tell your teacher.";

fn has_passed(group: &GroupResult) -> bool {
    group.passed == group.total
}

fn counts(group: &GroupResult) -> String {
    format!("{} of {} passed", group.passed, group.total)
}

/// The feedback for the student, one string per paragraph.
fn advice(Outcome { report, location }: &Outcome) -> Vec<String> {
    let explanation = &report.explanation;
    let mut parts = vec![explanation.message.clone()];
    parts.extend(explanation.traceback.clone());
    parts.extend(
        report
            .wrong_cell
            .iter()
            .map(|it| format!("The cell is in row {} of `{}`.", it.row + 1, it.name)),
    );
    if let Some(found) = &report.counterexample {
        parts.extend(counterexample(found));
    }
    parts.extend(report.mistake.iter().map(|mistake| format!("Hint: {}", mistake.hint)));
    parts.extend(report.notes.iter().map(|note| format!("Note: {note}")));
    parts
        .extend(location.iter().flatten().map(|found| format!("Where to look: {}", found.message)));
    parts
}

fn counterexample(Counterexample { case, picture, .. }: &Counterexample) -> Vec<String> {
    let field =
        |label: &str, text: &str| format!("{label:10}{}", text.replace('\n', "\n          "));
    let files = case.files.as_ref().map(|folder| format!("\n{}", field("Files:", folder)));
    let call = field("Call:", &case.call) + &files.unwrap_or_default();
    let answers = format!("{}\n{}", field("Expected:", &case.expected), field("Got:", &case.got));
    let output = case.output.trim_end();
    let change = (!case.call.is_empty()).then(|| field("First:", &case.call));
    let case = format!("{call}\n{answers}");
    match picture.as_ref().map(|picture| (&picture.figure, &picture.caption)) {
        Some((Figure::Script { .. }, caption)) => vec![format!("{caption}:\n{output}"), answers],
        Some((Figure::Conversation { .. }, caption)) => vec![format!("{caption}:\n{output}")],
        Some((Figure::Drawing { .. }, _)) => vec![call],
        Some((Figure::Lines { .. }, _)) => vec![case],
        Some((Figure::Tables { right, yours }, _)) => {
            let tables = [field("Expected:", &rows(right)), field("Got:", &rows(yours))];
            change.into_iter().chain(tables).collect()
        }
        _ if output.is_empty() => vec![case],
        _ => vec![case, format!("Printed:\n{output}")],
    }
}

/// A table's rows, with `>` before each that is marked.
fn rows(table: &Table) -> String {
    let line = |(at, cells): (usize, &Vec<Option<String>>)| {
        let cells = Vec::from_iter(cells.iter().map(|it| it.as_deref().unwrap_or("NULL")));
        format!("{} {}", if table.marked.contains(&at) { '>' } else { ' ' }, cells.join(", "))
    };
    Vec::from_iter(table.rows.iter().enumerate().map(line)).join("\n")
}

pub(super) fn text(file: &str, outcome: &Outcome) -> String {
    let report = &outcome.report;
    let verdict = report.verdict.as_str().replace('_', " ");
    let line = report.explanation.line.map(|line| format!(":{line}")).unwrap_or_default();
    let mut text = match report.untested {
        true => format!("{file}: for a teacher to mark\n"),
        false => format!("{file}{line}: {verdict}, {}%\n", score::percent(report.score)),
    };
    for group in &report.groups {
        let mark = if has_passed(group) { "ok  " } else { "FAIL" };
        text += &format!("  {mark} {}: {}\n", group.name, counts(group));
    }
    for line in advice(outcome).join("\n").lines() {
        text += &format!("  {line}\n");
    }
    // Control characters in a student's output must not reach the teacher's terminal.
    let is_unsafe = |character: char| character.is_control() && !"\n\t".contains(character);
    text.replace(is_unsafe, "\u{fffd}")
}

pub(super) fn junit((file, outcome): &Graded) -> TestSuite {
    let mut suite = TestSuite::new(file);
    match outcome {
        Err(error) => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(format!("{error:#}"));
            add_case(&mut suite, "reading the file", status);
        }
        Ok(outcome) => {
            for group in &outcome.report.groups {
                add_case(&mut suite, &group.name, status(outcome, group));
            }
        }
    }
    suite
}

fn status(outcome: &Outcome, group: &GroupResult) -> TestCaseStatus {
    if has_passed(group) {
        return TestCaseStatus::success();
    }
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(outcome.report.verdict.as_str()).set_message(counts(group));
    status.set_description(advice(outcome).join("\n\n"));
    status
}

/// All tests are visible, since a hidden one would hide the total score. A test shows only counts, never a case.
pub(super) fn gradescope(outcome: &anyhow::Result<Outcome>, points: u16) -> Value {
    let (outcome, report) = match outcome {
        Ok(outcome) => (outcome, &outcome.report),
        // A result with no score is, to Gradescope, a failure of the autograder.
        Err(error) if error.is::<Fault>() => {
            return json!({"output": NOT_GRADED, "output_format": "text"});
        }
        Err(error) => {
            return json!({"score": 0, "output": format!("{error:#}"), "output_format": "text", "tests": []});
        }
    };
    let test = |group: &GroupResult| {
        let worth = group.weight * f64::from(points);
        json!({
            "name": group.name,
            "name_format": "text",
            "score": if report.score > 0.0 { worth * group.earned() } else { 0.0 },
            "max_score": worth,
            "status": if has_passed(group) { "passed" } else { "failed" },
            "output": counts(group),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    json!({
        "score": score::out_of(report.score, points),
        "output": advice(outcome).join("\n\n"),
        "output_format": "text",
        "visibility": "visible",
        "tests": report.groups.iter().map(test).collect::<Vec<_>>(),
    })
}
