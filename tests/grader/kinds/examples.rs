//! The examples that are shown before the first attempt.

use pegboard_grader::{Example, Output};

use crate::*;

fn examples(exercise: &Exercise) -> Vec<Example> {
    GRADER.present(exercise, 0).unwrap().examples
}

fn runs(exercise: &Exercise) -> Vec<String> {
    let turn = |it: &Output| match it {
        Output::Text { text } => text.clone(),
        Output::Typed { text } => format!("[{text}]\n"),
        Output::Frames { .. } => panic!("frames are left out"),
    };
    let run = |it: Example| match it {
        Example::Run { output, .. } => output.iter().map(turn).collect(),
        other => panic!("{other:?}"),
    };
    examples(exercise).into_iter().map(run).collect()
}

#[test]
fn each_visible_group_shows_a_call_and_no_hidden_group_does() {
    let groups = "function = 'f'\ngroups = [{ name = 'A', hidden = false, cases = [1, 2, 3] }, \
                  { name = 'B', cases = [4] }, { name = 'C', hidden = false, cases = [5] }]";
    let call = |n: usize| Example::Call {
        call: format!("f({n})"),
        answer: format!("'{}'", "a".repeat(n)),
    };
    assert_eq!(
        examples(&parse(groups, "def f(n): return 'a' * n", &[]).unwrap()),
        [1, 2, 5].map(call)
    );
    let hidden = "function = 'f'\ngroups = [{ name = 'B', cases = [4] }]";
    assert_eq!(examples(&parse(hidden, "def f(n): return n", &[]).unwrap()), []);
}

#[test]
fn a_program_a_script_and_a_game_each_show_a_run() {
    let program =
        exercise("answer = 'last-number'", "[[3]]", "print('Legs:', 8 * int(input('Spiders? ')))");
    assert_eq!(runs(&program), ["Spiders? [3]\nLegs: 24\n"]);
    let script = exercise("kind = 'script'", r#"["a = f()\na"]"#, "def f(): return 'x'");
    assert_eq!(runs(&script), [">>> [a = f()]\n>>> [a]\n'x'\n"]);
    let player = [(
        "player.py",
        "def play(game):\n    for _ in range(99):\n        yield 'go'\n    return True",
    )];
    let game = exercise_with("kind = 'game'", "[[]]", "while True: print(input('? '))", &player);
    let [run] = &runs(&game)[..] else { panic!() };
    assert!(run.starts_with("? [go]\ngo\n") && run.ends_with('…') && run.len() < 300, "{run}");
}

#[test]
fn a_hidden_picture_is_shown_only_if_it_takes_no_input() {
    let drawing = |cases: &str, reference: &str| {
        let manifest = format!("answer = 'drawing'\ngroups = [{{ name = 'A', cases = {cases} }}]");
        examples(&parse(&manifest, &format!("import turtle\n{reference}"), &[]).unwrap())
    };
    assert!(
        matches!(&drawing("[[]]", "turtle.circle(9)")[..], [Example::Drawing { svg, .. }] if svg.contains("<path"))
    );
    assert_eq!(drawing("[[9]]", "turtle.circle(int(input()))"), []);
}
