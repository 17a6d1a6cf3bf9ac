//! Backing up and restoring a small school and a large one.

use crate::classroom::fill;
use crate::figures::timed;
use crate::harness::{Database, TestApp, WRONG, pegboard, run};

pub fn round_trip() {
    for students in [30, 1000] {
        let app = TestApp::start();
        let class = app.teacher().new_class("7B");
        class.teacher.submit("which-disk", WRONG);
        fill(&app, &class, students, &["which-disk", "peg-of"]);
        let (backup, restored) = (Database::sqlite(), Database::new());
        let [backing_up, restoring] =
            [("backup", &*app.database), ("restore", &restored)].map(|(command, database)| {
                let mut process = pegboard();
                process.arg(command).arg(backup.file()).args(["--database", &database.url]);
                timed(|| run(&mut process, "").expect(0)).0
            });
        println!(
            "  {} attempts, {} MB: backup {backing_up:.0} ms, restore {restoring:.0} ms",
            restored.value::<i64>("SELECT COUNT(*) FROM attempts"),
            backup.file().metadata().unwrap().len() / 1_000_000
        );
    }
}
