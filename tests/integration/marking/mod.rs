//! Marking by hand, and what to teach next.

mod accepting;
mod exams;
mod groups;
mod points;
mod rubrics;
mod topics;

use serde_json::{Value, json};

use crate::harness::{DOUBLES, Reply, Student};
use crate::questions::Room;

const ESSAY: &str = "kind = 'written'\nrubric = [{ name = 'Gives a reason', points = 2 }, { name = 'Is clear', points = 1 }]";
const CODE: &str = "function = 'double'\npoints = 8\nrubric = [{ name = 'Clear names', points = 2 }]\n\
    [[groups]]\nname = 'Numbers'\nhidden = false\npartial = true\ncases = [1, 2, 3]";
const CODE_FILES: [(&str, &str); 2] = [("reference.py", DOUBLES), ("starter.py", "")];

impl Room {
    fn marking(&self, slug: &str) -> Value {
        self.class.read(&format!("/exercises/{slug}/marking"))
    }

    /// The names in each group, in the order of marking.
    fn groups(&self, slug: &str) -> Vec<String> {
        let answers = self.marking(slug)["answers"].as_array().unwrap().clone();
        let names = |group: &[Value]| {
            Vec::from_iter(group.iter().map(|it| it["label"].as_str().unwrap())).join(" ")
        };
        answers.chunk_by(|a, b| a["group"] == b["group"]).map(names).collect()
    }

    /// Hands in an answer, and gives the attempt's id.
    fn hand_in(&self, student: &Student, slug: &str, source: &str) -> String {
        student.answer(slug, source).expect(201).field("id")
    }

    fn give(&self, student: &Student, slug: &str, points: Value) -> Reply {
        self.class
            .teacher
            .put(&student.route(&format!("/exercises/{slug}/rubric")), json!({"points": points}))
    }

    fn change(&self, slug: &str, change: Value) -> Reply {
        self.class.teacher.post(&self.class.route(&format!("/exercises/{slug}/marking")), change)
    }

    /// The first cell of a student's row in the CSV.
    fn mark(&self, student: &Student) -> String {
        let file = self.export("");
        file.lines()
            .find(|line| line.starts_with(&student.name))
            .unwrap()
            .split(',')
            .nth(1)
            .unwrap()
            .into()
    }

    fn set_dates(&self, slug: &str, change: Value) {
        self.class
            .teacher
            .patch(&self.class.route(&format!("/exercises/{slug}")), change)
            .expect(200);
    }
}

impl Student {
    fn page(&self, path: &str) -> String {
        self.in_browser().get(path).expect(200).text()
    }
}
