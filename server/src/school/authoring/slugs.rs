//! Which slugs are free, and making one from a title.

use super::Editing;
use crate::school::content::Catalogue;
use crate::school::work::placing;
use crate::school::{Error, Result, lessons};
use crate::store::units::AuthoredUnit;
use crate::store::{ItemKey, working_copies};

const MAX_BYTES: usize = 64;
/// Leaves room for a number.
const STEM_BYTES: usize = 48;

pub(super) fn check(slug: &str) -> Result<()> {
    if slug.len() > MAX_BYTES || lessons::slug(slug, "x") != slug {
        return Err(Error::Invalid(format!(
            "A slug is up to {MAX_BYTES} lower-case letters, digits and hyphens."
        )));
    }
    Ok(())
}

/// A removed exercise's slug stays taken while marks or plans refer to it.
pub(super) async fn is_free(editing: &mut Editing<'_>, key: &ItemKey) -> Result<bool> {
    let is_reserved = key.to_string() == "lessons" || Catalogue::is_opening(key);
    Ok(!is_reserved
        && editing.catalogue.item(key).is_none()
        && working_copies::find(&mut editing.tx, key).await?.is_none()
        && !placing::is_in_use(&mut editing.tx, key, "").await?)
}

/// Makes a free key of the same kind as `like`. `like.slug()` may be a title, and is turned into a slug.
pub(super) async fn for_item(editing: &mut Editing<'_>, like: &ItemKey) -> Result<ItemKey> {
    for slug in candidates(like.slug()) {
        let key = if like.is_lesson() { ItemKey::Lesson(slug) } else { ItemKey::Exercise(slug) };
        if is_free(editing, &key).await? {
            return Ok(key);
        }
    }
    unreachable!("there is no last candidate")
}

pub(super) fn for_unit(catalogue: &Catalogue, taken: &[AuthoredUnit], title: &str) -> String {
    let is_free = |slug: &String| {
        slug != "lessons"
            && !catalogue.is_read_only(slug)
            && taken.iter().all(|it| it.slug != *slug)
    };
    candidates(title).find(is_free).expect("there is no last candidate")
}

/// Windows reserves these names for devices, and cannot unpack a file or folder that has one.
fn is_a_device(slug: &str) -> bool {
    let is_port =
        |sort| slug.strip_prefix(sort).is_some_and(|it| it.len() == 1 && it.parse::<u8>().is_ok());
    ["con", "prn", "aux", "nul"].contains(&slug) || ["com", "lpt"].into_iter().any(is_port)
}

fn candidates(title: &str) -> impl Iterator<Item = String> + use<> {
    let slug = lessons::slug(title, "untitled");
    let stem = slug[..slug.len().min(STEM_BYTES)].trim_end_matches('-').to_owned();
    let all = (1..)
        .map(move |number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
    all.filter(|slug| !is_a_device(slug))
}
