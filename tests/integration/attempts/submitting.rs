use serde_json::{Value, json};

use super::{app_with_ada, hand_in, outcome};
use crate::harness::{Database, RIGHT, TestApp, WRONG, eventually};

#[test]
fn anyone_can_list_the_exercises() {
    let listed = TestApp::start().nobody().get("/api/v1/exercises").expect(200).json();
    let stars = |slug| {
        listed["exercises"].as_array().unwrap().iter().find(|it| it["slug"] == slug).unwrap()["stars"].clone()
    };
    assert_eq!(["smallest-disk", "which-disk", "peg-of"].map(stars), [1, 2, 3]);
}

#[test]
fn an_attempt_is_graded_and_its_teacher_sees_it_after_a_restart() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let ada = teacher.new_class("7B").student("Ada");
    let attempt = ada.submit("which-disk", RIGHT);
    assert_eq!(
        [&attempt["status"], &attempt["source"], &attempt["report"]["verdict"]],
        ["graded", RIGHT, "passed"]
    );

    app.restart();
    let path = format!("/api/v1/attempts/{}", attempt["id"].as_str().unwrap());
    assert_eq!(ada.get(&path).expect(200).json(), attempt);
    assert_eq!(teacher.get(&path).expect(200).json(), attempt);
}

#[test]
fn an_asynchronous_attempt_is_acknowledged_and_then_graded() {
    let (_app, ada) = app_with_ada(&[]);
    let queued = hand_in(&ada, WRONG).expect(202);
    assert_eq!(
        [&queued.json()["status"], &queued.json()["report"]],
        [&json!("queued"), &Value::Null]
    );
    assert_eq!(queued.header("location"), format!("/api/v1/attempts/{}", queued.field("id")));
    assert_eq!(outcome(&ada, &queued.field("id"))["report"]["verdict"], "wrong_answer");
}

#[test]
fn a_result_records_what_judged_it_and_keeps_hidden_cases_from_the_student() {
    let (app, ada) = app_with_ada(&[]);
    let attempt = ada.submit("which-disk", WRONG);
    assert_eq!(
        attempt["report"]["mistake"]["name"],
        app.database.value::<String>("SELECT mistake FROM attempts")
    );
    assert!(!app.database.value::<String>("SELECT version FROM attempts").is_empty());
    let hidden: Vec<Value> =
        serde_json::from_str(&app.database.value::<String>("SELECT hidden_failures FROM attempts"))
            .unwrap();
    let longest = hidden
        .iter()
        .map(|case| case["call"].as_str().unwrap())
        .max_by_key(|call| call.len())
        .unwrap();
    assert!(!attempt.to_string().contains(longest), "{longest}");
}

#[test]
fn the_seed_follows_from_the_school_the_exercise_and_the_source() {
    let seeds = || {
        // Copies of one database would be one school.
        let app = TestApp::on(Database::new().into(), &[]);
        let ada = app.teacher().new_class("7B").student("Ada");
        for (slug, source) in [("which-disk", RIGHT), ("which-disk", WRONG), ("peg-of", RIGHT)] {
            ada.submit(slug, source);
        }
        app.restart();
        ada.submit("which-disk", RIGHT);
        app.database.values::<i64>("SELECT seed FROM attempts ORDER BY id")
    };
    let (ours, theirs) = (seeds(), seeds());
    assert_eq!(ours[0], ours[3]);
    assert!(![ours[1], ours[2], theirs[0]].contains(&ours[0]));
}

#[test]
fn earlier_attempts_are_listed_newest_first_for_their_author_alone() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let ids = [WRONG, RIGHT].map(|source| ada.submit("which-disk", source)["id"].clone());
    ben.submit("which-disk", RIGHT);
    ada.submit("peg-of", RIGHT);
    let listed = ada.get("/api/v1/exercises/which-disk/attempts").expect(200).json();
    let listed: Vec<_> = listed["attempts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["id"], it["verdict"]]))
        .collect();
    assert_eq!(listed, [json!([ids[1], "passed"]), json!([ids[0], "wrong_answer"])]);
}

#[test]
fn a_standing_keeps_the_best_and_the_last_and_what_was_on_time() {
    let (app, ada) = app_with_ada(&[]);
    assert_eq!(ada.submit("which-disk", WRONG)["late"], false);
    app.sql("INSERT INTO class_exercises (class_id, exercise, due_at) SELECT id, 'which-disk', 1 FROM classes");
    let (best, last) = (ada.submit("which-disk", RIGHT), ada.submit("which-disk", "def ("));
    assert_eq!(best["late"], true);
    let (best, last) = (best["id"].as_str().unwrap(), last["id"].as_str().unwrap());
    let expected = format!(
        "SELECT COUNT(*) FROM standings WHERE attempts = 3 AND best_score = 1 AND best_on_time_score = 0
         AND best_attempt_id = '{best}' AND last_attempt_id = '{last}' AND last_verdict = 'syntax_error'
         AND first_at = (SELECT MIN(created_at) FROM attempts) AND last_at = (SELECT MAX(created_at) FROM attempts)
         AND solved_at = (SELECT created_at FROM attempts WHERE id = '{best}')"
    );
    assert_eq!(app.count(&expected), 1);

    // Strays are taken in the order in which their leases ran out: here, the last one first.
    super::strand(
        &app,
        "lease_until = 1000000 - (created_at - (SELECT MIN(created_at) FROM attempts))",
    );
    eventually("they are graded again", || {
        app.count("SELECT COUNT(*) FROM attempts WHERE status = 'graded'") == 3
    });
    assert_eq!(app.count(&expected), 1);
}

#[test]
fn a_closed_exercise_refuses_its_class_and_nobody_else() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (closed, open) = (teacher.new_class("7B"), teacher.new_class("7C"));
    app.sql(&format!(
        "INSERT INTO class_exercises (class_id, exercise, is_open) VALUES ('{}', 'which-disk', 0)",
        closed.id
    ));
    let ada = closed.student("Ada");
    assert!(hand_in(&ada, RIGHT).expect(403).field("detail").contains("closed"));
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 0);
    ada.submit("peg-of", RIGHT);
    open.student("Ben").submit("which-disk", RIGHT);
    teacher.submit("which-disk", RIGHT);
}

#[test]
fn a_teachers_or_a_guests_attempt_counts_for_nobody() {
    let app = TestApp::with(&["--guests"]);
    let (teacher, guest) = (app.teacher(), app.nobody());
    teacher.new_class("7B").student("Ada");
    let [teachers, guests] = [&teacher, &guest]
        .map(|who| who.submit("which-disk", RIGHT)["id"].as_str().unwrap().to_owned());
    assert_eq!(app.count("SELECT COUNT(*) FROM standings"), 0);
    assert_eq!(outcome(&teacher, &teachers)["report"]["score"], 1.0);
    assert_eq!(outcome(&guest, &guests)["report"]["score"], 1.0);
    guest.get(&format!("/api/v1/attempts/{teachers}")).expect(404);
    hand_in(&guest.with_token("a bad token"), RIGHT).expect(401);

    app.sql("UPDATE attempts SET created_at = 1");
    app.restart();
    eventually("the guest's old attempt is forgotten", || {
        app.database.values::<String>("SELECT id FROM attempts") == [&*teachers]
    });
}

#[test]
fn the_same_idempotency_key_counts_once_even_when_sent_at_the_same_time() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let key = [("idempotency-key", "press-1"), ("prefer", "wait=30")];
    let answers: Vec<Value> = std::thread::scope(|threads| {
        let send = || ada.attempt("which-disk", RIGHT, &key).unwrap().expect(201).json();
        [(); 6].map(|()| threads.spawn(send)).into_iter().map(|sent| sent.join().unwrap()).collect()
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    app.restart();
    assert_eq!(ada.attempt("which-disk", RIGHT, &key).unwrap().json(), answers[0]);
    assert_eq!(app.count("SELECT attempts FROM standings"), 1);

    ada.attempt("which-disk", WRONG, &key).unwrap().expect(422);
    assert_ne!(
        ben.attempt("which-disk", RIGHT, &key).unwrap().expect(201).json()["id"],
        answers[0]["id"]
    );
}
