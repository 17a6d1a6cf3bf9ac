//! Marks go back to the course: all of them, each once, whatever goes wrong on the way.

use std::sync::Arc;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Browser;
use super::platform::{AGS, COURSE, SUBMISSION, Scene, claim, instructor, learner};
use super::site::{answer, with};
use crate::harness::{Class, Client, Database, RIGHT, TestApp, WRONG, eventually};

const TASK: &str = "which-disk";
const GRADES: &str = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint";

fn override_of(student: &Client) -> String {
    format!("/api/v1/students/{}/exercises/{TASK}/override", student.get("/api/v1/me").field("id"))
}

pub(super) fn set_by_hand(class: &Class, student: &Client, score: f64) {
    class
        .teacher
        .put(&override_of(student), json!({"score": score, "reason": "On paper"}))
        .expect(200);
}

/// Waits until the teacher sees the first link's first score in this state, for this reason.
#[track_caller]
pub(super) fn await_state(class: &Class, state: &str, reason: &str) {
    eventually(&format!("a mark is {state}: {reason}"), || {
        let score = &class.read("/course")["links"][0]["scores"][0];
        score["state"] == state && score["problem"].as_str().unwrap_or_default().contains(reason)
    });
}

pub(super) fn await_quiet(app: &TestApp) {
    let left = "SELECT (SELECT COUNT(*) FROM outbox) + (SELECT COUNT(next_try_at) FROM lti_scores)";
    eventually("nothing is left to send", || app.count(left) == 0);
}

#[test]
fn results_overrides_and_their_removal_arrive_and_an_unchanged_mark_is_not_sent_again() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let [ada, ben] = ["Ada", "Ben"].map(|name| scene.student(name, TASK));
    let attempt = ada.submit(TASK, RIGHT);
    let score = platform.await_score(TASK, "ada", json!(100));
    assert_eq!(score["submission"]["submittedAt"], attempt["created_at"]);
    assert_eq!(score["scoreMaximum"], 100);
    ada.submit(TASK, WRONG);
    await_quiet(app);

    set_by_hand(class, &ada, 0.575);
    set_by_hand(class, &ben, 0.5);
    platform.await_score(TASK, "ada", json!(57.5));
    platform.await_score(TASK, "ben", json!(50));
    for student in [&ada, &ben] {
        class.teacher.delete(&override_of(student)).expect(204);
    }
    platform.await_score(TASK, "ada", json!(100));
    assert_eq!(platform.await_score(TASK, "ben", Value::Null)["activityProgress"], "Initialized");
    await_quiet(app);
    assert_eq!(platform.scores(TASK, "ada").len(), 3);
    assert_eq!((platform.asked("POST /7b/columns") - 5, platform.state().conflicts), (1, 0));
    assert!(class.page("/course").contains("2 sent"));
    assert!(!app.server().log().contains("access-token"));
}

#[test]
fn a_regrade_a_due_date_an_extension_and_the_rule_for_late_work_each_move_the_mark() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let ada = scene.student("Ada", TASK);
    let earned = ada.submit(TASK, "")["report"]["score"].clone();
    await_quiet(app);
    app.sql(
        "UPDATE attempts SET version = 'old', score = 0.5; UPDATE standings SET best_score = 0.5",
    );
    class.teacher.post(&class.route("/course/scores"), json!({})).expect(202);
    platform.await_score(TASK, "ada", json!(50));
    let regrade = "/exercises/which-disk/regrade";
    class.teacher.post(&class.route(regrade), json!({})).expect(202);
    eventually("the preview is ready", || class.read(regrade)["status"] == "ready");
    class
        .teacher
        .post(&class.route(&format!("{regrade}/apply")), json!({"never_lower": false}))
        .expect(202);
    assert_eq!(platform.await_score(TASK, "ada", earned)[SUBMISSION]["new_submission"], false);

    ada.submit(TASK, RIGHT);
    class.change("", json!({"late_counts": false})).expect(200);
    platform.await_score(TASK, "ada", json!(100));
    class.change("/exercises/which-disk", json!({"due_at": "2020-01-01"})).expect(200);
    platform.await_score(TASK, "ada", Value::Null);
    let extension = override_of(&ada).replace("override", "extension");
    class.teacher.put(&extension, json!({"due_at": "2100-01-01"})).expect(200);
    platform.await_score(TASK, "ada", json!(100));
    class.teacher.delete(&extension).expect(204);
    platform.await_score(TASK, "ada", Value::Null);
    class.change("", json!({"late_counts": true})).expect(200);
    platform.await_score(TASK, "ada", json!(100));
}

#[test]
fn a_units_mark_is_the_mean_of_what_is_set() {
    let scene = Scene::new();
    scene.student("Ada", "units/hanoi").submit(TASK, RIGHT);
    scene.platform.await_score("units/hanoi", "ada", json!(14.29));
    scene.class.change("/exercises/peg-of", json!({"set": false})).expect(200);
    scene.platform.await_score("units/hanoi", "ada", json!(16.67));
}

#[test]
fn points_reach_the_course_and_work_that_waits_is_not_sent_as_a_zero() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let unit = class.teacher.new_unit("Paper");
    let rubric = "kind = 'written'\nrubric = [{ name = 'Why', points = 6 }]";
    for (slug, keys) in [("sum", "kind = 'short'\npoints = 2"), ("why", rubric)] {
        let manifest = format!("format = 1\ntitle = 'Q'\nstars = 1\n{keys}");
        let files =
            json!({"exercise.toml": manifest, "statement.md": "Well?", "reference.py": "print(4)"});
        class.teacher.write(Some(&unit), slug, files);
    }
    let link = format!("units/{unit}");
    let picked = platform.pick(app, COURSE, &link).to_string();
    assert!(picked.contains(r#""scoreMaximum":8"#), "{picked}");
    let ada = scene.student("Ada", &link);
    ada.submit("why", "Because.");
    ada.submit("sum", "4");
    await_quiet(app);
    let rubric = override_of(&ada).replace(TASK, "why").replace("override", "rubric");
    class.teacher.put(&rubric, json!({"points": [3]})).expect(200);
    await_quiet(app);
    let sent = platform.scores(&link, "ada");
    assert!(sent.len() == 1 && sent[0]["gradingProgress"] == "PendingManual", "{sent:?}");
    assert!(sent[0].get("scoreGiven").is_none());

    class.release();
    assert_eq!(platform.await_score(&link, "ada", json!(5))["scoreMaximum"], 8);
}

#[test]
fn quick_changes_are_merged_into_one_send() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let ada = scene.student("Ada", TASK);
    set_by_hand(class, &ada, 0.01);
    await_state(class, "sent", "");
    await_quiet(app);

    // Dating the last send an hour ahead makes these changes quick on any machine.
    app.sql("UPDATE lti_scores SET tried_at = tried_at + 3600000");
    for hundredths in 2..=60 {
        set_by_hand(class, &ada, f64::from(hundredths) / 100.0);
    }
    eventually("every change is read", || app.count("SELECT COUNT(*) FROM outbox") == 0);
    assert_eq!(platform.asked("POST /7b/columns/"), 1);
    app.sql(
        "UPDATE lti_scores SET tried_at = tried_at - 3600000, next_try_at = next_try_at - 3600000",
    );
    platform.await_score(TASK, "ada", json!(60));
    await_quiet(app);
    assert_eq!(platform.asked("POST /7b/columns/"), 2);
}

#[test]
fn two_sends_of_a_changing_mark_are_never_stamped_in_one_second() {
    let scene = Scene::new();
    let ada = scene.student("Ada", TASK);
    for hundredths in 1..=60 {
        set_by_hand(&scene.class, &ada, f64::from(hundredths) / 100.0);
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    scene.platform.await_score(TASK, "ada", json!(60));
    assert_eq!(scene.platform.state().conflicts, 0);
}

#[test]
fn a_mark_outlasts_a_platform_that_is_down_and_a_server_that_is_killed() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let ada = scene.student("Ada", TASK);
    platform.fail(|_| Some(answer(503, json!({}))));
    let attempt = ada.submit(TASK, RIGHT);
    app.restart();
    await_state(class, "waiting", "503");
    assert!(class.page("/course").contains("Pegboard keeps trying"));

    // As after a day of tries.
    app.server().kill();
    app.sql("UPDATE lti_scores SET failures = 300, next_try_at = 0");
    app.restart();
    eventually("it is tried again", || app.count("SELECT failures FROM lti_scores") > 300);
    let wait = app.count("SELECT next_try_at - tried_at FROM lti_scores");
    assert!((290_000..=300_000).contains(&wait), "{wait}");
    platform.recover();
    app.sql("UPDATE lti_scores SET next_try_at = 0");
    assert_eq!(
        platform.await_score(TASK, "ada", json!(100))["submission"]["submittedAt"],
        attempt["created_at"]
    );
    await_state(class, "sent", "");
    assert_eq!(platform.scores(TASK, "ada").len(), 1);
}

#[test]
fn a_mark_is_not_stored_without_its_row_in_the_outbox() {
    let scene = Scene::on(TestApp::on(Arc::new(Database::sqlite()), &[]));
    let ada = scene.student("Ada", TASK);
    scene.app.sql(
        "CREATE TRIGGER broken BEFORE INSERT ON outbox BEGIN SELECT RAISE(ABORT, 'broken'); END",
    );
    scene
        .class
        .teacher
        .put(&override_of(&ada), json!({"score": 1, "reason": "On paper"}))
        .expect(500);
    ada.attempt(TASK, RIGHT, &[("prefer", "wait=2")]).unwrap();
    assert_eq!(
        scene
            .app
            .count("SELECT (SELECT COUNT(*) FROM overrides) + (SELECT COUNT(*) FROM standings)"),
        0
    );
    scene.app.sql("DROP TRIGGER broken");
    scene.platform.await_score(TASK, "ada", json!(100));
}

#[test]
fn a_score_for_somebody_who_has_left_is_refused_once_and_holds_nobody_up() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let [ada, ben] = ["Ada", "Ben"].map(|name| scene.student(name, TASK));
    platform.state().members.remove(0);
    platform.visit(app, instructor(), TASK).submit(TASK, RIGHT);
    ada.submit(TASK, RIGHT);
    ben.submit(TASK, RIGHT);
    platform.await_score(TASK, "ben", json!(100));
    await_state(class, "refused", "User not found in course");
    await_quiet(app);
    assert_eq!(platform.asked("POST /7b/columns/"), 2);
    assert!(class.page("").contains("has refused 1 mark"));

    platform.enrol([learner("Ada")]);
    class.teacher.post(&class.route("/course/scores"), json!({})).expect(202);
    platform.await_score(TASK, "ada", json!(100));
}

#[test]
fn a_conflict_and_a_token_that_has_ended_are_tried_again() {
    let scene = Scene::new();
    let ada = scene.student("Ada", TASK);
    scene.platform.fail(|request| request.path.ends_with("scores").then(|| answer(409, json!({}))));
    ada.submit(TASK, RIGHT);
    await_state(&scene.class, "waiting", "409");
    scene.platform.state().tokens.clear();
    scene.platform.recover();
    scene.platform.await_score(TASK, "ada", json!(100));
}

#[test]
fn a_column_that_exists_is_used_even_on_a_later_page_and_before_anybody_opens_its_link() {
    let scene = Scene::new();
    let Scene { app, platform, .. } = &scene;
    for link in ["a", "b", "c", TASK] {
        platform.state().add_column(COURSE, json!({"resourceLinkId": link}));
    }
    platform.pick(app, COURSE, "peg-of");
    let ada = scene.student("Ada", TASK);
    ada.submit(TASK, RIGHT);
    ada.submit("peg-of", "");
    platform.await_score(TASK, "ada", json!(100));
    await_state(&scene.class, "waiting", "no column for this yet");
    platform
        .state()
        .add_column(COURSE, json!({"resourceLinkId": "picked", "resourceId": "peg-of"}));
    platform.await_score("picked", "ada", json!(0));

    let opened = with(
        platform.link(learner("Ada"), COURSE, "peg-of"),
        json!({claim("resource_link"): {"id": "picked"}}),
    );
    platform.launch(&Browser::new(app), opened);
    assert_eq!(platform.state().columns.len(), 5);
    assert_eq!(scene.class.read("/course")["links"].as_array().unwrap().len(), 2);
}

#[test]
fn a_link_that_takes_no_marks_says_so_until_a_launch_names_its_column() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    platform.enrol([learner("Ada")]);
    let window = Browser::new(app);
    let launch = |grades| {
        platform.launch(
            &window,
            with(platform.link(learner("Ada"), COURSE, TASK), json!({GRADES: grades})),
        )
    };
    launch(Value::Null);
    window.person().submit(TASK, RIGHT);
    await_state(class, "refused", "takes no marks");
    let column = platform.state().add_column(COURSE, json!({"resourceLinkId": TASK}));
    launch(json!({"scope": [format!("{AGS}/score")], "lineitem": column}));
    platform.await_score(TASK, "ada", json!(100));
    assert_eq!(platform.asked("GET /7b/columns"), 0);
}

#[test]
fn work_that_was_done_with_a_card_is_sent_once_the_course_knows_the_student() {
    let Scene { app, platform, class, .. } = &Scene::new();
    class.change("/exercises/which-disk", json!({"set": true})).expect(200);
    class.student("Ada Okafor").submit(TASK, RIGHT);
    platform.visit(app, instructor(), TASK);
    await_state(class, "waiting", "does not know who they are");
    platform.enrol([learner("Ada Okafor")]);
    class.teacher.post(&class.route("/course/members"), json!({})).expect(200);
    platform.await_score(TASK, "ada", json!(100));
}

#[test]
fn a_student_who_moves_class_takes_their_marks_to_its_course() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let other = platform.open_course(app, "9c");
    platform.launch(&Browser::new(app), platform.link(instructor(), "9c", TASK));
    let ada = scene.student("Ada", TASK);
    ada.submit(TASK, RIGHT);
    await_state(class, "sent", "");
    let id = ada.get("/api/v1/me").field("id");
    class
        .teacher
        .patch(&format!("/api/v1/students/{id}"), json!({"class_id": other.id}))
        .expect(200);
    await_state(&other, "sent", "");
    assert_eq!(class.read("/course")["links"][0]["scores"], json!([]));
}

#[test]
fn after_any_changes_and_outages_the_course_has_the_marks_of_the_class() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let students = ["ada", "ben", "kim"].map(|name| scene.student(name, TASK));
    let mut random = StdRng::seed_from_u64(17);
    for _ in 0..60 {
        let student = students.choose(&mut random).unwrap();
        match random.random_range(0..16) {
            0..4 => drop(student.submit(TASK, [RIGHT, WRONG].choose(&mut random).unwrap())),
            4..8 => set_by_hand(class, student, f64::from(random.random_range(0..=4)) / 4.0),
            8..11 => drop(class.teacher.delete(&override_of(student)).expect(204)),
            11 => platform.fail(|_| Some(answer(502, json!({})))),
            12 | 13 => platform.recover(),
            _ => std::thread::sleep(std::time::Duration::from_millis(600)),
        }
    }
    app.restart();
    platform.recover();
    await_quiet(app);
    for row in class.read("/progress")["students"].as_array().unwrap() {
        let cell = &row["exercises"][TASK];
        let best = cell["best_score"].as_f64().filter(|_| cell["attempts"] != 0);
        let mark = cell["override"].as_f64().or(best).map(|mark| mark * 100.0);
        let sent = platform.scores(TASK, row["name"].as_str().unwrap()).pop();
        assert_eq!(sent.and_then(|score| score["scoreGiven"].as_f64()), mark, "{row}");
    }
}

#[test]
#[ignore = "needs Postgres"]
fn replicas_send_each_mark_once() {
    let scene = Scene::on(TestApp::on(Arc::new(Database::postgres()), &[]));
    let replicas = [(); 2].map(|()| scene.app.replica(&[]));
    let subjects: Vec<_> = (0..30).map(|number| format!("pupil{number}")).collect();
    let students: Vec<_> = subjects.iter().map(|name| scene.student(name, TASK)).collect();
    scene.platform.fail(|_| {
        std::thread::sleep(std::time::Duration::from_millis(400));
        None
    });
    for (student, replica) in students.iter().zip(replicas.iter().cycle()) {
        student.at(replica).submit(TASK, RIGHT);
    }
    await_quiet(&scene.app);
    assert!(subjects.iter().all(|subject| scene.platform.scores(TASK, subject).len() == 1));
    assert_eq!(
        [scene.platform.asked("POST /7b/columns/"), scene.platform.state().columns.len()],
        [30, 1]
    );
}
