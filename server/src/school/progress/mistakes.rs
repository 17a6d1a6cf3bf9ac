//! The class grouped by how its programs go wrong, so that one explanation serves several children.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use pegboard_grader::{CaseResult, Verdict};
use serde::Serialize;
use utoipa::ToSchema;

use super::code;
use super::grid::{Cell, StudentRow};
use crate::school::content::Catalogue;
use crate::school::work::Task;
use crate::school::{Error, Result};
use crate::store::group_hints::GroupHint;
use crate::store::{self, AttemptId, Db, Member, StudentId};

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

/// What a group shows of its first attempt.
#[derive(Clone)]
pub(crate) struct Example {
    title: String,
    hint: String,
    code: String,
    case: Option<CaseResult>,
    is_named: bool,
}

/// Those that have been read already.
pub(crate) type Examples = HashMap<StudentId, HashMap<AttemptId, Option<Example>>>;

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
    examples: &mut Examples,
) -> Result<Vec<MistakeGroup>> {
    let mut all = sharings(tasks, students);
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
        groups.extend(group(db, catalogue, sharing, &hints, examples).await?);
    }
    Ok(groups)
}

/// In the order of `tasks`.
fn sharings<'a>(tasks: &'a [Task], students: &'a [StudentRow]) -> Vec<Sharing<'a>> {
    let places: HashMap<_, _> = tasks.iter().zip(0..).map(|(task, at)| (&task.slug, at)).collect();
    let mut by_name = BTreeMap::<(usize, &str), Vec<_>>::new();
    for student in students {
        for (slug, cell) in student.exercises.iter() {
            if let Some(name) = cell.mistake.as_ref().or(cell.behaviour.as_ref())
                && let Some(&at) = places.get(slug)
            {
                by_name.entry((at, name)).or_default().push((cell, &student.member));
            }
        }
    }
    // The oldest attempt is the example, so that it stays put while it is being discussed.
    by_name.values_mut().for_each(|students| students.sort_by_key(|(cell, _)| cell.last_at));
    let sharing = |((at, name), students)| Sharing { task: &tasks[at], name, students };
    by_name.into_iter().map(sharing).collect()
}

/// Nothing if the example has just been erased or regraded.
async fn group(
    db: &Db,
    catalogue: &Catalogue,
    Sharing { task, name, students }: Sharing<'_>,
    hints: &[GroupHint],
    examples: &mut Examples,
) -> Result<Option<MistakeGroup>> {
    let (Cell { last_attempt_id: id, .. }, author) = students[0];
    let known = examples.entry(author.id.clone()).or_default();
    if !known.contains_key(id) {
        known.insert(id.clone(), example(db, catalogue, task, id).await?);
    }
    let Some(Example { title, hint, code, case, is_named }) = known[id].clone() else {
        return Ok(None);
    };
    let label = |(_, member): (_, &Member)| StudentLabel {
        id: member.id.clone(),
        label: member.label.clone(),
    };
    Ok(Some(MistakeGroup {
        exercise: task.slug.clone(),
        exercise_title: task.title.clone(),
        name: name.into(),
        title,
        hint,
        example: code,
        case,
        teacher_hint: hints
            .iter()
            .find(|it| it.exercise == task.slug && it.group_name == name)
            .cloned(),
        students: students.into_iter().map(label).collect(),
        is_named,
    }))
}

async fn example(
    db: &Db,
    catalogue: &Catalogue,
    task: &Task,
    id: &AttemptId,
) -> Result<Option<Example>> {
    let attempt = match store::attempts::by_id(db, id).await {
        Err(store::Error::NotFound) => return Ok(None),
        attempt => attempt?,
    };
    let report = attempt.report.map(|stored| stored.0);
    let Some(report) = report.filter(|it| it.verdict != Verdict::Passed) else { return Ok(None) };
    let (case, is_named) = (report.counterexample.map(|it| it.case), report.mistake.is_some());
    let (title, hint) = match report.mistake {
        Some(mistake) => (mistake.title, mistake.hint),
        None => (title(case.as_ref(), report.verdict), report.explanation.message),
    };
    let exercise = catalogue.exercise(&task.slug).ok_or(Error::NoSuchExercise)?;
    let code = code::excerpt(&code::readable(exercise, &attempt.source));
    Ok(Some(Example { title, hint, code, case, is_named }))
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
