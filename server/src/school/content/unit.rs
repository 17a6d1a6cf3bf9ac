//! A unit, and the `unit.toml` that describes it.

use std::sync::Arc;

use pegboard_grader::{Folder, Problem, line_at};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use utoipa::ToSchema;

use crate::school::lessons;
use crate::store::ItemKey;

pub(in crate::school) const MANIFEST: &str = "unit.toml";
const FORMAT: u32 = 1;
const USUAL_EXAM_MINUTES: u16 = 40;
const MAX_SLUG_BYTES: usize = 64;

pub(crate) const HANOI: &str = "hanoi";
/// The slug of the unit that holds whatever a folder has outside any other.
pub(crate) const LOOSE: &str = "more-exercises";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Unit {
    pub(crate) slug: String,
    pub(crate) title: String,
    /// Only teachers, and students for whom it is set and has opened, can read a private unit.
    pub(crate) private: bool,
    /// Whether it is part of the built-in Python course.
    #[serde(skip)]
    pub(crate) in_course: bool,
    #[serde(skip)]
    pub(crate) about: Arc<About>,
}

/// What a unit's author tells teachers about it. Students never see it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = AboutUnit)]
pub(crate) struct About {
    pub(crate) summary: Option<String>,
    /// Whom it is for.
    pub(crate) audience: Option<String>,
    /// How long it takes.
    pub(crate) duration: Option<String>,
    /// The slug of the unit that is its exam.
    pub(crate) exam: Option<String>,
    /// Whether it is meant to be set as an exam, and not as ordinary work.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub(crate) for_exam: bool,
    /// The page for the teacher, in Markdown.
    pub(crate) notes: Option<String>,
}

impl About {
    /// Reads the `unit.toml` that is stored with a unit of the browser's, which may be empty.
    pub(crate) fn of_stored(manifest: &str) -> Self {
        toml::from_str(manifest).unwrap_or_default()
    }

    /// The start of a `unit.toml` that says this.
    pub(in crate::school) fn to_manifest(&self, title: &str) -> anyhow::Result<String> {
        let title = toml::Value::from(title);
        Ok(format!("format = {FORMAT}\ntitle = {title}\n{}", toml::to_string(self)?))
    }

    /// The time to suggest for it as an exam: its duration, if that is written like "30 minutes".
    pub(crate) fn exam_minutes(&self) -> u16 {
        let minutes =
            self.duration.as_ref().and_then(|it| it.strip_suffix(" minutes")?.parse().ok());
        minutes.unwrap_or(USUAL_EXAM_MINUTES)
    }
}

impl Unit {
    pub(crate) fn new(slug: &str, title: &str, private: bool) -> Self {
        Self { slug: slug.into(), title: title.into(), private, ..Self::default() }
    }

    /// Whether visitors can read it, and classes that follow the server get it without being asked.
    pub(crate) fn is_open_to_all(&self) -> bool {
        !self.private && !self.in_course
    }

    pub(super) fn hanoi() -> Self {
        let about = About {
            summary: Some("Play the puzzle, find its pattern, and teach it to a computer in blocks and Python.".into()),
            audience: Some("Ages 10 to 17, with no programming needed at the start".into()),
            duration: Some("One lesson for the first half, and two or three for the rest".into()),
            ..About::default()
        };
        Self { about: about.into(), ..Self::new(HANOI, "The Tower of Hanoi", false) }
    }

    pub(super) fn loose() -> Self {
        Self::new(LOOSE, "More exercises", false)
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
    summary: Option<String>,
    audience: Option<String>,
    duration: Option<String>,
    exam: Option<String>,
    #[serde(default)]
    for_exam: bool,
    notes: Option<String>,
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
        let (written, text) = folder.manifest(MANIFEST, FORMAT)?;
        let Written {
            title,
            private,
            items,
            summary,
            audience,
            duration,
            exam,
            for_exam,
            notes,
            ..
        } = written;
        if title.get_ref().trim().is_empty() {
            let line = line_at(&text, title.span().start);
            return Err(problem(Some(line), "the title is empty".into()));
        }
        let about = About { summary, audience, duration, exam, for_exam, notes }.into();
        let unit =
            Unit { about, ..Unit::new(&folder.slug, title.get_ref().trim(), private || for_exam) };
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
