//! A class's answers to one exercise, in the order in which to mark them.

use std::collections::HashMap;

use pegboard_grader::{Exercise, Kind, Language, Report, Verdict};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::accepted;
use super::fit::fit;
use super::sorter::Sorter;
use crate::school::classes::students;
use crate::school::progress::code;
use crate::school::progress::grid::{self, Cell, View};
use crate::school::progress::turnout::Turnout;
use crate::school::work::{Plan, Releases};
use crate::school::{Content, Result, Teacher, content};
use crate::store::answers::{self, ClassAnswer};
use crate::store::comments::UsedComment;
use crate::store::rubric_points::{self, MarkedAttempt};
use crate::store::{self, AttemptId, ClassId, Comment, Member, Rubric, StudentId};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Naming {
    /// Numbers the students, and takes their names out of their answers.
    #[serde(default)]
    pub(crate) hide_names: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Marking {
    rubric: Rubric,
    /// Changes whenever the rubric does.
    edition: String,
    /// Whether the rubric is the class's own, and not the author's.
    is_own_rubric: bool,
    /// How the rubric has changed since some of the answers were marked, in sentences.
    differences: Vec<String>,
    /// Both are null for a removed exercise whose files were never stored.
    kind: Option<Kind>,
    language: Option<Language>,
    takes_other_answers: bool,
    /// Those that are the same or alike stand together, the most common first.
    answers: Vec<AnswerToMark>,
    /// How many students have points or comments in it that are not released.
    unreleased: usize,
    /// The most used first.
    used_comments: Vec<UsedComment>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct AnswerToMark {
    attempt: AttemptId,
    student_id: StudentId,
    label: String,
    /// As text to read. Blocks are shown as Python.
    text: String,
    /// Answers with the same number are the same, apart from layout.
    group: usize,
    /// Whether a teacher has taken it out of its group.
    apart: bool,
    late: bool,
    /// What its own tests gave, from 0 to 1.
    score: f64,
    /// The student's best, which is what their mark has.
    best_score: f64,
    is_right: bool,
    /// The id of the accepted answer that it gives.
    accepted: Option<String>,
    /// The student's score, if a teacher has overridden it.
    #[serde(rename = "override")]
    by_hand: Option<f64>,
    /// Whether that override was set after the answer, so that it needs no points.
    is_overridden: bool,
    /// One for each row of the rubric.
    points: Vec<Option<f64>>,
    /// The points of the student's earlier answer, which stand until this one has its own.
    earlier_points: Option<Vec<f64>>,
    /// Names the change that gave the points, and who made it.
    edit: Option<String>,
    teacher: Option<String>,
    comments: Vec<AnswerComment>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct AnswerComment {
    /// Names the change that made it.
    edit: String,
    line: Option<i64>,
    text: String,
    teacher: Option<String>,
}

impl Marking {
    pub(crate) async fn load(
        content: &Content,
        teacher: &Teacher,
        class_id: &ClassId,
        slug: &str,
        Naming { hide_names }: Naming,
    ) -> Result<Self> {
        let (db, plan) = (&content.db, Plan::load(content, class_id).await?);
        let (task, rubric) = (plan.column(slug)?, plan.rubric(slug)?);
        let exercise = content::last_served(db, &plan.catalogue, slug).await?;
        let takes_other_answers =
            !task.is_removed && exercise.as_ref().is_some_and(|it| it.takes_other_answers());
        let mut members = students::by_name(db, class_id).await?;
        if hide_names {
            students::anonymise(&mut members, slug);
        }
        let rows = grid::rows(db, &plan.catalogue, members, View::default()).await?;
        let every_try = takes_other_answers && !task.has_rubric;
        let attempts = match every_try {
            true => answers::all(db, class_id, slug).await?,
            false => answers::standing(db, class_id, slug).await?,
        };
        let mut attempts = by(attempts, |it| Some(it.student_id.clone()));
        let marked = rubric_points::of_class(db, class_id, None, Some(slug)).await?;
        let mut comments =
            by(store::comments::on_attempts(db, class_id, slug).await?, |it| it.attempt_id.clone());
        let accepted = answers::accepted(db, class_id, slug).await?;
        let mut unreleased = rubric_points::held(db, class_id).await?;
        unreleased.retain(|(_, held)| held == slug);
        if task.setting.exam.is_some() {
            let releases = Releases::load(db, class_id).await?;
            let is_withheld = |row: &&grid::StudentRow| {
                row.cell(&task).has_result() && !releases.shows_results(&row.member.id, &task)
            };
            unreleased = rows
                .iter()
                .filter(is_withheld)
                .map(|it| (it.member.id.clone(), slug.into()))
                .collect();
        }
        let mut marking = Self {
            edition: rubric.edition(),
            is_own_rubric: plan.own_rubric(slug).is_some(),
            differences: rubric.differences(marked.iter()),
            kind: exercise.as_ref().map(|it| it.kind()),
            language: exercise.as_ref().map(|it| it.language()),
            takes_other_answers,
            answers: Vec::new(),
            unreleased: unreleased.len(),
            used_comments: store::comments::most_used(db, &teacher.id, class_id, slug).await?,
            rubric,
        };
        // Reading a large class's programs takes a while.
        let fill = move || {
            let exercise: Option<&Exercise> = exercise.as_deref().map(|it| &**it);
            let (marked, mut sorter) =
                (by(marked, |it| Some(it.attempt_id.clone())), Sorter::new(exercise));
            for row in &rows {
                let (cell, own) =
                    (row.cell(&task), attempts.remove(&row.member.id).unwrap_or_default());
                for (it, report) in to_mark(&cell, own, every_try) {
                    let marked = marked.get(&it.id).and_then(|it| it.first());
                    let mut answer = AnswerToMark::new(
                        &row.member,
                        &cell,
                        &it,
                        &report,
                        marked,
                        &marking.rubric,
                    );
                    answer.text = code::readable(exercise, &it.answer.source);
                    answer.group = sorter.add(&it, &report, &answer.text);
                    answer.comments.extend(
                        comments.remove(&it.id).into_iter().flatten().map(AnswerComment::from),
                    );
                    let known =
                        exercise.and_then(|exercise| accepted::matching(exercise, &accepted, &it));
                    answer.accepted = known.filter(|_| report.accepted).map(|it| it.id.clone());
                    if hide_names {
                        answer.text = code::without_name(&answer.text, &row.member.name);
                    }
                    marking.answers.push(answer);
                }
            }
            marking.answers.sort_by_cached_key(|it| {
                (every_try && it.is_right && it.accepted.is_none(), sorter.rank(it.group))
            });
            marking
        };
        Ok(tokio::task::spawn_blocking(fill).await?)
    }
}

fn by<Key: std::hash::Hash + Eq, T>(
    all: Vec<T>,
    key: impl Fn(&T) -> Option<Key>,
) -> HashMap<Key, Vec<T>> {
    let mut found = HashMap::<_, Vec<_>>::new();
    for (key, it) in all.into_iter().filter_map(|it| Some((key(&it)?, it))) {
        found.entry(key).or_default().push(it);
    }
    found
}

/// A student's answer: the one that the rubric is for, or else their best. With `every_try`, somebody who never got it
/// right has all their different tries, since the teacher might accept any of them.
fn to_mark(cell: &Cell, attempts: Vec<ClassAnswer>, every_try: bool) -> Vec<(ClassAnswer, Report)> {
    let counts = |it: &ClassAnswer| it.counts && cell.exam.is_none_or(|it| it == Turnout::HandedIn);
    let graded = attempts
        .into_iter()
        .filter(counts)
        .filter_map(|mut it| it.report.take().map(|report| (it, report.0)));
    let mut all = Vec::from_iter(graded.filter(|(_, report)| !report.practice));
    all.sort_by(|(a, one), (b, other)| other.score.total_cmp(&one.score).then(b.id.cmp(&a.id)));
    match &cell.rubric {
        Some(rubric) => all.retain(|(it, _)| rubric.answer.as_ref() == Some(&it.id)),
        None if every_try && cell.best_score == 0.0 => {}
        None if every_try && all.iter().any(|(_, report)| report.accepted) => {
            all.retain(|(_, it)| it.accepted)
        }
        None => all.truncate(1),
    }
    all.dedup_by(|(a, _), (b, _)| (&a.answer.source, &a.variant) == (&b.answer.source, &b.variant));
    all
}

impl AnswerToMark {
    fn new(
        member: &Member,
        cell: &Cell,
        it: &ClassAnswer,
        report: &Report,
        marked: Option<&MarkedAttempt>,
        rubric: &Rubric,
    ) -> Self {
        let fit = fit(&marked.map(|it| it.given.clone()).unwrap_or_default(), rubric);
        let standing = cell.rubric.as_ref().and_then(|it| it.points.clone());
        Self {
            attempt: it.id.clone(),
            student_id: member.id.clone(),
            label: member.label.clone(),
            text: String::new(),
            group: 0,
            apart: marked.is_some_and(|it| it.is_apart),
            late: it.late,
            score: report.score,
            best_score: cell.best_score,
            is_right: report.verdict == Verdict::Passed,
            accepted: None,
            by_hand: cell.by_hand,
            is_overridden: cell.by_hand.is_some() && !cell.waits,
            earlier_points: standing.filter(|_| fit.complete().is_none()),
            points: fit.points,
            edit: marked.and_then(|it| it.edit.clone()),
            teacher: marked.and_then(|it| it.teacher.clone()),
            comments: Vec::new(),
        }
    }
}

impl From<Comment> for AnswerComment {
    fn from(Comment { edit, line, text, teacher, .. }: Comment) -> Self {
        Self { edit: edit.unwrap_or_default(), line, text, teacher }
    }
}
