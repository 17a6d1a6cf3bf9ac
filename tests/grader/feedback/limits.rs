//! A limit is reported as itself, and an attempt's work has an end.

use std::cell::Cell;

use pegboard_grader::{Exercise, Grader, RunEnd, Verdict};

use crate::{assert_passes, assert_told, exercise, grade, parse, run};

/// One example, and this many hidden cases.
fn doubling(hidden: u32) -> Exercise {
    let manifest = "function = 'double'\n[[groups]]\nname = 'A'\nhidden = false\ncases = [[1]]\n\
                    [[groups]]\nname = 'B'\ngenerate = 'many'";
    let cases =
        format!("def many(): return list(range(2, {hidden} + 2))\ndef allowed(n): return n > 0");
    parse(manifest, "def double(n):\n    return n * 2", &[("cases.py", &cases)]).unwrap()
}

thread_local!(static PAUSES: Cell<u64> = const { Cell::new(0) });

fn counting_pauses() -> Grader {
    Grader::new(1).unwrap().with_pauses(|| PAUSES.replace(PAUSES.get() + 1) < u64::MAX)
}

fn printing(lines: u32, answer: &str) -> String {
    format!(
        "def double(n):\n    for step in range({lines}):\n        print(step)\n    return {answer}"
    )
}

#[test]
fn a_right_answer_that_prints_too_much_for_all_the_tests_is_told_so() {
    let exercise = doubling(300);
    assert_passes(&exercise, &printing(200, "n * 2"));
    let report = assert_told(&exercise, &printing(10_000, "n * 2"), "Take out the prints");
    assert_eq!(report.verdict, Verdict::TooMuchOutput);
}

#[test]
fn a_wrong_answer_that_prints_gets_its_counterexample_from_one_budget() {
    let grader = counting_pauses();
    let source = printing(8000, "n * 2 + (n > 150) * 2 / 2");
    let report = grader.grade(&doubling(400), &source, 0).unwrap().report;
    assert_eq!(report.verdict, Verdict::WrongAnswer);
    assert!(report.counterexample.is_some());
    // There is one for each 10 million fuel: 18 billion of tests, 3 of feedback, and one case.
    assert!((1000..2200).contains(&PAUSES.get()), "{}", PAUSES.get());
}

#[test]
fn a_stuck_loop_burns_its_fuel_once_and_another_endless_one_twice() {
    let grader = counting_pauses();
    let exercise = doubling(9);
    let [_, stuck, other] = ["m", "m", "n"].map(|changed| {
        let source = format!("def double(n):\n    m = 0\n    while n > 0: {changed} += 1");
        let report = grader.grade(&exercise, &source, 0).unwrap().report;
        assert_eq!(report.verdict, Verdict::TooSlow);
        assert_eq!(report.counterexample.unwrap().case.call, "double(1)");
        PAUSES.take()
    });
    // A call's fuel is five pauses.
    assert!(other >= stuck + 4, "{other} and {stuck}");
}

#[test]
fn filling_the_memory_is_out_of_memory_however_python_falls_over() {
    for growing in [
        "grid.append([0] * 100)",
        "grid.append([])",
        "grid.append(str(len(grid)) * 99)",
        "grid = [grid, [0] * 999]",
        "grid.append({n: n for n in range(99)})",
        "\n    try: grid.append([0] * 100)\n    except MemoryError: pass",
    ] {
        let end = run(None, &format!("grid = []\nwhile True: {growing}"), &[], false).end;
        let is_told = matches!(end, RunEnd::Failed { verdict: Verdict::OutOfMemory, .. });
        assert!(is_told, "{growing}: {end:?}");
    }
}

#[test]
fn a_limit_that_only_all_tests_together_reach_is_not_taken_for_a_variable() {
    let keeps = "kept = []\ndef double(n):\n    kept.append(bytes(9 ** 7))\n    return n * 2";
    assert_eq!(assert_told(&doubling(60), keeps, "together").verdict, Verdict::OutOfMemory);

    let cases = format!("{:?}", Vec::from_iter((1..9).map(|n| format!("double({n})"))));
    let script = exercise("kind = 'script'", &cases, "double = lambda n: n * 2");
    let chatty = "def double(n):\n    print('x' * 900_000)\n    return n * 2";
    assert_eq!(assert_told(&script, chatty, "together").verdict, Verdict::TooMuchOutput);
}

#[test]
fn what_is_slow_but_within_the_limits_is_not_cut_short() {
    let exercise = doubling(9);
    assert_passes(&exercise, "def double(n):\n    return n * 2\nfor _ in range(99_999): double(1)");
    let slow_and_wrong =
        "def double(n):\n    for _ in range(30_000): pass\n    while n > 5: pass\n    return n * 2";
    let report = grade(&exercise, slow_and_wrong);
    assert_eq!(
        (report.verdict, &*report.counterexample.unwrap().case.call),
        (Verdict::TooSlow, "double(6)")
    );
    // Only the student's own call makes this one quick enough.
    let warmed = "known = {}\ndef double(n):\n    if not known:\n        for i in range(200_000): known[i % 99] = i % 99 * 2\n    return known[n]\ndouble(1)";
    assert_passes(&exercise, warmed);
}
