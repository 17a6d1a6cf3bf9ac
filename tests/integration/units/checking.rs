//! `pegboard check` and `grade` on units and pictures.

use crate::harness::{Course, DOUBLES, Outcome, pegboard, run};

fn check(course: &Course, folder: &str) -> Outcome {
    run(pegboard().current_dir(course.path("")).args(["check", folder]), "")
}

#[track_caller]
fn assert_problems(course: &Course, wanted: &[&str]) {
    let said = check(course, ".").expect(1).stdout;
    let problems: Vec<_> = said.lines().filter(|line| line.starts_with("./")).collect();
    assert_eq!(problems.len(), wanted.len(), "{said}");
    for words in wanted {
        assert!(said.contains(words), "{words:?} is not in:\n{said}");
    }
}

#[test]
fn a_unit_passes_however_its_items_are_named_and_saved_and_can_be_graded() {
    let course = Course::new();
    course
        .unit("lists", true, &["ends", "lessons/01-slices", "lessons/sums"])
        .write("a.py", DOUBLES);
    let manifest = "\u{feff}format = 1\r\ntitle = 'Lists'\r\nitems = ['ends/', 'lessons/slices', './lessons/sums.md']\r\n";
    course.write("lists/unit.toml", manifest);
    for folder in [".", "lists"] {
        assert!(check(&course, folder).expect(0).stdout.ends_with("8 passed, 0 failed\n"));
    }
    run(pegboard().args(["grade", "ends"]).arg(course.path("a.py")).args(course.flags()), "")
        .expect(0);
}

#[test]
fn every_fault_in_how_units_are_arranged_is_named() {
    let course = Course::new();
    course
        .unit("lists", false, &["ends", "peg-of", "lessons/play"])
        .exercise("lists/forgotten")
        .exercise("ends");
    course.edit("lists/unit.toml", "[", "[\n'absent',\n'ends',\n");
    course.unit("Year 9", false, &[]).unit("hanoi", false, &[]).write("notepad/unit.toml.txt", "");
    course.unit("later", false, &[]).edit("later/unit.toml", "1", "2\nnew = 1");
    course.write("spaced/unit.toml", "format =\u{a0}1").write("key/unit.toml", "format\u{a0}= 1");
    course.write("curly/unit.toml", "format = 1\ntitle = “Lists”\nitems = []");
    course.write("quoted/unit.toml", "format = 1\ntitle = 'Lists'\nitems = 'Ada’s'");
    course.unit("typo", false, &[]).edit("typo/unit.toml", "private", "privat");
    assert_problems(
        &course,
        &[
            "lists/unit.toml:5: absent is listed, but is not in this folder",
            "lists/unit.toml:7: ends is listed twice",
            "lists/unit.toml: forgotten is in this folder, but is not listed",
            "lists/peg-of: there is already a peg-of in the unit hanoi",
            "lists/lessons/play.md: there is already a lessons/play in the unit hanoi",
            "./ends: there is already a ends in the unit lists",
            "Year 9/unit.toml: the folder's name must be",
            "hanoi/unit.toml: Pegboard has its own unit called hanoi",
            "notepad/unit.toml: is missing",
            "later/unit.toml:1: this Pegboard reads format 1, not 2",
            "spaced/unit.toml:1: this line has a no-break space",
            "key/unit.toml:1: this line has a no-break space",
            "curly/unit.toml:2: this line has curly quotes",
            "quoted/unit.toml:3: invalid type",
            "typo/unit.toml:3: unknown field `privat`",
        ],
    );
}

#[test]
fn a_picture_that_cannot_be_shown_is_found_with_its_line() {
    let course = Course::new();
    course.unit("lists", false, &["ends", "lessons/slices"]).write("lists/ends/here.png", "PNG");
    course.write("lists/ends/photo.jpg", vec![0; 2 << 20]);
    course.write(
        "lists/ends/statement.md",
        "![](here.png)\n\n![](gone.png)\n\n<img src=Here.png>\n\n![](photo.jpg)\n\n`![](code.png)`",
    );
    course.edit("lists/ends/exercise.toml", "Add it", "![](hint.png)");
    course.write(
        "lists/lessons/slices.md",
        "# Slices\n\n![](../ends/here.png)\n\n![](https://example.org/a.png)",
    );
    assert_problems(
        &course,
        &[
            "statement.md:3: the picture gone.png is missing",
            "statement.md:5: the picture Here.png is missing; did you mean here.png?",
            "statement.md:7: the picture photo.jpg is over 1 MiB",
            "exercise.toml:5: the picture hint.png is missing",
            "slices.md:3: the picture ../ends/here.png is missing",
            "slices.md:5: the picture https://example.org/a.png is missing",
        ],
    );
}

#[test]
fn two_lessons_cannot_share_an_address() {
    let course = Course::new();
    course.write("lessons/21-intro.md", "# Intro").write("lessons/22-intro.md", "# Intro");
    assert_problems(&course, &["22-intro.md: 21-intro.md already has the address /lessons/intro"]);
}
