//! The class grouped by named mistake, so that one explanation serves several children.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::code;
use super::grid::{Cell, StudentRow};
use crate::school::content::Catalogue;
use crate::school::work::Task;
use crate::school::{Error, Result};
use crate::store::{self, Db, Member, StudentId};

#[derive(Serialize, ToSchema)]
pub(crate) struct MistakeGroup {
    pub(crate) exercise: String,
    pub(crate) exercise_title: String,
    pub(crate) name: String,
    pub(crate) title: String,
    /// What the students were told.
    pub(crate) hint: String,
    /// The first student's code, with blocks as Python.
    pub(crate) example: String,
    pub(crate) students: Vec<StudentLabel>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct StudentLabel {
    #[schema(value_type = String)]
    pub(crate) id: StudentId,
    pub(crate) label: String,
}

pub(crate) async fn groups(
    db: &Db,
    catalogue: &Catalogue,
    students: &[StudentRow],
    tasks: &[Task],
) -> Result<Vec<MistakeGroup>> {
    let mut groups = Vec::new();
    for task in tasks {
        let mut by_name = BTreeMap::<&str, Vec<_>>::new();
        for student in students {
            let Some(cell) = student.exercises.get(&task.slug) else { continue };
            if let Some(name) = &cell.mistake {
                by_name.entry(name).or_default().push((cell, &student.member));
            }
        }
        for sharing in by_name.into_values() {
            groups.extend(group(db, catalogue, task, sharing).await?);
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.students.len()));
    Ok(groups)
}

/// Nothing if the example has just been erased or regraded.
async fn group(
    db: &Db,
    catalogue: &Catalogue,
    task: &Task,
    mut sharing: Vec<(&Cell, &Member)>,
) -> Result<Option<MistakeGroup>> {
    // The oldest attempt is the example, so that it stays put while it is being discussed.
    sharing.sort_by_key(|(cell, _)| cell.last_at);
    let example = match store::attempts::by_id(db, &sharing[0].0.last_attempt_id).await {
        Err(store::Error::NotFound) => return Ok(None),
        example => example?,
    };
    let Some(mistake) = example.report.and_then(|report| report.0.mistake) else { return Ok(None) };
    let label = |(_, member): (_, &Member)| StudentLabel {
        id: member.id.clone(),
        label: member.label.clone(),
    };
    let exercise = catalogue.exercise(&task.slug).ok_or(Error::NoSuchExercise)?;
    Ok(Some(MistakeGroup {
        exercise: task.slug.clone(),
        exercise_title: task.title.clone(),
        name: mistake.name,
        title: mistake.title,
        hint: mistake.hint,
        example: code::excerpt(&code::readable(exercise, &example.source)),
        students: sharing.into_iter().map(label).collect(),
    }))
}
