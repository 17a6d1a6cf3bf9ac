//! The class grouped by how its programs go wrong, so that one explanation serves several children.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pegboard_grader::{CaseResult, Verdict};
use serde::Serialize;
use utoipa::ToSchema;

use super::code;
use super::grid::{Cell, StudentRow};
use crate::school::content::Catalogue;
use crate::school::work::Task;
use crate::school::{Error, Result};
use crate::store::group_hints::GroupHint;
use crate::store::{self, Db, Member, StudentId};

/// Each costs a query, so of the behaviours that nobody shares only the latest are listed.
const SINGLE_BEHAVIOURS: usize = 12;
const TITLE_CHARS: usize = 60;

#[derive(Serialize, ToSchema)]
pub(crate) struct MistakeGroup {
    pub(crate) exercise: String,
    pub(crate) exercise_title: String,
    /// The mistake's name, or a hash of the behaviour.
    pub(crate) name: String,
    /// Backticks mark code.
    pub(crate) title: String,
    /// What the students were told.
    pub(crate) hint: String,
    /// The first student's code, with blocks as Python.
    pub(crate) example: String,
    /// The smallest call that goes wrong in it. Null if only hidden cases do.
    pub(crate) case: Option<CaseResult>,
    pub(crate) teacher_hint: Option<GroupHint>,
    pub(crate) students: Vec<StudentLabel>,
    #[serde(skip)]
    pub(crate) is_named: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct StudentLabel {
    #[schema(value_type = String)]
    pub(crate) id: StudentId,
    pub(crate) label: String,
}

/// The students whose latest attempts at a task go wrong alike, the oldest attempt first.
struct Sharing<'a> {
    task: &'a Task,
    name: &'a str,
    students: Vec<(&'a Cell, &'a Member)>,
}

/// The largest first. `students` are those of one class.
pub(crate) async fn groups(
    db: &Db,
    catalogue: &Catalogue,
    students: &[StudentRow],
    tasks: &[Task],
) -> Result<Vec<MistakeGroup>> {
    let mut all: Vec<_> = tasks.iter().flat_map(|task| sharings(task, students)).collect();
    let is_single =
        |it: &mut Sharing| matches!(it.students[..], [(cell, _)] if cell.mistake.is_none());
    let mut singles: Vec<_> = all.extract_if(.., is_single).collect();
    singles.sort_by_key(|it| Reverse(it.students[0].0.last_at));
    all.extend(singles.into_iter().take(SINGLE_BEHAVIOURS));
    all.sort_by_key(|it| Reverse(it.students.len()));

    let Some(first) = all.first() else { return Ok(Vec::new()) };
    let hints = store::group_hints::of_class(db, &first.students[0].1.class_id).await?;
    let mut groups = Vec::new();
    for sharing in all {
        groups.extend(group(db, catalogue, sharing, &hints).await?);
    }
    Ok(groups)
}

fn sharings<'a>(task: &'a Task, students: &'a [StudentRow]) -> Vec<Sharing<'a>> {
    let mut by_name = BTreeMap::<&str, Vec<_>>::new();
    for student in students {
        let Some(cell) = student.exercises.get(&task.slug) else { continue };
        if let Some(name) = cell.mistake.as_ref().or(cell.behaviour.as_ref()) {
            by_name.entry(name).or_default().push((cell, &student.member));
        }
    }
    // The oldest attempt is the example, so that it stays put while it is being discussed.
    by_name.values_mut().for_each(|students| students.sort_by_key(|(cell, _)| cell.last_at));
    by_name.into_iter().map(|(name, students)| Sharing { task, name, students }).collect()
}

/// Nothing if the example has just been erased or regraded.
async fn group(
    db: &Db,
    catalogue: &Catalogue,
    Sharing { task, name, students }: Sharing<'_>,
    hints: &[GroupHint],
) -> Result<Option<MistakeGroup>> {
    let example = match store::attempts::by_id(db, &students[0].0.last_attempt_id).await {
        Err(store::Error::NotFound) => return Ok(None),
        example => example?,
    };
    let report = example.report.map(|stored| stored.0);
    let Some(report) = report.filter(|it| it.verdict != Verdict::Passed) else { return Ok(None) };
    let (case, is_named) = (report.counterexample.map(|it| it.case), report.mistake.is_some());
    let (title, hint) = match report.mistake {
        Some(mistake) => (mistake.title, mistake.hint),
        None => (title(case.as_ref(), report.verdict), report.explanation.message),
    };
    let label = |(_, member): (_, &Member)| StudentLabel {
        id: member.id.clone(),
        label: member.label.clone(),
    };
    let exercise = catalogue.exercise(&task.slug).ok_or(Error::NoSuchExercise)?;
    Ok(Some(MistakeGroup {
        exercise: task.slug.clone(),
        exercise_title: task.title.clone(),
        name: name.into(),
        title,
        hint,
        example: code::excerpt(&code::readable(exercise, &example.source)),
        case,
        teacher_hint: hints
            .iter()
            .find(|it| it.exercise == task.slug && it.group_name == name)
            .cloned(),
        students: students.into_iter().map(label).collect(),
        is_named,
    }))
}

fn title(case: Option<&CaseResult>, verdict: Verdict) -> String {
    let Some(CaseResult { call, got, .. }) = case else { return about(None) };
    let (call, got) = (brief(call.lines().next_back()), brief(got.lines().next()));
    match verdict {
        Verdict::WrongAnswer => format!("`{call}` gives `{got}`"),
        _ => format!("`{call}`: {got}"),
    }
}

/// Describes a behaviour with nothing that a student's code has made.
pub(super) fn about(case: Option<&CaseResult>) -> String {
    match case {
        Some(case) => format!("Goes wrong on `{}`", brief(case.call.lines().next_back())),
        None => "Goes wrong in a hidden test".into(),
    }
}

fn brief(line: Option<&str>) -> String {
    code::cut(&line.unwrap_or_default().replace('`', "'"), TITLE_CHARS)
}
