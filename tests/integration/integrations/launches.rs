//! Which launches are believed, and what may frame them.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::Algorithm;
use serde_json::{Value, json};

use super::Browser;
use super::platform::{CLIENT_ID, COURSE, Platform, Scene, claim, instructor, learner};
use super::site::{KEYS, answer, now, with};
use crate::harness::{TestApp, eventually};

fn adas(scene: &Scene) -> Value {
    scene.platform.link(learner("Ada Okafor"), COURSE, "which-disk")
}

#[test]
fn a_student_lands_on_the_work_signed_in() {
    let scene = Scene::new();
    let window = Browser::new(&scene.app);
    assert_eq!(
        scene.platform.launch(&window, adas(&scene)).says(200, "").path,
        "/exercises/which-disk"
    );
    assert_eq!(window.name().unwrap(), "Ada Okafor");
    assert_eq!(window.get("/api/v1/me").field("class_id"), scene.class.id);
}

#[test]
fn a_launch_in_a_frame_needs_no_cookie_and_its_pass_works_once() {
    let scene = Scene::new();
    let framed = scene
        .platform
        .launch(&Browser::framed(&scene.app), adas(&scene))
        .says(200, "Open in a new tab");
    assert_eq!(framed.header("set-cookie"), "");
    let window = Browser::new(&scene.app);
    for _ in 0..2 {
        window.submit(&framed, "/lti/enter", &[]).says(200, "data-place=\"exercises/which-disk\"");
    }
    let next_child = Browser::new(&scene.app);
    next_child.submit(&framed, "/lti/enter", &[]).says(403, "used already");
    assert_eq!([window.name(), next_child.name()], [Some("Ada Okafor".into()), None]);
}

#[test]
fn a_launch_that_began_in_another_browser_signs_nobody_in_unasked() {
    let scene = Scene::new();
    let [state, nonce] = scene.platform.log_in(&Browser::new(&scene.app));
    let token = KEYS[0].sign(&with(adas(&scene), json!({"nonce": nonce})));
    let other = Browser::new(&scene.app);
    let page =
        other.post_from_another_site("/lti/launch", &[("state", &state), ("id_token", &token)]);
    let pass = page.says(200, "You will be signed in as").hidden("/lti/enter");
    let fields: Vec<_> = pass.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    other.post_from_another_site("/lti/enter", &fields).says(403, "another site");
    assert_eq!(other.name(), None);
}

#[test]
fn each_wrong_claim_is_refused_with_its_reason() {
    let scene = Scene::new();
    let window = Browser::new(&scene.app);
    for (change, reason) in [
        (json!({"iss": "https://other.example"}), "its issuer"),
        (json!({"iss": null}), "missing"),
        (json!({"aud": "another-tool"}), "its audience"),
        (json!({"aud": null}), "missing"),
        (json!({"aud": [CLIENT_ID, "another-tool"]}), "its audience"),
        (json!({"azp": "another-tool"}), "its audience"),
        (json!({"nonce": "another"}), "its nonce"),
        (json!({"exp": now() - 600}), "expired"),
        (json!({"exp": null}), "missing"),
        (json!({"nbf": now() + 600}), "not valid yet"),
        (json!({claim("deployment_id"): "2"}), "allow the deployment"),
        (json!({claim("version"): "1.1"}), "not LTI 1.3"),
        (json!({claim("message_type"): "LtiStartProctoring"}), "does not do"),
        (json!({claim("context"): null}), "not in a course"),
        (json!({"sub": null}), "did not say who you are"),
    ] {
        scene.platform.launch(&window, with(adas(&scene), change)).says(403, reason);
    }
    assert_eq!((window.name(), scene.app.count("SELECT COUNT(*) FROM students")), (None, 0));
}

#[test]
fn only_the_platforms_own_rs256_signature_is_believed() {
    let scene = Scene::new();
    let window = Browser::new(&scene.app);
    let part = |json: &Value| BASE64_URL_SAFE_NO_PAD.encode(json.to_string());
    let [own, other] = &*KEYS;
    type Signer<'a> = &'a dyn Fn(&Value) -> String;
    let signers: [(Signer, &str); 6] = [
        (&|claims| other.sign_as(Algorithm::RS256, own.id, claims), "signature is wrong"),
        (&|claims| other.sign(claims), "unknown key"),
        (&|claims| own.sign_as(Algorithm::HS256, own.id, claims), "algorithm"),
        (&|claims| own.sign_as(Algorithm::RS512, own.id, claims), "algorithm"),
        (&|claims| format!("{}.{}.", part(&json!({"alg": "none"})), part(claims)), "algorithm"),
        (&|_| String::new(), "algorithm"),
    ];
    for (sign, reason) in signers {
        scene.platform.launch_signed(&window, adas(&scene), sign).says(403, reason);
    }
    assert_eq!(window.name(), None);
}

#[test]
fn a_wrong_state_and_a_replay_are_refused_even_after_a_restart() {
    let scene = Scene::new();
    let frame = Browser::framed(&scene.app);
    let ([state, nonce], [other_state, _]) =
        (scene.platform.log_in(&frame), scene.platform.log_in(&frame));
    let token = KEYS[0].sign(&with(adas(&scene), json!({"nonce": nonce})));
    let post = |state: &str| {
        frame.post_from_another_site("/lti/launch", &[("state", state), ("id_token", &token)])
    };
    post("").says(403, "did not begin here");
    post(&state.replacen(".e", ".f", 1)).says(403, "did not begin here");
    post(&other_state).says(403, "its nonce");
    post(&state).says(200, "Open");
    scene.app.restart();
    post(&state).says(403, "used already");
}

#[test]
fn a_pass_that_has_waited_too_long_or_lost_its_tie_opens_nothing() {
    let scene = Scene::new();
    let pass = || scene.platform.launch(&Browser::framed(&scene.app), adas(&scene));
    let (window, stale) = (Browser::new(&scene.app), pass());
    scene.app.sql("UPDATE tickets SET expires_at = 1");
    window.submit(&stale, "/lti/enter", &[]).says(403, "waited too long");
    let untied = pass();
    scene.app.sql("DELETE FROM student_identities");
    window.submit(&untied, "/lti/enter", &[]).says(404, "");
    assert_eq!(window.name(), None);
}

#[test]
fn a_clock_that_is_a_little_out_refuses_nothing() {
    let scene = Scene::new();
    let ahead = now() as f64 + 30.15;
    for times in [json!({"iat": ahead, "nbf": ahead}), json!({"exp": now() - 10})] {
        scene
            .platform
            .launch(&Browser::new(&scene.app), with(adas(&scene), times))
            .says(200, "Sign out");
    }
}

#[test]
fn a_new_key_is_fetched_but_not_for_every_unknown_one() {
    let app = TestApp::start();
    let platform = Platform::registered(&app, &app.teacher());
    let (fetched, fetches) = mpsc::channel();
    platform.fail(move |request| {
        if request.path == "/keys" {
            fetched.send(Instant::now()).unwrap();
        }
        None
    });
    platform.open_course(&app, COURSE);
    let window = Browser::new(&app);
    let claims = || platform.link(learner("Ada Okafor"), COURSE, "which-disk");
    for _ in 0..20 {
        platform.launch_signed(&window, claims(), |it| KEYS[1].sign(it)).says(403, "unknown key");
    }
    platform.rotate_key();
    eventually("the new key is used", || platform.launch(&window, claims()).status == 200);
    platform.launch_signed(&window, claims(), |it| KEYS[0].sign(it)).says(403, "unknown key");

    let times: Vec<_> = fetches.try_iter().collect();
    let shortest_gap = times.windows(2).map(|pair| pair[1] - pair[0]).min();
    assert!(shortest_gap.expect("both keys were fetched") > Duration::from_secs(5), "{times:?}");
}

#[test]
fn keys_are_not_fetched_through_a_redirect_or_past_the_limit_of_size() {
    use axum::response::{IntoResponse, Redirect};
    let app = TestApp::start();
    let admin = app.teacher();
    let [redirecting, huge] = [(); 2].map(|()| Platform::registered(&app, &admin));
    let elsewhere = Platform::unregistered(&app);
    let keys = format!("{}/keys", elsewhere.url);
    redirecting.fail(move |_| Some(Redirect::temporary(&keys).into_response()));
    huge.fail(|_| Some(answer(200, json!({"keys": [], "padding": "x".repeat(3 << 20)}))));
    for (platform, reason) in [(&redirecting, "redirect"), (&huge, "more than 2 MiB")] {
        platform
            .launch(&Browser::new(&app), platform.picker(instructor(), COURSE))
            .says(502, reason);
    }
    assert_eq!(elsewhere.asked(""), 0);
}

#[test]
fn only_a_role_in_the_course_makes_a_teacher() {
    let scene = Scene::new();
    let elsewhere = [
        "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor",
        "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator",
    ];
    let mut claims = adas(&scene);
    claims[claim("roles")].as_array_mut().unwrap().extend(elsewhere.map(Value::from));
    let window = Browser::new(&scene.app);
    scene.platform.launch(&window, claims);
    assert_eq!(window.get("/api/v1/me").json()["is_teacher"], false);

    let observer = with(adas(&scene), json!({"sub": "parent", claim("roles"): elsewhere}));
    scene.platform.launch(&window, observer).says(403, "students and teachers");
    scene
        .platform
        .launch(&window, scene.platform.picker(learner("Ada Okafor"), COURSE))
        .says(403, "Only a teacher");
}

#[test]
fn two_registrations_of_one_issuer_keep_their_people_apart() {
    let scene = Scene::new();
    scene.platform.register(&scene.admin, json!({"client_id": "another-school"})).expect(204);
    let (frame, issuer) = (Browser::framed(&scene.app), scene.platform.url.as_str());
    frame.post_from_another_site("/lti/login", &[("iss", issuer)]).says(403, "more than once");
    let sent = frame
        .post_from_another_site("/lti/login", &[("iss", issuer), ("client_id", "another-school")]);
    let query = super::site::query_of(sent.header("location"));
    let claims = json!({"aud": "another-school", "nonce": query["nonce"]});
    let token = KEYS[0].sign(&with(scene.platform.picker(instructor(), COURSE), claims));
    let fields = [("state", query["state"].as_str()), ("id_token", &token)];
    frame.post_from_another_site("/lti/launch", &fields).says(200, "Make my account");
}

#[test]
fn only_the_launchs_pages_can_be_framed_and_only_by_the_platform() {
    let scene = Scene::new();
    let (frame, site) = (Browser::framed(&scene.app), &scene.platform.url);
    let open = scene.platform.launch(&frame, adas(&scene));
    for page in [open, frame.get("/lti/launch").says(403, "link in your course")] {
        let policy = page.header("content-security-policy");
        assert!(
            policy.ends_with(&format!("form-action 'self' {site}; frame-ancestors {site}")),
            "{policy}"
        );
    }
    let window = Browser::of(&scene.app, &scene.admin);
    for path in
        ["/", "/sign-in", "/exercises/which-disk", "/admin/integrations", "/account/connect"]
    {
        let page = window.get(path);
        assert!(
            page.header("content-security-policy")
                .ends_with("form-action 'self'; frame-ancestors 'none'")
        );
    }
    for path in [
        "/lti/steps",
        "/lti/connect",
        "/lti/register/a",
        "/connect",
        "/account/connect",
        "/api/v1/admin/platforms",
    ] {
        window.post_from_another_site(path, &[]).says(403, "another site");
    }
}

#[test]
fn a_server_with_nothing_set_up_shows_none_of_it() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    let ada = class.student("Ada");
    let pages = [
        app.nobody().get("/sign-in").text(),
        app.nobody().get(&format!("/join/{}", class.code)).text(),
        ada.get("/").text(),
        teacher.get("/account").text(),
        teacher.get(&format!("/students/{}", ada.id)).text(),
        class.page("/students"),
    ];
    for (page, word) in pages
        .iter()
        .flat_map(|it| ["/oidc/", "/course", "/connect", "chool account"].map(|word| (it, word)))
    {
        assert!(!page.contains(word), "{word} in {page}");
    }
    let login = Browser::framed(&app)
        .get("/lti/login?iss=https://moodle.example")
        .says(403, "not registered");
    assert!(login.header("content-security-policy").ends_with("frame-ancestors 'none'"));
    assert_eq!(app.nobody().get("/lti/keys").json(), json!({"keys": []}));
}
