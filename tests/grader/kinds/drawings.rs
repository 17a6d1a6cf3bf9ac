use pegboard_grader::{MarkKind, RunEnd};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

const SQUARE: &str = "for _ in range(4): fd(100); lt(90)";

fn turtle(code: &str) -> String {
    format!("from turtle import *\n{code}\ndone()")
}

fn picture(code: &str) -> Exercise {
    parse("answer = 'drawing'\ngroups = [{ name = 'A', cases = [[]] }]", &turtle(code), &[])
        .unwrap()
}

#[test]
fn the_same_picture_passes_however_it_is_drawn() {
    for code in [
        "lt(90)\nfor _ in range(4): fd(100); rt(90)",
        "for _ in range(8): fd(30); fd(70); lt(90)",
        "while True:\n    fd(100); lt(90)\n    if abs(pos()) < 1: break",
        "for _ in range(4): bk(-100); rt(270)\npu(); goto(500, 500); print('done')",
        "a, b = Turtle(), Turtle()\na.setx(100); a.sety(100); b.sety(100); b.setx(100)",
        "circle(70); reset(); speed(0); color('red'); pensize(9)\nfor _ in range(4): fd(100); lt(90)",
        "for _ in range(4): fd(100); lt(90)\nfd(9); circle(9); dot(9); stamp(); write('a')\nfor _ in range(5): undo()",
        "begin_fill(); circle(9); end_fill(); clearscreen()\nfor _ in range(4): fd(100); lt(90)\nclearstamp(stamp())",
        "mode('logo'); radians()\nwith no_animation():\n    for _ in range(4): fd(100); rt(1.5708)",
        "setup(420, 220); setworldcoordinates(0, 0, 4, 2)\nfor _ in range(4): fd(1); lt(90)",
        "class Mine(Turtle): pass\nt = Mine().clone()\nt.pen(speed=0)\nfor _ in range(4): t.fd(100); t.lt(90)",
        "pu(); goto(100, 0); pd(); lt(45); circle(50 * 2 ** 0.5, steps=4)",
    ] {
        assert_passes(&picture(SQUARE), &turtle(code));
    }
    for code in [
        "circle(50, 180); circle(50, 180)",
        "lt(180); circle(-50)",
        "for _ in range(360): fd(0.8727); lt(1)",
    ] {
        assert_passes(&picture("circle(50)"), &turtle(code));
    }
}

#[test]
fn a_different_picture_is_told_how_and_shown_over_the_right_one() {
    for (code, words) in [
        ("pu(); fd(100)", "drew nothing"),
        ("for _ in range(3): fd(100); lt(90)", "missing"),
        ("for _ in range(4): fd(100); lt(90)\ngoto(100, 100)", "an extra line"),
        ("for _ in range(4): fd(100); lt(90)\nbk(1e8)", "an extra line"),
        (
            "begin_fill()\nfor _ in range(4): fd(100); lt(90)\nend_fill()",
            "filled in that should not be",
        ),
        ("for _ in range(4): fd(100); lt(90)\ncolor('white'); fd(50)", "missing"),
        ("for _ in range(4): fd(100); rt(90)", "wrong place"),
        ("for _ in range(4): fd(103); lt(90)", "not the right one"),
        ("for _ in range(4): fd(100); lt(90)\nwrite('</text><script>')", "words"),
    ] {
        let report = assert_told(&picture(SQUARE), &turtle(code), words);
        let picture = report.counterexample.unwrap().picture.unwrap();
        let Figure::Drawing { overlay, .. } = picture.figure else { panic!("{picture:?}") };
        assert!(overlay.contains("L100.0 -100.0") && !overlay.contains("<script"), "{overlay}");
    }
}

#[test]
fn colours_and_widths_count_where_the_reference_chooses_them() {
    let filled = |colours: &str| format!("color({colours}); begin_fill()\n{SQUARE}\nend_fill()");
    let flag = picture(&filled("'black', 'red'"));
    assert_passes(&flag, &turtle(&filled("'#000', (1, 0, 0)")));
    assert_passes(&flag, &turtle(&format!("colormode(255)\n{}", filled("'Black', (255, 0, 0)"))));
    assert_told(&flag, &turtle(&filled("'black', 'blue'")), "the colours are not");
    assert_told(&flag, &turtle(SQUARE), "not filled in");
    assert_told(&picture(&format!("width(9)\n{SQUARE}")), &turtle(SQUARE), "too thick or too thin");
    assert_told(&picture(&format!("bgcolor('gold')\n{SQUARE}")), &turtle(SQUARE), "colours");
}

#[test]
fn each_call_of_a_function_starts_with_a_clean_sheet() {
    let source = "import turtle\nt = turtle.Turtle()\ndef f(n):\n    t.fd(n); t.color('red'); t.lt(90); t.fd(n)\n";
    for (keys, cases) in [("function = 'f'", "[50, 80]"), ("kind = 'script'", "['f(50)', 'f(80)']")]
    {
        let corner = exercise(&format!("{keys}\nanswer = 'drawing'"), cases, source);
        assert_passes(&corner, &format!("{source}f(10)\nt.color('black')\nturtle.done()"));
        assert_told(&corner, &source.replace("t.fd(n)\n", "t.fd(50)\n"), "`f(80)`");
    }
}

#[test]
fn colours_have_the_names_that_tk_gives_them() {
    for (name, color) in [
        ("green", [0, 128, 0]),
        ("green1", [0, 255, 0]),
        ("Light Goldenrod", [238, 221, 130]),
        ("SlateGrey2", [185, 211, 238]),
        ("grey50", [127; 3]),
        ("#F00", [255, 0, 0]),
        ("#123456789", [0x12, 0x45, 0x78]),
    ] {
        assert_eq!(
            run(None, &turtle(&format!("dot(9, '{name}')")), &[], false)
                .drawing
                .pop()
                .unwrap()
                .color,
            color,
            "{name}"
        );
    }
    for name in ["bad", "red5", "123", "transparent", "rgb(1,2,3)", "#12"] {
        assert_told(
            &picture(SQUARE),
            &turtle(&format!("color('{name}')")),
            "does not know this colour",
        );
    }
}

#[test]
fn words_count_in_their_places() {
    let labels = |words: &str, how: &str| {
        format!("pu()\nfor word in '{words}'.split(): write(word, {how}); fd(40)")
    };
    let line = picture(&labels("1 2 3", "align='center'"));
    assert_passes(&line, &turtle(&labels("1 2 3", "font=('Arial', 14, 'bold')")));
    assert_passes(&line, &turtle(&format!("teleport(5, -10)\n{}", labels("1 2 3", ""))));
    assert_told(&line, &turtle(&labels("2 1 3", "align='center'")), "in the wrong places");
    assert_told(
        &line,
        &turtle(&format!("teleport(0, 90)\n{}", labels("1 2 3", ""))),
        "in the wrong places",
    );
    assert_told(&line, &turtle(&labels("1 2", "")), "the words in your picture are not");
}

#[test]
fn painting_has_a_limit_of_its_own() {
    let dot = picture("dot(400)");
    assert_passes(&dot, &turtle("for size in range(2000): dot(400 - size / 100)"));
    let report = assert_told(
        &dot,
        &turtle("for size in range(6000): dot(400 - size / 100)"),
        "too much paint",
    );
    assert_eq!(report.verdict, Verdict::TooMuchOutput);
}

#[test]
fn a_drawing_may_lie_anywhere_where_placement_is_ignored() {
    let flag = "fd(150); color('red'); lt(90); fd(50); circle(20, 180); dot(9)";
    let face = "circle(80); pu(); lt(90); fd(100); lt(90); fd(30); dot(12)";
    for shape in [flag, face] {
        let anywhere =
            exercise("answer = 'drawing'\nignore = ['placement']", "[[]]", &turtle(shape));
        let mirrored = shape.replace("lt(", "rt(").replace("circle(", "circle(-");
        for (start, code) in [
            ("teleport(-90, 40)", shape),
            ("lt(360 / 7)", shape),
            ("rt(100); teleport(5, 5)", &mirrored),
        ] {
            assert_passes(&anywhere, &turtle(&format!("{start}\n{code}")));
        }
        assert_fails(&anywhere, &turtle(&shape.replace("fd(1", "fd(10 + 1")));
        assert_fails(&anywhere, &turtle(&shape.replace("; dot(", "; (")));
    }
}

#[test]
fn a_turtles_slips_are_explained_on_the_students_line() {
    for (code, words) in [
        ("color('rde')", "does not know this colour"),
        ("color(255, 0, 0)", "colormode(255)"),
        ("Screen().onkey(fd, 'Up')", "keys, clicks or timers"),
        ("Turtle().ondrag(goto)", "keys, clicks or timers"),
        ("listen()", "keys, clicks or timers"),
        ("bgpic('a.gif')", "picture files"),
        ("Turtle().foward(1)", "Did you mean `forward`"),
        ("while True: circle(100)", "never ends"),
        ("for _ in range(10**6): circle(100)", "drew so much"),
    ] {
        assert_eq!(assert_told(&picture(SQUARE), &turtle(code), words).explanation.line, Some(2));
    }
}

#[test]
fn the_stepper_knows_which_step_made_each_mark() {
    let stepped = run(None, "import turtle\nturtle.fd(10)\nturtle.lt(90)\nturtle.fd(5)", &[], true);
    assert_eq!(stepped.end, RunEnd::Finished);
    let lines = stepped.drawing.into_iter().filter(|mark| mark.kind == MarkKind::Line);
    assert_eq!(
        lines.map(|mark| (mark.step, mark.points[1])).collect::<Vec<_>>(),
        [(2, [10.0, 0.0]), (4, [10.0, 5.0])]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn order_direction_and_pieces_of_strokes_do_not_matter(
        strokes in prop::collection::vec(([-300..300, -300..300, -300..300, -300..300], 0..3usize, 1..12), 1..9),
    ) {
        let draw = |backwards: bool| {
            let mut all: Vec<_> = strokes.iter().map(|&([a, b, c, d], colour, width)| {
                let pen = format!("color('{}'); width({width}); ", ["red", "blue", "black"][colour]);
                match backwards {
                    false => format!("{pen}teleport({a}, {b}); goto({c}, {d})"),
                    true => format!("{pen}teleport({c}, {d}); goto(({a} + {c}) / 2, ({b} + {d}) / 2); goto({a}, {b})"),
                }
            }).collect();
            if backwards { all.reverse() }
            all.join("\n")
        };
        assert_passes(&picture(&draw(false)), &turtle(&draw(true)));
    }
}
