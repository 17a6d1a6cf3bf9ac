use serde_json::json;

use super::{cookie_token, setup_path};
use crate::harness::{Class, Client, PASSWORD, Reply, TestApp};

const NEW: &str = "new@school.example";

fn invite(class: &Class, email: &str) -> String {
    let path = format!("/api/v1/classes/{}/teachers", class.id);
    setup_path(&class.teacher.post(&path, json!({"email": email})).expect(200).field("link"))
}

fn accept(browser: &Client, link: &str, email: &str, password: &str) -> Reply {
    browser.form(
        link,
        &[("name", "Mr New"), ("email", email), ("password", password), ("was_open", "yes")],
    )
}

fn route(teacher: &Client) -> String {
    format!("/api/v1/teachers/{}", teacher.get("/api/v1/me").field("id"))
}

#[test]
fn links_end_with_their_makers_removal_reset_or_demotion() {
    let app = TestApp::start();
    let (admin, bystander) = (app.teacher(), app.teacher());
    let others = invite(&bystander.new_class("8A"), NEW);
    let ends: [&dyn Fn(&str) -> Reply; 3] = [
        &|maker| admin.delete(maker).expect(204),
        &|maker| admin.post(&format!("{maker}/reset"), json!({})).expect(201),
        &|maker| admin.patch(maker, json!({"is_admin": false})).expect(204),
    ];
    for end in ends {
        let maker = app.teacher();
        admin.patch(&route(&maker), json!({"is_admin": true})).expect(204);
        let class = maker.new_class("7B");
        let path = format!("/api/v1/classes/{}/teachers", class.id);
        maker.post(&path, json!({"email": "teacher2@school.example"})).expect(200);
        let made = |path: &str| setup_path(&maker.post(path, json!({})).expect(201).field("url"));
        let links = [
            invite(&class, NEW),
            made("/api/v1/invites"),
            made(&format!("{}/reset", route(&app.teacher()))),
        ];
        end(&route(&maker));
        for link in links {
            assert!(
                accept(&app.nobody(), &link, NEW, PASSWORD)
                    .expect(404)
                    .text()
                    .contains("no longer works")
            );
        }
    }
    app.nobody().get(&others).expect(200);
}

#[test]
fn a_removed_teacher_cannot_use_an_older_link_or_one_that_was_sent_to_them() {
    let app = TestApp::start();
    let admin = app.teacher();
    let class = admin.new_class("7B");
    let of_unknown_maker = invite(&class, NEW);
    app.sql("UPDATE invites SET created_by = NULL, email = NULL");
    let sent_to_them = invite(&class, "teacher2@school.example");
    admin.delete(&route(&app.teacher())).expect(204);
    for link in [of_unknown_maker, sent_to_them] {
        app.nobody().get(&link).expect(404);
    }
}

#[test]
fn an_invitation_is_for_one_address_and_is_listed_until_it_is_cancelled() {
    let app = TestApp::start();
    let (admin, class) = (app.teacher(), app.teacher().new_class("7B"));
    let from_admin = admin.post("/api/v1/invites", json!({"email": NEW})).field("url");
    let link = invite(&class, "New@School.example");
    for link in [&link, &setup_path(&from_admin)] {
        accept(&app.nobody(), link, "other@school.example", PASSWORD).expect(422);
    }

    let listed = class.teacher.get(&format!("/api/v1/classes/{}/teachers", class.id)).json();
    let [invite] = &listed["invites"].as_array().unwrap()[..] else { panic!("{listed}") };
    assert_eq!([&invite["invited"], &invite["created_by"]], [NEW, "Teacher 2"]);
    assert_eq!(&admin.get("/api/v1/teachers").json()["invites"][0], invite);
    let cancel = |class: &Class| {
        let id = invite["id"].as_str().unwrap();
        class.teacher.delete(&format!("/api/v1/classes/{}/invites/{id}", class.id))
    };
    cancel(&admin.new_class("8A")).expect(404);
    cancel(&class).expect(204);
    app.nobody().get(&link).expect(404);
}

#[test]
fn a_colleague_uses_a_link_for_each_class_with_their_one_account() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let links = ["7B", "7C", "7D"].map(|name| invite(&teacher.new_class(name), NEW));
    let entered = accept(&app.nobody(), &links[0], NEW, PASSWORD).expect(303);
    let colleague = app.nobody().with_token(cookie_token(&entered)).in_browser();

    assert!(app.nobody().get(&links[1]).text().contains("You have an account already"));
    accept(&teacher.in_browser(), &links[1], NEW, "").expect(401);
    accept(&app.nobody(), &links[1], NEW, "not their password").expect(401);
    accept(&app.nobody(), &links[1], NEW, PASSWORD).expect(303);
    accept(&colleague, &links[2], NEW, "").expect(303);
    assert_eq!(app.count("SELECT COUNT(*) FROM class_teachers"), 6);
}

#[test]
fn a_link_that_is_sent_twice_signs_in_whoever_used_it_and_nobody_else() {
    let app = TestApp::start();
    let link = invite(&app.teacher().new_class("7B"), NEW);
    let click = || {
        let entered = accept(&app.nobody(), &link, NEW, PASSWORD).expect(303);
        assert_eq!(
            app.nobody().with_token(cookie_token(&entered)).get("/api/v1/me").field("name"),
            "Mr New"
        );
    };
    std::thread::scope(|threads| drop([threads.spawn(click), threads.spawn(click)]));
    click();
    accept(&app.nobody(), &link, NEW, "another password").expect(404);
    assert_eq!(app.count("SELECT COUNT(*) FROM teachers"), 2);
}
