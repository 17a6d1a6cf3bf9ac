//! One person's paper: to answer, to print, and with its marks.

use std::sync::Arc;

use pegboard_grader::{Fault, Grader, Grading, Presentation, Report};

use super::{Exam, is_answer};
use crate::school::progress::code;
use crate::school::variants::{self, Variant};
use crate::school::{Result, School, Visitor, attempts, content};
use crate::score::USUAL_POINTS;
use crate::store::sittings::{self, Pins};
use crate::store::{self, ClassId, Draft, DraftKey, PersonId, Who};

pub(crate) struct Question {
    pub(crate) variant: Variant,
    pub(crate) shown: Presentation,
    /// Whether it has been changed since the student began.
    pub(crate) is_corrected: bool,
}

impl Question {
    pub(crate) fn points(&self) -> u16 {
        self.variant.points().unwrap_or(USUAL_POINTS)
    }
}

/// The paper with the values of a student, or of a teacher who tries it. Any work is done on the turn of `owner`.
pub(crate) async fn of_person(
    school: &School,
    owner: &str,
    exam: &Exam,
    id: &PersonId,
) -> Result<Vec<Question>> {
    let pins = sittings::pins(&school.db, &id.to_string().into(), &exam.unit.slug).await?;
    let all = variants::of_person(school, owner, Some(id), exam.questions.clone(), &pins).await?;
    present(school, owner, exam, all, &pins).await
}

/// Draws each student's values ahead, one paper at a time. They are remembered, so a class that starts together does
/// not wait for them.
pub(crate) fn prepare(school: &Arc<School>, class_id: &ClassId, unit: &str) {
    let (school, class_id, unit) = (school.clone(), class_id.clone(), unit.to_owned());
    tokio::spawn(school.stopping.clone().run_until_cancelled_owned(async move {
        let questions = Exam::load(&school.content, &class_id, &unit).await?.questions;
        for id in store::students::ids_of_class(&school.db, &class_id).await? {
            variants::of_person(
                &school,
                &class_id,
                Some(&(&id).into()),
                questions.clone(),
                &Pins::new(),
            )
            .await?;
        }
        Result::<()>::Ok(())
    }));
}

async fn present(
    school: &School,
    owner: &str,
    exam: &Exam,
    all: Vec<Variant>,
    pins: &Pins,
) -> Result<Vec<Question>> {
    let mut questions = Vec::new();
    for variant in all {
        let is_corrected =
            pins.get(variant.slug()).is_some_and(|pin| pin.revision != variant.served.revision);
        let own_rubric = exam.rubrics.get(variant.slug()).cloned();
        let mut shown = variant.present(&school.workers, owner).await?;
        if !exam.rules.can_run {
            shown.withhold_answers();
        }
        questions.push(Question { shown, variant: variant.with_rubric(own_rubric), is_corrected });
    }
    Ok(questions)
}

pub(crate) async fn draft(
    school: &School,
    id: &PersonId,
    question: &Question,
) -> Result<Option<Draft>> {
    Ok(store::drafts::find(&school.db, id, &DraftKey::Exercise(question.variant.slug().into()))
        .await?)
}

/// A right answer to each question, as text to read. `None` where only a teacher can say.
pub(crate) async fn mark_scheme(
    school: &School,
    owner: &str,
    paper: &[Question],
) -> Result<Vec<Option<String>>> {
    let all = Vec::from_iter(paper.iter().map(|it| it.variant.clone()));
    let right = |grader: &Grader, it: &Variant| {
        let answer = grader.right_answer(it)?.map(|source| code::readable(Some(it), &source));
        // An exercise in blocks need have no solution in blocks.
        Ok(answer.or_else(|| it.right_program().map(Into::into)))
    };
    school
        .workers
        .at_once(owner, move |grader| all.iter().map(|it| right(grader, it)).collect())
        .await
}

/// A question with the answer that counts, as text to read, and its report.
pub(crate) struct Answered {
    pub(crate) question: Question,
    pub(crate) answer: Option<String>,
    pub(crate) report: Option<Report>,
}

/// A student's own paper, as far as its results are disclosed. Each question has the values that they answered.
pub(crate) async fn marked(school: &School, who: &Who, exam: &Exam) -> Result<Vec<Answered>> {
    let (visitor, student_id, mut all) =
        (Visitor::Person(who.clone()), who.id.to_string().into(), Vec::new());
    for mut question in of_person(school, &who.id, exam, &who.id).await? {
        let Some(id) =
            store::exam_answers::counted(&school.db, &student_id, question.variant.slug()).await?
        else {
            all.push(Answered { question, answer: None, report: None });
            continue;
        };
        let attempt = attempts::read(school, &visitor, &id, <_>::default()).await?.into_inner();
        let mut served = question.variant.served.clone();
        if let Some(revision) = attempt.revision.filter(|it| *it != served.revision) {
            served = content::stored_exercise(&school.db, served.slug(), &revision).await?;
        }
        let drawn = attempt.drawn;
        if served.revision != question.variant.served.revision
            || drawn != question.variant.drawn()?
        {
            let then =
                move |grader: &Grader| Variant::of_attempt(grader, &served, drawn.as_deref());
            let variant = school.workers.at_once(&who.id, then).await?;
            question = present(school, &who.id, exam, vec![variant], &Pins::new()).await?.remove(0);
        }
        let answer = Some(code::readable(Some(&question.variant), &attempt.source));
        all.push(Answered { question, answer, report: attempt.report.map(|it| it.0) });
    }
    Ok(all)
}

/// Marks the drafts of a teacher who has tried the exam. Nothing is stored.
pub(crate) async fn marked_trial(school: &School, who: &Who, exam: &Exam) -> Result<Vec<Answered>> {
    let mut all = Vec::new();
    for question in of_person(school, &who.id, exam, &who.id).await? {
        let draft = draft(school, &who.id, &question)
            .await?
            .filter(|it| is_answer(&it.source, question.variant.starter()));
        let Some(Draft { source, .. }) = draft else {
            all.push(Answered { question, answer: None, report: None });
            continue;
        };
        let (variant, seed) = (
            question.variant.clone(),
            attempts::seed(&school.workers, question.variant.slug(), &source),
        );
        let answer = Some(code::readable(Some(&variant), &source));
        let grade = move |grader: &Grader| match grader.grade(&variant, &source, seed) {
            Err(Fault::Malformed(why)) => Ok(Grading::of_unreadable(why)),
            graded => graded,
        };
        let report = Some(school.workers.at_once(&who.id, grade).await?.report);
        all.push(Answered { question, answer, report });
    }
    Ok(all)
}
