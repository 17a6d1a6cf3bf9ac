//! Brings many items into one unit, publishes those that pass `check`, and reports on each.

use std::time::Instant;

use serde::Serialize;
use utoipa::ToSchema;

use super::checking::Remark;
use super::{Editing, items, publishing};
use crate::limits::IMPORT_CHECKS;
use crate::school::content::id_of;
use crate::school::{Error, Result, School, Teacher};
use crate::store::ItemKey;
use crate::store::revisions::Files;
use crate::store::working_copies;

#[derive(Serialize, ToSchema)]
#[schema(as = ContentImport)]
pub(crate) struct Import {
    /// The unit's slug. Null if nothing could be carried over.
    pub(super) unit: Option<String>,
    pub(super) items: Vec<ImportedItem>,
}

impl Import {
    /// Adds a note to the item of this name, or else to the first.
    pub(super) fn remark(&mut self, name: &str, note: String) {
        let at = self.items.iter().position(|it| it.name == name).unwrap_or(0);
        if let Some(item) = self.items.get_mut(at) {
            item.reasons.push(note);
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ImportedItem {
    /// What the upload called it.
    name: String,
    /// An exercise's slug, or `lessons/SLUG`. Null if it was left out.
    item: Option<ItemKey>,
    outcome: ImportOutcome,
    /// Why it is not published, or what to know of it.
    reasons: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ImportOutcome {
    Published,
    /// It is served just so already.
    Unchanged,
    /// It is kept as a working copy.
    Unpublished,
    LeftOut,
}

impl ImportedItem {
    fn new(name: &str, item: Option<ItemKey>, outcome: ImportOutcome) -> Self {
        Self { name: name.into(), item, outcome, reasons: Vec::new() }
    }

    pub(super) fn left_out(name: &str, reason: String) -> Self {
        Self { reasons: vec![reason], ..Self::new(name, None, ImportOutcome::LeftOut) }
    }
}

pub(super) struct Importer<'a> {
    pub(super) school: &'a School,
    /// The caller has checked that this teacher may change the unit.
    pub(super) teacher: &'a Teacher,
    unit: String,
    items: Vec<ImportedItem>,
    began: Instant,
}

impl<'a> Importer<'a> {
    pub(super) fn new(school: &'a School, teacher: &'a Teacher, unit: String) -> Self {
        Self { school, teacher, unit, items: Vec::new(), began: Instant::now() }
    }

    /// No new check starts after `IMPORT_CHECKS`, so that the request ends.
    pub(super) fn has_time(&self) -> bool {
        self.began.elapsed() < IMPORT_CHECKS
    }

    pub(super) fn leave_out(&mut self, name: &str, reason: String) {
        self.items.push(ImportedItem::left_out(name, reason));
    }

    /// Keeps the item that was added last from being published.
    pub(super) fn hold_last(&mut self, reason: String) {
        if let Some(last) = self.items.last_mut() {
            last.reasons.push(reason);
        }
    }

    /// Adds an item with [`items::add_named`] and records the outcome. Returns `None` if the item is left out.
    pub(super) async fn add_named(
        &mut self,
        name: &str,
        like: &ItemKey,
        files: Files,
    ) -> Result<Option<ItemKey>> {
        let Self { school, teacher, unit, .. } = self;
        let added = items::add_named(&school.content, teacher, Some(unit), like, files).await;
        self.note(name, added.map(|key| (key, ImportOutcome::Unpublished)))
    }

    /// Adds an item under exactly this key, or replaces the unit's item of that key.
    pub(super) async fn put(&mut self, key: &ItemKey, files: &Files) -> Result<()> {
        let outcome = self.try_put(key, files).await;
        self.note(&key.to_string(), outcome.map(|outcome| (key.clone(), outcome))).map(drop)
    }

    async fn try_put(&self, key: &ItemKey, files: &Files) -> Result<ImportOutcome> {
        let (Self { school, teacher, unit, .. }, id) = (self, id_of(key, files));
        if working_copies::find(&school.db, key).await?.is_some_and(|it| it.unit == *unit) {
            let opened = items::open(&school.content, key).await?;
            let copy = opened.for_change(&school.db, teacher, None).await?;
            if copy.revision_id.as_ref() == Some(&id) {
                return Ok(ImportOutcome::Unchanged);
            }
            if copy.has_own_work() && opened.files != *files {
                return Err(Error::Conflict(format!(
                    "{} has changed it in the browser, and not published that. Publish, restore or delete it first.",
                    copy.saved_by
                )));
            }
            opened.replace(&school.db, teacher, files).await?;
        } else {
            let mut editing = Editing::begin(&school.content, teacher).await?;
            items::add(&mut editing, unit, key, files).await?;
            editing.commit().await?;
        }
        working_copies::note_upload(&school.db, key, &id).await?;
        Ok(ImportOutcome::Unpublished)
    }

    fn note(
        &mut self,
        name: &str,
        added: Result<(ItemKey, ImportOutcome)>,
    ) -> Result<Option<ItemKey>> {
        match added {
            Ok((key, outcome)) => {
                self.items.push(ImportedItem::new(name, Some(key.clone()), outcome));
                Ok(Some(key))
            }
            Err(Error::Invalid(reason) | Error::Conflict(reason) | Error::TooLarge(reason)) => {
                self.leave_out(name, reason);
                Ok(None)
            }
            Err(failure) => Err(failure),
        }
    }

    /// Puts the listed items in this order. The unit's other items keep their places.
    pub(super) async fn arrange(&self, order: &[ItemKey]) -> Result<()> {
        let mut editing = Editing::begin(&self.school.content, self.teacher).await?;
        let copies = working_copies::of_unit(&mut editing.tx, &self.unit).await?;
        let mut next = order.iter().filter(|key| copies.iter().any(|it| it.item == **key));
        let keys = copies.iter().map(|it| &it.item);
        let keys = keys.filter_map(|key| if order.contains(key) { next.next() } else { Some(key) });
        let keys: Vec<_> = keys.cloned().collect();
        working_copies::arrange(&mut editing.tx, &self.unit, &keys).await?;
        editing.commit().await
    }

    /// Exercises go before the lessons that may embed them.
    pub(super) async fn publish(mut self) -> Result<Import> {
        let mut items = std::mem::take(&mut self.items);
        let is_waiting = |it: &&mut ImportedItem| {
            it.outcome == ImportOutcome::Unpublished && it.reasons.is_empty()
        };
        let mut waiting: Vec<_> = items.iter_mut().filter(is_waiting).collect();
        waiting.sort_by_key(|it| it.item.as_ref().is_some_and(ItemKey::is_lesson));
        for item in waiting {
            let Some(key) = item.item.as_ref().filter(|_| self.has_time()) else {
                item.reasons.push(OUT_OF_TIME.into());
                continue;
            };
            let opened = items::open(&self.school.content, key).await?;
            match publishing::check_and_serve(self.school, self.teacher, &opened, false).await? {
                Ok(published) => {
                    item.outcome = ImportOutcome::Published;
                    let note = "Its tests have changed, so classes with attempts at it are offered a regrade.";
                    item.reasons.extend(published.marks_could_change.then(|| note.into()));
                }
                Err(checked) => item.reasons.extend(checked.problems.iter().map(Remark::sentence)),
            }
        }
        Ok(Import { unit: Some(self.unit), items })
    }
}

const OUT_OF_TIME: &str = "There was no time left to check it. Open it and press Publish.";
