//! Lessons that a teacher adds with `--exercises`, served and checked.

use std::process::{Command, Output};

use tempfile::TempDir;

use crate::harness::TestApp;

fn folder_with(lessons: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("lessons")).unwrap();
    for (name, text) in lessons {
        std::fs::write(folder.path().join("lessons").join(name), text).unwrap();
    }
    folder
}

fn pegboard(arguments: &[&str], folder: &TempDir) -> Output {
    Command::new(env!("CARGO_BIN_EXE_pegboard"))
        .args(arguments)
        .arg(folder.path())
        .output()
        .unwrap()
}

fn serve(folder: &TempDir) -> TestApp {
    TestApp::with(&["--exercises", folder.path().to_str().unwrap()])
}

#[test]
fn an_added_lesson_joins_the_path_and_a_broken_one_is_left_out() {
    let sheep = "# Sheep `<b>`\n\nCount them.\n\n<script>alert(1)</script>\n\n```python cell\nprint(\"\\\"><b>\")\n```\n";
    let folder = folder_with(&[("20-sheep.md", sheep), ("21-goats.md", "# Goats\n\n::towr\n")]);
    let app = serve(&folder);

    let home = app.nobody().get("/").text();
    assert!(home.contains("/lessons/sheep") && !home.contains("Goats"));
    let page = app.nobody().get("/lessons/sheep").expect(200).text();
    assert!(
        page.contains("data-cell") && !page.contains("<b>") && !page.contains("alert(1)"),
        "{page}"
    );
    app.nobody().get("/lessons/goats").expect(404);
}

#[test]
fn an_added_exercise_is_on_the_home_page_until_a_lesson_embeds_it() {
    let folder = folder_with(&[]);
    assert!(pegboard(&["new", "add-up", "--dir"], &folder).status.success());
    let home = serve(&folder).nobody().get("/").text();
    assert!(home.split_once("More exercises").unwrap().1.contains("/exercises/add-up"));

    std::fs::write(folder.path().join("lessons/20-sums.md"), "# Sums\n\n::exercise add-up\n")
        .unwrap();
    let home = serve(&folder).nobody().get("/").text();
    assert!(home.contains("/exercises/add-up") && !home.contains("More exercises"));
}

#[test]
fn check_runs_every_cell_and_names_the_line_of_each_problem() {
    let lesson = "# Sheep\n\n```python cell\nsheep = 1\nprint(sheep / 0)\n```\n\n```python cell\ninput('Name?')\n```\n\n\
                  ```python cell input=Ada\nassert input() == 'Ada'\n```\n\n::exercise no-such\n";
    let checked = pegboard(&["check"], &folder_with(&[("sheep.md", lesson)]));
    let said = String::from_utf8([checked.stdout, checked.stderr].concat()).unwrap();
    assert_eq!(checked.status.code(), Some(1), "{said}");
    for wanted in ["sheep.md:5", "sheep.md:8", "Name?", "sheep.md:16", "no-such"] {
        assert!(said.contains(wanted), "no {wanted} in {said}");
    }
    assert!(!said.contains("sheep.md:12") && !said.contains("sheep.md:13"), "{said}");
}
