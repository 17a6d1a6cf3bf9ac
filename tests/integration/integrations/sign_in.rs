//! Setting up an OpenID provider, and which sign-ins are believed.

use jsonwebtoken::Algorithm;
use serde_json::{Value, json};

use super::Browser;
use super::provider::{Provider, SECRET, account};
use super::site::{KEYS, answer, now, query_of, with};
use crate::harness::{Client, TestApp};

/// Ada is on a class list, with her address.
fn school() -> (TestApp, Client, Provider) {
    let app = TestApp::start();
    let admin = app.teacher();
    admin.new_class("7B").import("", "name,email\nAda Okafor,Ada@School.example").expect(200);
    let provider = Provider::registered(&admin);
    (app, admin, provider)
}

fn ada(changes: Value) -> Value {
    with(account("Ada Okafor"), changes)
}

#[test]
fn a_verified_address_on_a_class_list_signs_the_student_in_where_they_were_going() {
    let (app, _, provider) = school();
    let window = Browser::new(&app);
    let way = window.get("/sign-in?next=/exercises/peg-of").quoted("/oidc/start/");
    let landed = provider.sign_in_by(&window, &way[way.find('?').unwrap()..], ada(json!({})));
    assert_eq!(
        (&*landed.path, window.name().unwrap().as_str()),
        ("/exercises/peg-of", "Ada Okafor")
    );
    let elsewhere = provider.sign_in_by(
        &window,
        "?next=//other.example",
        ada(json!({"email": "new@school.example"})),
    );
    assert_eq!((&*elsewhere.path, window.name().unwrap().as_str()), ("/", "Ada Okafor"));
}

#[test]
fn an_address_counts_only_if_it_is_verified_in_the_domain_unshared_and_first() {
    let (app, admin, provider) = school();
    let window = Browser::new(&app);
    let is_in = |claims| provider.sign_in(&window, claims).path != "/connect";
    for doubt in [
        json!({"email_verified": false}),
        json!({"email_verified": null}),
        json!({"email_verified": "false"}),
    ] {
        assert!(!is_in(ada(doubt)));
    }
    admin
        .new_class("8A")
        .import(
            "",
            "name,email\nBen,ben@home.example\nSam,sam@school.example\nKim,kim@school.example",
        )
        .expect(200);
    app.sql("UPDATE students SET email = 'sam@school.example' WHERE name = 'Kim'");
    assert!(
        !is_in(with(account("Ben"), json!({"email": "ben@home.example"})))
            && !is_in(account("Sam"))
    );
    assert_eq!(app.count("SELECT COUNT(*) FROM identities"), 0);
    assert!(is_in(ada(json!({"user_id": 7}))));
    assert!(!is_in(ada(json!({"sub": "a later holder of the address"}))));
    assert_eq!(window.name(), None, "the child before is signed out");
}

#[test]
fn each_fault_in_a_token_is_refused_with_its_reason() {
    let (app, _, provider) = school();
    let window = Browser::new(&app);
    for (change, reason) in [
        (json!({"iss": "https://other.example"}), "its issuer"),
        (json!({"aud": "another-client"}), "its audience"),
        (json!({"nonce": "another"}), "its nonce"),
        (json!({"exp": now() - 600}), "expired"),
    ] {
        provider.sign_in(&window, ada(change)).says(403, reason);
    }
    let without_nonce = |it: &Value| KEYS[0].sign(&with(it.clone(), json!({"nonce": null})));
    window.get(&provider.visit(&window, "", ada(json!({})), without_nonce)).says(403, "its nonce");
    for (algorithm, reason) in [(Algorithm::RS256, "signature"), (Algorithm::HS256, "algorithm")] {
        let back = provider
            .visit(&window, "", ada(json!({})), |it| KEYS[1].sign_as(algorithm, KEYS[0].id, it));
        window.get(&back).says(403, reason);
    }
    assert_eq!(window.name(), None);
}

#[test]
fn a_sign_in_finishes_once_and_only_in_the_browser_that_began_it() {
    let (app, _, provider) = school();
    let (window, other) = (Browser::new(&app), Browser::new(&app));
    let [first, second] =
        [(); 2].map(|()| provider.visit(&window, "", ada(json!({})), |it| KEYS[0].sign(it)));
    other.get(&first).says(403, "did not begin here");
    window.get(&format!("{first}0")).says(403, "did not begin here");
    window.get(&format!("{first}&iss=https://other.example")).says(403, "its issuer");
    assert_eq!(provider.asked("POST /token"), 0);

    let issued = std::cell::RefCell::new(String::new());
    let third = provider.visit(&window, "", ada(json!({})), |it| {
        issued.replace_with(|_| KEYS[0].sign(it)) + &issued.borrow()
    });
    for back in [&first, &second, &third] {
        window.get(back).says(200, "Sign out");
    }
    window.post("/sign-out", &[]);
    window.get(&first).says(502, "invalid_grant");
    let again = json!({"id_token": issued.take(), "access_token": "access-token"});
    provider.fail(move |request| (request.path == "/token").then(|| answer(200, again.clone())));
    window.get(&third).says(403, "used already");
    assert_eq!([window.name(), other.name()], [None, None]);
}

#[test]
fn a_providers_refusal_is_put_into_words() {
    let (app, _, provider) = school();
    let window = Browser::new(&app);
    for (error, words) in [
        ("access_denied", "was cancelled"),
        ("access_not_configured", "use your card"),
        ("<b>", "&#60;b"),
    ] {
        let back = provider.visit(&window, "", json!({}), |_| String::new());
        window
            .get(&format!("{back}&error={}", error.replace('<', "%3C").replace('>', "%3E")))
            .says(403, words);
    }
}

#[test]
fn a_provider_that_keeps_the_address_out_of_its_token_is_asked_for_it() {
    let (app, _, provider) = school();
    let window = Browser::new(&app);
    provider.state().userinfo = ada(json!({"sub": "somebody else"}));
    assert_eq!(provider.sign_in(&window, json!({"sub": "ada"})).path, "/connect");
    provider.state().userinfo = ada(json!({}));
    assert_eq!(provider.sign_in(&window, json!({"sub": "ada"})).path, "/");
}

#[test]
fn google_is_believed_only_for_the_schools_workspace_under_either_spelling_of_its_issuer() {
    let (app, _, provider) = school();
    let (provider, window) =
        (provider.posing_as(&app, "https://accounts.google.com"), Browser::new(&app));
    let asked = query_of(window.get(&format!("/oidc/start/{}", provider.id)).header("location"));
    assert_eq!(asked["prompt"], "select_account");
    for private in [json!({}), json!({"hd": "other.example"})] {
        provider.sign_in(&window, ada(private)).says(403, "not one of your school’s");
    }
    for issuer in ["https://accounts.google.com", "accounts.google.com"] {
        provider
            .sign_in(&window, ada(json!({"hd": "school.example", "iss": issuer})))
            .says(200, "Sign out");
    }
}

#[test]
fn entra_is_believed_for_one_tenant_by_its_object_id_and_not_for_an_address_that_anybody_can_set() {
    let (app, _, provider) = school();
    let provider = provider.posing_as(&app, "https://login.microsoftonline.com/ours/v2.0");
    let window = Browser::new(&app);
    let sign_in =
        |more| provider.sign_in(&window, with(ada(json!({"tid": "ours", "oid": "1"})), more));
    sign_in(json!({"tid": "theirs"})).says(403, "not one of your school’s");
    sign_in(json!({"oid": null})).says(403, "not one of your school’s");
    sign_in(json!({"iss": "https://login.microsoftonline.com/theirs/v2.0"}))
        .says(403, "its issuer");
    assert_eq!(sign_in(json!({})).path, "/connect");
    assert_eq!(sign_in(json!({"xms_edov": true})).path, "/");
    assert_eq!(sign_in(json!({"sub": "under a new client"})).path, "/");
}

#[test]
fn trying_a_provider_shows_what_it_sends_and_changes_nothing() {
    let (app, admin, provider) = school();
    let window = Browser::of(&app, &admin);
    window
        .get(&format!("/admin/providers/{}", provider.id))
        .says(200, &(app.url() + "/oidc/callback"));
    provider
        .sign_in_by(&window, "?trial", ada(json!({})))
        .says(200, "verified and in your school’s domain");
    provider
        .sign_in_by(&window, "?trial", ada(json!({"email_verified": null})))
        .says(200, "does not say that this address is verified");
    provider
        .sign_in_by(&Browser::new(&app), "?trial", ada(json!({})))
        .says(403, "only for administrators");
    assert_eq!(
        (window.name().unwrap().as_str(), app.count("SELECT COUNT(*) FROM identities")),
        ("Teacher 1", 0)
    );
}

#[test]
fn the_secret_is_kept_through_a_change_and_is_in_no_page_or_log() {
    let (app, admin, provider) = school();
    let (window, path) = (Browser::of(&app, &admin), format!("/admin/providers/{}", provider.id));
    let save = |page: &str, issuer, secret| {
        window.send_api_form(&window.get(page), "/providers", Provider::form(issuer, secret))
    };
    let shown = [
        save(&path, "https://other.example", "").says(204, ""),
        window.get(&format!("{path}?saved")).says(200, "Saved"),
        provider.sign_in_by(&window, "?trial", ada(json!({}))).says(200, "works"),
        save(&path, "", "wrong").says(204, ""),
        provider.sign_in_by(&window, "?trial", ada(json!({}))).says(502, "invalid_client"),
        save("/admin/providers", &provider.url, SECRET).says(409, "registered already"),
    ];
    for text in shown.iter().map(|page| page.text()).chain([app.server().log()]) {
        assert!(!text.contains("s3cr"), "{text}");
    }
}

#[test]
fn a_provider_is_stored_only_if_its_own_document_agrees() {
    let (app, admin, provider) = school();
    let window = Browser::of(&app, &admin);
    let page = window.get("/admin/providers");
    let set_up =
        |issuer: &str| window.send_api_form(&page, "/providers", Provider::form(issuer, SECRET));
    set_up(&format!("{}/realm", provider.url)).says(502, "answered 404");
    set_up(&provider.url.replace("127.0.0.1", "localhost")).says(422, "says that its issuer is");
    set_up("id.school.example").says(422, "starts with https://");
    for spelling in ["/", "/.well-known/openid-configuration"] {
        set_up(&format!(" {}{spelling}\n", provider.url)).says(409, "registered already");
    }
    assert_eq!(app.count("SELECT COUNT(*) FROM registrations"), 1);
}
