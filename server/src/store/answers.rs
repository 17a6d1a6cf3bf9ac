//! A class's answers to one exercise, and the `accepted_answers` table.

use super::attempts::Answer;
use super::{AttemptId, ClassId, Db, Flag, Result, RevisionId, StoredReport, StudentId, ids, sql};

/// An attempt, with what a teacher needs in order to mark it.
#[derive(sqlx::FromRow)]
pub(crate) struct ClassAnswer {
    pub(crate) id: AttemptId,
    pub(crate) student_id: StudentId,
    #[sqlx(flatten)]
    pub(crate) answer: Answer,
    #[sqlx(try_from = "Flag")]
    pub(crate) late: bool,
    #[sqlx(try_from = "Flag")]
    pub(crate) counts: bool,
    pub(crate) variant: Option<String>,
    pub(crate) revision_id: Option<RevisionId>,
    pub(crate) version: String,
    /// `None` until it is graded.
    pub(crate) report: Option<StoredReport>,
}

macro_rules! select_answers {
    ($rest:literal) => {
        sql!("SELECT a.id, a.student_id, a.source, a.seed, a.created_at, a.drawn, a.try_number, a.purpose, a.late,
                a.counts, a.variant, a.revision_id, a.version, a.report FROM students s " $rest)
    };
}

/// Every attempt, oldest first.
pub(crate) async fn all(db: &Db, id: &ClassId, slug: &str) -> Result<Vec<ClassAnswer>> {
    select_answers!(
        "JOIN attempts a ON a.student_id = s.id AND a.exercise = {slug} WHERE s.class_id = {id} ORDER BY a.id"
    )
    .all(db)
    .await
}

/// The few attempts of each student that their standing names.
pub(crate) async fn standing(db: &Db, id: &ClassId, slug: &str) -> Result<Vec<ClassAnswer>> {
    select_answers!(
        "JOIN standings t ON t.student_id = s.id AND t.exercise = {slug}
         JOIN attempts a ON a.id IN (t.best_attempt_id, t.answer_id, t.on_time_answer_id) WHERE s.class_id = {id}"
    )
    .all(db)
    .await
}

/// `NotFound` unless it is an attempt at this exercise, by somebody who is in the class.
pub(crate) async fn one(
    db: &Db,
    id: &ClassId,
    slug: &str,
    attempt_id: &AttemptId,
) -> Result<ClassAnswer> {
    select_answers!(
        "JOIN attempts a ON a.student_id = s.id WHERE a.id = {attempt_id} AND a.exercise = {slug} AND s.class_id = {id}"
    )
    .one(db)
    .await
}

/// An answer that a teacher has accepted. It holds for one variant of the question, in one class.
#[derive(sqlx::FromRow)]
pub(crate) struct AcceptedAnswer {
    pub(crate) id: String,
    pub(crate) variant: String,
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
}

/// Those that hold or, with `is_withdrawn`, those that did.
pub(crate) async fn accepted(
    db: &Db,
    id: &ClassId,
    slug: &str,
    is_withdrawn: bool,
) -> Result<Vec<AcceptedAnswer>> {
    sql!(
        "SELECT id, variant, source FROM accepted_answers
         WHERE class_id = {id} AND exercise = {slug} AND is_withdrawn = {is_withdrawn} ORDER BY id"
    )
    .all(db)
    .await
}

/// Those that hold for an attempt's class and variant.
pub(crate) async fn accepted_for(db: &Db, id: &AttemptId) -> Result<Vec<AcceptedAnswer>> {
    sql!(
        "SELECT c.id, c.variant, c.source FROM attempts a JOIN students s ON s.id = a.student_id
         JOIN accepted_answers c ON c.class_id = s.class_id AND c.exercise = a.exercise
         WHERE a.id = {id} AND c.variant = COALESCE(a.variant, '') AND c.is_withdrawn = 0"
    )
    .all(db)
    .await
}

pub(crate) async fn accept(db: &Db, id: &ClassId, slug: &str, it: &ClassAnswer) -> Result<()> {
    sql!(
        "INSERT INTO accepted_answers (id, class_id, exercise, variant, source)
         VALUES ({ids::generate()}, {id}, {slug}, COALESCE({it.variant}, ''), {it.answer.source.as_bytes()})"
    )
    .run(db)
    .await
}

pub(crate) async fn withdraw(db: &Db, class_id: &ClassId, slug: &str, id: &str) -> Result<()> {
    sql!("UPDATE accepted_answers SET is_withdrawn = 1 WHERE id = {id} AND class_id = {class_id} AND exercise = {slug}")
        .run(db)
        .await
}
