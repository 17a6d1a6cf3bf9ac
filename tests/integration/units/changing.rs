//! A folder that changes while it is served.

use std::fs;

use serde_json::json;

use super::department;
use crate::harness::{Class, Client, Course, DOUBLES, Database, TRIPLES, TestApp, eventually};

fn until_it_says(reader: &Client, path: &str, words: &str) {
    eventually(words, || reader.get(path).text().contains(words));
}

fn problems(class: &Class) -> String {
    class.read("/exercises")["problems"].to_string()
}

#[test]
fn a_change_is_served_without_a_restart_and_an_attempt_keeps_its_revision() {
    let (app, course) = department();
    let class = app.teacher().new_class("9A");
    let ada = class.student("Ada");
    let before = ada.submit("ends", DOUBLES);
    course.write("lists/ends/statement.md", "Twice `n`.");
    until_it_says(&ada, "/exercises/ends", "Twice");
    assert_ne!(ada.submit("ends", DOUBLES)["revision"], before["revision"]);

    let then = format!("/exercises/ends/revisions/{}", before["revision"].as_str().unwrap());
    assert_eq!(
        class
            .teacher
            .page(&format!("/students/{}/exercises/ends", ada.id))
            .matches("/revisions/")
            .count(),
        1
    );
    fs::remove_dir_all(course.path("lists")).unwrap();
    eventually("the unit is gone", || ada.get("/exercises/ends").status == 404);
    assert!(class.teacher.page(&then).contains("Double <code>n</code>"));
}

#[test]
fn wording_a_groups_name_and_a_comment_offer_no_regrade_but_a_test_does() {
    let (app, course) = department();
    let class = app.teacher().new_class("9A");
    let ada = class.student("Ada");
    ada.submit("ends", DOUBLES);
    course.edit(
        "lists/ends/reference.py",
        "    return n * 2",
        "    \"\"\"Twice.\"\"\"\n\n    return n * 2  # Easy",
    );
    course.edit(
        "lists/ends/exercise.toml",
        "name = 'Numbers'",
        "# Renamed\nname = 'Small numbers'",
    );
    course.write("lists/ends/statement.md", "Twice `n`.");
    until_it_says(&ada, "/exercises/ends", "Twice");
    let regrade = || {
        class.teacher.post(&class.route("/exercises/ends/regrade"), json!({})).expect(202).json()
    };
    for _ in 0..2 {
        assert!(!class.page("/exercises").contains("regrade") && regrade()["total"] == 0);
        assert_eq!(
            class.read("/exercises/ends")["groups"],
            json!([{"name": "Small numbers", "passed": 1}])
        );
        app.restart();
    }

    course.edit("lists/ends/exercise.toml", "[5]", "[6]");
    eventually("a regrade is offered", || {
        class.page("/exercises?unit=hanoi").contains("review a regrade")
    });
    assert_eq!(regrade()["total"], 1);
}

#[test]
fn a_broken_change_leaves_the_last_good_revision_serving_and_tells_teachers_why() {
    let (app, course) = department();
    course.write("lists/ends/graph.png", "PNG").write("lists/ends/statement.md", "![](graph.png)");
    app.restart();
    let class = app.teacher().new_class("9A");
    let ada = class.student("Ada");
    let seen = || ["/", "/exercises/ends", "/lessons/slices"].map(|path| ada.page(path));
    ada.submit("ends", DOUBLES);
    let good = seen();
    for (file, broken, why) in [
        ("lists/ends/exercise.toml", Some("title = "), "exercise.toml:1"),
        ("lists/ends/reference.py", Some("def double(n): return 1 / 0"), "ZeroDivisionError"),
        ("lists/ends/graph.png", None, "the picture graph.png is missing"),
        ("lists/lessons/slices.md", Some("No title"), "slices.md:1"),
        ("lists/unit.toml", Some("format = 1\ntitle = 'X'\nitems = ['edns']"), "edns is listed"),
        (
            "mock/unit.toml",
            Some("format = 1\ntitle = 'X'\nprivat = true\nitems = ['paper-one']"),
            "privat",
        ),
    ] {
        let whole = fs::read(course.path(file)).unwrap();
        match broken {
            Some(text) => drop(course.write(file, text)),
            None => fs::remove_file(course.path(file)).unwrap(),
        }
        eventually(why, || problems(&class).contains(why));
        if file.ends_with("exercise.toml") {
            app.restart();
        }
        assert!(class.page("/exercises").contains(why) && class.page("").contains("left out"));
        assert_eq!(seen(), good, "{file}");
        assert_eq!(ada.submit("ends", DOUBLES)["report"]["verdict"], "passed");
        course.write(file, whole);
    }
    eventually("all is mended", || problems(&class) == "[]");
}

#[test]
fn a_folder_that_goes_away_is_still_served() {
    let (app, course) = department();
    let class = app.teacher().new_class("9A");
    let elsewhere = Course::new();
    fs::rename(course.path(""), elsewhere.path("moved")).unwrap();
    eventually("teachers are told", || problems(&class).contains("cannot read"));
    class.student("Ada").submit("ends", DOUBLES);
    fs::rename(elsewhere.path("moved"), course.flags()[1]).unwrap();
    eventually("it is back", || problems(&class) == "[]");
}

#[test]
fn what_may_be_private_is_never_served_by_mistake() {
    let course = Course::new();
    course.unit("mock", true, &["paper-one", "lessons/rubric"]).edit(
        "mock/unit.toml",
        "true",
        "yes",
    );
    course.unit("final", true, &["paper-two"]).exercise("final/unlisted").exercise("paper-two");
    course.unit("resit", true, &["paper-three"]);
    for folder in [course.path(""), course.path("resit")] {
        let app = TestApp::with(&["--exercises", folder.to_str().unwrap()]);
        for path in ["paper-one", "paper-two", "paper-three", "unlisted"] {
            app.nobody().get(&format!("/exercises/{path}")).expect(404);
        }
        app.nobody().get("/lessons/rubric").expect(404);
    }
}

#[test]
fn a_server_that_never_saw_an_exercise_grades_a_waiting_attempt_by_its_revision() {
    let (app, _course) = department();
    let ada = app.teacher().new_class("9A").student("Ada");
    let id = ada.submit("ends", TRIPLES)["id"].as_str().unwrap().to_owned();
    app.server().kill();
    app.sql("DELETE FROM standings; UPDATE attempts SET status = 'queued', report = NULL, lease_until = 1");
    let other = app.replica(&[]);
    let attempt =
        ada.at(&other).send("GET", &format!("/api/v1/attempts/{id}"), &[("prefer", "wait=30")], "");
    assert_eq!(attempt.json()["report"]["verdict"], "wrong_answer");
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn every_replica_serves_a_change_that_one_of_them_has_found() {
    let [mine, theirs] = [(); 2].map(|()| Course::new());
    for course in [&mine, &theirs] {
        course.unit("lists", false, &["ends"]);
    }
    let one = TestApp::on(Database::postgres().into(), &mine.flags());
    let other = one.replica(&theirs.flags());
    let mut class = one.teacher().new_class("9A");
    let ada = class.student("Ada").at(&other);
    class.teacher = class.teacher.at(&other);

    mine.unit("loops", false, &["lessons/counting"]).write("loops/lessons/a.png", "PNG");
    mine.write("loops/lessons/counting.md", "# Counting\n\n![](a.png)")
        .write("lists/ends/reference.py", TRIPLES);
    mine.write("lists/ends/statement.md", "Thrice");
    until_it_says(&ada, "/exercises/ends", "Thrice");
    assert_eq!(ada.submit("ends", TRIPLES)["report"]["verdict"], "passed");
    assert!(ada.page("/lessons/counting").contains("/pictures/"));

    mine.write("lists/ends/exercise.toml", "title = ");
    eventually("the other tells teachers too", || problems(&class).contains("exercise.toml:1"));
    assert!(ada.page("/exercises/ends").contains("Thrice"));
}

#[test]
fn a_data_file_is_shown_opened_by_run_and_taken_up_when_it_changes() {
    let (app, course) = department();
    let class = app.teacher().new_class("9A");
    let ada = class.student("Ada");
    let program = json!({"source": "print(open('a/b/notes.txt').read())"});
    for text in ["first", "<second>"] {
        course.write("lists/ends/files/a/b/notes.txt", text);
        until_it_says(&ada, "/exercises/ends", &text.replace('<', "&#60;").replace('>', "&#62;"));
        let run = ada.post("/api/v1/exercises/ends/runs", program.clone()).expect(200).json();
        assert_eq!(run["output"][0]["text"], format!("{text}\n"));
    }
    let elsewhere = ada.post("/api/v1/runs", program).expect(200).json();
    assert_eq!(elsewhere["end"]["verdict"], "runtime_error");
}
