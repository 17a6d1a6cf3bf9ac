//! The administrator's part, and the turn of the year.

use serde_json::json;

use super::department;
use crate::classroom::each;
use crate::harness::{DOUBLES, TestApp, eventually};

const DAY: i64 = 24 * 60 * 60 * 1000;

#[test]
fn the_administrator_lists_every_class_and_joins_one_only_openly() {
    let app = TestApp::start();
    let (admin, class) = (app.teacher(), app.teacher().new_class("7B"));
    class.student("Ada");
    let listed = admin.get("/api/v1/admin/classes").expect(200);
    assert_eq!(listed.json()["classes"][0]["teachers"][0]["name"], "Teacher 2");
    assert!(!listed.text().contains(&class.code) && !listed.text().contains("Ada"));
    admin.get(&class.route("/progress")).expect(404);

    for _ in 0..2 {
        admin.post(&format!("/api/v1/admin/classes/{}/join", class.id), json!({})).expect(204);
    }
    admin.get(&class.route("/progress")).expect(200);
    admin
        .delete(&class.route(&format!("/teachers/{}", admin.get("/api/v1/me").field("id"))))
        .expect(204);
    assert_eq!(
        class.page("/settings").matches("<bdi>Teacher 1</bdi> joined this class").count(),
        1
    );
    admin.post("/api/v1/admin/classes/no-such/join", json!({})).expect(404);
}

#[test]
fn the_class_of_a_teacher_who_has_left_is_handed_over_and_they_can_then_be_removed() {
    let app = TestApp::start();
    let [admin, leaver, heir] = [(); 3].map(|()| app.teacher());
    let [from, to] = [&leaver, &heir].map(|teacher| teacher.get("/api/v1/me").field("id"));
    let class = leaver.new_class("7B");
    leaver.post(&class.route("/teachers"), json!({"email": "own@home.example"})).expect(200);
    admin.delete(&format!("/api/v1/teachers/{from}")).expect(409);

    let hand_over = |to: &str| {
        admin
            .post(
                &format!("/api/v1/admin/classes/{}/handover", class.id),
                json!({"from": from, "to": to}),
            )
            .status
    };
    assert_eq!([&from, "nobody", &to, &to].map(hand_over), [422, 404, 204, 404]);
    assert_eq!([&leaver, &heir, &admin].map(|it| it.get(&class.route("")).status), [404, 200, 404]);
    admin.delete(&format!("/api/v1/teachers/{from}")).expect(204);
    let teachers = heir.get(&class.route("/teachers")).json();
    assert_eq!(
        json!([teachers["invites"], teachers["handovers"][0]["from_name"]]),
        json!([[], "Teacher 2"])
    );
}

#[test]
fn next_years_class_has_the_plan_and_the_same_words_and_none_of_the_marks() {
    let (app, _course) = department();
    let teacher = app.teacher();
    let [a, b] = ["8A", "8B"].map(|name| teacher.class_with(name, &["lists"]));
    let (sam, other_sam, _stays) = (a.student("Sam Lee"), b.student("Sam Lee"), b.student("Cy"));
    teacher.patch(&sam.route(""), json!({"school_id": "004101"})).expect(200);
    sam.submit("ends", DOUBLES);
    a.change("/units/lists", json!({"due_at": "2100-01-08T15:30"})).expect(200);
    b.change("", json!({"archived": true})).expect(200);

    let stranger = app.teacher().new_class("8C").student("Dev");
    teacher
        .post("/api/v1/classes", json!({"name": "9A", "students": [sam.id, stranger.id]}))
        .expect(404);
    let plan = json!({"from": a.id, "shift_days": 364});
    let next =
        teacher.make_class(json!({"name": "9A", "plan": plan, "students": [sam.id, other_sam.id]}));
    assert_eq!(next.read("/exercises/ends")["due_at"], "2101-01-07T15:30:00.000Z");
    let rows = next.read("/progress")["students"].clone();
    assert_eq!(each(&rows, "label"), ["Sam Lee", "Sam Lee (2)"]);
    assert_eq!(
        json!([rows[0]["school_id"], rows[0]["exercises"]["ends"]["attempts"]]),
        json!(["004101", 0])
    );

    for (old, row) in [&sam, &other_sam].into_iter().zip(each(&rows, "id")) {
        let token = next.sign_in("Sam Lee", &old.secret).expect(200).field("token");
        assert_eq!(app.nobody().with_token(&token).get("/api/v1/me").field("id"), row);
    }
    let twice = teacher.make_class(json!({"name": "10A", "students": [sam.id, rows[0]["id"]]}));
    assert_eq!(twice.read("")["student_count"], 1);
    teacher.delete(&next.route("")).expect(204);
    a.sign_in("Sam Lee", &sam.secret).expect(200);
    assert_eq!(a.row(&sam)["exercises"]["ends"]["state"], "solved");
}

#[test]
fn archived_classes_are_erased_only_when_the_chosen_time_and_a_weeks_notice_have_passed() {
    let app = TestApp::start();
    let admin = app.teacher();
    let [old, recent, _current] = ["Old", "Recent", "Current"].map(|name| admin.new_class(name));
    for (class, days) in [(&old, 400), (&recent, 300)] {
        class.student("Ada");
        class.change("", json!({"archived": true})).expect(200);
        app.sql(&format!(
            "UPDATE classes SET archived_at = archived_at - {} WHERE id = '{}'",
            days * DAY,
            class.id
        ));
    }
    // A start does the housekeeping, and deletes guests' attempts last.
    let names_after_housekeeping = || {
        app.sql("INSERT INTO attempts (id, exercise, created_at, status, version, seed, source) VALUES ('guest', '', 0, 'failed', '', 0, (SELECT content FROM files LIMIT 1))");
        app.restart();
        eventually("it is done", || app.count("SELECT COUNT(*) FROM attempts") == 0);
        each(&admin.get("/api/v1/classes").json()["classes"], "name")
    };
    assert_eq!(names_after_housekeeping().len(), 3);
    admin.put("/api/v1/admin/retention", json!({"days": 3})).expect(422);
    admin.put("/api/v1/admin/retention", json!({"days": 365})).expect(200);
    assert_eq!(names_after_housekeeping().len(), 3);
    assert!(old.page("/settings").contains("will be erased on"));

    let chosen_at = jiff::Timestamp::now().as_millisecond() - 8 * DAY;
    let rule = json!({"days": 365, "chosen_at": chosen_at});
    app.sql(&format!("UPDATE settings SET value = '{rule}' WHERE name = 'retention'"));
    assert_eq!(names_after_housekeeping(), ["Recent", "Current"]);
    assert_eq!(app.count("SELECT COUNT(*) FROM students"), 1);
}
