//! Showing and judging each kind of question, beside a right `peg_of`.

use std::fs;

use serde_json::json;

use crate::figures::{median, timed};
use crate::harness::{TestApp, pegboard, run};
use crate::sources::Kind;

const STUDENTS: usize = 100;
const PARSONS: &str =
    include_str!("../../server/src/school/authoring/examples/parsons/reference.py");
const QUERY: &str = "SELECT name, age FROM pets WHERE age >= 5 ORDER BY 2 DESC";

/// A slug, the kind of its example, and an answer that is well formed in every variant. An empty one stands for the
/// first option.
const QUESTIONS: [[&str; 3]; 10] = [
    ["predict", "predict", "1\n2"],
    ["trace", "trace", r#"{"total": ["0", "1"], "price": ["1"]}"#],
    ["parsons", "parsons", PARSONS],
    ["blanks", "blanks", r#"["0", "number % 2 == 0"]"#],
    ["choice", "choice", ""],
    ["short", "short", "40"],
    ["written", "written", "A while loop."],
    ["sql", "sql", QUERY],
    ["long-trace", "trace", r#"{"total": ["0", "1"], "price": ["1"]}"#],
    ["large-sql", "sql", QUERY],
];

pub fn latency() {
    let course = tempfile::tempdir().unwrap();
    for [slug, kind, _] in QUESTIONS {
        run(pegboard().args(["new", slug, "--kind", kind, "--dir"]).arg(course.path()), "")
            .expect(0);
    }
    let edit = |name: &str, change: &dyn Fn(String) -> String| {
        let path = course.path().join(name);
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
    };
    edit("long-trace/exercise.toml", &|it| it.replace("range(2, 10), 3", "range(2, 999), 45"));
    let pets =
        (0..500).map(|it| format!("INSERT INTO pets VALUES ('Pet {it}', 'cat', {});\n", it % 6));
    edit("large-sql/given.sql", &|it| it + &String::from_iter(pets.clone()));

    let app = TestApp::with(&["--exercises", course.path().to_str().unwrap()]);
    let class = app.teacher().new_class("7B");
    let students = Vec::from_iter((0..STUDENTS).map(|it| class.student(&format!("Student {it}"))));
    for [slug, _, answer] in QUESTIONS {
        let mut times = [const { Vec::new() }; 3];
        for student in &students {
            let path = format!("/api/v1/exercises/{slug}/variant");
            let (showing, variant) = timed(|| student.get(&path).expect(200).json());
            let first_option = json!([variant["options"][0]]).to_string();
            let source = if answer.is_empty() { &first_option } else { answer };
            let [judging, peg_of] = [(slug, source), ("peg-of", &Kind::Right.source())]
                .map(|(slug, it)| timed(|| student.submit(slug, it)).0);
            times.iter_mut().zip([showing, judging, peg_of]).for_each(|(all, time)| all.push(time));
        }
        let [showing, judging, peg_of] = times.map(|all| median(&all));
        println!(
            "  {slug}: a new variant {showing:.1} ms, an answer {judging:.1} ms, {:.2} of a right peg_of",
            judging / peg_of
        );
    }
}
