use serde_json::json;

use super::{cookie_token, setup_path};
use crate::harness::{Database, PASSWORD, Reply, TestApp};

pub fn sign_in(app: &TestApp, email: &str, password: &str) -> Reply {
    app.nobody().post("/api/v1/teachers/sign-in", json!({"email": email, "password": password}))
}

#[test]
fn the_first_start_prints_a_link_that_makes_one_administrator() {
    let app = TestApp::on(Database::new().into(), &[]);
    let earlier = setup_path(&app.server().greeting);
    app.restart();
    let (link, browser) = (setup_path(&app.server().greeting), app.nobody());
    browser.get(&link).expect(200);

    let details =
        |password| [("name", "Ms Ito"), ("email", " Ito@School.example "), ("password", password)];
    let refused = browser.form(&link, &details("short")).expect(422).text();
    assert!(refused.contains("from 8 to 256 characters") && refused.contains(r#"value="Ms Ito""#));

    let entered = browser.form(&link, &details(PASSWORD)).expect(303);
    let me = browser.with_token(cookie_token(&entered)).get("/api/v1/me").json();
    assert_eq!((&me["name"], &me["is_admin"]), (&json!("Ms Ito"), &json!(true)));
    sign_in(&app, "ito@school.example", PASSWORD).expect(200);

    for used in [link, earlier] {
        assert!(
            browser.form(&used, &details(PASSWORD)).expect(404).text().contains("no longer works")
        );
    }
    app.restart();
    assert!(!app.server().greeting.contains("/setup/"));
}

#[test]
fn a_teacher_from_the_command_line_ends_the_setup_link() {
    let app = TestApp::on(Database::new().into(), &[]);
    let link = setup_path(&app.server().greeting);
    let (first, second) = (app.teacher(), app.teacher());
    app.nobody().get(&link).expect(404);
    assert_eq!(first.get("/api/v1/me").json()["is_admin"], true);
    assert_eq!(second.get("/api/v1/me").json()["is_admin"], false);
    let listed = app.command(&["teacher", "list"], "").expect(0).stdout;
    assert_eq!(
        listed,
        "teacher1@school.example\tTeacher 1\tadministrator\nteacher2@school.example\tTeacher 2\tteacher\n"
    );
}

#[test]
fn a_piped_password_is_the_same_however_its_line_ends() {
    let app = TestApp::start();
    for (number, piped) in
        ["pâté de foie", "pâté de foie\n", "\u{feff}pa\u{302}te\u{301} de foie\r\n"]
            .iter()
            .enumerate()
    {
        let email = format!("t{number}@school.example");
        app.command(&["teacher", "add", &email, "--name", "T", "--password-stdin"], piped)
            .expect(0);
        sign_in(&app, &email, "pâté de foie").expect(200);
    }
}

#[test]
fn the_commands_say_what_is_wrong_and_exit_with_2() {
    let app = TestApp::start();
    app.teacher();
    let add = |email, password| {
        app.command(&["teacher", "add", email, "--name", "T", "--password-stdin"], password)
    };
    for (outcome, says) in [
        (add("Teacher1@school.example", PASSWORD), "already a teacher"),
        (add("nobody", PASSWORD), "e-mail address"),
        (add("new@school.example", ""), "A password has"),
        (app.command(&["token", "create", "new@school.example"], ""), "no teacher has the address"),
    ] {
        let outcome = outcome.expect(2);
        assert!(outcome.stdout.is_empty() && outcome.stderr.contains(says), "{outcome:?}");
    }
}

#[test]
fn the_command_line_recovers_a_locked_administrator() {
    let app = TestApp::start();
    let (old_token, email) = (app.teacher(), "teacher1@school.example");
    for _ in 0..10 {
        sign_in(&app, email, "forgotten").expect(401);
    }
    sign_in(&app, email, PASSWORD).expect(429);

    app.command(&["teacher", "reset", email, "--password-stdin"], "a new password\n").expect(0);
    sign_in(&app, email, PASSWORD).expect(401);
    old_token.get("/api/v1/me").expect(401);
    let token = sign_in(&app, email, "a new password").expect(200).field("token");
    app.nobody().with_token(&token).get("/api/v1/teachers").expect(200);
}

#[test]
fn a_new_password_ends_sign_ins_and_spares_api_tokens() {
    let app = TestApp::start();
    let script = app.teacher();
    let elsewhere =
        script.with_token(&sign_in(&app, "teacher1@school.example", PASSWORD).field("token"));
    script
        .put("/api/v1/me/password", json!({"current": "a guess", "new": "a new password"}))
        .expect(422);
    let changed = script
        .put("/api/v1/me/password", json!({"current": PASSWORD, "new": "a new password"}))
        .expect(200);
    assert_eq!(changed.header("set-cookie"), "");
    elsewhere.get("/api/v1/me").expect(401);
    script.get("/api/v1/me").expect(200);
    sign_in(&app, "teacher1@school.example", "a new password").expect(200);
}

#[test]
fn a_token_is_shown_once_and_works_until_it_is_revoked() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let made = teacher.post("/api/v1/tokens", json!({"label": "Gradebook script"})).expect(201);
    let script = teacher.with_token(&made.field("token"));
    script.get("/api/v1/me").expect(200);
    for path in ["/api/v1/tokens", "/account"] {
        let listed = teacher.get(path).expect(200).text();
        assert!(listed.contains("Gradebook script") && !listed.contains(&made.field("token")));
    }
    teacher.delete(&format!("/api/v1/tokens/{}", made.field("id"))).expect(204);
    script.get("/api/v1/me").expect(401);
}

#[test]
fn no_secret_is_stored_as_it_was_given() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let ada = teacher.new_class("7B").student("Ada");
    let link = teacher.post("/api/v1/invites", json!({})).field("url");
    let hashes = "SELECT password_hash FROM teachers UNION ALL SELECT secret_hash FROM students";
    assert!(
        app.database.values::<String>(hashes).iter().all(|hash| hash.starts_with("$argon2id$"))
    );
    let stored =
        app.database.values::<String>("SELECT hash FROM tokens UNION ALL SELECT hash FROM invites");
    assert_eq!(stored.len(), 3);
    for secret in [
        teacher.token.as_deref().unwrap(),
        ada.token.as_deref().unwrap(),
        link.rsplit('/').next().unwrap(),
    ] {
        assert!(!stored.concat().contains(secret));
    }
}
