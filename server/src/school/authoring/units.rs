//! Units that are made in the browser, and who may change them.

use super::{Change, slugs};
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
    Ok(teacher.is_admin || units::authors(on, unit).await?.iter().any(|it| it.id == teacher.id))
}

/// The unit, if the teacher may change it.
pub(super) async fn own(change: &mut Change<'_>, slug: &str) -> Result<AuthoredUnit> {
    if change.catalogue.is_read_only(slug) {
        return Err(read_only());
    }
    let unit = units::find(&mut change.tx, slug).await?.ok_or(Error::NotFound)?;
    require_author(&mut change.tx, change.teacher, slug).await.map(|()| unit)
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
pub(super) async fn chosen(change: &mut Change<'_>, asked: Option<&str>) -> Result<String> {
    if let Some(slug) = asked.filter(|slug| !slug.is_empty()) {
        return Ok(own(change, slug).await?.slug);
    }
    let default = units::default_of(&mut change.tx, &change.teacher.id).await?;
    if let Some(slug) = default.filter(|slug| !change.catalogue.is_read_only(slug)) {
        return Ok(slug);
    }
    let slug = add(change, &default_title(change.teacher), None).await?;
    units::set_default(&mut change.tx, &slug, &change.teacher.id).await?;
    Ok(slug)
}

pub(super) fn default_title(teacher: &Teacher) -> String {
    format!("Exercises by {:.100}", teacher.name)
}

/// Adds a unit and returns its slug: `slug`, which must be free, or else one made from the title.
pub(super) async fn add(
    change: &mut Change<'_>,
    title: &str,
    slug: Option<&str>,
) -> Result<String> {
    let taken = units::all(&mut change.tx).await?;
    if taken.len() >= UNITS {
        return Err(Error::Conflict(format!(
            "A server can hold {UNITS} units that are made in the browser."
        )));
    }
    let title = clean_name(title)?;
    let slug = slug.map_or_else(|| slugs::for_unit(&change.catalogue, &taken, &title), Into::into);
    units::insert(&mut change.tx, &slug, &title, &change.teacher.id).await?;
    Ok(slug)
}

pub(crate) async fn create(content: &Content, teacher: &Teacher, title: &str) -> Result<String> {
    let mut change = Change::begin(content, teacher).await?;
    let slug = add(&mut change, title, None).await?;
    change.commit().await.map(|()| slug)
}

pub(crate) async fn rename(
    content: &Content,
    teacher: &Teacher,
    slug: &str,
    title: &str,
) -> Result<()> {
    let mut change = Change::begin(content, teacher).await?;
    let unit = own(&mut change, slug).await?;
    units::update(&mut change.tx, &AuthoredUnit { title: clean_name(title)?, ..unit }).await?;
    change.commit().await
}

/// Deletes the unit and all its items.
pub(crate) async fn delete(content: &Content, teacher: &Teacher, slug: &str) -> Result<()> {
    let mut change = Change::begin(content, teacher).await?;
    own(&mut change, slug).await?;
    for copy in working_copies::of_unit(&mut change.tx, slug).await? {
        require_unused(&mut change.tx, &copy).await?;
    }
    units::delete(&mut change.tx, slug).await?;
    change.commit().await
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
    let mut change = Change::begin(content, teacher).await?;
    own(&mut change, slug).await?;
    let unknown = || Error::invalid("No teacher here has that address.");
    units::add_author(&mut change.tx, slug, &colleague.ok_or_else(unknown)?.id).await?;
    change.commit().await
}

pub(crate) async fn remove_author(
    content: &Content,
    teacher: &Teacher,
    slug: &str,
    id: &TeacherId,
) -> Result<()> {
    let mut change = Change::begin(content, teacher).await?;
    own(&mut change, slug).await?;
    units::remove_author(&mut change.tx, slug, id).await?;
    if units::authors(&mut change.tx, slug).await?.is_empty() {
        return Err(Error::conflict("A unit needs an author. Add another one first."));
    }
    change.commit().await
}
