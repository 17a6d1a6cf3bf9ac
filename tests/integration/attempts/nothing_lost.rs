use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{app_with_ada, hand_in, long_and_right, outcome, strand, wait_for_empty_queue};
use crate::harness::{Client, ENDLESS, RIGHT, TestApp, WRONG, eventually};

pub const NO_RATE_LIMIT: [&str; 4] = ["--attempts-per-minute", "100000", "--queue-limit", "60"];

/// Has four students submit without pause until `upset` is over, and gives the acknowledged ids.
pub fn under_load(app: &TestApp, teacher: &Client, upset: impl FnOnce()) -> Vec<String> {
    let class = teacher.new_class("7B");
    let (acknowledged, is_over) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    let submit = |student: &Client, source| {
        while !is_over.load(Ordering::Relaxed) {
            match student.attempt("which-disk", source, &[("prefer", "respond-async")]) {
                Ok(reply) if reply.status == 202 => {
                    acknowledged.lock().unwrap().push(reply.field("id"))
                }
                _ => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        }
    };
    std::thread::scope(|threads| {
        let _stop_even_on_panic = SetOnDrop(&is_over);
        for (name, source) in [("Ada", RIGHT), ("Ben", WRONG), ("Cy", ENDLESS), ("Di", ENDLESS)] {
            let student = class.student(name);
            threads.spawn(move || submit(&student, source));
        }
        eventually("there is a backlog", || {
            app.count("SELECT COUNT(*) FROM standings") >= 3
                && app.count("SELECT COUNT(*) FROM attempts WHERE status = 'queued'") > 30
        });
        upset();
    });
    acknowledged.into_inner().unwrap()
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Makes the leases of a killed server 8 seconds older, which is as long as a lease lasts.
pub fn age_leases(app: &TestApp) {
    app.sql("UPDATE attempts SET lease_until = lease_until - 8000 WHERE status = 'queued'");
}

/// A standing goes up by one for each result that is stored, so it would show a second one.
pub fn assert_each_gets_one_result(app: &TestApp, acknowledged: &[String]) {
    wait_for_empty_queue(app);
    let graded = app
        .database
        .values::<String>("SELECT id FROM attempts WHERE status = 'graded' AND report IS NOT NULL");
    assert!(acknowledged.len() > 20 && acknowledged.iter().all(|id| graded.contains(id)));
    assert_eq!(
        app.count("SELECT CAST(SUM(attempts) AS BIGINT) FROM standings"),
        graded.len() as i64
    );
}

#[test]
fn after_kill_9_every_acknowledged_attempt_gets_exactly_one_result() {
    let app = TestApp::with(&NO_RATE_LIMIT);
    let acknowledged = under_load(&app, &app.teacher(), || app.server().kill());
    assert!(app.count("SELECT COUNT(*) FROM attempts WHERE status = 'queued'") > 0);
    age_leases(&app);
    app.restart();
    assert_each_gets_one_result(&app, &acknowledged);
}

#[cfg(unix)]
#[test]
fn sigterm_grades_what_was_accepted_and_exits_with_0() {
    let app = TestApp::with(&NO_RATE_LIMIT);
    let acknowledged = under_load(&app, &app.teacher(), || {
        app.server().signal("TERM");
        assert!(app.server().wait().success());
    });
    assert_each_gets_one_result(&app, &acknowledged);
}

#[test]
fn a_locked_database_gives_503_and_stores_nothing() {
    let (app, ada) = app_with_ada(&[]);
    let mut other_program = app.database.session();
    other_program.execute(if app.database.is_postgres() {
        "BEGIN; LOCK TABLE attempts"
    } else {
        "BEGIN IMMEDIATE"
    });
    assert_eq!(hand_in(&ada, RIGHT).expect(503).header("retry-after"), "5");
    drop(other_program);
    ada.submit("which-disk", RIGHT);
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 1);
}

/// The disk is made full, for this one process, by the kernel's limit on the size of a file.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_503_until_there_is_room_again() {
    use std::process::Command;

    use crate::harness::{Database, Server, run};

    let app = TestApp::on(Database::sqlite().into(), &[]);
    let ada = app.teacher().new_class("7B").student("Ada");
    app.replace_server(|| {
        let script =
            r#"trap "" XFSZ; exec "$0" serve --listen 127.0.0.1:0 --workers 1 --database "$1""#;
        Server::from(Command::new("sh").args([
            "-c",
            script,
            env!("CARGO_BIN_EXE_pegboard"),
            &app.database.url,
        ]))
    });
    let pid = app.server().id().to_string();
    let limit_files = |size| {
        run(Command::new("prlimit").args(["--pid", &pid, &format!("--fsize={size}:")]), "")
            .expect(0)
    };

    let before = ada.submit("which-disk", WRONG);
    limit_files("4096");
    hand_in(&ada, RIGHT).expect(503);
    assert_eq!(outcome(&ada, before["id"].as_str().unwrap()), before);
    limit_files("unlimited");
    ada.submit("which-disk", RIGHT);
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 2);
}

#[test]
fn a_fault_of_ours_is_tried_three_times_and_never_becomes_a_grade() {
    let (app, ada) = app_with_ada(&[]);
    app.sql(if app.database.is_postgres() {
        "ALTER TABLE attempts ADD CHECK (verdict <> 'wrong_answer')"
    } else {
        "CREATE TRIGGER fault BEFORE UPDATE ON attempts WHEN NEW.verdict = 'wrong_answer' BEGIN SELECT RAISE(ABORT, 'no'); END"
    });
    let doomed = hand_in(&ada, WRONG).expect(202).field("id");
    ada.submit("which-disk", RIGHT);
    let failed = outcome(&ada, &doomed);
    assert!(
        failed["status"] == "failed" && failed["report"].is_null() && failed["source"] == WRONG
    );
    assert_eq!(app.count("SELECT tries FROM attempts WHERE status = 'failed'"), 3);
    assert_eq!(app.count("SELECT attempts FROM standings"), 1);
}

#[test]
fn an_attempt_waits_for_a_server_with_its_version_but_not_for_ever() {
    let (app, ada) = app_with_ada(&[]);
    let [foreign, removed, ours] =
        [(); 3].map(|()| ada.submit("which-disk", RIGHT)["id"].as_str().unwrap().to_owned());
    let now = jiff::Timestamp::now().as_millisecond();
    app.sql(&format!("UPDATE attempts SET version = 'other' WHERE id = '{foreign}'"));
    app.sql(&format!("UPDATE attempts SET exercise = 'removed' WHERE id = '{removed}'"));
    strand(&app, &format!("lease_until = CASE id WHEN '{ours}' THEN {now} ELSE {now} - 1 END"));
    assert_eq!(outcome(&ada, &ours)["status"], "graded");
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts WHERE status = 'queued' AND tries = 1"), 2);

    app.sql("UPDATE attempts SET lease_until = 1");
    assert_eq!(
        [&outcome(&ada, &foreign)["status"], &outcome(&ada, &removed)["status"]],
        ["graded", "failed"]
    );
    assert_eq!(app.count("SELECT COUNT(DISTINCT version) FROM attempts"), 1);
}

#[test]
fn a_server_renews_the_lease_of_an_attempt_that_has_to_wait() {
    let (app, ada) = app_with_ada(&["--workers", "1", "--attempts-per-minute", "100000"]);
    // The backlog grows until the last of it has to wait that long, however quick the machine is.
    eventually("a lease is renewed", || {
        (0..5).for_each(|_| drop(hand_in(&ada, &long_and_right())));
        // A new lease lasts 8 seconds.
        app.count("SELECT COUNT(*) FROM attempts WHERE lease_until > created_at + 10000") > 0
    });
    assert_eq!(app.count("SELECT MAX(tries) FROM attempts"), 1);
    app.server().kill();
}
