//! `pegboard backup` and `pegboard restore`.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::damage::damage;
use super::databases::{RELEASED, assert_school_works, load, sizes};
use crate::attempts::nothing_lost::{NO_RATE_LIMIT, under_load};
use crate::harness::{Database, Outcome, Server, TestApp, pegboard, run};

/// `arguments` begin with the command, and the file comes after them.
fn on(database: &Database, arguments: &[&str], file: &Path) -> Outcome {
    run(pegboard().args(arguments).arg(file).args(["--database", &database.url]), "")
}

/// A backup of a small school. It is a SQLite database, so it can be queried.
fn backup() -> Database {
    let backup = Database::sqlite();
    on(&load(Database::sqlite(), 9), &["backup"], &backup.file()).expect(0);
    backup
}

fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    names.collect()
}

fn schema(database: &Database) -> i64 {
    database.value("SELECT MAX(version) FROM _sqlx_migrations")
}

#[test]
fn a_backup_taken_under_load_is_consistent_and_can_be_served() {
    let (app, backup) = (TestApp::with(&NO_RATE_LIMIT), Database::sqlite());
    let teacher = app.teacher();
    let back_up = || on(&app.database, &["backup"], &backup.file());
    under_load(&app, &teacher, || drop(back_up().expect(0)));
    assert!(back_up().expect(2).stderr.contains("already exists"));
    assert_eq!(names_in(&backup.folder), ["pegboard.db"]);

    let restored = Database::new();
    assert!(
        on(&restored, &["restore"], &backup.file()).expect(0).stderr.contains("a new database at")
    );
    let graded: i64 = restored.value("SELECT COUNT(*) FROM attempts WHERE status = 'graded'");
    let counted: i64 = restored.value("SELECT CAST(SUM(attempts) AS BIGINT) FROM standings");
    assert!(graded >= 3 && graded == counted);
    let restored = TestApp::on(Arc::new(restored), &[]);
    assert!(teacher.at(&restored).get("/api/v1/classes").expect(200).text().contains("7B"));
}

#[test]
fn every_released_schema_comes_back_unmigrated_into_tables_that_a_server_has_made() {
    for version in RELEASED {
        let (old, backup) = (load(Database::new(), version), Database::sqlite());
        on(&old, &["backup"], &backup.file()).expect(0);
        let (written, new) = (fs::read(backup.file()).unwrap(), Database::new());
        drop(Server::start(&new.url, &[]));
        on(&new, &["restore"], &backup.file()).expect(0);
        assert!(fs::read(backup.file()).unwrap() == written, "the restore changed the backup");
        assert_eq!([schema(&old), schema(&new)], [version; 2]);
        assert_eq!([sizes(&backup), sizes(&new)], [sizes(&old), sizes(&old)]);
        assert_school_works(&TestApp::on(Arc::new(new), &[]));
    }
}

#[test]
fn a_school_is_replaced_only_on_request_and_never_under_a_running_server() {
    let (app, backup) = (TestApp::start(), backup());
    app.teacher().new_class("Since the backup");
    let restore = |arguments: &[&str]| on(&app.database, arguments, &backup.file());
    assert!(restore(&["restore", "--replace"]).expect(2).stderr.contains("stop every server"));
    // Killed, it leaves its latest work in SQLite's log.
    app.server().kill();
    assert!(restore(&["restore"]).expect(2).stderr.contains("add --replace"));
    assert_eq!(app.count("SELECT COUNT(*) FROM classes WHERE name = 'Since the backup'"), 1);
    app.restart();
    app.server().kill();
    restore(&["restore", "--replace"]).expect(0);
    assert_eq!(sizes(&app.database), sizes(&backup));
    app.restart();
    assert_school_works(&app);
}

#[test]
fn a_file_that_is_no_whole_backup_replaces_nothing() {
    let (school, damaged, newer) = (load(Database::new(), 3), backup(), backup());
    let (before, whole) = (sizes(&school), fs::read(damaged.file()).unwrap());
    damage(&damaged, "attempts");
    newer.execute("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 9");
    let (unused, empty) = (Database::sqlite(), Database::sqlite());
    drop(Server::start(&unused.url, &[]));
    assert!(on(&unused, &["backup"], &empty.file()).expect(0).stderr.contains("teachers: 0"));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("monday.db");
    for (bytes, says) in [
        (&[][..], "not a whole backup"),
        (&whole[..whole.len() / 2], "not a whole backup"),
        (&whole[..whole.len() - 100], "not a whole backup"),
        (b"-- PostgreSQL database dump\n", "not made by `pegboard backup`"),
        (&fs::read(damaged.file()).unwrap(), "it is damaged"),
        (&fs::read(newer.file()).unwrap(), "a newer Pegboard"),
        (&fs::read(empty.file()).unwrap(), "holds no school"),
    ] {
        fs::write(&file, bytes).unwrap();
        let said = on(&school, &["restore", "--replace"], &file).expect(2).stderr;
        assert!(said.contains(says), "{said}");
        assert_eq!(sizes(&school), before);
        assert!(names_in(&school.folder).iter().all(|name| name.starts_with("pegboard.db")));
    }
}

#[test]
fn a_damaged_database_gives_no_backup_but_can_be_replaced() {
    let (school, folder) = (load(Database::sqlite(), 3), tempfile::tempdir().unwrap());
    damage(&school, "attempts");
    on(&school, &["backup"], &folder.path().join("monday.db")).expect(2);
    assert!(names_in(&folder).is_empty());
    let backup = backup();
    on(&school, &["restore", "--replace"], &backup.file()).expect(0);
    assert_eq!(sizes(&school), sizes(&backup));
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn a_restore_by_the_administrator_of_postgres_leaves_the_tables_with_their_owner() {
    let (school, backup) = (Database::postgres(), backup());
    let name: String = school.value("SELECT CAST(current_database() AS TEXT)");
    school.execute(&format!("CREATE ROLE {name}; ALTER DATABASE {name} OWNER TO {name}"));
    for _ in ["into a new database", "over a school"] {
        on(&school, &["restore", "--replace"], &backup.file()).expect(0);
        let owners = "SELECT string_agg(DISTINCT tableowner, ' ') FROM pg_tables WHERE schemaname = 'public'";
        assert_eq!(school.value::<String>(owners), name);
    }
    school.execute(&format!("REASSIGN OWNED BY {name} TO CURRENT_USER; DROP ROLE {name}"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::process::{Command, Stdio};

    use super::*;
    use crate::harness::eventually;

    #[test]
    fn a_backup_is_private_and_a_restore_keeps_the_owner_and_the_permissions() {
        let (school, backup) = (load(Database::sqlite(), 3), backup());
        assert_eq!(backup.file().metadata().unwrap().mode() & 0o077, 0);
        // Only root can give a file away. For anybody else, the owner to keep is themselves.
        let _ = chown(school.file(), Some(10001), Some(10002));
        fs::set_permissions(school.file(), fs::Permissions::from_mode(0o640)).unwrap();
        let rights = || school.file().metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = rights();
        on(&school, &["restore", "--replace"], &backup.file()).expect(0);
        assert_eq!(rights(), before);
        assert_eq!(names_in(&school.folder), ["pegboard.db"]);
    }

    #[test]
    fn a_new_database_belongs_to_the_owner_of_its_folder() {
        let (school, backup) = (load(Database::sqlite(), 3), backup());
        for command in [
            ["restore", backup.file().to_str().unwrap(), "--database"].as_slice(),
            &["copy-database", &school.url],
        ] {
            let new = Database::sqlite();
            let _ = chown(&new.folder, Some(10001), None);
            run(pegboard().args(command).arg(&new.url), "").expect(0);
            assert_eq!(
                new.file().metadata().unwrap().uid(),
                new.folder.path().metadata().unwrap().uid()
            );
        }
    }

    /// Starts a command that cannot finish, and signals it once it has begun to write in `folder`.
    fn interrupt(database: &Database, arguments: &[&str], folder: &Path, signal: &str) {
        let before = names_in(folder);
        let mut command = pegboard();
        command.args(arguments).args(["--database", &database.url]).current_dir(folder);
        let mut child = command.env("TMPDIR", folder).stderr(Stdio::null()).spawn().unwrap();
        let scratch = || names_in(folder).into_iter().find(|it| it.contains("unfinished"));
        eventually("it has begun", || scratch().is_some());
        let mode = folder.join(scratch().unwrap()).metadata().unwrap().mode();
        // With no terminal, it outlives the hang-up.
        let signals = format!("kill -HUP {0}; kill -{signal} {0}", child.id());
        run(Command::new("sh").args(["-c", &signals]), "");
        assert_eq!(child.wait().unwrap().code(), Some(2));
        assert_eq!(names_in(folder), before);
        assert_eq!(mode & 0o077, 0);
    }

    #[test]
    fn an_interrupted_backup_leaves_nothing_behind() {
        let (school, folder) = (load(Database::new(), 3), tempfile::tempdir().unwrap());
        let mut holder = school.session();
        holder.execute(match school.is_postgres() {
            true => "BEGIN; LOCK TABLE attempts",
            false => "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE",
        });
        for signal in ["INT", "TERM"] {
            interrupt(&school, &["backup", "monday.db"], folder.path(), signal);
        }
    }

    #[test]
    fn an_interrupted_restore_changes_nothing() {
        let school = load(Database::new(), 3);
        let before = sizes(&school);
        // Reading a pipe that nobody writes to never ends.
        run(Command::new("mkfifo").arg(school.folder.path().join("monday.db")), "").expect(0);
        interrupt(&school, &["restore", "--replace", "monday.db"], school.folder.path(), "INT");
        assert_eq!(sizes(&school), before);
    }
}
