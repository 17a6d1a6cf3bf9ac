//! What a teacher writes to a student about an exercise.

use crate::limits;
use crate::school::{Error, Result, Teacher};
use crate::store::{self, Comment, Db, StudentId, Tx, ids};
use crate::time;

const MAX_REMARK_CHARS: usize = 2000;

/// Checks a comment or a reason. `what` names it in a refusal.
pub(crate) fn checked<'a>(text: &'a str, what: &str) -> Result<&'a str> {
    match text.trim() {
        "" => Err(Error::Invalid(format!("Write a {what} first."))),
        text if text.chars().count() > MAX_REMARK_CHARS => {
            Err(Error::Invalid(format!("A {what} can have {MAX_REMARK_CHARS} characters at most.")))
        }
        text => Ok(text),
    }
}

pub(crate) fn new(teacher: &Teacher, slug: &str, text: &str) -> Result<Comment> {
    Ok(Comment {
        id: ids::generate().into(),
        exercise: slug.to_owned(),
        teacher: Some(teacher.name.clone()),
        created_at: time::now(),
        text: checked(text, "comment")?.to_owned(),
        is_new: true,
        ..Comment::default()
    })
}

pub(crate) async fn insert(
    tx: &mut Tx,
    by: &Teacher,
    student_id: &StudentId,
    comment: &Comment,
) -> Result<()> {
    if !store::comments::insert(tx, student_id, &by.id, comment).await? {
        let most = limits::COMMENTS_EACH;
        return Err(Error::Conflict(format!("A student can have {most} comments. Delete some.")));
    }
    Ok(())
}

/// The student sees it without a release.
pub(crate) async fn add(
    db: &Db,
    teacher: &Teacher,
    student_id: &StudentId,
    slug: &str,
    text: &str,
) -> Result<Comment> {
    let (comment, mut tx) = (new(teacher, slug, text)?, db.write().await?);
    insert(&mut tx, teacher, student_id, &comment).await?;
    tx.commit().await?;
    Ok(comment)
}
