//! Which answers are marked as one, and what the page shows of them.

use serde_json::json;

use super::{CODE, CODE_FILES, ESSAY};
use crate::classroom::each;
use crate::harness::DOUBLES;
use crate::questions::Room;

#[test]
fn the_same_answers_stand_together_and_those_that_are_alike_come_next() {
    let room = Room::new();
    room.set("essay", ESSAY, &[]);
    room.set("code", CODE, &CODE_FILES);
    for (name, essay, code) in [
        ("Ben", "It stops.", "def double(n):\n    return n + n"),
        ("Cy", "It repeats", "def double(x):  # mine\n    return x * 2"),
        ("Di", "It repeats.", DOUBLES),
        ("Eve", " it  REPEATS. ", "\r\ndef double( n ):\r\n\treturn n*2"),
    ] {
        let student = room.class.student(name);
        room.hand_in(&student, "essay", essay);
        room.hand_in(&student, "code", code);
    }
    for slug in ["essay", "code"] {
        assert_eq!(room.groups(slug), ["Di Eve", "Cy", "Ben"]);
    }
}

#[test]
fn the_same_words_are_another_answer_to_other_values() {
    let room = Room::new();
    let rubric = "rubric = [{ name = 'Explains {{n}}', points = 1 }]";
    room.set(
        "essay",
        &format!("kind = 'written'\nvalues = {{ n = 'randint(1, 10 ** 12)' }}\n{rubric}"),
        &[],
    );
    let attempt = room.hand_in(&room.ada, "essay", "It is even.");
    room.hand_in(&room.class.student("Ben"), "essay", "It is even.");
    assert_eq!(room.groups("essay"), ["Ada", "Ben"]);
    room.give(&room.ada, "essay", json!([1])).expect(200);
    room.class.release();
    let details = room
        .class
        .teacher
        .post(&room.class.route(&format!("/exercises/essay/marking/{attempt}")), json!({}));
    let row = details.json()["question"]["rows"][0].as_str().unwrap().to_owned();
    assert!(
        !row.contains("{{") && room.ada.page("/exercises/essay").matches(&row).count() == 2,
        "{row}"
    );
    assert!(["/api/v1/remarks", "/marked/essay"].iter().all(|it| room.ada.page(it).contains(&row)));
}

#[test]
fn a_groups_comment_lands_on_each_students_own_line_once_and_is_offered_again() {
    let room = Room::new();
    room.set("code", CODE, &CODE_FILES);
    let ben = room.class.student("Ben");
    let attempts = [
        room.hand_in(&room.ada, "code", DOUBLES),
        room.hand_in(&ben, "code", "\ndef double(n):\n\n\treturn n*2"),
    ];
    room.change(
        "code",
        json!({"edit": "a", "attempts": [attempts[0]], "action": "comment", "text": "Rare"}),
    )
    .expect(204);
    for _ in 0..2 {
        let comment = json!({"edit": "b", "attempts": attempts, "action": "comment", "text": "Neat", "line": 2});
        room.change("code", comment).expect(204);
    }
    let marking = room.marking("code");
    assert_eq!(
        marking["answers"][1]["comments"],
        json!([{"edit": "b", "line": 4, "text": "Neat", "teacher": "Teacher 1"}])
    );
    assert_eq!(each(&marking["used_comments"], "text"), ["Neat", "Rare"]);
    room.change(
        "code",
        json!({"edit": "c", "attempts": attempts, "action": "delete_comment", "comment": "b"}),
    )
    .expect(204);
    assert_eq!(each(&room.marking("code")["used_comments"], "text"), ["Rare"]);
}

#[test]
fn hidden_names_are_in_neither_the_code_nor_what_it_prints() {
    let room = Room::new();
    room.set("game", "rubric = [{ name = 'Fun', points = 2 }]", &[]);
    let attempt =
        room.hand_in(&room.ada, "game", "# by ada\nprint('Ada says', input('Word? ') * 2)");
    let run = |request| {
        let route = room.class.route(&format!("/exercises/game/marking/{attempt}"));
        room.class.teacher.post(&route, request).expect(200).json()["run"].take()
    };
    assert_eq!(run(json!({}))["end"]["kind"], "needs_input");
    assert!(run(json!({"inputs": ["ho"]})).to_string().contains("Ada says hoho"));
    assert!(run(json!({"inputs": ["ho"], "hide_names": true})).to_string().contains("… says hoho"));
    let hidden = &room.class.read("/exercises/game/marking?hide_names=true")["answers"][0];
    assert!(
        hidden["label"] == "Student 1"
            && hidden["text"].as_str().unwrap().starts_with("# by …\nprint('… says'")
    );
}

#[test]
fn a_function_that_draws_is_called_so_that_its_picture_is_shown() {
    let room = Room::new();
    let source = "import turtle\ndef line(n):\n    turtle.forward(n)\n";
    let keys = "function = 'line'\nanswer = 'drawing'\n[[groups]]\nname = 'A'\nhidden = false\ncases = [50]";
    room.set("line", keys, &[("reference.py", source), ("starter.py", "")]);
    let route = format!("/exercises/line/marking/{}", room.hand_in(&room.ada, "line", source));
    let details = room.class.teacher.post(&room.class.route(&route), json!({})).expect(200).json();
    assert!(each(&details["run"]["drawing"], "kind").contains(&"line".into()), "{details}");
}
