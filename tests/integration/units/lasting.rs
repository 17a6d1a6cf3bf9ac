//! Marks outlast their exercise, and a student can always read their own.

use serde_json::json;

use super::department;
use super::marks::csv;
use crate::classroom::each;
use crate::harness::{DOUBLES, TRIPLES, eventually};

#[test]
fn a_removed_exercise_keeps_its_column_overrides_and_share_until_the_teacher_drops_it() {
    let (app, course) = department();
    let class = app.teacher().class_with("9A", &["lists", "mock"]);
    let [ada, ben, _cy] = ["Ada", "Ben", "Cy"].map(|name| class.student(name));
    ada.submit("ends", DOUBLES);
    ada.submit("paper-one", DOUBLES);
    let by_hand = |score: f64| {
        let set = json!({"score": score, "reason": "On paper"});
        class.teacher.put(&ben.route("/exercises/ends/override"), set).expect(200);
    };
    by_hand(0.5);
    let (before, column) = (csv(&class, ""), class.route("/exercises/ends/column"));
    class.teacher.delete(&column).expect(409);

    course.unit("lists", false, &["top-three"]);
    std::fs::remove_dir_all(course.path("mock")).unwrap();
    eventually("both are gone", || class.slugs() == ["top-three"]);
    assert_eq!(csv(&class, ""), before);
    app.restart();
    assert_eq!(csv(&class, ""), before);
    assert_eq!(csv(&class, "?unit=mock")[1], "Ada,100,counted,,100,100");
    assert!(class.page("/marks?unit=lists").contains("Title of ends<small>Removed"));
    assert!(class.teacher.page(&format!("/students/{}/exercises/ends", ada.id)).contains("n * 2"));
    by_hand(0.75);

    for _ in 0..2 {
        class.teacher.delete(&column).expect(204);
    }
    assert_eq!(csv(&class, "?unit=lists")[1..3], ["Ada,,counted,,0,100", "Ben,,counted,,0,100"]);
    class.teacher.put(&column, json!({})).expect(204);
    assert_eq!(csv(&class, "?unit=lists")[2], "Ben,75,,counted,ends set by hand,75,200");

    class.teacher.delete(&column).expect(204);
    course.unit("lists", false, &["ends", "top-three"]);
    eventually("it is back", || class.slugs().len() == 2);
    assert_eq!(csv(&class, "?unit=lists")[1], "Ada,100,,counted,,100,200");
    for is_set in [false, true, false] {
        class.change("/units/lists", json!({"set": is_set})).expect(200);
    }
    assert_eq!(csv(&class, "?unit=lists")[1], "Ada,100,counted,,100,100");
}

#[test]
fn marks_that_are_earned_after_a_column_was_dropped_are_not_dropped_with_it() {
    let (app, course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    let serve = |items: &[&str]| {
        course.unit("lists", false, items);
        app.restart();
    };
    ada.submit("ends", TRIPLES);
    serve(&["top-three"]);
    class.teacher.delete(&class.route("/exercises/ends/column")).expect(204);
    serve(&["ends", "top-three"]);
    ada.submit("ends", DOUBLES);
    serve(&["top-three"]);
    assert_eq!(csv(&class, "")[1], "Ada,100,,counted,,100,200");
}

#[test]
fn renaming_a_unit_or_moving_an_exercise_changes_no_mark_and_opens_no_exam() {
    let (app, course) = department();
    let class = app.teacher().class_with("9A", &["lists", "mock"]);
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    class.change("/units/mock", json!({"opens_at": "2100-01-01"})).expect(200);
    class.change("/units/lists", json!({"due_at": "2020-01-01", "late_counts": false})).expect(200);
    class
        .teacher
        .put(&ada.route("/units/lists/extension"), json!({"due_at": "2100-01-01"}))
        .expect(200);
    for student in [&ada, &ben] {
        student.submit("ends", DOUBLES);
    }
    let marks = |unit: &str| {
        let rows = csv(&class, &format!("?unit={unit}")).split_off(1);
        Vec::from_iter(rows.iter().map(|row| row.split(',').nth(1).unwrap().to_owned()))
    };
    std::fs::rename(course.path("lists"), course.path("arrays")).unwrap();
    app.restart();
    assert_eq!(marks("arrays"), ["100", ""]);
    class.change("/units/arrays", json!({"set": true, "due_at": "2020-02-01"})).expect(200);
    assert_eq!(marks("arrays"), ["100", ""]);

    std::fs::remove_dir_all(course.path("arrays")).unwrap();
    course.unit("mock", true, &["ends"]);
    app.restart();
    assert!(ada.work().is_empty());
    assert_eq!(marks("mock"), ["100", ""]);
}

#[test]
fn a_student_reads_their_marked_work_and_its_comments_but_not_the_task_that_was_taken_back() {
    let (app, course) = department();
    let class = app.teacher().class_with("9A", &["mock"]);
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let attempt = ada.submit("paper-one", TRIPLES)["id"].as_str().unwrap().to_owned();
    class.change("/units/mock", json!({"set": false})).expect(200);
    let comment = |text: &str| {
        let route = ada.route("/exercises/paper-one/comments");
        class.teacher.post(&route, json!({"text": text})).expect(201);
    };
    let reads = |text: &str| {
        assert!(ada.page("/").contains("1 new comment"));
        let page = ada.page("/marked/paper-one");
        assert!(page.contains(text) && page.contains("n * 3") && page.contains("Your mark: 0%"));
        assert!(!page.contains("Double") && !ada.page("/").contains("new comment"));
        ada.get(&format!("/api/v1/attempts/{attempt}")).expect(200);
        assert_eq!(each(&ada.get("/api/v1/me/work").json()["earlier"], "slug"), ["paper-one"]);
        assert!(ada.get("/api/v1/remarks").text().contains(text));
        ada.get("/api/v1/exercises/paper-one/attempts").expect(200);
        ada.in_browser().get("/exercises/paper-one").expect(404);
        ben.in_browser().get("/marked/paper-one").expect(404);
        ben.get("/api/v1/exercises/paper-one/attempts").expect(404);
        assert!(!ben.page("/").contains("paper-one"));
    };
    comment("Twice, not three times");
    reads("Twice, not three times");

    std::fs::remove_dir_all(course.path("mock")).unwrap();
    eventually("it is gone", || class.teacher.get("/api/v1/exercises/paper-one").status == 404);
    comment("See me");
    reads("See me");
}

#[test]
fn attempts_that_a_broken_reference_marked_lead_to_a_regrade_once_it_is_restored() {
    let (app, course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    let is_offered = || class.page("/exercises").contains("review a regrade");
    let regrade = || {
        let route = class.route("/exercises/ends/regrade");
        let has = |status: &str| class.teacher.get(&route).json()["status"] == status;
        class.teacher.post(&route, json!({})).expect(202);
        eventually("it is ready", || has("ready"));
        class.teacher.post(&format!("{route}/apply"), json!({"never_lower": true})).expect(202);
        eventually("it is applied", || has("applied"));
    };
    ada.submit("ends", "def double(n):\n    return 0\n");
    // The second time, a regrade to these very tests has been applied already.
    for _ in 0..2 {
        course.write("lists/ends/reference.py", TRIPLES);
        eventually("it is broken", is_offered);
        assert_eq!(ada.submit("ends", DOUBLES)["report"]["score"], 0.0);
        course.write("lists/ends/reference.py", DOUBLES);
        app.restart();
        assert!(is_offered());
        regrade();
        assert!(!is_offered());
        assert_eq!(class.row(&ada)["exercises"]["ends"]["best_score"], 1.0);
    }
}
