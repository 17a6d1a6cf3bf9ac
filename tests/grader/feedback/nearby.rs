//! A program that fails only a hidden, listed case is shown another one like it.

use pegboard_grader::{CaseResult, Exercise};

use crate::{GRADER, assert_told, exercise, grade, parse};

fn with_hidden(keys: &str, [visible, hidden]: [&str; 2], reference: &str) -> Exercise {
    let groups = format!(
        "groups = [{{ name = 'A', hidden = false, cases = {visible} }}, {{ name = 'B', cases = {hidden} }}]"
    );
    parse(&format!("{keys}\n{groups}"), reference, &[]).unwrap()
}

#[track_caller]
fn shown(exercise: &Exercise, source: &str) -> CaseResult {
    let report = grade(exercise, source);
    report.counterexample.unwrap_or_else(|| panic!("{}", report.explanation.message)).case
}

const POLYGON: &str = "import turtle\ndef polygon(sides):\n    for _ in range(sides):\n        turtle.forward(40)\n        turtle.left(360 / sides)\n";

#[test]
fn each_kind_of_exercise_shows_a_case_that_fails_and_is_not_the_hidden_one() {
    let purse = "class Purse:\n    def __init__(self, coins):\n        self.coins = coins\n    def half(self):\n        return self.coins / 2\n";
    for (keys, cases, reference, [right, wrong], secret) in [
        (
            "function = 'half'",
            ["[4, 10]", "[4173]"],
            "def half(n):\n    return n / 2",
            [" / ", " // "],
            "4173",
        ),
        (
            "",
            ["[['4'], ['10']]", "[['4173']]"],
            "print(int(input()) / 2 * 2)",
            [" / 2 * 2", " // 2 * 2.0"],
            "4173",
        ),
        (
            "kind = 'script'",
            ["['Purse(4).half()']", "['Purse(4173).half()']"],
            purse,
            [" / 2", " // 2 * 1.0"],
            "4173",
        ),
        (
            "function = 'leap'",
            ["[2023, 2024]", "[1900]"],
            "def leap(year):\n    return year % 4 == 0 and year % 100 != 0",
            ["!= 0", ">= 0"],
            "1900",
        ),
        (
            "function = 'polygon'\nanswer = 'drawing'",
            ["[3, 4]", "[17]"],
            POLYGON,
            ["360 / ", "360 // "],
            "17",
        ),
    ] {
        let case = shown(&with_hidden(keys, cases, reference), &reference.replace(right, wrong));
        assert!(!case.passed && !case.call.contains(secret), "{case:?}");
    }
}

#[test]
fn the_case_is_like_the_authors_own() {
    let search = "def find(items, it):\n    return items.index(it)";
    let exercise =
        with_hidden("function = 'find'", ["[[[1, 3, 5], 3]]", "[[[2, 4, 6, 8, 11], 11]]"], search);
    let case = shown(&exercise, "def find(items, it):\n    return min(items.index(it), 2)");
    let items: Vec<i64> = serde_json::from_str(&case.args[0]).unwrap();
    assert!(items.is_sorted() && items.contains(&case.args[1].parse().unwrap()), "{case:?}");
    assert_ne!(items, [2, 4, 6, 8, 11]);
}

#[test]
fn no_month_is_made_up() {
    for (cases, right, wrong) in [
        (["[1, 7]", "[4, 10, 12]"], "m <= 2 or m == 12", "m <= 2 if m < 12 else None"),
        (
            ["['January', 'April']", "['February', 'June']"],
            "m == 'February'",
            "m[-2:] == 'ry' and m[0] != 'J' and 7",
        ),
    ] {
        let [right, wrong] = [right, wrong].map(|it| format!("def f(m):\n    return {it}"));
        let report = grade(&with_hidden("function = 'f'", cases, &right), &wrong);
        assert_eq!(report.counterexample, None, "{wrong}");
    }
}

#[test]
fn a_fix_is_right_on_the_case_that_is_shown() {
    let right = "def leap(y):\n    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)";
    let leap = with_hidden("function = 'leap'", ["[2023, 2024]", "[1900, 2000, 1996]"], right);
    let wrong = "def leap(y):\n    return y % 4 == 0";
    let only_shown =
        exercise("function = 'leap'", &format!("[{}]", shown(&leap, wrong).args[0]), right);
    let fixed = GRADER.locate(&leap, wrong, 0).unwrap().map(|it| it.fixed_source);
    assert!(fixed.as_ref().is_none_or(|it| grade(&only_shown, it).score == 1.0), "{fixed:?}");
}

#[test]
fn a_program_that_is_wrong_only_in_the_hidden_case_itself_learns_nothing_of_it() {
    let exercise =
        with_hidden("function = 'same'", ["[1]", "[4173]"], "def same(n):\n    return n");
    let report = grade(&exercise, "def same(n):\n    return 0 if n % 4172 == 1 and n > 1 else n");
    assert!(report.counterexample.is_none() && !format!("{report:?}").contains("4173"));
}

#[test]
fn a_number_with_a_space_in_it_is_told_how_it_was_read() {
    let exercise = exercise("answer = 'last-number'", "[['600']]", "print(int(input()) * 2)");
    assert_told(&exercise, "print('Total:', f'{int(input()) * 2:,}'.replace(',', ' '))", "`1 200`");
}
