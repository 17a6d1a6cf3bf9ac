use serde_json::json;

use super::{MANIFEST, files, route};
use crate::harness::{DOUBLES, TRIPLES, TestApp};

/// Not UTF-8, as no picture is.
const PICTURE: &str = "iVBORw0KGgo=";

#[test]
fn files_come_back_as_they_were_saved_and_pictures_outlast_a_save_that_leaves_them_out() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let all =
        files(&[("statement.md", "\u{feff}a\r\n\0 ![a](a.png)"), ("files/deep/größe.csv", "")]);
    let path = route("doubling", "files");
    teacher.put(&path, json!({"files": all, "binary_files": {"a.png": PICTURE}})).expect(200);
    teacher.save("doubling", all.clone()).expect(200);
    let copy = teacher.working_copy("doubling");
    assert_eq!([&copy["files"], &copy["binary_files"]], [&all, &json!({"a.png": PICTURE})]);
    assert_eq!(copy["state"], "unpublished");
}

#[test]
fn a_save_on_an_outdated_base_is_refused_unless_it_changes_nothing() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let base = teacher.save("doubling", files(&[])).expect(200).field("hash");
    let save = |text| {
        let change = json!({"files": files(&[("statement.md", text)]), "base": base});
        teacher.put(&route("doubling", "files"), change)
    };
    save("First.").expect(200);
    save("First.").expect(200);
    save("Second.").expect(409);
    teacher.post(&route("doubling", &format!("publish?base={base}")), json!({})).expect(409);
    assert_eq!(teacher.working_copy("doubling")["files"]["statement.md"], "First.");
}

#[test]
fn of_saves_at_one_moment_on_one_base_exactly_one_is_taken() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let base = teacher.save("doubling", files(&[])).expect(200).field("hash");
    let save = |number: u8| {
        let change =
            json!({"files": files(&[("statement.md", &number.to_string())]), "base": base});
        teacher.put(&route("doubling", "files"), change).status
    };
    let mut statuses = std::thread::scope(|threads| {
        [1, 2, 3, 4].map(|number| threads.spawn(move || save(number))).map(|it| it.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

#[test]
fn a_path_that_leaves_its_folder_or_would_not_survive_a_disk_is_refused_and_nothing_is_lost() {
    let app = TestApp::start();
    let teacher = app.teacher();
    teacher.save("doubling", files(&[])).expect(200);
    let long = format!("{}.py", "a".repeat(150));
    for path in [
        "../other/reference.py",
        "/etc/a.py",
        "files/../../a.py",
        "files//a",
        "files\\a.txt",
        "C:a.py",
        "",
        "a\0.py",
        ".env.py",
        "files/.git/config",
        "notes.txt",
        "solutions/deep/a.py",
        "Reference.py",
        "files",
        &long,
    ] {
        teacher.save("doubling", files(&[(path, "x")])).expect(422);
    }
    teacher.save("doubling", files(&[("files/a", ""), ("files/a/b", "")])).expect(422);
    for slug in ["Doubling", "a_b", "-a", &"a".repeat(65)] {
        teacher.save(slug, files(&[])).expect(422);
    }
    teacher.save("lessons%2Fa", json!({"a.md": "# A"})).expect(404);
    teacher.save("lessons", files(&[])).expect(409);
    teacher.save("lessons/home", json!({"home.md": "# Mine"})).expect(409);
    teacher.save("lessons/a", json!({"b.md": "# A"})).expect(422);
    assert_eq!(teacher.working_copy("doubling")["files"], files(&[]));
}

#[test]
fn files_past_a_limit_are_refused_with_the_limit() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let many = |count, bytes| {
        (0..count).map(|it| (format!("files/{it}"), json!("a".repeat(bytes)))).collect()
    };
    for (count, bytes, words) in
        [(1, (1 << 20) + 1, "over 1 MiB"), (101, 1, "100 files"), (9, 1 << 20, "8 MiB")]
    {
        let refusal = teacher.save("large", many(count, bytes)).expect(413).field("detail");
        assert!(refusal.contains(words), "{refusal}");
    }
    teacher.save("large", many(13, 1 << 20)).expect(413);
    teacher.get(&route("large", "files")).expect(404);
}

#[test]
fn the_form_is_written_into_the_manifest_and_its_cases_get_their_results() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let reference = "def double(n):\n    while n == 7:\n        pass\n    return n * 2\n";
    teacher.save("doubling", files(&[("reference.py", reference)])).expect(200);
    let mut copy = teacher.working_copy("doubling");
    for text in ["double((1, None))", "double(", "double(None)", "double(7)", "double(2**64)"] {
        let case = json!({"text": text, "hidden": true, "origin": null});
        copy["form"]["cases"].as_array_mut().unwrap().push(case);
    }
    teacher
        .put(
            &route("doubling", "files"),
            json!({"files": copy["files"], "form_values": copy["form"]}),
        )
        .expect(200);
    let manifest = teacher.working_copy("doubling")["files"]["exercise.toml"].clone();
    assert!(manifest.as_str().unwrap().starts_with(MANIFEST), "{manifest}");

    let preview = teacher.get(&route("doubling", "preview")).expect(200).json();
    let results = preview["results"].as_array().unwrap();
    let expected: Vec<_> = results.iter().map(|it| it["expected"].as_str()).collect();
    let large = Some("36893488147419103232");
    assert_eq!(
        expected[2..],
        [Some("147842"), Some("(1, None, 1, None)"), None, None, None, large]
    );
    for (at, words) in
        [(4, "one whole call"), (5, "reference.py:4: TypeError"), (6, "ran out of fuel")]
    {
        assert!(results[at]["problem"].as_str().unwrap().contains(words), "{}", results[at]);
    }
}

#[test]
fn a_working_copy_is_tried_without_being_published_or_stored() {
    let app = TestApp::start();
    let teacher = app.teacher();
    teacher.save("doubling", files(&[("given.py", "LIMIT = 9")])).expect(200);
    let test =
        |source| teacher.post(&route("doubling", "preview/reports"), json!({"source": source}));
    assert_eq!(
        [test(DOUBLES), test(TRIPLES)].map(|it| it.field("verdict")),
        ["passed", "wrong_answer"]
    );
    let run = teacher.post(&route("doubling", "preview/runs"), json!({"source": "print(LIMIT)"}));
    assert_eq!(run.expect(200).json()["output"][0]["text"], "9\n");
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 0);

    teacher.save("doubling", files(&[("reference.py", "1 / 0")])).expect(200);
    assert!(test(DOUBLES).expect(422).field("detail").contains("ZeroDivisionError"));
}

#[test]
fn a_picture_runs_no_script_and_reaches_a_student_only_with_its_exercise() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    let ada = class.student("Ada");
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>";
    let statement = "![a](a.svg) <img src=a.svg onerror=alert(1)> <script>alert(1)</script>";
    teacher.save("doubling", files(&[("statement.md", statement), ("a.svg", svg)])).expect(200);
    let html = teacher.get(&route("doubling", "preview")).field("html");
    assert!(!html.contains("alert"), "{html}");
    let address = html.split('"').find(|it| it.starts_with("/pictures/")).unwrap();
    assert!(
        teacher.get(address).expect(200).header("content-security-policy").starts_with("sandbox;")
    );

    ada.get(address).expect(404);
    teacher.publish("doubling").expect(200);
    ada.get(address).expect(404);
    super::set(&class, "doubling");
    ada.get(address).expect(200);
    app.nobody().get(address).expect(404);
}

#[test]
fn every_kind_starts_empty_or_from_an_example_that_can_be_published() {
    let app = TestApp::start();
    let teacher = app.teacher();
    for kind in ["function", "program", "class", "file", "game", "drawing", "blocks"] {
        for example in [true, false] {
            let new = json!({"title": "Größe \"1\"", "kind": kind, "example": example});
            let slug = teacher.post("/api/v1/exercises", new).expect(201).field("slug");
            assert!(slug.starts_with("grosse-1"), "{slug}");
            assert_eq!(teacher.working_copy(&slug)["form"]["title"], "Größe \"1\"");
            teacher.get(&route(&slug, "preview")).expect(200);
            teacher.publish(&slug).expect(if example || kind == "game" { 200 } else { 422 });
        }
    }
}
