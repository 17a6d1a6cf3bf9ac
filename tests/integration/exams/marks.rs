//! The release of an exam's marks, and what comes after it.

use serde_json::json;

use super::{HALF_RIGHT, Hall, TASK};
use crate::harness::{DOUBLES, TRIPLES, eventually};

#[test]
fn after_the_release_a_student_has_their_paper_and_practice_changes_no_mark() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    for student in [ada, ben] {
        student.start_exam().expect(200);
    }
    let (program, right) = (ada.program(), ada.right_count());
    for (slug, source) in [("double", HALF_RIGHT), ("count", "1"), ("why", "<b>Because</b>")] {
        ada.write_answer(slug, source);
    }
    ada.finish_exam();
    let work = ada.route("/exercises/why");
    class
        .teacher
        .put(&format!("{work}/override"), json!({"score": 1, "reason": "Well put"}))
        .expect(200);
    class.teacher.post(&format!("{work}/comments"), json!({"text": "Say more"})).expect(201);
    assert_eq!(hall.marks(ada), "2,0,0,3,0,5,12");
    class.release();
    assert_eq!(hall.seen(ben)["stage"], "sitting");
    class.student("Cy").start_exam().expect(403);

    assert_eq!(ada.submit("double", DOUBLES)["report"]["score"], 1.0);
    for _ in 0..4 {
        assert_eq!(ada.submit("count", &right)["report"]["verdict"], "passed");
    }
    ada.submit("why", "A better reason");
    ada.write_answer("pick", r#"["yes"]"#);
    ada.post("/api/v1/exercises/count/variant", json!({})).expect(200);
    assert_eq!(hall.marks(ada), "2,0,0,3,0,5,12");
    assert_eq!(class.row(ada)["exercises"]["why"]["waits"], false);
    hall.adjust(ada, json!({"add_minutes": 5})).expect(409);

    let page = ada.exam_page();
    for shown in [
        "5 of 12",
        TASK,
        program.trim_end(),
        "Large numbers: 0 of 1",
        "Well put",
        "Say more",
        "&#60;b&#62;Because",
    ] {
        assert!(page.contains(shown), "{shown}");
    }
    assert!(ada.in_browser().get("/exercises/double").text().contains("changes no mark"));
}

#[test]
fn a_regrade_moves_only_the_answers_that_count() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    for (student, first, last) in [(ada, TRIPLES, DOUBLES), (ben, DOUBLES, TRIPLES)] {
        student.start_exam().expect(200);
        student.try_examples("double", first).expect(200);
        std::thread::sleep(std::time::Duration::from_millis(2));
        student.try_examples("double", last).expect(200);
        student.finish_exam();
    }
    hall.settle();
    hall.correct("double", ["reference.py", "* 2", "* 3"]);
    let path = "/exercises/double/regrade";
    class.teacher.post(&class.route(path), json!({})).expect(202);
    eventually("the preview is ready", || class.read(path)["status"] == "ready");
    let changes = class.read(path)["changes"].take();
    assert_eq!(json!([changes[0]["after"], changes[1]["after"]]), json!([0.0, 1.0]));
    class
        .teacher
        .post(&class.route(&format!("{path}/apply")), json!({"never_lower": false}))
        .expect(202);
    eventually("it is applied", || class.read(path)["status"] == "applied");
    assert_eq!([hall.marks(ada), hall.marks(ben)], ["0,0,0,0,0,0,12", "4,0,0,0,0,4,12"]);
}

#[test]
fn the_files_for_canvas_and_moodle_have_a_mark_only_once_it_is_released() {
    let hall = Hall::new();
    let Hall { class, ada, .. } = &hall;
    ada.start_exam().expect(200);
    ada.write_answer("double", DOUBLES);
    ada.finish_exam();
    hall.settle();
    let has_marks = |layout| {
        class
            .teacher
            .get(&class.route(&format!("/grades.csv?unit=paper&layout={layout}")))
            .text()
            .contains(",4,0,0,0,0")
    };
    assert_eq!(["canvas", "moodle"].map(has_marks), [false; 2]);
    assert!(class.page("/marks?unit=paper").contains("are not released"));
    class.release();
    assert_eq!(["canvas", "moodle"].map(has_marks), [true; 2]);
}

#[test]
fn a_student_who_sat_it_on_paper_is_marked_by_hand_and_released_with_the_rest() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    hall.adjust(ada, json!({"absent": true})).expect(200);
    class
        .teacher
        .put(&ada.route("/exercises/double/override"), json!({"score": 0.75, "reason": "On paper"}))
        .expect(200);
    assert!(!ada.get("/api/v1/remarks").text().contains("On paper"));
    assert_eq!(hall.marks(ada), "3,,,,,3,12");
    assert!(class.page("?unit=paper").contains("questions with no score"));
    class.release();
    assert_eq!([hall.marks(ada), hall.marks(ben)], ["3,0,0,0,0,3,12", ",,,,,,"]);
    assert!(ada.exam_page().contains("3 of 12") && !ben.exam_page().contains(TASK));
}

#[test]
fn a_mark_by_hand_does_not_stand_for_the_answer_that_replaced_it() {
    let hall = Hall::new();
    let Hall { class, ada, .. } = &hall;
    ada.start_exam().expect(200);
    ada.write_answer("why", "No idea");
    ada.finish_exam();
    class
        .teacher
        .put(&ada.route("/exercises/why/override"), json!({"score": 0, "reason": "Not an answer"}))
        .expect(200);
    assert_eq!(hall.marks(ada), "0,0,0,0,0,0,12");
    hall.adjust(ada, json!({"add_minutes": 5})).expect(200);
    ada.write_answer("why", "Because it repeats");
    ada.finish_exam();
    assert_eq!(hall.marks(ada), "0,0,0,,0,0,12");
    class.release();
    let page = ada.exam_page();
    assert!(page.contains("Not marked yet") && !page.contains("Not an answer"));
}
