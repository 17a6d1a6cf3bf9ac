//! `pegboard check` for a working copy, in short background steps.

use std::sync::Arc;

use pegboard_grader::{Gap, Grader, Problem, Review};
use serde::Serialize;
use tokio::task::spawn_blocking;
use utoipa::ToSchema;

use super::files;
use super::form::{self, MANIFEST};
use super::items::{self, Opened};
use crate::limits::REMARKS;
use crate::school::content::{Body, HANOI, Parsed, Revision, ServedExercise};
use crate::school::lessons::Lesson;
use crate::school::{Result, School, Teacher, Workers};
use crate::store::ItemKey;
use crate::store::revisions::Files;

/// Something for an author to look at, and where.
#[derive(Serialize, ToSchema)]
pub(crate) struct Remark {
    /// A path within the item's folder.
    file: String,
    line: Option<u32>,
    /// In `exercise.toml`, the key of the form's field that the line belongs to.
    field: Option<&'static str>,
    message: String,
}

impl Remark {
    pub(super) fn all(files: &Files, problems: impl IntoIterator<Item = Problem>) -> Vec<Self> {
        let field_at = form::field_by_line(files::text(files, MANIFEST));
        let remark = |Problem { file, line, message }| {
            let file = file.split_once('/').map_or(&*file, |(_folder, path)| path).to_owned();
            let field = field_at(line).filter(|_| file == MANIFEST);
            Self { file, line, field, message }
        };
        problems.into_iter().take(REMARKS).map(remark).collect()
    }

    pub(crate) fn sentence(&self) -> String {
        Problem { file: self.file.clone(), line: self.line, message: self.message.clone() }
            .to_string()
    }
}

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Checked {
    /// Any of these stops it from being published.
    pub(crate) problems: Vec<Remark>,
    /// These do not, and nor do the gaps.
    warnings: Vec<Remark>,
    gaps: Vec<Gap>,
}

/// A revision that has passed its check, and the files to store for it.
pub(super) type Sound = (Arc<Revision>, Files);

pub(crate) async fn check(school: &School, teacher: &Teacher, key: &ItemKey) -> Result<Checked> {
    let opened = items::open(&school.content, key).await?;
    school.workers.rates.run(&teacher.id)?;
    Ok(examine(school, teacher, &opened, true).await?.0)
}

pub(super) async fn parse(opened: &Opened) -> Result<Parsed> {
    let (key, files) = (opened.key.clone(), opened.files.clone());
    Ok(spawn_blocking(move || Revision::of_stored(key, files)).await?)
}

/// Checks a working copy. Returns its revision too if there is no problem.
pub(super) async fn examine(
    school: &School,
    teacher: &Teacher,
    opened: &Opened,
    seeks_gaps: bool,
) -> Result<(Checked, Option<Sound>)> {
    let remarks = |problems| Remark::all(&opened.files, problems);
    let (revision, files) = match parse(opened).await? {
        Ok(parsed) => parsed,
        Err(found) => return Ok((Checked { problems: remarks(found), ..<_>::default() }, None)),
    };
    let (mut problems, mut checked) = (revision.missing_pictures().to_vec(), Checked::default());
    match &revision.body {
        Body::Lesson(lesson) => {
            problems.extend(of_lesson(school, teacher, &opened.unit, lesson).await?)
        }
        Body::Exercise(exercise) => {
            let review = review(&school.workers, teacher, exercise, seeks_gaps).await?;
            problems.extend(review.findings.into_iter().flat_map(|finding| finding.problems));
            checked.warnings = remarks(review.warnings);
            if exercise.statement().trim().is_empty() {
                let message = "is empty, so students are not told what to do";
                let empty = Problem::new("item", "statement.md", None, message);
                checked.warnings.extend(remarks(vec![empty]));
            }
            checked.gaps = review.gaps;
        }
    }
    problems.extend(placeholders(opened).chain(held_back(opened)));
    problems.dedup();
    checked.problems = remarks(problems);
    let sound = checked.problems.is_empty().then_some((revision, files));
    Ok((checked, sound))
}

/// Starts the comment in which an import explains why an exercise may not mark as its original did.
pub(super) const HELD_BACK: &str = "# Held back:";

fn held_back(opened: &Opened) -> Option<Problem> {
    let mut lines = files::text(&opened.files, MANIFEST).lines().zip(1..);
    let (reason, at) = lines.find_map(|(line, at)| Some((line.strip_prefix(HELD_BACK)?, at)))?;
    let message = format!(
        "Its import was held back.{reason} Once you have looked into that, delete this line."
    );
    Some(Problem::new("item", MANIFEST, Some(at), message))
}

/// A problem for each picture whose description is still the editor's placeholder.
fn placeholders(opened: &Opened) -> impl Iterator<Item = Problem> {
    opened.files.keys().filter(|name| name.ends_with(".md")).flat_map(|name| {
        let lines = files::text(&opened.files, name).lines().zip(1..);
        let undescribed = lines.filter(|(line, _)| line.contains("![Say what the picture shows]"));
        undescribed.map(move |(_, at)| {
            let message = "say in the square brackets what the picture shows";
            Problem::new("item", name, Some(at), message)
        })
    })
}

async fn review(
    workers: &Workers,
    teacher: &Teacher,
    exercise: &Arc<ServedExercise>,
    seeks_gaps: bool,
) -> Result<Review> {
    let mut review = Review::new(seeks_gaps);
    while !review.is_done() {
        let exercise = exercise.clone();
        let step = move |grader: &Grader| review.step(grader, &exercise).map(|()| review);
        review = workers.in_background(&teacher.id, step).await?;
    }
    Ok(review)
}

/// Checks a lesson. It may embed only its own unit's exercises and Hanoi's, so that it still works once downloaded.
async fn of_lesson(
    school: &School,
    teacher: &Teacher,
    unit: &str,
    lesson: &Lesson,
) -> Result<Vec<Problem>> {
    let catalogue = school.content.catalogue();
    let is_at_hand = |slug| {
        catalogue.exercise_item(slug).is_some_and(|it| [unit, HANOI].contains(&&*it.unit.slug))
    };
    let missing = lesson.embedded().filter(|(slug, _)| !is_at_hand(slug)).map(|(slug, line)| {
        lesson.problem(line, format!("There is no published exercise `{slug}` in this unit."))
    });
    let mut problems: Vec<_> = missing.collect();
    for cell in lesson.cells() {
        let cell = cell.clone();
        let failure = school.workers.in_background(&teacher.id, move |it| cell.check(it)).await?;
        problems.extend(failure.map(|(line, message)| lesson.problem(line, message)));
    }
    Ok(problems)
}
