//! A whole year group starts an exam at once, and its time runs out at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::figures::{percentile, report, spread, timed};
use crate::harness::{Course, Student, eventually, pegboard, run};
use crate::school::{School, press_test, together};
use crate::sources::Kind;

const STUDENTS: usize = 300;
const PARSONS: &str =
    include_str!("../../server/src/school/authoring/examples/parsons/reference.py");
const FUNCTION: &str =
    include_str!("../../server/src/school/authoring/examples/function/reference.py");
const MISTAKE: &str =
    include_str!("../../server/src/school/authoring/examples/function/mistakes/stops-early.py");
const PROGRAM: &str =
    include_str!("../../server/src/school/authoring/examples/program/reference.py");
/// The kind of each question's example, and what is saved for it. An empty answer stands for the first option.
const PAPER: [[&str; 2]; 10] = [
    ["predict", "1\n2"],
    ["trace", r#"{"total": ["0", "1"], "price": ["1"]}"#],
    ["choice", ""],
    ["short", "40"],
    ["written", "A while loop."],
    ["parsons", PARSONS],
    ["blanks", r#"["0", "number % 2 == 0"]"#],
    ["sql", "SELECT name, age FROM pets WHERE age >= 5 ORDER BY 2 DESC"],
    ["function", MISTAKE],
    ["program", PROGRAM],
];

pub fn sitting() {
    let (course, slugs) = (Course::new(), PAPER.map(|[kind, _]| kind));
    course.write(
        "test/unit.toml",
        format!("format = 1\ntitle = 'Test'\nprivate = true\nitems = {slugs:?}\n"),
    );
    for slug in slugs {
        run(pegboard().args(["new", slug, "--kind", slug, "--dir"]).arg(course.path("test")), "")
            .expect(0);
    }
    let School { app, class, students } = School::with_flags(STUDENTS, &course.flags());
    let (teacher, exam) = (&class.teacher, format!("/api/v1/classes/{}/units/test/exam", class.id));
    let other = teacher.new_class("Year 9");
    let others =
        Vec::from_iter((0..30).map(|it| other.student(&format!("Other {it}")).reconnected()));
    let rules = json!({"minutes": 40, "opens_at": "2020-01-01"});
    teacher.put(&exam, rules.clone()).expect(200);

    start_together(&students, "at once");
    let later = School::with_flags(STUDENTS, &course.flags());
    later.class.teacher.put(&exam.replace(&class.id, &later.class.id), rules).expect(200);
    sleep(Duration::from_secs(10));
    start_together(&later.students, "10 s later");
    drop(later);

    together(students.chunks(40), |some| some.iter().for_each(answer));
    let ada = &students[0];
    report("saving an answer", |round| {
        ada.put("/api/v1/exercises/written/draft", json!({"source": round.to_string()}))
    });
    report("trying the examples", |_| {
        ada.post("/api/v1/exercises/function/examples", json!({"source": FUNCTION}))
    });
    report("asking for the time", |_| ada.get("/api/v1/units/test/sitting"));
    report("the live view", |_| teacher.get(&format!("/classes/{}?unit=test", class.id)));
    let (printing, _) =
        timed(|| teacher.get(&format!("/classes/{}/exams/test/print", class.id)).expect(200));
    println!("  printing {STUDENTS} papers: {printing:.0} ms");

    let left = "SELECT (SELECT COUNT(*) FROM sittings WHERE handed_in_at IS NULL) + (SELECT COUNT(*) FROM attempts WHERE status = 'queued' AND purpose <> 'work')";
    let is_marked = AtomicBool::new(false);
    let (marking, times) = thread::scope(|threads| {
        // Each of the other class tests about every two seconds.
        let other_class =
            threads.spawn(|| {
                together(others.iter().zip(0..), |(student, at)| {
                    sleep(Duration::from_millis(at * 67));
                    let tests = (0..).take_while(|_| !is_marked.load(Ordering::Relaxed));
                    Vec::from_iter(tests.map(|_| {
                        (press_test(student, Kind::Right), sleep(Duration::from_secs(2))).0
                    }))
                })
            });
        let (marking, ()) = timed(|| {
            teacher.patch(&exam, json!({"stop": true})).expect(200);
            eventually("the papers are marked", || app.count(left) == 0);
        });
        is_marked.store(true, Ordering::Relaxed);
        (marking, other_class.join().unwrap().concat())
    });
    let counted = app.count("SELECT COUNT(*) FROM attempts WHERE purpose <> 'work' AND counts = 1 AND status = 'graded'");
    println!("  their time ends together: {counted} answers marked in {:.1} s", marking / 1000.0);
    println!("  another class meanwhile: {}", spread(&times));
    let (releasing, _) =
        timed(|| teacher.send("POST", &exam.replace("/exam", "/release"), &[], "").expect(200));
    println!("  releasing the marks: {releasing:.0} ms");
    report("the results", |_| teacher.get(&format!("/classes/{}/exams/test/results", class.id)));
    report("a marked paper", |round| students[round].get("/exams/test"));
}

/// `when` says how soon after the exam was set that is.
fn start_together(students: &[Student], when: &str) {
    let begin = Instant::now() + Duration::from_millis(100);
    let waits = together(students.iter().zip(0..), |(student, at)| {
        sleep(
            (begin + Duration::from_secs(1) * at / STUDENTS as u32)
                .saturating_duration_since(Instant::now()),
        );
        let open = || {
            student.send("POST", "/api/v1/units/test/sitting", &[], "").expect(200);
            student.get("/exams/test").expect(200)
        };
        timed(open).0
    });
    let [median, slowest] = [50, 100].map(|it| percentile(&waits, it));
    println!(
        "  {STUDENTS} start within a second, {when}: the paper after {median:.0} ms, and at worst {slowest:.0} ms"
    );
}

/// Answers every question. The function is tested while it is right, and then spoilt, so it is marked twice.
fn answer(student: &Student) {
    student.post("/api/v1/exercises/function/examples", json!({"source": FUNCTION})).expect(200);
    for [slug, source] in PAPER {
        let first_option = || {
            json!([student.get("/api/v1/exercises/choice/variant").json()["options"][0]])
                .to_string()
        };
        let source = if source.is_empty() { first_option() } else { source.into() };
        student
            .put(&format!("/api/v1/exercises/{slug}/draft"), json!({"source": source}))
            .expect(204);
    }
}
