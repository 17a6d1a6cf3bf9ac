//! What a teacher writes to a student about an exercise.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::access::{self, Teacher};
use crate::app::App;
use crate::db::{self, Db, sql};
use crate::error::{Error, Result};

const MAX_REMARK_CHARS: usize = 2000;
const MAX_COMMENTS_EACH: i64 = 1000;

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Comment {
    pub(super) id: String,
    pub(super) exercise: String,
    /// The author's name. Null once their account is gone.
    pub(super) teacher: Option<String>,
    #[serde(serialize_with = "super::wire::time")]
    #[schema(value_type = String, format = DateTime)]
    pub(super) created_at: i64,
    pub(super) text: String,
}

/// Oldest first.
pub(super) async fn of_student(db: &Db, student_id: &str) -> Result<Vec<Comment>> {
    sql!(
        "SELECT c.id, c.exercise, t.name AS teacher, c.created_at, c.text
         FROM comments c LEFT JOIN teachers t ON t.id = c.teacher_id WHERE c.student_id = $1 ORDER BY c.id",
        student_id,
    )
    .all(db)
    .await
}

/// Checks a comment or a reason. `what` names it in a refusal.
pub(super) fn checked<'a>(text: &'a str, what: &str) -> Result<&'a str> {
    match text.trim() {
        "" => Err(Error::Invalid(format!("Write a {what} first."))),
        text if text.chars().count() > MAX_REMARK_CHARS => {
            Err(Error::Invalid(format!("A {what} can have {MAX_REMARK_CHARS} characters at most.")))
        }
        text => Ok(text),
    }
}

pub(crate) async fn add(
    db: &Db,
    teacher: &Teacher,
    student_id: &str,
    slug: &str,
    text: &str,
) -> Result<Comment> {
    let comment = Comment {
        id: db::new_id(),
        exercise: slug.to_owned(),
        teacher: Some(teacher.name.clone()),
        created_at: db::now(),
        text: checked(text, "comment")?.to_owned(),
    };
    let added = sql!(
        "INSERT INTO comments (id, student_id, exercise, teacher_id, created_at, text)
         SELECT $1, $2, $3, $4, $5, $6 WHERE (SELECT COUNT(*) FROM comments WHERE student_id = $2) < $7",
        comment.id,
        student_id,
        slug,
        teacher.id,
        comment.created_at,
        comment.text,
        MAX_COMMENTS_EACH,
    );
    match added.run(db).await? {
        0 => Err(Error::Conflict(format!(
            "A student can have {MAX_COMMENTS_EACH} comments. Delete some."
        ))),
        _ => Ok(comment),
    }
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewComment {
    /// Plain text.
    text: String,
}

/// Write a comment that the student sees beside the exercise
#[utoipa::path(post, path = "/students/{id}/exercises/{slug}/comments", tag = "progress", responses((status = 201, body = Comment)))]
pub(crate) async fn add_comment(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
    Json(new): Json<NewComment>,
) -> Result<(StatusCode, Json<Comment>)> {
    access::student(&app.db, &teacher, &id).await?;
    app.exercise(&slug)?;
    Ok((StatusCode::CREATED, Json(add(&app.db, &teacher, &id, &slug, &new.text).await?)))
}

/// Delete a comment
#[utoipa::path(delete, path = "/students/{id}/comments/{comment_id}", tag = "progress", responses((status = 204)))]
pub(crate) async fn delete_comment(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, comment_id)): Path<(String, String)>,
) -> Result<StatusCode> {
    access::student(&app.db, &teacher, &id).await?;
    match sql!("DELETE FROM comments WHERE id = $1 AND student_id = $2", comment_id, id)
        .run(&app.db)
        .await?
    {
        0 => Err(Error::NotFound),
        _ => Ok(StatusCode::NO_CONTENT),
    }
}
