//! What the teacher does before and during an exam.

use serde_json::json;

use super::{Hall, QUESTIONS, TASK, UNIT, in_minutes, length, question, write_paper};
use crate::classroom::each;
use crate::harness::{DOUBLES, TestApp};

#[test]
fn only_a_private_unit_that_the_class_has_not_tried_can_be_an_exam() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let hanoi =
        class.teacher.put(&class.route("/units/hanoi/exam"), json!({"minutes": 40})).expect(422);
    assert!(hanoi.field("detail").contains("Anybody can read"));
    write_paper(&class.teacher);
    for exam in [
        json!({"minutes": 0}),
        json!({"minutes": 601}),
        json!({"minutes": 9, "opens_at": "2030-01-02", "closes_at": "2030-01-01"}),
    ] {
        class.set_exam(exam).expect(422);
    }
    class.teacher.get(&class.route("/units/paper/exam")).expect(404);
    class.change("/units/paper", json!({"set": true})).expect(200);
    class.student("Ada").submit("double", DOUBLES);
    class.set_exam(json!({"minutes": 40})).expect(409);
}

#[test]
fn an_exam_with_no_window_waits_for_the_teachers_start() {
    let Hall { class, ada, ben, app: _app } = Hall::new();
    class.set_exam(json!({"minutes": 30})).expect(200);
    ada.start_exam().expect(403);
    assert!(ada.exam_page().contains("Wait for your teacher"));
    let started = class.change("/units/paper/exam", json!({"start": true})).expect(200).json();
    let again = class.change("/units/paper/exam", json!({"start": true})).expect(200).json();
    assert_eq!(started["closes_at"], again["closes_at"]);
    let sitting = ada.start_exam().expect(200).json();
    assert_eq!(length(&sitting), 30 * 60);
    assert_eq!(ada.start_exam().expect(200).json()["ends_at"], sitting["ends_at"]);

    class.change("/units/paper/exam", json!({"minutes": 60})).expect(200);
    assert_eq!(length(&ada.sitting()), 60 * 60);

    class.change("/units/paper/exam", json!({"stop": true, "start": true})).expect(422);
    class.change("/units/paper/exam", json!({"stop": true})).expect(200);
    assert_eq!(ada.sitting()["is_running"], false);
    ben.start_exam().expect(403);
    class.teacher.delete(&class.route("/units/paper/exam")).expect(409);

    class.change("/units/paper/exam", json!({"add_minutes": 20, "start": true})).expect(200);
    assert_eq!(ada.sitting()["is_running"], true);
    ben.start_exam().expect(200);
}

#[test]
fn extra_time_applies_by_itself_and_moves_the_closing_time() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    class.teacher.patch(&ada.route(""), json!({"extra_time": 301})).expect(422);
    class.teacher.patch(&ada.route(""), json!({"extra_time": 25})).expect(200);
    class
        .set_exam(json!({"minutes": 40, "opens_at": in_minutes(-45), "closes_at": in_minutes(-1)}))
        .expect(200);
    ben.start_exam().expect(403);
    let left = length(&ada.start_exam().expect(200).json());
    assert!((60..=9 * 60).contains(&left), "{left}");

    class.set_exam(json!({"minutes": 40, "opens_at": in_minutes(-45)})).expect(200);
    assert_eq!(length(&ada.sitting()), 50 * 60);
    ben.start_exam().expect(200);
    hall.adjust(ben, json!({"add_minutes": 3})).expect(200);
    class.teacher.patch(&ben.route(""), json!({"extra_time": 50})).expect(200);
    assert_eq!(length(&ben.sitting()), 63 * 60);
}

#[test]
fn time_for_all_reaches_those_who_ran_out_and_not_those_who_finished() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    let cy = class.student("Cy");
    for student in [ada, ben] {
        student.start_exam().expect(200);
    }
    ben.finish_exam();
    hall.pass(41);
    hall.settle();
    cy.start_exam().expect(200);
    class.change("/units/paper/exam", json!({"add_minutes": 5})).expect(200);
    assert_eq!([ada, ben, &cy].map(|it| it.sitting()["is_running"] == true), [true, false, true]);
    assert_eq!(length(&cy.sitting()), 45 * 60);
    assert_eq!(hall.events(ada).last().unwrap(), "reopened");
}

#[test]
fn an_absent_student_sees_nothing_has_no_mark_and_sits_it_later_with_their_own_values() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    hall.adjust(ben, json!({"absent": true})).expect(200);
    ben.start_exam().expect(403);
    ada.start_exam().expect(200);
    let program = ada.program();
    ada.finish_exam();
    class.release();
    assert_eq!([hall.marks(ada), hall.marks(ben)], ["0,0,0,0,0,0,12", ",,,,,,"]);
    assert!(class.page("/marks?unit=paper").contains("<small>absent</small>"));
    assert!(!ben.exam_page().contains(TASK) && !ben.in_browser().get("/").text().contains("Exam:"));

    hall.adjust(
        ben,
        json!({"opens_at": in_minutes(7 * 24 * 60), "closes_at": in_minutes(8 * 24 * 60)}),
    )
    .expect(200);
    ben.start_exam().expect(403);
    hall.adjust(ben, json!({"opens_at": in_minutes(-1)})).expect(200);
    assert_eq!(length(&ben.start_exam().expect(200).json()), 40 * 60);
    assert_ne!(ben.program(), program);
    ben.write_answer("count", &ben.right_count());
    ben.finish_exam();
    assert_eq!(hall.marks(ben), "0,2,0,0,0,2,12");
    assert!(!ben.exam_page().contains("2 of 12"));
    class.release();
    assert!(ben.exam_page().contains("2 of 12"));
}

#[test]
fn a_student_who_is_sent_home_keeps_their_answers_and_starts_afresh() {
    let hall = Hall::new();
    let ada = &hall.ada;
    ada.start_exam().expect(200);
    ada.write_answer("double", DOUBLES);
    hall.adjust(ada, json!({"absent": true})).expect(200);
    hall.class.release();
    assert_eq!(hall.marks(ada), ",,,,,,");
    hall.adjust(ada, json!({"start": true})).expect(200);
    assert_eq!(hall.adjust(ada, json!({"absent": false})).json()["stage"], "handed_in");
    hall.adjust(ada, json!({"absent": true, "start": true})).expect(200);
    assert_eq!(length(&ada.start_exam().expect(200).json()), 40 * 60);
    ada.finish_exam();
    assert_eq!(hall.marks(ada), "4,0,0,0,0,4,12");
    assert_eq!(hall.handed_in(ada, "double"), [DOUBLES]);
}

#[test]
fn the_live_view_shows_who_is_where_and_no_answer_or_mark() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    for student in [ada, ben] {
        student.start_exam().expect(200);
        student.write_answer("why", "Echidna");
        student.write_answer("double", "def double(n):\n    pass");
        student.write_answer("pick", r#"["yes"]"#);
    }
    ben.finish_exam();
    hall.settle();
    hall.pass(2);
    assert_eq!(hall.seen(ada)["answered"], json!(["pick", "why"]));
    for page in ["", "?unit=paper", "?unit=paper&projector"].map(|it| class.page(it)) {
        for shown in ["min left", "Lost the server", "Handed in", "2 of 5 answered"] {
            assert!(page.contains(shown), "{shown}");
        }
        assert!(["Echidna", TASK, "100%", "Solved"].iter().all(|it| !page.contains(it)));
    }
    assert!(!class.page("?unit=paper&projector").contains("Ada"));
    ada.sitting();
    assert!(!class.page("").contains("Lost the server"));
}

#[test]
fn the_printed_paper_has_each_students_values_and_the_scheme_has_their_answers() {
    let Hall { class, ada, ben, app: _app } = Hall::new();
    let [papers, scheme] = ["", "?scheme"].map(|it| class.page(&format!("/exams/paper/print{it}")));
    for student in [ada, ben] {
        student.start_exam().expect(200);
        assert!(
            papers.contains(student.program().trim_end())
                && !papers.contains(&student.right_count())
        );
        assert!(scheme.contains(&format!("<td>{}</td>", student.right_count())));
    }
    assert!(
        scheme.contains("return n * 2")
            && !papers.contains("return n * 2")
            && !papers.contains("Wombat")
    );
}

#[test]
fn a_teacher_tries_it_with_the_same_guards_and_no_class_is_touched() {
    let hall = Hall::new();
    let teacher = &hall.class.teacher;
    assert!(hall.class.page("/exams/paper/trial?step=paper").contains("Quokka double"));
    teacher
        .post("/api/v1/exercises/double/runs?as_in_exam=true", json!({"source": teacher.program()}))
        .expect(403);
    teacher.write_answer("double", DOUBLES);
    teacher.write_answer("pick", "not a list");
    assert!(hall.class.page("/exams/paper/trial?step=marked").contains("4 of 12"));
    assert_eq!(
        hall.app.count("SELECT (SELECT COUNT(*) FROM sittings) + (SELECT COUNT(*) FROM attempts)"),
        0
    );
}

#[test]
fn no_change_to_a_plan_opens_an_exam_as_ordinary_work() {
    let hall = Hall::new();
    let Hall { class, ada, .. } = &hall;
    let (teacher, other) = (&class.teacher, class.teacher.new_class("7C"));
    let next_year =
        teacher.make_class(json!({"name": "8B", "plan": {"from": class.id, "shift_days": 0}}));
    let cy = next_year.student("Cy");
    cy.start_exam().expect(403);

    teacher.post("/api/v1/work", json!({"classes": [class.id], "unit": UNIT})).expect(204);
    class.change("/exercises/double", json!({"opens_at": null, "closed": false})).expect(200);
    teacher.put(&class.route("/plan"), json!({"from": other.id})).expect(200);
    teacher.put(&ada.route("/units/paper/extension"), json!({"due_at": "2100-01-01"})).expect(409);
    class.change("/units/paper", json!({"due_at": "2100-01-01"})).expect(409);
    teacher.write(Some(UNIT), "later", question("pick", None));
    let elsewhere = teacher.new_unit("Elsewhere");
    teacher.put("/api/v1/exercises/why/position", json!({"unit": elsewhere})).expect(204);
    for student in [ada, &cy] {
        let readable = each(&student.get("/api/v1/exercises").json()["exercises"], "slug");
        assert!(
            QUESTIONS.iter().chain(&["later"]).all(|slug| !readable.iter().any(|it| it == slug)),
            "{readable:?}"
        );
    }
    assert_eq!(
        class.read("/units/paper/exam")["questions"],
        json!(["double", "count", "pick", "order"])
    );

    teacher.delete(&class.route("/units/paper/exam")).expect(204);
    ada.get("/api/v1/exercises/double/variant").expect(404);
    class.change("/units/paper", json!({"set": true})).expect(200);
    assert_eq!(ada.submit("double", DOUBLES)["percent"], 100.0);
}

#[test]
fn a_student_moves_only_to_a_class_that_can_release_their_marks() {
    let hall = Hall::new();
    let Hall { class, ada, .. } = &hall;
    let other = class.teacher.new_class("7C");
    ada.start_exam().expect(200);
    ada.write_answer("double", DOUBLES);
    ada.finish_exam();
    class.teacher.patch(&ada.route(""), json!({"class_id": other.id})).expect(409);
    other.set_exam(json!({"minutes": 40})).expect(200);
    class.teacher.patch(&ada.route(""), json!({"class_id": other.id})).expect(200);
    hall.settle();
    other.release();
    assert!(ada.exam_page().contains("4 of 12"));
}

#[test]
fn work_that_a_student_brings_from_another_class_is_no_mark_in_the_exam() {
    let hall = Hall::new();
    let cy = hall.class.teacher.class_with("7C", &[UNIT]).student("Cy");
    let old = format!("/api/v1/attempts/{}", cy.submit("double", DOUBLES)["id"].as_str().unwrap());
    let (draft, history) =
        ("/api/v1/exercises/double/draft", "/api/v1/exercises/double/draft/history");
    cy.write_answer("double", DOUBLES);
    cy.put(&format!("{history}/a"), json!({"source": "# mine", "unsettled": true})).expect(204);
    hall.class.teacher.patch(&cy.route(""), json!({"class_id": hall.class.id})).expect(200);
    assert_eq!(hall.marks(&cy), ",,,,,,");
    cy.start_exam().expect(200);
    cy.get(&old).expect(403);
    assert_eq!(cy.get(draft).json(), json!({"draft": null}));
    assert_eq!(cy.get(history).json(), json!({"drafts": []}));
    cy.finish_exam();
    assert_eq!(hall.marks(&cy), "0,0,0,0,0,0,12");
    hall.class.release();
    assert_eq!(cy.get(history).json()["drafts"][1]["source"], DOUBLES);
}
