use serde_json::json;

use super::each;
use crate::harness::{RIGHT, TestApp, WRONG};

#[test]
fn a_cell_goes_from_not_started_through_working_and_stuck_to_solved() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let cell = || {
        let cell = &class.row(&ada)["exercises"]["which-disk"];
        json!([cell["state"], cell["attempts"], cell["best_score"]])
    };
    assert_eq!(cell(), json!(["not_started", 0, 0.0]));
    ada.put("/api/v1/exercises/which-disk/draft", json!({"source": "# thinking"})).expect(204);
    assert_eq!(cell(), json!(["working", 0, 0.0]));
    (0..3).for_each(|_| drop(ada.submit("which-disk", WRONG)));
    assert_eq!(cell(), json!(["stuck", 3, 0.0]));
    ada.submit("which-disk", RIGHT);
    ada.submit("which-disk", WRONG);
    class.teacher.submit("which-disk", WRONG);
    assert_eq!(cell(), json!(["solved", 5, 1.0]));
}

#[test]
fn help_goes_to_a_raised_hand_then_failures_then_silence() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let [quiet, stuck, asking, busy] =
        ["Quiet", "Stuck", "Asking", "Busy"].map(|name| class.student(name));
    quiet.put("/api/v1/presence", json!({"active": true})).expect(200);
    app.sql("UPDATE presence SET active_at = active_at - 600000");
    quiet.put("/api/v1/presence", json!({"active": false})).expect(200);
    busy.put("/api/v1/presence", json!({"active": true})).expect(200);
    (0..3).for_each(|_| drop(stuck.submit("which-disk", WRONG)));
    asking.put("/api/v1/presence", json!({"hand_raised": true})).expect(200);
    assert_eq!(each(&class.read("/progress")["needs_help"], "label"), ["Asking", "Stuck", "Quiet"]);

    let hand = || {
        asking.put("/api/v1/presence", json!({"place": "exercises/peg-of"})).json()["hand_raised"]
            .clone()
    };
    assert_eq!(hand(), true);
    class.teacher.delete(&asking.route("/hand")).expect(204);
    assert_eq!(hand(), false);
    assert_eq!(each(&class.read("/progress")["needs_help"], "label"), ["Stuck", "Quiet"]);

    stuck.put("/api/v1/presence", json!({"hand_raised": true})).expect(200);
    stuck.post("/api/v1/sign-out", json!({})).expect(204);
    assert_eq!(each(&class.read("/progress")["needs_help"], "label"), ["Quiet"]);
}

#[test]
fn a_students_place_is_a_title_of_ours_and_never_their_own_words() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let title = class.read("/exercises/peg-of")["title"].clone();
    for place in ["exercises/peg-of", "Ben smells", "lessons/Ben smells", "exercises/Ben smells"] {
        ada.put("/api/v1/presence", json!({"place": place})).expect(200);
        assert_eq!(class.row(&ada)["place"], title);
    }
}

#[test]
fn students_who_share_a_mistake_are_one_group_until_they_mend_it() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let name = ada.submit("which-disk", WRONG)["report"]["mistake"]["name"].clone();
    ben.submit("which-disk", "def which_disk(m):\n    return bin(m)[::-1].index('1')\n");

    let groups = class.read("/progress")["mistakes"].clone();
    assert_eq!((groups.as_array().unwrap().len(), &groups[0]["name"]), (1, &name));
    assert_eq!(each(&groups[0]["students"], "label"), ["Ada", "Ben"]);
    assert_eq!(groups[0]["example"], WRONG.trim_end());
    ada.submit("which-disk", RIGHT);
    assert_eq!(each(&class.read("/progress")["mistakes"][0]["students"], "label"), ["Ben"]);
}

#[test]
fn projector_mode_has_no_name_anywhere_not_even_in_example_code() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let zoe = class.student("Zoltan Quill");
    zoe.submit("which-disk", &format!("# by Zoltan Quill\n{WRONG}"));
    zoe.put("/api/v1/presence", json!({"hand_raised": true})).expect(200);
    assert!(class.page("").contains("# by Zoltan Quill"));
    let page = class.page("?projector");
    assert!(page.contains("Student 1") && page.contains("bit_length"));
    assert!(!page.contains("Zoltan") && !page.contains("Quill"));
}

#[test]
fn an_exercises_charts_count_students_and_not_attempts() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let [ada, ben, _] = ["Ada", "Ben", "Cy"].map(|name| class.student(name));
    let first_pass = ada.submit("which-disk", RIGHT)["created_at"].clone();
    ada.submit("which-disk", RIGHT);
    ben.submit(
        "which-disk",
        "def which_disk(m):\n    return (m & -m).bit_length() if m < 2**32 else 1\n",
    );

    let statistics = class.read("/exercises/which-disk");
    assert_eq!(json!([statistics["tried"], statistics["attempts"]]), json!([2, 3]));
    assert_eq!(statistics["solved_at"], json!([first_pass]));
    let groups = statistics["groups"].as_array().unwrap();
    assert_eq!(json!([groups[0]["passed"], groups[groups.len() - 1]["passed"]]), json!([2, 1]));
    assert!(class.page("/exercises/which-disk").contains("1 of 3 students solved it"));
}
