//! Exercises that have nothing to do with the tower.

use serde_json::json;

use super::{Workdir, assert_holds};
use crate::manual::Page;

fn with_documented_exercises() -> Workdir {
    let dir = Workdir::new();
    for page in ["docs/authors/kinds.md", "docs/reference/exercise-format.md"] {
        Page::read(page.as_ref()).write_examples(&dir.path("course"));
    }
    dir
}

#[test]
fn an_authors_own_cases_are_shrunk_within_what_they_allow() {
    let source = "def add_up(n):\n    return n * (n + 1) // 2 if n < 500 else 0";
    let report = Workdir::with_new_exercise().report("sums", source);
    assert_eq!(report["counterexample"]["args"], json!(["500"]));
    assert_eq!(report["message"], "`add_up(500)` gave `0`, but the answer is `125250`.");
}

#[test]
fn a_case_that_is_listed_as_hidden_is_never_shown() {
    let dir = Workdir::with_new_exercise();
    dir.edit("course/sums/exercise.toml", "generate = \"up_to_1000\"", "cases = [[777]]");
    let report = dir.report("sums", "def add_up(n):\n    return n * (n + 1) // 2 + (n == 777)");
    assert_eq!(report["verdict"], "wrong_answer");
    assert!(!report.to_string().contains("777"), "{report}");
}

#[test]
fn the_neighbour_of_a_listed_hidden_case_is_shown_in_its_place() {
    let dir = Workdir::with_new_exercise();
    let group = "[[groups]]\nname = 'Secret'\ncases = [[500]]\n\n[[mistakes]]";
    dir.edit("course/sums/exercise.toml", "[[mistakes]]", group);
    let report = dir.report("sums", "def add_up(n):\n    return n * (n + 1) // 2 * (n < 500)");
    assert_eq!(report["message"], "`add_up(501)` gave `0`, but the answer is `125751`.");
}

#[test]
fn a_program_is_read_by_its_last_number_to_two_decimal_places() {
    let dir = with_documented_exercises();
    let program =
        |say: &str| format!("a, b, c = (float(input('1 number? ')) for _ in 'abc')\nprint({say})");
    assert_eq!(dir.report("average", &program("'Of 3:', round((a + b + c) / 3, 3)"))["score"], 1.0);
    assert_eq!(
        dir.report("average", &program("round((a + b + c) / 3, 1)"))["verdict"],
        "wrong_answer"
    );
    let backwards = dir.report("average", &program("(a + b + c) / 3, 'of 3'"));
    assert_holds(backwards["message"].as_str().unwrap(), "only the last number");
    assert_holds(dir.report("average", "input('5')")["message"].as_str().unwrap(), "said nothing");
}

#[test]
fn a_checker_explains_a_refusal_and_survives_any_answer() {
    let dir = with_documented_exercises();
    let answering = |value: &str| {
        dir.report("two-factors", &format!("def two_factors(n):\n    return {value}"))
    };
    assert_holds(answering("1, n")["message"].as_str().unwrap(), "Both numbers must be above 1.");
    for value in ["None", "'ab'", "print", "[[]] * 2"] {
        assert_eq!(answering(value)["verdict"], "wrong_answer", "{value}");
    }
}

#[test]
fn an_added_exercise_replaces_the_built_in_one_of_its_slug() {
    let dir = Workdir::new();
    dir.pegboard(&["new", "peg-of", "--dir", "course"]).expect(0);
    assert_eq!(dir.report("peg-of", &dir.read("course/peg-of/reference.py"))["verdict"], "passed");
}

#[test]
fn every_kind_of_new_exercise_passes_the_check_with_no_warning() {
    let dir = Workdir::new();
    let code = ["function", "program", "class", "file", "game", "drawing", "blocks", "sql"];
    let questions = ["predict", "trace", "parsons", "blanks", "choice", "short", "written"];
    for kind in code.into_iter().chain(questions) {
        dir.pegboard(&["new", kind, "--kind", kind, "--dir", "course"]).expect(0);
    }
    let checked = dir.pegboard(&["check", "course"]).expect(0).stdout;
    assert_eq!(checked.matches("ok  ").count(), 15, "{checked}");
    assert!(!checked.contains("warning"), "{checked}");
}

#[test]
fn a_guessing_game_passes_however_it_picks_its_number_as_long_as_chance_does() {
    let dir = Workdir::new();
    dir.pegboard(&["new", "guess", "--kind", "game", "--dir", "course"]).expect(0);
    for (pick, verdict) in [
        ("random.randint(1, 100)", "passed"),
        ("random.choice(range(100, 0, -1))", "passed"),
        ("int(random.random() * 100) + 1", "passed"),
        ("random.randint(1, 1000)", "wrong_answer"),
        ("42", "wrong_answer"),
    ] {
        let source = dir.read("course/guess/reference.py").replace("random.randint(1, 100)", pick);
        assert_eq!(dir.report("guess", &source)["verdict"], verdict, "{pick}");
    }
}
