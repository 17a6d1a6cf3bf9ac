//! The built-in Python course: what it holds, who gets it, and how it gives way to a school's own slugs.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::marks::csv;
use crate::classroom::each;
use crate::harness::{Client, Course, DOUBLES, TestApp, eventually};

const LOOPS: &str = "py-03-loops";

fn course_units(teacher: &Client) -> Vec<Value> {
    let library = teacher.get("/api/v1/library").expect(200).json();
    library["units"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["in_course"] == true)
        .cloned()
        .collect()
}

fn exercises(unit: &Value) -> Vec<&Value> {
    unit["items"].as_array().unwrap().iter().filter(|it| !it["kind"].is_null()).collect()
}

/// The first exercise of each of the first four units.
fn some_slugs(teacher: &Client) -> Vec<String> {
    let units = course_units(teacher).into_iter().filter(|it| it["for_exam"] != true);
    units.take(4).map(|unit| exercises(&unit)[0]["item"].as_str().unwrap().into()).collect()
}

#[test]
fn each_of_twelve_units_has_lessons_ten_exercises_a_page_for_the_teacher_and_an_exam_of_20_points()
{
    let app = TestApp::start();
    let teacher = app.teacher();
    let all = course_units(&teacher);
    let units: Vec<_> = all.iter().filter(|it| it["for_exam"] != true).collect();
    assert_eq!((units.len(), all.len()), (12, 24));
    for unit in units {
        let (slug, items) = (&unit["slug"], unit["items"].as_array().unwrap());
        assert!(exercises(unit).len() >= 10 && items.len() - exercises(unit).len() >= 2, "{slug}");
        let stars: BTreeSet<_> = exercises(unit).iter().map(|it| it["stars"].as_u64()).collect();
        assert_eq!(stars.len(), 3, "{slug}");
        let exam = all.iter().find(|it| it["slug"] == unit["exam"]).unwrap();
        let points = exercises(exam).iter().map(|it| it["points"].as_u64().unwrap()).sum::<u64>();
        assert_eq!(points, 20, "{slug}");
    }
    for unit in &all {
        assert!(["summary", "audience", "duration", "notes"].iter().all(|it| unit[it].is_string()));
        for key in
            each(&unit["items"], "item").iter().chain([&unit["slug"].as_str().unwrap().into()])
        {
            assert!(key.trim_start_matches("lessons/").starts_with("py-"), "{key}");
        }
        for it in exercises(unit) {
            assert!(
                it["points"].is_u64() && it["topics"][0].is_string() && it["summary"] != "",
                "{it}"
            );
        }
    }
    for question in all.iter().filter(|it| it["for_exam"] == true).flat_map(exercises) {
        let route = format!("/api/v1/exercises/{}/variant", question["item"].as_str().unwrap());
        let has_values = teacher.get(&route).expect(200).json()["has_values"] == true;
        assert!(has_values || question["kind"] == "written", "{route}");
    }
}

#[test]
fn it_enters_no_class_until_a_teacher_sets_it() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let class = teacher.new_class("Follows the server");
    let (ada, slug) = (class.student("Ada"), some_slugs(&teacher).remove(2));
    let is_of_course = |slug: &String| slug.starts_with("py-");
    for follows_all in [false, true] {
        class.change("/plan", json!({"follows_all": follows_all})).expect(200);
        assert!(!class.slugs().iter().chain(&ada.work()).any(is_of_course));
    }
    let page = format!("/exercises/{slug}");
    ada.in_browser().get(&page).expect(404);
    assert!(!app.nobody().get("/api/v1/units").text().contains("py-"));

    class.change(&format!("/units/{LOOPS}"), json!({"set": true})).expect(200);
    assert!(ada.work().contains(&slug));
    ada.page(&page);
    for path in ["/", "/api/v1/units", &page] {
        let text = ada.page(path);
        assert!(!text.contains("What students get wrong") && !text.contains("-exam"), "{path}");
    }
    ada.in_browser().get(&format!("/library/units/{LOOPS}")).expect(404);
}

#[test]
fn a_folder_that_has_one_of_its_slugs_keeps_it_with_its_marks_even_after_taking_it_out() {
    let slug = some_slugs(&TestApp::start().teacher()).remove(0);
    let course = Course::new();
    course.unit(LOOPS, false, &["own-loop"]).unit("own", false, &[&slug, "kept"]);
    let app = TestApp::with(&course.flags());
    let teacher = app.teacher();
    let class = teacher.class_with("9A", &[LOOPS, "own"]);
    let ada = class.student("Ada");
    assert_eq!(class.slugs(), [&slug, "kept", "own-loop"]);
    assert_eq!(ada.submit(&slug, DOUBLES)["report"]["score"], 1.0);
    let marks = csv(&class, "");

    course.unit("own", false, &["kept"]);
    std::fs::remove_dir_all(course.path(LOOPS)).unwrap();
    eventually("they are gone", || class.slugs().len() < 2 || class.slugs().len() > 3);
    for _ in 0..2 {
        let course = json!(course_units(&teacher)).to_string();
        assert!(
            !course.contains(&format!("\"{slug}\"")) && !course.contains(&format!("\"{LOOPS}\""))
        );
        assert_eq!(class.slugs(), ["kept"]);
        assert!(csv(&class, "")[1].starts_with("Ada,100") && marks[1].starts_with("Ada,100"));
        app.restart();
    }
}

#[test]
fn what_was_written_in_the_browser_before_the_course_came_keeps_its_slugs() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let slugs = some_slugs(&teacher);
    // As an earlier release stored them: the course's slugs were free then.
    app.server().kill();
    app.sql(&format!(
        "DELETE FROM listings WHERE exercise LIKE 'py-%';
         INSERT INTO units (slug, title, manifest) VALUES ('{LOOPS}', 'Our loops', '');
         INSERT INTO working_copies (item, unit, position, title, hash, saved_at, saved_by)
         VALUES ('{}', '{LOOPS}', 0, 'Mine', '', 0, '')",
        slugs[1]
    ));
    app.restart();

    let library = teacher.get("/api/v1/library").json();
    let own = library["units"].as_array().unwrap().iter().filter(|it| it["slug"] == LOOPS);
    assert_eq!(Vec::from_iter(own.map(|it| &it["title"])), ["Our loops"]);
    assert_eq!(library.to_string().matches(&format!("\"{}\"", slugs[1])).count(), 1);
    teacher.in_browser().get(&format!("/exercises/{}", slugs[1])).expect(404);
    assert_eq!(app.count(&format!("SELECT COUNT(*) FROM listings WHERE unit = '{LOOPS}'")), 0);
}

#[test]
fn a_copy_of_an_exam_is_offered_as_an_exam_and_a_stale_page_cannot_set_it_twice() {
    let course = Course::new();
    course.unit("paper", false, &["one"]).edit(
        "paper/unit.toml",
        "items",
        "for_exam = true\nitems",
    );
    let app = TestApp::with(&course.flags());
    let teacher = app.teacher();
    let class = teacher.new_class("Follows the server");
    assert!(!class.slugs().contains(&"one".into()));
    let copy = teacher.post("/api/v1/units/paper/copies", json!({})).expect(200).field("unit");
    let page = teacher.page(&format!("/library/units/{copy}"));
    assert!(page.contains("Set the exam") && !page.contains("Set now"));
    let route = class.route(&format!("/units/{copy}/exam"));
    for (minutes, status) in [(30, 200), (10, 409)] {
        teacher.put(&route, json!({"minutes": minutes, "is_new": true})).expect(status);
    }
    assert_eq!(teacher.get(&route).expect(200).json()["minutes"], 30);
}

#[test]
fn topics_never_offers_a_question_of_one_of_its_exams() {
    let app = TestApp::start();
    let class = app.teacher().class_with("9A", &["hanoi"]);
    class.student("Ada").submit("fewest-moves", "def fewest_moves(n): return 1");
    let page = class.page("/topics?topic=functions");
    assert!(page.contains("/exercises/py-") && !page.contains("-exam"), "{page}");
}
