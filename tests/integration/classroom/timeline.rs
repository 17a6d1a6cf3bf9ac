use serde_json::json;

use super::each;
use crate::harness::{RIGHT, TestApp, WRONG};

const TASK: &str = "/exercises/which-disk";

#[test]
fn a_teacher_sees_attempts_hidden_failures_the_draft_and_hints() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    ada.submit("which-disk", WRONG);
    ada.submit("which-disk", RIGHT);
    ada.put(&format!("/api/v1{TASK}/draft"), json!({"source": "<script>\0"})).expect(204);
    ada.put(&format!("/api/v1{TASK}/hints/1"), json!({})).expect(200);

    let timeline = class.teacher.get(&ada.route(TASK)).expect(200).json();
    assert_eq!(each(&timeline["attempts"], "source"), [RIGHT, WRONG]);
    assert_eq!(
        json!([timeline["draft"]["source"], timeline["hints_opened"][0]["hint"]]),
        json!(["<script>\0", 1])
    );
    let page = class.teacher.get(&format!("/students/{}{TASK}", ada.id)).expect(200).text();
    assert!(page.contains(&each(&timeline["attempts"][1]["hidden_failures"], "call")[0]));
    assert!(page.contains("bit_length() - 1</del>") && page.contains("bit_length()</ins>"));
    assert!(!page.contains("<script>"));
}

#[test]
fn blocks_are_shown_as_python() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let number = json!({"block": {"type": "math_number", "id": "n", "fields": {"NUM": 417}}});
    let say = json!({"type": "text_print", "id": "p", "inputs": {"TEXT": number}});
    ada.submit("smallest-disk", &json!({"blocks": {"blocks": [say]}}).to_string());
    let page = class.teacher.get(&format!("/students/{}/exercises/smallest-disk", ada.id)).text();
    assert!(page.contains("print(417)") && !page.contains("math_number"));
}

#[test]
fn a_long_timeline_comes_in_pages_that_miss_nothing() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let mut sources: Vec<_> = (0..23).map(|number| format!("{RIGHT}# {number}")).collect();
    sources.iter().for_each(|source| drop(ada.submit("which-disk", source)));
    sources.reverse();

    let first = class.teacher.get(&ada.route(TASK));
    let second =
        class.teacher.get(&ada.route(&format!("{TASK}?from={}", first.field("next")))).json();
    assert_eq!(
        [each(&first.json()["attempts"], "source"), each(&second["attempts"], "source")].concat(),
        sources
    );
    assert!(second["next"].is_null());
}

#[test]
fn a_comment_reaches_its_student_alone_and_can_be_taken_back() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let comments = ada.route(&format!("{TASK}/comments"));
    class.teacher.post(&comments, json!({"text": " "})).expect(422);
    class.teacher.post(&comments, json!({"text": "x".repeat(2001)})).expect(422);
    let id = class
        .teacher
        .post(&comments, json!({"text": "Try m = 4 <b>by hand"}))
        .expect(201)
        .field("id");

    let page = ada.in_browser().get(TASK).text();
    assert!(page.contains("Try m = 4") && !page.contains("<b>by hand"));
    assert_eq!(ben.get("/api/v1/remarks").json()["comments"], json!([]));
    class.teacher.delete(&ben.route(&format!("/comments/{id}"))).expect(404);
    class.teacher.delete(&ada.route(&format!("/comments/{id}"))).expect(204);
    assert_eq!(ada.get("/api/v1/remarks").json()["comments"], json!([]));
}

#[test]
fn an_override_needs_a_reason_and_outlasts_later_attempts() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let route = ada.route(&format!("{TASK}/override"));
    class.teacher.put(&route, json!({"score": 0.5, "reason": ""})).expect(422);
    class.teacher.put(&route, json!({"score": 50, "reason": "Copied"})).expect(422);
    class.teacher.put(&route, json!({"score": 0.5, "reason": "Worked in a pair"})).expect(200);
    ada.submit("which-disk", RIGHT);

    let cell = || class.row(&ada)["exercises"]["which-disk"].clone();
    assert_eq!(json!([cell()["override"], cell()["best_score"]]), json!([0.5, 1.0]));
    assert!(ada.in_browser().get(TASK).text().contains("Worked in a pair"));
    class.teacher.delete(&route).expect(204);
    assert!(cell()["override"].is_null());
}
