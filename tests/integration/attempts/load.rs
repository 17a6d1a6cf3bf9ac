//! Rate limits, and many attempts at once. The order of work is tested beside the queue, with jobs
//! that the tests hold and release.

use super::{app_with_ada, hand_in, long_and_right, outcome, wait_for_empty_queue};
use crate::harness::{ENDLESS, RIGHT, Reply, TestApp, eventually};

/// Sends attempts until one is refused, and gives how many were not.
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
    let app = TestApp::with(&["--queue-limit", "1", "--attempts-per-minute", "1"]);
    let class = app.teacher().new_class("7B");
    // If a long attempt is graded before the next one arrives, two more students try.
    let refused = (0..20).find_map(|round| {
        let [ada, ben] = ["Ada", "Ben"].map(|name| class.student(&format!("{name} {round}")));
        hand_in(&ada, &long_and_right()).expect(202);
        let reply = hand_in(&ben, RIGHT);
        wait_for_empty_queue(&app);
        (reply.status != 202).then_some((ben, reply))
    });
    let (ben, refusal) = refused.expect("the queue was never full");
    assert_eq!(refusal.header("retry-after"), "3");
    assert!(refusal.expect(429).text().contains("waiting"));
    // Ben may send one attempt a minute here, so the refused one has not counted.
    hand_in(&ben, RIGHT).expect(202);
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
fn every_attempt_of_a_busy_class_is_graded_once() {
    let app = TestApp::with(&["--workers", "1"]);
    let class = app.teacher().new_class("7B");
    let (endless, long) = (format!("{RIGHT}\nwhile True: pass"), long_and_right());
    let sent =
        [(&*endless, "too_slow"), (&long, "passed"), (ENDLESS, "too_slow"), (RIGHT, "passed")]
            .repeat(2);
    let send = |(number, (source, _)): (usize, &(&str, &str))| {
        hand_in(&class.student(&format!("Student {number}")), source).field("id")
    };
    let ids: Vec<_> = sent.iter().enumerate().map(send).collect();
    for (id, (_, verdict)) in ids.iter().zip(sent) {
        assert_eq!(outcome(&class.teacher, id)["report"]["verdict"], verdict);
    }
    assert_eq!(app.count("SELECT MAX(tries) FROM attempts"), 1);
}

/// This waits 25 seconds. Tests start in alphabetical order, so here it waits beside all the others.
#[cfg(target_os = "linux")]
#[test]
fn more_silent_connections_than_there_are_files_only_delay_a_request() {
    use crate::harness::{Server, limited};

    let folder = tempfile::tempdir().unwrap();
    let server = Server::from(&mut limited("-n 256", folder.path()));
    let address = server.url.strip_prefix("http://").unwrap();
    let _silent: Vec<_> =
        (0..250).map(|_| std::net::TcpStream::connect(address).unwrap()).collect();
    server.nobody().get("/readyz").expect(200);
}
