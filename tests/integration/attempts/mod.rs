//! Submitting code, and what is kept of it.

mod bad_input;
mod load;
pub mod nothing_lost;
mod submitting;

use serde_json::Value;

use crate::harness::{Client, RIGHT, Reply, Student, TestApp, eventually};

pub fn app_with_ada(flags: &[&str]) -> (TestApp, Student) {
    let app = TestApp::with(flags);
    let ada = app.teacher().new_class("7B").student("Ada");
    (app, ada)
}

/// Sends an answer to `which-disk` without waiting for its report.
pub fn hand_in(client: &Client, source: &str) -> Reply {
    client.attempt("which-disk", source, &[("prefer", "respond-async")]).unwrap()
}

/// An answer to `which-disk` that takes a second or so to grade.
pub fn long_and_right() -> String {
    RIGHT.replace("    return", "    for step in range(4000): print(step)\n    return")
}

/// The attempt once it is no longer queued.
pub fn outcome(client: &Client, id: &str) -> Value {
    let mut attempt = Value::Null;
    eventually("the attempt is done", || {
        attempt = client
            .send("GET", &format!("/api/v1/attempts/{id}"), &[("prefer", "wait=30")], "")
            .expect(200)
            .json();
        attempt["status"] != "queued"
    });
    attempt
}

/// Attempts that are sent together are graded in any order, so no one of them marks the end.
pub fn wait_for_empty_queue(app: &TestApp) {
    eventually("the queue is empty", || {
        app.count("SELECT COUNT(*) FROM attempts WHERE status = 'queued'") == 0
    });
}

/// Puts every attempt back as a server that died before grading it would have left it.
pub fn strand(app: &TestApp, also: &str) {
    app.sql(&format!(
        "DELETE FROM standings;
         UPDATE attempts SET status = 'queued', lease_holder = 'gone', verdict = NULL, score = NULL, report = NULL, {also}"
    ));
}
