use pegboard_grader::{RunEnd, Verdict};

use super::total;
use crate::{assert_told, grade, parse, run};

#[test]
fn an_error_gives_its_values() {
    for (body, words) in [
        ("return marks[len(marks)]", "`marks` has 2 items, and this line asked for `marks[2]`."),
        (
            "größe = 'é'; return 'é' + größe[-2]",
            "`größe` has 1 character, and this line asked for `größe[-2]`.",
        ),
        (
            "grid = [marks, []]\n    return grid[1][0]",
            "`grid[1]` is empty, and this line asked for `grid[1][0]`.",
        ),
        (
            "i = 0\n    return [marks[i] for i in range(9)]",
            "`marks` has 2 items, and this line asked for `marks[i]`.",
        ),
        (
            "ages = {'Ada': 1, 'Ben': 2}\n    ages['ada'] += 1",
            "`'ada'`, which is not in the dictionary `ages`. Its keys are `'Ada', 'Ben'`.",
        ),
        (
            "word = 'x'\n    return (word\n        + marks[0])",
            "`word` is the text `'x'`. `marks[0]` is the number `3`.",
        ),
        ("n = 0\n    n += marks", "`n` is the number `0`. `marks` is the list `[3, 4]`."),
        ("for mark in len(marks):\n        pass", "`len(marks)` is the number `2`."),
        ("return len(marks[1])", "`marks[1]` is the number `4`."),
        ("count = 0\n    return 1 / count", "`count` is the number `0`."),
        ("return marks(0)", "use square brackets"),
        (
            "marks = marks.sort()\n    return marks[0]",
            "`marks` is `None`, which means \"nothing\". It got that from `marks.sort()` on line 2. `sort` changes",
        ),
        (
            "def half(n):\n        n / 2 and n\n    n = 1\n    n = half(n)\n    return n + 1",
            "It got that from `half(n)` on line 5.",
        ),
        (
            "def first(items):\n        return items[0]\n    return first(marks.sort())",
            "`items` is `None`, which means \"nothing\". It got that from the call on line 4.",
        ),
        ("return marks.sort()[0]", "`marks.sort()` gave `None`"),
    ] {
        assert_told(&total(), &format!("def total(marks):\n    {body}"), words);
    }
}

#[test]
fn run_gives_them_too_and_never_tells_a_reused_name_to_multiply() {
    for (source, words) in [
        (
            "disks = [1] * 8\nprint(disks[8])",
            "`disks` has 8 items, and this line asked for `disks[8]`.",
        ),
        ("sum = sum([1])\nsum = sum([2])", "The name `sum` has been reused"),
        ("def f():\n    max = max(1, 2)\nf()", "The name `max` has been reused"),
    ] {
        let RunEnd::Failed { explanation, .. } = run(None, source, &[], false).end else {
            panic!("{source}")
        };
        assert!(
            explanation.message.contains(words) && !explanation.message.contains("multiply"),
            "{}",
            explanation.message
        );
    }
}

#[test]
fn finding_the_values_runs_none_of_the_students_code_again() {
    let source = "\
class Trap:
    def __repr__(self):
        while True:
            pass
def noisy():
    print('once')
    return 1
def total(marks):
    things = [Trap(), set(range(50_000)), 10 ** 5000]
    return things + noisy()";
    let report = assert_told(
        &total(),
        source,
        "`things` is the list `[<Trap>, {0, 1, 2, 3, 4, 5, 6, 7, …}, <int>]`.",
    );
    assert_eq!(report.verdict, Verdict::RuntimeError);
    assert_eq!(report.counterexample.unwrap().case.output, "once\n");
}

#[test]
fn no_value_of_a_hidden_case_is_given() {
    let groups = "function = 'f'\n[[groups]]\nname = 'A'\nhidden = false\ncases = [[0]]\n[[groups]]\nname = 'B'\ncases = [[7777]]";
    let exercise = parse(groups, "def f(n):\n    return 0", &[]).unwrap();
    for body in ["[0][n]", "{0: 0}[n]", "n and 'x' + n"] {
        let report = grade(&exercise, &format!("def f(n):\n    return {body}"));
        assert_eq!(report.verdict, Verdict::RuntimeError);
        assert!(!serde_json::to_string(&report).unwrap().contains("7777"), "{report:?}");
    }
}
