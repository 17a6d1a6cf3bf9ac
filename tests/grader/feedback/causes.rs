//! A sentence names a cause only where that cause is there.

use pegboard_grader::{RunEnd, Verdict};

use super::broken::{self, Advice, Broken};
use crate::{GRADER, assert_told, exercise, run};

#[test]
fn each_error_is_told_its_own_cause_and_not_one_with_the_same_exception() {
    for (source, cause, other) in [
        ("for i = 1 to 10\n    print(i)", "then `in`", "needs a colon"),
        ("ages = {\"Al\" = 4}", "needs a colon", "=="),
        ("1st = 5", "digit", "*"),
        ("print(1)\nelse :\n    print(2)", "has no `if` to belong to", "condition"),
        ("r = 2\nprint(3.14 * r ^ 2)", "`**`", "//"),
        ("number = 1\nprint(numbers)", "`number`", "import"),
        ("seen = {1}\nseen.remove(2)", "set", "dictionary"),
        ("import turtle\nt = turtle.Turtle\nt.forward(5)", "Turtle()", "`def`"),
        ("print(1 / 0)", "zero", "is a number"),
        ("class = input()", "Python's own words", "colon"),
        ("first-number = 1", "first_number", "=="),
        ("w = 'cat'\nw[0] = 'b'", "cannot be changed", "`int("),
        ("total = 0\ndef add(n):\n    total = total + n\nadd(1)", "global total", "spel"),
        ("def__init__(self):\n    pass", "a space", "colon"),
        ("price = £5", "plain number", "quotes"),
        ("print(£)", "inside quotes", "price"),
        ("total = 1\nprint(Total, total)", "needs quotes", "Did you mean"),
        ("age = input(int('Age? '))", "`int(input(...))`", "kind of number"),
        ("input('Age', 3)", "input", "ask"),
    ] {
        let RunEnd::Failed { explanation, .. } = run(None, source, &[], false).end else {
            panic!("{source}")
        };
        let message = explanation.message;
        assert!(message.contains(cause) && !message.contains(other), "{source}\n{message}");
    }
}

#[test]
fn a_special_method_that_prints_is_told_to_return() {
    let pet = "class Pet:\n    def __str__(self):\n        return ('Pet')\n";
    let exercise = exercise("kind = 'script'", "['print(Pet())']", pet);
    let report = assert_told(&exercise, &pet.replace("return ", "print"), "`return`");
    assert_eq!(report.explanation.line, Some(3));
}

#[test]
fn one_slip_gets_its_true_cause_or_none_and_its_own_line_on_every_seed() {
    let all = broken::programs(&GRADER, "../..".as_ref(), 3, 2);
    for Broken { advice, way, source, report, .. } in &all {
        assert_ne!(*advice, Advice::False, "{way}\n{source}\n{}", report.explanation.message);
    }
    let nameable = || all.iter().filter(|it| !it.is_logic);
    let named = nameable().filter(|it| it.advice == Advice::TrueCause).count();
    assert!(named * 100 >= nameable().count() * 95, "{named}");

    let (mut located, mut right) = (0, 0);
    for it in all.iter().filter(|it| it.is_logic && it.report.verdict != Verdict::SyntaxError) {
        let [line, again] =
            [3, 4].map(|seed| GRADER.locate(&it.exercise, &it.source, seed).unwrap()?.line);
        assert_eq!(line, again, "{}", it.source);
        located += usize::from(line.is_some());
        right += usize::from(line.is_some_and(|line| it.lines.contains(&line)));
    }
    assert!(located >= 40 && right * 100 >= located * 95, "{right} of {located}");
}
