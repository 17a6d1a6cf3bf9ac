//! Making a working copy the revision that is served.

use serde::Serialize;
use utoipa::ToSchema;

use super::Editing;
use super::checking::{self, Checked};
use super::items::{self, Opened};
use crate::school::content::{Catalogue, Revision};
use crate::school::work::placing;
use crate::school::{Content, Error, Result, School, Teacher, classes, regrade};
use crate::store::revisions;
use crate::store::{Class, ItemKey, working_copies};

#[derive(Serialize, ToSchema)]
pub(crate) struct Published {
    /// The id of the revision that is now served.
    revision: String,
    /// Whether it tests otherwise than the one before. No mark changes until a regrade is applied.
    pub(super) marks_could_change: bool,
    /// The ids of your classes that have attempts to regrade.
    regrade_classes: Vec<String>,
    #[serde(flatten)]
    checked: Checked,
}

/// `Err` holds the problems that `check` found. Nothing is published then.
pub(crate) type Outcome = Result<Published, Checked>;

pub(crate) async fn publish(
    school: &School,
    teacher: &Teacher,
    key: &ItemKey,
    base: Option<&str>,
) -> Result<Outcome> {
    let opened = items::open(&school.content, key).await?;
    opened.for_change(&school.db, teacher, base).await?;
    school.workers.rates.run(&teacher.id)?;
    check_and_serve(school, teacher, &opened, true).await
}

/// The caller must have checked that the teacher may change the item.
pub(super) async fn check_and_serve(
    school: &School,
    teacher: &Teacher,
    opened: &Opened,
    seeks_gaps: bool,
) -> Result<Outcome> {
    let (key, catalogue) = (&opened.key, school.content.catalogue());
    let (checked, sound) = checking::examine(school, teacher, opened, seeks_gaps).await?;
    let Some((revision, files)) = sound else { return Ok(Err(checked)) };
    revisions::insert(&school.db, &[(&revision.id, &revision.key, &files)]).await?;

    let mut editing = Editing::begin(&school.content, teacher).await?;
    let before = working_copies::find(&mut editing.tx, key).await?.ok_or(Error::NotFound)?;
    if before.revision_id.is_none() {
        if school.content.catalogue().item(key).is_some() {
            return Err(Error::Conflict(format!(
                "The server’s folder now has a {key} too. Make a copy of yours, which gets another slug."
            )));
        }
        placing::hold_back(&mut editing.tx, key, &before.unit).await?;
    }
    if !working_copies::publish(&mut editing.tx, key, &opened.hash(), &revision.id).await? {
        return Err(items::changed_meanwhile());
    }
    if before.revision_id.as_ref() != Some(&revision.id) {
        working_copies::add_publication(&mut editing.tx, key, &revision.id, &teacher.name).await?;
    }
    editing.commit().await?;

    let classes = classes_to_regrade(&school.content, teacher, key).await?;
    Ok(Ok(Published {
        revision: revision.id.to_string(),
        marks_could_change: could_change_marks(&catalogue, &revision),
        regrade_classes: classes.iter().map(|class| class.id.to_string()).collect(),
        checked,
    }))
}

/// Whether the revision's tests differ from those of the one that is served.
pub(super) fn could_change_marks(catalogue: &Catalogue, revision: &Revision) -> bool {
    let both = catalogue.item(&revision.key).and_then(|it| it.exercise()).zip(revision.exercise());
    both.is_some_and(|(served, new)| served.version() != new.version())
}

pub(crate) async fn classes_to_regrade(
    content: &Content,
    teacher: &Teacher,
    key: &ItemKey,
) -> Result<Vec<Class>> {
    let (catalogue, mut found) = (content.catalogue(), Vec::new());
    let Some(exercise) = catalogue.item(key).and_then(|it| it.exercise()) else { return Ok(found) };
    for class in classes::by_name(&content.db, teacher).await? {
        if regrade::is_needed(&content.db, &class, exercise).await? {
            found.push(class);
        }
    }
    Ok(found)
}
