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
fn a_save_from_an_older_revision_is_refused_and_changes_nothing() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    for path in [DRAFT, &app.cell_draft()] {
        for (change, status, source, revision) in [
            (json!({"source": "one", "base": 0}), 204, "one", 1),
            (json!({"source": "another first", "base": 0}), 409, "one", 1),
            (json!({"source": "two", "base": 1}), 204, "two", 2),
            (json!({"source": "older", "base": 1}), 409, "two", 2),
            (json!({"source": "never seen", "base": 9}), 409, "two", 2),
            (json!({"source": "nonsense", "base": -1}), 422, "two", 2),
            (json!({"source": "no base"}), 204, "no base", 3),
            (json!({"source": "null", "base": null}), 204, "null", 4),
        ] {
            ada.put(path, change).expect(status);
            let draft = &ada.get(path).json()["draft"];
            assert_eq!(json!([draft["source"], draft["revision"]]), json!([source, revision]));
        }
    }
}

#[test]
fn of_several_saves_from_one_revision_exactly_one_is_taken() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    for base in 0..3 {
        let taken: Vec<String> = std::thread::scope(|scope| {
            let save = |tab: u32| {
                let (ada, source) = (&ada, format!("tab {tab} on {base}"));
                scope.spawn(move || {
                    let reply = ada.put(DRAFT, json!({"source": source, "base": base}));
                    assert!([204, 409].contains(&reply.status));
                    (reply.status == 204).then_some(source)
                })
            };
            let saves: Vec<_> = (0..6).map(save).collect();
            saves.into_iter().filter_map(|save| save.join().unwrap()).collect()
        });
        assert_eq!(json!(taken), json!([ada.get(DRAFT).json()["draft"]["source"]]));
    }
}

#[test]
fn the_history_keeps_the_latest_twenty_different_texts_of_one_person() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, bo) = (class.student("Ada"), class.student("Bo"));
    let history = format!("{DRAFT}/history");
    let keep =
        |id: &str, source: &str| ada.put(&format!("{history}/{id}"), json!({"source": source}));
    let sources = || -> Vec<Value> {
        let listed = ada.get(&history).expect(200).json();
        listed["drafts"].as_array().unwrap().iter().map(|it| it["source"].clone()).collect()
    };
    bo.put(&format!("{history}/a"), json!({"source": "Bo's"})).expect(204);
    for (id, source) in [("a", "first"), ("a", "größe\0"), ("b", "same"), ("c", "same")] {
        keep(id, source).expect(204);
    }
    keep("%00", "bad id").expect(422);
    keep("d", &"#".repeat(64 * 1024 + 1)).expect(413);
    assert_eq!(sources(), ["same", "größe\0"]);

    let texts: Vec<String> = (10..35).map(|number| format!("n{number}")).collect();
    for text in &texts {
        keep(text, text).expect(204);
    }
    assert_eq!(json!(sources()), json!(texts.iter().rev().take(20).collect::<Vec<_>>()));
    assert_eq!(bo.get(&history).json()["drafts"][0]["source"], "Bo's");
    assert_eq!(ada.get(DRAFT).json()["draft"], Value::Null);
}

#[test]
fn a_cells_draft_is_in_its_owners_page_as_text_and_only_real_cells_have_one() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, bo) = (class.student("Ada"), class.student("Bo"));
    let change = json!({"source": "\"><marquee>my cell"});
    ada.put(&app.cell_draft(), change.clone()).expect(204);
    let page = ada.get("/lessons/python").text();
    assert!(page.contains("my cell") && !page.contains("<marquee>"));
    assert!(!bo.get("/lessons/python").text().contains("my cell"));
    ada.put(&app.cell_draft().replace("python", "play"), change.clone()).expect(404);
    ada.put("/api/v1/lessons/python/cells/cell-0/draft", change).expect(404);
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

#[test]
fn an_unsettled_draft_waits_for_its_answer_whatever_else_arrives() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let unsettled_after = |id: &str, source: &str, step: u8, unsettled: bool| {
        let body = json!({"source": source, "step": step, "unsettled": unsettled});
        ada.put(&format!("{DRAFT}/history/{id}"), body).expect(204);
        ada.get(DRAFT).json()["unsettled"]["source"].clone()
    };
    assert_eq!(unsettled_after("a", "newer", 2, true), "newer");
    assert_eq!(unsettled_after("a", "older", 1, false), "newer");
    assert_eq!(unsettled_after("b", "newer", 0, false), "newer");
    for number in 0..25 {
        assert_eq!(unsettled_after(&number.to_string(), &number.to_string(), 0, false), "newer");
    }
    assert!(unsettled_after("a", "newer", 2, false).is_null());
    assert!(unsettled_after("a", "newer", 2, true).is_null());
}
