//! How a class did in an exam: its spread of marks, how hard each question was, and which options were chosen.

use std::sync::Arc;

use pegboard_grader::Kind;
use serde::Serialize;
use utoipa::ToSchema;

use super::Exam;
use crate::school::classes::students;
use crate::school::content::ServedExercise;
use crate::school::marks::Gradebook;
use crate::school::progress::grid::{StudentRow, View};
use crate::school::work::{Plan, Task};
use crate::school::{Error, Result, School, Teacher, variants};
use crate::score;
use crate::store::{self, Class};

#[derive(Serialize, ToSchema)]
pub(crate) struct ExamResults {
    /// Each fully marked paper's share of the points, from 0 to 1, the lowest first.
    pub(crate) totals: Vec<f64>,
    /// How many papers are left out of those, because they wait to be marked.
    pub(crate) waiting: usize,
    pub(crate) questions: Vec<QuestionResults>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct QuestionResults {
    pub(crate) slug: String,
    pub(crate) title: String,
    pub(crate) points: u16,
    /// The mean of its marks, from 0 to 1. A blank answer counts as 0. Null until any is marked.
    pub(crate) mean: Option<f64>,
    /// How many students got all its points, left it blank, or wait for their mark.
    pub(crate) full_marks: usize,
    pub(crate) blank: usize,
    pub(crate) waiting: usize,
    /// Null unless it is a choice that somebody has answered.
    pub(crate) choice: Option<ChoiceResults>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ChoiceResults {
    /// Whether each student had their own values. The texts then have those of one student.
    pub(crate) has_values: bool,
    pub(crate) statement_html: String,
    pub(crate) options: Vec<OptionResults>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct OptionResults {
    pub(crate) text: String,
    pub(crate) right: bool,
    pub(crate) chosen: usize,
}

impl ExamResults {
    pub(crate) async fn load(
        school: &School,
        teacher: &Teacher,
        class: &Class,
        unit: &str,
    ) -> Result<(Exam, Self)> {
        let (db, plan) = (&school.db, Plan::load(&school.content, &class.id).await?);
        let exam = Exam::of(&plan, unit).ok_or(Error::NotFound)?;
        let members = students::list(db, &class.id).await?;
        let book = Gradebook::load(db, class, &plan, members, View::default()).await?;
        let papers = Vec::from_iter(book.students.iter().map(|row| book.total(row, &exam.unit)));
        let mut totals = Vec::from_iter(papers.iter().filter_map(|it| it.share()));
        totals.sort_by(f64::total_cmp);
        let mut questions = Vec::new();
        for task in book.tasks_of(&exam.unit) {
            let count = |is: &dyn Fn(&StudentRow) -> bool| {
                book.students.iter().filter(|row| is(row)).count()
            };
            let choice = plan.catalogue.exercise(&task.slug).filter(|it| it.kind() == Kind::Choice);
            questions.push(QuestionResults {
                slug: task.slug.clone(),
                title: task.title.clone(),
                points: book.points(task),
                mean: book.mean(task),
                full_marks: count(&|row| book.mark(row, task) == Some(1.0)),
                blank: count(&|row| {
                    book.mark(row, task).is_some() && row.cell(task).attainment().is_none()
                }),
                waiting: book.waiting(task),
                choice: match choice {
                    Some(choice) => options(school, teacher, class, &book, task, choice).await?,
                    None => None,
                },
            });
        }
        let waiting = papers.iter().filter(|it| it.is_partial).count();
        Ok((exam, Self { totals, waiting, questions }))
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        score::mean(self.totals.iter().copied())
    }

    pub(crate) fn median(&self) -> Option<f64> {
        let count = self.totals.len();
        score::mean(self.totals.get(count.checked_sub(1)? / 2..=count / 2)?.iter().copied())
    }

    /// How many papers fall in each tenth. Full marks fall in the last.
    pub(crate) fn spread(&self) -> [usize; 10] {
        let mut tenths = [0; 10];
        self.totals.iter().for_each(|it| tenths[(score::percent(*it) as usize / 10).min(9)] += 1);
        tenths
    }
}

/// An option is known by its place, because its text may hold each student's own values.
async fn options(
    school: &School,
    teacher: &Teacher,
    class: &Class,
    book: &Gradebook,
    task: &Task,
    choice: &Arc<ServedExercise>,
) -> Result<Option<ChoiceResults>> {
    let mut answers = store::answers::standing(&school.db, &class.id, &task.slug).await?;
    answers.retain(|it| {
        book.students
            .iter()
            .any(|row| row.member.id == it.student_id && row.cell(task).has_result())
    });
    let drawn =
        answers.iter().map(|it| variants::parse_drawn(it.answer.drawn.as_deref())).collect();
    let answered = variants::of_attempts(school, &teacher.id, choice.clone(), drawn).await?;
    let Some(example) = answered.iter().flatten().next().cloned() else { return Ok(None) };
    let options = example.options().iter().map(|it| OptionResults {
        text: it.text.clone(),
        right: it.right,
        chosen: 0,
    });
    let mut options = Vec::from_iter(options);
    for (answer, variant) in answers.iter().zip(answered) {
        let picked: Vec<String> = serde_json::from_str(&answer.answer.source).unwrap_or_default();
        for (option, shown) in options.iter_mut().zip(variant.iter().flat_map(|it| it.options())) {
            option.chosen += usize::from(picked.iter().any(|it| it.trim() == shown.text.trim()));
        }
    }
    Ok(Some(ChoiceResults {
        has_values: choice.has_values(),
        statement_html: example.statement_html(),
        options,
    }))
}
