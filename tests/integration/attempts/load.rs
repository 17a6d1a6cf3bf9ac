use super::{app_with_ada, hand_in, long_and_right, outcome, wait_for_empty_queue};
use crate::harness::{ENDLESS, RIGHT, Reply, TestApp, eventually};

/// Sends endless loops until one is refused, and gives how many were not.
fn until_refused(mut send: impl FnMut(usize) -> Reply) -> (usize, Reply) {
    let (accepted, refusal) =
        (0..500).map(|sent| (sent, send(sent))).find(|(_, reply)| reply.status != 202).unwrap();
    let refusal = refusal.expect(429);
    assert!(refusal.header("retry-after").parse::<u32>().unwrap() >= 1);
    (accepted, refusal)
}

#[test]
fn a_student_may_send_a_burst_and_is_then_asked_to_wait() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let (accepted, _) = until_refused(|_| hand_in(&ada, RIGHT));
    assert!(accepted >= 60, "{accepted}");
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), accepted as i64);
    ben.submit("which-disk", RIGHT);
}

#[test]
fn guests_are_limited_too() {
    let (app, ada) = app_with_ada(&["--guests", "--attempts-per-minute", "2"]);
    assert_eq!(until_refused(|_| hand_in(&app.nobody(), RIGHT)).0, 2);
    ada.submit("which-disk", RIGHT);
}

#[test]
fn a_full_queue_refuses_until_it_has_room_again() {
    let (app, ada) = app_with_ada(&["--queue-limit", "3", "--attempts-per-minute", "1000"]);
    let (accepted, refusal) = until_refused(|_| hand_in(&ada, ENDLESS));
    assert!(accepted >= 3 && refusal.field("detail").contains("waiting"));
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), accepted as i64);
    wait_for_empty_queue(&app);
    ada.submit("which-disk", RIGHT);
}

#[test]
fn endless_loops_delay_a_classmate_by_one_run_at_most() {
    let app = TestApp::with(&["--workers", "1"]);
    let class = app.teacher().new_class("7B");
    let (looper, ada) = (class.student("Looper"), class.student("Ada"));
    std::thread::scope(|threads| {
        (0..40).for_each(|_| drop(threads.spawn(|| hand_in(&looper, ENDLESS).expect(202))))
    });
    let adas = hand_in(&ada, RIGHT).expect(202).field("id");
    let acknowledged = jiff::Timestamp::now().as_millisecond();
    wait_for_empty_queue(&app);

    let loops = |when: &str| {
        app.count(&format!("SELECT COUNT(*) FROM attempts, (SELECT graded_at AS hers FROM attempts WHERE id = '{adas}') ada WHERE {when}"))
    };
    assert!(loops("graded_at > hers") > 10, "there was no backlog to overtake");
    // One was running, and the result of one more may have been on its way to the database.
    assert!(loops(&format!("graded_at > {acknowledged} AND graded_at < hers")) <= 2);
}

#[test]
fn one_persons_event_streams_are_limited() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let path = format!("/api/v1/classes/{}/events", class.id);
    let open: Vec<_> = (0..16).map(|_| class.teacher.stream(&path)).collect();
    class.teacher.get(&path).expect(429);
    drop(open);
    eventually("the places are free again", || class.teacher.get(&path).status == 200);
}

#[test]
fn a_right_answer_overtakes_the_endless_loops_of_a_whole_class() {
    let app = TestApp::with(&["--workers", "1"]);
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let loopers: Vec<_> = (0..8).map(|number| class.student(&format!("Looper {number}"))).collect();
    let endless = format!("{RIGHT}\nwhile True: pass");
    let loops: Vec<_> = loopers.iter().map(|it| hand_in(it, &endless).field("id")).collect();
    ada.submit("which-disk", RIGHT);
    for id in &loops {
        assert_eq!(outcome(&class.teacher, id)["report"]["verdict"], "too_slow");
    }
    let hers = "SELECT graded_at FROM attempts WHERE verdict = 'passed'";
    assert!(app.count(&format!("SELECT COUNT(*) FROM attempts WHERE graded_at > ({hers})")) >= 6);
    assert_eq!(app.count("SELECT MAX(tries) FROM attempts"), 1);
}

#[test]
fn a_right_answer_is_graded_while_every_worker_is_on_a_long_attempt() {
    let app = TestApp::with(&["--workers", "1"]);
    let class = app.teacher().new_class("7B");
    let ids =
        ["Ben", "Cy"].map(|name| hand_in(&class.student(name), &long_and_right()).field("id"));
    let ada = class.student("Ada");
    (0..5).for_each(|_| drop(ada.submit("which-disk", RIGHT)));
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts WHERE status = 'queued'"), 2);
    for id in ids {
        assert_eq!(outcome(&class.teacher, &id)["report"]["verdict"], "passed");
    }
    assert_eq!(app.count("SELECT MAX(tries) FROM attempts"), 1);
}
