//! Adding a rubric to work that is set, and changing one that has been used.

use serde_json::{Value, json};

use super::ESSAY;
use crate::harness::{RIGHT, Reply};
use crate::questions::{Room, files};

impl Room {
    pub fn set_rubric(&self, slug: &str, change: Value) -> Reply {
        self.class.teacher.put(&self.class.route(&format!("/exercises/{slug}/rubric")), change)
    }
}

#[test]
fn a_rubric_can_be_added_to_built_in_work_for_one_class_and_taken_off_again() {
    let room = Room::new();
    room.set_published("which-disk");
    room.hand_in(&room.ada, "which-disk", RIGHT);
    let rubric = json!({"rubric": {"tests": 8, "rows": [{"name": "Clear names", "points": 2}]}});
    room.set_rubric("which-disk", rubric.clone()).expect(200);
    assert_eq!(
        (room.mark(&room.ada), &room.cell("which-disk")["waits"]),
        ("".into(), &json!(true))
    );
    let page = room.ada.page("/exercises/which-disk");
    assert!(page.contains("Clear names") && page.contains("10 points"));
    assert!(!room.app.nobody().get("/exercises/which-disk").text().contains("Clear names"));
    room.give(&room.ada, "which-disk", json!([1])).expect(200);
    assert_eq!(room.mark(&room.ada), "9");

    let next_year =
        room.class.teacher.make_class(json!({"name": "8B", "plan": {"from": room.class.id}}));
    assert_eq!(next_year.read("/exercises/which-disk/marking")["rubric"], rubric["rubric"]);
    room.set_rubric("which-disk", json!({"rubric": null})).expect(200);
    assert_eq!(room.mark(&room.ada), "100");
    room.set_rubric("which-disk", rubric).expect(200);
    assert_eq!(room.mark(&room.ada), "9");
}

#[test]
fn a_change_keeps_what_it_can_and_says_beforehand_what_it_cannot() {
    let room = Room::new();
    room.set("essay", ESSAY, &[]);
    room.hand_in(&room.ada, "essay", "Because.");
    room.give(&room.ada, "essay", json!([2, 1])).expect(200);
    room.class.release();
    let base = room.marking("essay")["edition"].clone();
    let rows = json!([{"name": "Easy to follow", "points": 1, "formerly": ["Is clear"]}, {"name": "Gives a reason", "points": 1}]);
    let change =
        |preview| json!({"rubric": {"tests": 0, "rows": rows}, "base": base, "preview": preview});
    let said = room.set_rubric("essay", change(true)).expect(200).json()["differences"].take();
    assert_eq!(
        said[0],
        "“Gives a reason” is now worth less than you gave, so 1 answer will have no mark until you have marked it again."
    );
    assert_eq!(room.mark(&room.ada), "3");
    room.set_rubric("essay", change(false)).expect(200);
    let marking = room.marking("essay");
    assert_eq!(
        (&marking["answers"][0]["points"], &marking["differences"]),
        (&json!([1.0, null]), &said)
    );
    assert_eq!(room.mark(&room.ada), "");
    assert!(room.ada.page("/exercises/essay").contains("Your teacher is marking this again."));
    room.set_rubric("essay", json!({})).expect(422);
    room.set_rubric("essay", json!({"rubric": null, "base": base})).expect(409);
}

#[test]
fn points_outlast_the_authors_changes_and_the_exercise_itself() {
    let course = crate::harness::Course::new();
    let write = |keys: &str| {
        for (name, text) in files(keys, &[]).as_object().unwrap() {
            course.write(&format!("essay/{name}"), text.as_str().unwrap());
        }
    };
    write(ESSAY);
    let room = Room::with(&["--exercises", course.path("").to_str().unwrap()]);
    room.set_published("essay");
    room.hand_in(&room.ada, "essay", "Because.");
    room.give(&room.ada, "essay", json!([1, 1])).expect(200);
    write(
        "kind = 'written'\nrubric = [{ name = 'Is clear', points = 3 }, { name = 'Gives a good reason', points = 2 }]",
    );
    room.app.restart();
    assert!(room.export("").contains("Ada,2,counted,,2,5"), "{}", room.export(""));
    std::fs::remove_dir_all(course.path("essay")).unwrap();
    room.app.restart();
    assert!(room.export("").contains("Ada,2,counted,,2,5"), "{}", room.export(""));
}

#[test]
fn a_rubric_that_could_not_be_marked_is_refused() {
    let room = Room::new();
    room.set("essay", ESSAY, &[]);
    let row = |name: &str, points: u16| json!({"name": name, "points": points});
    for (slug, tests, rows) in [
        ("essay", 0, vec![]),
        ("essay", 1, vec![row("A", 1)]),
        ("essay", 0, vec![row(" ", 1)]),
        ("essay", 0, vec![row("A", 0)]),
        ("essay", 0, vec![row("A", 1), row(" A ", 1)]),
        ("essay", 0, vec![row("A", 65535), row("B", 2)]),
        ("which-disk", 0, vec![row("A", 1)]),
    ] {
        room.set_rubric(slug, json!({"rubric": {"tests": tests, "rows": rows}})).expect(422);
    }
}
