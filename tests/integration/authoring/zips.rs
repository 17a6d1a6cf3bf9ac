use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{MANIFEST, files, outcomes, route};
use crate::harness::{Client, Course, DOUBLES, Reply, TestApp, eventually, pegboard, run};

const UNIT: &str = "# For Year 9.\r\nformat = 1\r\ntitle = 'Numbers'\r\nprivate = true\r\nitems = [\r\n  'lessons/01-intro.md', # First.\r\n  'doubling',\r\n]\r\n";

const FOLDER: [(&str, &[u8]); 8] = [
    ("doubling/exercise.toml", MANIFEST.as_bytes()),
    ("doubling/files/deep/data.bin", b"\xff\0"),
    ("doubling/reference.py", DOUBLES.as_bytes()),
    ("doubling/starter.py", b""),
    ("doubling/statement.md", b"\xef\xbb\xbfDouble it.\r\n"),
    ("lessons/01-intro.md", b"# Intro\n\n![a](a.png)\n\n::exercise doubling\n"),
    ("lessons/a.png", b"\x89PNG"),
    ("unit.toml", UNIT.as_bytes()),
];

fn zip_of<Name: ToString, Content: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (Name, Content)>,
) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.to_string(), SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The unit in a folder of this name, with some of its files replaced.
fn unit_zip(root: &str, changes: &[(&str, &[u8])]) -> Vec<u8> {
    let all: std::collections::BTreeMap<_, _> = FOLDER.iter().chain(changes).copied().collect();
    zip_of(all.into_iter().map(|(name, content)| (format!("{root}{name}"), content)))
}

impl Client {
    fn upload(&self, zip: &[u8]) -> Reply {
        self.send("POST", "/api/v1/imports/zip", &[], zip)
    }

    fn download(&self, unit: &str) -> Vec<u8> {
        self.get(&format!("/api/v1/units/{unit}/zip")).expect(200).body
    }
}

fn unpacked(zip: &[u8]) -> Course {
    let course = Course::new();
    ZipArchive::new(Cursor::new(zip)).unwrap().extract(course.path("")).unwrap();
    course
}

#[test]
fn a_unit_comes_down_as_it_went_up() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let ada = teacher.new_class("7B").student("Ada");
    let import = teacher.upload(&unit_zip("numbers/", &[])).expect(200).json();
    assert_eq!(outcomes(&import), ["lessons/intro: published", "doubling: published"]);
    ada.get("/exercises/doubling").expect(404);

    let zip = teacher.download("numbers");
    let course = unpacked(&zip);
    for (name, content) in FOLDER {
        assert_eq!(
            std::fs::read(course.path(&format!("numbers/{name}"))).unwrap(),
            content,
            "{name}"
        );
    }
    let again = teacher.upload(&zip).expect(200).json();
    assert_eq!(outcomes(&again), ["lessons/intro: unchanged", "doubling: unchanged"]);
    assert_eq!(teacher.download("numbers"), zip);
    app.teacher().upload(&zip).expect(403);

    teacher.put(&route("doubling", "position"), json!({"index": 0})).expect(204);
    let manifest =
        std::fs::read_to_string(unpacked(&teacher.download("numbers")).path("numbers/unit.toml"))
            .unwrap();
    assert!(manifest.contains("# For Year 9.") && manifest.contains("# First."), "{manifest}");
}

#[test]
fn a_unit_that_began_in_the_browser_moves_to_the_folder_with_its_plans_and_marks() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let unit = teacher.new_unit("Year 9: numbers");
    teacher.write(Some(&unit), "doubling", files(&[]));
    teacher.write(
        Some(&unit),
        "lessons/intro",
        json!({"intro.md": "# Intro\n\n::exercise doubling\n"}),
    );
    teacher.put(&route("broken", "files"), json!({"files": {}, "unit": unit})).expect(200);
    teacher.write(None, "taken", files(&[]));
    let class = teacher.class_with("7B", &[&unit]);
    let ada = class.student("Ada");
    ada.submit("doubling", DOUBLES);

    let course = unpacked(&teacher.download(&unit));
    run(pegboard().arg("check").arg(course.path("")), "").expect(0);
    course.exercise("taken");
    app.server().kill();
    let app = app.replica(&course.flags());
    let (teacher, ada) = (teacher.at(&app), ada.at(&app));
    assert_eq!(ada.get("/api/v1/me/work").json()["work"][0]["state"], "solved");
    let plan = teacher.get(&format!("/classes/{}/exercises", class.id)).text();
    assert!(!plan.contains("review a regrade") && plan.contains("already has a taken"), "{plan}");
    teacher.save("doubling", files(&[])).expect(403);
    teacher.save("taken", files(&[])).expect(200);
    course.write(&format!("{unit}/doubling/statement.md"), "From git.");
    eventually("the folder is served", || {
        ada.get("/exercises/doubling").text().contains("From git.")
    });
}

#[test]
fn a_zip_is_read_however_a_file_manager_made_it() {
    let app = TestApp::start();
    let teacher = app.teacher();
    teacher.upload(&unit_zip("numbers/", &[])).expect(200);
    let litter: [(&str, &[u8]); 2] = [(".DS_Store", b""), ("doubling/__pycache__/a.pyc", b"")];
    let backslashes =
        FOLDER.map(|(name, content)| (format!("numbers/{name}").replace('/', "\\"), content));
    let renamed = ["numbers (1)/", "numbers 2/", "numbers - Copy/"].map(|root| unit_zip(root, &[]));
    let others =
        [unit_zip("", &[]), unit_zip("./course-main/Numbers/", &litter), zip_of(backslashes)];
    for zip in renamed.into_iter().chain(others) {
        let import = teacher.upload(&zip).expect(200).json();
        assert_eq!(outcomes(&import), ["lessons/intro: unchanged", "doubling: unchanged"]);
    }
}

#[test]
fn an_upload_serves_nothing_broken_and_replaces_nobodys_typing() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let upload = |changes: &[(&str, &[u8])]| {
        outcomes(&teacher.upload(&unit_zip("numbers/", changes)).expect(200).json())
    };
    let broken =
        upload(&[("doubling/reference.py", b"def double(n): return m"), ("README.md", b"")]);
    assert!(broken[1].starts_with("doubling: unpublished reference.py:1: NameError"), "{broken:?}");
    assert!(broken[2].starts_with("README.md: left_out"), "{broken:?}");
    teacher.get("/exercises/doubling").expect(404);
    assert_eq!(upload(&[])[1], "doubling: published");

    teacher.save("doubling", files(&[("statement.md", "Typed.")])).expect(200);
    let refused = upload(&[("doubling/statement.md", b"Uploaded.")]);
    assert!(refused[1].starts_with("doubling: left_out Teacher 1 has changed it"), "{refused:?}");
    assert_eq!(teacher.working_copy("doubling")["files"]["statement.md"], "Typed.");

    let other = teacher.upload(&unit_zip("other/", &[])).expect(200).json();
    assert!(outcomes(&other)[1].contains("The slug doubling is taken"), "{other}");
    assert_eq!(app.count("SELECT COUNT(*) FROM units"), 1, "no empty unit is left");
}

#[test]
fn a_zip_past_a_limit_or_with_a_path_that_leaves_its_folder_is_refused_whole() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let mut link = ZipWriter::new_append(Cursor::new(unit_zip("numbers/", &[]))).unwrap();
    link.add_symlink("numbers/doubling/files/link", "../../..", SimpleFileOptions::default())
        .unwrap();
    for (zip, status, words) in [
        (unit_zip("numbers/", &[("../outside.py", b"")]), 422, "leads out"),
        (unit_zip("/numbers/", &[]), 422, "leads out"),
        (link.finish().unwrap().into_inner(), 422, "is a link"),
        (unit_zip("numbers/", &[("zeros", &vec![0; 51 << 20])]), 413, "50 MiB"),
        (zip_of((0..5001).map(|number| (number, ""))), 413, "5000 files"),
        (vec![0; (20 << 20) + 1], 413, "20 MiB"),
        (b"not a zip".into(), 422, "cannot be read as a zip. It may be another kind of file"),
        (zip_of([("a.py", "")]), 422, "no unit.toml"),
        (unit_zip("numbers/", &[("unit.toml", b"format = 1\ntitle = ")]), 422, "unit.toml:2"),
        (unit_zip("hanoi/", &[]), 403, "already a unit called hanoi"),
    ] {
        let refusal = teacher.upload(&zip).expect(status).field("detail");
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(app.count("SELECT COUNT(*) FROM units"), 0);
}

/// The app, started again with this folder.
fn with_folder(app: &TestApp, course: &Course) -> TestApp {
    app.server().kill();
    app.replica(&course.flags())
}

#[test]
fn a_unit_whose_zip_did_not_say_that_it_is_private_is_still_so_in_the_folder() {
    for line in ["", "private = false\r\n"] {
        let app = TestApp::start();
        let (teacher, manifest) = (app.teacher(), UNIT.replace("private = true\r\n", line));
        teacher.upload(&unit_zip("numbers/", &[("unit.toml", manifest.as_bytes())])).expect(200);
        app.nobody().get("/exercises/doubling").expect(404);
        let course = unpacked(&teacher.download("numbers"));
        let app = with_folder(&app, &course);
        teacher.at(&app).save("doubling", files(&[])).expect(403);
        app.nobody().get("/exercises/doubling").expect(404);
    }
}

#[test]
fn what_the_folder_lacks_stays_in_its_unit_and_stays_private() {
    let app = TestApp::start();
    let teacher = app.teacher();
    teacher.upload(&unit_zip("numbers/", &[])).expect(200);
    let course = unpacked(&teacher.download("numbers"));
    course.write("numbers/unit.toml", UNIT.replace("private = true", ""));
    teacher.write(Some("numbers"), "later", files(&[]));
    teacher.put(&route("begun", "files"), json!({"files": {}, "unit": "numbers"})).expect(200);
    teacher.save("doubling", files(&[("statement.md", "Half-typed")])).expect(200);
    let ada = teacher.class_with("7B", &["numbers"]).student("Ada");

    let app = with_folder(&app, &course);
    let (teacher, ada) = (teacher.at(&app), ada.at(&app));
    assert_eq!(teacher.items_of("numbers"), ["lessons/intro", "doubling", "later", "begun"]);
    teacher.write(None, "later", files(&[("statement.md", "Still mine.")]));
    assert!(ada.get("/exercises/later").expect(200).text().contains("Still mine."));
    assert_eq!(
        ["doubling", "later"].map(|it| app.nobody().get(&format!("/exercises/{it}")).status),
        [200, 404]
    );
    assert!(teacher.get("/exercises/doubling/history").text().contains("Half-typed"));
    teacher.delete(&route("begun", "files")).expect(204);
}

#[test]
fn a_zip_that_would_replace_newer_work_asks_first() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let edited = |text: &str| unit_zip("numbers/", &[("doubling/statement.md", text.as_bytes())]);
    let statement = || teacher.working_copy("doubling")["files"]["statement.md"].clone();
    teacher.upload(&edited("First.")).expect(200);
    teacher.upload(&edited("Second.")).expect(200);
    assert_eq!(teacher.upload(&edited("First.")).expect(409).json()["newer"], json!(["Doubling"]));

    teacher.write(None, "doubling", files(&[("statement.md", "Typed.")]));
    app.teacher().download("numbers");
    teacher.upload(&edited("Third.")).expect(409);
    assert_eq!(statement(), "Typed.");
    teacher.download("numbers");
    teacher.upload(&edited("Third.")).expect(200);
    teacher.send("POST", "/api/v1/imports/zip?replace=true", &[], edited("First.")).expect(200);
    assert_eq!(statement(), "First.");
}

#[test]
fn a_files_name_is_read_as_windows_and_a_mac_write_it() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let reference =
        "def double(n):\n    return n * int(open('høns.txt').read()) * int(open('år').read())";
    let mut zip = unit_zip(
        "numbers/",
        &[
            ("doubling/reference.py", reference.as_bytes()),
            ("doubling/files/h@ns.txt", b"2"),
            ("doubling/files/a\u{30a}r", b"1"),
            ("doubling/files/h@ns.csv", b""),
        ],
    );
    // Code page 850 has ø where the zip format's own has ¢.
    while let Some(at) = zip.windows(4).position(|it| it == b"h@ns") {
        zip[at + 1] = 0x9b;
    }
    let outcome = outcomes(&teacher.upload(&zip).expect(200).json()).remove(1);
    assert!(
        outcome.starts_with("doubling: published")
            && outcome.contains("read as doubling/files/høns.csv"),
        "{outcome}"
    );
    assert!(!outcome.contains("høns.txt"), "{outcome}");
}

#[test]
fn every_unit_comes_back_whole() {
    let apps = [(); 2].map(|()| TestApp::with(&crate::attempts::nothing_lost::NO_RATE_LIMIT));
    let [author, colleague] = apps.each_ref().map(TestApp::teacher);
    let word = prop::sample::select(vec![
        "1.",
        "2D",
        "0",
        "2024",
        "07",
        "meet",
        "lists",
        "Lessons",
        "files",
        "unit.toml",
        "home",
        "(1)",
        "Größe",
        "列表",
        "\"",
        "#",
        "a.md",
        "hanoi",
        "-",
    ]);
    let title = prop::collection::vec(word, 1..4).prop_map(|words| words.join(" "));
    let units = (title.clone(), prop::collection::vec((title, prop::bool::weighted(0.7)), 1..6));
    let config =
        Config { cases: 20, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let course = Course::new();
    let outcome = runner.run(&units, |(title, items)| {
        let unit = author.new_unit(&title);
        for (title, is_lesson) in items {
            let (sort, new) = match is_lesson {
                true => ("lessons", json!({"title": title, "unit": unit})),
                false => (
                    "exercises",
                    json!({"title": title, "unit": unit, "kind": "program", "example": true}),
                ),
            };
            let slug = author.post(&format!("/api/v1/{sort}"), new).expect(201).field("slug");
            let key = if is_lesson { format!("lessons/{slug}") } else { slug };
            author.publish(&key).expect(200);
        }
        let zip = author.download(&unit);
        ZipArchive::new(Cursor::new(&zip)).unwrap().extract(course.path("")).unwrap();
        colleague.upload(&zip).expect(200);
        prop_assert_eq!(colleague.items_of(&unit), author.items_of(&unit));
        prop_assert!(colleague.download(&unit) == zip);
        Ok(())
    });
    outcome.unwrap();
    run(pegboard().arg("check").arg(course.path("")), "").expect(0);
}

#[test]
fn a_lesson_can_be_listed_by_a_slug_that_starts_with_a_number() {
    let app = TestApp::start();
    let manifest = "format = 1\ntitle = 'Lists'\nitems = ['lessons/2d-lists', 'lessons/3-rows']";
    let zip = zip_of([
        ("unit.toml", manifest),
        ("lessons/0-2d-lists.md", "# A"),
        ("lessons/3-rows.md", "# B"),
    ]);
    let import = app.teacher().upload(&zip).expect(200).json();
    assert_eq!(outcomes(&import), ["lessons/2d-lists: published", "lessons/rows: published"]);
    let course = Course::new();
    ZipArchive::new(Cursor::new(zip)).unwrap().extract(course.path("lists")).unwrap();
    run(pegboard().arg("check").arg(course.path("")), "").expect(0);
}
