//! A revision: the files of an exercise or a lesson at one time, read and ready to serve.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use pegboard_grader::{Exercise, Folder, Problem};

use crate::school::lessons::Lesson;
use crate::school::markdown::Renderer;
use crate::school::pictures::{self, Pictures};
use crate::store::revisions::{Files, Versions, file_hash};
use crate::store::{self, Db, RevisionId};

pub(in crate::school) const LESSONS: &str = "lessons";

/// A lesson's key is `lessons/SLUG`. An exercise's key is just its slug, which has no slash.
pub(crate) fn lesson_key(slug: &str) -> String {
    format!("{LESSONS}/{slug}")
}

pub(in crate::school) fn is_lesson(key: &str) -> bool {
    key.contains('/')
}

/// The path of an item's page, without the first slash. The item's API routes start with it too.
pub(crate) fn place(key: &str) -> String {
    if is_lesson(key) { key.into() } else { format!("exercises/{key}") }
}

/// Whether a file of this name in an item's folder can be part of a revision. Of the rest, only the
/// data that students' code can open is stored.
pub(in crate::school) fn is_content(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    ["json", "md", "py", "toml"].iter().any(|known| extension == *known)
        || pictures::media_type(name).is_some()
}

pub(crate) struct Revision {
    pub(crate) id: RevisionId,
    /// The key of the item that this is a revision of.
    pub(crate) key: String,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Exercise(Arc<ServedExercise>),
    Lesson(Box<Lesson>),
}

pub(crate) struct ServedExercise {
    exercise: Exercise,
    pub(crate) revision: RevisionId,
    /// The version under which results are stored: that of the first revision with the same tests.
    pub(crate) stored_version: String,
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

/// What is known from earlier reads of the content, to avoid repeating work.
#[derive(Default)]
pub(crate) struct Known {
    pub(super) versions: Versions,
    /// Revisions that have passed their trial run. Reusing one also keeps what its gradings have cached.
    pub(super) revisions: HashMap<RevisionId, Arc<Revision>>,
}

impl Known {
    pub(in crate::school) async fn load<'a>(
        db: &Db,
        tried: impl IntoIterator<Item = &'a Arc<Revision>>,
    ) -> store::Result<Self> {
        let revisions = tried.into_iter().map(|it| (it.id.clone(), it.clone())).collect();
        Ok(Self { revisions, versions: store::revisions::versions(db).await? })
    }
}

/// A revision with the files to store for it, or why there is none.
pub(in crate::school) type Parsed = Result<(Arc<Revision>, Files), Vec<Problem>>;

impl Revision {
    pub(super) fn of_exercise(mut folder: Folder, known: &Known) -> Parsed {
        let data = folder.data_folders();
        folder.files.retain(|path, _| {
            is_content(path) || data.iter().any(|it| Path::new(path).starts_with(it))
        });
        let (key, id) = (folder.slug.clone(), id_of(&folder.slug, &folder.files));
        if let Some(same) = known.revisions.get(&id) {
            return Ok((same.clone(), folder.files));
        }
        let served = ServedExercise::parse(&folder, id.clone(), &known.versions)?;
        Ok((Arc::new(Self { id, key, content: Content::Exercise(served.into()) }), folder.files))
    }

    pub(in crate::school) fn of_lesson(
        folder: &Folder,
        file: &str,
        pictures: &Arc<Pictures>,
    ) -> Parsed {
        let lesson = Lesson::parse(folder, file, pictures)?;
        let own =
            folder.files.iter().filter(|(name, _)| *name == file || lesson.uses.contains(*name));
        let files = own.map(|(name, content)| (name.clone(), content.clone())).collect();
        let key = lesson_key(&lesson.slug);
        let revision =
            Self { id: id_of(&key, &files), key, content: Content::Lesson(lesson.into()) };
        Ok((Arc::new(revision), files))
    }

    pub(in crate::school) fn of_stored(key: String, files: Files, known: &Known) -> Parsed {
        if !is_lesson(&key) {
            return Self::of_exercise(Folder { slug: key.clone(), path: key, files }, known);
        }
        let folder = Folder { slug: LESSONS.into(), path: LESSONS.into(), files };
        let file = folder.files.keys().find(|name| name.ends_with(".md"));
        Self::of_lesson(&folder, file.map_or("", String::as_str), &Pictures::beside(&folder).into())
    }

    pub(crate) fn exercise(&self) -> Option<&Arc<ServedExercise>> {
        match &self.content {
            Content::Exercise(exercise) => Some(exercise),
            Content::Lesson(_) => None,
        }
    }

    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        match &self.content {
            Content::Lesson(lesson) => Some(lesson),
            Content::Exercise(_) => None,
        }
    }

    pub(crate) fn title(&self) -> &str {
        match &self.content {
            Content::Exercise(exercise) => exercise.title(),
            Content::Lesson(lesson) => &lesson.title,
        }
    }

    pub(crate) fn place(&self) -> String {
        place(&self.key)
    }

    pub(in crate::school) fn missing_pictures(&self) -> &[Problem] {
        match &self.content {
            Content::Exercise(exercise) => &exercise.missing_pictures,
            Content::Lesson(lesson) => &lesson.missing_pictures,
        }
    }
}

pub(in crate::school) fn id_of(key: &str, files: &Files) -> RevisionId {
    let hashes: Vec<_> = files.iter().map(|(name, content)| (name, file_hash(content))).collect();
    file_hash(serde_json::json!([key, hashes]).to_string().as_bytes()).into()
}

impl ServedExercise {
    fn parse(
        folder: &Folder,
        revision: RevisionId,
        versions: &Versions,
    ) -> Result<Self, Vec<Problem>> {
        let exercise = Exercise::parse(folder)?;
        let pictures = Arc::new(Pictures::beside(folder));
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
        let first = versions.get(&(folder.slug.clone(), exercise.fingerprint()));
        let stored_version = first.map_or(exercise.version(), String::as_str).to_owned();
        Ok(Self {
            exercise,
            revision,
            stored_version,
            statement_html,
            hints_html,
            missing_pictures,
        })
    }
}
