//! Moving an item within its unit or to another, and deleting it.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Editing, items, units};
use crate::school::content::{Catalogue, Item};
use crate::school::work::placing;
use crate::school::{Content, Error, Result, Teacher};
use crate::store::ItemKey;
use crate::store::working_copies::{self, WorkingCopy};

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
    let mut editing = Editing::begin(content, teacher).await?;
    let copy = own(&mut editing, key).await?;
    let unit = units::chosen(&mut editing, Some(to.unit.as_ref().unwrap_or(&copy.unit))).await?;
    if unit != copy.unit {
        let catalogue = &editing.catalogue;
        let embeds_from_unit =
            |lesson: &Item| others_in_unit(catalogue, lesson).any(|it| lesson.embeds(it));
        if catalogue.item(key).is_some_and(embeds_from_unit) {
            return Err(Error::conflict(
                "This lesson embeds exercises of its unit. Take them out of it and publish it first.",
            ));
        }
        require_not_embedded(catalogue, key)?;
        if copy.revision_id.is_some() {
            placing::detach(&mut editing.tx, key, &copy.unit).await?;
            placing::hold_back(&mut editing.tx, key, &unit).await?;
        }
    }
    let others =
        working_copies::of_unit(&mut editing.tx, &unit).await?.into_iter().map(|it| it.item);
    let mut keys: Vec<_> = others.filter(|other| other != key).collect();
    keys.insert(to.index.unwrap_or(usize::MAX).min(keys.len()), key.clone());
    items::require_room(keys.len())?;
    working_copies::arrange(&mut editing.tx, &unit, &keys).await?;
    editing.commit().await
}

pub(crate) async fn delete(content: &Content, teacher: &Teacher, key: &ItemKey) -> Result<()> {
    let mut editing = Editing::begin(content, teacher).await?;
    let copy = own(&mut editing, key).await?;
    units::require_unused(&mut editing.tx, &copy).await?;
    require_not_embedded(&editing.catalogue, key)?;
    working_copies::delete(&mut editing.tx, key).await?;
    editing.commit().await
}

async fn own(editing: &mut Editing<'_>, key: &ItemKey) -> Result<WorkingCopy> {
    let Editing { tx, catalogue, teacher, .. } = editing;
    let copy = working_copies::find(&mut *tx, key).await?;
    match copy.filter(|it| !catalogue.replaces(&it.unit, key)) {
        Some(copy) => units::require_author(tx, teacher, &copy.unit).await.map(|()| copy),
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
