//! Walks every route as six people, and compares what happens with `routes.txt`.

mod exams;
mod school;

use std::collections::BTreeSet;

use school::{Person, School};
use serde_json::Value;

use crate::harness::{Reply, TestApp};

struct Entry {
    method: &'static str,
    path: &'static str,
    allowed: &'static [Person],
    status: u16,
    body: &'static str,
    /// Whether it is about content that is written in the browser.
    is_writing: bool,
}

fn entries() -> Vec<Entry> {
    use Person::{Administrator, AnotherTeacher, Classmate, Nobody, Student, Teacher};
    let entry = |(line, is_writing): (&'static str, bool)| {
        let words: Vec<_> = line.split_whitespace().collect();
        let allowed: &[Person] = match words[2] {
            "anyone" => &[Nobody, Student, Classmate, Teacher, AnotherTeacher, Administrator],
            "signed-in" => &[Student, Classmate, Teacher, AnotherTeacher, Administrator],
            "students" => &[Student, Classmate],
            "teachers" => &[Teacher, AnotherTeacher, Administrator],
            "the-teacher" => &[Teacher],
            "authors" => &[Teacher, Administrator],
            "the-student" => &[Student],
            "both" => &[Student, Teacher],
            "school-accounts" => &[],
            "admin" => &[Administrator],
            other => panic!("routes.txt: who is {other}?"),
        };
        let body = line.split_once(words[3]).unwrap().1.trim();
        let status = words[3].parse().unwrap();
        Entry { method: words[0], path: words[1], allowed, status, body, is_writing }
    };
    let (others, writing) = include_str!("routes.txt").split_once("# Writing").unwrap();
    let lines =
        others.lines().map(|it| (it, false)).chain(writing.lines().skip(1).map(|it| (it, true)));
    lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).map(entry).collect()
}

/// The API's paths are in its document, and the server logs all others as it starts. As a unit
/// test, this would have cargo compile every handler a second time.
#[test]
fn every_path_of_every_router_has_an_entry() {
    let app =
        TestApp::with(&["--log-level=debug", "--log-format=json", "--metrics-listen=127.0.0.1:0"]);
    let log = app.server().log();
    let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut served: BTreeSet<_> =
        lines.filter_map(|line| line["route"].as_str().map(str::to_owned)).collect();
    let document = app.nobody().get("/api/v1/openapi.json").expect(200).json();
    served.extend(document["paths"].as_object().unwrap().keys().cloned());

    let listed = entries().iter().map(|entry| entry.path.to_owned()).collect();
    let differences: Vec<_> = served.symmetric_difference(&listed).collect();
    assert!(differences.is_empty(), "add these to routes.txt, or remove them: {differences:#?}");
}

/// The methods come from the running server, which lists them when it refuses another.
#[test]
fn every_method_of_every_path_has_an_entry() {
    let app = TestApp::start();
    let mut entries = entries();
    entries.retain(|entry| entry.status != 404);
    let methods = |entry: &Entry| {
        let path = entry.path.replace(['{', '*', '}'], "");
        let refusal =
            app.nobody().send("TRACE", &path, &[("sec-fetch-site", "none")], "").expect(405);
        let methods = refusal.header("allow").split(',').filter(|method| *method != "HEAD");
        methods.map(|method| format!("{method} {}", entry.path)).collect::<Vec<_>>()
    };
    let served: BTreeSet<_> = entries.iter().flat_map(methods).collect();
    let listed = entries.iter().map(|entry| format!("{} {}", entry.method, entry.path)).collect();
    let differences: Vec<_> = served.symmetric_difference(&listed).collect();
    assert!(differences.is_empty(), "add these to routes.txt, or remove them: {differences:#?}");
}

#[test]
fn every_route_answers_only_those_whom_it_is_for() {
    let mut school = School::new();
    let mut wrong = Vec::new();
    for entry in entries() {
        let filled =
            (!entry.is_writing).then(|| [entry.path, entry.body].map(|it| school.fill(it)));
        let (allowed, refused): (Vec<_>, Vec<_>) =
            Person::ALL.iter().partition(|it| entry.allowed.contains(it));
        // The refused go first, while what they ask for is still there.
        for &person in refused.into_iter().chain(allowed) {
            let [path, body] =
                filled.clone().unwrap_or_else(|| school.with_own_content([entry.path, entry.body]));
            let reply = school.ask(person, entry.method, &path, &body);
            if !is_right(&entry, person, &reply) {
                wrong.push(format!(
                    "{} {} gave {person:?} {}",
                    entry.method, entry.path, reply.status
                ));
            }
        }
        if entry.method != "GET" && !entry.is_writing {
            school.set_scene();
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn is_right(entry: &Entry, person: Person, reply: &Reply) -> bool {
    let is_sent_to_sign_in = reply.header("location").starts_with("/sign-in?next=");
    match person {
        _ if entry.allowed.contains(&person) => reply.status == entry.status && !is_sent_to_sign_in,
        Person::Nobody if entry.path.starts_with("/api/") => reply.status == 401,
        Person::Nobody => is_sent_to_sign_in,
        Person::AnotherTeacher if entry.is_writing => reply.status == 403,
        _ if entry.path.contains('{') => reply.status == 404,
        _ => reply.status == 403,
    }
}

#[test]
fn the_api_changes_only_on_purpose() {
    let document = TestApp::start().nobody().get("/api/v1/openapi.json").expect(200).json();
    let operations = document["paths"]
        .as_object()
        .unwrap()
        .values()
        .flat_map(|path| path.as_object().unwrap().values());
    let ids: Vec<_> =
        operations.map(|operation| operation["operationId"].as_str().unwrap()).collect();
    assert_eq!(
        ids.iter().collect::<BTreeSet<_>>().len(),
        ids.len(),
        "an operation's id is used twice"
    );
    for reference in document.to_string().split("#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(document["components"]["schemas"].get(name).is_some(), "{name} is not described");
    }
    // The browser's types are generated from this file.
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write("docs/openapi.json", format!("{document:#}\n")).unwrap();
    }
    let filed: Value =
        serde_json::from_slice(&std::fs::read("docs/openapi.json").unwrap()).unwrap();
    assert!(
        document == filed,
        "the API has changed: run this with UPDATE_OPENAPI=1, and review the diff"
    );
}
