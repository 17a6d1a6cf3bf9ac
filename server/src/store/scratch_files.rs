//! The `scratch_folders` and `scratch_files` tables: the files of a person's scratch programs.

use std::sync::Arc;

use pegboard_grader::Files;

use super::{Db, PersonId, Result, Who, sql};

#[derive(Default, PartialEq)]
pub(crate) struct Folder {
    /// Identifies the latest run.
    pub(crate) run: String,
    /// The files as they were before the latest run.
    pub(crate) before: Files,
    pub(crate) now: Files,
}

pub(crate) async fn read(db: &Db, owner: &PersonId) -> Result<Folder> {
    let rows = sql!(
        "SELECT d.run, f.name, f.is_before_run, f.content FROM scratch_folders d
         JOIN scratch_files f ON f.person_id = d.person_id WHERE d.person_id = {owner}"
    );
    let mut folder = Folder::default();
    for (run, name, is_before, content) in rows.all::<(String, String, i64, Vec<u8>)>(db).await? {
        folder.run = run;
        let files = if is_before == 0 { &mut folder.now } else { &mut folder.before };
        files.insert(name, Arc::new(content));
    }
    Ok(folder)
}

/// Writes only what differs from `old`.
pub(crate) async fn write(db: &Db, who: &Who, old: &Folder, new: &Folder) -> Result<()> {
    let mut tx = db.write().await?;
    let folder = sql!(
        "INSERT INTO scratch_folders (person_id, student_id, teacher_id, run)
         VALUES ({who.id}, {who.student_id()}, {who.teacher_id()}, {new.run})
         ON CONFLICT (person_id) DO UPDATE SET run = excluded.run"
    );
    folder.run(&mut tx).await?;
    for (is_before, old, new) in [(0_i64, &old.now, &new.now), (1, &old.before, &new.before)] {
        for name in old.keys().filter(|name| !new.contains_key(*name)) {
            let delete = sql!(
                "DELETE FROM scratch_files WHERE person_id = {who.id} AND name = {name} AND is_before_run = {is_before}"
            );
            delete.run(&mut tx).await?;
        }
        for (name, content) in new.iter().filter(|(name, it)| old.get(*name) != Some(it)) {
            let insert = sql!(
                "INSERT INTO scratch_files (person_id, name, is_before_run, content)
                 VALUES ({who.id}, {name}, {is_before}, {content.as_slice()})
                 ON CONFLICT (person_id, name, is_before_run) DO UPDATE SET content = excluded.content"
            );
            insert.run(&mut tx).await?;
        }
    }
    tx.commit().await
}
