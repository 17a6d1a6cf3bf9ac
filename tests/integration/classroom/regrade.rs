use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::each;
use crate::harness::{Class, Student, TestApp, eventually};

const REGRADE: &str = "/exercises/triple/regrade";
const MANIFEST: &str = "format = 1\ntitle = 'Triple it'\nsummary = 'Times three.'\nstars = 1\n\
    function = 'triple'\n[[groups]]\nname = 'Numbers'\ncases = [[1], [5]]\n";

fn times(factor: u8) -> String {
    format!("def triple(n):\n    return n * {factor}\n")
}

/// An exercise whose reference doubled by mistake while Ada doubled, Ben tripled and Cy did neither.
struct Mended {
    app: TestApp,
    class: Class,
    students: [Student; 3],
    _folder: TempDir,
}

impl Mended {
    fn new(bens_attempts: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let exercise = folder.path().join("triple");
        fs::create_dir_all(exercise.join("solutions")).unwrap();
        let write = |name: &str, text: &str| fs::write(exercise.join(name), text).unwrap();
        write("exercise.toml", MANIFEST);
        write("statement.md", "Triple `n`.");
        write("starter.py", &times(0));
        write("reference.py", &times(2));
        write("solutions/plain.py", &times(2));

        let app = TestApp::with(&["--exercises", folder.path().to_str().unwrap()]);
        let class = app.teacher().new_class("7B");
        let students = ["Ada", "Ben", "Cy"].map(|name| class.student(name));
        students[0].submit("triple", &times(2));
        (0..bens_attempts).for_each(|_| drop(students[1].submit("triple", &times(3))));
        students[2].submit("triple", &times(4));
        assert!(!class.page("/exercises").contains("review a regrade"));

        write("reference.py", &times(3));
        write("solutions/plain.py", &times(3));
        app.restart();
        Self { app, class, students, _folder: folder }
    }

    fn post(&self, rest: &str, body: Value, status: u16) {
        self.class
            .teacher
            .post(&self.class.route(&format!("{REGRADE}{rest}")), body)
            .expect(status);
    }

    fn until(&self, status: &str) -> Value {
        eventually(status, || self.class.read(REGRADE)["status"] == status);
        self.class.read(REGRADE)
    }

    fn apply(&self, never_lower: bool) -> Value {
        self.post("", json!({}), 202);
        self.until("ready");
        self.post("/apply", json!({"never_lower": never_lower}), 202);
        self.until("applied")
    }

    fn scores(&self) -> [f64; 3] {
        let score = |student| {
            self.class.row(student)["exercises"]["triple"]["best_score"].as_f64().unwrap()
        };
        self.students.each_ref().map(score)
    }

    fn adas_attempt(&self) -> Value {
        self.class.teacher.get(&self.students[0].route("/exercises/triple")).json()["attempts"][0]
            .clone()
    }
}

#[test]
fn a_preview_says_whose_result_would_change_and_changes_none() {
    let lesson = Mended::new(1);
    assert!(lesson.class.page("/exercises").contains("review a regrade"));
    lesson.post("/apply", json!({"never_lower": false}), 409);
    lesson.post("", json!({}), 202);
    let preview = lesson.until("ready");

    assert_eq!(json!([preview["done"], preview["total"]]), json!([3, 3]));
    assert_eq!(each(&preview["changes"], "label"), ["Ada", "Ben"]);
    assert_eq!(
        json!([preview["changes"][0]["before"], preview["changes"][0]["after"]]),
        json!([1.0, 0.0])
    );
    assert!(
        lesson.class.page(REGRADE).contains("the results of 2 students differ under today’s tests")
    );
    lesson.class.teacher.delete(&lesson.class.route(REGRADE)).expect(204);
    lesson.post("/apply", json!({"never_lower": false}), 409);
    assert_eq!(lesson.scores(), [1.0, 0.0, 0.0]);
}

#[test]
fn applying_replaces_results_with_the_same_seed_and_keeps_the_earlier_ones() {
    let lesson = Mended::new(1);
    let before = lesson.adas_attempt();
    let applied = lesson.apply(false);
    assert_eq!(lesson.scores(), [0.0, 1.0, 0.0]);

    let after = lesson.adas_attempt();
    assert_eq!(
        json!([after["version"], after["seed"]]),
        json!([applied["version"], before["seed"]])
    );
    let earlier = &after["earlier_results"][0];
    assert_eq!(
        json!([earlier["version"], earlier["report"]]),
        json!([before["version"], before["report"]])
    );
    assert!(!lesson.class.page("/exercises").contains("review a regrade"));
}

#[test]
fn never_lower_raises_one_student_and_spares_the_other() {
    let lesson = Mended::new(1);
    let applied = lesson.apply(true);
    assert_eq!(lesson.scores(), [1.0, 1.0, 0.0]);
    assert_eq!(
        (each(&applied["changes"], "label"), &applied["kept"]),
        (vec!["Ben".to_owned()], &json!(1))
    );
    assert!(!lesson.class.page("/exercises").contains("review a regrade"));
}

#[test]
fn a_regrade_that_is_killed_in_either_stage_finishes_and_replaces_each_result_once() {
    let lesson = Mended::new(55);
    lesson.post("", json!({}), 202);
    lesson.app.restart();
    lesson.until("ready");
    lesson.post("/apply", json!({"never_lower": false}), 202);
    lesson.app.restart();
    lesson.until("applied");
    assert_eq!(lesson.scores(), [0.0, 1.0, 0.0]);
    assert_eq!(lesson.app.count("SELECT COUNT(*) FROM earlier_results"), 57);
}

#[test]
fn marks_that_an_earlier_release_gave_are_offered_a_regrade() {
    let lesson = Mended::new(1);
    // As an upgrade leaves those of release 2c82535 for the mended exercise.
    lesson.app.sql("UPDATE attempts SET version = 'e97f64f0e7bee787'");
    lesson.app.restart();
    assert!(lesson.class.page("/exercises").contains("review a regrade"));
}

#[test]
fn a_regrade_runs_at_the_time_of_the_attempt() {
    let lesson = Mended::new(1);
    // Right only if the clock is back in 2001.
    let source = "import time\ndef triple(n): return n * 3 if int(time.time()) == 10 ** 9 else 0";
    let id = lesson.students[2].submit("triple", source)["id"].as_str().unwrap().to_owned();
    lesson.app.sql(&format!(
        "UPDATE attempts SET created_at = 1000000000000, version = 'earlier' WHERE id = '{id}'"
    ));
    assert_eq!(lesson.scores()[2], 0.0);
    lesson.apply(false);
    assert_eq!(lesson.scores()[2], 1.0);
}
