//! A score that a teacher sets by hand. No attempt, due date or regrade changes it.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::school::progress::comments;
use crate::school::{Error, Result, Teacher};
use crate::store::{self, Db, Override, Student};
use crate::time;

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewOverride {
    /// From 0 to 1.
    score: f64,
    /// The student sees it.
    reason: String,
}

pub(crate) async fn set(
    db: &Db,
    teacher: &Teacher,
    student: &Student,
    slug: &str,
    new: NewOverride,
) -> Result<Override> {
    if !(0.0..=1.0).contains(&new.score) {
        return Err(Error::invalid("A score runs from 0 to 1, which is 100%."));
    }
    let set = Override {
        exercise: slug.to_owned(),
        // Adding zero turns a negative zero into a plain one.
        score: new.score + 0.0,
        reason: comments::checked(&new.reason, "reason")?.to_owned(),
        teacher: Some(teacher.name.clone()),
        created_at: time::now(),
    };
    let mut tx = db.write().await?;
    store::marks::set_override(&mut tx, &student.id, &teacher.id, &set).await?;
    tx.commit().await?;
    Ok(set)
}

pub(crate) async fn delete(db: &Db, student: &Student, slug: &str) -> Result<()> {
    let mut tx = db.write().await?;
    store::marks::delete_override(&mut tx, &student.id, slug).await?;
    Ok(tx.commit().await?)
}
