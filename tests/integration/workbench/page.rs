use serde_json::json;

use crate::harness::{RIGHT, TestApp};

#[test]
fn anybody_can_read_every_exercise() {
    let app = TestApp::start();
    let list = app.nobody().get("/api/v1/exercises").expect(200).json();
    let exercises = list["exercises"].as_array().expect("a list");
    assert!(exercises.len() >= 3);
    for exercise in exercises {
        let page =
            app.nobody().get(&format!("/exercises/{}", exercise["slug"].as_str().expect("a slug")));
        assert!(page.expect(200).text().contains("to run and test your code"));
    }
    app.nobody().get("/exercises/no-such").expect(404);
}

#[test]
fn a_name_and_a_draft_stay_text() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada <i>\"L\"</i>");
    ada.put("/api/v1/exercises/peg-of/draft", json!({"source": "\"><marquee>my draft"}))
        .expect(204);
    let page = ada.in_browser().get("/exercises/peg-of").expect(200).text();
    assert!(page.contains("Ada ") && page.contains("my draft"));
    assert!(!page.contains("<i>") && !page.contains("<marquee>"));
}

#[test]
fn the_page_is_sent_each_score_as_it_is_to_be_shown() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    assert_eq!(ada.submit("which-disk", RIGHT)["percent"], 100.0);
    app.sql("UPDATE attempts SET score = 0.99999");
    let listed = ada.get("/api/v1/exercises/which-disk/attempts").json();
    assert_eq!(listed["attempts"][0]["percent"], 99.99);
}
