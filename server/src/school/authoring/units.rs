//! Units that are made in the browser, and who may change them.

use super::{begin, commit, slugs};
use crate::limits::UNITS;
use crate::school::accounts::teachers;
use crate::school::content::Catalogue;
use crate::school::work::placing;
use crate::school::{Content, Error, Result, Teacher, clean_name};
use crate::store::units::{self, AuthoredUnit};
use crate::store::{On, TeacherId, Tx, working_copies};

pub(super) fn read_only() -> Error {
    Error::Forbidden(
        "This is built in, or comes from the server’s folder, so it cannot be changed here. Make a copy.".into(),
    )
}

pub(super) async fn may_change(
    on: impl Into<On<'_>>,
    teacher: &Teacher,
    unit: &str,
) -> Result<bool> {
    Ok(teacher.is_admin || units::authors(on, unit).await?.iter().any(|it| it.id == teacher.id))
}

/// The unit, if the teacher may change it.
pub(super) async fn own(
    tx: &mut Tx,
    catalogue: &Catalogue,
    teacher: &Teacher,
    slug: &str,
) -> Result<AuthoredUnit> {
    if catalogue.is_read_only(slug) {
        return Err(read_only());
    }
    let unit = units::find(&mut *tx, slug).await?.ok_or(Error::NotFound)?;
    match may_change(tx, teacher, slug).await? {
        true => Ok(unit),
        false => Err(not_an_author()),
    }
}

pub(super) fn not_an_author() -> Error {
    Error::Forbidden(
        "Only its authors and the administrator can change this. You can make a copy.".into(),
    )
}

/// The slug of the unit for a new item: the one asked for, or else the teacher's default unit,
/// which is made when it is first needed.
pub(super) async fn chosen(
    tx: &mut Tx,
    catalogue: &Catalogue,
    teacher: &Teacher,
    asked: Option<&str>,
) -> Result<String> {
    if let Some(slug) = asked.filter(|slug| !slug.is_empty()) {
        return Ok(own(tx, catalogue, teacher, slug).await?.slug);
    }
    let default = units::default_of(&mut *tx, &teacher.id).await?;
    if let Some(slug) = default.filter(|slug| !catalogue.is_read_only(slug)) {
        return Ok(slug);
    }
    let slug = add(tx, catalogue, teacher, &default_title(teacher), None).await?;
    units::set_default(tx, &slug, &teacher.id).await?;
    Ok(slug)
}

pub(super) fn default_title(teacher: &Teacher) -> String {
    format!("Exercises by {:.100}", teacher.name)
}

/// Adds a unit and returns its slug: `slug`, which must be free, or else one made from the title.
pub(super) async fn add(
    tx: &mut Tx,
    catalogue: &Catalogue,
    teacher: &Teacher,
    title: &str,
    slug: Option<String>,
) -> Result<String> {
    if units::all(&mut *tx).await?.len() >= UNITS {
        return Err(Error::Conflict(format!(
            "A server can hold {UNITS} units that are made in the browser."
        )));
    }
    let title = clean_name(title)?;
    let slug = match slug {
        Some(slug) => slug,
        None => slugs::for_unit(tx, catalogue, &title).await?,
    };
    units::insert(tx, &slug, &title, &teacher.id).await?;
    Ok(slug)
}

pub(crate) async fn create(content: &Content, teacher: &Teacher, title: &str) -> Result<String> {
    let mut tx = begin(&content.db).await?;
    let slug = add(&mut tx, &content.catalogue(), teacher, title, None).await?;
    commit(content, tx).await.map(|()| slug)
}

pub(crate) async fn rename(
    content: &Content,
    teacher: &Teacher,
    slug: &str,
    title: &str,
) -> Result<()> {
    let mut tx = begin(&content.db).await?;
    let unit = own(&mut tx, &content.catalogue(), teacher, slug).await?;
    units::update(&mut tx, &AuthoredUnit { title: clean_name(title)?, ..unit }).await?;
    commit(content, tx).await
}

/// Deletes the unit and all its items.
pub(crate) async fn delete(content: &Content, teacher: &Teacher, slug: &str) -> Result<()> {
    let mut tx = begin(&content.db).await?;
    own(&mut tx, &content.catalogue(), teacher, slug).await?;
    for copy in working_copies::of_unit(&mut tx, slug).await? {
        require_unused(&mut tx, &copy).await?;
    }
    units::delete(&mut tx, slug).await?;
    commit(content, tx).await
}

pub(super) async fn require_unused(tx: &mut Tx, copy: &working_copies::WorkingCopy) -> Result<()> {
    if copy.revision_id.is_some() && placing::is_in_use(tx, &copy.item, &copy.unit).await? {
        return Err(Error::Conflict(format!(
            "“{}” is set for a class, or students have marks for it, so it cannot be deleted.",
            copy.title
        )));
    }
    Ok(())
}

pub(crate) async fn add_author(
    content: &Content,
    teacher: &Teacher,
    slug: &str,
    email: &str,
) -> Result<()> {
    let colleague = teachers::by_email(&content.db, email).await?;
    let mut tx = begin(&content.db).await?;
    own(&mut tx, &content.catalogue(), teacher, slug).await?;
    let unknown = || Error::Invalid("No teacher here has that address.".into());
    units::add_author(&mut tx, slug, &colleague.ok_or_else(unknown)?.id).await?;
    commit(content, tx).await
}

pub(crate) async fn remove_author(
    content: &Content,
    teacher: &Teacher,
    slug: &str,
    id: &TeacherId,
) -> Result<()> {
    let mut tx = begin(&content.db).await?;
    own(&mut tx, &content.catalogue(), teacher, slug).await?;
    units::remove_author(&mut tx, slug, id).await?;
    if units::authors(&mut tx, slug).await?.is_empty() {
        return Err(Error::Conflict("A unit needs an author. Add another one first.".into()));
    }
    commit(content, tx).await
}
