//! A class's answers to one exercise, in the order in which to mark them.

use std::collections::HashMap;
use std::sync::Arc;

use pegboard_grader::{Exercise, Report, Verdict};
use serde::Serialize;
use utoipa::ToSchema;

use super::accepted;
use super::fit::fit;
use super::sorter::Sorter;
use crate::school::Result;
use crate::school::content::{self, ServedExercise};
use crate::school::progress::code;
use crate::school::progress::grid::{Cell, StudentRow};
use crate::school::progress::turnout::Turnout;
use crate::school::work::{Plan, Task};
use crate::store::answers::{self, AcceptedAnswer, ClassAnswer};
use crate::store::rubric_points::{self, Given, MarkedAttempt};
use crate::store::{self, AttemptId, ClassId, Comment, Db, Member, Rubric, StudentId};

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
    /// While it waits: the points that it had by an earlier rubric, or else those of the student's earlier answer.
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

/// What is stored about a class's answers to an exercise.
pub(super) struct Stored {
    pub(super) task: Task,
    pub(super) rubric: Rubric,
    /// `None` for a removed exercise whose files were never stored.
    pub(super) exercise: Option<Arc<ServedExercise>>,
    pub(super) marked: Vec<MarkedAttempt>,
    /// Whether the only thing to decide is which answers to accept.
    every_try: bool,
    attempts: HashMap<StudentId, Vec<ClassAnswer>>,
    comments: HashMap<Option<AttemptId>, Vec<AnswerComment>>,
    accepted: Vec<AcceptedAnswer>,
}

impl Stored {
    pub(super) async fn load(db: &Db, plan: &Plan, class_id: &ClassId, slug: &str) -> Result<Self> {
        let (task, exercise) =
            (plan.column(slug)?, content::last_served(db, &plan.catalogue, slug).await?);
        let every_try =
            !task.has_rubric && exercise.as_ref().is_some_and(|it| it.takes_other_answers());
        let (mut attempts, mut comments) =
            (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        let all = match every_try {
            true => answers::all(db, class_id, slug).await?,
            false => answers::standing(db, class_id, slug).await?,
        };
        all.into_iter().for_each(|it| attempts.entry(it.student_id.clone()).or_default().push(it));
        for comment in store::comments::on_attempts(db, class_id, slug).await? {
            comments.entry(comment.attempt_id.clone()).or_default().push(comment.into());
        }
        let mut accepted = answers::accepted(db, class_id, slug, false).await?;
        // If a withdrawal was cut short, some results still rest on it, and the teacher can withdraw it again.
        accepted.extend(answers::accepted(db, class_id, slug, true).await?);
        Ok(Self {
            rubric: plan.rubric(slug)?,
            marked: rubric_points::of_class(db, class_id, None, Some(slug)).await?,
            accepted,
            task,
            exercise,
            every_try,
            attempts,
            comments,
        })
    }

    pub(super) fn in_order(mut self, rows: &[StudentRow], hide_names: bool) -> Vec<AnswerToMark> {
        let served = self.exercise.clone();
        let (mut sorter, mut all) = (Sorter::new(served.as_deref().map(|it| &**it)), Vec::new());
        for row @ StudentRow { member, .. } in rows {
            let (cell, own) =
                (row.cell(&self.task), self.attempts.remove(&member.id).unwrap_or_default());
            for (it, report) in to_mark(&cell, own, self.every_try) {
                let mut answer = self.answer(member, &cell, &it, &report);
                answer.group = sorter.add(&it, &report, &answer.text);
                if hide_names {
                    answer.text = code::without_name(&answer.text, &member.name);
                }
                all.push(answer);
            }
        }
        let needs_no_decision =
            |it: &AnswerToMark| self.every_try && it.is_right && it.accepted.is_none();
        all.sort_by_cached_key(|it| (needs_no_decision(it), sorter.rank(it.group)));
        all
    }

    /// Its `group` is yet to be found.
    fn answer(
        &mut self,
        member: &Member,
        cell: &Cell,
        it: &ClassAnswer,
        report: &Report,
    ) -> AnswerToMark {
        let exercise: Option<&Exercise> = self.exercise.as_deref().map(|it| &**it);
        let marked = self.marked.iter().find(|marked| marked.attempt_id == it.id);
        let fit = fit(marked.map_or(&Given::default(), |it| &it.given), &self.rubric);
        let accepted = exercise.filter(|_| report.accepted);
        let accepted =
            accepted.and_then(|exercise| accepted::matching(exercise, &self.accepted, it));
        // If a row was renamed past recognition, the teacher may still want to give it the same.
        let as_given =
            marked.filter(|it| it.given.0.len() == self.rubric.rows.len()).and_then(|it| {
                let rows = it.given.0.iter().zip(&self.rubric.rows).zip(&fit.points);
                rows.map(|((old, new), kept)| {
                    kept.or(old.points.filter(|_| old.out_of == new.points))
                })
                .collect()
            });
        let earlier = as_given.or_else(|| cell.rubric.as_ref()?.points.clone());
        AnswerToMark {
            attempt: it.id.clone(),
            student_id: member.id.clone(),
            label: member.label.clone(),
            text: code::readable(exercise, &it.answer.source),
            group: 0,
            apart: marked.is_some_and(|it| it.is_apart),
            late: it.late,
            score: report.score,
            best_score: cell.rubric.as_ref().map_or(cell.best_score, |it| it.best_score),
            is_right: report.verdict == Verdict::Passed,
            accepted: accepted.map(|it| it.id.clone()),
            by_hand: cell.by_hand,
            is_overridden: cell.by_hand.is_some() && !cell.waits,
            earlier_points: earlier.filter(|_| fit.complete().is_none()),
            points: fit.points,
            edit: marked.and_then(|it| it.edit.clone()),
            teacher: marked.and_then(|it| it.teacher.clone()),
            comments: self.comments.remove(&Some(it.id.clone())).unwrap_or_default(),
        }
    }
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

impl From<Comment> for AnswerComment {
    fn from(Comment { edit, line, text, teacher, .. }: Comment) -> Self {
        Self { edit: edit.unwrap_or_default(), line, text, teacher }
    }
}
