//! Searching the library, what it says of a unit, and picking from several units.

use serde_json::{Value, json};

use super::department;
use crate::classroom::each;
use crate::harness::{Client, DOUBLES, eventually};

fn found(teacher: &Client, query: &str) -> Vec<Value> {
    let library = teacher.get(&format!("/api/v1/library?{query}")).expect(200).json();
    let units = library["units"].as_array().unwrap().iter();
    units.flat_map(|unit| unit["items"].as_array().unwrap().clone()).collect()
}

#[test]
fn a_search_finds_what_fits_all_of_its_words_and_filters() {
    let (app, _course) = department();
    let teacher = app.teacher();
    let keys = |query: &str| each(&json!(found(&teacher, query)), "item");
    assert_eq!(keys("q=TITLE+of+%C3%A9nds"), ["ends"]);
    assert_eq!(keys("q=double&unit=lists"), ["ends", "top-three"]);
    assert_eq!(keys("q=doubling&unit=lists&kind=function&stars=1"), ["ends", "top-three"]);
    assert_eq!(keys("q=itle&unit=lists"), [""; 0]);
    assert_eq!(keys("q=%25%27%3Cb%3E"), [""; 0]);
    let some = found(&teacher, "topic=For+Loops&kind=program&stars=1");
    assert!(!some.is_empty());
    for it in some {
        assert!(
            it["kind"] == "program"
                && it["stars"] == 1
                && it["topics"].to_string().contains("for loops")
        );
    }
    let page = teacher.page("/library?q=%22%3E%3Cb%3E&topic=&kind=&stars=&unit=&pick=ends");
    assert!(
        !page.contains("\"><b>")
            && page.contains("Title of ends")
            && page.contains("Nothing else fits")
    );
}

#[test]
fn picks_from_several_units_become_one_unit_in_their_order() {
    let (app, course) = department();
    course.write("lists/lessons/slices.md", "# Slices\n\n::exercise ends\n");
    app.restart();
    let (teacher, colleague) = (app.teacher(), app.teacher());
    let copy = |who: &Client, picks: Value| who.post("/api/v1/library/copies", picks);
    let picks = json!({"items": ["paper-one", "lessons/slices", "paper-one"], "title": "Revision"});
    assert_eq!(copy(&teacher, picks).expect(200).field("unit"), "revision");
    copy(&teacher, json!({"items": ["fewest-moves"], "unit": "revision"})).expect(200);
    let class = teacher.class_with("9A", &["revision"]);
    assert_eq!(class.slugs(), ["paper-one-2", "ends-2", "fewest-moves-2"]);
    let ada = class.student("Ada");
    assert_eq!(ada.submit("ends-2", DOUBLES)["report"]["score"], 1.0);
    assert!(ada.page("/lessons/slices-2").contains("/exercises/ends-2"));

    copy(&colleague, json!({"items": ["ends"], "unit": "revision"})).expect(403);
    copy(&teacher, json!({"items": ["ends"], "unit": "py-03-loops"})).expect(403);
    for picks in [
        json!({"items": [], "title": "None"}),
        json!({"items": ["gone"], "title": "None"}),
        json!({"items": ["ends"]}),
    ] {
        copy(&teacher, picks).expect(422);
    }
    teacher.in_browser().get("/library/units/none").expect(404);
}

#[test]
fn what_a_unit_tells_teachers_reaches_a_replica_and_a_copy_and_no_student() {
    let (app, course) = department();
    let about = "audience = 'Year 9'\nduration = '2 lessons'\nexam = 'mock'\nnotes = 'Mind the *gap* <script>'\nitems";
    course.edit("lists/unit.toml", "items", about);
    let teacher = app.teacher();
    eventually("it is served", || teacher.page("/library/units/lists").contains("Year 9"));
    let copy = teacher.post("/api/v1/units/lists/copies", json!({})).expect(200).field("unit");
    let replica = app.replica(&course.flags());
    for unit in ["lists", &copy] {
        let page = teacher.at(&replica).page(&format!("/library/units/{unit}"));
        for words in ["Year 9", "2 lessons", "/library/units/mock", "Mind the <em>gap</em> </p>"] {
            assert!(page.contains(words), "{unit}: {words}");
        }
    }
    let ada = teacher.class_with("9A", &["lists"]).student("Ada");
    assert!(["/", "/api/v1/units"].iter().all(|path| !ada.page(path).contains("Mind the")));
}
