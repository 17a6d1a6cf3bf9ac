//! Copying an item, several items or a whole unit, from whatever source, into the browser.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::import::{Import, Importer};
use super::{Editing, checking, files, form, items, units};
use crate::limits::NAME_CHARS;
use crate::school::content::{About, HANOI, Item};
use crate::school::lessons::Lesson;
use crate::school::{Error, Result, School, Teacher};
use crate::store::revisions::{self, Files};
use crate::store::units::AuthoredUnit;
use crate::store::{self, ItemKey};

/// Copies the files that the item's page shows, and gives the new key. A lesson can embed only what is
/// in its unit, so its exercises are copied and published too.
pub(crate) async fn copy_item(
    school: &School,
    teacher: &Teacher,
    key: &ItemKey,
    unit: Option<&str>,
) -> Result<ItemKey> {
    let (opened, catalogue) =
        (items::open(&school.content, key).await?, school.content.catalogue());
    let mut editing = Editing::begin(&school.content, teacher).await?;
    let unit = units::chosen(&mut editing, unit).await?;
    editing.commit().await?;
    let mut files = opened.files.clone();
    if !key.is_lesson() {
        form::set_title(&mut files, &format!("{} (copy)", opened.title()))?;
    } else if let Ok((revision, _)) = checking::parse(&opened).await?
        && let Some(lesson) = revision.lesson()
    {
        let mut importer = Importer::new(school, teacher, unit.clone());
        let mut embedded = catalogue.select(lesson.exercise_keys());
        embedded.retain(|it| ![&*unit, HANOI].contains(&&*it.unit.slug));
        let new_keys = copy_served(&mut importer, embedded).await?;
        importer.publish().await?;
        embed_copies(lesson, &mut files, &new_keys);
    }
    items::add_named(&school.content, teacher, Some(&unit), key, files).await
}

/// Copies the unit's published items into a new unit, and publishes them.
pub(crate) async fn copy_unit(school: &School, teacher: &Teacher, slug: &str) -> Result<Import> {
    school.workers.rates.run(&teacher.id)?;
    let catalogue = school.content.catalogue();
    let unit = catalogue.unit(slug).ok_or(Error::NotFound)?;
    let originals: Vec<_> = catalogue.items_of(unit).collect();
    items::require_room(originals.len())?;
    let title = format!("{:.*} (copy)", NAME_CHARS - 7, unit.title);
    let mut editing = Editing::begin(&school.content, teacher).await?;
    let slug = units::add(&mut editing, &title, None).await?;
    if *unit.about != About::default() {
        let manifest = unit.about.to_manifest(&title)?;
        store::units::update(
            &mut editing.tx,
            &AuthoredUnit { slug: slug.clone(), title, manifest },
        )
        .await?;
    }
    editing.commit().await?;
    copy_in_order(Importer::new(school, teacher, slug), originals).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Picks {
    /// Published items of any units, each an exercise's slug or `lessons/SLUG`.
    items: Vec<ItemKey>,
    /// The slug of a unit that you may change. Without it, they go into a new unit.
    unit: Option<String>,
    /// The new unit's title.
    title: Option<String>,
}

/// Copies the items to the end of one unit, in the order given, and publishes them. A lesson brings the exercises that
/// it embeds.
pub(crate) async fn copy_picks(school: &School, teacher: &Teacher, picks: Picks) -> Result<Import> {
    school.workers.rates.run(&teacher.id)?;
    items::require_room(picks.items.len())?;
    let (catalogue, unit) = (school.content.catalogue(), picks.unit.filter(|it| !it.is_empty()));
    let mut originals: Vec<&Item> = Vec::new();
    for key in &picks.items {
        let absent = || Error::Invalid(format!("There is no published item called {key}."));
        let item = catalogue.item(key).ok_or_else(absent)?;
        let mut embedded =
            catalogue.select(item.lesson().into_iter().flat_map(Lesson::exercise_keys));
        embedded.retain(|it| it.unit.slug != HANOI && Some(&it.unit.slug) != unit.as_ref());
        for item in [item].into_iter().chain(embedded) {
            if originals.iter().all(|it| it.key != item.key) {
                originals.push(item);
            }
        }
    }
    if originals.is_empty() {
        return Err(Error::invalid("Tick at least one exercise or lesson."));
    }
    let mut editing = Editing::begin(&school.content, teacher).await?;
    let slug = match (unit, picks.title.filter(|it| !it.trim().is_empty())) {
        (Some(slug), _) => units::own(&mut editing, &slug).await?.slug,
        (None, Some(title)) => units::add(&mut editing, &title, None).await?,
        (None, None) => return Err(Error::invalid("Give the new unit a title.")),
    };
    editing.commit().await?;
    copy_in_order(Importer::new(school, teacher, slug), originals).await
}

async fn copy_in_order(mut importer: Importer<'_>, originals: Vec<&Item>) -> Result<Import> {
    let new_keys = copy_served(&mut importer, originals.clone()).await?;
    let order: Vec<_> = originals.iter().filter_map(|it| new_keys.get(&it.key).cloned()).collect();
    importer.arrange(&order).await?;
    importer.publish().await
}

/// Gives the key of each copy, by the key of its original.
async fn copy_served(
    importer: &mut Importer<'_>,
    mut items: Vec<&Item>,
) -> Result<HashMap<ItemKey, ItemKey>> {
    // The exercises go first, so that the lessons can embed their copies.
    items.sort_by_key(|it| it.key.is_lesson());
    let mut new_keys = HashMap::new();
    for item in items {
        let mut files = revisions::by_id(&importer.school.db, &item.id).await?.1;
        if let Some(lesson) = item.lesson() {
            embed_copies(lesson, &mut files, &new_keys);
        }
        let new = importer.add_named(item.title(), &item.key, files).await?;
        new_keys.extend(new.map(|new| (item.key.clone(), new)));
    }
    Ok(new_keys)
}

fn embed_copies(lesson: &Lesson, files: &mut Files, new_keys: &HashMap<ItemKey, ItemKey>) {
    let lines =
        files::text(files, &lesson.file).split_inclusive('\n').zip(1..).map(|(line, number)| {
            let embed = lesson.embedded().find(|(_, at)| *at == number);
            let new = embed.and_then(|(slug, _)| new_keys.get(&ItemKey::Exercise(slug.into())));
            new.map_or_else(|| line.to_owned(), |new| format!("::exercise {new}\n"))
        });
    let text: String = lines.collect();
    files.insert(lesson.file.clone(), text.into());
}
