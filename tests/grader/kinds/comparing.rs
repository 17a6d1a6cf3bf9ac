//! What does not count, by default and where the manifest says so.

use crate::*;

/// Each is an expression: the reference's, one that passes, and one that does not.
#[track_caller]
fn assert_returned(keys: &str, rows: &[[&str; 3]]) {
    let keys = format!("function = 'f'\n{keys}");
    assert_each(&keys, rows, |value| format!("import math\ndef f(): return {value}"));
}

#[track_caller]
fn assert_printed(keys: &str, rows: &[[&str; 3]]) {
    assert_each(keys, rows, |value| format!("import math\nprint({value})"));
}

#[track_caller]
fn assert_each(keys: &str, rows: &[[&str; 3]], source: fn(&str) -> String) {
    for [reference, right, wrong] in rows.iter().map(|row| row.map(source)) {
        let exercise = exercise(keys, "[[]]", &reference);
        assert_passes(&exercise, &right);
        assert_fails(&exercise, &wrong);
    }
}

#[test]
fn the_last_digits_of_a_float_do_not_count() {
    let rows = [
        ["37 * 9 / 5 + 32", "37 * 1.8 + 32", "98.6001"],
        ["[0.3, {'a': 0.1 * 3}]", "[0.1 + 0.2, {'a': 0.3}]", "[0.3, {'a': 0.30001}]"],
        ["f'It is {6 * 1.2}.'", "'It is 7.2.'", "'It is 7.3.'"],
        ["math.sin(math.pi)", "0.0", "1e-9"],
        ["6.626e-34 / 3", "6.626e-34 * (1 / 3)", "0.0"],
        ["2 ** 64 - 1", "(1 << 64) - 1", "2.0 ** 64 - 1"],
        ["10 ** 12", "1000 ** 4", "10 ** 12 + 1"],
    ];
    assert_returned("", &rows);
    assert_printed("", &rows);
    assert_returned("tolerance = 0", &[["0.1 + 0.2", "0.2 + 0.1", "0.3"]]);
    assert_printed("tolerance = 0", &[["0.1 + 0.2", "0.2 + 0.1", "0.3"]]);
}

#[test]
fn a_number_that_lies_halfway_may_be_rounded_either_way() {
    // These are 11.055 and 1.005, apart from their last digits.
    let rows = [
        ["round(10.05 + 10.05 * 10 / 100, 2)", "round(10.05 * 1.1, 2)", "11.07"],
        ["f'£{10.05 + 10.05 * 10 / 100:.2f}'", "f'£{10.05 * 1.1:.2f}'", "'£11.04'"],
        ["'%.2f and %.2f' % (11.055, 1.005)", "'11.05 and 1.01'", "'11.05 and 1.02'"],
        ["'{:.2f} of {}'.format(-11.055, 0.1)", "'-11.06 of 0.1'", "'-11.06 of 0.2'"],
        ["[round(2.5), {'a': format(1.005, '.2f')}]", "[3, {'a': '1.01'}]", "[4, {'a': '1.01'}]"],
        ["round(11.0549, 2)", "11.05", "11.06"],
        ["round(11.0551, 2)", "11.06", "11.05"],
    ];
    for keys in ["", "decimals = 2"] {
        assert_returned(keys, &rows);
        assert_printed(keys, &rows);
    }
    assert_returned("tolerance = 0", &[["round(2.5)", "2", "3"]]);
    let script = exercise("kind = 'script'", "['f()']", "def f(): print(f'{1.005:.2f}')");
    assert_passes(&script, "def f(): print(1.01)");
    assert_fails(&script, "def f(): print(1.02)");
}

#[test]
fn a_terminals_codes_count_only_if_the_reference_has_them() {
    let rows = [
        ["212", r"'\033[32m212\033[0m'", r"'\033[32m213\033[0m'"],
        ["212", r"'\033[2J\033[H\n212'", r"'\033c 1'"],
    ];
    assert_printed("", &rows);
    assert_printed("answer = 'last-number'", &rows);
    assert_printed("", &[[r"'\033[31mStop'", r"'\x1b[31m' + 'Stop'", "'Stop'"]]);
    let script = exercise("kind = 'script'", "['f()']", "def f(): print('Go')");
    assert_passes(&script, r"def f(): print('\033[32mGo \033[0m')");
}

#[test]
fn a_pause_and_a_question_before_a_wordless_prompt_do_not_count() {
    let double = exercise("", "[[4], [7]]", "print(int(input()) * 2)");
    assert_passes(&double, "print('Which number?')\nprint(int(input('> ')) * 2)");
    assert_passes(&double, "print(int(input()) * 2)\ninput('Press Enter to finish')");
    assert_passes(&double, "input('Press Enter to start')\nprint(int(input()) * 2)");
    assert_fails(&double, "print(int(input()) * 3)\ninput('Press Enter to finish')");
    assert_fails(&double, "while True:\n    print(int(input()) * 2)\n    input('Press Enter')");
    let second = exercise("", "[[4, 5]]", "input()\nprint(input())");
    assert_passes(&second, "input('Skipped? ')\nprint(input())");
}

#[test]
fn prints_do_not_count_beside_a_file_if_the_reference_prints_only_to_that() {
    let report = exercise("written = ['a.txt']", "[[]]", "print(1, file=open('a.txt', 'w'))");
    assert_passes(&report, "open('a.txt', 'w').write('1')\nprint('Saved!')");
    assert_fails(&report, "print(1)");
}

#[test]
fn how_a_number_is_written_still_counts() {
    assert_printed(
        "",
        &[
            ["'£7.20'", "f'£{6 * 1.2:.2f}'", "'£7.2'"],
            ["'£7.20'", "'£7.20'", "f'£{6 * 1.2}'"],
            ["7.25", "29 / 4", "'7.250'"],
            ["'1,200.5'", "f'{1200.5:,}'", "1200.5"],
            ["'0.00'", "f'{-1e-9:.2f}'", "0.0"],
            ["'-$7.5'", "'-$7.500000000000001'", "'$-7.5'"],
        ],
    );
}

#[test]
fn decimals_hold_whatever_the_size() {
    let rows = [
        ["5999.97", "5999.9700001", "6003.97"],
        ["2 / 3", "0.67", "0.66"],
        ["1e9 + 0.01", "1e9 + 0.012", "1e9 + 0.02"],
        ["2 ** 60 - 1", "2 ** 60 - 1", "2.0 ** 60"],
    ];
    assert_returned("decimals = 2", &rows);
    assert_printed("decimals = 2", &rows);
    assert_printed(
        "decimals = 2\nanswer = 'last-number'",
        &[["-7.0", "'You owe -$7.00.'", "'$7.00'"]],
    );
}

#[test]
fn the_order_of_a_printed_set_does_not_count() {
    let rows = [
        ["f'Both: { {8, 0, 16} }.'", "f'Both: { {16, 0, 8} }.'", "'Both: {0, 8}.'"],
        ["str({1: frozenset([8, 0])})", "str({1: frozenset([0, 8])})", "'{1: frozenset({0})}'"],
        ["str([8, 0])", "'[8, 0]'", "'[0, 8]'"],
    ];
    assert_printed("", &rows);
    assert_returned("", &rows);
}

#[test]
fn order_and_punctuation_are_ignored_when_asked() {
    let lists = [
        ["[1, 2, 2]", "[2, 1, 2]", "[1, 1, 2]"],
        ["[[1, 2], (3, 4)]", "[(3, 4), [1, 2]]", "[[2, 1], (3, 4)]"],
    ];
    assert_returned("ignore = ['order']", &lists);
    assert_printed("ignore = ['order']", &lists);
    assert_printed("ignore = ['order']", &[[r"'a\nb\nb'", r"'b\na\nb'", r"'a\na\nb'"]]);
    let lines = exercise("ignore = ['order']", "[[]]", r"print('a\nb\nc')");
    assert_told(&lines, r"print('c\nx\na')", "Line 2 of your output is `x`, but it should be `b`.");
    let marks = [
        ["'Hello, world!'", "'Hello world'", "'Helloworld'"],
        [r#""It's 5 - so (go).""#, "'Its: 5, so go'", "'Its -5 so go'"],
        ["'Total: 3.5.'", "'Total 3.5'", "'Total 35'"],
    ];
    assert_printed("ignore = ['punctuation']", &marks);
    assert_returned("ignore = ['punctuation']", &marks);
}

#[test]
fn the_numbers_may_come_in_any_words() {
    assert_printed(
        "answer = 'numbers'",
        &[
            ["'Area: 12, edge: 14.5'", r"'12 square metres\nand 14.50 round.'", "'14.5 12'"],
            ["100, 200", "'100,200'", "100, 200, 0"],
            ["'No such shape'", "'Sorry!'", "0"],
        ],
    );
    let sum = exercise("answer = 'numbers'", "[[3]]", "print(input(), 4)");
    assert_passes(&sum, "print('Number 1?')\nprint(f'{input()} and 4')");
    assert_told(&sum, "print(input('Number 1? '), 5)", "are `3, 5`, but they should be `3, 4`");
}

#[test]
fn written_files_are_compared_as_printed_text_is() {
    let writing = |text: &str| format!("name = input()\nopen('out.txt', 'w').write({text})");
    let report = exercise(
        "written = ['out.txt']\nignore = ['case']",
        "['Al', 'Bo']",
        &writing(r"f'Hi\n{name}\n'"),
    );
    assert_passes(&report, &(writing(r"f'HI \r\n{name}'") + "\nprint('Saved.')"));
    let wrong = assert_told(
        &report,
        &writing(r"'Hi\nAl'"),
        "Line 2 of `out.txt` is `Al`, but it should be `Bo`.",
    );
    let figure = wrong.counterexample.unwrap().picture.unwrap().figure;
    assert!(matches!(figure, Figure::Lines { file: Some(name), .. } if name == "out.txt"));
    assert_told(&report, &writing("'Hi'"), "`out.txt` stops too early");
    assert_told(&report, "print('Hi', input())", "has to write a file called `out.txt`");

    let both = exercise("written = ['out.txt']", "['Al']", &(writing("name") + "\nprint('Done')"));
    assert_told(
        &both,
        &(writing("name") + "\nprint('Saved')"),
        "said `Saved`, but it should say `Done`",
    );
    assert_told(&both, &(writing("''") + "\nprint('Done')"), "`out.txt` stops too early");
}
