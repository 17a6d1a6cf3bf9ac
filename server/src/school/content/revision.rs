//! A revision: the files of an exercise or a lesson at one time, read and ready to serve.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use pegboard_grader::{Exercise, Folder, Problem};

use crate::school::lessons::Lesson;
use crate::school::markdown::Renderer;
use crate::school::pictures::{self, Pictures};
use crate::store::revisions::{Files, file_hash};
use crate::store::{ItemKey, RevisionId};

pub(in crate::school) const LESSONS: &str = "lessons";

/// Whether a file of this name in an item's folder can be part of a revision. Of the rest, only the
/// data that students' code can open is stored.
pub(in crate::school) fn is_content(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    ["json", "md", "py", "sql", "toml"].iter().any(|known| extension == *known)
        || pictures::media_type(name).is_some()
}

pub(crate) struct Revision {
    pub(crate) id: RevisionId,
    /// The key of the item that this is a revision of.
    pub(crate) key: ItemKey,
    pub(crate) body: Body,
}

pub(crate) enum Body {
    Exercise(Arc<ServedExercise>),
    Lesson(Box<Lesson>),
}

pub(crate) struct ServedExercise {
    exercise: Exercise,
    pub(crate) revision: RevisionId,
    pub(crate) statement_html: String,
    pub(crate) hints_html: Vec<String>,
    pub(crate) missing_pictures: Vec<Problem>,
}

impl Deref for ServedExercise {
    type Target = Exercise;

    fn deref(&self) -> &Exercise {
        &self.exercise
    }
}

/// The revisions that are served already, by id. Reusing one spares trying it out, and keeps its gradings' caches.
pub(crate) type Known = HashMap<RevisionId, Arc<Revision>>;

pub(super) fn by_id<'a>(revisions: impl Iterator<Item = &'a Arc<Revision>>) -> Known {
    revisions.map(|it| (it.id.clone(), it.clone())).collect()
}

/// A revision with the files to store for it, or why there is none.
pub(in crate::school) type Parsed = Result<(Arc<Revision>, Files), Vec<Problem>>;

impl Revision {
    pub(super) fn of_exercise(mut folder: Folder, known: &Known) -> Parsed {
        let data = folder.data_folders();
        folder.files.retain(|path, _| {
            is_content(path) || data.iter().any(|it| Path::new(path).starts_with(it))
        });
        let key = ItemKey::Exercise(folder.slug.clone());
        let id = id_of(&key, &folder.files);
        if let Some(same) = known.get(&id) {
            return Ok((same.clone(), folder.files));
        }
        let served = ServedExercise::parse(&folder, id.clone())?;
        Ok((Arc::new(Self { id, key, body: Body::Exercise(served.into()) }), folder.files))
    }

    pub(in crate::school) fn of_lesson(folder: &Folder, file: &str, pictures: &Pictures) -> Parsed {
        let lesson = Lesson::parse(folder, file, pictures)?;
        let own =
            folder.files.iter().filter(|(name, _)| *name == file || lesson.uses.contains(*name));
        let files = own.map(|(name, content)| (name.clone(), content.clone())).collect();
        let key = ItemKey::Lesson(lesson.slug.clone());
        let revision = Self { id: id_of(&key, &files), key, body: Body::Lesson(lesson.into()) };
        Ok((Arc::new(revision), files))
    }

    pub(in crate::school) fn of_stored(key: ItemKey, files: Files) -> Parsed {
        if let ItemKey::Exercise(slug) = key {
            return Self::of_exercise(Folder::new(&slug, files), &Known::new());
        }
        let folder = Folder::new(LESSONS, files);
        let file = folder.files.keys().find(|name| name.ends_with(".md"));
        Self::of_lesson(&folder, file.map_or("", String::as_str), &Pictures::beside(&folder))
    }

    pub(crate) fn exercise(&self) -> Option<&Arc<ServedExercise>> {
        match &self.body {
            Body::Exercise(exercise) => Some(exercise),
            Body::Lesson(_) => None,
        }
    }

    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        match &self.body {
            Body::Lesson(lesson) => Some(lesson),
            Body::Exercise(_) => None,
        }
    }

    pub(crate) fn title(&self) -> &str {
        match &self.body {
            Body::Exercise(exercise) => exercise.title(),
            Body::Lesson(lesson) => &lesson.title,
        }
    }

    pub(in crate::school) fn missing_pictures(&self) -> &[Problem] {
        match &self.body {
            Body::Exercise(exercise) => &exercise.missing_pictures,
            Body::Lesson(lesson) => &lesson.missing_pictures,
        }
    }
}

pub(in crate::school) fn id_of(key: &ItemKey, files: &Files) -> RevisionId {
    let hashes: Vec<_> = files.iter().map(|(name, content)| (name, file_hash(content))).collect();
    file_hash(serde_json::json!([key, hashes]).to_string().as_bytes()).into()
}

impl ServedExercise {
    fn parse(folder: &Folder, revision: RevisionId) -> Result<Self, Vec<Problem>> {
        let exercise = Exercise::parse(folder)?;
        let pictures = Pictures::beside(folder);
        let mut missing_pictures = Vec::new();
        let mut render = |file: &str, markdown: &str| {
            let mut renderer = Renderer::new(&pictures);
            let html = renderer.render(markdown);
            for name in &renderer.shown {
                let (path, text) = (format!("{}/{file}", folder.path), folder.text(file));
                missing_pictures.extend(pictures.problem(name, &path, &text.unwrap_or_default()));
            }
            html
        };
        let statement_html = render("statement.md", exercise.statement());
        let hints_html =
            exercise.hints().iter().map(|hint| render("exercise.toml", hint)).collect();
        Ok(Self { exercise, revision, statement_html, hints_html, missing_pictures })
    }
}
