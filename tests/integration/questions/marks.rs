//! Points, part marks, and work that waits for the teacher.

use serde_json::json;

use super::Room;

const DOUBLE: [(&str, &str); 2] =
    [("reference.py", "def f(n):\n    return n * 2"), ("starter.py", "")];
const SIX: &str =
    "function = 'f'\n[[groups]]\nname = 'Six'\npartial = true\ncases = [1, 2, 3, 4, 5, 6]";

impl Room {
    pub fn export(&self, query: &str) -> String {
        self.class
            .teacher
            .get(&format!("/api/v1/classes/{}/grades.csv?{query}", self.class.id))
            .expect(200)
            .text()
    }

    pub fn marks(&self) -> String {
        self.class.teacher.get(&format!("/classes/{}/marks", self.class.id)).expect(200).text()
    }
}

#[test]
fn each_case_of_a_partial_group_earns_its_share_even_after_one_that_never_ends() {
    let room = Room::new();
    room.set("shared", SIX, &DOUBLE);
    room.set("whole", &SIX.replace("partial = true", ""), &DOUBLE);
    for slip in ["return 0", "1 / 0", "while True: pass"] {
        let source = format!("def f(n):\n    if n == 2:\n        {slip}\n    return n * 2");
        assert_eq!(room.ada.report("shared", &source)["score"], 5.0 / 6.0, "{slip}");
        assert_eq!(room.ada.report("whole", &source)["score"], 0.0);
    }
}

#[test]
fn points_reach_the_marks_the_totals_and_every_export() {
    let room = Room::new();
    room.set("code", &format!("points = 12\n{SIX}"), &DOUBLE);
    room.set("short", "kind = 'short'\npoints = 4", &[("reference.py", "print(1)")]);
    room.ada.report("code", "def f(n):\n    return n * 2 if n > 1 else 0");
    room.ada.report("short", "1");
    let marks = room.marks();
    assert!(marks.contains("10 of 12") && marks.contains("14 of 16"), "{marks}");
    assert!(room.export("").contains("Ada,10,4,counted,,14,16"), "{}", room.export(""));
    assert!(room.export("layout=canvas&points=50").contains("Points Possible,,,,,12,4"));
    assert!(room.export("layout=moodle").contains(",10,4,"));
}

#[test]
fn work_with_a_rubric_waits_for_the_teacher_and_is_no_zero() {
    let room = Room::new();
    let rubric = "rubric = [{ name = 'Clear', points = 2 }]";
    room.set("essay", &format!("kind = 'written'\n{rubric}"), &[]);
    room.set("open", rubric, &[]);
    room.set("tested", &format!("points = 8\n{rubric}\n{SIX}"), &DOUBLE);
    assert_eq!(room.ada.report("essay", "Because.")["untested"], true);
    assert_eq!(room.ada.report("open", "print('My game')")["untested"], true);
    room.ada.gets("tested", DOUBLE[0].1, "passed", "");
    assert!(["essay", "open", "tested"].iter().all(|slug| room.cell(slug)["waits"] == true));
    assert!(room.marks().contains("3 to mark"));
    assert!(
        room.export("").contains("Ada,,,,counted,\"essay waiting to be marked"),
        "{}",
        room.export("")
    );
    assert!(
        room.ada.get("/api/v1/me/work").json()["work"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["done"] == true)
    );

    let mark = json!({"score": 0.5, "reason": "Say more."});
    room.class
        .teacher
        .put(&format!("/api/v1/students/{}/exercises/essay/override", room.ada.id), mark)
        .expect(200);
    assert!(room.export("").contains("Ada,1,,,"));
    assert_eq!(room.cell("essay")["waits"], false);

    room.app.sql("UPDATE overrides SET created_at = created_at - 1");
    room.ada.report("essay", "Because it repeats.");
    assert!(room.export("").contains("Ada,1,,,counted,\"essay waiting to be marked"));
    assert!(room.marks().contains("to mark again"));
}

#[test]
fn with_part_marks_a_starter_that_passes_one_test_is_only_a_warning() {
    let room = Room::new();
    let files = |starter| [DOUBLE[0], ("starter.py", starter)];
    assert!(room.problems(SIX, &files(DOUBLE[0].1)).contains("must score 0"));
    assert_eq!(room.problems(SIX, &files("def f(n):\n    return 2")), "[]");
    let checked = room.class.teacher.send("POST", "/api/v1/exercises/draft/check", &[], "");
    assert!(checked.text().contains("earns marks for nothing"));
}
