//! Giving points and comments, and releasing them.

use serde_json::json;

use super::{CODE, CODE_FILES, ESSAY};
use crate::harness::DOUBLES;
use crate::questions::Room;

#[test]
fn a_rubrics_points_add_to_those_of_the_tests() {
    let room = Room::new();
    room.set("code", CODE, &CODE_FILES);
    room.give(&room.ada, "code", json!([1])).expect(409);
    room.hand_in(&room.ada, "code", "def double(n):\n    return n * 2 if n > 1 else 0");
    for wrong in [json!([]), json!([1, 1]), json!([3]), json!([-1]), json!([null]), json!(["1"])] {
        room.give(&room.ada, "code", wrong).expect(422);
    }
    assert_eq!(room.mark(&room.ada), "");
    room.give(&room.ada, "code", json!([1.5])).expect(200);
    assert_eq!(room.mark(&room.ada), "5.5");
    room.class.release();
    assert!(room.ada.page("/exercises/code").contains("Your mark is 5.5 of 8."));
}

#[test]
fn nothing_that_is_marked_reaches_a_student_or_their_course_before_its_release() {
    let room = Room::new();
    room.set("essay", &format!("topics = ['loops']\n{ESSAY}"), &[]);
    let attempt = room.hand_in(&room.ada, "essay", "It repeats.\nIt stops.");
    let known = || {
        let routes = [
            "/api/v1/remarks",
            "/api/v1/me/work",
            "/api/v1/me/topics",
            "/",
            "/exercises/essay",
            "/marked/essay",
        ];
        (
            routes.map(|it| room.ada.page(it)),
            room.export("layout=canvas"),
            room.export("layout=moodle"),
        )
    };
    let before = known();
    room.give(&room.ada, "essay", json!([2, 1])).expect(200);
    let comment = json!({"edit": "a", "attempts": [attempt], "action": "comment", "text": "<When?>", "line": 2});
    room.change("essay", comment).expect(204);
    assert!(known() == before);
    assert_eq!(
        (room.mark(&room.ada), &room.marking("essay")["unreleased"]),
        ("3".into(), &json!(1))
    );

    room.class.release();
    assert!(room.ada.page("/").contains("1 new comment"));
    let page = room.ada.page("/exercises/essay");
    for words in [
        "Your mark is 3 of 3.",
        "about line 2",
        "It stops.</code>",
        "&#60;When?",
        "data-solved=\"true\"",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(room.export("layout=canvas").contains("Ada,,,,,3"));

    room.give(&room.ada, "essay", json!([0, 1])).expect(200);
    assert!(room.ada.page("/exercises/essay").contains("Your mark is 3 of 3."));
    room.class.release();
    assert!(room.ada.page("/exercises/essay").contains("Your mark is 1 of 3."));
}

#[test]
fn work_that_waits_says_so_in_every_export() {
    let room = Room::new();
    room.set("essay", ESSAY, &[]);
    room.hand_in(&room.ada, "essay", "Because.");
    assert!(
        room.export("").contains("Ada,,counted,essay waiting to be marked,0,3"),
        "{}",
        room.export("")
    );
    assert!(
        room.export("layout=moodle")
            .contains("Waiting to be marked or released\r\nAda,,,,,,counted,A question")
    );
    for file in ["csv?layout=canvas", "csv?layout=moodle", "xlsx"] {
        let reply = room.class.teacher.get(&room.class.route(&format!("/grades.{file}")));
        assert!(reply.header("content-disposition").contains("waiting"), "{file}");
    }
    assert!(room.marks().contains("0 of 3 so far") && !room.marks().contains("0%"));
    assert_eq!(room.class.read("/topics")["topics"], json!([]));
}

#[test]
fn a_newer_attempt_waits_again_while_the_earlier_mark_stands() {
    let room = Room::new();
    room.set("essay", ESSAY, &[]);
    let first = room.hand_in(&room.ada, "essay", "Because.");
    room.hand_in(&room.ada, "essay", "Because it repeats.");
    // The teacher still had the first answer on their screen.
    let rows = json!([{"name": "Gives a reason", "out_of": 2, "points": 1}, {"name": "Is clear", "out_of": 1, "points": 0}]);
    room.change(
        "essay",
        json!({"edit": "a", "attempts": [first], "action": "points", "rows": rows, "bases": {}}),
    )
    .expect(204);
    assert_eq!((room.mark(&room.ada), &room.cell("essay")["waits"]), ("1".into(), &json!(true)));
    let answer = &room.marking("essay")["answers"][0];
    assert_eq!(
        (&answer["text"], &answer["earlier_points"]),
        (&json!("Because it repeats."), &json!([1.0, 0.0]))
    );
    room.give(&room.ada, "essay", json!([2, 1])).expect(200);
    assert_eq!((room.mark(&room.ada), &room.cell("essay")["waits"]), ("3".into(), &json!(false)));
}

#[test]
fn an_answer_that_cannot_count_is_not_the_one_to_mark() {
    let room = Room::new();
    let keys = ESSAY.replace("'written'", "'short'\ntries = 2\npoints = 4");
    room.set("essay", &keys, &[("reference.py", "print('Yes')")]);
    room.hand_in(&room.ada, "essay", "On time.");
    room.give(&room.ada, "essay", json!([1, 0])).expect(200);
    room.app.sql("UPDATE attempts SET created_at = 1000");
    room.set_dates("essay", json!({"due_at": "2020-01-01"}));
    room.hand_in(&room.ada, "essay", "Late.");
    room.hand_in(&room.ada, "essay", "Past the last try.");
    assert_eq!(room.marking("essay")["answers"][0]["text"], "Late.");
    room.give(&room.ada, "essay", json!([2, 1])).expect(200);
    assert_eq!(room.mark(&room.ada), "3");
    assert!(room.export("late_counts=false").contains("Ada,1,"));
    room.set_dates("essay", json!({"late_counts": false}));
    assert_eq!((room.mark(&room.ada), &room.cell("essay")["waits"]), ("1".into(), &json!(false)));
    assert_eq!(room.marking("essay")["answers"][0]["text"], "On time.");
}

#[test]
fn an_override_stands_until_a_newer_answer_is_marked() {
    let room = Room::new();
    room.set("code", CODE, &CODE_FILES);
    room.hand_in(&room.ada, "code", DOUBLES);
    let copied = json!({"score": 0, "reason": "Copied."});
    room.class.teacher.put(&room.ada.route("/exercises/code/override"), copied).expect(200);
    room.give(&room.ada, "code", json!([2])).expect(200);
    assert_eq!(room.mark(&room.ada), "0");
    room.app.sql("UPDATE attempts SET created_at = created_at - 2; UPDATE overrides SET created_at = created_at - 1");
    room.hand_in(&room.ada, "code", "def double(n):\n    return n + n");
    assert_eq!(room.mark(&room.ada), "0");
    room.give(&room.ada, "code", json!([1])).expect(200);
    room.class.release();
    let page = room.ada.page("/exercises/code");
    assert!(room.mark(&room.ada) == "7" && page.contains("7 of 8") && !page.contains("Copied."));
}

#[test]
fn two_teachers_cannot_overwrite_each_other_unawares_and_a_repeat_does_no_harm() {
    let room = Room::new();
    room.set("code", CODE, &CODE_FILES);
    let (attempt, colleague) = (room.hand_in(&room.ada, "code", DOUBLES), room.app.teacher());
    room.class
        .teacher
        .post(&room.class.route("/teachers"), json!({"email": "teacher2@school.example"}))
        .expect(200);
    let points = |edit: &str, points: u8, base: Option<&str>| {
        let (rows, bases) = (
            json!([{"name": "Clear names", "out_of": 2, "points": points}]),
            base.map(|it| json!({&attempt: it})),
        );
        json!({"edit": edit, "attempts": [attempt], "action": "points", "rows": rows, "bases": bases.unwrap_or(json!({}))})
    };
    let (route, start) = (room.class.route("/exercises/code/marking"), std::sync::Barrier::new(2));
    let race = |teacher: &crate::harness::Client, change| {
        (start.wait(), teacher.post(&route, change).status).1
    };
    let statuses = std::thread::scope(|scope| {
        let theirs = scope.spawn(|| race(&colleague, points("theirs", 1, None)));
        [race(&room.class.teacher, points("mine", 2, None)), theirs.join().unwrap()]
    });
    assert!([[204, 409], [409, 204]].contains(&statuses), "{statuses:?}");

    let winner = if statuses[0] == 204 { "mine" } else { "theirs" };
    for _ in 0..2 {
        colleague.post(&route, points("again", 0, Some(winner))).expect(204);
    }
    let refusal = room.change("code", points("stale", 2, Some(winner))).expect(409).field("detail");
    assert_eq!(refusal, "Teacher 2 has marked this answer meanwhile, and gave 0.");
    assert_eq!(room.mark(&room.ada), "6");
}

#[test]
fn another_classs_attempt_cannot_be_marked() {
    let room = Room::new();
    let stranger = room.app.teacher().new_class("8C").student("Cy");
    let attempt = room.hand_in(&stranger, "which-disk", crate::harness::WRONG);
    room.change(
        "which-disk",
        json!({"edit": "a", "attempts": [attempt], "action": "comment", "text": "Hi"}),
    )
    .expect(422);
    let details = room.class.route(&format!("/exercises/which-disk/marking/{attempt}"));
    room.class.teacher.post(&details, json!({})).expect(404);
}

#[test]
fn better_tests_do_not_add_to_the_points_of_an_earlier_answer() {
    let room = Room::new();
    room.set("code", CODE, &CODE_FILES);
    let first = room.hand_in(&room.ada, "code", "def double(number):\n    return number + 1");
    room.give(&room.ada, "code", json!([2])).expect(200);
    room.class.release();
    room.hand_in(&room.ada, "code", "def double(n):\n    return {1: 2, 2: 4, 3: 6}[n]");
    let rows = json!([{"name": "Of another rubric", "out_of": 9, "points": 9}]);
    room.change(
        "code",
        json!({"edit": "a", "attempts": [first], "action": "points", "rows": rows, "bases": {}}),
    )
    .expect(422);
    assert!(
        room.mark(&room.ada) == "4"
            && room.ada.page("/exercises/code").contains("Your mark is 4 of 8.")
    );
    room.give(&room.ada, "code", json!([0])).expect(200);
    assert!(
        room.mark(&room.ada) == "6"
            && room.ada.page("/exercises/code").contains("Your mark is 4 of 8.")
    );
}
