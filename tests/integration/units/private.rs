//! What is private, or not set, is nowhere to be found.

use serde_json::json;

use super::department;
use crate::harness::{Client, Course, DOUBLES, TestApp};

const LISTS: [&str; 7] = [
    "/",
    "/api/v1/exercises",
    "/api/v1/units",
    "/api/v1/remarks",
    "/api/v1/me/work",
    "/lessons/play",
    "/exercises/four-pegs",
];

/// The unit `mock` with a picture, and every request that reaches into it.
fn exam() -> (TestApp, Course, Client, Vec<(&'static str, String)>) {
    let course = Course::new();
    course.unit("mock", true, &["lessons/briefing", "paper-one"]);
    course
        .write("mock/paper-one/graph.png", "PNG")
        .write("mock/paper-one/statement.md", "![](graph.png)");
    course.write("lessons/20-revision.md", "# Revision\n\n::exercise paper-one\n");
    let app = TestApp::with(&[&course.flags()[..], &["--guests"]].concat());
    let teacher = app.teacher();
    let find = |path: &str, start: &str| {
        teacher.page(path).split('"').find(|text| text.starts_with(start)).unwrap().to_owned()
    };
    let cell =
        format!("/api/v1/lessons/briefing/cells/{}/draft", find("/lessons/briefing", "cell-"));
    let api = |rest: &str| format!("/api/v1/exercises/paper-one/{rest}");
    let requests = vec![
        ("GET", "/exercises/paper-one".into()),
        ("GET", "/lessons/briefing".into()),
        ("GET", find("/exercises/paper-one", "/pictures/")),
        ("POST", api("attempts")),
        ("PUT", api("hints/1")),
        ("GET", api("attempts")),
        ("GET", api("draft")),
        ("PUT", api("draft")),
        ("GET", api("draft/history")),
        ("PUT", api("draft/history/a")),
        ("GET", format!("{cell}/history")),
        ("PUT", format!("{cell}/history/a")),
        ("GET", cell.clone()),
        ("PUT", cell),
    ];
    (app, course, teacher, requests)
}

fn statuses(client: &Client, requests: &[(&str, String)]) -> Vec<u16> {
    let body = |method| {
        if method == "GET" { String::new() } else { json!({"source": DOUBLES}).to_string() }
    };
    let headers = [("content-type", "application/json")];
    requests
        .iter()
        .map(|(method, path)| client.send(method, path, &headers, body(*method)).status)
        .collect()
}

#[track_caller]
fn assert_hidden(client: &Client, requests: &[(&str, String)]) {
    assert_eq!(statuses(client, requests), vec![404; requests.len()]);
    for path in LISTS.into_iter().chain(["/lessons/revision"]) {
        let text = client.get(path).text();
        assert!(
            ["paper-one", "briefing", "mock"].iter().all(|word| !text.contains(word)),
            "{path}: {text}"
        );
    }
    let absent = client.get("/api/v1/exercises/no-such/draft");
    assert_eq!(client.get("/api/v1/exercises/paper-one/draft").text(), absent.text());
}

#[test]
fn a_private_unit_is_for_teachers_and_for_students_from_its_opening_until_it_is_taken_back() {
    let (app, _course, teacher, requests) = exam();
    let (class, other) = (teacher.new_class("9A"), teacher.new_class("9B"));
    let (ada, ben) = (class.student("Ada"), other.student("Ben"));
    let is_open_to = |client| statuses(client, &requests).iter().all(|status| *status < 300);
    assert!(is_open_to(&teacher));
    // The other requests need a sign-in.
    assert_hidden(&app.nobody(), &requests[..5]);
    assert_hidden(&ada, &requests);

    class.change("/exercises/paper-one", json!({"due_at": "2100-01-08", "open": true})).expect(200);
    assert_hidden(&ada, &requests);
    class.change("/units/mock", json!({"set": true, "opens_at": "2100-01-01"})).expect(200);
    teacher.post(&ada.route("/exercises/paper-one/comments"), json!({"text": "Hm"})).expect(201);
    teacher
        .put(&ada.route("/exercises/paper-one/extension"), json!({"due_at": "2100-02-01"}))
        .expect(200);
    assert_hidden(&ada, &requests);
    ada.put("/api/v1/presence", json!({"place": "exercises/paper-one", "active": true}))
        .expect(200);
    assert!(!class.page("?projector").contains("paper-one"));

    class.change("/units/mock", json!({"opens_at": "2020-01-01"})).expect(200);
    assert!(is_open_to(&ada) && ada.page("/").contains("Unit mock"));
    assert_hidden(&ben, &requests);

    let attempt =
        format!("/api/v1/attempts/{}", ada.submit("paper-one", DOUBLES)["id"].as_str().unwrap());
    class.change("/units/mock", json!({"set": false})).expect(200);
    // Her own attempts are all that is left to her.
    let expected = requests.iter().map(|(method, path)| (*method, path.ends_with("attempts")));
    let expected: Vec<_> = expected.map(|it| if it == ("GET", true) { 200 } else { 404 }).collect();
    assert_eq!(statuses(&ada, &requests), expected);
    assert_eq!(
        [&*ada, &teacher, &*ben].map(|it: &Client| it.get(&attempt).status),
        [200, 200, 404]
    );
}

#[test]
fn a_class_sees_nothing_that_is_not_set_for_it_even_if_it_is_public() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    for path in ["/exercises/which-disk", "/lessons/play", "/exercises/stray"] {
        assert_eq!([ada.get(path).status, app.nobody().get(path).status], [404, 200], "{path}");
    }
    ada.attempt("stray", DOUBLES, &[]).unwrap().expect(404);
    let student = format!("/students/{}", ada.id);
    let pages = [ada.page("/"), class.page(""), class.page("/marks"), class.teacher.page(&student)];
    let answers =
        ["/progress", "/grades.csv", "/exercises"].map(|it| class.teacher.page(&class.route(it)));
    for text in pages.iter().chain(&answers) {
        assert!(
            text.contains("top-three") && !text.contains("stray") && !text.contains("disk"),
            "{text}"
        );
    }
}

#[test]
fn a_picture_cannot_run_a_script_and_no_other_file_is_served_as_one() {
    let (app, course) = department();
    course.write("stray/a.svg", "<svg/>").write("stray/statement.md", "![A graph](a.svg)");
    app.restart();
    let page = app.nobody().page("/exercises/stray");
    let address = page.split('"').find(|text| text.starts_with("/pictures/")).unwrap();
    let picture = app.nobody().get(address).expect(200);
    assert_eq!((&*picture.text(), picture.header("content-type")), ("<svg/>", "image/svg+xml"));
    assert!(picture.header("content-security-policy").starts_with("sandbox; default-src 'none'"));

    let hash: String =
        app.database.value("SELECT hash FROM revision_files WHERE name = 'reference.py'");
    for name in ["reference.py", "a.svg"] {
        app.nobody().get(&format!("/pictures/{hash}/{name}")).expect(404);
    }
}
