//! Adding and reading rows of `attempts`. Their results are written in `marks`.

use pegboard_grader::HiddenFailure;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::group_hints::TeacherHint;
use super::locations::Located;
use super::query::store_by_name;
use super::{
    AttemptId, ClassId, Db, Flag, PersonId, Result, RevisionId, StoredReport, StudentId, Tx, Who,
    sql,
};
use crate::limits;
use crate::time::{self, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    /// Waiting, or being graded.
    Queued,
    Graded,
    /// Pegboard could not grade it. This does not count against the student.
    Failed,
}

store_by_name!(Status);

/// How an attempt came to be made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AttemptPurpose)]
pub(crate) enum Purpose {
    /// Outside any exam.
    Work,
    /// It was sent during an exam.
    ExamTest,
    /// It was saved in an exam, and handed in at the end.
    ExamAnswer,
    /// It was sent after the exam's marks were released.
    Practice,
}

store_by_name!(Purpose);

impl Purpose {
    pub(crate) fn is_in_exam(self) -> bool {
        matches!(self, Self::ExamTest | Self::ExamAnswer)
    }
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Attempt {
    pub(crate) id: AttemptId,
    pub(crate) exercise: String,
    /// The revision of the exercise that it answers. Null for an attempt that is older than revisions.
    pub(crate) revision: Option<RevisionId>,
    pub(crate) status: Status,
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
    /// Null unless the attempt is graded.
    #[schema(value_type = Option<pegboard_grader::Report>)]
    pub(crate) report: Option<StoredReport>,
    /// Whether it was sent after the due date.
    #[sqlx(try_from = "Flag")]
    pub(crate) late: bool,
    pub(crate) created_at: Timestamp,
    /// `None` for a guest's attempt.
    #[serde(skip)]
    pub(crate) author: Option<PersonId>,
    #[serde(skip)]
    pub(crate) seed: i64,
    #[serde(skip)]
    pub(crate) drawn: Option<String>,
    /// The id of the variant that it answers. Null where tries are not limited.
    pub(crate) variant: Option<String>,
    /// Which of its author's answers to this variant it is, counted from 1. Null where tries are not counted.
    pub(crate) try_number: Option<i64>,
    pub(crate) purpose: Purpose,
    /// What a teacher of the class has written for programs that go wrong like this one.
    #[sqlx(skip)]
    pub(crate) teacher_hint: Option<TeacherHint>,
    /// What its author was told on asking where to look. Only `GET /attempts/{id}` gives it.
    #[sqlx(skip)]
    pub(crate) located: Option<Located>,
}

/// All that decides an attempt's result, apart from its exercise.
#[derive(Clone, sqlx::FromRow)]
pub(crate) struct Answer {
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
    pub(crate) seed: i64,
    pub(crate) created_at: Timestamp,
    /// What chance decided in its variant, as JSON.
    pub(crate) drawn: Option<String>,
    pub(crate) try_number: Option<i64>,
    pub(crate) purpose: Purpose,
}

pub(crate) struct NewAttempt {
    pub(crate) id: AttemptId,
    pub(crate) author: Option<Who>,
    pub(crate) exercise: String,
    pub(crate) late: bool,
    pub(crate) revision: RevisionId,
    pub(crate) version: String,
    pub(crate) answer: Answer,
    /// The id of its variant, if tries are counted.
    pub(crate) variant: Option<String>,
    /// A hash of the sender and their idempotency key.
    pub(crate) key: Option<String>,
}

impl Attempt {
    pub(crate) fn queued(new: &NewAttempt) -> Self {
        let Answer { source, seed, created_at, drawn, try_number, purpose } = new.answer.clone();
        Self {
            id: new.id.clone(),
            exercise: new.exercise.clone(),
            revision: Some(new.revision.clone()),
            status: Status::Queued,
            late: new.late,
            author: new.author.as_ref().map(|who| who.id.clone()),
            variant: new.variant.clone(),
            report: None,
            teacher_hint: None,
            located: None,
            source,
            seed,
            created_at,
            drawn,
            try_number,
            purpose,
        }
    }
}

/// Queues the attempt, with a lease for `holder`. False if its key or its try is taken.
pub(crate) async fn insert(tx: &mut Tx, new: &NewAttempt, holder: &str) -> Result<bool> {
    let student_id = new.author.as_ref().and_then(Who::student_id);
    let teacher_id = new.author.as_ref().and_then(Who::teacher_id);
    let Answer { source, seed, created_at, drawn, try_number, purpose } = &new.answer;
    // Which of an exam's tests counts is decided at its end.
    let counts = matches!(purpose, Purpose::Work | Purpose::ExamAnswer);
    sql!(
        "INSERT INTO attempts (id, student_id, teacher_id, exercise, created_at, idempotency_key, lease_holder,
                               lease_until, version, seed, source, revision_id, late, status, tries, variant, drawn,
                               try_number, purpose, counts)
         VALUES ({new.id}, {student_id}, {teacher_id}, {new.exercise}, {created_at}, {new.key}, {holder},
            {time::now() + limits::LEASE}, {new.version}, {seed}, {source.as_bytes()},
            {new.revision}, {new.late}, 'queued', 1, {new.variant}, {drawn}, {try_number}, {purpose}, {counts})
         ON CONFLICT DO NOTHING"
    )
    .changes_any(tx)
    .await
}

/// The students of a class who have tried an exercise.
pub(crate) async fn authors_in_class(
    tx: &mut Tx,
    class_id: &ClassId,
    slug: &str,
) -> Result<Vec<StudentId>> {
    sql!(
        "SELECT s.id FROM students s WHERE s.class_id = {class_id}
         AND EXISTS (SELECT 1 FROM attempts WHERE student_id = s.id AND exercise = {slug}) ORDER BY s.id"
    )
    .values(tx)
    .await
}

pub(crate) async fn by_id(db: &Db, id: &AttemptId) -> Result<Attempt> {
    sql!(
        "SELECT id, exercise, revision_id AS revision, status, source, report, late, created_at,
            COALESCE(student_id, teacher_id) AS author, seed, variant, drawn, try_number, purpose
         FROM attempts WHERE id = {id}"
    )
    .one(db)
    .await
}

pub(crate) async fn first_hidden_failure(db: &Db, id: &AttemptId) -> Result<Option<HiddenFailure>> {
    let json: Option<String> =
        sql!("SELECT MAX(hidden_failures) FROM attempts WHERE id = {id}").value(db).await?;
    let all: Vec<_> = serde_json::from_str(json.as_deref().unwrap_or("[]"))?;
    Ok(all.into_iter().next())
}

pub(crate) async fn id_by_key(db: &Db, key: Option<&str>) -> Result<Option<AttemptId>> {
    Ok(sql!("SELECT id FROM attempts WHERE idempotency_key = {key}").values(db).await?.pop())
}

/// An attempt is visible to its author and their teachers. A guest's is visible to any guest who has its id.
pub(crate) async fn is_visible(db: &Db, id: &AttemptId, to: Option<&Who>) -> Result<bool> {
    let viewer = to.map_or("", |who| &who.id);
    sql!(
        "SELECT 1 FROM attempts a
         LEFT JOIN students s ON s.id = a.student_id
         LEFT JOIN class_teachers t ON t.class_id = s.class_id AND t.teacher_id = {viewer}
         WHERE a.id = {id} AND (COALESCE(a.student_id, a.teacher_id, '') = {viewer} OR t.teacher_id IS NOT NULL)"
    )
    .exists(db)
    .await
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct ListedAttempt {
    pub(crate) id: String,
    pub(crate) status: Status,
    #[schema(value_type = Option<pegboard_grader::Verdict>)]
    pub(crate) verdict: Option<String>,
    pub(crate) score: Option<f64>,
    /// The score out of 100, rounded as marks are.
    #[sqlx(rename = "score")]
    #[serde(serialize_with = "crate::score::serialize_percent")]
    pub(crate) percent: Option<f64>,
    pub(crate) purpose: Purpose,
    #[sqlx(try_from = "Flag")]
    pub(crate) late: bool,
    pub(crate) created_at: Timestamp,
    /// Which answer to its variant it was. Null where tries are not counted.
    pub(crate) try_number: Option<i64>,
}

/// Newest first.
pub(crate) async fn latest(db: &Db, author: &PersonId, slug: &str) -> Result<Vec<ListedAttempt>> {
    sql!(
        "SELECT id, status, verdict, score, late, created_at, try_number, purpose FROM attempts
         WHERE (student_id = {author} AND exercise = {slug}) OR (teacher_id = {author} AND exercise = {slug})
         ORDER BY id DESC LIMIT {limits::ATTEMPTS_LISTED}"
    )
    .all(db)
    .await
}

pub(crate) async fn delete_expired_of_guests(db: &Db) -> Result<()> {
    sql!(
        "DELETE FROM attempts WHERE student_id IS NULL AND teacher_id IS NULL
         AND created_at < {time::now() - limits::GUESTS_ATTEMPTS_KEPT}"
    )
    .run(db)
    .await
}

/// When a student first scored this much at an exercise.
pub(crate) async fn first_with_score(
    db: &Db,
    id: &StudentId,
    slug: &str,
    score: f64,
) -> Result<Option<Timestamp>> {
    sql!(
        "SELECT MIN(created_at) FROM attempts
         WHERE student_id = {id} AND exercise = {slug} AND score >= {score} AND counts = 1"
    )
    .value(db)
    .await
}
