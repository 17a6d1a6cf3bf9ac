//! The built-in lesson as its readers find it.

use std::collections::BTreeSet;

use crate::harness::{RIGHT, TestApp, WRONG};

/// The addresses in a page's links that start with `prefix`.
fn links(html: &str, prefix: &str) -> BTreeSet<String> {
    let targets = html.split("href=\"").skip(1).filter_map(|rest| rest.split(['"', '#']).next());
    targets.filter(|target| target.starts_with(prefix)).map(str::to_owned).collect()
}

#[test]
fn anybody_can_read_every_lesson_and_together_they_set_every_exercise() {
    let app = TestApp::start();
    let visitor = app.nobody();
    let home = visitor.get("/").expect(200).text();
    assert!(!home.contains("More exercises"));

    let mut set = BTreeSet::new();
    for lesson in links(&home, "/lessons/") {
        set.extend(links(&visitor.get(&lesson).expect(200).text(), "/exercises/"));
    }
    let slugs = [
        "smallest-disk",
        "fewest-moves",
        "which-disk",
        "list-the-moves",
        "peg-of",
        "moves-left",
        "four-pegs",
    ];
    assert_eq!(set, slugs.map(|slug| format!("/exercises/{slug}")).into());
}

#[test]
fn an_unknown_lesson_is_not_found() {
    let app = TestApp::start();
    for path in ["/lessons/nothing", "/lessons/home", "/lessons/doubling.json", "/lessons/%00"] {
        app.nobody().get(path).expect(404);
    }
}

#[test]
fn the_home_page_counts_only_the_stars_that_this_student_has_earned() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    assert!(ada.get("/").text().contains("Start the lesson"));

    ada.submit("which-disk", RIGHT);
    ben.submit("which-disk", WRONG);
    let (for_ada, for_ben) = (ada.get("/").text(), ben.get("/").text());
    assert!(for_ada.contains("You have 2 of 15 stars") && for_ada.contains("2 stars, earned"));
    assert!(for_ben.contains("You have 0 of 15 stars") && !for_ben.contains("earned"));
    assert!(ada.get("/lessons/which-disk").text().contains("✓ Solved"));
}

#[test]
fn a_student_with_every_star_is_not_told_to_start() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    for href in links(&ada.get("/").text(), "/exercises/") {
        let folder = format!("{}{href}/solutions", env!("CARGO_MANIFEST_DIR"));
        let solution = std::fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
        ada.submit(&href["/exercises/".len()..], &std::fs::read_to_string(solution).unwrap());
    }
    let home = ada.get("/").text();
    assert!(home.contains("You have all 15 stars") && !home.contains("Start the lesson"));
}

#[test]
fn an_exercise_leads_back_to_its_place_in_the_lesson() {
    let app = TestApp::start();
    assert!(
        app.nobody()
            .get("/exercises/peg-of")
            .text()
            .contains("href=\"/lessons/where#exercise-peg-of\"")
    );
    assert!(app.nobody().get("/lessons/where").text().contains("id=\"exercise-peg-of\""));
}
