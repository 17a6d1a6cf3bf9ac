//! A student's list of work, extensions, new comments and the scratch pad.

use serde_json::json;

use super::department;
use crate::harness::{DOUBLES, Student, TRIPLES};

/// The slugs under "To do", as far as they are not folded away.
fn to_do(student: &Student) -> Vec<String> {
    let home = student.page("/");
    let list =
        home.split_once("id=\"to-do\"").map_or("", |(_, rest)| rest.split("</ul>").next().unwrap());
    list.split("/exercises/").skip(1).map(|rest| rest.split('"').next().unwrap().into()).collect()
}

#[test]
fn a_students_work_is_listed_soonest_first_with_their_own_dates() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists", "more-exercises"]);
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    class.change("/exercises/stray", json!({"due_at": "2100-01-01"})).expect(200);
    class.change("/exercises/top-three", json!({"due_at": "2100-01-08"})).expect(200);
    class
        .teacher
        .put(&ada.route("/exercises/stray/extension"), json!({"due_at": "2100-02-01T08:00"}))
        .expect(200);
    assert_eq!(
        [ada.work(), ben.work()],
        [["top-three", "stray", "ends"], ["stray", "top-three", "ends"]]
    );

    ada.submit("top-three", DOUBLES);
    ada.submit("stray", TRIPLES);
    let work = ada.get("/api/v1/me/work").json()["work"].clone();
    assert_eq!(crate::classroom::each(&work, "state"), ["solved", "working", "not_started"]);
    assert_eq!(
        json!([work[1]["title"], work[1]["due_at"]]),
        json!(["Title of stray", "2100-02-01T08:00:00.000Z"])
    );
    assert!(ada.page("/exercises/stray").contains("Due Mon 1 Feb 2100, 08:00"));
    assert_eq!(to_do(&ada), ["stray"]);
}

#[test]
fn lateness_follows_the_units_date_the_exercises_and_the_students_own() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let extension = ada.route("/exercises/ends/extension");
    let late =
        || [&ada, &ben].map(|student| class.row(student)["exercises"]["ends"]["late"] == true);
    class.change("/units/lists", json!({"due_at": "2020-01-01"})).expect(200);
    for student in [&ada, &ben] {
        assert_eq!(student.submit("ends", DOUBLES)["late"], true);
    }

    class.teacher.put(&extension, json!({"due_at": "2100-01-01T08:00"})).expect(200);
    assert_eq!(late(), [false, true]);
    assert_eq!(ada.submit("ends", DOUBLES)["late"], false);
    class.change("/exercises/ends", json!({"due_at": null})).expect(200);
    assert_eq!(late(), [false, false]);
    assert_eq!(ben.submit("ends", TRIPLES)["late"], false);
    assert!(class.page("/exercises").contains("The class has at least as long"));
    class.change("/units/lists", json!({"due_at": "2021-01-01"})).expect(200);
    assert_eq!(late(), [false, true]);

    class.change("", json!({"time_zone": "Asia/Tokyo"})).expect(200);
    assert_eq!(class.row(&ada)["exercises"]["ends"]["extension"], "2099-12-31T23:00:00.000Z");
    class.teacher.delete(&extension).expect(204);
    assert_eq!(late(), [true, true]);
    class.teacher.put(&extension, json!({"due_at": "next week"})).expect(422);
}

#[test]
fn a_comment_is_new_until_its_exercise_is_opened_and_nothing_crowds_out_the_next_homework() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["hanoi", "lists"]);
    let ada = class.student("Ada");
    assert!(!ada.page("/").contains("To do"));
    class.change("/units/hanoi", json!({"due_at": "2020-01-01"})).expect(200);
    class.change("/exercises/ends", json!({"due_at": "2100-01-01"})).expect(200);
    class
        .teacher
        .post(&ada.route("/exercises/top-three/comments"), json!({"text": "Look again"}))
        .expect(201);
    assert_eq!(to_do(&ada), ["top-three", "ends", "smallest-disk", "fewest-moves", "which-disk"]);

    class.teacher.page("/exercises/top-three");
    assert!(ada.page("/").contains("1 new comment"));
    assert!(ada.page("/exercises/top-three").contains("Look again"));
    class.change("/units/hanoi", json!({"open": false})).expect(200);
    assert_eq!(to_do(&ada), ["ends"]);
}

#[test]
fn work_leaves_the_list_when_it_passes_whatever_score_the_teacher_has_set() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    class.change("/exercises/ends", json!({"closes_at": "2100-01-01"})).expect(200);
    let by_hand = json!({"score": 0.575, "reason": "On paper"});
    class.teacher.put(&ada.route("/exercises/ends/override"), by_hand).expect(200);
    assert_eq!(to_do(&ada), ["ends"]);
    ada.submit("ends", DOUBLES);
    assert!(to_do(&ada).is_empty());
}
