use crate::*;

/// The report of a program that would print the right answer.
fn under(rule: &str, code: &str) -> Report {
    let ruled = exercise(&format!("rules = {{ {rule} }}"), "[[]]", "print(1)");
    grade(&ruled, &format!("xs = [2, 1]\n{code}\nprint(1)"))
}

#[test]
fn a_forbidden_use_scores_nothing_and_is_shown_its_line() {
    for (subject, code, line) in [
        ("sorted", "ys = sorted(xs)", 2),
        ("sorted", "sorted = sorted(xs)", 2),
        ("sorted", "f = sorted", 2),
        ("sorted", "y = f'{sorted(xs)}'", 2),
        ("sort", "def sort(ys):\n    ys.sort()", 3),
        ("sort", "class A:\n    def sort(self):\n        self.ys.sort()", 4),
        ("list.sort()", "xs.sort()", 2),
        ("max", "def f():\n    max = 0\nmax(xs)", 4),
        ("max", "class A:\n    def max(self):\n        return max(xs)", 4),
        ("max", "def f(max): pass\nkey = max", 3),
        ("max", "old = max\ndef max(ys): return old(ys)", 2),
        ("max", "import builtins\nclass A:\n    def max(self): builtins.max(xs)", 4),
        ("sort", "class A:\n    def sort(self): pass\nxs.sort()", 4),
        ("sort", "class A:\n    def sort(self, ys): ys.sort()", 3),
        ("if", "if __name__ == '__main__':\n    if xs: pass", 3),
        ("recursion", "def f(ys): return sum(map(f, ys))", 2),
        ("recursion", "class T:\n    def size(self): return self.left.size()", 3),
        ("import math", "import os, math as m", 2),
        ("import math", "from math import pi", 2),
        ("import os", "import os.path", 2),
        ("math.sqrt", "import math as m\nm.sqrt(4)", 3),
        ("math.sqrt", "from math import *\nsqrt(4)", 3),
        ("sqrt", "from math import sqrt as root", 2),
        ("while", "if xs:\n    while False: pass", 3),
        ("for", "[x for x in xs]", 2),
        ("*", "xs *= 2", 2),
        ("recursion", "def f():\n    g()\ndef g():\n    f()", 3),
    ] {
        let report = under(&format!("forbid = ['{subject}']"), code);
        let outcome = (report.verdict, report.score, report.explanation.line);
        assert_eq!(outcome, (Verdict::WrongAnswer, 0.0, Some(line)), "{code}");
        assert!(report.explanation.message.contains(subject), "{report:?}");
    }
}

#[test]
fn comments_strings_and_the_students_own_names_do_not_count() {
    for (subject, code) in [
        ("sorted", "# sorted(xs)\n'sorted(xs)'\nis_sorted = True"),
        ("max", "max = xs[0]\nif xs[1] > max: max = xs[1]"),
        ("sum", "def sum(ys): return 0\nsum(xs)"),
        ("count", "class A:\n    def f(self):\n        self.count = 0\n        return self.count"),
        ("import math", "import cmath\nmath = 1"),
        ("int", "n: int = 1\ndef f(a: int, *b: list[int]) -> int: pass\ntype N = int"),
        ("import", "from typing import List"),
        ("if", "if __name__ == '__main__':\n    pass"),
        ("filter", "def f(filter): return filter(1)"),
        (
            "insert",
            "class T:\n    def insert(self, v):\n        self.left = T()\n        self.left.insert(v)",
        ),
        ("pop", "class S:\n    def pop(self): pass\ndef f(stack): stack.pop()\nS().pop()"),
        ("recursion", "def f():\n    f.calls += 1"),
        ("recursion", "def f(f): return f()"),
        ("recursion", "def show(): pass\nclass A:\n    def show(self): show()"),
        (
            "recursion",
            "class A:\n    def total(self): pass\nclass B:\n    def total(self): return [it.total() for it in self.all]",
        ),
        (
            "recursion",
            "class A:\n    def f(self): pass\nclass B(A):\n    def f(self): A.f(self); super().f()",
        ),
        (
            "recursion",
            "import turtle\nclass A:\n    def fd(self):\n        self.pen = turtle.Turtle()\n        self.pen.fd(1)",
        ),
        ("loop", "loop = 1\nprint(end=''[:loop])"),
        ("recursion", "class S:\n    def pop(self):\n        return self.items.pop()"),
        ("recursion", "class A(list):\n    def __init__(self):\n        super().__init__()"),
    ] {
        assert_eq!(under(&format!("forbid = ['{subject}']"), code).score, 1.0, "{code}");
    }
}

#[test]
fn what_is_required_must_be_there() {
    for (subject, with, without) in [
        ("while", "while False: pass", "for x in xs: 'while'"),
        ("recursion", "def f(n): return n and f(n - 1)", "def f(n): return n\nf(f(1))"),
        ("recursion", "f = lambda n: n and f(n - 1)", "def f(): g()\ndef g(): pass"),
        ("recursion", "class T:\n    def size(self): return self.left.size()", "recursion = 1"),
        ("if", "if xs: pass", "if __name__ == '__main__': pass"),
        ("int", "int('1')", "n: int = 1"),
        (
            "recursion",
            "class T:\n    def insert(self, v): self.left.insert(v)",
            "class T:\n    def insert(self, v): self.items.insert(0, v)",
        ),
        (
            "recursion",
            "class T:\n    def find(self, v):\n        if self.next is not None: self.next.find(v)",
            "class H:\n    def find(self, v): pass\nclass T:\n    def find(self, v):\n        self.h = H()\n        self.h.find(v)",
        ),
        (
            "recursion",
            "class F:\n    def size(self): pass\nclass D:\n    def size(self): return [it.size() for it in self.all]",
            "class F:\n    def size(self): pass\nclass D:\n    def size(self):\n        self.all.append(F())\n        [it.size() for it in self.all]",
        ),
        (
            "recursion",
            "class T:\n    def size(self): return sum(map(T.size, self.all))",
            "def f(ys): return map(abs, ys)",
        ),
    ] {
        let rule = format!("require = ['{subject}']");
        assert_eq!(under(&rule, with).score, 1.0, "{with}");
        let report = under(&rule, without);
        assert_eq!((report.verdict, report.score), (Verdict::WrongAnswer, 0.0), "{without}");
        assert!(report.explanation.message.contains(subject), "{report:?}");
    }
}

#[test]
fn rules_are_read_before_the_code_runs_but_after_its_syntax() {
    assert_eq!(under("forbid = ['while']", "while True: pass").verdict, Verdict::WrongAnswer);
    assert_eq!(under("require = ['while']", "if xs").verdict, Verdict::SyntaxError);
}

#[test]
fn a_functions_main_guard_never_runs_so_nothing_under_it_counts() {
    let ruled = exercise(
        "function = 'f'\nrules = { forbid = ['abs'], require = ['if'] }",
        "[1]",
        "f = int",
    );
    assert_passes(
        &ruled,
        "def f(n): return n if n else 0\nif __name__ == '__main__':\n    abs(f(1))",
    );
    assert_fails(&ruled, "def f(n): return n\nif __name__ == '__main__':\n    if f(1): pass");
}

#[test]
fn the_longest_and_the_deepest_sources_are_read_too() {
    let long = "xs = xs\n".repeat(7000);
    assert_eq!(
        under("forbid = ['sorted']", &format!("{long}sorted(xs)")).explanation.line,
        Some(7002)
    );
    for deep in [
        "-".repeat(60_000) + "1",
        "1+".repeat(30_000) + "1",
        "xs".to_owned() + &"[0]".repeat(20_000),
        "xs".to_owned() + &".a".repeat(30_000),
    ] {
        assert_eq!(
            under("forbid = ['sorted']", &format!("{deep}\nsorted(xs)")).explanation.line,
            Some(3)
        );
    }
}

#[test]
fn given_code_is_outside_the_rules() {
    let keys = "rules = { forbid = ['sorted'], require = ['for'] }";
    let ruled =
        exercise_with(keys, "[[]]", "for x in xs: print(x)", &[("given.py", "xs = sorted('ba')")]);
    assert_eq!(ruled.rules(), ["Do not use `sorted`.", "Use a `for` loop."]);
    assert_eq!(objections(&ruled), "");
}

#[test]
fn the_students_own_tests_neither_break_a_rule_nor_meet_one() {
    let recursive = "def f(n):\n    return n and n + f(n - 1)\n";
    let rules = "rules = { forbid = ['loop', 'sum'], require = ['recursion'] }";
    for (kind, cases) in [("function = 'f'", "[[4]]"), ("kind = 'script'", "['f(4)']")] {
        let exercise = exercise(&format!("{kind}\n{rules}"), cases, recursive);
        for own_test in [
            "right = sum(range(5))\nassert f(4) == right",
            "for n in range(3):\n    print(f(n))",
            "def main():\n    for n in (1, 2): print(f(n))\nif __name__ == '__main__':\n    main()",
        ] {
            assert_passes(&exercise, &format!("{recursive}{own_test}"));
        }
        let again = "def main():\n    print(f(4))\n    if input('Again? '): main()\nmain()";
        assert_fails(&exercise, &format!("def f(n):\n    return n * (n + 1) // 2\n{again}"));
        let helped = "def g(n):\n    return sum([n, f(n - 1)])\ndef f(n):\n    return n and g(n)";
        assert_fails(&exercise, helped);
        let table = "T = [0]\ndef f(n):\n    return T[n] if n else n and f(0)\n\
                     for n in range(1, 9): T.append(T[-1] + n)\nprint(f(4))";
        assert_fails(&exercise, table);
    }
}
