//! Showing and judging the example of each kind of question, beside a right `peg_of`.

use serde_json::json;

use crate::figures::{median, timed};
use crate::harness::{TestApp, pegboard, run};
use crate::sources::Kind;

const ROUNDS: usize = 200;

/// An answer that is well formed in every variant. `None` stands for the first option.
const ANSWERS: [(&str, Option<&str>); 8] = [
    ("predict", Some("1\n2")),
    ("trace", Some(r#"{"total": ["0", "1"], "price": ["1"]}"#)),
    (
        "parsons",
        Some(include_str!("../../server/src/school/authoring/examples/parsons/reference.py")),
    ),
    ("blanks", Some(r#"["0", "number % 2 == 0"]"#)),
    ("choice", None),
    ("short", Some("40")),
    ("written", Some("A while loop.")),
    ("sql", Some("SELECT name, age FROM pets WHERE age >= 5 ORDER BY 2 DESC")),
];

pub fn latency() {
    let course = tempfile::tempdir().unwrap();
    for (kind, _) in ANSWERS {
        run(pegboard().args(["new", kind, "--kind", kind, "--dir"]).arg(course.path()), "")
            .expect(0);
    }
    let limits = ["--attempts-per-minute", "100000", "--runs-per-minute", "100000"];
    let app =
        TestApp::with(&[&["--exercises", course.path().to_str().unwrap()], &limits[..]].concat());
    let ada = app.teacher().new_class("7B").student("Ada");
    for (kind, answer) in ANSWERS {
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..ROUNDS {
            // Each round has a new variant, so that little comes from a cache.
            let path = format!("/api/v1/exercises/{kind}/variant");
            let (drawing, variant) = timed(|| ada.send("POST", &path, &[], "").expect(200).json());
            let source =
                answer.map_or_else(|| json!([variant["options"][0]]).to_string(), Into::into);
            let peg_of = Kind::Right.source();
            let [judging, peg_of] = [(kind, &source), ("peg-of", &peg_of)]
                .map(|(slug, it)| timed(|| ada.submit(slug, it)).0);
            times.iter_mut().zip([drawing, judging, peg_of]).for_each(|(all, time)| all.push(time));
        }
        let [drawing, judging, peg_of] = times.map(|all| median(&all));
        println!(
            "  {kind}: another variant {drawing:.1} ms, an answer {judging:.1} ms, {:.2} of a right peg_of",
            judging / peg_of
        );
    }
}
