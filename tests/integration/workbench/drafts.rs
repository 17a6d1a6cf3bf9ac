use serde_json::{Value, json};

use crate::harness::TestApp;

const DRAFT: &str = "/api/v1/exercises/which-disk/draft";

#[test]
fn the_latest_draft_comes_back_exactly_also_after_a_restart() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    assert_eq!(ada.get(DRAFT).expect(200).json(), json!({"draft": null}));
    for source in ["first", "", "größe = '\u{0}🗼'\r\n\t</script>"] {
        ada.put(DRAFT, json!({"source": source})).expect(204);
        assert_eq!(ada.get(DRAFT).json()["draft"]["source"], source);
    }
    ada.put(DRAFT, json!({"source": "last"})).expect(204);
    app.restart();
    assert_eq!(ada.get(DRAFT).json()["draft"]["source"], "last");
}

#[test]
fn a_draft_belongs_to_one_person_and_one_exercise() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    let (ada, bo) = (class.student("Ada"), class.student("Bo"));
    ada.put(DRAFT, json!({"source": "Ada's"})).expect(204);
    teacher.put(DRAFT, json!({"source": "the teacher's"})).expect(204);
    assert_eq!(ada.get(DRAFT).json()["draft"]["source"], "Ada's");
    assert_eq!(teacher.get(DRAFT).json()["draft"]["source"], "the teacher's");
    assert_eq!(bo.get(DRAFT).json()["draft"], Value::Null);
    assert_eq!(ada.get("/api/v1/exercises/peg-of/draft").json()["draft"], Value::Null);
}

#[test]
fn a_tab_left_open_by_somebody_else_cannot_save() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, bo) = (class.student("Ada"), class.student("Bo"));
    let headers = [("content-type", "application/json"), ("pegboard-person", ada.id.as_str())];
    bo.in_browser().send("PUT", DRAFT, &headers, br#"{"source": "from the old tab"}"#).expect(409);
    assert_eq!(app.count("SELECT COUNT(*) FROM drafts"), 0);
}

#[test]
fn a_draft_past_the_limit_is_refused_and_the_earlier_one_stays() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let longest = "#".repeat(64 * 1024);
    ada.put(DRAFT, json!({"source": longest})).expect(204);
    let refusal = ada.put(DRAFT, json!({"source": format!("{longest}#")})).expect(413);
    assert!(refusal.text().contains("64 KiB"));
    assert_eq!(ada.get(DRAFT).json()["draft"]["source"], longest);
}

#[test]
fn there_is_no_draft_for_a_guest_or_an_unknown_exercise() {
    let app = TestApp::with(&["--guests"]);
    app.nobody().put(DRAFT, json!({"source": "x"})).expect(401);
    app.teacher().put("/api/v1/exercises/no-such/draft", json!({"source": "x"})).expect(404);
    assert_eq!(app.count("SELECT COUNT(*) FROM drafts"), 0);
}
