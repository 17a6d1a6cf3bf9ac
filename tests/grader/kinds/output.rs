use crate::*;

fn printing(keys: &str, text: &str) -> Exercise {
    exercise(keys, "[[]]", &format!("print({text})"))
}

#[test]
fn the_first_line_that_differs_is_named_and_made_plain() {
    let three = printing("", r"'a\nb c\nd'");
    for (text, words) in [
        (r"'a\nb  c\nd'", "Line 2 of your output is `b␣␣c`, but it should be `b␣c`."),
        (r"' a\nb c\nd'", "is `␣a`, but it should be `a`"),
        (r"'a\n\nb c\nd'", "Line 2 of your output is `(empty line)`"),
        (r"'a\nb с\nd'", r"is `b \u0441`, but it should be `b c`"),
        (r"'a\nb c\nD'", "Capital letters matter."),
        (r"'a\nb c\n`'", r"is `\x60`, but"),
        (r"'a\nb c\nd\ne'", "Line 4, `e`, should not be there."),
    ] {
        assert_told(&three, &format!("print({text})"), words);
    }
    assert_passes(&printing("ignore = ['case', 'spacing']", r"'a\nb: c'"), r"print(' A\n\nb:C')");
}

#[test]
fn long_values_are_shown_where_they_differ() {
    for (right, wrong, seen) in [
        ("list(range(500))", "[*range(400), -1, *range(401, 500)]", "399, -1, 401"),
        ("list(range(500))", "[*map(float, range(400)), -1, *range(401, 500)]", "399, -1, 401"),
        ("list(range(500))", "list(range(499))", "498]"),
        ("'ab' * 500", "'ab' * 400 + 'ba' * 100", "abba"),
        ("{n: n for n in range(99)}", "{n: n % 98 for n in range(98, -1, -1)}", "98: 0"),
        ("10 ** 300", "10 ** 300 + 1", "001"),
        ("10 ** 9000", "10 ** 9000 + 1", "a different one"),
    ] {
        let long = exercise("function = 'f'", "[[]]", &format!("def f(): return {right}"));
        let report = assert_told(&long, &format!("def f(): return {wrong}"), seen);
        assert_ne!(report.examples[0].expected, report.examples[0].got);
    }
}

#[test]
fn a_number_that_could_be_read_two_ways_is_said_to_be() {
    let price = printing("answer = 'last-number'", "1200");
    assert!(grade(&price, "print('£1,200.')").notes[0].contains("`1,200` as one number, `1200`"));
    assert_told(&price, "print('7,120')", "`7,120` as one number, `7120`");
    assert_told(&price, "print('1200,5')", "`1200,5` as two numbers");
}

#[test]
fn a_question_may_be_printed_or_be_a_prompt() {
    let asking = ["name = input('Name? ')", "print('Name? ', end='')\nname = input()"];
    let program = |asks: &str| format!("{asks}\nprint('Hi', name)");
    for (reference, student) in asking.iter().flat_map(|a| asking.iter().map(move |b| (a, b))) {
        assert_passes(&exercise("", "['Al']", &program(reference)), &program(student));
    }
    let greeting = exercise("", "['Al']", &program(asking[0]));
    assert_passes(&greeting, &program("print('Your name:')\nname = input()"));
    assert_told(
        &greeting,
        &program("print('Type it')\nname = input()"),
        "inside the brackets of `input()`",
    );
    assert_told(&greeting, &program("print('Name?')\nname = input() + '!'"), "said `Hi Al!`");

    let echo = exercise("", "[[1, 2]]", "for _ in 'ab': print(input(), end=' ')");
    assert_told(&echo, "input()\nprint(input())", "should say `1 2`");
}

#[test]
fn one_run_of_a_program_leaves_nothing_to_the_next() {
    let same = exercise("", "[1, 2, 3]", "print(False)");
    for (look, leave) in [
        ("'seen' in dir()", "seen = 1"),
        ("'seen' in vars(__builtins__)", "__builtins__.seen = 1"),
        ("__import__('math').pi == 3", "__import__('math').pi = 3"),
        ("decimal.getcontext().prec == 2", "decimal.getcontext().prec = 2"),
        ("sys.getrecursionlimit() == 99", "sys.setrecursionlimit(99)"),
        ("'seen' in open('a', 'a+').name or open('a').read() != ''", "open('a', 'w').write('x')"),
    ] {
        let imports = if look.contains(".get") { "import decimal, sys" } else { "" };
        assert_passes(&same, &format!("{imports}\nprint({look})\n{leave}"));
    }
}

#[test]
fn loading_the_library_is_not_the_students_slowness() {
    let imports = "import argparse, asyncio, doctest, logging, sqlite3, unittest.mock";
    assert_passes(&exercise("", "[1, 2, 3]", "print(1)"), &format!("{imports}\nprint(1)"));
    let function = exercise("function = 'f'", "[1, 2]", "f = abs");
    assert_passes(&function, &format!("def f(n):\n    {imports}\n    return n"));
    let endless =
        grade(&function, &format!("def f(n):\n    {imports}\n    for _ in range(10 ** 6): pass"));
    assert_eq!(endless.verdict, Verdict::TooSlow);
}
