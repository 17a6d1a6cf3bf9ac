use std::time::{Duration, Instant};

use crate::attempts::nothing_lost::{
    NO_RATE_LIMIT, age_leases, assert_each_gets_one_result, under_load,
};
use crate::attempts::{hand_in, outcome};
use crate::harness::{Database, RIGHT, TestApp, eventually};

fn two_replicas() -> (TestApp, TestApp) {
    let one = TestApp::on(Database::postgres().into(), &NO_RATE_LIMIT);
    let other = one.replica(&NO_RATE_LIMIT);
    (one, other)
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn replicas_may_start_together_on_an_empty_database() {
    let database = std::sync::Arc::new(Database::postgres());
    let replicas = std::thread::scope(|threads| {
        [(); 3]
            .map(|()| threads.spawn(|| TestApp::on(database.clone(), &[])))
            .map(|start| start.join().unwrap())
    });
    let teacher = replicas[0].teacher();
    for replica in &replicas {
        teacher.at(replica).submit("which-disk", RIGHT);
    }
    assert_eq!(replicas[0].count("SELECT COUNT(DISTINCT seed) FROM attempts"), 1);
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn sign_ins_their_limits_and_idempotency_keys_hold_across_replicas() {
    let (one, other) = two_replicas();
    let mut class = one.teacher().new_class("7B");
    let ada = class.student("Ada");
    let key = [("idempotency-key", "press-1"), ("prefer", "wait=30")];
    let ids = [&one, &other]
        .map(|app| ada.at(app).attempt("which-disk", RIGHT, &key).unwrap().expect(201).field("id"));
    assert_eq!(ids[0], ids[1]);

    for app in [&one, &other].repeat(5) {
        class.teacher = class.teacher.at(app);
        class.sign_in("Ada", "a guess").expect(401);
    }
    class.sign_in("Ada", &ada.secret).expect(429);
    ada.at(&other).send("POST", "/api/v1/sign-out", &[], "").expect(204);
    ada.at(&one).get("/api/v1/me").expect(401);
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn the_live_view_on_one_replica_shows_work_done_on_another() {
    let (one, other) = two_replicas();
    let class = one.teacher().new_class("7B");
    let ada = class.student("Ada");
    let mut events =
        class.teacher.at(&other).stream(&format!("/api/v1/classes/{}/events", class.id));
    let mut next_event = || events.find(|line| line.starts_with("data:")).unwrap();
    next_event();
    let id = hand_in(&ada, RIGHT).expect(202).field("id");
    assert_eq!(outcome(&ada.at(&other), &id)["status"], "graded");
    let graded = Instant::now();
    next_event();
    assert!(graded.elapsed() < Duration::from_secs(10), "that was only the stream's own pulse");
    let progress = class.teacher.at(&other).get(&format!("/api/v1/classes/{}/progress", class.id));
    assert_eq!(progress.json()["students"][0]["exercises"]["which-disk"]["best_score"], 1.0);
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn a_replica_finishes_the_work_of_one_that_was_killed() {
    let (one, other) = two_replicas();
    let acknowledged = under_load(&one, &one.teacher(), || one.server().kill());
    age_leases(&other);
    assert_each_gets_one_result(&other, &acknowledged);
    assert!(other.count("SELECT COUNT(*) FROM attempts WHERE tries = 2") > 0);
}

#[cfg(unix)]
#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn a_replica_that_froze_and_lost_its_leases_stores_no_second_result() {
    let (one, other) = two_replicas();
    let acknowledged = under_load(&one, &one.teacher(), || {
        one.server().signal("STOP");
        eventually("the other takes over", || {
            other.count("SELECT COUNT(*) FROM attempts WHERE tries = 2 AND status = 'graded'") > 5
        });
        one.server().signal("CONT");
    });
    one.server().signal("TERM");
    assert!(one.server().wait().success());
    assert_each_gets_one_result(&other, &acknowledged);
}
