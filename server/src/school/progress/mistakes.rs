//! The class grouped by named mistake, so that one explanation serves several children.

use std::collections::BTreeMap;

use pegboard_grader::Report;
use serde::Serialize;
use utoipa::ToSchema;

use super::code;
use super::grid::StudentRow;
use crate::app::App;
use crate::classes::work::Task;
use crate::db::sql;
use crate::error::Result;

#[derive(Serialize, ToSchema)]
pub(crate) struct MistakeGroup {
    pub(super) exercise: String,
    pub(super) exercise_title: String,
    pub(super) name: String,
    pub(super) title: String,
    /// What the students were told.
    pub(super) hint: String,
    /// The first student's code, with blocks as Python.
    pub(super) example: String,
    pub(super) students: Vec<Mistaken>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Mistaken {
    pub(super) id: String,
    pub(super) label: String,
}

pub(super) async fn groups(
    app: &App,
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
        for mut sharing in by_name.into_values() {
            // The oldest attempt is the example, so that it stays put while it is being discussed.
            sharing.sort_by_key(|(cell, _)| cell.last_at);
            let example = sql!(
                "SELECT source, report FROM attempts WHERE id = $1",
                sharing[0].0.last_attempt_id
            );
            let Some((source, report)) = example.optional::<(Vec<u8>, String)>(&app.db).await?
            else {
                continue;
            };
            let Some(mistake) = serde_json::from_str::<Report>(&report)?.mistake else { continue };
            let students = sharing
                .iter()
                .map(|(_, member)| Mistaken { id: member.id.clone(), label: member.label.clone() });
            groups.push(MistakeGroup {
                exercise: task.slug.clone(),
                exercise_title: task.title.clone(),
                name: mistake.name,
                title: mistake.title,
                hint: mistake.hint,
                example: code::excerpt(&code::readable(
                    &*app.exercise(&task.slug)?,
                    &String::from_utf8_lossy(&source),
                )),
                students: students.collect(),
            });
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.students.len()));
    Ok(groups)
}
