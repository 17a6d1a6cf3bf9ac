use pegboard_grader::{Exercise, Run, RunEnd};

use super::{ACCOUNT, account, total, voting};
use crate::{GRADER, grade, run};

fn step_through(exercise: &Exercise, source: &str) -> (Run, Vec<u32>) {
    let case = grade(exercise, source).counterexample.unwrap().case;
    let run = GRADER.step_through(exercise, source, &case, 7).unwrap().unwrap();
    let lines = run.trace.as_ref().unwrap().steps.iter().map(|step| step.line).collect();
    (run, lines)
}

#[test]
fn the_stepper_opens_on_the_failing_call_and_not_on_the_students_own() {
    let function = "def total(marks):\n    while not marks:\n        pass\n    return marks[2]\n";
    for top_level in ["", "print(total([1, 2, 3]))", "input()", "total([])"] {
        let (run, lines) = step_through(&total(), &format!("{function}{top_level}"));
        assert_eq!(lines, [2, 4], "{top_level}");
        let first = &run.trace.unwrap().steps[0];
        assert_eq!((first.function.as_deref(), &*first.locals[0].value), (Some("total"), "[3, 4]"));
        assert!(
            matches!(run.end, RunEnd::Failed { explanation, .. } if explanation.message.contains("has 2 items"))
        );
    }
}

#[test]
fn a_program_is_given_its_input_and_a_script_runs_up_to_its_wrong_line() {
    let (run, lines) =
        step_through(&voting(), "age = int(input())\nprint('yes' if age > 18 else 'no')");
    assert_eq!((run.end, &lines[..2]), (RunEnd::Finished, &[1, 2][..]));
    assert_eq!(run.trace.unwrap().steps[1].globals[0].value, "18");

    let (_, lines) = step_through(&account(), &ACCOUNT.replace("+= amount", "-= amount"));
    assert_eq!(lines, [3, 3, 6, 6]);
}

#[test]
fn a_test_ends_on_its_answer_beside_the_right_one() {
    let (run, _) = step_through(&total(), "def total(marks):\n    return 99");
    assert_eq!(run.trace.unwrap().steps.pop().unwrap().returned.as_deref(), Some("99"));
    assert!(run.test.is_some_and(|it| it.got == "99" && it.expected != "99"));

    let (run, lines) =
        step_through(&total(), "def total(marks):\n    pass\n    raise ValueError('no')");
    assert_eq!(lines.last(), Some(&3));
    assert!(matches!(run.end, RunEnd::Failed { explanation, .. } if explanation.line == Some(3)));
}

#[test]
fn an_object_shows_what_it_holds_and_a_file_its_name() {
    let source = format!(
        "{ACCOUNT}a = Account(5)\na.twin = a\nall = [Account('x')]\nf = open('notes.txt', 'w')\npass"
    );
    let step = run(None, &source, &[], true).trace.unwrap().steps.pop().unwrap();
    let value = |name| &step.globals.iter().find(|it| it.name == name).unwrap().value;
    assert!(value("a").starts_with("Account(balance=5, twin=Account("), "{}", value("a"));
    assert_eq!([value("all"), value("f")], ["[Account(balance='x')]", "<open file 'notes.txt'>"]);
}
