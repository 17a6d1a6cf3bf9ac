use std::fs;
use std::path::Path;

use pegboard_grader::{Exercise, Folder, Location, Verdict};
use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use similar::{ChangeTag, TextDiff};

use super::{ACCOUNT, account, total, voting};
use crate::{GRADER, assert_passes, exercise, grade, parse};

fn locate(exercise: &Exercise, source: &str) -> Option<Location> {
    let found = GRADER.locate(exercise, source, 0).unwrap();
    found.inspect(|found| assert_passes(exercise, &found.fixed_source))
}

#[track_caller]
fn assert_located(exercise: &Exercise, source: &str, line: u32, words: &str) -> Location {
    let found = locate(exercise, source).unwrap_or_else(|| panic!("nothing is found in\n{source}"));
    assert!(found.line == Some(line) && found.message.contains(words), "{source}\n{found:#?}");
    found
}

fn in_repository(path: &str) -> Exercise {
    Exercise::parse(&Folder::read(&Path::new("../..").join(path)).unwrap()).unwrap()
}

#[test]
fn the_line_is_told_with_the_kind_of_thing_to_think_about() {
    for (body, line, words) in [
        ("t = 1\n    for m in marks:\n        t += m\n    return t", 2, "fixed value"),
        (
            "t = 0\n    for m in marks:\n        t += m\n        return t",
            5,
            "where this `return` stands",
        ),
        (
            "t = 0\n    for i in range(1, len(marks)):\n        t += marks[i]\n    return t",
            3,
            "what the loop goes through",
        ),
        ("t = 0\n    for m in marks:\n        t += m\n    print(t)", 5, "where the result goes"),
        ("t = 0\n    for m in marks:\n        t += m", 4, "A case is missing after it"),
        (
            "t = marks[0]\n    for m in marks[1:]:\n        t += m\n    return t",
            2,
            "A case is missing",
        ),
        (
            "t = i = 0\n    while i <= len(marks):\n        t += marks[i]\n        i += 1\n    return t",
            3,
            "comparison",
        ),
        (
            "t = i = 0\n    while i < len(marks):\n        t += marks[i]\n    return t",
            3,
            "missing inside this loop",
        ),
        ("t = 0\n    for m in mark:\n        t += m\n    return t", 3, "names"),
    ] {
        assert_located(&total(), &format!("def total(marks):\n    {body}"), line, words);
    }
}

#[test]
fn two_slips_are_found_together_and_the_student_hears_of_the_second() {
    let source = "def total(marks):\n    t = 1\n    for m in mark:\n        t += m\n    return t";
    assert_located(&total(), source, 3, "in another place too");
}

#[test]
fn the_fix_keeps_layout_comments_and_trial_calls() {
    let source = "# Zoë's\r\ndef total( marks ):\r\n\tt=0 # start\r\n\tfor m in marks: t-=m\r\n\r\n\treturn t\r\nprint(total([1]))";
    let fixed = assert_located(&total(), source, 4, "calculation").fixed_source;
    assert_eq!(fixed, source.replace("\r\n", "\n").replace("t-=m", "t+=m"));
}

#[test]
fn a_variable_that_outlives_a_call_is_found() {
    let source = "t = 0\ndef total(marks):\n    global t\n    for m in marks:\n        t += m\n    return t\n";
    assert_located(&total(), source, 4, "missing before it");
}

#[test]
fn nothing_is_said_without_a_small_edit_that_passes() {
    let which_disk = in_repository("exercises/which-disk");
    for (exercise, source) in [
        (&total(), "def total(marks):\n    return sum(marks)"),
        (&total(), "def total(marks:\n    return 1"),
        (&total(), ""),
        (&which_disk, which_disk.starter()),
        (&which_disk, "def which_disk(m):\n    while True:\n        m = [m] * 10 ** 7"),
    ] {
        assert_eq!(locate(exercise, source), None, "{source}");
    }
}

#[test]
fn an_answer_that_leaves_the_students_table_unused_is_no_fix() {
    let which_disk = in_repository("exercises/which-disk");
    for source in [
        "def which_disk(m):\n    disks = [1, 2, 1, 3, 1, 2, 1, 4]\n    return disks[m - 1]",
        "disks = [1, 2, 1, 3, 1, 2, 1, 4]\ndef which_disk(m):\n    return disks[m - 1]",
    ] {
        assert_eq!(locate(&which_disk, source), None, "{source}");
    }
}

#[test]
fn a_fix_passes_the_hidden_cases_and_keeps_the_rules() {
    let manifest = "function = 'f'\n[[groups]]\nname = 'A'\nhidden = false\ncases = [[2]]\n[[groups]]\nname = 'B'\ncases = [[3], [5]]";
    let square = parse(manifest, "def f(n):\n    return n * n", &[]).unwrap();
    let fixed =
        assert_located(&square, "def f(n):\n    return n - 2", 2, "calculation").fixed_source;
    assert!(fixed.ends_with("n ** 2"), "{fixed}");

    let keys = "function = 'f'\n[rules]\nforbid = ['max', 'sorted']";
    let largest =
        exercise(keys, "[[[1, 3, 2]], [[5, 4]]]", "def f(x):\n    return -min(-i for i in x)");
    assert_eq!(locate(&largest, "def f(x):\n    return min(x)"), None);
}

#[test]
fn every_kind_of_exercise_is_searched() {
    let source = "age = int(input())\nif age > 18:\n    print('yes')\nelse:\n    print('no')";
    assert_located(&voting(), source, 2, "Look at line 2.");
    assert_located(&account(), &ACCOUNT.replace("+= amount", "= amount"), 6, "Look at line 6.");
    for (kind, right, wrong) in
        [("game", " < ", " > "), ("drawing", "360", "180"), ("file", "\"w\"", "\"r\"")]
    {
        let folder = format!("server/src/school/authoring/examples/{kind}");
        let reference = fs::read_to_string(format!("../../{folder}/reference.py")).unwrap();
        let line = reference.lines().position(|line| line.contains(right)).unwrap() as u32 + 1;
        assert_located(
            &in_repository(&folder),
            &reference.replacen(right, wrong, 1),
            line,
            "Look at",
        );
    }
}

#[test]
fn the_line_is_where_the_edit_is_and_not_where_the_trouble_shows() {
    let source =
        "age = input()\nprint(end='')\nif age >= 18:\n    print('yes')\nelse:\n    print('no')";
    assert_located(&voting(), source, 1, "what kind of value");
    let source =
        "def total(marks):\n    for m in marks:\n        if m:\n            t += m\n    return t";
    assert_located(&total(), source, 2, "missing before it");
}

#[test]
fn a_game_that_never_breaks_out_of_its_loop_is_located() {
    let source = "\
import random
secret = random.randint(1, 100)
while True:
    guess = int(input('Your guess? '))
    if guess == secret:
        print('Correct!')
    elif guess < secret:
        print('Too low')
    else:
        print('Too high')";
    assert_located(
        &in_repository("server/src/school/authoring/examples/game"),
        source,
        6,
        "missing after it",
    );
}

#[test]
fn blocks_are_mended_as_blocks_and_the_block_is_marked() {
    let smallest_disk = in_repository("exercises/smallest-disk");
    let read = |path: &str| {
        fs::read_to_string(format!("../../exercises/smallest-disk/{path}.json")).unwrap()
    };
    let mut never_counts: serde_json::Value = read("solutions/doubling").parse().unwrap();
    let in_the_loop = "/blocks/blocks/0/next/block/next/block/next/block/inputs/DO/block/next";
    never_counts.pointer_mut(in_the_loop).unwrap().take();
    for (source, block) in [
        (read("mistakes/adds-instead-of-doubling"), "b13"),
        (read("mistakes/stays-at-zero"), "b5"),
        (never_counts.to_string(), "b12"),
    ] {
        let found = locate(&smallest_disk, &source).expect(block);
        assert_eq!((found.line, found.block.as_deref()), (None, Some(block)));
        assert!(found.message.starts_with("Look at the marked block."), "{found:?}");
    }
}

/// Whatever is done to a right program, a location is small, passes, and is the same each time.
#[test]
fn a_location_always_has_a_small_passing_edit_behind_it() {
    let right = "def total(marks):\n    t = i = 0\n    while i < len(marks):\n        if marks[i] > 0:\n            t = t + marks[i]\n        i += 1\n    return t\n";
    let damage = [
        ("0", "1"),
        (" < ", " <= "),
        (" > ", " < "),
        (" + ", " - "),
        ("marks[i]", "i"),
        ("+= 1", "+= 2"),
        ("return t", "print(t)"),
        ("    return", "        return"),
        ("t = t", "t"),
    ];
    let (exercise, mut random, mut located) = (total(), ChaCha8Rng::seed_from_u64(15), 0);
    for _ in 0..12 {
        let source = damage
            .sample(&mut random, 2)
            .fold(right.to_owned(), |it, (from, to)| it.replacen(from, to, 1));
        let Some(found) = locate(&exercise, &source) else {
            continue;
        };
        assert_ne!(grade(&exercise, &source).verdict, Verdict::Passed);
        let diff = TextDiff::from_lines(&source, &found.fixed_source);
        let count = |tag| diff.iter_all_changes().filter(|it| it.tag() == tag).count();
        assert!(count(ChangeTag::Insert).max(count(ChangeTag::Delete)) <= 4, "{found:?}");
        assert_eq!(locate(&exercise, &source), Some(found));
        located += 1;
    }
    assert!(located >= 8, "only {located} were located");
}

#[test]
fn the_line_is_the_slips_and_not_one_where_a_patch_would_fit() {
    let peg_of = "def peg_of(n, k, m):\n    t = (m + 2 ** k) // 2 ** k\n    if (n - k) % 2 == 0:\n        route = \"ACB\"\n    else:\n        route = \"ABC\"\n    return route[t % 3]\n";
    assert_located(&in_repository("exercises/peg-of"), peg_of, 2, "");

    let endless = "def total(marks):\n    t = i = 0\n    while i < len(marks):\n        t += marks[i]\n        print('at', i)\n    return t";
    assert_located(&total(), endless, 3, "missing inside this loop");

    let sums = exercise("", "[['1'], ['4'], ['10']]", "print(sum(range(int(input()) + 1)))");
    let short =
        "last = int(input())\ntotal = 0\nfor i in range(1, last):\n    total += i\nprint(total)";
    assert_located(&sums, short, 3, "");
}

#[test]
fn the_line_agrees_with_the_report() {
    let larger = exercise(
        "function = 'larger'",
        "[[1, 2], [2, 1], [5, 5]]",
        "def larger(a, b):\n    return max(a, b)",
    );
    let prints =
        "def larger(a, b):\n    if a > b:\n        print(a)\n    else:\n        print(b)\n";
    let line = grade(&larger, prints).explanation.line.unwrap();
    assert_located(&larger, prints, line, "the prints");

    let source = "def total(marks):\n    t = ''\n    for m in marks:\n        t += m\n    return t";
    assert_located(&total(), source, 2, "shows on line 4, but");
}

#[test]
fn of_two_spellings_the_one_that_is_used_less_is_the_slip() {
    let source = "def total(marks):\n    tota = 0\n    for m in marks:\n        total += m\n    return total";
    assert_located(&total(), source, 2, "shows on line 4, but");
}

#[test]
fn a_loop_is_mended_though_the_authors_answer_is_a_formula() {
    let sums = exercise(
        "function = 'f'",
        "[[1], [2], [3], [2000]]",
        "def f(n):\n    return n * (n + 1) // 2",
    );
    let source = "def f(n):\n    t = 0\n    for i in range(n + 1):\n        t += j\n    return t";
    assert_located(&sums, source, 4, "");
}

#[test]
fn a_missing_line_is_pointed_to_from_the_code_beside_it() {
    let roots = exercise("function = 'f'", "[[4], [9], [16]]", "def f(n):\n    return n ** 0.5");
    assert_located(&roots, "\ndef f(n):\n    return math.sqrt(n)", 2, "missing before");

    let echo = exercise("", "[['a'], ['b'], ['c']]", "print(input())");
    assert_located(
        &echo,
        "def main():\n    word = input()\n    print(word)\n\n",
        3,
        "missing after",
    );
}
