//! The manual's links, in the repository and as `/help` serves them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::{addresses, files_in, pages};
use crate::harness::TestApp;

/// Where a file of `docs/` is served.
fn served_at(file: &Path) -> Option<String> {
    let (file, docs) = (file.canonicalize().unwrap(), Path::new("docs").canonicalize().unwrap());
    let name = file.strip_prefix(docs).ok()?.to_str().unwrap().replace('\\', "/");
    Some(format!("/help/{}", name.trim_end_matches(".md")).replace("/README", ""))
}

#[test]
fn every_link_leads_to_a_file_and_to_its_heading() {
    let app = TestApp::start();
    let (teacher, mut broken) = (app.teacher(), Vec::new());
    for page in pages() {
        for link in page.links.iter().filter(|link| !link.starts_with("https://")) {
            let (name, heading) = link.split_once('#').unwrap_or((link, ""));
            let file =
                if name.is_empty() { page.path.clone() } else { page.path.with_file_name(name) };
            let has_heading =
                |path: String| teacher.get(&path).text().contains(&format!(" id=\"{heading}\""));
            if !file.exists() || !(heading.is_empty() || served_at(&file).is_some_and(has_heading))
            {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_teacher_reaches_every_guide_and_its_pictures_from_help() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (mut reached, mut to_visit) = (BTreeSet::new(), vec!["/help".to_owned()]);
    while let Some(path) = to_visit.pop() {
        if reached.insert(path.clone()) {
            let reply = teacher.get(&path).expect(200);
            if reply.header("content-type").starts_with("text/html") {
                let links = addresses(&reply.text());
                let within = links.iter().filter(|link| link.starts_with("/help"));
                to_visit.extend(within.map(|link| link.split('#').next().unwrap().to_owned()));
            }
        }
    }
    for page in files_in("docs", "md") {
        assert!(reached.contains(&served_at(&page).unwrap()), "nothing links to {page:?}");
    }
    assert!(reached.contains("/help/images/live-view.png"));
}

#[test]
fn every_page_of_the_product_names_a_guide() {
    let name = regex_lite::Regex::new(r"block guide %\}([^{]*)").unwrap();
    for template in files_in("templates", "html") {
        let text = fs::read_to_string(&template).unwrap();
        let stem = template.file_stem().unwrap().to_str().unwrap();
        // A frame is shared by pages that name their own guides. An error links to the contents.
        let is_exempt = stem.ends_with("frame") || ["classroom", "error", "help"].contains(&stem);
        if text.contains("{% extends") && !is_exempt {
            let guide = name.captures(&text).unwrap_or_else(|| panic!("{template:?} has no guide"));
            assert!(Path::new(&format!("docs{}.md", &guide[1])).exists(), "{template:?}");
        }
    }
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let marks = class.teacher.get(&format!("/classes/{}/marks", class.id)).text();
    assert!(addresses(&marks).contains(&"/help/teachers/marks".into()));
}

#[test]
fn the_parts_that_show_right_answers_are_only_for_teachers() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    for (path, for_nobody, for_ada) in [
        ("students", 200, 200),
        ("teachers/first-lesson", 200, 200),
        ("authors/kinds", 303, 403),
        ("reference/feedback", 303, 403),
        ("authors/kinds.md", 404, 404),
        ("teachers/..%2Fauthors/kinds", 404, 404),
        ("..%2FCargo.toml", 404, 404),
    ] {
        let statuses = [&app.nobody(), &ada].map(|it| it.get(&format!("/help/{path}")).status);
        assert_eq!(statuses, [for_nobody, for_ada], "{path}");
    }
}
