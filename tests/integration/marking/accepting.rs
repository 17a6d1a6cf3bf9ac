//! Accepting another answer to a short or predict question.

use serde_json::json;

use crate::classroom::each;
use crate::harness::Reply;
use crate::questions::Room;

const SHORT: &str = "kind = 'short'\npoints = 2\ntries = 2";

impl Room {
    pub fn accept(&self, slug: &str, attempt: &str) -> Reply {
        self.class.teacher.post(
            &self.class.route(&format!("/exercises/{slug}/accepted")),
            json!({"attempt": attempt}),
        )
    }
}

#[test]
fn an_accepted_answer_counts_for_all_who_gave_it_or_give_it_until_it_is_withdrawn() {
    let room = Room::new();
    room.set("word", SHORT, &[("reference.py", "print('loop')")]);
    let [ben, cy, di] = ["Ben", "Cy", "Di"].map(|name| room.class.student(name));
    let attempt = room.hand_in(&room.ada, "word", "iteration");
    for (student, answers) in
        [(&ben, &[" Iteration ", "cycle"][..]), (&cy, &["a", "b", "iteration"])]
    {
        answers.iter().for_each(|answer| drop(room.hand_in(student, "word", answer)));
    }
    assert_eq!(room.groups("word")[0], "Ada Ben");
    room.accept("word", &attempt).expect(204);
    room.accept("word", &attempt).expect(204);
    di.gets("word", "ITERATION", "passed", "Your teacher has accepted");
    let marks = || [&room.ada, &ben, &cy, &di].map(|it| room.mark(it));
    assert_eq!(marks(), ["2", "2", "0", "2"]);

    let other = room.class.teacher.class_with("8C", &[&room.unit]).student("Eve");
    other.gets("word", "iteration", "wrong_answer", "");
    room.set("word", SHORT, &[("reference.py", "print('loop')\nprint('repeat')")]);
    assert_eq!(room.preview_regrade("word")["changes"], json!([]));
    room.regrade("word");
    assert_eq!(marks(), ["2", "2", "0", "2"]);

    let id = room.marking("word")["answers"][0]["accepted"].as_str().unwrap().to_owned();
    room.class
        .teacher
        .delete(&room.class.route(&format!("/exercises/word/accepted/{id}")))
        .expect(204);
    assert_eq!(marks(), ["0"; 4]);
}

#[test]
fn an_answer_that_is_accepted_after_a_regrades_preview_outlasts_the_regrade() {
    let room = Room::new();
    room.set("word", SHORT, &[("reference.py", "print('loop')")]);
    let attempt = room.hand_in(&room.ada, "word", "iteration");
    room.set("word", SHORT, &[("reference.py", "print('repeat')")]);
    room.preview_regrade("word");
    room.accept("word", &attempt).expect(204);
    room.apply_regrade("word");
    assert_eq!(room.mark(&room.ada), "2");
}

#[test]
fn a_prediction_is_accepted_only_as_it_was_written_and_for_the_same_values() {
    let room = Room::new();
    room.set(
        "stars",
        "kind = 'predict'\npoints = 1",
        &[("reference.py", "print('*')\nprint('* *')")],
    );
    room.set(
        "own",
        "kind = 'predict'\nvalues = { n = 'randint(10, 10 ** 12)' }",
        &[("reference.py", "print({{n}})")],
    );
    let ben = room.class.student("Ben");
    for (slug, of_ada, of_ben) in [("stars", "*\n**", "***"), ("own", "7", "7")] {
        let attempt = room.hand_in(&room.ada, slug, of_ada);
        room.hand_in(&ben, slug, of_ben);
        assert_eq!(room.groups(slug), ["Ada", "Ben"]);
        room.accept(slug, &attempt).expect(204);
        let answers = room.marking(slug)["answers"].take();
        assert_eq!(each(&answers, "label"), ["Ada", "Ben"]);
        assert_eq!([&answers[0]["score"], &answers[1]["score"]], [1.0, 0.0]);
    }
}

#[test]
fn a_student_who_moves_keeps_what_was_accepted() {
    let room = Room::new();
    room.set("word", SHORT, &[("reference.py", "print('loop')")]);
    room.accept("word", &room.hand_in(&room.ada, "word", "iteration")).expect(204);
    let other = room.class.teacher.class_with("8C", &[&room.unit]);
    other.teacher.patch(&room.ada.route(""), json!({"class_id": other.id})).expect(200);
    let attempt = room.hand_in(&other.student("Zed"), "word", "cycle");
    other
        .teacher
        .post(&other.route("/exercises/word/accepted"), json!({"attempt": attempt}))
        .expect(204);
    assert_eq!(other.read("/progress")["students"][0]["exercises"]["word"]["best_score"], 1.0);
}
