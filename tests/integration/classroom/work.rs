use serde_json::json;

use crate::harness::{RIGHT, TestApp};

const TASK: &str = "/exercises/which-disk";

#[test]
fn a_closed_exercise_takes_no_attempts_in_that_class_alone() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (class, other) = (teacher.new_class("7B"), teacher.new_class("7C"));
    let ada = class.student("Ada");
    class.change(TASK, json!({"open": false})).expect(200);

    ada.attempt("which-disk", RIGHT, &[]).unwrap().expect(403);
    assert!(ada.in_browser().get(TASK).text().contains("Your teacher has closed this exercise"));
    other.student("Ben").submit("which-disk", RIGHT);
    class.change(TASK, json!({"open": true})).expect(200);
    ada.submit("which-disk", RIGHT);
    class.change("/exercises/no-such-thing", json!({"open": true})).expect(404);
}

#[test]
fn a_due_date_is_in_the_classs_time_zone_and_keeps_its_time_of_day() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    class.change("", json!({"time_zone": "America/New_York"})).expect(200);
    let set = class.change(TASK, json!({"due_at": "2100-07-01T15:30"})).expect(200);
    assert_eq!(set.field("due_at"), "2100-07-01T19:30:00.000Z");

    class.change(TASK, json!({"open": true})).expect(200);
    class.change(TASK, json!({"due_at": "01/02/2100"})).expect(422);
    class.change("", json!({"time_zone": "Asia/Tokyo"})).expect(200);
    assert_eq!(class.read(TASK)["due_at"], "2100-07-01T06:30:00.000Z");
    assert!(
        class.student("Ada").in_browser().get(TASK).text().contains("Due Thu 1 Jul 2100, 15:30")
    );
}

#[test]
fn a_late_attempt_is_kept_and_marked_until_the_date_is_lifted() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    class.change(TASK, json!({"due_at": "2020-01-01"})).expect(200);
    assert_eq!(ada.submit("which-disk", RIGHT)["late"], true);
    assert_eq!(class.row(&ada)["exercises"]["which-disk"]["late"], true);

    class.change(TASK, json!({"due_at": null})).expect(200);
    assert_eq!(class.row(&ada)["exercises"]["which-disk"]["late"], false);
}

#[test]
fn the_whole_of_the_minute_that_is_shown_is_on_time() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    // A try that straddles two minutes proves nothing, and the next cannot.
    let minute = |time: &str| time[..16].to_owned();
    let same_minute = (0..2).find_map(|_| {
        let due_at = minute(&jiff::Timestamp::now().to_string());
        class.change(TASK, json!({"due_at": due_at})).expect(200);
        let attempt = ada.submit("which-disk", RIGHT);
        (minute(attempt["created_at"].as_str().unwrap()) == due_at).then_some(attempt)
    });
    assert_eq!(same_minute.unwrap()["late"], false);

    for (made_at, late) in [("2020-01-01T17:19:59.999Z", false), ("2020-01-01T17:20:00Z", true)] {
        let made_at = made_at.parse::<jiff::Timestamp>().unwrap().as_millisecond();
        app.sql(&format!("UPDATE attempts SET created_at = {made_at}"));
        for due_at in ["2019-01-01", "2020-01-01T17:19"] {
            class.change(TASK, json!({"due_at": due_at})).expect(200);
        }
        assert_eq!(class.row(&ada)["exercises"]["which-disk"]["late"], late);
    }
}

#[test]
fn teachers_are_shown_why_an_added_exercise_was_left_out() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("typo")).unwrap();
    std::fs::write(folder.path().join("typo/exercise.toml"), "title = ").unwrap();
    let app = TestApp::with(&["--exercises", folder.path().to_str().unwrap()]);
    let class = app.teacher().new_class("7B");
    assert!(class.read("/exercises")["problems"].to_string().contains("exercise.toml:1"));
    assert!(class.page("/exercises").contains("exercise.toml"));
    assert!(class.page("").contains("left out"));
}
