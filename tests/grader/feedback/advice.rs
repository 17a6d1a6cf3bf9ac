//! Advice that would send a student the wrong way.

use pegboard_grader::{RunEnd, Verdict};

use super::{ACCOUNT, account, total, voting};
use crate::{assert_told, grade, run};

#[test]
fn the_loop_that_does_not_end_is_marked_wherever_the_fuel_ran_out() {
    for (body, line) in [
        ("while True:\n        for i in range(3):\n            x = i * i", 2),
        ("while True:\n        for i in range(2000):\n            x = i * i", 2),
        ("while True:\n        n = 50\n        while n:\n            n -= 1", 2),
        ("while True:\n        for mark in marks * 9:\n            print(mark, 'is a mark')", 2),
        ("for i in range(3):\n        while i == 1:\n            pass", 3),
        ("while True:\n        for i in range(10 ** 9):\n            pass", 3),
        (
            "def add():\n        for i in range(500):\n            pass\n    while True:\n        add()",
            5,
        ),
    ] {
        let report = grade(&total(), &format!("def total(marks):\n    {body}"));
        assert_eq!(report.explanation.line, Some(line), "{body}\n{}", report.explanation.message);
    }
    let source = "n = int(input())\nwhile n:\n    for i in range(300):\n        x = i";
    assert_eq!(grade(&voting(), source).explanation.line, Some(2));
    let RunEnd::Failed { explanation, .. } = run(None, source, &["1"], false).end else { panic!() };
    assert_eq!(explanation.line, Some(2));
}

#[test]
fn a_loop_is_said_never_to_end_only_if_nothing_in_it_could_end_it() {
    let with = |body: &str| format!("def total(marks):\n    i = 0; seen = []\n    {body}");
    for (body, words) in [
        ("while i < len(marks): seen.append(marks[i])", "changes `i` or `marks`, so it never ends"),
        ("while i * i < 9:\n        for j in range(3): k = j", "changes `i`, so it never ends"),
        ("while marks: seen += [i]; i += 1\n    return seen", "changes `marks`, so it never ends"),
        ("while True: i += 1", "no `break` or `return` inside, so it never ends"),
    ] {
        assert_eq!(assert_told(&total(), &with(body), words).explanation.line, Some(3));
    }
    for body in [
        "while i < 10 ** 9: i += 1",
        "while i < 10 ** 9: _, i = 0, i + 1",
        "while (i := i + 1) < 10 ** 9: pass",
        "while len(seen) < 10 ** 6: seen.append(0)",
        "same = seen\n    while len(seen) < 10 ** 6: same.append(0)",
        "same = seen\n    while len(same) < 10 ** 6: seen.append(0)",
        "same = seen\n    while len(seen) < 10 ** 6: same += [0]",
        "one = same = []\n    while len(one) < 10 ** 6: same.append(0)",
        "rows = [seen]\n    while len(rows[0]) < 10 ** 6: seen.append(0)",
        "while len(seen) < 10 ** 6: same = seen; same.append(0)",
        "while len(seen) < 10 ** 6:\n        for same in [seen]: same.append(0)",
        "def fill(a, b):\n        while len(a) < 10 ** 6: b.append(0)\n    fill(seen, seen)",
        "while seen[:1] != [10 ** 9]: seen[:] = [i]; i += 1",
        "while True:\n        i += 1\n        if i > 10 ** 9: break",
        "while True:\n        i += 1\n        if i > 10 ** 9: return 0",
        "len = seen.append\n    while seen[10 ** 6:] == []: len(0)",
        "try:\n        while True: i += 1; 1 / (i - 10 ** 9)\n    except: pass",
    ] {
        assert_told(&total(), &with(body), "Either the loop never ends, or");
    }
}

#[test]
fn a_trial_call_that_never_finishes_is_left_out_with_a_note() {
    let right =
        "def total(marks):\n    while marks is None:\n        pass\n    return sum(marks)\n";
    for (trial, line) in [
        ("print(total([1]))\nprint(total(None))", 6),
        ("answer = total(None)\nprint(answer)", 5),
        ("if __name__:\n    for marks in [[], None]:\n        print(total(marks))", 5),
        ("def main():\n    total(None)\nmain()", 7),
    ] {
        let report = grade(&total(), &format!("{right}{trial}"));
        assert_eq!(report.verdict, Verdict::Passed, "{trial}");
        assert!(
            report.notes[0].contains(&format!("own call on line {line} ")),
            "{:?}",
            report.notes
        );
    }
    let spins =
        "    def spin(self):\n        while self:\n            pass\na = Account(1)\na.spin()";
    let report = grade(&account(), &format!("{ACCOUNT}{spins}"));
    assert_eq!((report.verdict, report.notes.len()), (Verdict::Passed, 1));
    for body in ["pass", "total([1] * 999)"] {
        let report = grade(&total(), &format!("{right}while True:\n    {body}"));
        assert_eq!((report.verdict, report.explanation.line), (Verdict::TooSlow, Some(5)));
    }
}

#[test]
fn a_heading_with_nothing_under_it_is_told_so() {
    for (source, line) in [
        ("n = 1\nwhile n > 0:", 2),
        ("n = 1\nwhile n > 0:\n    # later\n\n", 2),
        ("if 1:\nelse:\n    pass", 1),
        ("def f():\n    for i in 'ab':\nprint(f())", 2),
        ("def f():\n\ndef g():\n    pass", 1),
    ] {
        assert_eq!(
            assert_told(&voting(), source, "Put something under it").explanation.line,
            Some(line)
        );
    }
    assert_eq!(
        assert_told(&voting(), "if 1:\nprint(1)", "four more spaces").explanation.line,
        Some(2)
    );
}

#[test]
fn a_menu_or_a_pause_is_not_told_about_parameters() {
    let menu = "while True:\n    choice = input('Again? ')\n    print('yes')";
    let inside = |code: &str| format!("def total(marks):\n    {}", code.replace('\n', "\n    "));
    for (exercise, source) in [
        (voting(), menu.to_owned()),
        (total(), inside(menu)),
        (total(), inside("input('Press Enter')")),
    ] {
        let report = assert_told(&exercise, &source, "asks more often than the test types");
        assert!(!report.explanation.message.contains("parameters"), "{source}");
    }
    assert_told(&total(), &inside("marks = input()"), "through its parameters");
}

#[test]
fn a_loop_is_called_endless_only_where_speed_is_not_the_trouble() {
    for (body, is_endless) in [
        ("while marks: pass", true),
        ("i = 0\n    while i < len(marks):\n        if marks[i] > 99: i += 1", true),
        ("for i in range(10 ** 9): pass", false),
    ] {
        let report = grade(&total(), &format!("def total(marks):\n    {body}"));
        assert_eq!(
            (report.verdict, report.explanation.endless),
            (Verdict::TooSlow, is_endless),
            "{body}"
        );
    }
}
