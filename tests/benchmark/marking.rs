//! Marking by hand, and the topics, for a class and for a year group.

use serde_json::{Value, json};

use crate::figures::{report, timed};
use crate::school::School;
use crate::sources::Kind;

pub fn by_hand() {
    for size in [24, 300] {
        println!("  {size} students");
        let School { class, students, app: _app } = School::with(size);
        let (teacher, route) =
            (&class.teacher, |rest: &str| format!("/api/v1/classes/{}{rest}", class.id));
        let short = json!({
            "exercise.toml": "format = 1\ntitle = 'Word'\nstars = 1\nkind = 'short'\ntopics = ['loops']",
            "statement.md": "Name it.",
            "reference.py": "print('loop')",
        });
        teacher.post("/api/v1/units", json!({"title": "Words"}));
        teacher
            .put("/api/v1/exercises/word/files", json!({"files": short, "unit": "words"}))
            .expect(200);
        teacher.send("POST", "/api/v1/exercises/word/publish", &[], "").expect(200);
        teacher.patch(&route("/units/words"), json!({"set": true})).expect(200);
        let hand_in = |slug, source: &dyn Fn() -> String| -> Vec<Value> {
            students.iter().map(|it| it.submit(slug, &source())["id"].clone()).collect()
        };
        let (programs, words) =
            (hand_in("peg-of", &|| Kind::Wrong.source()), hand_in("word", &|| "cycle".into()));
        let rubric = json!({"rubric": {"tests": 8, "rows": [{"name": "Clear", "points": 2}]}});
        teacher.put(&route("/exercises/peg-of/rubric"), rubric).expect(200);

        let marking = route("/exercises/peg-of/marking");
        let give = |attempts: &[Value]| {
            let rows = json!([{"name": "Clear", "out_of": 2, "points": 1}]);
            teacher.post(&marking, json!({"edit": "a", "attempts": attempts, "action": "points", "rows": rows, "bases": {}}))
        };
        report("  points for one answer", |round| give(&programs[round % size..][..1]));
        report("  points for all as one group", |_| give(&programs));
        report("  a question's answers", |_| teacher.get(&marking));
        report("  running an answer", |round| {
            teacher
                .post(&format!("{marking}/{}", programs[round % size].as_str().unwrap()), json!({}))
        });
        let once = |what: &str, path: &str, body: Value| {
            let (took, reply) = timed(|| teacher.post(&route(path), body));
            assert!(reply.status < 300, "{}", reply.text());
            println!("    {what}: {took:.1} ms");
        };
        once(
            "accepting the answer that all gave",
            "/exercises/word/accepted",
            json!({"attempt": words[0]}),
        );
        once("releasing", "/units/hanoi/release", json!({}));
        for page in ["marking", "marks", "topics", "topics?topic=binary"] {
            report(&format!("  the page {page}"), |_| {
                teacher.get(&format!("/classes/{}/{page}", class.id))
            });
        }
        report("  a student's home page", |round| students[round % size].get("/"));
    }
}
