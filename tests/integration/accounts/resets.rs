//! A secret that is replaced while somebody is signing in with it.

use std::sync::mpsc;
use std::thread;

use serde_json::json;

use super::teachers::sign_in;
use crate::harness::{PASSWORD, Reply, TestApp};

/// Signs in over and over from three threads, calls `replace` meanwhile, and tries every token that was given out.
fn no_token_outlives(app: &TestApp, sign_in: impl Fn() -> Reply + Sync, replace: impl FnOnce()) {
    thread::scope(|scope| {
        let (sender, tokens) = mpsc::channel();
        for sender in vec![sender; 3] {
            let replies = std::iter::repeat_with(&sign_in).take_while(|reply| reply.status == 200);
            scope.spawn(move || replies.for_each(|it| sender.send(it.field("token")).unwrap()));
        }
        let first = tokens.recv().unwrap();
        replace();
        for token in tokens.iter().chain([first]) {
            app.nobody().with_token(&token).get("/api/v1/me").expect(401);
        }
    });
}

#[test]
fn a_reset_ends_the_sign_ins_that_were_under_way() {
    let app = TestApp::start();
    let (admin, teacher) = (app.teacher(), app.teacher());
    let reset = format!("/api/v1/teachers/{}/reset", teacher.get("/api/v1/me").field("id"));
    no_token_outlives(
        &app,
        || sign_in(&app, "teacher2@school.example", PASSWORD),
        || drop(admin.post(&reset, json!({})).expect(201)),
    );
}

#[test]
fn a_new_card_ends_the_sign_ins_that_were_under_way() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let cards = class.route("/cards");
    no_token_outlives(
        &app,
        || class.sign_in(&ada.name, &ada.secret),
        || drop(class.teacher.post(&cards, json!({"students": [ada.id]})).expect(200)),
    );
}
