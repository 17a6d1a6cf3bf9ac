use serde_json::json;

use super::{MANIFEST, files, route, set};
use crate::harness::{DOUBLES, TRIPLES, TestApp, eventually};

#[test]
fn an_exercise_reaches_a_student_once_it_is_published_and_set() {
    let app = TestApp::with(&["--guests"]);
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    let ada = class.student("Ada");
    let assert_unseen = || {
        for reader in [&*ada, &app.nobody()] {
            reader.get("/exercises/doubling").expect(404);
            reader.attempt("doubling", DOUBLES, &[]).unwrap().expect(404);
            for list in ["/", "/api/v1/exercises", "/api/v1/units"] {
                let text = reader.get(list).expect(200).text();
                assert!(!text.contains("doubling\"") && !text.contains("Exercises by"), "{list}");
            }
        }
    };
    teacher.save("doubling", files(&[])).expect(200);
    assert_unseen();
    let revision = teacher.publish("doubling").expect(200).field("revision");
    assert_unseen();
    set(&class, "doubling");
    let page = ada.get("/exercises/doubling").expect(200).text();
    assert!(!page.contains("73921") && !page.contains("n * 2"));
    let attempt = ada.submit("doubling", DOUBLES);
    assert_eq!(
        json!([attempt["report"]["verdict"], attempt["revision"]]),
        json!(["passed", revision])
    );
}

#[test]
fn what_is_broken_is_refused_at_its_line_and_field_and_students_keep_what_they_had() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    teacher.write(None, "doubling", files(&[]));
    set(&class, "doubling");
    let [stars, call] = [("stars = 1", "stars = 9"), ("cases", "calls = ['half(1)']\ncases")]
        .map(|(from, to)| MANIFEST.replace(from, to));
    for (file, text, place) in [
        ("exercise.toml", &*stars, json!([4, "stars"])),
        ("exercise.toml", &call, json!([9, "cases"])),
        ("exercise.toml", "format = 1\ntitle = \n", json!([2, null])),
        ("reference.py", "def double(n):\n    return m\n", json!([2, null])),
        ("starter.py", DOUBLES, json!([null, null])),
        ("solutions/wrong.py", TRIPLES, json!([null, null])),
        ("statement.md", "New.\n\n![a](gone.png)", json!([3, null])),
    ] {
        teacher.save("doubling", files(&[("statement.md", "New."), (file, text)])).expect(200);
        let refusal = teacher.publish("doubling").expect(422);
        let problem = &refusal.json()["problems"][0];
        assert_eq!(
            json!([problem["file"], [problem["line"], problem["field"]]]),
            json!([file, place])
        );
        assert!(refusal.field("detail").contains(file));
    }
    let calls = format!("calls = {:?}\ncases", ["half(1)"; 900]);
    teacher
        .save("doubling", files(&[("exercise.toml", &MANIFEST.replace("cases", &calls))]))
        .expect(200);
    assert_eq!(
        teacher.publish("doubling").expect(422).json()["problems"].as_array().unwrap().len(),
        50
    );
    let ada = class.student("Ada");
    assert!(!ada.get("/exercises/doubling").text().contains("New."));
    assert_eq!(ada.submit("doubling", DOUBLES)["report"]["verdict"], "passed");
    assert_eq!(app.count("SELECT COUNT(*) FROM revisions WHERE item = 'doubling'"), 1);
}

#[test]
fn publishing_says_whether_marks_could_change_and_an_earlier_revision_can_be_restored() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    let first = teacher.write(None, "doubling", files(&[]));
    set(&class, "doubling");
    let ada = class.student("Ada");
    ada.submit("doubling", TRIPLES);
    let effect = |it: &serde_json::Value| json!([it["marks_could_change"], it["regrade_classes"]]);

    let reworded = teacher.write(None, "doubling", files(&[("statement.md", "Twice <b>n</b>.")]));
    assert_eq!(effect(&reworded), json!([false, []]));
    teacher.save("doubling", files(&[("reference.py", TRIPLES)])).expect(200);
    assert_eq!(teacher.get(&route("doubling", "preview")).json()["marks_could_change"], true);
    assert_eq!(effect(&teacher.publish("doubling").expect(200).json()), json!([true, [class.id]]));
    let regrade = format!("/classes/{}/exercises/doubling/regrade", class.id);
    assert!(teacher.get("/exercises/doubling/edit").text().contains(&regrade));
    teacher.post(&format!("/api/v1{regrade}"), json!({})).expect(202);
    eventually("the preview is ready", || {
        teacher.get(&format!("/api/v1{regrade}")).json()["changes"][0]["after"] == 1.0
    });

    let latest = teacher.get("/exercises/doubling/history").expect(200).text();
    assert!(
        latest.contains("+     return n * 3") && latest.contains("Twice &#60;b&#62;"),
        "{latest}"
    );
    teacher.post(&route("doubling", "restore"), json!({"revision": first["revision"]})).expect(204);
    assert_eq!(teacher.working_copy("doubling")["files"], files(&[]));
    assert_eq!(ada.submit("doubling", TRIPLES)["report"]["verdict"], "passed");
    let restored = teacher.publish("doubling").expect(200).json();
    assert_eq!(restored["revision"], first["revision"]);
    teacher.publish("doubling").expect(200);
    let listed = teacher.get(&route("doubling", "publications")).json();
    assert_eq!(listed["publications"].as_array().unwrap().len(), 4);

    let other = teacher.write(None, "other", files(&[]));
    teacher.post(&route("doubling", "restore"), json!({"revision": other["revision"]})).expect(404);
}

#[test]
fn weak_tests_are_published_with_advice_that_ends_once_it_is_taken() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let reference = "def double(n):\n    if n > 100:\n        return 0\n    return n * 2\n";
    let mut calls = Vec::new();
    for _ in 0..4 {
        let manifest = format!("{MANIFEST}calls = {calls:?}\n");
        let published = teacher.write(
            None,
            "capped",
            files(&[("exercise.toml", &manifest), ("reference.py", reference)]),
        );
        calls.extend(
            published["gaps"]
                .as_array()
                .unwrap()
                .iter()
                .map(|gap| gap["case"].as_str().unwrap().to_owned()),
        );
    }
    assert!(
        calls.contains(&"double(100)".into()) && calls.contains(&"double(101)".into()),
        "{calls:?}"
    );
    assert_eq!(
        teacher.post(&route("capped", "check"), json!({})).expect(200).json()["gaps"],
        json!([])
    );
}

#[test]
fn a_lesson_is_checked_and_embeds_only_what_its_unit_will_be_downloaded_with() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let unit = teacher.new_unit("Numbers");
    teacher.write(None, "elsewhere", files(&[]));
    teacher.write(Some(&unit), "doubling", files(&[]));
    let slug = teacher
        .post("/api/v1/lessons", json!({"title": "2D lists", "unit": unit}))
        .expect(201)
        .field("slug");
    assert_eq!(slug, "2d-lists");
    let publish = |text: &str| {
        teacher
            .save("lessons/2d-lists", json!({"0-2d-lists.md": format!("# Lists\n\n{text}\n")}))
            .expect(200);
        teacher.publish("lessons/2d-lists")
    };
    for (text, line) in
        [("::exercise elsewhere", 3), ("```python cell\n1 / 0\n```", 4), ("::nonsense", 3)]
    {
        assert_eq!(publish(text).expect(422).json()["problems"][0]["line"], line);
    }
    publish("::exercise doubling\n\n::exercise which-disk").expect(200);
    let ada = teacher.class_with("7B", &[&unit]).student("Ada");
    assert!(ada.get("/lessons/2d-lists").expect(200).text().contains("Doubling"));
    teacher.put(&route("doubling", "position"), json!({"unit": ""})).expect(409);
}

#[test]
fn a_student_is_graded_while_an_endless_right_answer_is_checked_on_the_only_worker() {
    let app = TestApp::with(&["--workers", "1"]);
    let teacher = app.teacher();
    let ada = teacher.new_class("7B").student("Ada");
    let cells = "```python cell\nwhile True: pass # N\n```\n";
    let lesson: String =
        (0..3).map(|number| cells.replace("# N", &format!("# {number}"))).collect();
    teacher.save("lessons/slow", json!({"slow.md": format!("# Slow\n\n{lesson}")})).expect(200);
    std::thread::scope(|threads| {
        let checking = threads.spawn(|| teacher.publish("lessons/slow").status);
        let mut graded = 0;
        while graded < 20 && !checking.is_finished() {
            ada.submit("which-disk", crate::harness::RIGHT);
            graded += 1;
        }
        // Had they taken turns with the cells, there would have been four.
        assert_eq!((graded, checking.join().unwrap()), (20, 422));
    });
}

#[test]
fn an_empty_test_and_a_picture_with_no_description_are_named_as_such() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let manifest =
        "format = 1\ntitle = 'Echo'\nstars = 1\n[[groups]]\nname = 'All'\ncases = [['a'], []]";
    let statement = "Echo.\n\n![Say what the picture shows](data:image/png;base64,AAAA)";
    let changes = [
        ("exercise.toml", manifest),
        ("reference.py", "print(input())"),
        ("statement.md", statement),
    ];
    teacher.save("echo", files(&changes)).expect(200);
    let problems = teacher.publish("echo").expect(422).json()["problems"].clone();
    assert_eq!(problems[0]["field"], "cases", "{problems}");
    assert!(problems[0]["message"].as_str().unwrap().starts_with("a test is empty"), "{problems}");
    let last = problems.as_array().unwrap().last().unwrap();
    assert_eq!(json!([last["file"], last["line"]]), json!(["statement.md", 3]));
}
