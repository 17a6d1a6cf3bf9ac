//! A group with files of its own.

use crate::*;

const FILES: &[(&str, &str)] =
    &[("files/n.txt", "1"), ("more/n.txt", "20"), ("secret/n.txt", "7654")];
const READ: &str = "n = int(open('n.txt').read())\n";

fn with_three_folders(keys: &str, case: &str, reference: &str) -> Exercise {
    let groups = format!(
        "groups = [{{ name = 'A', hidden = false, cases = [{case}] }}, \
         {{ name = 'B', hidden = false, cases = [{case}], files = 'more' }}, \
         {{ name = 'C', cases = [{case}], files = 'secret/' }}, {{ name = 'D', cases = [{case}] }}]"
    );
    let player =
        [("player.py", "def play(game): return int(game.said) == 2 * int(open('n.txt').read())")];
    parse(&format!("{keys}\n{groups}"), reference, &[FILES, &player].concat()).unwrap()
}

#[test]
fn each_group_has_its_own_files_and_a_hidden_groups_are_never_shown() {
    for (keys, case, code) in [
        ("", "[]", "print(2 * N)"),
        ("written = ['out']", "[]", "open('out', 'w').write(str(2 * N))"),
        ("function = 'f'", "[]", "def f(): return 2 * N"),
        ("kind = 'script'", "'twice'", "twice = 2 * N"),
        ("kind = 'game'", "[]", "print(2 * N)"),
        ("answer = 'drawing'", "[]", "import turtle\nturtle.write(2 * N)"),
    ] {
        let source = |n: &str| format!("{READ}{}", code.replace('N', n));
        let twice = with_three_folders(keys, case, &source("n"));
        assert_eq!(objections(&twice), "");
        assert_passes(&twice, &source("n"));

        let fixed = grade(&twice, &source("1"));
        assert_eq!(
            (fixed.score, fixed.counterexample.unwrap().case.files),
            (0.5, Some("more".into()))
        );
        for n in ["min(n, 20)", "(n if n < 99 else {}[n])", "(n if n < 99 else print(n) or 0)"] {
            let report = grade(&twice, &source(n));
            assert_eq!(report.score, 0.75, "{keys}");
            let text = format!("{report:?}");
            assert!(!text.contains("7654") && !text.contains("15308"), "{text}");
        }
        assert_eq!(
            twice.shown_files().iter().map(|it| it.0).collect::<Vec<_>>(),
            [None, Some("more")]
        );
    }
}

#[test]
fn the_stepper_and_the_search_use_a_groups_files() {
    let twice = with_three_folders("", "[]", &format!("{READ}print(2 * n)"));
    let wrong = format!("{READ}print(2 ** n)");
    let shown = grade(&twice, &wrong).counterexample.unwrap().case;
    let stepped = GRADER.step_through(&twice, &wrong, &shown, 0).unwrap().unwrap();
    assert!(format!("{:?}", stepped.output).contains("1048576"));
    assert_eq!(GRADER.locate(&twice, &wrong, 0).unwrap().unwrap().line, Some(2));
}

#[test]
fn a_script_that_writes_data_which_the_program_never_reads_fails_the_check() {
    let script = |then: &str| format!(r#"['_ = open("n.txt", "w").write("5"); {then}']"#);
    let checked = |then, reference: &str| {
        objections(&exercise_with("kind = 'script'", &script(then), reference, &FILES[..1]))
    };
    let program = format!("{READ}open('out', 'w').write(str(n))");
    assert!(checked(r#"open("out").read()"#, &program).contains("groups.files"));
    assert!(checked("f()", &format!("{READ}def f(): return n")).contains("groups.files"));
    assert_eq!(checked("f()", &format!("def f():\n    {READ}    return n\nf()")), "");
}
