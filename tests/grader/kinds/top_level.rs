//! What the top level of a student's file sets up counts, and their own trials do not.

use crate::*;

const NOTE: &str = "def note(text):\n    with open('diary.txt', 'a') as file: file.write(text + '\\n')\n    return open('diary.txt').read()\n";
/// It needs the file to be there.
const REWRITE: &str = "def note(text):\n    old = open('diary.txt').read()\n    with open('diary.txt', 'w') as file: file.write(old + text + '\\n')\n    return old + text + '\\n'\n";
const MAKE: &str = "open('diary.txt', 'w').close()\n";
const DOTS: &str = "def dots(n):\n    for _ in range(n): t.dot(10); t.forward(30)\n";

/// As a function and as a script, each with a visible group and a hidden one.
fn both_kinds(
    keys: &str,
    function: &str,
    [first, second]: [&str; 2],
    reference: &str,
    more: &[(&str, &str)],
) -> [Exercise; 2] {
    let script = |argument| format!("\"{function}({argument})\"");
    [(format!("function = '{function}'"), [first.to_owned(), second.into()]), ("kind = 'script'".into(), [first, second].map(script))].map(|(kind, [first, second])| {
        let groups = format!("groups = [{{ name = 'A', hidden = false, cases = [{first}] }}, {{ name = 'B', cases = [{second}, {first}] }}]");
        parse(&format!("{kind}\n{keys}\n{groups}"), reference, more).unwrap()
    })
}

#[test]
fn a_file_that_the_top_level_makes_is_there_and_what_a_trial_wrote_is_not() {
    for reference in [NOTE.to_owned(), format!("{NOTE}print(note('the author tries it'))")] {
        for diary in both_kinds("", "note", ["'a'", "'b'"], &reference, &[]) {
            for source in [
                format!("{MAKE}{REWRITE}"),
                format!("{MAKE}{REWRITE}note('try')"),
                format!(
                    "{REWRITE}{MAKE}for word in 'ab': note(word)\nprint(open('diary.txt').read())"
                ),
                format!(
                    "def start():\n    {MAKE}{REWRITE}start()\ndef main(): note('try')\nmain()"
                ),
                format!("import os\nos.mkdir('mine')\nos.chdir('mine')\n{MAKE}{REWRITE}"),
                format!("{NOTE}open('diary.txt', 'w').write('a sample')\nprint(note('try'))"),
            ] {
                assert_passes(&diary, &source);
            }
            assert_fails(&diary, &format!("open('diary.txt', 'w').write('My diary')\n{NOTE}"));
            let report = assert_told(
                &diary,
                &format!("{}note('try')", NOTE.replace("text +", "text * 2 +")),
                r"gave `'aa\n'`",
            );
            let source = format!("{NOTE}note('try')");
            let stepped =
                GRADER.step_through(&diary, &source, &report.counterexample.unwrap().case, 0);
            assert!(!format!("{stepped:?}").contains("try"), "{stepped:?}");
        }
    }
}

#[test]
fn a_pen_that_the_top_level_lifts_stays_lifted() {
    let turtle = "import turtle\nt = turtle.Turtle()\n";
    let reference =
        format!("{turtle}{}", DOTS.replace("    for", "    t.penup(); t.left(90)\n    for"));
    for dots in both_kinds("answer = 'drawing'", "dots", ["2", "3"], &reference, &[]) {
        let set_up = format!("{turtle}t.penup()\nt.left(90)\n{DOTS}");
        for trial in
            ["", "dots(4)\nt.goto(90, 0)\ndots(1)\nturtle.done()", "t.goto(-200, 0)\ndots(4)"]
        {
            assert_passes(&dots, &format!("{set_up}{trial}"));
        }
        assert_fails(&dots, &format!("{turtle}t.left(90)\n{DOTS}"));
        assert_fails(&dots, &format!("{set_up}t.goto(-200, 0)"));
    }
}

#[test]
fn a_trial_leaves_nothing_in_a_scripts_variables() {
    let source = "todo = ['milk']\ndef add(item): todo.append(item)\n";
    let list = exercise("kind = 'script'", r#"['add("a"); todo']"#, source);
    assert_passes(&list, &format!("{source}add('try')\nprint(todo)"));
    assert_passes(&list, &format!("{}add('milk')", source.replace("'milk'", "")));
    assert_fails(&list, &source.replace("'milk'", ""));
}

#[test]
fn a_program_under_the_main_guard_runs_where_a_script_looks_at_what_it_did() {
    let work = "total = 3; open('out.txt', 'w').write('done')";
    let guarded = |body: &str| format!("def f(): return 1\nif __name__ == '__main__':\n    {body}");
    for script in [r#"open("out.txt").read()"#, "total", r#"f(); open("out.txt").read()"#] {
        let looking = exercise(
            "kind = 'script'",
            &format!("['{script}']"),
            &format!("def f(): return 1\n{work}"),
        );
        assert_passes(&looking, &guarded(work));
        assert_passes(&looking, &guarded(&format!("{work}; exit(1)")));
        assert_fails(&looking, &guarded(&work.replace('3', "4").replace("done", "no")));
    }
    let by_a_guard = exercise("kind = 'script'", r#"['open("out.txt").read()']"#, &guarded(work));
    assert_passes(&by_a_guard, work);
    let calling = exercise("kind = 'script'", "['f()']", &guarded("input()"));
    assert_passes(&calling, &guarded("while True: pass"));
}

#[test]
fn what_a_function_needs_from_under_the_main_guard_is_there() {
    let (guard, price) = ("if __name__ == '__main__':", "def price(n):\n    return n * rate\n");
    let keys = "rules.forbid = ['if', 'abs']";
    for exercise in both_kinds(keys, "price", ["2", "3"], &format!("rate = 5\n{price}"), &[]) {
        for source in [
            format!("{price}{guard} rate = 5; print(price(1))"),
            format!(
                "{price}{guard}\n\t# Mine\n\n\trate = len('''a\n\tbc''')\n\tprice(int(input()))"
            ),
            format!("{price}{guard}\n  for rate in (\n4, 5):\n    pass\n  n = 1\nprint('done')"),
            format!("{guard}\n    def price(n):\n        return n * 5"),
        ] {
            assert_passes(&exercise, &source);
        }
        assert_fails(&exercise, &format!("{price}{guard}\n    rate = abs(5)"));
        let source = format!("{price}{guard}\n    rate = 7");
        let case = assert_told(&exercise, &source, "`14`").counterexample.unwrap().case;
        let stepped = GRADER.step_through(&exercise, &source, &case, 0);
        assert!(!format!("{stepped:?}").contains("NameError"), "{stepped:?}");
        let report = assert_told(&exercise, &format!("{price}{guard}\n    cost = 5"), "`rate`");
        assert_eq!(report.explanation.line, Some(2));
    }
    let reference = format!("import turtle\nt = turtle.Turtle()\n{DOTS}");
    for dots in both_kinds("answer = 'drawing'", "dots", ["2", "3"], &reference, &[]) {
        let set_up = "    import turtle\n    t = turtle.Turtle()\n    dots(4)\n    turtle.done()";
        assert_passes(&dots, &format!("{DOTS}{guard}\n{set_up}"));
    }
}

#[test]
fn a_trial_may_keep_its_result_under_the_name_of_a_function() {
    let reference = "def total(xs):\n    return sum(xs)\n";
    let function = exercise("function = 'total'", "[[[1, 2]]]", reference);
    let script = exercise("kind = 'script'", "['total([1, 2])']", reference);
    for exercise in [function, script] {
        for name in ["sum", "total"] {
            assert_passes(&exercise, &format!("{reference}{name} = total([5])\nprint({name} + 1)"));
        }
        assert_fails(&exercise, &format!("{reference}sum = 0"));
    }
}

#[test]
fn a_trial_may_ask_for_its_input_above_the_function() {
    let reference = "def double(n):\n    return n * 2\n";
    for (kind, cases) in [("function = 'double'", "[[4]]"), ("kind = 'script'", "['double(4)']")] {
        let source = format!("n = int(input('Number? '))\n{reference}print(double(n))");
        assert_passes(&exercise(kind, cases, reference), &source);
    }
}

#[test]
fn what_the_top_level_draws_by_itself_does_not_move_the_picture() {
    let line = "def line(n):\n    fd(n)\n";
    let keys = "function = 'line'\nanswer = 'drawing'";
    let exercise = exercise(keys, "[[80]]", &format!("from turtle import *\n{line}"));
    for doodle in ["fd(50)\nlt(90)\n", "for _ in range(3):\n    fd(20); rt(45)\n"] {
        assert_passes(&exercise, &format!("from turtle import *\n{doodle}{line}"));
        assert_passes(&exercise, &format!("from turtle import *\n{line}{doodle}"));
        assert_fails(&exercise, &format!("from turtle import *\npenup()\n{doodle}{line}"));
    }
}
