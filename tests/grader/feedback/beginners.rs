//! What beginners write in their first weeks: answers in their own words, and their slips.

use crate::*;

const LEGS: &str = "print(8 * int(input()))";

#[test]
fn a_goodbye_may_follow_the_last_number() {
    let legs = exercise("answer = 'last-number'", "[3, 1]", LEGS);
    assert_passes(&legs, &format!("{LEGS}\nprint('Bye!')"));
    assert_told(&legs, "print(8 + int(input()))\nprint('Bye!')", "your program said `11`");
}

#[test]
fn where_inputs_are_ignored_a_program_may_say_each_once_more() {
    for answer in ["numbers", "last-number"] {
        let keys = format!("answer = '{answer}'\nignore = ['inputs']");
        let legs = exercise(&keys, "[3, 0, 8]", LEGS);
        for line in
            ["print(n * 8)", "print(n, 'spiders have', n * 8)", "print(n * 8, 'legs on', float(n))"]
        {
            assert_passes(&legs, &format!("n = int(input())\n{line}"));
        }
        let report = assert_told(&legs, "n = int(input())\nprint(n + 8, 'legs on', n)", "`11`");
        assert_eq!([&report.examples[0].expected, &report.examples[0].got], ["24", "11"]);
        assert_told(&legs, "print(input())", "`3`");

        let biggest = exercise(&keys, "[[1, 5], [7, 2]]", "print(max(int(input()), int(input())))");
        let start = "a, b = int(input()), int(input())\n";
        assert_passes(&biggest, &format!("{start}print(max(a, b), 'is the bigger of', a, b)"));
        assert_fails(&biggest, &format!("{start}print(a, b)"));
        let sum = exercise(&keys, "[[1, 5], [7, 0]]", "print(int(input()) + int(input()))");
        assert_passes(&sum, &format!("{start}print(a + b, 'after adding', b)"));
    }
    assert_fails(&exercise("answer = 'numbers'", "[3]", LEGS), "n = int(input())\nprint(n, n * 8)");
}

#[test]
fn a_constant_may_follow_the_last_number_unless_it_could_be_an_answer() {
    let keys = "answer = 'last-number'\nignore = ['inputs']";
    let legs = exercise(keys, "[3, 1]", LEGS);
    assert_passes(&legs, "print(8 * int(input()), 'legs, out of 100')");
    assert_fails(&legs, "n = int(input())\nprint(8 * n)\nprint('Total', n)");
    assert_fails(&legs, "print('24 or 8')");
}

#[test]
fn examples_that_earn_nothing_cost_nothing_if_they_are_partial() {
    for (partial, score) in [(false, 0.0), (true, 0.5)] {
        let manifest = format!(
            "function = 'f'\ngroups = [{{ name = 'A', hidden = false, weight = 0, partial = {partial}, cases = [1] }}, \
             {{ name = 'B', cases = [2] }}, {{ name = 'C', cases = [3] }}]"
        );
        let doubles = parse(&manifest, "def f(n): return 2 * n", &[]).unwrap();
        assert_eq!(grade(&doubles, "def f(n): return 4").score, score);
    }
}

#[test]
fn a_pause_in_a_game_neither_fails_it_nor_hides_what_is_wrong() {
    let player = "def play(game):\n    yield 'go'\n    return game.said.split() == ['6'] or f'It said {game.said}'";
    let game =
        exercise_with("kind = 'game'", "[[]]", "input()\nprint(6)", &[("player.py", player)]);
    let start = "start = input('Press Enter')\nif input('Go? '):";
    assert_passes(&game, &format!("{start} print(6)"));
    assert_told(&game, &format!("{start} print(7)"), "It said 7");
}

#[test]
fn one_of_a_few_words_is_the_answer_among_any_others() {
    let says = |safe: &str, crash: &str| {
        format!("print({safe:?} if int(input('Safe or crash? ')) < 5 else {crash:?})")
    };
    let landing = exercise("words = ['Safe', 'Crash']", "[1, 9]", &says("Safe", "Crash"));
    for [safe, crash] in [
        ["SAFE!", "Oh no, a crash.\nBye"],
        ["Safe no crash", "Oh no crash"],
        ["Safe, no crash", "It isn't safe. Crash!"],
        ["Safe or crash\nYou landed safely", "Safe or crash\nYou crashed"],
    ] {
        assert_passes(&landing, &says(safe, crash));
    }
    assert_told(&landing, &says("A crash!", "Crash"), "said `Crash`, but it should say `Safe`");
    for safe in ["Not safe", "Safe\nCrash", "Safe or crash", "Unsafe", ""] {
        assert_fails(&landing, &says(safe, "Crash"));
    }
}

#[test]
fn a_slip_in_a_sum_or_a_text_is_named() {
    let stars = exercise("kind = 'program'", "[3, 5]", "print('*' * (int(input()) - 1))");
    assert_told(&stars, "n = int(input())\nprint('*' * n - 1)", "`'*' * (n - 1)`");
    assert_told(&stars, "n = int(input())\nprint('*' + @ + '*')", "@");
    assert_told(&stars, "n = int(input())\nn - 1\nprint('*' * n)", "or `print` it");
    let rice = exercise("kind = 'program'", "[80000]", "print(round(int(input()) / 40000))");
    assert_told(&rice, "print(round(int(input()) / 40,000))", "Write `40000`");
    let asks = "while input() not in 'ab': pass\nprint('ok')";
    let menu = exercise("kind = 'program'", "[['x', 'a'], ['b']]", asks);
    let start = "key = input()\nwhile key != 'a'";
    assert_told(
        &menu,
        &format!("{start} or key != 'b':\n    key = input()\nprint('ok')"),
        "is always true",
    );
    assert_told(&menu, &format!("{start}:\n    key = input()\nprint('ok')"), "what should stop it");

    let start = exercise("function = 'f'", "['ab']", "def f(b): return 'B'");
    for (body, words) in [
        ("B", "write `'B'`"),
        ("b[0], b[1]", "Join its parts with `+`"),
        ("'AB'[len(b - 1)]", "`len(b) - 1`"),
        ("[b].join(' ')", "`' '.join(words)`"),
        ("[7].pop(7)", "use `remove`"),
        ("int(b)", "is not a number"),
        ("b - 1", "needs a number on each side"),
        ("'' + ord(b[0])", "`chr(...)`"),
        ("b[0] * '3'", "both sides are text"),
    ] {
        assert_told(&start, &format!("def f(b): return {body}"), words);
    }
}

#[test]
fn a_slip_with_an_object_or_an_error_is_named() {
    let given = [("given.py", "class Cat:\n    def feed(self): return 1")];
    let feeds = exercise_with("function = 'f'", "[[]]", "def f(): return Cat().feed()", &given);
    assert_told(&feeds, "def f(): return Cat.feed()", "`Cat` is the class itself");
    let lift = "class Lift:\n    def __init__(self, top): self.top = top\n    def __str__(self): return str(self.top)";
    let script = exercise("kind = 'script'", "['print(Lift(3))']", lift);
    assert_told(&script, &lift.replace("self.top", "top"), "keep it there as `self.top`");
    assert_told(&script, &lift.replace("str(self.top)", "'Top', self.top"), "f-string");
    let refuses = exercise("function = 'f'", "[[]]", "def f(): raise ValueError");
    assert_told(&refuses, "def f(): print('No')", "Use `raise`");
}

#[test]
fn printing_a_long_list_does_not_make_a_quick_function_too_slow() {
    let right = "def f(n):\n    items = [10 ** 15] * n\n    return len(items)";
    let quick = exercise("function = 'f'\nlimits.call = 4", "[10000]", right);
    let with = |line: &str| {
        right.replace("    return", &format!("    for _ in range(14): {line}\n    return"))
    };
    assert_passes(&quick, &with("print('Left:', items)"));
    assert_eq!(grade(&quick, &with("print(len(str(items)))")).verdict, Verdict::TooSlow);
}

#[test]
fn a_mistake_that_is_alike_only_on_the_examples_gets_no_hint() {
    let manifest = "function = 'f'\nmistakes = [{ name = 'adds', title = 'Adds', hint = 'You add 2.' }]\n\
        groups = [{ name = 'A', hidden = false, cases = [2] }, { name = 'B', cases = [5] }]";
    let adds = [("mistakes/adds.py", "def f(n): return n + 2")];
    let cubes = parse(manifest, "def f(n): return n ** 3", &adds).unwrap();
    assert!(grade(&cubes, "def f(n): return 2 + n").mistake.is_some());
    assert!(grade(&cubes, "def f(n): return n * n").mistake.is_none());

    let keys = "function = 'f'\nmistakes = [{ name = 'zero', title = 'Z', hint = 'Only 0 fails.', verdict = 'runtime_error' }]";
    let zero = [("mistakes/zero.py", "def f(n): return 1 if n == 1 else n + f(n - 1)")];
    let sums = exercise_with(keys, "[0, 1, 2]", "def f(n): return sum(range(n + 1))", &zero);
    assert!(grade(&sums, zero[0].1).mistake.is_some());
    assert!(grade(&sums, "def f(n): return n + f(n - 1)").mistake.is_none());
}

#[test]
fn a_loop_over_a_dictionary_with_two_names_is_told_of_items() {
    let total =
        exercise("function = 'f'", "[[{ egg = 2 }]]", "def f(prices): return sum(prices.values())");
    assert_told(
        &total,
        "def f(prices):\n    for name, price in prices:\n        pass",
        "`prices.items()`",
    );
}

#[test]
fn sql_has_named_mistakes_too() {
    let manifest = "format = 1\ntitle = 'T'\nstars = 1\nlanguage = 'sql'\n\
        groups = [{ name = 'A', cases = ['', 'INSERT INTO t VALUES (5)'] }]\n\
        mistakes = [{ name = 'edge', title = 'Leaves out 5', hint = 'Is 5 at least 5?' }]";
    let files = [
        ("exercise.toml", manifest),
        ("statement.md", "Do it."),
        ("given.sql", "CREATE TABLE t (n); INSERT INTO t VALUES (1), (9);"),
        ("reference.sql", "SELECT n FROM t WHERE n >= 5"),
        ("mistakes/edge.sql", "SELECT n FROM t WHERE n > 5"),
    ];
    let files = files.map(|(name, text)| (name.into(), text.into())).into();
    let query = Exercise::parse(&Folder::new("t", files)).unwrap();
    assert_eq!(objections(&query), "");
    assert_eq!(grade(&query, "select * from t where 5 < n").mistake.unwrap().name, "edge");
    assert_eq!(grade(&query, "select * from t").mistake, None);
    assert_told(&query, "select n from t group by n where n > 4", "has to come before");
}

#[test]
fn a_checker_that_takes_any_wording_is_not_explained_by_the_references() {
    let checker = [("checker.py", "def check(case, expected, got): return '24' in got")];
    let legs =
        exercise_with("kind = 'program'", "[3]", "print('Legs:', 8 * int(input()))", &checker);
    assert!(!assert_told(&legs, "print(11)", "not right yet").explanation.message.contains("Legs"));
}

#[test]
fn a_drawing_that_may_lie_anywhere_is_explained_where_it_lies() {
    let flag =
        "begin_fill()\nfor _ in range(3): fd(60); lt(120)\nend_fill()\npu(); fd(99); dot(20)";
    let program = |start: &str, code: &str| format!("from turtle import *\n{start}\n{code}");
    let drawing =
        exercise("answer = 'drawing'\nignore = ['placement']", "[[]]", &program("", flag));
    for (from, to, words) in [
        ("; dot(20)", "", "part of the picture is missing"),
        ("begin_fill()", "", "not filled in"),
        ("dot(20)", "dot(8)", "their size"),
    ] {
        assert_told(
            &drawing,
            &program("pu(); goto(-200, 50); pd()", &flag.replace(from, to)),
            words,
        );
    }
}

#[test]
fn check_warns_of_a_listed_case_that_is_not_allowed() {
    let cases = [("cases.py", "def allowed(n): return n > 0")];
    let halves = exercise_with("function = 'f'", "[2, -2]", "def f(n): return n // 2", &cases);
    assert!(objections(&halves).contains("lists the case f(-2), which `allowed` refuses"));
}
