//! How a teacher comes to have a school account, and how nobody else does.

use serde_json::json;

use super::Browser;
use super::platform::{COURSE, Platform, Scene, instructor};
use super::provider::{Provider, account};
use super::site::with;
use crate::classroom::each;
use crate::harness::{PASSWORD, TestApp};

#[test]
fn an_address_never_makes_a_teacher_or_takes_over_an_account() {
    let app = TestApp::start();
    let admin = app.teacher();
    let (provider, platform) = (Provider::registered(&admin), Platform::registered(&app, &admin));
    let window = Browser::new(&app);
    assert_eq!(provider.sign_in(&window, account("Teacher1")).path, "/connect");

    let theirs = json!({"email": "teacher1@school.example"});
    let asked = platform.launch(&window, with(platform.picker(instructor(), COURSE), theirs));
    let typed = [("name", "Ito"), ("email", "a-colleague@school.example")];
    window.submit(&asked, "/lti/steps", &typed).says(409, "already a teacher with the address");
    assert_eq!((window.name(), app.count("SELECT COUNT(*) FROM identities")), (None, 0));
}

#[test]
fn a_teacher_connects_an_account_while_signed_in_and_disconnects_it() {
    let app = TestApp::start();
    let (admin, other) = (app.teacher(), app.teacher());
    let (provider, window) = (Provider::registered(&admin), Browser::of(&app, &admin));
    let asked = provider.sign_in_by(&window, "?connect", account("Ito")).says(200, "Is this you?");
    Browser::of(&app, &other).submit(&asked, "/account/connect", &[]).says(403, "Start again");
    window.submit(&asked, "/account/connect", &[]).says(200, "Connected");

    let home = Browser::new(&app);
    assert_eq!(provider.sign_in(&home, account("Ito")).path, "/classes");
    assert_eq!(home.name().unwrap(), "Teacher 1");
    let second = Browser::of(&app, &other);
    let asked = provider.sign_in_by(&second, "?connect", account("Ito"));
    second.submit(&asked, "/account/connect", &[]).says(409, "another teacher");

    window.send_api_form(&window.get("/account"), "/identities/", json!({})).says(204, "");
    window.get("/account").says(200, "Not connected");
    assert_eq!(home.name(), None);
    assert_eq!(provider.sign_in(&home, account("Ito")).path, "/connect");
}

#[test]
fn a_pupils_account_cannot_be_connected_to_a_teacher() {
    let app = TestApp::start();
    let admin = app.teacher();
    admin.new_class("7B").import("", "name,email\nAda Okafor,ada@school.example").expect(200);
    let (provider, window) = (Provider::registered(&admin), Browser::of(&app, &admin));
    provider.sign_in(&Browser::new(&app), account("Ada"));
    let asked = provider.sign_in_by(&window, "?connect", account("Ada"));
    window.submit(&asked, "/account/connect", &[]).says(409, "signs a student in");
    assert_eq!(app.count("SELECT COUNT(teacher_id) FROM identities"), 0);
}

#[test]
fn an_invited_teacher_needs_no_password_and_a_reset_ends_their_way_in() {
    let app = TestApp::start();
    let admin = app.teacher();
    let (provider, class, window) =
        (Provider::registered(&admin), admin.new_class("7B"), Browser::new(&app));
    let link =
        admin.post(&class.route("/teachers"), json!({"email": "oak@school.example"})).field("link");
    let path = link.strip_prefix(&app.url()).unwrap();
    let way = window.get(path).quoted("/oidc/start/");
    let form = provider.sign_in_by(&window, &way[way.find('?').unwrap()..], account("Oak"));
    assert_eq!(window.submit(&form, path, &[("name", "Mr Oak")]).path, "/classes");
    assert_eq!(each(&window.get("/api/v1/classes").json()["classes"], "name"), ["7B"]);
    let no_password = json!({"email": "oak@school.example", "password": ""});
    app.nobody().post("/api/v1/teachers/sign-in", no_password).expect(401);
    let page = window.get("/account").says(200, "oak@school.example");
    window.send_api_form(&page, "/identities/", json!({})).says(409, "Choose a password first");
    let choose = |new| window.send_api_form(&page, "/password", json!({"current": "", "new": new}));
    let token = choose(PASSWORD).says(200, "").field("token");
    assert_eq!(window.person().token, Some(token), "the cookie holds the new sign-in");
    choose("another one").says(422, "not your current");

    let id = window.get("/api/v1/me").field("id");
    admin.post(&format!("/api/v1/teachers/{id}/reset"), json!({})).expect(201);
    assert_eq!(provider.sign_in(&window, account("Oak")).path, "/connect");
}

#[test]
fn a_teacher_with_an_account_connects_it_from_a_frame_and_joins_the_courses_class() {
    let Scene { app, platform, class, admin } = &Scene::new();
    let (frame, colleague) = (Browser::framed(app), with(instructor(), json!({"sub": "oak"})));
    let asked = platform.launch(&frame, platform.picker(colleague, COURSE));
    let ticket = asked.hidden("/lti/connect")["ticket"].clone();
    let carry_on = || frame.post("/lti/steps", &[("ticket", &ticket)]);
    carry_on().says(409, "not connected yet");

    let window = Browser::new(app);
    let sign_in = window
        .submit(&asked, "/lti/connect", &[])
        .says(200, "I am a teacher")
        .quoted("/sign-in?next=");
    let confirm =
        window.post(&sign_in, &[("email", "teacher1@school.example"), ("password", PASSWORD)]);
    window.submit(&confirm, "/account/connect", &[]).says(200, "Connected");
    carry_on().says(200, "Choose work");
    admin.get(&class.route("")).expect(200);
}
