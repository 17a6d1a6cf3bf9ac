//! Makes the unit that a zip holds, or brings it up to date.

use tokio::task::spawn_blocking;

use super::unpack::Unpacked;
use crate::school::authoring::import::{Import, Importer};
use crate::school::authoring::{Editing, units};
use crate::school::content::id_of;
use crate::school::{Error, Result, School, Teacher, clean_name};
use crate::store::units::AuthoredUnit;
use crate::store::{self, Db, working_copies};

/// If the zip would replace newer work and `may_replace` is false, nothing changes and the inner error lists that work.
pub(crate) async fn upload(
    school: &School,
    teacher: &Teacher,
    zip: Vec<u8>,
    may_replace: bool,
) -> Result<Result<Import, Vec<String>>> {
    school.workers.rates.run(&teacher.id)?;
    let unpacked = spawn_blocking(move || Unpacked::read(&zip)).await??;
    let slug = unit_for(&school.db, &unpacked).await?;
    let newer = newer_work(&school.db, &slug, &unpacked).await?;
    let Unpacked { manifest, title, items, strays, doubtful, .. } = unpacked;

    let mut editing = Editing::begin(&school.content, teacher).await?;
    let is_stored = store::units::find(&mut editing.tx, &slug).await?.is_some();
    let is_new = !is_stored && !editing.catalogue.is_read_only(&slug);
    if is_new {
        units::add(&mut editing, &title, Some(&slug)).await?;
    }
    units::own(&mut editing, &slug).await.map_err(|refusal| match refusal {
        Error::Forbidden(why) => {
            Error::Forbidden(format!("There is already a unit called {slug}. {why}"))
        }
        failure => failure,
    })?;
    if !newer.is_empty() && !may_replace {
        return Ok(Err(newer));
    }
    let unit = AuthoredUnit { slug: slug.clone(), title, manifest };
    store::units::update(&mut editing.tx, &unit).await?;
    editing.commit().await?;

    let mut importer = Importer::new(school, teacher, slug.clone());
    let missing = "It is listed in unit.toml, but is not in the zip.";
    for (key, files) in &items {
        match files.is_empty() {
            true => importer.leave_out(&key.to_string(), missing.into()),
            false => importer.put(key, files).await?,
        }
    }
    strays.into_iter().for_each(|(name, reason)| importer.leave_out(&name, reason));
    importer.arrange(&Vec::from_iter(items.iter().map(|(key, _)| key.clone()))).await?;
    let mut import = importer.publish().await?;
    for path in doubtful {
        let note = format!(
            "The zip does not say which alphabet its names are in, and one was read as {path}. If \
             that is wrong, rename it under Files."
        );
        import.remark(path.split('/').next().unwrap_or_default(), note);
    }
    if is_new && !items.is_empty() && working_copies::of_unit(&school.db, &slug).await?.is_empty() {
        units::delete(&school.content, teacher, &slug).await?;
        import.unit = None;
        import
            .remark("", "To update a unit that is here, give the folder that unit’s name.".into());
    }
    Ok(Ok(import))
}

/// A folder such as `lists 2` or `lists-main` is the unit `lists`, if most of its items are there.
async fn unit_for(db: &Db, Unpacked { slug, items, .. }: &Unpacked) -> Result<String> {
    let units = store::units::all(db).await?;
    if units.iter().all(|unit| unit.slug != *slug) {
        for unit in units.into_iter().filter(|unit| slug.starts_with(&format!("{}-", unit.slug))) {
            let copies = working_copies::of_unit(db, &unit.slug).await?;
            let shared =
                copies.iter().filter(|copy| items.iter().any(|(key, _)| *key == copy.item));
            if shared.count() * 2 > items.len() {
                return Ok(unit.slug);
            }
        }
    }
    Ok(slug.clone())
}

/// The titles of the work that the zip would undo: items of which it has an earlier revision, and changes published in
/// the browser that no zip contains.
async fn newer_work(db: &Db, slug: &str, zip: &Unpacked) -> Result<Vec<String>> {
    let Some(unit) = store::units::find(db, slug).await? else { return Ok(Vec::new()) };
    let uploaded = unit.manifest.parse::<toml::Table>().ok();
    let uploaded_title = uploaded.and_then(|it| clean_name(it.get("title")?.as_str()?).ok());
    let is_renamed = unit.title != zip.title && uploaded_title.as_ref() != Some(&unit.title);
    let mut newer = Vec::from_iter(is_renamed.then(|| format!("The unit’s title, {}", unit.title)));
    let copies = working_copies::of_unit(db, slug).await?;
    for copy in copies.into_iter().filter(|it| it.is_published()) {
        let Some((key, files)) = zip.items.iter().find(|it| it.0 == copy.item) else { continue };
        let id = id_of(key, files);
        if files.is_empty() || copy.revision_id.as_ref() == Some(&id) {
            continue;
        }
        let earlier = working_copies::publications(db, key).await?;
        if !copy.is_in_a_zip() || earlier.iter().any(|it| it.revision_id == id) {
            newer.push(copy.title);
        }
    }
    Ok(newer)
}
