//! A unit, and the `unit.toml` that describes it.

use pegboard_grader::{Folder, Problem, line_at};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use utoipa::ToSchema;

use crate::school::lessons;
use crate::store::ItemKey;

pub(in crate::school) const MANIFEST: &str = "unit.toml";
const FORMAT: u32 = 1;
const MAX_SLUG_BYTES: usize = 64;

pub(crate) const HANOI: &str = "hanoi";
/// The slug of the unit that holds whatever a folder has outside any other.
pub(crate) const LOOSE: &str = "more-exercises";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Unit {
    pub(crate) slug: String,
    pub(crate) title: String,
    /// Only teachers, and students for whom it is set and has opened, can read a private unit.
    pub(crate) private: bool,
}

impl Unit {
    pub(super) fn hanoi() -> Self {
        Self { slug: HANOI.into(), title: "The Tower of Hanoi".into(), private: false }
    }

    pub(super) fn loose() -> Self {
        Self { slug: LOOSE.into(), title: "More exercises".into(), private: false }
    }
}

/// A misspelt `private` must not make an exam public, so no unknown key is let through.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: u32,
    title: Spanned<String>,
    #[serde(default)]
    private: bool,
    items: Vec<Spanned<String>>,
}

pub(in crate::school) struct Manifest {
    pub(in crate::school) unit: Unit,
    /// The key of each item, with its line.
    pub(in crate::school) items: Vec<(ItemKey, u32)>,
}

impl Manifest {
    pub(in crate::school) fn parse(folder: &Folder) -> Result<Self, Problem> {
        let problem = |line, message| Problem::new(&folder.path, MANIFEST, line, message);
        check_slug(&folder.slug).map_err(|rule| problem(None, rule))?;
        let (Written { title, private, items, .. }, text) = folder.manifest(MANIFEST, FORMAT)?;
        if title.get_ref().trim().is_empty() {
            let line = line_at(&text, title.span().start);
            return Err(problem(Some(line), "the title is empty".into()));
        }
        let unit =
            Unit { slug: folder.slug.clone(), title: title.get_ref().trim().into(), private };
        let files = folder.files.keys().filter_map(|path| path.strip_prefix("lessons/"));
        let slugs: Vec<_> =
            files.filter(|file| file.ends_with(".md")).map(lessons::slug_of).collect();
        let items = items
            .iter()
            .map(|item| (key_of(item.get_ref(), &slugs), line_at(&text, item.span().start)));
        Ok(Self { unit, items: items.collect() })
    }
}

fn check_slug(slug: &str) -> Result<(), String> {
    let is_plain = slug.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if !is_plain || slug.len() > MAX_SLUG_BYTES {
        return Err(format!(
            "the folder's name must be up to {MAX_SLUG_BYTES} lower-case letters, digits and hyphens"
        ));
    }
    if [HANOI, LOOSE].contains(&slug) {
        return Err(format!("Pegboard has its own unit called {slug}; rename this folder"));
    }
    Ok(())
}

/// Turns an entry of `items` into a key. A lesson may be named by its file, whose leading number is dropped, or by its
/// slug, which can itself start with a number. `slugs` are those of the unit's lessons.
fn key_of(item: &str, slugs: &[String]) -> ItemKey {
    let item = item.trim().trim_start_matches("./").trim_end_matches('/');
    let Some(name) = item.strip_prefix("lessons/") else { return ItemKey::Exercise(item.into()) };
    match lessons::slug_of(name) {
        slug if !slugs.contains(&slug) && slugs.iter().any(|it| it == name) => {
            ItemKey::Lesson(name.into())
        }
        slug => ItemKey::Lesson(slug),
    }
}
