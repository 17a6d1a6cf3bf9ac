//! What a student can and cannot do while they sit an exam.

use serde_json::json;

use super::{HALF_RIGHT, Hall, QUESTIONS, SECRETS, TASK};
use crate::classroom::each;
use crate::harness::{Course, DOUBLES, RIGHT, TRIPLES, TestApp, eventually, pegboard, run};

#[test]
fn the_paper_appears_at_the_start_and_all_other_work_closes() {
    let Hall { ada, ben, app: _app, .. } = Hall::new();
    let old =
        format!("/api/v1/attempts/{}", ada.submit("which-disk", RIGHT)["id"].as_str().unwrap());
    ada.get("/api/v1/exercises/double/variant").expect(404);
    ada.get("/api/v1/units/paper/sitting").expect(404);
    assert!(!ada.exam_page().contains(TASK));
    ada.start_exam().expect(200);

    assert_eq!(each(&ada.get("/api/v1/exercises").json()["exercises"], "slug"), QUESTIONS);
    let page = ada.exam_page();
    assert!(QUESTIONS.iter().all(|it| page.contains(&format!("{TASK} {it}"))));
    assert!(SECRETS.iter().chain(&["★", "Scratch pad"]).all(|it| !page.contains(it)));
    for path in ["/", "/exercises/double"] {
        assert_eq!(ada.in_browser().get(path).expect(303).header("location"), "/exams/paper");
    }
    let closed = [
        &old,
        "/api/v1/exercises/which-disk/attempts",
        "/api/v1/exercises/which-disk/draft",
        "/api/v1/scratch",
        "/exercises/which-disk",
    ];
    for path in closed {
        assert!(
            ada.get(path).expect(403).text().contains("You are sitting an exam in 7B"),
            "{path}"
        );
    }
    ada.put("/api/v1/exercises/double/hints/1", json!({})).expect(403);
    ada.post("/api/v1/exercises/count/variant", json!({})).expect(403);
    ben.submit("which-disk", RIGHT);

    ada.finish_exam();
    for path in closed {
        ada.get(path).expect(200);
    }
    assert!(!ada.exam_page().contains(TASK));
}

#[test]
fn the_childs_other_classes_close_too_and_a_namesakes_do_not() {
    let Hall { class, ada, app: _app, .. } = Hall::new();
    let teacher = &class.teacher;
    let next = teacher.make_class(json!({"name": "8B", "students": [ada.id]}));
    let same_card = ada.with_token(&next.sign_in("Ada", &ada.secret).expect(200).field("token"));
    let [listed_again, namesake] =
        ["Club", "7C"].map(|name| teacher.new_class(name).student("Ada"));
    for student in [&ada, &listed_again] {
        teacher.patch(&student.route(""), json!({"school_id": "S17"})).expect(200);
    }
    ada.start_exam().expect(200);
    for client in [&same_card, &listed_again] {
        for path in ["/", "/api/v1/scratch", "/api/v1/exercises/which-disk/draft"] {
            client.get(path).expect(403);
        }
        client.post("/api/v1/runs", json!({"source": "print(1)"})).expect(403);
    }
    namesake.get("/api/v1/scratch").expect(200);
}

#[test]
fn a_test_shows_the_examples_and_is_the_same_whatever_the_hidden_cases_say() {
    let Hall { ada, app: _app, .. } = Hall::new();
    ada.start_exam().expect(200);
    let [right, half] =
        [DOUBLES, HALF_RIGHT].map(|it| ada.try_examples("double", it).expect(200).json());
    assert_eq!(right, half);
    assert_eq!(each(&right["examples"]["cases"], "got"), ["2", "10"]);
    let wrong = ada.try_examples("double", TRIPLES).expect(200).json()["examples"].take();
    assert_eq!([&wrong["verdict"], &wrong["failure"]["call"]], ["wrong_answer", "double(1)"]);
    assert_eq!(
        ada.try_examples("double", "def double(n)").json()["examples"]["verdict"],
        "syntax_error"
    );

    for (slug, source) in
        [("double", HALF_RIGHT), ("pick", r#"["no"]"#), ("pick", r#"["yes"]"#), ("count", "1")]
    {
        let attempt = ada.submit(slug, source);
        assert_eq!(
            json!([attempt["withheld"], attempt["report"], attempt["percent"]]),
            json!([true, null, null])
        );
        assert_eq!(attempt["examples"].is_null(), slug != "double");
    }
}

#[test]
fn running_cannot_answer_a_question_and_the_teacher_can_turn_it_off() {
    let Hall { class, ada, app: _app, .. } = Hall::new();
    ada.start_exam().expect(200);
    let run = |path: &str, source: &str| ada.post(path, json!({"source": source, "trace": true}));
    let (routes, program) = (["/api/v1/runs", "/api/v1/exercises/double/runs"], ada.program());
    for path in routes {
        assert!(run(path, "print(6 * 7)").expect(200).text().contains("42"));
        for copy in [
            program.clone(),
            format!("{DOUBLES}{}", program.replace("total", "t").replace("    ", "\t")),
        ] {
            run(path, &copy).expect(403);
            ada.try_examples("double", &copy).expect(403);
        }
    }
    run("/api/v1/exercises/count/runs", "print(1)").expect(403);
    let id = ada.submit("count", &ada.right_count())["id"].as_str().unwrap().to_owned();
    ada.post(&format!("/api/v1/attempts/{id}/steps"), json!({})).expect(403);

    let edition = ada.sitting()["edition"].clone();
    class.change("/units/paper/exam", json!({"can_run": false})).expect(200);
    assert_ne!(ada.sitting()["edition"], edition);
    for path in routes {
        run(path, "print(1)").expect(403);
    }
    ada.try_examples("double", DOUBLES).expect(403);
    assert!(ada.submit("double", DOUBLES)["examples"].is_null());
}

#[test]
fn a_student_sits_one_exam_at_a_time() {
    let Hall { class, ada, app: _app, .. } = Hall::new();
    let unit = class.teacher.new_unit("Second");
    class.teacher.write(Some(&unit), "other", super::question("pick", None));
    class
        .teacher
        .put(&class.route("/units/second/exam"), json!({"minutes": 5, "opens_at": "2020-01-01"}))
        .expect(200);
    ada.start_exam().expect(200);
    ada.send("POST", "/api/v1/units/second/sitting", &[], "").expect(403);
    ada.finish_exam();
    ada.send("POST", "/api/v1/units/second/sitting", &[], "").expect(200);
    ada.get("/api/v1/exercises/double/draft").expect(403);
    ada.in_browser().get("/exams/paper").expect(403);
}

#[test]
fn every_kind_of_code_can_be_tried_on_its_examples_and_a_right_one_gets_full_marks() {
    let (course, kinds) = (
        Course::new(),
        ["function", "program", "class", "file", "game", "drawing", "parsons", "sql"],
    );
    course.write(
        "paper/unit.toml",
        format!("format = 1\ntitle = 'Paper'\nprivate = true\nitems = {kinds:?}\n"),
    );
    for kind in kinds {
        run(pegboard().args(["new", kind, "--kind", kind, "--dir"]).arg(course.path("paper")), "")
            .expect(0);
    }
    let app = TestApp::with(&course.flags());
    let class = app.teacher().new_class("7B");
    class.set_exam(json!({"minutes": 40, "opens_at": "2020-01-01"})).expect(200);
    let ada = class.student("Ada");
    ada.start_exam().expect(200);
    for kind in kinds {
        let file = course
            .path(&format!("paper/{kind}/reference.{}", if kind == "sql" { "sql" } else { "py" }));
        let right = std::fs::read_to_string(file).unwrap();
        let wrong = right.lines().next().unwrap().replace("SELECT", "SELECT 1,");
        let [wrong, right] = [wrong, right]
            .map(|it| ada.try_examples(kind, &it).expect(200).json()["examples"].take());
        assert!(
            right["verdict"] == "passed" && wrong["verdict"] != "passed",
            "{kind}: {right} {wrong}"
        );
    }
    ada.finish_exam();
    eventually("all are marked", || {
        app.count("SELECT COUNT(*) FROM attempts WHERE status = 'queued'") == 0
    });
    assert!(kinds.iter().all(|kind| class.row(&ada)["exercises"][kind]["best_score"] == 1.0));
}
