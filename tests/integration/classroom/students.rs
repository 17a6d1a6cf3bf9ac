use serde_json::json;

use super::each;
use crate::harness::{RIGHT, Student, TestApp};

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
fn a_moved_student_keeps_their_work_and_words_and_lateness() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (old, new, foreign) =
        (teacher.new_class("7B"), teacher.new_class("7C"), app.teacher().new_class("8A"));
    old.change("/exercises/which-disk", json!({"due_at": "2020-01-01"})).expect(200);
    let ada = old.student("Ada");
    ada.submit("which-disk", RIGHT);

    teacher.patch(&ada.route(""), json!({"class_id": foreign.id})).expect(404);
    teacher.patch(&ada.route(""), json!({"class_id": new.id, "name": "Ada Okafor"})).expect(200);
    assert_eq!(old.read("/progress")["students"], json!([]));
    let cell = &new.row(&ada)["exercises"]["which-disk"];
    assert_eq!((&cell["best_score"], &cell["late"]), (&json!(1.0), &json!(true)));
    new.sign_in("Ada Okafor", &ada.secret).expect(200);

    for due_at in [json!("2021-01-01"), json!(null)] {
        new.change("/exercises/which-disk", json!({"due_at": due_at})).expect(200);
    }
    assert_eq!(new.row(&ada)["exercises"]["which-disk"]["late"], true);
    teacher.patch(&ada.route(""), json!({"adopt_due_dates": true})).expect(200);
    assert_eq!(new.row(&ada)["exercises"]["which-disk"]["late"], false);
}

#[test]
fn a_namesake_keeps_their_number_whoever_comes_or_goes() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (other, class) = (teacher.new_class("7C"), teacher.new_class("7B"));
    let (oldest, renamed) = (other.student("Sam Lee"), class.student("Ada"));
    let (first, _) = (class.student("Sam Lee"), class.student("SAM LEE"));
    // As an earlier release stored them.
    app.sql("UPDATE students SET namesake = NULL");
    let labels = || each(&class.read("/students")["students"], "label");

    teacher.patch(&oldest.route(""), json!({"class_id": class.id})).expect(200);
    teacher.patch(&renamed.route(""), json!({"name": "Sam Lee"})).expect(200);
    assert_eq!(labels(), ["Sam Lee (3)", "Sam Lee (4)", "Sam Lee", "SAM LEE (2)"]);
    teacher.delete(&first.route("")).expect(204);
    assert_eq!(labels(), ["Sam Lee (3)", "Sam Lee (4)", "SAM LEE (2)"]);

    class.sign_in("Sam Lee", &oldest.secret).expect(200);
    teacher.patch(&oldest.route(""), json!({"class_id": other.id})).expect(200);
    other.sign_in("Sam Lee (3)", &oldest.secret).expect(200);
}

#[test]
fn a_teacher_edits_ids_one_at_a_time_and_cannot_give_two_students_one() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let change = |student: &Student, change| class.teacher.patch(&student.route(""), change);
    change(&ada, json!({"email": " ada@a.example ", "school_id": "041", "canvas_id": "7"}))
        .expect(200);
    let after = change(&ada, json!({"canvas_id": null, "username": "ada"})).expect(200).json();
    let ids = ["email", "username", "school_id", "canvas_id"].map(|field| &after[field]);
    assert_eq!(json!(ids), json!(["ada@a.example", "ada", "041", null]));

    let refusal = change(&ben, json!({"name": "Benny", "school_id": "41"})).expect(409);
    assert_eq!(refusal.field("detail"), "“41” belongs to Ada.");
    change(&ben, json!({"email": "ben"})).expect(422);
    assert_eq!(class.row(&ben)["name"], "Ben");
}

#[test]
fn a_student_counts_as_signed_in_while_a_page_is_open() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    ada.put("/api/v1/presence", json!({"active": true})).expect(200);
    app.sql(
        "UPDATE tokens SET created_at = created_at - 3600000;
         UPDATE presence SET active_at = active_at - 3600000, seen_at = seen_at - 3600000",
    );
    assert_eq!(class.row(&ada)["signed_in"], false);
    ada.put("/api/v1/presence", json!({"active": false})).expect(200);
    assert_eq!(class.row(&ada)["signed_in"], true);
}
