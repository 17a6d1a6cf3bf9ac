use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use crate::harness::{Class, Client, Database, RIGHT, Student, TestApp, WRONG, eventually};
use crate::integrations::platform::Platform;

const TASK: &str = "/exercises/which-disk";
const ABOUT_NO_CLASS: [&str; 17] = [
    "files",
    "group_hints",
    "listings",
    "publications",
    "registrations",
    "revision_files",
    "revisions",
    "set_aside",
    "settings",
    "signing_keys",
    "sources",
    "teachers",
    "unit_authors",
    "units",
    "versions",
    "working_copies",
    "working_files",
];

/// Another server holds its lease, so that its outbox stays as it is.
fn class_with_course(app: &TestApp, teacher: &Client) -> Class {
    let class = teacher.new_class("7B");
    app.sql(&format!(
        "INSERT INTO lti_courses (class_id, registration_id, deployment_id, context_id, title, lease_until)
            SELECT '{0}', id, '1', '7b', '7B', 9999999999999 FROM registrations;
         INSERT INTO lti_links (id, class_id, item) VALUES ('link', '{0}', 'which-disk')",
        class.id
    ));
    class
}

fn administrator_with_platform(app: &TestApp) -> Client {
    let admin = app.teacher();
    Platform::registered(app, &admin);
    admin
}

/// A student with a row in every table that can be about one, and "Quillfeather" in every text.
fn busy_student(app: &TestApp, class: &Class) -> Student {
    let student = class.student("Zoltan Quillfeather");
    let source = format!("# Quillfeather\n{WRONG}");
    let attempt = student.submit("which-disk", &source)["id"].as_str().unwrap().to_owned();
    student.put(&format!("/api/v1/attempts/{attempt}/location"), json!({})).expect(200);
    student.put(&format!("/api/v1{TASK}/draft"), json!({"source": source})).expect(204);
    student.put(&app.cell_draft(), json!({"source": source})).expect(204);
    student.put(&format!("/api/v1{TASK}/draft/history/a"), json!({"source": source})).expect(204);
    student.put(&format!("/api/v1{TASK}/hints/1"), json!({})).expect(200);
    student.post(&format!("/api/v1{TASK}/variant"), json!({})).expect(200);
    student.put("/api/v1/presence", json!({"hand_raised": true})).expect(200);
    student.put("/api/v1/scratch/1/draft", json!({"source": source})).expect(204);
    let writing = json!({"source": "open('Quillfeather.txt', 'w').write('Quillfeather')"});
    student.post("/api/v1/scratch/runs", writing).expect(200);
    let teacher = &class.teacher;
    teacher
        .put(&student.route(&format!("{TASK}/extension")), json!({"due_at": "2100-01-08"}))
        .expect(200);
    teacher
        .post(
            &student.route(&format!("{TASK}/comments")),
            json!({"text": "Well done, Quillfeather"}),
        )
        .expect(201);
    let by_hand = json!({"score": 1, "reason": "Quillfeather did it on paper"});
    teacher.put(&student.route(&format!("{TASK}/override")), by_hand).expect(200);
    app.sql(&format!(
        "INSERT INTO puzzle_bests VALUES ('{}', 'tower', 3, 7, 7, 0, 0); UPDATE attempts SET version = 'old'",
        student.id
    ));
    let regrade = format!("{TASK}/regrade");
    teacher.post(&class.route(&regrade), json!({})).expect(202);
    eventually("the preview is ready", || class.read(&regrade)["status"] == "ready");
    teacher
        .post(&class.route(&format!("{regrade}/apply")), json!({"never_lower": false}))
        .expect(202);
    eventually("it is applied", || class.read(&regrade)["status"] == "applied");
    let id = &student.id;
    app.sql(&format!(
        "INSERT INTO identities SELECT 'zoltan', id, 'Quillfeather', 'Quillfeather', NULL, NULL, NULL, 'Quillfeather' FROM registrations;
         INSERT INTO student_identities SELECT '{id}', id, 'zoltan', 'course', 0 FROM registrations;
         INSERT INTO tickets VALUES ('pass', '{id}', 'null', 9999999999999);
         INSERT INTO lti_scores (student_id, link_id, score, state) VALUES ('{id}', 'link', 1, 'sent');
         INSERT INTO sittings (student_id, unit, is_absent) VALUES ('{id}', 'paper', 1);
         INSERT INTO sitting_events VALUES ('event', '{id}', 'paper', 0, 'marked_absent', NULL);
         INSERT INTO late_answers SELECT student_id, 'paper', exercise, 0, source FROM attempts WHERE student_id = '{id}';
         INSERT INTO rubric_points (attempt_id, student_id) VALUES ('{attempt}', '{id}');
         INSERT INTO student_exercises VALUES ('{id}', 'peg-of');
         DELETE FROM outbox;
         INSERT INTO outbox VALUES ('change', '{}', '{id}', 'which-disk', 0)",
        class.id
    ));
    student
}

fn rows_by_table(app: &TestApp) -> BTreeMap<String, i64> {
    let count =
        |table: String| (table.clone(), app.count(&format!("SELECT COUNT(*) FROM {table}")));
    app.database.tables().into_iter().map(count).collect()
}

#[test]
fn the_export_has_a_list_for_every_table_that_holds_the_student_and_no_secret() {
    let app = TestApp::start();
    let class = class_with_course(&app, &administrator_with_platform(&app));
    class.student("Somebody Else").submit("peg-of", "# not his");
    app.sql("DELETE FROM outbox");
    let before = rows_by_table(&app);
    let student = busy_student(&app, &class);
    let export = class.teacher.get(&student.route("/export")).expect(200);

    for (table, count) in rows_by_table(&app) {
        let list = if table == "tokens" { "sign_ins" } else { &table };
        if count > before[&table] && !["students", "regrades", "scratch_folders"].contains(&list) {
            assert_eq!(export.json()[list].as_array().map(Vec::len), Some(1), "{table}");
        }
    }
    let attempt = &export.json()["attempts"][0];
    assert_eq!(attempt["source"], format!("# Quillfeather\n{WRONG}"));
    assert_eq!(
        json!([attempt["report"]["verdict"], attempt["late"]]),
        json!(["wrong_answer", false])
    );
    assert_eq!(export.json()["cell_drafts"][0]["source"], attempt["source"]);
    assert_eq!(export.json()["scratch_programs"][0]["source"], attempt["source"]);
    assert_eq!(export.json()["puzzle_bests"][0]["moves"], 7);
    assert!(!export.text().contains("argon2") && !export.text().contains("not his"));
}

#[test]
fn erasing_a_student_leaves_no_row_of_theirs_and_every_row_of_a_classmates() {
    let app = TestApp::start();
    let class = class_with_course(&app, &administrator_with_platform(&app));
    class.student("Somebody Else").submit("peg-of", "# not his");
    app.sql("DELETE FROM outbox");
    let mut expected = rows_by_table(&app);
    let student = busy_student(&app, &class);
    class.teacher.delete(&student.route("")).expect(204);

    // The regrade belongs to the class.
    expected.insert("regrades".into(), 1);
    assert_eq!(rows_by_table(&app), expected);
    student.get("/api/v1/remarks").expect(401);
}

#[test]
fn erasing_a_class_empties_every_table_that_is_not_about_teachers_or_content() {
    let app = TestApp::start();
    let (admin, teacher) = (administrator_with_platform(&app), app.teacher());
    let before = rows_by_table(&app);
    let class = class_with_course(&app, &teacher);
    busy_student(&app, &class);
    app.sql(&format!("INSERT INTO join_requests VALUES ('{}', 'zoltan', 0)", class.id));
    app.sql(&format!("INSERT INTO lti_instructors VALUES ('{}', 'ito')", class.id));
    app.sql(&format!(
        "INSERT INTO kept_hints VALUES ('{}', 'which-disk', 'a', 'b', 'c', 'Ito', 0)",
        class.id
    ));
    app.sql("INSERT INTO accepted_answers SELECT a.id, class_id, exercise, '', 0, source FROM attempts a, students");
    let rubric = json!({"rubric": {"tests": 1, "rows": []}});
    teacher.put(&class.route(&format!("{TASK}/rubric")), rubric).expect(200);
    class.change(TASK, json!({"set": false})).expect(200);
    teacher.delete(&class.route(&format!("{TASK}/column"))).expect(204);
    admin.post(&format!("/api/v1/admin/classes/{}/join", class.id), json!({})).expect(204);
    teacher.post(&class.route("/teachers"), json!({"email": "new@school.example"})).expect(200);
    for (table, count) in rows_by_table(&app) {
        assert!(
            count > before[&table] || ABOUT_NO_CLASS.contains(&&*table),
            "this test leaves {table} out"
        );
    }

    teacher.delete(&class.route("")).expect(204);
    assert_eq!(rows_by_table(&app), before);
}

#[test]
fn an_erased_student_cannot_be_read_from_sqlites_files_either() {
    let app = TestApp::on(Arc::new(Database::sqlite()), &[]);
    let class = class_with_course(&app, &administrator_with_platform(&app));
    let student = busy_student(&app, &class);
    let is_on_disk = || {
        let files = std::fs::read_dir(app.database.folder.path()).unwrap();
        let mut contents = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
        contents.any(|bytes| String::from_utf8_lossy(&bytes).contains("Quillfeather"))
    };
    assert!(is_on_disk());
    class.teacher.delete(&student.route("")).expect(204);
    assert!(!is_on_disk());
}

#[test]
fn a_large_export_comes_in_pieces_and_one_left_unread_holds_up_nobody() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    ada.submit("which-disk", &format!("{RIGHT}#{}", "x".repeat(60_000)));
    app.sql(
        "INSERT INTO attempts (id, student_id, exercise, created_at, status, version, seed, source, report)
         WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 400)
         SELECT id || n, student_id, exercise, created_at, status, version, seed, source, report FROM attempts, numbers",
    );
    let export = || class.teacher.get(&ada.route("/export"));
    let whole = export().expect(200);
    assert_eq!(whole.header("transfer-encoding"), "chunked");
    assert_eq!(whole.json()["attempts"].as_array().unwrap().len(), 401);

    let unread: Vec<_> = (0..4).map(|_| class.teacher.stream(&ada.route("/export"))).collect();
    export().expect(429);
    ada.submit("which-disk", RIGHT);
    drop(unread);
    eventually("there is room again", || export().status == 200);
}
