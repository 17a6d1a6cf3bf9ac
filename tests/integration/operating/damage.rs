//! Files that have gone bad, and a machine that is short of something.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::process::Command;

use crate::attempts::hand_in;
use crate::harness::{BINARY, Database, RIGHT, Server, TestApp, pegboard, program, run};

/// Overwrites the first page of a table, as a failing disk might.
pub(super) fn damage(database: &Database, table: &str) {
    let page: i64 =
        database.value(&format!("SELECT rootpage FROM sqlite_schema WHERE name = '{table}'"));
    database.execute("PRAGMA wal_checkpoint(TRUNCATE)");
    let mut file = File::options().write(true).open(database.file()).unwrap();
    file.seek(SeekFrom::Start((page as u64 - 1) * 4096)).unwrap();
    file.write_all(&[0x5a; 4096]).unwrap();
}

#[test]
fn a_damaged_database_is_refused_with_the_way_to_a_backup() {
    for table in ["attempts", "settings", "sqlite_autoindex_standings_1"] {
        let app = TestApp::on(Database::sqlite().into(), &[]);
        app.server().kill();
        damage(&app.database, table);
        let serve = ["serve", "--listen", "127.0.0.1:0", "--database", &app.database.url];
        let refusal = run(pegboard().args(serve), "").expect(2).stderr;
        assert!(
            refusal.contains("is damaged") && refusal.contains("restore a backup"),
            "{refusal}"
        );
    }
}

#[test]
fn damage_under_a_running_server_is_named_and_ends_its_readiness() {
    let app = TestApp::on(Database::sqlite().into(), &[]);
    let ada = app.teacher().new_class("7B").student("Ada");
    damage(&app.database, "attempts");
    assert!(hand_in(&ada, RIGHT).expect(503).field("detail").contains("damaged"));
    assert!(app.nobody().get("/readyz").expect(503).text().contains("restore a backup"));
    assert!(app.server().log().contains("docs/operators/backups.md"));
}

#[test]
fn a_second_server_on_the_same_file_warns() {
    let warns = |server: &Server| server.log().contains("another server is using");
    let first = TestApp::on(Database::sqlite().into(), &[]);
    let second = first.replica(&[]);
    assert_eq!([warns(&first.server()), warns(&second.server())], [false, true]);
    first.restart();
    assert!(warns(&first.server()));
    second.server().kill();
    first.restart();
    assert!(!warns(&first.server()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_precompiled_copy_needs_no_cache_and_a_damaged_one_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let [binary, shipped, cache] =
        ["pegboard", "pegboard.cwasm", "cache"].map(|name| folder.path().join(name));
    // Another process writes it, so that no child of this one can inherit it open.
    run(Command::new("cp").arg(BINARY).arg(&binary), "").expect(0);
    assert!(
        run(program(&binary).arg("precompile"), "").expect(0).stdout.contains("pegboard.cwasm")
    );
    fs::write(folder.path().join("answer.py"), RIGHT).unwrap();
    let grade = ["grade", "which-disk", "answer.py"];
    run(program(&binary).current_dir(&folder).env("XDG_CACHE_HOME", &cache).args(grade), "")
        .expect(0);
    assert!(!cache.exists());

    let mut code = fs::read(&shipped).unwrap();
    code[1 << 20] ^= 1;
    fs::write(&shipped, code).unwrap();
    let app = TestApp::of(binary, Database::new().into(), &[]);
    assert_eq!(app.teacher().submit("which-disk", RIGHT)["report"]["verdict"], "passed");
    assert!(app.server().log().contains("it is damaged"));
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_address_space_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let refusal =
        run(&mut crate::harness::limited("-v 8000000", folder.path()), "").expect(2).stderr;
    assert!(refusal.contains("GiB of address space") && refusal.contains("ulimit -v"), "{refusal}");
}
