//! The Library and a student's pages with the whole Python course set, and what the course costs at a start.

use std::cell::Cell;
use std::path::PathBuf;

use serde_json::json;

use crate::classroom::fill;
use crate::figures::{alternate, report, timed};
use crate::harness::{BINARY, Database, TestApp, WRONG};
use crate::process::megabytes;

pub fn pages() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let library = teacher.get("/api/v1/library").json();
    let units = library["units"].as_array().unwrap().iter().filter(|it| it["exam"].is_string());
    let slugs = Vec::from_iter(units.clone().map(|it| it["slug"].as_str().unwrap()));
    let items = units.flat_map(|it| it["items"].as_array().unwrap());
    let exercises = items.filter(|it| it["stars"].is_u64()).map(|it| it["item"].as_str().unwrap());
    let exercises = Vec::from_iter(exercises);
    let class = teacher.class_with("A whole course", &slugs);
    teacher.submit("which-disk", WRONG);
    fill(&app, &class, 30, &exercises);
    let ada = class.student("Ada");

    for path in ["/library", "/library?q=list", "/api/v1/library", "/library/units/py-03-loops"] {
        report(path, |_| teacher.get(path));
    }
    for tab in ["", "/exercises", "/marks", "/topics"] {
        report(&format!("/classes/ID{tab}"), |_| {
            teacher.get(&format!("/classes/{}{tab}", class.id))
        });
    }
    report("a student's home page", |_| ada.get("/"));
    for visit in ["first", "second"] {
        let page = |round: usize| {
            ada.get(&format!("/exercises/{}", exercises[round * 7 % exercises.len()]))
        };
        report(&format!("an exercise's page, on its {visit} visit"), page);
    }
    let picks = json!({"items": Vec::from_iter(exercises.iter().step_by(15)), "title": "Picked"});
    let (took, _) = timed(|| teacher.post("/api/v1/library/copies", picks).expect(200));
    println!("  copying and publishing {} exercises: {took:.0} ms", exercises.len().div_ceil(15));

    if let Some(earlier) = std::env::var_os("PEGBOARD_EARLIER") {
        first_start(earlier.into());
    }
}

fn first_start(earlier: PathBuf) {
    let resident = [const { Cell::new(0.0) }; 2];
    let start = |binary: PathBuf, resident: &Cell<f64>| {
        let database = Database::new().into();
        let (took, app) = timed(|| TestApp::of(binary, database, &[]));
        std::thread::sleep(std::time::Duration::from_secs(2));
        resident.set(megabytes(&app, "VmRSS"));
        took
    };
    println!("  a first start, on an empty database");
    let (ours, theirs) =
        (|| start(BINARY.into(), &resident[0]), || start(earlier.clone(), &resident[1]));
    alternate("ms", "the earlier build", ours, theirs);
    println!(
        "  then idle: {:.0} MB resident, and the earlier build {:.0} MB",
        resident[0].get(),
        resident[1].get()
    );
}
