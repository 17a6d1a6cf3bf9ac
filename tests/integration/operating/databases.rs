//! Copies, and databases that older versions left behind.
//!
//! `tests/schemas/NNNN.sql` is a small school as the build with that many migrations stored it.
//! There is one for each released schema. Never edit one. To release a new schema, load the latest
//! into a file with `sqlite3`, serve it, put a row in each new table, save `sqlite3 FILE .dump` as
//! the next, and add its number to `RELEASED`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use crate::harness::{DOUBLES, Database, PASSWORD, RIGHT, TestApp, eventually, pegboard, run};

pub(super) const RELEASED: [i64; 3] = [3, 9, 11];

/// The card of Ada, who is in every fixture.
const CARD: [&str; 3] = ["HMPFRCN", "Ada", "origami hello raft"];

const CONTENT: [&str; 4] = ["files", "listings", "revision_files", "revisions"];

const EXPIRING: [&str; 3] = ["invites", "tickets", "tokens"];

fn fixture(version: i64) -> String {
    let file = format!("{}/tests/schemas/{version:04}.sql", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&file).unwrap_or_else(|_| panic!("there is no {file}"))
}

/// Makes an empty database into the school of that version.
pub(super) fn load(database: Database, version: i64) -> Database {
    let dump = fixture(version);
    if database.is_postgres() {
        database.session().migrate_postgres_to(version);
        let rows = dump
            .lines()
            .filter(|line| line.starts_with("INSERT") && !line.contains("_sqlx_migrations"));
        let rows = rows.collect::<String>().replace(",X'", ",'\\x");
        // A dump can have a row before the one that it refers to.
        database.execute(&format!("SET session_replication_role = replica; {rows}"));
    } else {
        std::fs::File::create(database.file()).unwrap();
        database.execute(&dump);
    }
    // A start deletes what has expired, and a fixture grows old.
    for table in database.tables().iter().filter(|table| EXPIRING.contains(&table.as_str())) {
        let later = "expires_at + 30000000000000";
        database.execute(&format!("UPDATE {table} SET expires_at = {later}"));
    }
    database
}

pub(super) fn sizes(database: &Database) -> BTreeMap<String, i64> {
    let size =
        |table: String| (table.clone(), database.value(&format!("SELECT COUNT(*) FROM {table}")));
    database.tables().into_iter().map(size).collect()
}

/// Uses a fixture's school as its teacher and its student would.
pub(super) fn assert_school_works(app: &TestApp) {
    let sign_in = |path, body| {
        app.nobody().with_token(&app.nobody().post(path, body).expect(200).field("token"))
    };
    let teacher = sign_in(
        "/api/v1/teachers/sign-in",
        json!({"email": "teacher1@school.example", "password": PASSWORD}),
    );
    let ada = sign_in(
        "/api/v1/sign-in",
        json!({"class_code": CARD[0], "name": CARD[1], "secret": CARD[2]}),
    );
    let me = ada.get("/api/v1/me");
    let (id, class) = (me.field("id"), me.field("class_id"));
    let progress = || teacher.get(&format!("/api/v1/classes/{class}/progress")).expect(200).json();
    let standing = || progress()["students"][0]["exercises"]["which-disk"].clone();
    assert_eq!(json!([standing()["attempts"], standing()["best_score"]]), json!([3, 1.0]));

    let attempts =
        app.database.values::<String>("SELECT id FROM attempts WHERE student_id IS NOT NULL");
    let source =
        |id: &String| teacher.get(&format!("/api/v1/attempts/{id}")).expect(200).field("source");
    assert!(attempts.iter().map(source).collect::<Vec<_>>().contains(&"größe = 1\0".to_owned()));
    for page in [
        format!("/students/{id}"),
        format!("/students/{id}/exercises/which-disk"),
        format!("/classes/{class}/exercises/which-disk"),
        format!("/classes/{class}/exercises/which-disk/regrade"),
        format!("/api/v1/students/{id}/export"),
        format!("/api/v1/classes/{class}/grades.csv"),
    ] {
        teacher.get(&page).expect(200);
    }
    let plan = teacher.in_browser().get(&format!("/classes/{class}/exercises")).expect(200);
    assert!(plan.text().contains("review a regrade"));
    let regrade = format!("/api/v1/classes/{class}/exercises/which-disk/regrade");
    assert_eq!(teacher.post(&regrade, json!({})).expect(202).json()["total"], 3);
    eventually("the preview is ready", || teacher.get(&regrade).json()["status"] == "ready");
    assert_eq!(teacher.get(&regrade).json()["changes"], json!([]));
    assert_eq!(ada.get("/api/v1/me/work").json()["work"].as_array().unwrap().len(), 7);
    ada.attempt("peg-of", "", &[]).unwrap().expect(403);
    let path = "/api/v1/exercises/peg-of/draft";
    let base = ada.get(path).expect(200).json()["draft"]["revision"].as_u64().expect("a draft");
    ada.put(path, json!({"source": "", "base": base - 1})).expect(409);
    ada.put(path, json!({"source": "", "base": base})).expect(204);
    let rubric = json!({"rubric": {"tests": 8, "rows": [{"name": "Clear", "points": 2}]}});
    teacher
        .put(&format!("/api/v1/classes/{class}/exercises/which-disk/rubric"), rubric)
        .expect(200);
    teacher
        .put(&format!("/api/v1/students/{id}/exercises/which-disk/rubric"), json!({"points": [1]}))
        .expect(200);
    assert_eq!(standing()["rubric"]["points"], json!([1.0]));
    ada.submit("which-disk", RIGHT);
    assert_eq!(standing()["attempts"], 4);
}

#[test]
fn a_database_of_every_released_schema_opens_whole() {
    for version in RELEASED {
        let database = load(Database::new(), version);
        let mut before = sizes(&database);
        assert!(
            before.values().all(|&rows| rows > 0),
            "fixture {version} has an empty table: {before:?}"
        );
        let app = TestApp::on(Arc::new(database), &[]);
        let mut after = sizes(&app.database);
        // What this table said is now in the rows that used it.
        before.remove("versions");
        // A start adds the revisions of the built-in content.
        before.retain(|table, rows| !CONTENT.contains(&table.as_str()) || after[table] < *rows);
        after.retain(|table, _| before.contains_key(table));
        assert_eq!(after, before);
        assert_school_works(&app);
    }
}

#[test]
fn an_upgrade_offers_no_regrade_of_marks_that_the_same_tests_gave() {
    // Schema 0011 stored a hash of the tests as written, and `versions` gave its fingerprint.
    let database = load(Database::new(), 11);
    database.execute(
        "INSERT INTO versions VALUES ('which-disk', 'e57bb939b986677c', 'as-written');
         UPDATE attempts SET version = 'as-written' WHERE exercise = 'which-disk';
         UPDATE standings SET version = 'as-written' WHERE exercise = 'which-disk'",
    );
    let app = TestApp::on(Arc::new(database), &[]);
    let token = app.command(&["token", "create", "teacher1@school.example"], "").expect(0).stdout;
    let class: String = app.database.value("SELECT id FROM classes");
    let plan = app.nobody().with_token(token.trim()).get(&format!("/classes/{class}/exercises"));
    let offers = |slug| plan.text().contains(&format!("/exercises/{slug}/regrade"));
    assert_eq!([offers("which-disk"), offers("fewest-moves")], [false, true]);
}

#[test]
fn an_upgrade_forgives_what_only_an_extension_made_late_and_finds_marks_that_had_lost_their_column()
{
    let database = load(Database::new(), 9);
    database.execute(
        "UPDATE class_exercises SET due_at = NULL;
         DELETE FROM extensions;
         INSERT INTO extensions SELECT student_id, exercise, 0 FROM standings WHERE exercise = 'which-disk';
         UPDATE attempts SET late = 1 WHERE exercise = 'which-disk' AND student_id IS NOT NULL;
         UPDATE attempts SET exercise = 'long-gone' WHERE exercise = 'fewest-moves';
         UPDATE standings SET exercise = 'long-gone' WHERE exercise = 'fewest-moves'",
    );
    let app = TestApp::on(Arc::new(database), &[]);
    assert_eq!(
        app.count("SELECT COUNT(*) FROM attempts WHERE exercise = 'which-disk' AND late = 1"),
        0
    );
    let token = app.command(&["token", "create", "teacher1@school.example"], "").expect(0).stdout;
    let teacher = app.nobody().with_token(token.trim());
    let class: String = app.database.value("SELECT id FROM classes");
    let file = teacher.get(&format!("/api/v1/classes/{class}/grades.csv")).expect(200).text();
    assert!(file.contains(",long-gone,"), "{file}");
    let ada: String =
        app.database.value("SELECT student_id FROM standings WHERE exercise = 'long-gone'");
    teacher.get(&format!("/students/{ada}/exercises/long-gone")).expect(200);
}

#[test]
fn what_an_earlier_release_kept_of_an_authors_work_is_served_and_can_be_edited() {
    let app = TestApp::on(Arc::new(load(Database::new(), 9)), &[]);
    let token = app.command(&["token", "create", "teacher1@school.example"], "").expect(0).stdout;
    let author = app.nobody().with_token(token.trim());
    assert_eq!(author.submit("doubling", DOUBLES)["report"]["verdict"], "passed");
    let copy = author.get("/api/v1/exercises/doubling/files").expect(200).json();
    assert_eq!([&copy["files"]["statement.md"], &copy["binary_files"]["a.png"]], ["Größe", "/wA="]);
    author.post("/api/v1/exercises/doubling/publish", json!({})).expect(200);
}

#[test]
fn what_an_earlier_release_kept_of_its_integrations_is_read() {
    let app = TestApp::on(Arc::new(load(Database::new(), 9)), &[]);
    let token = app.command(&["token", "create", "teacher1@school.example"], "").expect(0).stdout;
    let admin = app.nobody().with_token(token.trim());
    let page = admin.get("/admin/integrations").expect(200).text();
    assert!(
        ["<bdi>Google", "moodle.school.example · 2 accounts"].iter().all(|it| page.contains(it))
    );
    let class: String = app.database.value("SELECT id FROM classes");
    let course = admin.get(&format!("/api/v1/classes/{class}/course")).expect(200).json();
    assert_eq!(course["links"][0]["scores"][0]["state"], "sent");
}

#[test]
fn a_release_without_units_keeps_its_due_dates_and_tokens() {
    let database = load(Database::new(), 3);
    let token = blake3::hash(b"old token");
    database.execute(&format!(
        "INSERT INTO class_exercises SELECT id, 'which-disk', 1, 1577880000000 FROM classes;
         UPDATE tokens SET hash = '{token}' WHERE student_id IS NOT NULL;
         DELETE FROM regrade_results; DELETE FROM regrades"
    ));
    let app = TestApp::on(Arc::new(database), &["--exercises", "server/demo"]);
    let ada = app.nobody().with_token("old token");
    let work = ada.get("/api/v1/me/work").expect(200).json()["work"].clone();
    assert_eq!(
        json!([work[0]["slug"], work[0]["due_at"]]),
        json!(["which-disk", "2020-01-01T12:00:00.000Z"])
    );
    assert_eq!(work.as_array().unwrap().len(), 10);
    assert!(!ada.get("/").text().contains("new comment"));
    assert_eq!(ada.submit("which-disk", RIGHT)["late"], true);
    // The stored attempts keep the version that marked them.
    assert_eq!(app.count("SELECT COUNT(DISTINCT version) FROM attempts"), 2);
}

fn copy(from: &Database, to: &Database) -> crate::harness::Outcome {
    run(pegboard().args(["copy-database", &from.url, &to.url]), "")
}

#[test]
fn a_school_is_copied_there_and_back_with_every_table() {
    let old = load(Database::sqlite(), RELEASED[RELEASED.len() - 1]);
    let (new, back) = (Database::new(), Database::sqlite());
    let listed = copy(&old, &new).expect(0).stdout;
    assert_eq!(listed.lines().count(), old.tables().len());
    assert_eq!(copy(&new, &back).expect(0).stdout, listed);
    assert_eq!([sizes(&new), sizes(&back)], [sizes(&old), sizes(&old)]);
    let secret = |database: &Database| {
        database.value::<String>("SELECT value FROM settings WHERE name = 'secret'")
    };
    assert_eq!(secret(&new), secret(&old));
    assert_school_works(&TestApp::on(Arc::new(new), &[]));
}

#[test]
fn a_copy_never_overwrites_a_school() {
    let (from, app) = (load(Database::sqlite(), 3), TestApp::start());
    app.teacher();
    let before = sizes(&app.database);
    assert!(copy(&from, &app.database).expect(2).stderr.contains("already holds a school"));
    assert_eq!(sizes(&app.database), before);
}

#[test]
fn a_copy_that_reads_back_differently_is_not_kept() {
    let (from, to) = (load(Database::sqlite(), 3), Database::sqlite());
    drop(crate::harness::Server::start(&to.url, &[]));
    to.execute(
        "CREATE TRIGGER damage AFTER INSERT ON attempts BEGIN UPDATE attempts SET score = 0.5; END",
    );
    assert!(copy(&from, &to).expect(2).stderr.contains("attempts did not read back"));
    assert_eq!(to.value::<i64>("SELECT COUNT(*) FROM students"), 0);
}
