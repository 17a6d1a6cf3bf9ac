use crate::*;

#[test]
fn a_reference_that_would_give_wrong_marks_is_pointed_out() {
    let (function, script) = ("function = 'f'", "kind = 'script'");
    for (keys, cases, reference, words) in [
        (function, "[[[2, 1]]]", "def f(xs): xs.sort()", "only ever returns None"),
        (function, "[1]", "class f(list): __new__ = lambda *_: object()", "can test any object"),
        ("", "[[]]", "open('a', 'w')", "never prints anything"),
        (script, "['x = f(1)']", "f = abs", "shows nothing in any script"),
        (script, "['f()']", "def f(): yield 1", "its contents are not compared"),
        (script, "['{1: [f()]}']", "class f: pass", "write _ = {1: [f()]}"),
        (script, "['print(f())']", "class f: pass", "prints an object's address"),
        (function, "[[[3, 1]]]", "def f(xs): return list(set(xs))", r#"add ignore = ["order"]"#),
        ("", "[[]]", "for n in {1, 2}: print(n)", "depends on the order of a set"),
        ("ignore = ['order']", "[[]]", "print(*{1, 2})", "Use sorted(…)"),
        (script, "['list(f())']", "def f(): return {1, 2}", "depends on the order of a set"),
        ("written = ['b']", "[[]]", "open('a', 'w')", "leaves no such file"),
        ("answer = 'numbers'", "[[]]", "print('none')", "never prints a number"),
        ("", "[[]]", "open('a', 'w')\nprint(1)", "writes a, which is not compared"),
        (function, "[1]", "def f(n): return open('a', 'w').write('x')", "writes a, which is not"),
        ("answer = 'drawing'", "[[]]", "print(1)", "never draws"),
        ("", "[[]]", "import random\nprint(random.randint(1, 6))", "depends on chance"),
        (
            "tolerance = 0",
            "[[]]",
            "print('It is', 6 * 1.2)",
            "long decimals, such as 7.199999999999999",
        ),
        ("function = 'f'\ntolerance = 0", "[3]", "def f(n): return [1 / n]", "long decimals"),
        ("answer = 'last-number'", "[[]]", "print('3,5')", "read as two numbers"),
        (
            "rules = { forbid = ['abs'] }",
            "[[]]",
            "print(abs(1))",
            "reference.py:1: a solution must",
        ),
    ] {
        let all = objections(&exercise(keys, cases, reference));
        assert!(all.contains(words), "{reference}: {all}");
    }
    for (keys, reference) in [
        ("", "print(6 * 1.2, {1, 2}, sorted({1, 2}), sum(n for n in {1, 2}))"),
        ("ignore = ['order']", "for n in {1, 2}: print(n, list({3, 4}))"),
        ("written = ['a']", "open('a', 'w').write('x')"),
        ("", "import random\nrandom.seed(1)\nprint(random.randint(1, 6), 0.125)"),
    ] {
        assert_eq!(objections(&exercise(keys, "[[]]", reference)), "");
    }
}

#[test]
fn keys_that_cannot_go_together_are_refused() {
    let checker = [("checker.py", "")];
    for (keys, cases, more, words) in [
        ("kind = 'script'", "[[1, 2]]", &[][..], "one string of statements"),
        ("kind = 'script'\nfunction = 'f'", "['1']", &[], "for no other"),
        ("kind = 'function'", "[1]", &[], "needs a name"),
        ("kind = 'script'\nanswer = 'last-line'", "['1']", &[], "answer is for programs"),
        ("kind = 'script'", "['1']", &checker, "cannot go with a script"),
        ("decimals = 2\ntolerance = 0.1", "[1]", &[], "not both"),
        ("decimals = 16", "[1]", &[], "from 0 to 15"),
        ("tolerance = -0.1", "[1]", &[], "from 0 to below 1"),
        ("ignore = ['placement']", "[1]", &[], "only for answer"),
        ("function = 'f'\nwritten = ['a']", "[1]", &[], "written is for a program"),
        ("written = ['../a']", "[1]", &[], "as the program opens it"),
        ("", "[1], files = 'data'", &[], "no folder \"data\""),
        ("", "[1], files = 'solutions'", &[], "must name a folder"),
        ("", "[1], files = '../other'", &[], "must name a folder"),
        ("kind = 'game'", "[1]", &[], "player.py: is missing"),
        ("rules = { forbid = ['for loops'] }", "[1]", &[], "a rule is a name"),
        ("rules = { forbid = ['for'], require = ['for'] }", "[1]", &[], "both forbidden and"),
    ] {
        let manifest = format!("{keys}\ngroups = [{{ name = 'A', cases = {cases} }}]");
        let all: Vec<_> =
            parse(&manifest, "", more).unwrap_err().iter().map(Problem::to_string).collect();
        assert!(all.concat().contains(words), "{keys}: {all:?}");
    }
}

#[test]
fn whatever_changes_the_marks_changes_the_version() {
    let variants = [
        ("", "[{ a = 1, b = 2 }]", None),
        ("", "[{ b = 2, a = 1 }]", None),
        ("ignore = ['case']", "['1']", None),
        ("decimals = 2", "['1']", None),
        ("tolerance = 0", "['1']", None),
        ("written = ['a']", "['1']", None),
        ("", "['1']\nfiles = 'b'", Some(("b/a", "1"))),
        ("", "['1']\nfiles = 'b'", Some(("b/a", "2"))),
        ("kind = 'script'", "['1']", None),
        ("rules = { forbid = ['for'] }", "['1']", None),
        ("rules = { require = ['for'] }", "['1']", None),
        ("", "['1']", Some(("given.py", "x = 1"))),
        ("", "['1']", Some(("files/a", ""))),
        ("kind = 'game'", "['1']", Some(("player.py", "x = 1"))),
        ("kind = 'game'", "['1']", Some(("player.py", "x = 2"))),
        ("", "['1']", None),
    ];
    let versions = variants.map(|(keys, cases, file)| {
        exercise_with(keys, cases, "", file.as_slice()).version().to_owned()
    });
    assert_eq!(std::collections::HashSet::from(versions).len(), variants.len());
}

/// Stored attempts carry the version, so a change here offers every school a regrade.
#[test]
fn an_exercise_keeps_its_version() {
    let reference = "# Doubles.\n\ndef f(n):  # n is whole\n    \"\"\"Twice n.\"\"\"\n    return [n,\n\n        n, \"#\"]  \n";
    assert_eq!(exercise("function = 'f'", "[1]", reference).version(), "4162ac85723705f4");
}
