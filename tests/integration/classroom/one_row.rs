//! A child has one row in a class, and one card for all of their classes.

use serde_json::json;

use super::each;
use crate::harness::{Class, Student, TestApp};

fn with_id(class: &Class, name: &str, id: &str) -> Student {
    let student = class.student(name);
    class.teacher.patch(&student.route(""), json!({"school_id": id})).expect(200);
    student
}

#[test]
fn no_path_gives_two_students_of_a_class_one_id() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let [a, b] = ["8A", "8B"].map(|name| teacher.new_class(name));
    let (ida, again) = (with_id(&a, "Ida Brandt", "004101"), with_id(&b, "Ida B", "4101"));
    let list = "Name,Student ID\nOmar Sy,004101\n";
    let refusals = [
        teacher.patch(&again.route(""), json!({"class_id": a.id})).expect(409),
        teacher.patch(&a.student("Ben").route(""), json!({"school_id": "#4101"})).expect(409),
        teacher
            .post("/api/v1/classes", json!({"name": "9A", "students": [ida.id, again.id]}))
            .expect(409),
        a.import("?choices=2:new", list).expect(422),
    ];
    for refusal in refusals {
        assert!(refusal.field("detail").contains("belongs to Ida Brandt"), "{}", refusal.text());
    }
    assert_eq!(
        (app.count("SELECT COUNT(*) FROM students"), b.read("")["student_count"].clone()),
        (3, json!(1))
    );

    teacher.patch(&ida.route(""), json!({"school_id": null})).expect(200);
    a.import("?choices=2:new", list).expect(200);
    // Without any ID, a child who was carried over is still known by their card.
    let next = teacher.make_class(json!({"name": "9A", "students": [ida.id]}));
    let refusal = teacher.patch(&ida.route(""), json!({"class_id": next.id})).expect(409);
    assert_eq!(refusal.field("detail"), "9A has this student already, as Ida Brandt.");
}

#[test]
fn a_new_card_stops_the_old_words_in_every_class_and_opens_only_the_teachers_own() {
    let app = TestApp::start();
    let [teacher, colleague] = [(); 2].map(|()| app.teacher());
    let old = teacher.new_class("8A");
    let ida = old.student("Ida");
    let [new, club] =
        ["9A", "Club"].map(|name| teacher.make_class(json!({"name": name, "students": [ida.id]})));
    teacher.post(&club.route("/teachers"), json!({"email": "teacher2@school.example"})).expect(200);
    let own_id = teacher.get("/api/v1/me").field("id");
    colleague.delete(&club.route(&format!("/teachers/{own_id}"))).expect(204);

    let rows = each(&new.read("/students")["students"], "id");
    let card = &teacher.post(&new.route("/cards"), json!({"students": rows})).json()["cards"][0];
    assert_eq!(json!([card["also_opens"], card["no_longer_opens"]]), json!([["8A"], ["Club"]]));
    let opens = |words: &str| [&old, &new, &club].map(|it| it.sign_in("Ida", words).status == 200);
    assert_eq!(ida.get("/api/v1/me").status, 401);
    assert_eq!(opens(&ida.secret), [false; 3]);
    assert_eq!(opens(card["secret"].as_str().unwrap()), [true, true, false]);
}
