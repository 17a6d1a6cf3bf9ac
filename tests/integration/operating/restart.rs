//! Restarts a Postgres of its own, so that the other tests keep theirs.

use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::attempts::hand_in;
use crate::attempts::nothing_lost::{NO_RATE_LIMIT, assert_each_gets_one_result, under_load};
use crate::harness::{Database, RIGHT, TestApp, eventually, run};

const NOBODY: u32 = 65534;

struct Postgres {
    folder: TempDir,
    port: u16,
}

impl Postgres {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // Postgres refuses to run as root.
        if folder.path().metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(&folder, Some(NOBODY), None).unwrap();
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let postgres = Self { folder, port };
        run(
            postgres.program("initdb").args([
                "--no-sync",
                "--auth=trust",
                "--username=test",
                "--encoding=UTF8",
            ]),
            "",
        )
        .expect(0);
        postgres.start();
        postgres
    }

    fn program(&self, name: &str) -> Command {
        let programs = run(Command::new("pg_config").arg("--bindir"), "").expect(0).stdout;
        let mut command = Command::new(Path::new(programs.trim()).join(name));
        command.uid(self.folder.path().metadata().unwrap().uid()).current_dir(&self.folder);
        command.env("PGDATA", self.folder.path().join("data"));
        command
    }

    fn start(&self) {
        let options = format!("-h 127.0.0.1 -p {} -k ''", self.port);
        run(self.program("pg_ctl").args(["start", "--wait", "--log=log", "-o", &options]), "")
            .expect(0);
    }

    /// Without a checkpoint, as in a crash.
    fn stop(&self) {
        run(self.program("pg_ctl").args(["stop", "--wait", "--mode=immediate"]), "");
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
#[ignore = "needs Postgres's programs, found through pg_config"]
fn a_postgres_restart_under_load_is_survived() {
    let postgres = Postgres::new();
    let database =
        Database::postgres_at(&format!("postgres://test@127.0.0.1:{}/postgres", postgres.port));
    let app = TestApp::on(database.into(), &NO_RATE_LIMIT);
    let teacher = app.teacher();
    let acknowledged = under_load(&app, &teacher, || {
        postgres.stop();
        hand_in(&teacher, RIGHT).expect(503);
        app.nobody().get("/readyz").expect(503);
        app.nobody().get("/healthz").expect(200);
        postgres.start();
        eventually("the server is ready again", || app.nobody().get("/readyz").status == 200);
    });
    assert_each_gets_one_result(&app, &acknowledged);
    teacher.submit("which-disk", RIGHT);
}
