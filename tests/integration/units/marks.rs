//! The teacher's views and exports, a unit at a time.

use serde_json::json;

use super::department;
use crate::harness::{Class, DOUBLES, RIGHT, TRIPLES};

pub(super) fn csv(class: &Class, query: &str) -> Vec<String> {
    let file = class.teacher.get(&class.route(&format!("/grades.csv{query}"))).expect(200).text();
    file.trim_start_matches('\u{feff}').lines().map(str::to_owned).collect()
}

#[test]
fn the_views_open_on_the_unit_that_most_of_the_class_is_at() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["hanoi", "lists"]);
    let students = ["Ada", "Ben", "Cy"].map(|name| class.student(name));
    let shows_lists = |query: &str| {
        ["", "/marks", "/exercises"].map(|tab| {
            let page = class.page(&format!("{tab}{query}"));
            assert_ne!(page.contains("Title of ends"), page.contains("A fourth peg"), "{tab}");
            page.contains("Title of ends")
        })
    };
    assert_eq!(shows_lists(""), [false; 3]);
    class.change("/units/lists", json!({"due_at": "2100-01-01"})).expect(200);
    assert_eq!(shows_lists(""), [true; 3]);

    students[0].submit("which-disk", RIGHT);
    students[1]
        .put("/api/v1/presence", json!({"place": "lessons/play", "active": true}))
        .expect(200);
    students[2].submit("ends", DOUBLES);
    assert_eq!([shows_lists(""), shows_lists("?unit=lists")], [[false; 3], [true; 3]]);
    students[0].submit("ends", DOUBLES);
    assert_eq!(shows_lists(""), [true; 3]);
}

#[test]
fn marks_add_up_by_unit_and_tell_not_set_from_not_done() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists", "mock"]);
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    ada.submit("ends", DOUBLES);
    ada.submit("paper-one", DOUBLES);
    ben.submit("ends", TRIPLES);
    class
        .teacher
        .put(&ben.route("/exercises/ends/override"), json!({"score": 0.255, "reason": "Near"}))
        .expect(200);
    class.change("/units/mock", json!({"set": false})).expect(200);

    assert_eq!(
        csv(&class, ""),
        [
            "Name,ends,top-three,paper-one,Late attempts,Notes,lists total,lists out of,mock total,mock out of",
            "Ada,100,,100,counted,,100,200,100,100",
            "Ben,25.5,,not set,counted,ends set by hand,25.5,200,0,0",
        ]
    );
    assert!(!csv(&class, "?layout=canvas").concat().contains("not set"));
    let [lists, mock, totals] =
        ["?unit=lists", "?unit=mock", "?totals"].map(|it| class.page(&format!("/marks{it}")));
    assert!(
        lists.contains(">not done<") && !lists.contains(">not set<") && lists.contains("12.75%")
    );
    assert!(mock.contains(">not set<") && !mock.contains(">not done<"));
    assert!(totals.contains("25.5 of 200") && totals.contains("100 of 100"));

    class.change("/exercises/top-three", json!({"opens_at": "2100-01-01"})).expect(200);
    assert!(class.page("/marks?unit=lists").contains("Title of top-three (not open yet)"));
    assert_eq!(csv(&class, "?unit=lists")[1], "Ada,100,counted,,100,100");
}

#[test]
fn an_export_can_be_kept_to_a_unit_or_to_dates() {
    let (app, _course) = department();
    let class = app.teacher().make_class(json!({"name": "9A", "time_zone": "Asia/Tokyo"}));
    class.student("Ada").submit("stray", DOUBLES);
    class
        .change("/exercises/ends", json!({"opens_at": "2020-01-01", "due_at": "2020-03-31T23:59"}))
        .expect(200);
    class.change("/exercises/top-three", json!({"opens_at": "2020-04-01T00:00"})).expect(200);
    let columns = |query: &str| csv(&class, query)[0].split(",Late").next().unwrap().to_owned();
    for (query, expected) in [
        ("?unit=lists&from=&to=", "Name,ends,top-three"),
        ("?to=2020-03-31", "Name,ends"),
        ("?from=2020-04-01&unit=", "Name,top-three,stray"),
        ("?from=2020-04-01&to=2020-03-31", "Name,ends,top-three"),
    ] {
        assert_eq!(columns(query), expected, "{query}");
    }
    let file = class.teacher.get(&class.route("/grades.xlsx?unit=lists&to=2020-03-31")).expect(200);
    assert!(
        file.header("content-disposition").contains("9A-lists-to-2020-03-31-marks-late-counted")
    );
    for query in ["unit=lsits", "from=1/2/2020"] {
        class.teacher.get(&class.route(&format!("/grades.csv?{query}"))).expect(422);
    }
}

#[test]
fn whether_late_work_counts_can_differ_by_unit_and_such_work_is_not_called_not_done() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists", "mock"]);
    let ada = class.student("Ada");
    class.change("/units/lists", json!({"due_at": "2020-01-01"})).expect(200);
    class.change("/units/mock", json!({"due_at": "2020-01-01", "late_counts": false})).expect(200);
    for slug in ["ends", "top-three", "paper-one"] {
        ada.submit(slug, DOUBLES);
    }
    let row = |query: &str| csv(&class, query)[1].split(",\"").next().unwrap().to_owned();
    assert_eq!(row(""), "Ada,100,100,,counted in part");
    assert_eq!(row("?late_counts=true"), "Ada,100,100,100,counted");
    let totals = class.page("/marks?totals");
    assert!(totals.contains("1 late, not counted") && !totals.contains("not done"));
    let warns =
        |slug| ada.page(&format!("/exercises/{slug}")).contains("will not change your mark");
    assert_eq!(["ends", "paper-one"].map(warns), [false, true]);

    class.change("", json!({"late_counts": false})).expect(200);
    class.change("/units/lists", json!({"late_counts": true})).expect(200);
    class.change("/units/mock", json!({"late_counts": null})).expect(200);
    assert_eq!(row(""), "Ada,100,100,,counted in part");
}
