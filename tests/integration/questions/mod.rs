//! Questions, puzzles and SQL, with each student's own values, tries and points.

mod authoring;
mod kinds;
mod marks;
mod sql;
mod variants;

use serde_json::{Value, json};

use crate::harness::{Class, Client, Reply, Student, TestApp, eventually};

/// A class with one student, for whom exercises are written and set.
pub struct Room {
    pub app: TestApp,
    pub class: Class,
    pub unit: String,
    pub ada: Student,
}

/// An exercise's files. `keys` is the manifest after its first three lines.
pub fn files(keys: &str, others: &[(&str, &str)]) -> Value {
    let manifest = format!("format = 1\ntitle = 'A question'\nstars = 1\n{keys}");
    let usual = [("exercise.toml", &*manifest), ("statement.md", "Answer this.")];
    usual.iter().chain(others).map(|&(name, text)| (name.to_owned(), json!(text))).collect()
}

impl Room {
    pub fn new() -> Self {
        Self::with(&["--attempts-per-minute", "100000", "--runs-per-minute", "100000"])
    }

    pub fn with(flags: &[&str]) -> Self {
        let app = TestApp::with(flags);
        let class = app.teacher().class_with("7B", &[]);
        let (unit, ada) = (class.teacher.new_unit("Paper"), class.student("Ada"));
        Self { app, class, unit, ada }
    }

    #[track_caller]
    pub fn set(&self, slug: &str, keys: &str, others: &[(&str, &str)]) {
        self.class.teacher.write(Some(&self.unit), slug, files(keys, others));
        self.set_published(slug);
    }

    pub fn set_published(&self, slug: &str) {
        let path = format!("/api/v1/classes/{}/exercises/{slug}", self.class.id);
        self.class.teacher.patch(&path, json!({"set": true})).expect(200);
    }

    /// Ada's cell in the live view.
    pub fn cell(&self, slug: &str) -> Value {
        self.progress()["students"][0]["exercises"][slug].clone()
    }

    fn progress(&self) -> Value {
        self.class
            .teacher
            .get(&format!("/api/v1/classes/{}/progress", self.class.id))
            .expect(200)
            .json()
    }

    pub fn preview_regrade(&self, slug: &str) -> Value {
        let path = format!("/exercises/{slug}/regrade");
        self.class.teacher.post(&self.class.route(&path), json!({})).expect(202);
        eventually("the preview is ready", || self.class.read(&path)["status"] == "ready");
        self.class.read(&path)
    }

    pub fn regrade(&self, slug: &str) {
        self.preview_regrade(slug);
        self.apply_regrade(slug);
    }

    pub fn apply_regrade(&self, slug: &str) {
        let path = format!("/exercises/{slug}/regrade");
        let apply = self.class.route(&format!("{path}/apply"));
        self.class.teacher.post(&apply, json!({"never_lower": false})).expect(202);
        eventually("it is applied", || self.class.read(&path)["status"] != "applying");
    }

    /// What the check says against these files.
    fn problems(&self, keys: &str, others: &[(&str, &str)]) -> String {
        let teacher = &self.class.teacher;
        teacher
            .put("/api/v1/exercises/draft/files", json!({"files": files(keys, others)}))
            .expect(200);
        teacher.send("POST", "/api/v1/exercises/draft/check", &[], "").expect(200).json()["problems"].to_string()
    }
}

impl Client {
    fn variant(&self, slug: &str) -> Value {
        self.get(&format!("/api/v1/exercises/{slug}/variant")).expect(200).json()
    }

    fn another(&self, slug: &str) -> Value {
        self.send("POST", &format!("/api/v1/exercises/{slug}/variant"), &[], "").expect(200).json()
    }

    pub fn answer(&self, slug: &str, source: &str) -> Reply {
        self.post(&format!("/api/v1/exercises/{slug}/attempts"), json!({"source": source}))
    }

    #[track_caller]
    fn report(&self, slug: &str, source: &str) -> Value {
        self.submit(slug, source)["report"].clone()
    }

    /// Asserts the verdict on an answer, and some words of its message.
    #[track_caller]
    pub fn gets(&self, slug: &str, source: &str, verdict: &str, words: &str) {
        let report = self.report(slug, source);
        let has_words = report["message"].as_str().unwrap().contains(words);
        assert!(report["verdict"] == verdict && has_words, "{source}: {report}");
    }
}
