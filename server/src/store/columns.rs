//! Which exercises have marks, and which columns are in `dropped_columns`. `marks` writes that table.

use std::collections::HashSet;

use super::{ClassId, Db, Result, Tx, sql};

/// The slugs of the exercises in which some student of the class has a mark.
pub(crate) async fn marked(db: &Db, id: &ClassId) -> Result<HashSet<String>> {
    let slugs = sql!(
        "SELECT t.exercise FROM students s JOIN standings t ON t.student_id = s.id WHERE s.class_id = {id}
         UNION SELECT o.exercise FROM students s JOIN overrides o ON o.student_id = s.id WHERE s.class_id = {id}"
    );
    Ok(slugs.values(db).await?.into_iter().collect())
}

pub(crate) async fn is_marked_anywhere(tx: &mut Tx, slug: &str) -> Result<bool> {
    sql!(
        "SELECT 1 FROM standings WHERE exercise = {slug} UNION ALL SELECT 1 FROM overrides
         WHERE exercise = {slug} LIMIT 1"
    )
    .exists(tx)
    .await
}

/// The class's dropped columns. A new attempt brings a column back, so that no new mark is silently left out.
pub(crate) async fn dropped(db: &Db, id: &ClassId) -> Result<HashSet<String>> {
    let slugs = sql!(
        "SELECT d.exercise FROM dropped_columns d WHERE d.class_id = {id} AND NOT EXISTS (
         SELECT 1 FROM students s JOIN standings t ON t.student_id = s.id AND t.exercise = d.exercise
         WHERE s.class_id = {id} AND t.last_at > d.dropped_at)"
    );
    Ok(slugs.values(db).await?.into_iter().collect())
}
