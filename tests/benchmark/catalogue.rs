//! A class's pages with 20 exercises set, on a server that holds those alone and on one of 1,000.

use crate::classroom::fill;
use crate::figures::{alternate, median, timed};
use crate::harness::{Class, Course, Database, TestApp, WRONG};

const SET: usize = 20;
const ALL: usize = 1000;
const VIEWS: [(&str, &str); 4] = [
    ("live page", "/classes/ID"),
    ("marks page", "/classes/ID/marks"),
    ("grid", "/api/v1/classes/ID/progress"),
    ("gradebook", "/api/v1/classes/ID/grades.csv"),
];

/// Units of 20, of which the first is set. The built-in exercises are there too.
fn school(exercises: usize) -> (TestApp, Course, [Class; 2]) {
    let course = Course::new();
    let slugs: Vec<_> = (0..exercises).map(|number| format!("task-{number}")).collect();
    for (number, slugs) in slugs.chunks(SET).enumerate() {
        course.unit(
            &format!("unit-{number}"),
            false,
            &Vec::from_iter(slugs.iter().map(String::as_str)),
        );
    }
    let (took, app) = timed(|| TestApp::on(Database::new().into(), &course.flags()));
    let again = timed(|| app.restart()).0;
    println!(
        "  {exercises} exercises: the first start takes {took:.0} ms, and the next {again:.0} ms"
    );
    let teacher = app.teacher();
    teacher.submit("which-disk", WRONG);
    let classes = [30, 300].map(|size| {
        let class = teacher.class_with(&format!("Class of {size}"), &["unit-0"]);
        fill(&app, &class, size, &Vec::from_iter(slugs[..SET].iter().map(String::as_str)));
        class
    });
    (app, course, classes)
}

pub fn scale() {
    let (large, small) = (school(ALL), school(SET));
    for (index, size) in [30, 300].into_iter().enumerate() {
        for (name, path) in VIEWS {
            let get = |class: &Class| class.teacher.get(&path.replace("ID", &class.id)).expect(200);
            let time = |class| median(&Vec::from_iter((0..21).map(|_| timed(|| get(class)).0)));
            let (ours, theirs) = (&large.2[index], &small.2[index]);
            println!("  {size} students, {name} of {} kB", get(ours).body.len() / 1000);
            alternate("ms", "with 20 in all", || time(ours), || time(theirs));
        }
    }
}

/// The manual's first page, its longest, and a picture.
pub fn help() {
    let app = TestApp::start();
    let teacher = app.teacher();
    for path in ["/help", "/help/reference/exercise-format", "/help/images/live-view.png"] {
        crate::figures::report(path, |_| teacher.get(path));
    }
}
