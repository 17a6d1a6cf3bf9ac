use std::fs;
use std::path::Path;

use serde_json::json;

use super::each;
use crate::harness::TestApp;

/// Each case's file, and the names that all of them hold.
fn cases() -> (Vec<(String, Vec<u8>)>, Vec<String>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/rosters");
    let names = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| !path.ends_with("expected.json"));
    let files: Vec<_> =
        files.map(|path| (path.display().to_string(), fs::read(path).unwrap())).collect();
    assert!(files.len() >= 7);
    (files, names)
}

#[test]
fn every_case_reads_correctly_and_a_dry_run_stores_nothing() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let (files, names) = cases();
    for (path, file) in files {
        let read = class.import("?dry_run=true", file).expect(200).json();
        assert_eq!(each(&read["students"], "name"), names, "{path}");
    }
    assert_eq!(app.count("SELECT COUNT(*) FROM students"), 0);
}

#[test]
fn importing_the_same_children_again_in_any_format_changes_nothing() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let (files, names) = cases();
    let first = class.import("", names.join("\n")).expect(200).json();
    let zoe = format!("/api/v1/students/{}", each(&first["students"], "id")[0]);
    class.teacher.patch(&zoe, json!({"name": "Zo"})).expect(200);

    for (path, file) in files.iter().chain(&files) {
        assert_eq!(class.import("", file).expect(200).json()["cards"], json!([]), "{path}");
    }
    assert_eq!(each(&class.read("/students")["students"], "id"), each(&first["students"], "id"));
    class.sign_in("Zo", &each(&first["cards"], "secret")[0]).expect(200);
    assert_eq!(class.teacher.get(&zoe).json()["canvas_id"], "501");
}

#[test]
fn two_imports_at_once_add_each_student_once() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    std::thread::scope(|threads| {
        for _ in 0..2 {
            threads.spawn(|| class.import("", "Sam Lee\nSam Lee\nAda Okafor").expect(200));
        }
    });
    assert_eq!(app.count("SELECT COUNT(*) FROM students"), 3);
}

#[test]
fn a_list_with_one_bad_row_says_where_and_imports_nobody() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let refusal =
        class.import("", "Email,Name\na@school.example,Ada\nb@school.example,").expect(422);
    assert_eq!(refusal.field("detail"), "Row 3, column B: the name is missing.");
    class.import("", "").expect(422);
    class.import("", vec![b'a'; (2 << 20) + 1]).expect(413);
    assert_eq!(app.count("SELECT COUNT(*) FROM students"), 0);
}

#[test]
fn unknown_columns_are_previewed_and_then_assigned() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let file = "Cognome;Nome\nRossi;Giulia";
    class.import("", file).expect(422);
    let preview = class.import("/preview", file).expect(200);
    assert!(preview.field("doubt").contains("Assign the columns"));

    class.import("?columns=family,shoe_size&heading_row=1", file).expect(422);
    class.import("?columns=family,given&heading_row=1", file).expect(200);
    assert_eq!(each(&class.read("/students")["students"], "name"), ["Giulia Rossi"]);
}

#[test]
fn a_lists_passwords_are_not_shown_in_its_preview() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let preview =
        class.import("/preview", "givenName,familyName,password\nAda,Okafor,hunter2").expect(200);
    assert_eq!(preview.json()["rows"][1]["cells"], json!(["Ada", "Okafor", ""]));
}
