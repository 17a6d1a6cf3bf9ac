//! The class grouped by how its programs go wrong, so that one explanation serves several children.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use pegboard_grader::{CaseResult, HiddenFailure, Report, Verdict};
use serde::Serialize;
use utoipa::ToSchema;

use super::code;
use super::grid::{Cell, StudentRow};
use crate::school::content::Catalogue;
use crate::school::work::Task;
use crate::school::{Error, Result};
use crate::store::group_hints::GroupHint;
use crate::store::{self, AttemptId, Db, Member, StoredReport, StudentId};

/// Each group costs a query, so only this many one-student groups with no named mistake are listed, latest first.
const SINGLE_BEHAVIOURS: usize = 12;
const TITLE_CHARS: usize = 60;
const NO_CASE: &str = "Does not finish the tests";

#[derive(Clone, Default, Serialize, ToSchema)]
pub(crate) struct MistakeGroup {
    pub(crate) exercise: String,
    pub(crate) exercise_title: String,
    /// The mistake's name, or a hash of the behaviour.
    pub(crate) name: String,
    /// Backticks mark code. No other group of the exercise has the same, and it gives no hidden case away.
    pub(crate) title: String,
    /// What the students were told.
    pub(crate) hint: String,
    /// The first student's code, with blocks as Python.
    pub(crate) example: String,
    /// The smallest call that goes wrong in it, or else the first hidden one.
    pub(crate) case: Option<CaseResult>,
    /// The name of the hidden group that `case` belongs to. Null if students see that case.
    pub(crate) hidden_in: Option<String>,
    pub(crate) teacher_hint: Option<GroupHint>,
    pub(crate) students: Vec<StudentLabel>,
    #[serde(skip)]
    pub(crate) is_named: bool,
}

#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct StudentLabel {
    pub(crate) id: StudentId,
    pub(crate) label: String,
}

/// What a group shows of its first attempt, for each such attempt that has been read.
pub(crate) type Examples = HashMap<StudentId, HashMap<AttemptId, Option<MistakeGroup>>>;

/// The students whose latest attempts at a task go wrong alike, the oldest attempt first.
struct Sharing<'a> {
    task: &'a Task,
    name: &'a str,
    students: Vec<(&'a Cell, &'a Member)>,
}

/// The groups of one class's `students`, the largest first.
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
    number_alike(&mut groups);
    Ok(groups)
}

/// Numbers an exercise's groups that have the same title. The numbers follow the groups' names, so that they do not
/// change as the groups grow.
fn number_alike(groups: &mut [MistakeGroup]) {
    let mut by_title = BTreeMap::<_, Vec<_>>::new();
    for group in groups {
        by_title.entry((group.exercise.clone(), group.title.clone())).or_default().push(group);
    }
    for mut alike in by_title.into_values().filter(|it| it.len() > 1) {
        alike.sort_by(|a, b| a.name.cmp(&b.name));
        for (group, number) in alike.into_iter().zip(1..) {
            group.title += &format!(" (way {number})");
        }
    }
}

/// Groups the students by mistake or behaviour, in the order of `tasks`.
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

/// `None` if the example attempt has just been erased or regraded.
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
        known.insert(id.clone(), example(db, catalogue, id).await?);
    }

    let label = |(_, member): (_, &Member)| StudentLabel {
        id: member.id.clone(),
        label: member.label.clone(),
    };
    let hint = hints.iter().find(|it| it.exercise == task.slug && it.group_name == name);
    Ok(known[id].clone().map(|example| MistakeGroup {
        exercise: task.slug.clone(),
        exercise_title: task.title.clone(),
        name: name.into(),
        teacher_hint: hint.cloned(),
        students: students.into_iter().map(label).collect(),
        ..example
    }))
}

async fn example(db: &Db, catalogue: &Catalogue, id: &AttemptId) -> Result<Option<MistakeGroup>> {
    let attempt = match store::attempts::by_id(db, id).await {
        Err(store::Error::NotFound) => return Ok(None),
        attempt => attempt?,
    };
    let report = attempt.report.map(|stored| stored.0);
    let Some(report) = report.filter(|it| it.verdict != Verdict::Passed) else { return Ok(None) };
    let ((case, hidden_in), is_named) =
        (failing_case(db, id, &report).await?, report.mistake.is_some());
    let exercise = catalogue.exercise(&attempt.exercise).ok_or(Error::NoSuchExercise)?;
    let (title, hint) = match report.mistake {
        Some(mistake) => (mistake.title, mistake.hint),
        // A question names its wrong answers itself.
        None if exercise.kind().is_question() => {
            (hidden_in.clone().unwrap_or_default(), report.explanation.message)
        }
        None => {
            (title(case.as_ref(), hidden_in.as_deref(), report.verdict), report.explanation.message)
        }
    };
    let example = code::excerpt(&code::readable(Some(exercise), &attempt.source));
    Ok(Some(MistakeGroup { title, hint, example, case, hidden_in, is_named, ..<_>::default() }))
}

/// The attempt's failing case, and the name of its test group if it is hidden.
async fn failing_case(
    db: &Db,
    id: &AttemptId,
    report: &Report,
) -> Result<(Option<CaseResult>, Option<String>)> {
    let shown = report.counterexample.as_ref().map(|it| it.case.clone());
    if shown.as_ref().is_none_or(|it| it.passed)
        && let Some(HiddenFailure { group, call, expected, got }) =
            store::attempts::first_hidden_failure(db, id).await?
    {
        let (args, output) = Default::default();
        let case = CaseResult { call, args, files: None, expected, got, passed: false, output };
        return Ok((Some(case), Some(group)));
    }
    Ok((shown, None))
}

fn title(case: Option<&CaseResult>, hidden_in: Option<&str>, verdict: Verdict) -> String {
    if hidden_in.is_some() {
        return format!("Goes wrong in the hidden tests “{}”", brief(hidden_in));
    }
    let Some(CaseResult { call, got, .. }) = case else { return NO_CASE.into() };
    if call.is_empty()
        && case.is_some_and(|it| it.args.is_empty())
        && verdict == Verdict::WrongAnswer
    {
        return format!("Gives `{}`", brief(Some(&got.replace('\n', "; "))));
    }
    let (call, got) = (brief(call.lines().next_back()), brief(got.lines().next()));
    match verdict {
        Verdict::WrongAnswer => format!("`{call}` gives `{got}`"),
        _ => format!("`{call}`: {got}"),
    }
}

/// Describes an attempt's group without quoting anything that a student's code produced.
pub(super) async fn about(db: &Db, id: &AttemptId) -> Result<String> {
    let StoredReport(report) =
        store::attempts::by_id(db, id).await?.report.ok_or(Error::NotFound)?;
    Ok(match (failing_case(db, id, &report).await?.0, report.mistake) {
        (_, Some(mistake)) => mistake.title,
        (Some(case), _) if case.call.is_empty() => "One wrong answer".into(),
        (Some(case), _) => format!("Goes wrong on `{}`", brief(case.call.lines().next_back())),
        (None, _) => NO_CASE.into(),
    })
}

fn brief(line: Option<&str>) -> String {
    code::cut(&line.unwrap_or_default().replace('`', "'"), TITLE_CHARS)
}
