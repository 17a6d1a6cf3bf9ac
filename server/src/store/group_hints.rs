//! The `group_hints` table. A class sees the hints of all its teachers, and the newest wins within a group.
//! It also sees its `kept_hints`: copies of the hints of teachers from whom the class was handed over.

use std::collections::HashSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::{AttemptId, ClassId, Db, Event, Result, StoredResult, StudentId, TeacherId, Tx, sql};
use crate::time;

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct GroupHint {
    pub(crate) exercise: String,
    /// The `name` of the group of students that it is for.
    #[serde(rename = "group")]
    pub(crate) group_name: String,
    /// The mistake's title, or the call that fails. Backticks mark code.
    pub(crate) about: String,
    /// Plain text.
    pub(crate) text: String,
    /// The author's name.
    pub(crate) teacher: String,
    /// `None` for a hint that the class has kept from an earlier teacher.
    #[serde(skip)]
    pub(crate) teacher_id: Option<TeacherId>,
}

/// Newest first, with one for each group.
pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Vec<GroupHint>> {
    let rows = sql!(
        "SELECT h.exercise, h.group_name, h.about, h.text, t.name AS teacher, h.teacher_id, h.saved_at
         FROM class_teachers c JOIN group_hints h ON h.teacher_id = c.teacher_id JOIN teachers t ON t.id = c.teacher_id
         WHERE c.class_id = {id}
         UNION ALL SELECT exercise, group_name, about, text, teacher_name, NULL, saved_at FROM kept_hints
         WHERE class_id = {id}
         ORDER BY saved_at DESC, teacher"
    );
    let (mut hints, mut seen) = (rows.all::<GroupHint>(db).await?, HashSet::new());
    hints.retain(|hint| seen.insert((hint.exercise.clone(), hint.group_name.clone())));
    Ok(hints)
}

/// What a student is told by their teacher about an attempt that behaves like this.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct TeacherHint {
    /// Plain text.
    text: String,
    /// The author's name.
    teacher: String,
}

pub(crate) async fn for_attempt(db: &Db, id: &AttemptId) -> Result<Option<TeacherHint>> {
    sql!(
        "SELECT h.text, t.name AS teacher, h.saved_at FROM attempts a
         JOIN students s ON s.id = a.student_id
         JOIN class_teachers c ON c.class_id = s.class_id
         JOIN group_hints h ON h.teacher_id = c.teacher_id AND h.exercise = a.exercise
            AND h.group_name = COALESCE(a.mistake, a.behaviour)
         JOIN teachers t ON t.id = c.teacher_id
         WHERE a.id = {id}
         UNION ALL SELECT k.text, k.teacher_name, k.saved_at FROM attempts a
         JOIN students s ON s.id = a.student_id
         JOIN kept_hints k ON k.class_id = s.class_id AND k.exercise = a.exercise
            AND k.group_name = COALESCE(a.mistake, a.behaviour)
         WHERE a.id = {id} ORDER BY saved_at DESC, teacher LIMIT 1"
    )
    .optional(db)
    .await
}

/// The exercises whose latest attempt has a hint that the student has not been shown.
pub(crate) async fn unseen(db: &Db, id: &StudentId) -> Result<Vec<String>> {
    sql!(
        "SELECT t.exercise FROM standings t
         JOIN students s ON s.id = t.student_id
         JOIN class_teachers c ON c.class_id = s.class_id
         JOIN group_hints h ON h.teacher_id = c.teacher_id AND h.exercise = t.exercise
            AND h.group_name = COALESCE(t.last_mistake, t.last_behaviour)
         JOIN attempts a ON a.id = t.last_attempt_id
         WHERE t.student_id = {id} AND h.saved_at > COALESCE(a.hint_seen_at, a.created_at)"
    )
    .values(db)
    .await
}

pub(crate) async fn note_seen(db: &Db, id: &AttemptId) -> Result<()> {
    sql!("UPDATE attempts SET hint_seen_at = {time::now()} WHERE id = {id}").run(db).await
}

/// Lets a class keep a teacher's hints for the exercises that it has tried.
pub(crate) async fn keep(tx: &mut Tx, id: &ClassId, from: &TeacherId) -> Result<()> {
    sql!(
        "INSERT INTO kept_hints SELECT {id}, h.exercise, h.group_name, h.about, h.text, t.name, h.saved_at
         FROM group_hints h JOIN teachers t ON t.id = h.teacher_id
         WHERE h.teacher_id = {from} AND h.exercise IN (
            SELECT tried.exercise FROM students s JOIN standings tried ON tried.student_id = s.id
            WHERE s.class_id = {id})
         ON CONFLICT (class_id, exercise, group_name) DO UPDATE
         SET text = excluded.text, teacher_name = excluded.teacher_name, saved_at = excluded.saved_at
         WHERE kept_hints.saved_at < excluded.saved_at"
    )
    .run(tx)
    .await
}

/// Some attempt in the class that belongs to a group.
pub(crate) async fn example(db: &Db, id: &ClassId, slug: &str, group: &str) -> Result<AttemptId> {
    sql!(
        "SELECT a.id FROM students s JOIN attempts a ON a.student_id = s.id AND a.exercise = {slug}
         WHERE s.class_id = {id} AND COALESCE(a.mistake, a.behaviour) = {group} LIMIT 1"
    )
    .value(db)
    .await
}

pub(crate) async fn save(db: &Db, hint: &GroupHint) -> Result<()> {
    let mut tx = db.write().await?;
    sql!(
        "INSERT INTO group_hints
         VALUES ({hint.teacher_id}, {hint.exercise}, {hint.group_name}, {hint.about}, {hint.text}, {time::now()})
         ON CONFLICT (teacher_id, exercise, group_name) DO UPDATE SET text = {hint.text}, saved_at = {time::now()}"
    )
    .run(&mut tx)
    .await?;
    commit_for_classes_of(tx, hint.teacher_id.as_ref()).await
}

/// Deletes a teacher's own hint for a group, and any that the class has kept. `NotFound` if there is neither.
pub(crate) async fn delete(
    db: &Db,
    id: &ClassId,
    by: &TeacherId,
    [slug, group]: [&str; 2],
) -> Result<()> {
    let own = sql!(
        "DELETE FROM group_hints WHERE teacher_id = {by} AND exercise = {slug} AND group_name = {group}"
    );
    let kept = sql!(
        "DELETE FROM kept_hints WHERE class_id = {id} AND exercise = {slug} AND group_name = {group}"
    );
    let mut tx = db.write().await?;
    match own.changes_any(&mut tx).await? {
        true => kept.run(&mut tx).await?,
        false => kept.must_change(&mut tx).await?,
    }
    commit_for_classes_of(tx, Some(by)).await
}

/// Commits, and tells the teachers and the students of each class that the teacher teaches.
async fn commit_for_classes_of(mut tx: Tx, id: Option<&TeacherId>) -> Result<()> {
    let classes = sql!("SELECT class_id FROM class_teachers WHERE teacher_id = {id}");
    for class_id in classes.values::<ClassId>(&mut tx).await? {
        tx.announce(Event::Activity(class_id.clone()));
        tx.announce(Event::Hints(class_id));
    }
    tx.commit().await
}

/// Returns the behaviour to store with an attempt's result. Earlier releases keyed a game's groups by the rejection's
/// words, so this first moves such a group and its hints to the new key. If both keys have a hint, the old key stays.
pub(super) async fn settle_behaviour<'a>(
    tx: &mut Tx,
    id: &AttemptId,
    result: &'a StoredResult,
) -> Result<Option<&'a String>> {
    let (Some(old), Some(new)) = (&result.former_behaviour, &result.behaviour) else {
        return Ok(result.behaviour.as_ref());
    };
    let slug =
        sql!("SELECT exercise FROM attempts WHERE id = {id}").values::<String>(&mut *tx).await?;
    // The student may have been erased during the grading.
    let Some(slug) = slug.first() else { return Ok(Some(new)) };
    let hinted = sql!(
        "SELECT group_name FROM group_hints WHERE exercise = {slug} AND group_name IN ({old}, {new})
         UNION SELECT group_name FROM kept_hints WHERE exercise = {slug} AND group_name IN ({old}, {new})"
    );
    let hinted = hinted.values::<String>(&mut *tx).await?;
    if hinted.len() == 2 {
        return Ok(Some(old));
    }
    let members = sql!(
        "SELECT t.student_id FROM attempts a JOIN students own ON own.id = a.student_id
         JOIN students s ON s.class_id = own.class_id
         JOIN standings t ON t.student_id = s.id AND t.exercise = a.exercise
         WHERE a.id = {id} AND t.last_behaviour = {old} LIMIT 1"
    );
    if !hinted.contains(old) && !members.exists(&mut *tx).await? {
        return Ok(Some(new));
    }
    let moves = [
        sql!(
            "UPDATE group_hints SET group_name = {new} WHERE exercise = {slug} AND group_name = {old}"
        ),
        sql!(
            "UPDATE kept_hints SET group_name = {new} WHERE exercise = {slug} AND group_name = {old}"
        ),
        sql!(
            "UPDATE standings SET last_behaviour = {new} WHERE exercise = {slug} AND last_behaviour = {old}"
        ),
        sql!(
            "UPDATE attempts SET behaviour = {new} WHERE exercise = {slug} AND behaviour = {old}
             AND student_id IN (SELECT student_id FROM standings WHERE exercise = {slug})"
        ),
        sql!(
            "UPDATE regrade_results SET behaviour = {new}
             WHERE behaviour = {old} AND regrade_id IN (SELECT id FROM regrades WHERE exercise = {slug})"
        ),
    ];
    for statement in moves {
        statement.run(&mut *tx).await?;
    }
    let classes = sql!(
        "SELECT DISTINCT s.class_id FROM standings t JOIN students s ON s.id = t.student_id WHERE t.exercise = {slug}"
    );
    classes.values(&mut *tx).await?.into_iter().for_each(|id| tx.announce(Event::Class(id)));
    Ok(Some(new))
}
