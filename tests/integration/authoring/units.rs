use serde_json::json;

use super::{files, outcomes, route, set};
use crate::harness::{DOUBLES, RIGHT, TestApp};

#[test]
fn a_colleague_sets_and_copies_but_changes_only_as_an_author() {
    let app = TestApp::start();
    let [admin, author, colleague] = [(); 3].map(|()| app.teacher());
    let unit = author.new_unit("Numbers");
    author.write(Some(&unit), "doubling", files(&[]));
    author.save("doubling", files(&[("statement.md", "Half-typed")])).expect(200);

    colleague.save("doubling", files(&[])).expect(403);
    colleague.put(&route("new", "files"), json!({"files": files(&[]), "unit": unit})).expect(403);
    set(&colleague.new_class("8A"), "doubling");
    let copy = colleague.post(&route("doubling", "copies"), json!({})).expect(201).field("slug");
    let copied = colleague.working_copy(&copy);
    assert_eq!(
        [&copied["form"]["title"], &copied["files"]["statement.md"]],
        ["Doubling (copy)", "Half-typed"]
    );
    author.save(&copy, files(&[])).expect(403);

    let authors = format!("/api/v1/units/{unit}/authors");
    author.post(&authors, json!({"email": " Teacher3@school.example"})).expect(204);
    colleague.save("doubling", files(&[])).expect(200);
    let [author_id, colleague_id] =
        [&author, &colleague].map(|it| it.get("/api/v1/me").field("id"));
    colleague.delete(&format!("{authors}/{author_id}")).expect(204);
    colleague.delete(&format!("{authors}/{colleague_id}")).expect(409);
    author.publish("doubling").expect(403);
    admin.publish("doubling").expect(200);
}

#[test]
fn what_a_teacher_wrote_outlasts_their_account() {
    let app = TestApp::start();
    let [admin, author] = [(); 2].map(|()| app.teacher());
    author.write(None, "doubling", files(&[]));
    admin.delete(&format!("/api/v1/teachers/{}", author.get("/api/v1/me").field("id"))).expect(204);
    assert_eq!(admin.working_copy("doubling")["saved_by"], "Teacher 2");
    admin.write(None, "doubling", files(&[("statement.md", "Mended.")]));
}

#[test]
fn built_in_and_folder_content_is_read_only_and_can_be_copied() {
    let app = TestApp::with(&["--exercises", "server/demo"]);
    let admin = app.teacher();
    for item in ["which-disk", "top-three", "lessons/positions"] {
        let served = admin.working_copy(item);
        assert_eq!(served["can_change"], false);
        admin.save(item, served["files"].clone()).expect(403);
        admin.publish(item).expect(403);
        admin.delete(&route(item, "files")).expect(403);
    }
    let copy = admin.post(&route("which-disk", "copies"), json!({})).expect(201).field("slug");
    admin.publish(&copy).expect(200);
    assert_eq!(admin.submit(&copy, RIGHT)["report"]["verdict"], "passed");

    let copied = admin.post("/api/v1/units/lists/copies", json!({})).expect(200).json();
    assert!(outcomes(&copied).iter().all(|it| it.ends_with(": published")), "{copied}");
    let originals = admin.items_of("lists");
    let copies: Vec<_> = originals.iter().map(|item| format!("{item}-2")).collect();
    assert_eq!(admin.items_of(copied["unit"].as_str().unwrap()), copies);
}

#[test]
fn the_lessons_of_a_copied_unit_embed_its_own_exercises() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let unit = teacher.new_unit("Numbers");
    teacher.write(Some(&unit), "doubling", files(&[]));
    teacher.write(
        Some(&unit),
        "lessons/intro",
        json!({"01-intro.md": "# doubling\r\n\r\n::exercise doubling\r\n"}),
    );
    let copied =
        teacher.post(&format!("/api/v1/units/{unit}/copies"), json!({})).expect(200).json();
    assert_eq!(outcomes(&copied), ["Doubling: published", "doubling: published"]);
    let lesson = teacher.working_copy("lessons/intro-2")["files"].clone();
    assert_eq!(lesson, json!({"intro-2.md": "# doubling\r\n\r\n::exercise doubling-2\n"}));
}

#[test]
fn new_or_moved_content_enters_no_class_and_leaves_none() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let [numbers, exam] = ["Numbers", "Exam"].map(|title| teacher.new_unit(title));
    teacher.write(Some(&numbers), "first", files(&[]));
    teacher.write(Some(&exam), "question", files(&[]));
    let [seven, eight] = [&numbers, &exam].map(|unit| teacher.class_with("Class", &[unit]));
    let due = json!({"due_at": "2100-01-01T12:00:00Z"});
    teacher.patch(&format!("/api/v1/classes/{}/units/{numbers}", seven.id), due).expect(200);
    let [ada, ben] = [&seven, &eight].map(|class| class.student("Pupil"));

    teacher.write(Some(&numbers), "second", files(&[]));
    assert_eq!(ada.slugs(), ["first"]);
    teacher.put(&route("first", "position"), json!({"unit": exam, "index": 0})).expect(204);
    assert_eq!(teacher.items_of(&exam), ["first", "question"]);
    assert_eq!([ada.slugs(), ben.slugs()], [["first"], ["question"]]);
    assert_eq!(ada.get("/api/v1/me/work").json()["work"][0]["due_at"], "2100-01-01T12:00:00.000Z");

    teacher
        .patch(&format!("/api/v1/classes/{}/units/{exam}", eight.id), json!({"set": true}))
        .expect(200);
    teacher.put(&route("first", "position"), json!({"index": 9})).expect(204);
    assert_eq!(ben.slugs(), ["question", "first"]);
}

#[test]
fn only_what_no_class_has_or_has_marks_for_is_deleted() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let unit = teacher.new_unit("Numbers");
    for slug in ["tried", "untried"] {
        teacher.write(Some(&unit), slug, files(&[]));
    }
    let class = teacher.class_with("7B", &[&unit]);
    class.student("Ada").submit("tried", DOUBLES);
    teacher.delete(&route("untried", "files")).expect(409);
    teacher
        .patch(&format!("/api/v1/classes/{}/units/{unit}", class.id), json!({"set": false}))
        .expect(200);
    teacher.delete(&format!("/api/v1/units/{unit}")).expect(409);
    teacher.delete(&route("tried", "files")).expect(409);
    teacher.delete(&route("untried", "files")).expect(204);
    teacher.get("/exercises/untried").expect(404);
    assert_eq!(teacher.items_of(&unit), ["tried"]);
}

#[test]
fn a_lessons_exercise_is_set_with_it_and_copied_with_it() {
    let app = TestApp::start();
    let [author, colleague] = [(); 2].map(|()| app.teacher());
    let unit = author.new_unit("Numbers");
    author.write(Some(&unit), "doubling", files(&[]));
    let text = "# Intro\n\n::exercise doubling\n\n::exercise peg-of\n";
    author.write(Some(&unit), "lessons/intro", json!({"intro.md": text}));
    let copy =
        colleague.post(&route("lessons/intro", "copies"), json!({})).expect(201).field("slug");
    colleague.publish(&format!("lessons/{copy}")).expect(200);

    for (lesson, opens_at, work) in [
        ("intro", None, vec!["peg-of", "doubling"]),
        (&copy, None, vec!["peg-of", "doubling-2"]),
        ("intro", Some("2100-01-01"), vec![]),
    ] {
        let class = colleague.class_with("7B", &[]);
        class
            .change(&format!("/lessons/{lesson}"), json!({"set": true, "opens_at": opens_at}))
            .expect(200);
        assert_eq!(class.student("Ada").slugs(), work);
    }
}
