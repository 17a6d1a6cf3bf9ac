//! Registering a platform, and Pegboard's own key.

use serde_json::json;

use super::Browser;
use super::platform::{COURSE, Platform, Scene, claim, instructor, learner};
use super::site::with;
use crate::harness::{Client, RIGHT, TestApp};

/// As the platform opens it.
fn link(app: &TestApp, admin: &Client, platform: &Platform, token: &str) -> String {
    let (window, typed) =
        (Browser::of(app, admin), json!({"name": "Canvas", "site": platform.url}));
    let made = window.send_api_form(&window.get("/admin/integrations"), "-links", typed);
    let link = made.says(201, "/lti/register/").field("url");
    let path = link.strip_prefix(&app.url()).unwrap();
    format!("{path}?openid_configuration={}/configuration&registration_token={token}", platform.url)
}

#[test]
fn a_platform_registers_itself_once_through_an_administrators_link() {
    let app = TestApp::start();
    let (admin, platform, frame) =
        (app.teacher(), Platform::unregistered(&app), Browser::framed(&app));
    let link = link(&app, &admin, &platform, "registration-token");
    let path = link.split('?').next().unwrap();
    frame.get(path).says(422, "Paste it into Canvas");
    let asked = frame.get(&link).says(200, "Register Pegboard");
    assert!(
        asked
            .header("content-security-policy")
            .ends_with(&format!("frame-ancestors {}", platform.url))
    );
    assert_eq!(platform.asked(""), 0);
    frame.submit(&asked, path, &[]).says(200, "data-registered");
    frame.submit(&asked, path, &[]).says(403, "has been used");

    let told = platform.state().registration.clone();
    let tool = &told["https://purl.imsglobal.org/spec/lti-tool-configuration"];
    assert_eq!(told["redirect_uris"], json!([app.url() + "/lti/launch"]));
    assert_eq!(tool["https://canvas.instructure.com/lti/privacy_level"], "public");
    assert!(
        ["name", "email"]
            .iter()
            .all(|name| tool["claims"].as_array().unwrap().contains(&json!(name)))
    );
    platform.enrol([learner("Ada")]);
    assert_eq!(platform.open_course(&app, COURSE).read("")["student_count"], 1);
    assert!(!app.server().log().contains("registration-token"));
}

#[test]
fn moodles_update_of_a_registration_is_accepted_and_one_with_other_keys_is_not() {
    let scene = Scene::new();
    let Scene { app, admin, platform, .. } = &scene;
    let ada = scene.student("Ada", "which-disk").get("/api/v1/me").field("id");
    let register = |platform: &Platform| {
        let (frame, link) =
            (Browser::framed(app), link(app, admin, platform, "registration-token"));
        frame.submit(&frame.get(&link), link.split('?').next().unwrap(), &[])
    };
    register(platform).says(200, "is registered");
    let other = Platform::unregistered(app);
    other.state().issuer = platform.url.clone();
    register(&other).says(409, "registered already");
    assert_eq!(app.count("SELECT COUNT(*) FROM registrations"), 1);
    assert_eq!(
        platform.visit(app, learner("Ada"), "which-disk").get("/api/v1/me").field("id"),
        ada
    );
}

#[test]
fn no_other_link_makes_the_server_call_anything() {
    let app = TestApp::start();
    let (admin, platform, frame) =
        (app.teacher(), Platform::unregistered(&app), Browser::framed(&app));
    let configuration = format!("{}/configuration", platform.url);
    let fields = [("openid_configuration", configuration.as_str())];
    frame.post("/lti/register/0123", &fields).says(403, "has been used");
    let link = link(&app, &admin, &platform, "");
    app.sql("UPDATE teachers SET is_admin = 0");
    frame.post(link.split('?').next().unwrap(), &fields).says(403, "has been used");
    assert_eq!(platform.asked(""), 0);
}

#[test]
fn a_registration_that_the_platform_refuses_can_be_tried_again() {
    let app = TestApp::start();
    let (admin, platform, frame) =
        (app.teacher(), Platform::unregistered(&app), Browser::framed(&app));
    let link = link(&app, &admin, &platform, "stale");
    let path = link.split('?').next().unwrap();
    frame.submit(&frame.get(&link), path, &[]).says(502, "answered 401");
    frame
        .submit(&frame.get(&link.replace("stale", "registration-token")), path, &[])
        .says(200, "is registered");
}

#[test]
fn a_form_with_a_fault_names_it() {
    let Scene { platform, admin, .. } = &Scene::new();
    let not_secure = json!({"token_endpoint": "http://moodle.school.example/token"});
    for (change, status, words) in [
        (not_secure, 422, "starts with https://"),
        (json!({"client_id": " "}), 422, "Fill in the client ID"),
        (json!({"name": "Again"}), 409, "registered already"),
    ] {
        let detail = platform.register(admin, change).expect(status).field("detail");
        assert!(detail.contains(words), "{detail}");
    }
}

#[test]
fn a_new_deployment_works_once_the_administrator_allows_it() {
    let Scene { app, platform, admin, .. } = &Scene::new();
    let launch = || {
        platform.launch(
            &Browser::framed(app),
            with(platform.picker(instructor(), COURSE), json!({claim("deployment_id"): "7:a"})),
        )
    };
    launch().says(403, "allow the deployment");
    let window = Browser::of(app, admin);
    let page = window.get("/admin/integrations").says(200, "7:a");
    window.send_api_form(&page, "/deployments", json!({"deployment": "7:a"})).says(204, "");
    assert!(!window.get("/admin/integrations").says(200, "Moodle").text().contains("7:a"));
    launch().says(200, "A class for this course");
}

#[test]
fn a_platform_may_have_its_own_audience_and_a_pasted_key() {
    let app = TestApp::start();
    let (admin, platform) = (app.teacher(), Platform::unregistered(&app));
    let page = admin.get("/admin/platforms").text();
    let pasted = page.split(['>', '<']).find(|text| text.starts_with("-----BEGIN PUBLIC KEY"));
    platform.state().pasted_key = Some(pasted.unwrap().into());
    platform.state().audience = "https://api.school.example/auth".into();
    platform
        .register(&admin, json!({"authorization_server": "https://api.school.example/auth"}))
        .expect(204);
    platform.enrol([learner("Ada")]);
    assert_eq!(platform.open_course(&app, COURSE).read("")["student_count"], 1);
    assert!(!page.contains("PRIVATE"));
}

#[test]
fn a_replaced_key_is_still_published_for_a_while_and_no_private_part_ever_is() {
    let scene = Scene::new();
    let keys = || scene.app.nobody().get("/lti/keys").json()["keys"].as_array().unwrap().clone();
    let old = keys().remove(0);
    let fields: Vec<_> = old.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(
        std::collections::BTreeSet::from_iter(fields),
        ["alg", "e", "kid", "kty", "n", "use"].into()
    );
    let window = Browser::of(&scene.app, &scene.admin);
    window.send_api_form(&window.get("/admin/platforms"), "/signing-key", json!({})).says(204, "");
    assert!(keys().len() == 2 && keys()[1] == old);
    scene.app.sql("UPDATE signing_keys SET retired_at = 1 WHERE retired_at IS NOT NULL");
    scene.app.restart();
    crate::harness::eventually("the old key is gone", || keys().len() == 1);
    scene.student("Ada", "which-disk").submit("which-disk", RIGHT);
    scene.platform.await_score("which-disk", "ada", json!(100));
}

#[test]
fn removing_a_platform_signs_its_people_out_and_keeps_their_work() {
    let scene = Scene::new();
    let ada = scene.student("Ada", "which-disk");
    ada.submit("which-disk", RIGHT);
    let window = Browser::of(&scene.app, &scene.admin);
    window.send_api_form(&window.get("/admin/integrations"), "DELETE", json!({})).says(204, "");
    ada.get("/api/v1/me").expect(401);
    let count = |table| scene.app.count(&format!("SELECT COUNT(*) FROM {table}"));
    assert_eq!(["attempts", "identities", "lti_courses"].map(count), [1, 0, 0]);
}
