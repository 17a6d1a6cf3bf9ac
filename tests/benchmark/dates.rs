//! Moving dates, giving extensions and reading marks, in a class that has done a unit of 20 exercises.

use serde_json::json;

use crate::classroom::fill;
use crate::figures::report;
use crate::harness::{Course, DOUBLES, TestApp, WRONG, eventually};

pub fn windows() {
    let slugs: Vec<_> = (0..20).map(|number| format!("task-{number}")).collect();
    let slugs: Vec<_> = slugs.iter().map(String::as_str).collect();
    for size in [30, 300] {
        let course = Course::new();
        course.unit("work", false, &slugs);
        let app =
            TestApp::with(&[&course.flags()[..], &["--attempts-per-minute", "100000"]].concat());
        let class = app.teacher().class_with("9A", &["work"]);
        let teacher = &class.teacher;
        teacher.submit("which-disk", WRONG);
        fill(&app, &class, size - 1, &slugs);
        let ada = class.student("Ada");
        println!("  {size} students");
        let date = |round: usize| ["2020-01-01", "2100-01-01"][round % 2];
        let page = |rest: &str| teacher.get(&format!("/classes/{}{rest}", class.id));
        let route = |rest: &str| format!("/api/v1/classes/{}{rest}", class.id);
        let change = |dates| teacher.patch(&route("/units/work"), dates);
        let attempt = |_| ada.attempt(slugs[0], DOUBLES, &[]).unwrap();

        report("  the Exercises tab", |_| page("/exercises"));
        report("  an attempt on time", attempt);
        report("  a closing time", |round| change(json!({"closes_at": date(round)})));
        change(json!({"due_at": date(0)})).expect(200);
        report("  a late attempt", attempt);
        report("  an extension for the unit", |round| {
            teacher.put(
                &format!("/api/v1/students/{}/units/work/extension", ada.id),
                json!({"due_at": date(round)}),
            )
        });
        report("  a due date that turns every attempt late, or back", |round| {
            change(json!({"due_at": date(round + 1)}))
        });
        report("  the marks", |_| page("/marks"));
        course.unit("work", false, &slugs[10..]);
        eventually("half are removed", || {
            teacher.get(&route("/exercises")).json()["exercises"].as_array().unwrap().len() == 10
        });
        report("  the marks, with half of the exercises removed", |_| page("/marks"));
        report("  a student's home page", |_| ada.get("/"));
    }
}
