use serde_json::json;

use super::each;
use crate::harness::{RIGHT, TestApp};

#[test]
fn a_new_card_ends_the_old_words_and_sign_ins_of_that_student_alone() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada & Co"), class.student("Ben"));
    let cards = class
        .teacher
        .post(&class.route("/cards"), json!({"students": [ada.id]}))
        .expect(200)
        .json();

    let secret = &each(&cards["cards"], "secret")[0];
    let link = format!(
        "{}/join/{}#name=Ada+%26+Co&words={}",
        app.url(),
        class.code,
        secret.replace(' ', "+")
    );
    assert_eq!(each(&cards["cards"], "link"), [link]);
    ada.get("/api/v1/remarks").expect(401);
    class.sign_in(&ada.name, &ada.secret).expect(401);
    class.sign_in(&ada.name, secret).expect(200);
    ben.get("/api/v1/remarks").expect(200);
}

#[test]
fn no_card_is_made_for_a_student_of_another_class() {
    let app = TestApp::start();
    let (mine, theirs) = (app.teacher().new_class("7B"), app.teacher().new_class("8A"));
    let (ada, ben) = (mine.student("Ada"), theirs.student("Ben"));
    mine.teacher.post(&mine.route("/cards"), json!({"students": [ada.id, ben.id]})).expect(404);
    mine.sign_in("Ada", &ada.secret).expect(200);
    theirs.sign_in("Ben", &ben.secret).expect(200);
}

#[test]
fn a_locked_out_student_is_listed_for_help_and_unlocked() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    assert!((0..20).any(|_| class.sign_in("Ada", "not her words").status == 429));
    assert_eq!(each(&class.read("/progress")["needs_help"], "reason"), ["locked_out"]);

    class.teacher.post(&ada.route("/unlock"), json!({})).expect(204);
    class.sign_in("Ada", &ada.secret).expect(200);
}

#[test]
fn namesakes_each_get_their_own_account_and_label() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (first, second) = (class.student("Sam Lee"), class.student("Sam Lee"));
    second.submit("which-disk", RIGHT);
    assert_eq!(each(&class.read("/students")["students"], "label"), ["Sam Lee", "Sam Lee (2)"]);
    assert_eq!(class.row(&first)["exercises"]["which-disk"]["attempts"], 0);
    assert_eq!(class.row(&second)["exercises"]["which-disk"]["attempts"], 1);
}

#[test]
fn a_moved_student_keeps_their_work_and_words_and_takes_the_new_due_dates() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (old, new, foreign) =
        (teacher.new_class("7B"), teacher.new_class("7C"), app.teacher().new_class("8A"));
    new.change("/exercises/which-disk", json!({"due_at": "2020-01-01"})).expect(200);
    let ada = old.student("Ada");
    ada.submit("which-disk", RIGHT);

    teacher.patch(&ada.route(""), json!({"class_id": foreign.id})).expect(404);
    teacher.patch(&ada.route(""), json!({"class_id": new.id, "name": "Ada Okafor"})).expect(200);
    assert_eq!(old.read("/progress")["students"], json!([]));
    let cell = &new.row(&ada)["exercises"]["which-disk"];
    assert_eq!((&cell["best_score"], &cell["late"]), (&json!(1.0), &json!(true)));
    new.sign_in("Ada Okafor", &ada.secret).expect(200);
}
