use super::cookie_token;
use crate::harness::{Client, PASSWORD, RIGHT, Reply, TestApp};

fn sign_in(browser: &Client, path: &str) -> Reply {
    browser.form(path, &[("email", "teacher1@school.example"), ("password", PASSWORD)]).expect(303)
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_secure_only_behind_https() {
    for (flags, is_secure) in
        [(&[][..], false), (&["--public-url", "https://pegboard.example"][..], true)]
    {
        let app = TestApp::with(flags);
        app.teacher();
        let entered = sign_in(&app.nobody(), "/sign-in");
        let cookie = entered.header("set-cookie");
        assert!(
            cookie.contains("HttpOnly")
                && cookie.contains("SameSite=Lax")
                && !cookie.contains("Max-Age")
        );
        assert_eq!(cookie.contains("; Secure"), is_secure);
        assert_eq!(entered.headers.contains_key("strict-transport-security"), is_secure);
    }
}

#[test]
fn signing_in_leads_back_to_the_page_that_was_wanted() {
    let app = TestApp::start();
    app.teacher();
    let sent_to = app.nobody().get("/account").expect(303);
    assert_eq!(sign_in(&app.nobody(), sent_to.header("location")).header("location"), "/account");
    assert_eq!(
        sign_in(&app.nobody(), "/sign-in?next=//other.example").header("location"),
        "/classes"
    );
}

#[test]
fn signing_out_or_in_again_ends_the_sign_in_on_the_server() {
    let app = TestApp::start();
    app.teacher();
    let enter = |browser: &Client| {
        browser.with_token(cookie_token(&sign_in(browser, "/sign-in"))).in_browser()
    };
    let first = enter(&app.nobody());
    let second = enter(&first);
    first.get("/api/v1/me").expect(401);
    second.get("/api/v1/me").expect(200);
    assert!(second.form("/sign-out", &[]).expect(303).header("set-cookie").contains("Max-Age=0"));
    second.get("/api/v1/me").expect(401);
}

#[test]
fn a_post_from_another_site_is_refused() {
    let app = TestApp::with(&["--public-url", "https://pegboard.example"]);
    let (browser, own) = (app.teacher().in_browser(), app.url());
    for (header, status) in [
        (("origin", "https://other.example"), 403),
        (("origin", "null"), 403),
        (("sec-fetch-site", "cross-site"), 403),
        (("sec-fetch-site", "same-site"), 403),
        (("sec-fetch-site", "same-origin"), 201),
        (("origin", own.as_str()), 201),
        (("origin", "https://pegboard.example"), 201),
    ] {
        assert_eq!(
            browser.send("POST", "/api/v1/invites", &[header], "").status,
            status,
            "{header:?}"
        );
    }
    assert_eq!(app.count("SELECT COUNT(*) FROM invites"), 3);
}

#[test]
fn every_answer_forbids_inline_scripts_and_is_not_kept() {
    let app = TestApp::start();
    for path in ["/sign-in", "/no-such-page", "/api/v1/exercises", "/api/v1/me"] {
        let reply = app.nobody().get(path);
        assert!(reply.header("content-security-policy").contains("script-src 'self';"), "{path}");
        assert_eq!(
            [reply.header("x-content-type-options"), reply.header("cache-control")],
            ["nosniff", "no-store"]
        );
    }
}

#[test]
fn a_forgotten_tab_cannot_write_into_the_next_childs_account() {
    let app = TestApp::with(&["--guests"]);
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let from_tab = |browser: &Client, made_for| {
        browser.attempt("which-disk", RIGHT, &[("pegboard-person", made_for)]).unwrap()
    };
    from_tab(&ben.in_browser(), &ada.id).expect(409);
    from_tab(&ben.in_browser(), "").expect(409);
    from_tab(&app.nobody(), &ada.id).expect(401);
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 0);
}
