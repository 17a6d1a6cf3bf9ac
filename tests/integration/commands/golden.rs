//! Every submission in `tests/cases` gets the report that is filed for it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Workdir, assert_holds, in_repository};

/// The exercises in `tests/cases/marks` where only the author can say what is meant, and what `check`
/// tells them to write.
const AMBIGUOUS: [(&str, &str); 2] =
    [("unique", r#"ignore = ["order"]"#), ("in-list", "write _ = make(")];

#[test]
fn every_filed_submission_gets_its_expected_report() {
    let root = in_repository("tests/cases/submissions");
    let expected = fs::read(root.join("expected.json")).unwrap();
    let mut expected: BTreeMap<String, Value> = serde_json::from_slice(&expected).unwrap();
    let added = in_repository("tests/cases/exercises");
    let added = added.to_str().unwrap();
    let (dir, mut faults) = (Workdir::new(), Vec::new());

    for folder in fs::read_dir(&root).unwrap().map(|entry| entry.unwrap()) {
        let Ok(files) = fs::read_dir(folder.path()) else { continue };
        let slug = folder.file_name().into_string().unwrap();
        let files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
        let mut arguments = vec!["grade", &slug, "--format", "json", "--exercises", added];
        arguments.extend(files.iter().map(|file| file.to_str().unwrap()));
        let reports = dir.pegboard(&arguments).stdout;
        assert_eq!(reports.lines().count(), files.len());

        for (file, line) in files.iter().zip(reports.lines()) {
            let name = format!("{slug}/{}", file.file_name().unwrap().display());
            let wanted = expected.remove(&name).unwrap_or_else(|| panic!("{name} is not filed"));
            let report: Value = serde_json::from_str(line).unwrap();
            assert_eq!(report["score"] == 1.0, report["verdict"] == "passed", "{name}");
            assert!(!report["traceback"].to_string().contains("/0/"), "{name} shows the harness");
            for (key, value) in wanted.as_object().unwrap() {
                if !holds(&dir, &slug, &report, key, value) {
                    faults.push(format!("{name}: expected {key} {value} of {line:.700}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(expected.is_empty(), "these have no file: {:?}", expected.keys());
}

fn holds(dir: &Workdir, slug: &str, report: &Value, key: &str, value: &Value) -> bool {
    let lower = |text: &Value| text.as_str().unwrap_or_default().to_lowercase();
    match key {
        "verdict" => value.as_array().unwrap_or(&vec![value.clone()]).contains(&report["verdict"]),
        "line" => report["line"] == *value,
        "says" => {
            (lower(&report["message"]) + &lower(&report["mistake"]["hint"])).contains(&lower(value))
        }
        "args" => report["counterexample"]["args"] == *value,
        "mistake" => report["mistake"]["name"] == *value,
        "note" => *value == (report["notes"] != json!([])),
        "repair" => (report["repair"]["source"].as_str())
            .is_some_and(|source| dir.report(slug, source)["verdict"] == "passed"),
        _ => panic!("unknown key {key}"),
    }
}

#[test]
fn right_programs_pass_and_wrong_ones_do_not() {
    let (dir, mut graded) = (Workdir::new(), 0);
    let inside = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for kind in inside(&in_repository("tests/cases/marks")) {
        let course = kind.join("course");
        for file in inside(&kind.join("submissions")).flat_map(|folder| inside(&folder)) {
            let [slug, name] =
                [file.parent().unwrap(), &file].map(|it| it.file_name().unwrap().to_str().unwrap());
            let checked = dir.pegboard(&["check", course.join(slug).to_str().unwrap()]);
            if let Some((_, remedy)) = AMBIGUOUS.iter().find(|(it, _)| *it == slug) {
                assert_holds(&checked.expect(1).stdout, remedy);
                continue;
            }
            checked.expect(0);
            let arguments =
                ["grade", slug, file.to_str().unwrap(), "--exercises", course.to_str().unwrap()];
            dir.pegboard(&arguments).expect(if name.starts_with("right-") { 0 } else { 1 });
            graded += 1;
        }
    }
    assert!(graded >= 25, "{graded}");
}
