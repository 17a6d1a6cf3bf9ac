//! Staged hints. They open in order, and a hint reaches the browser only once it is opened.

use serde::Serialize;
use utoipa::ToSchema;

use super::variants::Variant;
use super::{Error, Result, Visitor};
use crate::store::{self, Db, Who};

#[derive(Serialize, ToSchema)]
pub(crate) struct Hint {
    /// Counted from 1.
    number: u32,
    /// How many hints the exercise has.
    total: usize,
    /// Sanitised HTML.
    pub(crate) html: String,
}

/// A guest may open hints in any order, and nothing is recorded.
pub(crate) async fn open(
    db: &Db,
    visitor: &Visitor,
    exercise: &Variant,
    number: u32,
) -> Result<Hint> {
    let hint = numbered(exercise, number).ok_or(Error::NotFound)?;
    if let Some(who) = visitor.who() {
        // The count only grows, so a number that is allowed now is still allowed at the insert.
        let next = store::hints::opened(db, &who.id, exercise.slug()).await?.len() + 1;
        if number as usize > next {
            return Err(Error::Conflict(format!("Hints open one at a time. Hint {next} is next.")));
        }
        store::hints::insert(db, who, exercise.slug(), number).await?;
    }
    Ok(hint)
}

/// The hints that `who` has opened, as far as the exercise still has them.
pub(crate) async fn opened(db: &Db, who: &Who, exercise: &Variant) -> Result<Vec<Hint>> {
    let count = store::hints::opened(db, &who.id, exercise.slug()).await?.len();
    Ok((1..).take(count).map_while(|number| numbered(exercise, number)).collect())
}

fn numbered(exercise: &Variant, number: u32) -> Option<Hint> {
    let html = exercise.fill(exercise.served.hints_html.get(number.checked_sub(1)? as usize)?);
    Some(Hint { number, total: exercise.hints().len(), html })
}
