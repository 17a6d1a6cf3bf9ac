//! Copying an item or a whole unit, from whatever source, into the browser.

use std::collections::HashMap;

use super::import::{Import, Importer};
use super::{files, form, is_lesson, items, slug_in, units};
use crate::limits::NAME_CHARS;
use crate::school::content::{Catalogue, Item};
use crate::school::{Error, Result, School, Teacher};
use crate::store::revisions::{self, Files};

/// Copies what is served, or the working copy of what has never been published. Gives the new key.
pub(crate) async fn copy_item(
    school: &School,
    teacher: &Teacher,
    key: &str,
    unit: Option<&str>,
) -> Result<String> {
    let opened = items::open(school, key).await?;
    let mut files = match opened.copy.and_then(|copy| copy.revision_id) {
        Some(id) => revisions::by_id(&school.db, &id).await?.1,
        None => opened.files,
    };
    let title = format!("{} (copy)", files::title(key, &files));
    if !is_lesson(key) {
        form::set_title(&mut files, &title)?;
    }
    items::add_named(school, teacher, unit, [key, slug_in(key)], files).await
}

/// Copies and publishes all that the unit serves.
pub(crate) async fn copy_unit(school: &School, teacher: &Teacher, slug: &str) -> Result<Import> {
    school.rates.run(&teacher.id)?;
    let catalogue = school.catalogue();
    let unit = catalogue.unit(slug).ok_or(Error::NotFound)?;
    let originals: Vec<_> = catalogue.items_of(unit).collect();
    items::require_room(originals.len())?;
    let title = format!("{:.*} (copy)", NAME_CHARS - 7, unit.title);
    let mut importer =
        Importer::new(school, teacher, units::create(school, teacher, &title).await?);

    // The exercises go first, so that the lessons can embed their copies.
    let mut new_keys = HashMap::new();
    let (lessons, exercises): (Vec<&Item>, Vec<&Item>) =
        originals.iter().partition(|it| is_lesson(&it.key));
    for item in exercises.into_iter().chain(lessons) {
        let mut files = revisions::by_id(&school.db, &item.id).await?.1;
        embed_copies(&catalogue, &item.key, &mut files, &new_keys);
        let new = importer.add_named(item.title(), [&item.key, slug_in(&item.key)], files).await?;
        new_keys.extend(new.map(|new| (item.key.as_str(), new)));
    }
    let order: Vec<_> = originals.iter().filter_map(|it| new_keys.get(&*it.key).cloned()).collect();
    importer.arrange(&order).await?;
    importer.publish().await
}

fn embed_copies(
    catalogue: &Catalogue,
    key: &str,
    files: &mut Files,
    new_keys: &HashMap<&str, String>,
) {
    let Some(lesson) = catalogue.item(key).and_then(|item| item.lesson()) else { return };
    let lines =
        files::text(files, &lesson.file).split_inclusive('\n').zip(1..).map(|(line, number)| {
            let embed = lesson.embedded().find(|(_, at)| *at == number);
            let new = embed.and_then(|(slug, _)| new_keys.get(slug));
            new.map_or_else(|| line.to_owned(), |new| format!("::exercise {new}\n"))
        });
    let text: String = lines.collect();
    files.insert(lesson.file.clone(), text.into());
}
