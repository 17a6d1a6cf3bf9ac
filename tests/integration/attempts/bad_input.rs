use super::{app_with_ada, hand_in, outcome};
use crate::harness::{RIGHT, TestApp};

const ATTEMPTS: &str = "/api/v1/exercises/which-disk/attempts";
const JSON: [(&str, &str); 1] = [("content-type", "application/json")];

#[test]
fn each_bad_request_gets_its_status_and_a_problem_and_stores_nothing() {
    let (app, ada) = app_with_ada(&[]);
    let long_key = "k".repeat(256);
    for (reply, status, says) in [
        (hand_in(&ada, &"#".repeat(64 * 1024 + 1)), 413, "64 KiB"),
        (hand_in(&ada, &"é".repeat(32 * 1024 + 1)), 413, "64 KiB"),
        (hand_in(&ada, &"#".repeat(8 * 1024 * 1024)), 413, "too large"),
        (ada.attempt("which-dusk", RIGHT, &[]).unwrap(), 404, "no exercise of that name"),
        (
            ada.attempt("which-disk", RIGHT, &[("idempotency-key", &long_key)]).unwrap(),
            422,
            "Idempotency-Key",
        ),
        (ada.send("POST", ATTEMPTS, &JSON, "{\"source\": "), 400, "JSON"),
        (ada.send("POST", ATTEMPTS, &JSON, b"{\"source\": \"\xff\"}"), 400, "JSON"),
        (ada.send("POST", ATTEMPTS, &JSON, r#"{"source": "\ud800"}"#), 400, "JSON"),
        (ada.send("POST", ATTEMPTS, &JSON, r#"{"code": "x"}"#), 422, "source"),
        (ada.send("POST", ATTEMPTS, &JSON, r#"{"source": 4}"#), 422, "source"),
        (ada.send("POST", ATTEMPTS, &[], "x = 1"), 415, "Content-Type"),
        (ada.delete(ATTEMPTS), 405, "kind of request"),
        (ada.get("/api/v1/attempts/%00"), 404, "nothing here"),
        (ada.get("/api/v1/nothing"), 404, "nothing here"),
        (hand_in(&app.nobody(), RIGHT), 401, "Sign in"),
        (hand_in(&ada.with_token("pgb_wrong"), RIGHT), 401, "Sign in"),
    ] {
        let reply = reply.expect(status);
        assert_eq!(reply.header("content-type"), "application/problem+json");
        assert!(
            reply.json()["status"] == status && reply.field("detail").contains(says),
            "{}",
            reply.text()
        );
    }
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 0);
}

#[test]
fn source_comes_back_exactly_as_it_was_sent() {
    let (_app, ada) = app_with_ada(&[]);
    let longest = format!("{RIGHT}#{}", "\u{1}".repeat(64 * 1024 - RIGHT.len() - 1));
    let prints_nul = format!("{RIGHT}print('\\0')\r\n# ’; DROP TABLE attempts; -- 🗼");
    for (source, verdict) in [
        ("x = 1\0", "syntax_error"),
        ("", "runtime_error"),
        (&longest, "passed"),
        (&prints_nul, "passed"),
    ] {
        let stored = outcome(&ada, &hand_in(&ada, source).expect(202).field("id"));
        assert_eq!([&stored["source"], &stored["report"]["verdict"]], [source, verdict]);
    }
}

#[test]
fn outside_the_api_a_failure_is_a_page() {
    let browser = TestApp::start();
    for (reply, status) in [
        (browser.nobody().get("/no-such-page"), 404),
        (browser.nobody().get("/sign-out"), 405),
        (browser.nobody().form("/sign-in", &[("<b>", "x")]), 422),
    ] {
        let reply = reply.expect(status);
        assert!(
            reply.header("content-type").starts_with("text/html") && reply.text().contains("<h1>")
        );
    }
}
