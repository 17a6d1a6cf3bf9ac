//! The teacher's views of a class, before and after the database grows to a million attempts.

use crate::figures::{median, timed};
use crate::harness::{Class, TestApp};
use crate::school::{School, press_test};
use crate::sources::Kind;

const ATTEMPTS_EACH: usize = 100;
const ALL_ATTEMPTS: usize = 1_000_000;
const SLUGS: [&str; 5] = ["peg-of", "which-disk", "fewest-moves", "moves-left", "four-pegs"];
const VIEWS: [(&str, &str); 3] = [
    ("grid", "/api/v1/classes/ID/progress"),
    ("live page", "/classes/ID"),
    ("gradebook", "/api/v1/classes/ID/grades.csv"),
];

pub fn views() {
    let school = School::with(1);
    press_test(&school.students[0], Kind::Wrong);
    let (app, teacher) = (&school.app, &school.class.teacher);
    let classes = [30, 300].map(|size| (size, teacher.new_class(&format!("Class of {size}"))));
    let measure = || {
        println!("  in a database of {} attempts:", app.count("SELECT COUNT(*) FROM attempts"));
        for (size, class) in &classes {
            let time = |(name, path): (&str, &str)| {
                let path = path.replace("ID", &class.id);
                let times: Vec<_> =
                    (0..21).map(|_| timed(|| teacher.get(&path).expect(200)).0).collect();
                format!("{name} {:.1} ms", median(&times))
            };
            println!("    {size} students: {}", VIEWS.map(time).join(", "));
        }
    };

    classes.iter().for_each(|(size, class)| fill(app, class, *size, &SLUGS));
    measure();
    let mut students = ALL_ATTEMPTS / ATTEMPTS_EACH - 330;
    while students > 0 {
        let size = students.min(300);
        fill(app, &teacher.new_class("Another class"), size, &SLUGS);
        students -= size;
    }
    measure();
}

/// Gives a class students who each have copies of the one real attempt, across these exercises.
pub fn fill(app: &TestApp, class: &Class, size: usize, slugs: &[&str]) {
    let (id, count) = (&class.id, slugs.len());
    let choices: String =
        slugs.iter().enumerate().map(|(n, slug)| format!("WHEN {n} THEN '{slug}' ")).collect();
    let numbers = |count| {
        format!(
            "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
        )
    };
    app.sql(&format!(
        "INSERT INTO students (id, class_id, name, secret_hash, created_at)
         {students} SELECT '{id}-' || n, '{id}', 'Student ' || n, '', 0 FROM numbers;

         INSERT INTO attempts (id, student_id, exercise, created_at, status, version, seed, graded_at,
                               verdict, score, mistake, source, report, hidden_failures)
         {attempts} SELECT s.id || '-' || n, s.id,
                CASE n % {count} {choices} END,
                a.created_at + n, a.status, a.version, a.seed, a.graded_at,
                a.verdict, a.score, a.mistake, a.source, a.report, '[]'
         FROM (SELECT * FROM attempts WHERE id = '{real}') a, students s, numbers WHERE s.class_id = '{id}';

         INSERT INTO standings (student_id, exercise, attempts, best_score, best_attempt_id, best_on_time_score,
                                first_at, last_at, last_attempt_id, last_verdict, last_mistake, version)
         SELECT s.id, exercise, COUNT(*), MAX(score), MAX(a.id), MAX(score),
                MIN(a.created_at), MAX(a.created_at), MAX(a.id), MAX(verdict), MAX(mistake), MAX(version)
         FROM students s JOIN attempts a ON a.student_id = s.id WHERE s.class_id = '{id}' GROUP BY s.id, exercise",
        students = numbers(size),
        attempts = numbers(ATTEMPTS_EACH),
        real = app.database.value::<String>("SELECT MIN(id) FROM attempts"),
    ));
}
