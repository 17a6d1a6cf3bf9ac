use serde_json::{Value, json};

use crate::harness::{PASSWORD, RIGHT, TestApp};

#[test]
fn a_started_server_is_healthy_and_ready() {
    let app = TestApp::start();
    for path in ["/healthz", "/readyz"] {
        assert_eq!(app.nobody().get(path).expect(200).text(), "ok\n");
    }
}

#[test]
fn logs_have_request_ids_and_no_names_code_or_secrets() {
    let app = TestApp::with(&["--log-format", "json", "--log-level", "trace"]);
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    let ada = class.student("Ada Quillfeather");
    let attempt =
        ada.attempt("which-disk", "marmalade = 1", &[("x-request-id", "from-the-proxy")]).unwrap();
    assert_eq!(attempt.header("x-request-id"), "from-the-proxy");
    let link = teacher.post("/api/v1/invites", json!({})).field("url");
    let invite = link.rsplit('/').next().unwrap();
    let fields = [("name", "Mr Oak"), ("email", "oak@school.example"), ("password", PASSWORD)];
    let accepted = app.nobody().form(&format!("/setup/{invite}"), &fields).expect(303);
    app.nobody().get(&format!("/join/{}", class.code));
    app.nobody().get(&format!("/mistyped/{invite}?code={}", class.code));

    let log = app.server().log();
    let lines: Vec<Value> = log
        .lines()
        .filter(|line| !line.starts_with("Preparing"))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let line = lines
        .iter()
        .find(|line| line["span"]["request_id"] == accepted.header("x-request-id"))
        .unwrap();
    assert!(line["span"]["route"] == "/setup/{token}" && line["status"] == 303, "{line}");
    let tokens = [&teacher.token, &ada.token].map(|token| token.as_deref().unwrap());
    for secret in [
        &["Quillfeather", "marmalade", "oak@", PASSWORD, invite, &ada.secret, &class.code],
        &tokens[..],
    ]
    .concat()
    {
        assert!(!log.contains(secret), "{secret}");
    }
}

#[test]
fn metrics_are_served_on_their_own_address_only() {
    let app = TestApp::with(&["--metrics-listen", "127.0.0.1:0"]);
    let admin = app.teacher();
    admin.submit("which-disk", RIGHT);
    admin.get("/metrics").expect(404);

    let greeting = app.server().greeting.clone();
    let url = greeting.lines().find_map(|line| line.strip_prefix("Metrics are at ")).unwrap();
    let scraper: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let metrics = scraper.get(url).call().unwrap().body_mut().read_to_string().unwrap();
    for line in [
        r#"pegboard_grading_seconds_count{verdict="passed"} 1"#,
        r#"pegboard_request_seconds_count{route="/api/v1/exercises/{slug}/attempts",status="201"} 1"#,
        "pegboard_queue_length 0",
        "pegboard_attempts_failed_total 0",
    ] {
        assert!(metrics.lines().any(|it| it == line), "{line} in {metrics}");
    }
}
