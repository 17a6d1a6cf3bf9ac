use std::fs;

use super::{Workdir, assert_holds, in_repository};

const MANIFEST: &str = "course/sums/exercise.toml";

fn problems(dir: &Workdir) -> String {
    dir.pegboard(&["check", "course"]).expect(1).stdout
}

#[test]
fn the_built_in_exercises_and_lessons_pass() {
    let dir = Workdir::new();
    dir.pegboard(&["check", "--junit", "results.xml"]).expect(0);
    let xml = dir.read("results.xml");
    for name in ["starter.py", "starter.json", "solutions/halving.py", "mistakes/one-direction.py"]
    {
        assert_holds(&xml, &format!("<testcase name=\"{name}\""));
    }
}

#[test]
fn a_new_exercise_passes_and_is_never_written_over() {
    let dir = Workdir::with_new_exercise();
    assert_holds(&dir.pegboard(&["check", "course"]).expect(0).stdout, "4 passed, 0 failed");
    dir.pegboard(&["check", "course/sums"]).expect(0);
    assert_holds(
        &dir.pegboard(&["new", "sums", "--dir", "course"]).expect(2).stderr,
        "already there",
    );
    assert_holds(&dir.pegboard(&["new", "../Sums"]).expect(2).stderr, "lower-case letters");
}

#[test]
fn a_folder_with_nothing_to_check_is_not_a_pass() {
    let dir = Workdir::new();
    assert_holds(&dir.pegboard(&["check", "."]).expect(2).stderr, "no exercises");
    assert_holds(&dir.pegboard(&["check", "absent"]).expect(2).stderr, "cannot read absent");
}

#[test]
fn every_problem_of_every_exercise_is_reported_at_once_with_its_line() {
    let dir = Workdir::with_new_exercise();
    dir.pegboard(&["new", "typo", "--dir", "course"]).expect(0);
    dir.edit("course/typo/exercise.toml", "stars", "starz");
    dir.edit(MANIFEST, "stars = 1", "stars = 4").edit(MANIFEST, "\"add_up\"", "\"add_up(n)\"");
    fs::remove_file(dir.path("course/sums/statement.md")).unwrap();
    dir.write("course/sums/mistakes/stray.py", "");
    let all = problems(&dir);
    for words in [
        "course/typo/exercise.toml:4: unknown field `starz`",
        "course/sums/exercise.toml:4: stars must be",
        "course/sums/exercise.toml:5: function must be",
        "course/sums/statement.md: is missing",
        "course/sums/mistakes/stray.py: needs a [[mistakes]] entry",
    ] {
        assert_holds(&all, words);
    }
}

#[test]
fn each_sample_that_does_not_behave_as_declared_fails_its_own_test_case() {
    let dir = Workdir::with_new_exercise();
    let right = dir.read("course/sums/reference.py");
    dir.write("course/sums/starter.py", &right)
        .write("course/sums/mistakes/stops-early.py", &right);
    dir.write("course/sums/solutions/broken.py", "def add_up(n):\n    return total");
    dir.write("course/sums/solutions/slow.py", format!("{right}\nsum(n for n in range(200_000))"));
    let all = dir.pegboard(&["check", "course", "--junit", "results.xml"]).expect(1).stdout;
    assert_holds(&all, "starter.py: the starter must score 0");
    assert_holds(&all, "solutions/broken.py:2: a solution must pass, but gets runtime_error");
    assert_holds(&all, "million fuel to load, over a tenth");
    assert_holds(&all, "stops-early.py: this mistake is declared as wrong_answer, but gets passed");
    assert_eq!(dir.read("results.xml").matches("<failure ").count(), 4);
}

#[test]
fn two_mistakes_that_behave_alike_are_reported_and_neither_gives_a_hint() {
    let dir = Workdir::with_new_exercise();
    let twin = "def add_up(n):\n    return n * (n - 1) // 2";
    let entry = "[[mistakes]]\nname = 'twin'\ntitle = 'Twin'\nhint = 'Hm.'\n[[mistakes]]";
    assert_eq!(dir.report("sums", twin)["mistake"]["name"], "stops-early");
    dir.write("course/sums/mistakes/twin.py", twin).edit(MANIFEST, "[[mistakes]]", entry);
    assert_holds(&problems(&dir), "twin.py: behaves just like stops-early");
    assert!(dir.report("sums", twin)["mistake"].is_null());
}

#[test]
fn an_error_in_the_authors_python_is_theirs_and_never_a_verdict() {
    for (file, source, words) in [
        ("reference.py", "def add_up(n):\n    return 1 // 0", "reference.py:2: ZeroDivisionError"),
        ("reference.py", "def add_up(n)\n", "reference.py:1: SyntaxError"),
        ("cases.py", "def other(): pass", "cases.py: has no function called up_to_1000"),
        ("cases.py", "def up_to_1000(): return []", "must return a list of cases"),
        ("checker.py", "import numpy", "checker.py:1: ModuleNotFoundError"),
    ] {
        let dir = Workdir::with_new_exercise();
        dir.write(&format!("course/sums/{file}"), source).write("a.py", "");
        assert_holds(&problems(&dir), words);
        let graded = dir.pegboard(&["grade", "sums", "a.py", "--exercises", "course"]).expect(2);
        assert_holds(&graded.stderr, words);
    }
}

#[test]
fn a_later_format_is_named_as_such() {
    let dir = Workdir::with_new_exercise();
    dir.edit(MANIFEST, "format = 1", "format = 2\nnew_key = true");
    assert_holds(&problems(&dir), "exercise.toml:1: this Pegboard reads format 1, not 2");
}

#[test]
fn files_saved_by_notepad_work_like_any_others() {
    let dir = Workdir::with_new_exercise();
    for file in [MANIFEST, "course/sums/cases.py", "course/sums/reference.py"] {
        dir.write(file, format!("\u{feff}{}", dir.read(file).replace('\n', "\r\n")));
    }
    dir.write("course/sums/solutions/.DS_Store", b"\xff").write("course/.git/config", "");
    dir.pegboard(&["check", "course"]).expect(0);
    dir.write("course/sums/statement.md", b"Sums\n\xe9");
    assert_holds(&problems(&dir), "statement.md:2: is not UTF-8 text");
}

#[test]
fn the_schema_in_the_docs_is_the_current_one() {
    let filed = fs::read_to_string(in_repository("docs/exercise.schema.json")).unwrap();
    let current = Workdir::new().pegboard(&["schema"]).expect(0).stdout;
    assert!(filed == current, "run: pegboard schema > docs/exercise.schema.json");
}

#[test]
fn a_reference_that_returns_nothing_fails_and_exact_long_decimals_are_only_warned_of() {
    let dir = Workdir::new();
    let in_place = in_repository("tests/cases/exercises/in-place");
    let objected = dir.pegboard(&["check", in_place.to_str().unwrap()]).expect(1).stdout;
    assert_holds(
        &objected,
        "reference.py: only ever returns None. To test what a function changes",
    );

    dir.pegboard(&["new", "sums", "--kind", "blocks"]).expect(0);
    dir.write("sums/reference.py", "print(int(input()) / 7)");
    dir.edit("sums/exercise.toml", "format = 1", "format = 1\ntolerance = 0");
    let warned = dir.pegboard(&["check", "sums", "--junit", "results.xml"]).expect(0).stdout;
    assert_holds(&warned, "sums/reference.py: warning: gives long decimals");
    assert_holds(&dir.read("results.xml"), "warning: gives long decimals");
}

#[test]
fn data_files_may_be_binary_but_not_too_many_and_no_links() {
    let dir = Workdir::with_new_exercise();
    dir.write("course/sums/files/deep/er/a.bin", b"\xff\r\n")
        .write("course/sums/files/Thumbs.db", b"\xff");
    dir.edit(
        "course/sums/reference.py",
        "// 2",
        "// (len(open('deep/er/a.bin', 'rb').read()) - 1)",
    );
    let warned = dir.pegboard(&["check", "course"]).expect(0).stdout;
    assert_holds(&warned, "files/deep/er/a.bin: warning: is not UTF-8 text");
    assert!(!warned.contains("Thumbs"));

    let link = dir.path("course/sums/files/link");
    std::os::unix::fs::symlink(dir.path("course/sums/reference.py"), &link).unwrap();
    assert_holds(&problems(&dir), "files/link is a link");
    fs::remove_file(link).unwrap();
    dir.write("course/sums/files/big", "x".repeat((1 << 20) + 1));
    (0..28).for_each(|number| _ = dir.write(&format!("course/sums/files/{number}"), ""));
    assert_holds(&problems(&dir), "files/big: is over 1 MiB");
    dir.write("course/sums/files/one-more", "");
    assert_holds(&problems(&dir), "may hold 30 files, and 2 MiB in all");
}
