//! Moving an item within its unit or to another, and deleting it.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{begin, commit, items, units};
use crate::school::content::{Catalogue, Item};
use crate::school::work::placing;
use crate::school::{Content, Error, Result, Teacher};
use crate::store::working_copies::{self, WorkingCopy};
use crate::store::{ItemKey, Tx};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Position {
    /// The slug of a unit that you may change. Left out, the item stays in its own.
    unit: Option<String>,
    /// Counted from 0. Left out, the item comes last.
    index: Option<usize>,
}

/// The item stays set, with its dates, in the classes that have it. The move sets it for no other class.
pub(crate) async fn move_to(
    content: &Content,
    teacher: &Teacher,
    key: &ItemKey,
    to: Position,
) -> Result<()> {
    let (mut tx, catalogue) = (begin(&content.db).await?, content.catalogue());
    let copy = own(&mut tx, &catalogue, teacher, key).await?;
    let unit =
        units::chosen(&mut tx, &catalogue, teacher, Some(to.unit.as_ref().unwrap_or(&copy.unit)))
            .await?;
    if unit != copy.unit {
        let embeds_from_unit =
            |lesson: &Item| others_in_unit(&catalogue, lesson).any(|it| lesson.embeds(it));
        if catalogue.item(key).is_some_and(embeds_from_unit) {
            return Err(Error::Conflict(
                "This lesson embeds exercises of its unit. Take them out of it and publish it first.".into(),
            ));
        }
        require_not_embedded(&catalogue, key)?;
        if copy.revision_id.is_some() {
            placing::detach(&mut tx, key, &copy.unit).await?;
            placing::hold_back(&mut tx, key, &unit).await?;
        }
    }
    let others = working_copies::of_unit(&mut tx, &unit).await?.into_iter().map(|it| it.item);
    let mut keys: Vec<_> = others.filter(|other| other != key).collect();
    keys.insert(to.index.unwrap_or(usize::MAX).min(keys.len()), key.clone());
    items::require_room(keys.len())?;
    working_copies::arrange(&mut tx, &unit, &keys).await?;
    commit(content, tx).await
}

pub(crate) async fn delete(content: &Content, teacher: &Teacher, key: &ItemKey) -> Result<()> {
    let (mut tx, catalogue) = (begin(&content.db).await?, content.catalogue());
    let copy = own(&mut tx, &catalogue, teacher, key).await?;
    units::require_unused(&mut tx, &copy).await?;
    require_not_embedded(&catalogue, key)?;
    working_copies::delete(&mut tx, key).await?;
    commit(content, tx).await
}

async fn own(
    tx: &mut Tx,
    catalogue: &Catalogue,
    teacher: &Teacher,
    key: &ItemKey,
) -> Result<WorkingCopy> {
    match working_copies::find(&mut *tx, key).await?.filter(|it| !catalogue.replaces(&it.unit, key))
    {
        Some(copy) if units::may_change(tx, teacher, &copy.unit).await? => Ok(copy),
        Some(_) => Err(units::not_an_author()),
        None if catalogue.item(key).is_some() => Err(units::read_only()),
        None => Err(Error::NotFound),
    }
}

fn require_not_embedded(catalogue: &Catalogue, key: &ItemKey) -> Result<()> {
    let Some(item) = catalogue.item(key) else { return Ok(()) };
    match others_in_unit(catalogue, item).find(|other| other.embeds(item)) {
        Some(lesson) => Err(Error::Conflict(format!(
            "The lesson “{}” embeds this exercise. Take it out of that and publish the lesson first.",
            lesson.title()
        ))),
        None => Ok(()),
    }
}

fn others_in_unit<'a>(catalogue: &'a Catalogue, item: &'a Item) -> impl Iterator<Item = &'a Item> {
    catalogue.items_of(&item.unit).filter(|other| other.key != item.key)
}
