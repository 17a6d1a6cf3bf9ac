use serde_json::json;

use super::setup_path;
use super::teachers::sign_in;
use crate::harness::{PASSWORD, TestApp};

#[test]
fn an_invitation_makes_one_ordinary_teacher() {
    let app = TestApp::start();
    let made = app.teacher().in_browser().post("/api/v1/invites", json!({"email": ""}));
    let link = setup_path(&made.expect(201).field("url"));
    let accept = |email| {
        app.nobody().post(
            &format!("/api/v1{link}"),
            json!({"name": "Mr Oak", "email": email, "password": PASSWORD}),
        )
    };
    accept("teacher1@school.example").expect(409);
    let token = accept("oak@school.example").expect(200).field("token");
    assert_eq!(app.nobody().with_token(&token).get("/api/v1/me").json()["is_admin"], false);
    accept("elm@school.example").expect(404);
}

#[test]
fn an_invitation_can_be_cancelled_and_runs_out() {
    let app = TestApp::start();
    let admin = app.teacher();
    let invite = || setup_path(&admin.post("/api/v1/invites", json!({})).expect(201).field("url"));
    let cancelled = invite();
    let staff = admin.get("/api/v1/teachers").json();
    admin
        .delete(&format!("/api/v1/invites/{}", staff["invites"][0]["id"].as_str().unwrap()))
        .expect(204);
    app.nobody().get(&cancelled).expect(404);

    let old = invite();
    app.nobody().get(&old).expect(200);
    app.sql("UPDATE invites SET expires_at = 1");
    app.nobody().get(&old).expect(404);
}

#[test]
fn a_reset_shuts_a_teacher_out_until_they_choose_a_new_password() {
    let app = TestApp::start();
    let (admin, teacher) = (app.teacher(), app.teacher());
    let id = teacher.get("/api/v1/me").field("id");
    let link = setup_path(
        &admin.post(&format!("/api/v1/teachers/{id}/reset"), json!({})).expect(201).field("url"),
    );
    teacher.get("/api/v1/me").expect(401);
    for password in [PASSWORD, ""] {
        sign_in(&app, "teacher2@school.example", password).expect(401);
    }
    app.nobody().form(&link, &[("password", "a new password")]).expect(303);
    sign_in(&app, "teacher2@school.example", "a new password").expect(200);
}

#[test]
fn there_is_always_an_administrator_and_every_class_keeps_a_teacher() {
    let app = TestApp::start();
    let (admin, busy, idle) = (app.teacher(), app.teacher(), app.teacher());
    let [own, busys, idles] = [&admin, &busy, &idle]
        .map(|it| format!("/api/v1/teachers/{}", it.get("/api/v1/me").field("id")));
    admin.patch(&own, json!({"is_admin": false})).expect(409);
    admin.delete(&own).expect(409);

    busy.new_class("7B");
    assert!(admin.delete(&busys).expect(409).field("detail").contains("only teacher"));
    admin.patch(&busys, json!({"is_admin": true})).expect(204);
    busy.delete(&idles).expect(204);
    idle.get("/api/v1/me").expect(401);
}
