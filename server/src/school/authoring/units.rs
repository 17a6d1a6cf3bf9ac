//! Units that are made in the browser, and who may change them.

use super::{Editing, slugs};
use crate::limits::UNITS;
use crate::school::accounts::teachers;
use crate::school::work::placing;
use crate::school::{Content, Error, Result, Teacher, clean_name};
use crate::store::units::{self, AuthoredUnit};
use crate::store::{On, TeacherId, Tx, working_copies};

pub(super) fn read_only() -> Error {
    Error::forbidden(
        "This is built in, or comes from the server’s folder, so it cannot be changed here. Make a copy.",
    )
}

pub(super) async fn may_change(
    on: impl Into<On<'_>>,
    teacher: &Teacher,
    unit: &str,
) -> Result<bool> {
    Ok(teacher.is_admin || units::authors(on, unit).await?.contains(&teacher.id))
}

/// The unit, if the teacher may change it.
pub(super) async fn own(editing: &mut Editing<'_>, slug: &str) -> Result<AuthoredUnit> {
    if editing.catalogue.is_read_only(slug) {
        return Err(read_only());
    }
    let unit = units::find(&mut editing.tx, slug).await?.ok_or(Error::NotFound)?;
    require_author(&mut editing.tx, editing.teacher, slug).await.map(|()| unit)
}

pub(super) async fn require_author(
    on: impl Into<On<'_>>,
    teacher: &Teacher,
    unit: &str,
) -> Result<()> {
    let refusal = "Only its authors and the administrator can change this. You can make a copy.";
    if may_change(on, teacher, unit).await? { Ok(()) } else { Err(Error::forbidden(refusal)) }
}

/// The slug of the unit for a new item: the one asked for, or else the teacher's default unit,
/// which is made when it is first needed.
pub(super) async fn chosen(editing: &mut Editing<'_>, asked: Option<&str>) -> Result<String> {
    if let Some(slug) = asked.filter(|slug| !slug.is_empty()) {
        return Ok(own(editing, slug).await?.slug);
    }
    let default = units::default_of(&mut editing.tx, &editing.teacher.id).await?;
    if let Some(slug) = default.filter(|slug| !editing.catalogue.is_read_only(slug)) {
        return Ok(slug);
    }
    let slug = add(editing, &default_title(editing.teacher), None).await?;
    units::set_default(&mut editing.tx, &slug, &editing.teacher.id).await?;
    Ok(slug)
}

pub(super) fn default_title(teacher: &Teacher) -> String {
    format!("Exercises by {:.100}", teacher.name)
}

/// Adds a unit and returns its slug: `slug`, which must be free, or else one made from the title.
pub(super) async fn add(
    editing: &mut Editing<'_>,
    title: &str,
    slug: Option<&str>,
) -> Result<String> {
    let taken = units::all(&mut editing.tx).await?;
    if taken.len() >= UNITS {
        return Err(Error::Conflict(format!(
            "A server can hold {UNITS} units that are made in the browser."
        )));
    }
    let title = clean_name(title)?;
    let slug = slug.map_or_else(|| slugs::for_unit(&editing.catalogue, &taken, &title), Into::into);
    units::insert(&mut editing.tx, &slug, &title, &editing.teacher.id).await?;
    Ok(slug)
}

pub(crate) async fn create(content: &Content, teacher: &Teacher, title: &str) -> Result<String> {
    let mut editing = Editing::begin(content, teacher).await?;
    let slug = add(&mut editing, title, None).await?;
    editing.commit().await.map(|()| slug)
}

pub(crate) async fn rename(
    content: &Content,
    teacher: &Teacher,
    slug: &str,
    title: &str,
) -> Result<()> {
    let mut editing = Editing::begin(content, teacher).await?;
    let unit = own(&mut editing, slug).await?;
    units::update(&mut editing.tx, &AuthoredUnit { title: clean_name(title)?, ..unit }).await?;
    editing.commit().await
}

/// Deletes the unit and all its items.
pub(crate) async fn delete(content: &Content, teacher: &Teacher, slug: &str) -> Result<()> {
    let mut editing = Editing::begin(content, teacher).await?;
    own(&mut editing, slug).await?;
    for copy in working_copies::of_unit(&mut editing.tx, slug).await? {
        require_unused(&mut editing.tx, &copy).await?;
    }
    units::delete(&mut editing.tx, slug).await?;
    editing.commit().await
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
    let mut editing = Editing::begin(content, teacher).await?;
    own(&mut editing, slug).await?;
    let unknown = || Error::invalid("No teacher here has that address.");
    units::add_author(&mut editing.tx, slug, &colleague.ok_or_else(unknown)?.id).await?;
    editing.commit().await
}

pub(crate) async fn remove_author(
    content: &Content,
    teacher: &Teacher,
    slug: &str,
    id: &TeacherId,
) -> Result<()> {
    let mut editing = Editing::begin(content, teacher).await?;
    own(&mut editing, slug).await?;
    units::remove_author(&mut editing.tx, slug, id).await?;
    if units::authors(&mut editing.tx, slug).await?.is_empty() {
        return Err(Error::conflict("A unit needs an author. Add another one first."));
    }
    editing.commit().await
}
