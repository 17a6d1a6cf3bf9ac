use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{MANIFEST, files, outcomes, route};
use crate::harness::{Client, Course, DOUBLES, Reply, TestApp, eventually, pegboard, run};

const UNIT: &str = "# For Year 9.\r\nformat = 1\r\ntitle = 'Numbers'\r\nitems = [\r\n  'lessons/01-intro.md', # First.\r\n  'doubling',\r\n]\r\n";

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
fn a_unit_comes_down_as_it_went_up_and_is_private_whatever_it_says() {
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
    for zip in [unit_zip("", &[]), unit_zip("./course-main/Numbers/", &litter), zip_of(backslashes)]
    {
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
        (b"not a zip".into(), 422, "cannot be read as a zip"),
        (zip_of([("a.py", "")]), 422, "no unit.toml"),
        (unit_zip("numbers/", &[("unit.toml", b"format = 1\ntitle = ")]), 422, "unit.toml:2"),
        (unit_zip("hanoi/", &[]), 403, "already a unit called hanoi"),
    ] {
        let refusal = teacher.upload(&zip).expect(status).field("detail");
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(app.count("SELECT COUNT(*) FROM units"), 0);
}
