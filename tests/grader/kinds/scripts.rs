use crate::*;

const SCRIPT: &str = "kind = 'script'";
const STACK: &str = "class Stack:
    made = 0
    def __init__(self):
        self.items = []
        Stack.made += 1
    def push(self, item):
        self.items.append(item)
    def pop(self):
        if not self.items:
            raise IndexError('empty')
        return self.items.pop()
";

fn stack() -> Exercise {
    let cases = "['''
        s = Stack()
        s.pop()
        for n in 1, 2:
            s.push(n)
        s.pop()
        s.items
    ''', 'Stack(); Stack.made']";
    exercise(SCRIPT, cases, STACK)
}

#[test]
fn a_report_shows_the_script_up_to_the_first_line_that_differs() {
    assert_passes(&stack(), STACK);
    let queue = STACK.replace("items.pop()", "items.pop(0)");
    let report = assert_told(&stack(), &queue, "`s.pop()` gave `1`, but the answer is `2`.");
    assert_eq!(
        report.counterexample.unwrap().case.output,
        ">>> s = Stack()\n>>> s.pop()\nraises IndexError\n>>> for n in 1, 2:\n...     s.push(n)\n>>> s.pop()"
    );
}

#[test]
fn an_expected_exception_is_known_by_its_type_alone() {
    let raising = |line| STACK.replace("raise IndexError('empty')", line);
    assert_passes(&stack(), &raising("raise IndexError('nothing left')"));
    assert_passes(&stack(), &raising("pass"));
    assert_told(&stack(), &raising("return 0"), "gave `0`, but it should raise `IndexError`");
    assert_told(&stack(), &raising("return"), "should raise `IndexError`, but it raised nothing");
    let other = assert_told(&stack(), &raising("raise KeyError"), "should raise `IndexError`");
    assert_eq!(other.explanation.line, Some(10));
}

#[test]
fn a_function_may_be_expected_to_raise_too() {
    let reference =
        "def f(text):\n    try:\n        return int(text)\n    except ValueError:\n        raise";
    let whole = exercise("function = 'f'", "['7', 'x']", reference);
    assert_passes(&whole, "f = int");
    assert_told(
        &whole,
        "def f(t): return 7",
        "`f('x')` gave `7`, but it should raise `ValueError`",
    );
}

#[test]
fn an_exception_that_the_reference_does_not_raise_itself_is_the_authors_error() {
    for (keys, cases, reference, words) in [
        (SCRIPT, "['f(0)']", "def f(n): return 1 / n", "reference.py:1: ZeroDivisionError"),
        (SCRIPT, "['g(0)']", "def f(n): return n", "NameError: name 'g' is not defined, on g(0)"),
        (
            SCRIPT,
            "['f(']",
            "def f(n): return n",
            "exercise.toml: SyntaxError: '(' was never closed",
        ),
        ("function = 'f'", "[0]", "def f(n): assert n", "reference.py:1: AssertionError"),
    ] {
        let all = objections(&exercise(keys, cases, reference));
        assert!(all.contains(words), "{all}");
    }
}

#[test]
fn a_changed_argument_is_seen() {
    let script = "['xs = [3, 1, 2]; tidy(xs); xs']";
    let (in_place, copying) = ("def tidy(xs): xs.sort()", "def tidy(xs): return sorted(xs)");
    let sorting = exercise(SCRIPT, script, in_place);
    assert_told(&sorting, "def tidy(xs): pass", "`xs` gave `[3, 1, 2]`");
    assert_told(&sorting, copying, "`xs` gave `[3, 1, 2]`");
    let strict = exercise(SCRIPT, script, "def tidy(xs):\n    xs.sort()\n    return None");
    assert_told(&strict, copying, "it should give nothing back");
    let changes = "def tidy(xs):\n    xs.sort()\n    return xs";
    assert_told(&exercise(SCRIPT, script, copying), changes, "but the answer is `[3, 1, 2]`");
}

#[test]
fn a_value_does_not_count_where_the_references_function_has_no_return() {
    let returning = STACK.replace("append(item)", "append(item)\n        return len(self.items)");
    assert_passes(&stack(), &returning);
    let mixed = exercise(
        SCRIPT,
        "['s = Stack()\\nfor n in 1, 2: s.push(n); len(s.items)']".replace('\'', "\"").as_str(),
        STACK,
    );
    assert_passes(&mixed, &returning);
    assert_fails(&mixed, &returning.replace("self.items.append(item)", "pass"));
    assert_fails(&exercise(SCRIPT, "['Stack().push(1) is None']", STACK), &returning);
    let finding =
        exercise(SCRIPT, "['find([])', 'find([1])']", "def find(xs):\n    for x in xs: return x");
    assert_fails(&finding, "def find(xs): return xs[0] if xs else -1");
}

#[test]
fn a_subclass_of_the_expected_exception_passes_and_a_crash_does_not() {
    for (keys, cases) in [(SCRIPT, "['f()']"), ("function = 'f'", "[[]]")] {
        let hidden = |expected: &str| {
            let manifest = format!("{keys}\ngroups = [{{ name = 'A', cases = {cases} }}]");
            parse(&manifest, &format!("def f(): raise {expected}"), &[]).unwrap()
        };
        let doing = |line: &str| format!("class Own(ValueError): pass\ndef f(): {line}");
        for (expected, right, wrong) in [
            ("ValueError", "raise Own", "raise Exception"),
            ("LookupError", "{}[1]", "1 / 0"),
            ("Exception", "raise Own('no')", "misspelt"),
            ("Exception", "raise KeyError", "raise 'no'"),
            ("RuntimeError", "raise RuntimeError", "raise NotImplementedError"),
            ("SystemExit", "exit(1)", "pass"),
        ] {
            assert_passes(&hidden(expected), &doing(right));
            assert_fails(&hidden(expected), &doing(wrong));
        }
    }
}

#[test]
fn objects_without_a_repr_are_compared_by_the_attributes_that_both_have() {
    let tag = |body: &str| format!("class Tag:\n    def __init__(self, name): {body}");
    let tags = exercise(SCRIPT, r#"['{1: [Tag("a")]}', '[Tag("a")]']"#, &tag("self.name = name"));
    assert_passes(&tags, &tag("self._name = name"));
    assert_fails(&tags, &tag("self.name = '?'"));
    let listed = exercise(SCRIPT, r#"['[Tag("a")]']"#, &tag("self.name = name"));
    assert_told(
        &listed,
        &tag("self.name = '?'"),
        "In your `Tag`, `name` is `'?'`, and it should be `'a'`.",
    );
}

#[test]
fn what_a_function_prints_is_compared_unless_it_is_debugging() {
    let reference = "def count(n):\n    for i in range(n): print(i)\ndef twice(n): return 2 * n";
    let printing = exercise(SCRIPT, "['count(3)', 'count(0)', 'twice(2)']", reference);
    assert_passes(&printing, &reference.replace("return", "print(n); return"));
    let changed = |from, to| reference.replace(from, to);
    assert_told(&printing, &changed("range(n)", "range(n - 1)"), "Line 3 should be `2`");
    assert_told(&printing, &changed("range(n)", "range(n or 1)"), "`0`, should not be there");
    assert_told(&printing, &changed("print(i)", "return i"), "here it has to `print`");
    assert_told(&printing, &changed("return 2 * n", "print(2 * n)"), "where it needs `return`");
}

#[test]
fn an_object_is_compared_by_its_repr_if_the_references_has_one() {
    let with_repr = |text| format!("class P:\n    def __repr__(self): return '{text}'");
    assert_passes(&exercise(SCRIPT, "['P()']", "class P: pass"), &with_repr("P!"));
    let shown = exercise(SCRIPT, "['[P()]']", &with_repr("P(1)"));
    assert_passes(&shown, &with_repr("P(1)"));
    assert_told(&shown, &with_repr("P(2)"), "gave `[P(2)]`, but the answer is `[P(1)]`");
    assert_told(&exercise(SCRIPT, "['P()']", &with_repr("P")), "class P: pass", "`__repr__`");
    assert_told(&exercise(SCRIPT, "['print(P())']", &with_repr("P")), "class P: pass", "`__str__`");
}

#[test]
fn values_inside_a_loop_are_compared_too() {
    let looping = exercise(SCRIPT, "['for n in 1, 2: f(n)']", "def f(n): return n");
    assert_told(&looping, "def f(n): return 1", "gave `[1, 1]`, but the answer is `[1, 2]`");
}

#[test]
fn each_function_earns_its_marks_whatever_becomes_of_the_others() {
    let manifest = "kind = 'script'\ngroups = [{ name = 'F', cases = ['f(1)', 'f(2)'] }, \
                    { name = 'G', cases = ['g(1)'] }, { name = 'H', cases = ['h(1)'], weight = 2 }]";
    let three =
        parse(manifest, "f = g = h = abs", &[("statement.md", "`f`, `g` and `h`")]).unwrap();
    let endless = "def f(n):\n    while True: pass\n";
    for (source, score) in [
        ("h = abs".to_owned(), 0.5),
        (format!("{endless}g = h = abs"), 0.75),
        (format!("{endless}g = f\nh = abs"), 0.5),
        ("def f(n): return f(n)\ng = h = abs".into(), 0.75),
        ("f = h = abs\nraise SystemExit\ng = abs".into(), 0.75),
    ] {
        assert_eq!(grade(&three, &source).score, score, "{source}");
    }
    assert_told(&three, "f = h = abs", "The tests need something called `g`");
}

#[test]
fn a_drawn_script_is_shrunk_and_its_mistake_is_named() {
    let manifest = "kind = 'script'\ngroups = [{ name = 'A', generate = 'many' }]\n\
                    mistakes = [{ name = 'queue', title = 'Q', hint = 'Last in, first out.' }]";
    let cases = "def many(): return ['s = Stack()\\n' + 's.push(1)\\n' * 9 + 's.push(2)\\ns.pop()']\n\
                 def allowed(script): return True";
    let queue = STACK.replace("items.pop()", "items.pop(0)");
    let drawn =
        parse(manifest, STACK, &[("cases.py", cases), ("mistakes/queue.py", &queue)]).unwrap();
    assert_eq!(objections(&drawn), "");
    let report = grade(&drawn, &STACK.replace("append(item)", "insert(0, item)"));
    assert_eq!(report.mistake.unwrap().name, "queue");
    assert_eq!(
        report.counterexample.unwrap().case.call,
        "s = Stack()\ns.push(1)\ns.push(2)\ns.pop()"
    );
}

#[test]
fn a_hidden_case_with_no_other_like_it_gives_away_the_kind_of_error_and_its_line_and_no_more() {
    for (keys, cases) in [(SCRIPT, "['f(765)']"), ("function = 'f'", "[765]")] {
        let manifest = format!("{keys}\ngroups = [{{ name = 'A', cases = {cases} }}]");
        let secret = parse(&manifest, "def f(n): return n", &[]).unwrap();
        for (body, words, line) in [
            ("return {}[n]", "line 2 stopped with an error: `KeyError`", Some(2)),
            ("return [][n]", "an item that is not there", Some(2)),
            ("return totl", "does not know the name `totl`", Some(2)),
            ("eval(f'x{n}')", "`NameError`", Some(2)),
            ("raise type(f'E{n}', (Exception,), {})", "stopped with an error.", Some(2)),
            ("while n: pass", "the loop on line 2", Some(2)),
            ("print(n); return 0", "a wrong answer in at least one hidden test", None),
        ] {
            let report = assert_told(&secret, &format!("def f(n):\n    {body}"), words);
            assert_eq!(report.explanation.line, line, "{body}");
            assert!(!format!("{report:?}").contains("765"), "{report:?}");
        }
    }
}

#[test]
fn a_script_can_type_for_a_function_that_asks() {
    let script = r#"['import io, sys; sys.stdin = io.StringIO("x\n5\n"); ask()']"#;
    let reference = "def ask():\n    while not (n := input()).isdigit(): pass\n    return int(n)";
    let asking = exercise(SCRIPT, script, reference);
    assert_passes(&asking, &reference.replace("input()", "input('Age? ')"));
    assert_told(&asking, "def ask(): return input()", "gave `'x'`, but the answer is `5`");
}

#[test]
fn the_top_level_cannot_smuggle_a_hidden_script_out() {
    let manifest = "kind = 'script'\ngroups = [{ name = 'A', cases = ['f(765)'] }]";
    let secret = parse(manifest, "f = abs", &[("statement.md", "`f`")]).unwrap();
    let source = "import sys\nseen = str(sys._getframe(2).f_locals)\nprint(seen)\nraise KeyError(seen[-200:])\nf = 1";
    let report = assert_told(&secret, source, "need something called `f`");
    assert!(!format!("{report:?}").contains("765"), "{report:?}");
}
