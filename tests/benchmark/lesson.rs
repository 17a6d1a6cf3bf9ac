//! What a right answer has to wait for, while the rest of a lesson goes on around it.

use std::cell::Cell;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::figures::{median, spread, timed};
use crate::grading::{CLASS, YEAR_GROUP};
use crate::harness::{Class, Course, Student, digests};
use crate::school::{School, cores, press_test, repeat_for, submit};
use crate::sources::{Kind, RIGHT};

const LENGTH: Duration = Duration::from_secs(30);
const EXERCISES: usize = 300;
const TEACHERS: usize = 10;
/// A student saves a draft at each step, and presses Test at every fifth.
const STEP: Duration = Duration::from_secs(2);

/// Everybody types, 30 of them keep asking where to look, and 10 teachers watch the whole grid.
pub fn typing() {
    let course = Course::new();
    let slugs: Vec<_> = (0..EXERCISES).map(|number| format!("task-{number}")).collect();
    course.unit("year", false, &Vec::from_iter(slugs.iter().map(String::as_str)));
    let school = School::with_flags(YEAR_GROUP, &course.flags());
    press_test(&school.students[0], Kind::Wrong);
    // Everybody has tried every exercise, and one in a hundred is left with a mistake.
    school.app.sql(&format!(
        "INSERT INTO standings (student_id, exercise, attempts, best_score, best_attempt_id, first_at, last_at,
                                last_attempt_id, last_verdict, last_mistake)
         WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {EXERCISES})
         SELECT s.id, 'task-' || n, 2, CASE WHEN (n + s.place) % 100 = 0 THEN 0 ELSE 1 END, a.id, n, n, a.id, a.verdict, a.mistake
         FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id) AS place FROM students) s, numbers, attempts a"
    ));

    for (teachers, askers) in [(0, 0), (TEACHERS, CLASS)] {
        let path = format!("/classes/{}?unit=year", school.class.id);
        let pages: Vec<_> =
            (0..teachers).map(|_| school.class.teacher.get(&path).expect(200).text()).collect();
        thread::scope(|threads| {
            let views =
                pages.iter().map(|page| threads.spawn(|| watch(&school.class, &path, page)));
            let views: Vec<_> = views.collect();
            let searches =
                threads.spawn(|| repeat_for(LENGTH, &school.students[..askers], |it, _| ask(it)).1);
            let (_, tests) = repeat_for(
                LENGTH,
                school.students.iter().enumerate(),
                |(number, student), turn| {
                    sleep(STEP.mul_f64(rand::random_range(0.5..1.5)));
                    type_a_little(student);
                    ((number + turn) % 5 == 0).then(|| press_test(student, Kind::Right))
                },
            );
            println!("  {teachers} live views and {askers} students asking where to look:");
            println!(
                "    a right answer: {}",
                spread(&Vec::from_iter(tests.into_iter().flatten()))
            );
            let (times, sizes): (Vec<_>, Vec<_>) =
                views.into_iter().flat_map(|it| it.join().unwrap()).unzip();
            if let Some(page) = pages.first() {
                println!("    a search: {}", spread(&searches.join().unwrap()));
                println!("    an update of a view: {}", spread(&times));
                println!(
                    "    {:.0} kB an update, of a page of {} kB",
                    median(&sizes),
                    page.len() / 1000
                );
            }
        });
    }
}

/// Each student has a thread.
fn type_a_little(student: &Student) {
    let path = "/api/v1/exercises/peg-of/draft";
    thread_local!(static REVISION: Cell<Option<u64>> = const { Cell::new(None) });
    let stored = || student.get(path).json()["draft"]["revision"].as_u64().unwrap_or(0);
    let base = REVISION.get().unwrap_or_else(stored);
    REVISION.set(Some(base + 1));
    student.put(path, json!({"source": Kind::Right.source(), "base": base})).expect(204);
}

/// Gets an answer wrong, asks where to look, and thinks about it.
fn ask(student: &Student) -> f64 {
    let id = student.submit("peg-of", &Kind::Wrong.source())["id"].clone();
    let path = format!("/api/v1/attempts/{}/location", id.as_str().unwrap());
    let (took, _) = timed(|| student.send("PUT", &path, &[], "").expect(200));
    sleep(5 * STEP);
    took
}

/// Does what the page's script does. Gives each update's milliseconds and kilobytes.
fn watch(class: &Class, path: &str, page: &str) -> Vec<(f64, f64)> {
    let _events = class.teacher.stream(&format!("/api/v1/classes/{}/events", class.id));
    let (start, mut updates) = (Instant::now(), Vec::new());
    let mut known = digests(page).join(" ");
    while start.elapsed() < LENGTH {
        let (took, sent) =
            timed(|| class.teacher.send("POST", path, &[], &known).expect(200).text());
        known = format!("{known} {}", digests(&sent).join(" "));
        updates.push((took, sent.len() as f64 / 1000.0));
        sleep(Duration::from_millis((250 + 5 * took as u64).min(1500)));
    }
    updates
}

type Hog<'a> = &'a (dyn Fn(&Student) + Sync);

/// Twice as many students as there are workers keep sending the worst programs that we know.
pub fn hogs() {
    let school = School::with(2 * cores() + 1);
    let (ada, others) = school.students.split_first().unwrap();
    let before = |lines: &str| RIGHT.replacen("    way", &format!("    {lines}\n    way"), 1);
    let printing = before("for line in range(8000): print(line)");
    let test = |source: String| move |student: &Student| drop(submit(student, &source));
    let run = |source: String| {
        move |student: &Student| {
            drop(student.post("/api/v1/runs", json!({"source": source})).expect(200))
        }
    };
    let hogs: [(&str, Hog); 6] = [
        ("wrong, with 8,000 prints a call", &test(printing.replace("(n - k) % 2", "k % 2"))),
        ("right, with 8,000 prints a call", &test(printing.clone())),
        ("the longest source", &test("x=1\n".repeat(16_000))),
        ("running an endless loop", &run("while True: pass".into())),
        ("running one huge power", &run("9 ** 9 ** 9".into())),
        ("filling the memory", &run("grid = []\nwhile True: grid.append([0] * 100)".into())),
    ];
    for (name, hog) in hogs {
        let alone = timed(|| hog(ada)).0;
        let times = thread::scope(|threads| {
            threads.spawn(|| repeat_for(2 * STEP, others, |student, _| hog(student)));
            repeat_for(2 * STEP, [ada], |student, _| {
                sleep(STEP / 40);
                press_test(student, Kind::Right)
            })
        });
        let longest = times.1.iter().copied().fold(0.0, f64::max);
        println!("  {name}, {alone:.0} ms by itself:");
        println!("    a right answer: {}, at most {longest:.0} ms", spread(&times.1));
    }
}
