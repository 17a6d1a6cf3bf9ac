//! Saving what a teacher does on the marking page. Each change can be sent twice without harm.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::fit::fit;
use super::lines;
use crate::limits::{EDIT_BYTES, RUBRIC_BYTES};
use crate::school::classes::students;
use crate::school::progress::grid::{self, View};
use crate::school::progress::{code, comments};
use crate::school::work::{Plan, Task};
use crate::school::{Content, Error, Result, Teacher, content};
use crate::store::answers::ClassAnswer;
use crate::store::rubric_points::{self, Given, Giving, MarkedAttempt};
use crate::store::{self, AttemptId, ClassId, Comment, Student, ids};

/// How much of a line is kept with a comment on it.
const QUOTED_CHARS: usize = 200;

#[derive(Deserialize, ToSchema)]
pub(crate) struct MarkingChange {
    /// An id of your own for this change.
    edit: String,
    /// The attempts that it is for. A comment's `line` is one of the first.
    attempts: Vec<AttemptId>,
    #[serde(flatten)]
    action: MarkingAction,
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum MarkingAction {
    Points {
        rows: Given,
        /// The `edit` that you last saw, for each attempt that had one. If somebody has given other points since,
        /// you get 409.
        #[schema(value_type = HashMap<String, String>)]
        bases: HashMap<AttemptId, String>,
    },
    Comment {
        text: String,
        line: Option<usize>,
    },
    /// Deletes the comments that the change named by `comment` made.
    DeleteComment {
        comment: String,
    },
    /// Takes the attempts out of their group, or puts them back.
    Apart {
        apart: bool,
    },
}

/// One teacher at one exercise of one class.
pub(crate) struct Marker<'a> {
    content: &'a Content,
    teacher: &'a Teacher,
    class_id: &'a ClassId,
    plan: Plan,
    task: Task,
}

impl<'a> Marker<'a> {
    pub(crate) async fn new(
        content: &'a Content,
        teacher: &'a Teacher,
        class_id: &'a ClassId,
        slug: &str,
    ) -> Result<Self> {
        let plan = Plan::load(content, class_id).await?;
        Ok(Self { task: plan.column(slug)?, content, teacher, class_id, plan })
    }

    pub(crate) async fn apply(
        &self,
        MarkingChange { edit, attempts, action }: MarkingChange,
    ) -> Result<()> {
        if edit.len() > EDIT_BYTES {
            return Err(Error::Invalid(format!("An edit's id has {EDIT_BYTES} bytes at most.")));
        }
        let answers = self.find(&attempts).await?;
        match action {
            MarkingAction::Points { rows, bases } => {
                self.give(&answers, &rows, &edit, Some(&bases)).await
            }
            MarkingAction::Comment { text, line } => {
                self.comment(&answers, &text, line, edit).await
            }
            MarkingAction::DeleteComment { comment } => {
                let mut tx = self.content.db.write().await?;
                for answer in &answers {
                    store::comments::delete_edit(&mut tx, &answer.id, &comment).await?;
                }
                Ok(tx.commit().await?)
            }
            MarkingAction::Apart { apart } => {
                let mut tx = self.content.db.write().await?;
                for answer in &answers {
                    rubric_points::set_apart(&mut tx, &answer.student_id, &answer.id, apart)
                        .await?;
                }
                Ok(tx.commit().await?)
            }
        }
    }

    /// Gives points to the student's answer that is to be marked, in place of any that it has.
    pub(crate) async fn give_to(&self, student: &Student, points: &[f64]) -> Result<()> {
        let (slug, rubric) = (&self.task.slug, self.plan.rubric(&self.task.slug)?);
        if rubric.rows.is_empty() {
            return Err(Error::invalid("This exercise has no rubric. Add one first."));
        }
        if points.len() != rubric.rows.len() {
            let rows = rubric.rows.len();
            return Err(Error::Invalid(format!(
                "Give one number for each row of the rubric, {rows} in all."
            )));
        }
        let view = View::of(&student.id);
        let cells =
            grid::cells(&self.content.db, &self.plan.catalogue, self.class_id, view).await?;
        let answer =
            cells.get(&student.id).and_then(|it| it.get(slug)?.rubric.as_ref()?.answer.clone());
        let answer = answer.ok_or(Error::conflict(
            "This student has handed in no answer that counts. You can override their score instead.",
        ))?;
        self.give(&self.find(&[answer]).await?, &rubric.given(points), &ids::generate(), None).await
    }

    /// Leaves out an attempt whose student has since been moved or erased, unless that leaves none.
    async fn find(&self, ids: &[AttemptId]) -> Result<Vec<ClassAnswer>> {
        students::check_size(ids.len())?;
        let mut found = Vec::new();
        for id in ids {
            match store::answers::one(&self.content.db, self.class_id, &self.task.slug, id).await {
                Err(store::Error::NotFound) => {}
                answer => found.push(answer?),
            }
        }
        let gone =
            || Error::invalid("That is no answer to this exercise by anybody who is in the class.");
        Some(found).filter(|it| !it.is_empty()).ok_or_else(gone)
    }

    fn is_held(&self) -> bool {
        self.task.setting.exam.is_none()
    }

    /// With no `bases`, it replaces whatever is there.
    async fn give(
        &self,
        answers: &[ClassAnswer],
        given: &Given,
        edit: &str,
        bases: Option<&HashMap<AttemptId, String>>,
    ) -> Result<()> {
        check(given)?;
        // Points that were given in an outage may be for an earlier rubric, and are kept as far as they fit.
        let kept = fit(given, &self.plan.rubric(&self.task.slug)?).points;
        if given.0.iter().any(|it| it.points.is_some()) && kept.iter().all(Option::is_none) {
            return Err(Error::invalid("These points fit no row of the rubric as it is now."));
        }
        let (mut tx, slug) = (self.content.db.write().await?, &self.task.slug);
        store::classes::lock(&mut tx, self.class_id).await?;
        if let Some(bases) = bases {
            let only = (answers.len() == 1).then(|| &answers[0].student_id);
            let stored = rubric_points::of_class(&mut tx, self.class_id, only, Some(slug)).await?;
            let is_overtaken = |old: &&MarkedAttempt| {
                old.edit.as_ref() != bases.get(&old.attempt_id)
                    && !agrees(&old.given, given)
                    && answers.iter().any(|it| it.id == old.attempt_id)
            };
            if let Some(theirs) = stored.iter().find(is_overtaken) {
                return Err(overtaken_by(theirs));
            }
        }
        let giving = Giving { slug, given, edit, by: &self.teacher.id, is_held: self.is_held() };
        for answer in answers {
            rubric_points::give(&mut tx, &answer.student_id, &answer.id, &giving).await?;
        }
        Ok(tx.commit().await?)
    }

    async fn comment(
        &self,
        answers: &[ClassAnswer],
        text: &str,
        line: Option<usize>,
        edit: String,
    ) -> Result<()> {
        let (db, slug) = (&self.content.db, &self.task.slug);
        let exercise = content::last_served(db, &self.plan.catalogue, slug).await?;
        let readable = |it: &ClassAnswer| {
            code::readable(exercise.as_deref().map(|it| &**it), &it.answer.source)
        };
        let (first, mut all) = (readable(&answers[0]), Vec::new());
        if line.is_some_and(|line| !(1..=first.lines().count()).contains(&line)) {
            return Err(Error::invalid("The answer has no such line."));
        }
        for answer in answers {
            let own = readable(answer);
            let place = line.and_then(|line| lines::matching(&first, line, &own));
            let comment = Comment {
                attempt_id: Some(answer.id.clone()),
                line: place.map(|(line, _)| line as i64),
                quote: place.map(|(_, text)| code::cut(text.trim(), QUOTED_CHARS)),
                is_held: self.is_held(),
                edit: Some(edit.clone()),
                ..comments::new(self.teacher, slug, text)?
            };
            all.push((&answer.student_id, comment));
        }
        let mut tx = db.write().await?;
        for (student_id, comment) in all {
            comments::insert(&mut tx, self.teacher, student_id, &comment).await?;
        }
        Ok(tx.commit().await?)
    }
}

fn check(Given(rows): &Given) -> Result<()> {
    if rows.iter().map(|it| it.name.len() + 1).sum::<usize>() > RUBRIC_BYTES {
        return Err(Error::TooLarge(format!(
            "A rubric's names have {RUBRIC_BYTES} bytes at most."
        )));
    }
    match rows
        .iter()
        .find(|it| it.points.is_some_and(|points| !(0.0..=it.out_of.into()).contains(&points)))
    {
        Some(row) => {
            Err(Error::Invalid(format!("“{}” takes from 0 to {} points.", row.name, row.out_of)))
        }
        None => Ok(()),
    }
}

/// Whether `new` keeps all the points of `old`.
fn agrees(Given(old): &Given, Given(new): &Given) -> bool {
    old.iter().all(|row| row.points.is_none() || new.contains(row))
}

fn overtaken_by(MarkedAttempt { teacher, given, .. }: &MarkedAttempt) -> Error {
    let points = given.0.iter().map(|it| it.points.map_or("–".into(), |it| it.to_string()));
    let (who, points) =
        (teacher.as_deref().unwrap_or("Another teacher"), Vec::from_iter(points).join(", "));
    Error::Conflict(format!("{who} has marked this answer meanwhile, and gave {points}."))
}
