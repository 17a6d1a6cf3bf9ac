//! Wrong answers that weak tests let through, and cases that are written as calls.

use pegboard_grader::{Exercise, Gap, Review};

use crate::{GRADER, assert_passes, assert_told, exercise, exercise_with, parse};

const LEAP: &str =
    "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n";

fn gaps(exercise: &Exercise) -> Vec<Gap> {
    let mut review = Review::new(true);
    while !review.is_done() {
        review.step(&GRADER, exercise).unwrap();
    }
    assert!(review.findings.iter().all(|it| it.problems.is_empty()), "{:?}", review.findings);
    review.gaps
}

/// The right answer with the gap's edit.
fn mutant(reference: &str, gap: &Gap) -> String {
    let mut lines: Vec<_> = reference.lines().collect();
    let start = gap.line as usize - 1;
    lines.splice(start..start + gap.before.lines().count(), gap.after.lines());
    lines.join("\n")
}

#[test]
fn each_gap_passes_the_tests_and_fails_the_case_that_it_offers() {
    let program = "age = int(input())\nprint('adult' if age >= 18 else 'child')\n";
    let class = "class Purse:\n    def __init__(self, coins):\n        self.coins = coins\n    \
                 def can_pay(self, price):\n        return price <= self.coins\n";
    let largest = "def largest(numbers):\n    best = numbers[0]\n    for number in numbers:\n        \
                   if number > best:\n            best = number\n    return best\n";
    let vowels =
        "def vowels(word):\n    return sum(letter in 'aeiou' for letter in word.lower())\n";
    for (keys, cases, reference) in [
        ("function = 'is_leap'", "[[2023], [2024], [1900]]", LEAP),
        ("function = 'largest'", "[[[1, 2, 3]], [[4]]]", largest),
        ("function = 'vowels'", "['banana', 'sky']", vowels),
        ("", "[['7'], ['40']]", program),
        ("kind = 'script'", "['Purse(5).can_pay(2)', 'Purse(5).can_pay(9)']", class),
    ] {
        let weak = exercise(keys, cases, reference);
        let found = gaps(&weak);
        assert!(!found.is_empty(), "{reference}");
        for gap in found {
            let case = format!("[{:?}]", gap.case);
            let case = if keys.contains("function") { format!("[]\ncalls = {case}") } else { case };
            assert_passes(&weak, &mutant(reference, &gap));
            assert_passes(&exercise(keys, &case, reference), reference);
            assert_told(&exercise(keys, &case, reference), &mutant(reference, &gap), "");
        }
    }
}

#[test]
fn the_case_that_is_offered_is_the_one_that_the_author_forgot() {
    let found = gaps(&exercise("function = 'is_leap'", "[[2023], [2024], [1900]]", LEAP));
    assert!(
        found.iter().any(|gap| gap.case == "is_leap(2000)" && gap.expected == "True"),
        "{found:?}"
    );
}

#[test]
fn good_tests_get_no_advice_and_no_case_is_offered_that_the_author_does_not_allow() {
    let reference = "def cap(n):\n    return 10 if n > 10 else n\n";
    assert_eq!(gaps(&exercise("function = 'cap'", "[0, 1, 9, 10, 11, 12, 50]", reference)), []);
    assert_ne!(gaps(&exercise("function = 'cap'", "[0, 1, 5]", reference)), []);
    let allowed = [("cases.py", "def allowed(n):\n    return n <= 5\n")];
    assert_eq!(gaps(&exercise_with("function = 'cap'", "[0, 1, 5]", reference, &allowed)), []);
}

#[test]
fn a_call_is_tested_hidden_and_versioned_like_any_other_case() {
    let with = |calls: &str| {
        let manifest = format!("function = 'size'\n[[groups]]\nname = 'A'\ncalls = {calls}");
        parse(&manifest, "def size(it):\n    return len(it or ())\n", &[])
    };
    let exercise = with("['size((41, 2))', 'size(None)', 'size({1: {2}})']").unwrap();
    assert_passes(&exercise, "def size(it):\n    return 0 if it is None else len(it)\n");
    let report = assert_told(&exercise, "def size(it):\n    return 0\n", "");
    assert!(!format!("{report:?}").contains("41"), "{report:?}");

    let version = |calls| with(calls).unwrap().version().to_owned();
    assert_eq!(version("['size([1,2])']"), version("[' size( [1, 2] ) # two']"));
    assert_ne!(version("['size([1, 2])']"), version("['size((1, 2))']"));
    let problems = with("[\n'size(x)',\n'length(1)']").unwrap_err();
    assert_eq!(Vec::from_iter(problems.iter().map(|it| it.line)), [Some(8), Some(9)]);
}

#[test]
fn a_case_that_is_offered_has_what_all_the_authors_have() {
    let angle = "def angle(sides):\n    return 180 - 360 // sides if sides else 0\n";
    for gap in gaps(&exercise("function = 'angle'", "[3, 4, 6]", angle)) {
        assert!(["angle(3)", "angle(4)", "angle(5)", "angle(6)"].contains(&&*gap.case), "{gap:?}");
    }
    let search = "def find(items, it):\n    low, high = 0, len(items) - 1\n    while low <= high:\n        middle = (low + high) // 2\n        \
                  if items[middle] == it:\n            return middle\n        if items[middle] < it:\n            low = middle + 1\n        \
                  else:\n            high = middle - 1\n    return -1\n";
    let found = gaps(&exercise(
        "function = 'find'",
        "[[[1, 3, 5], 3], [[2, 4, 6, 8, 9], 6], [[1, 2], 7]]",
        search,
    ));
    assert!(!found.is_empty());
    for gap in found {
        let items: Vec<i64> =
            serde_json::from_str(&gap.case[5..=gap.case.find(']').unwrap()]).unwrap();
        assert!(items.is_sorted(), "{gap:?}");
    }
}
