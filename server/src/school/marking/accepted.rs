//! Other answers that a teacher accepts to a short or predict question. One counts for all in the class who give it to
//! the same variant, before or afterwards, and through regrades.

use std::sync::Arc;

use pegboard_grader::{Exercise, Grading, Report, Verdict};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::limits;
use crate::school::content::{self, ServedExercise};
use crate::school::{Error, Result, School, attempts, variants};
use crate::store::answers::{self, AcceptedAnswer, ClassAnswer};
use crate::store::{self, AttemptId, ClassId, Db, StoredReport, StoredResult};

#[derive(Deserialize, ToSchema)]
pub(crate) struct AnswerToAccept {
    /// An attempt that gives the answer.
    attempt: AttemptId,
}

/// The one among `accepted` that holds for an answer.
pub(super) fn matching<'a>(
    exercise: &Exercise,
    accepted: &'a [AcceptedAnswer],
    ClassAnswer { variant, answer, .. }: &ClassAnswer,
) -> Option<&'a AcceptedAnswer> {
    let mut own = accepted.iter().filter(|it| it.variant == variant.as_deref().unwrap_or_default());
    own.find(|it| exercise.is_same_answer(&it.source, &answer.source))
}

/// What takes the place of an attempt's new `report`, if its class has accepted that answer.
pub(crate) async fn instead_of(
    db: &Db,
    exercise: &Exercise,
    id: &AttemptId,
    report: &Report,
) -> Result<Option<Grading>> {
    if report.verdict == Verdict::Passed || !exercise.takes_other_answers() {
        return Ok(None);
    }
    let accepted = answers::accepted_for(db, id).await?;
    if accepted.is_empty() {
        return Ok(None);
    }
    let source = store::attempts::by_id(db, id).await?.source;
    let is_accepted = accepted.iter().any(|it| exercise.is_same_answer(&it.source, &source));
    Ok(is_accepted.then(|| Grading::of_accepted(report)))
}

pub(crate) async fn accept(
    school: &School,
    class_id: &ClassId,
    slug: &str,
    new: AnswerToAccept,
) -> Result<()> {
    let (db, catalogue) = (&school.db, school.content.catalogue());
    let exercise = catalogue.exercise(slug).ok_or(Error::NoSuchExercise)?;
    if !exercise.takes_other_answers() {
        return Err(Error::invalid("Only a short or predict question takes other answers."));
    }
    let answer = answers::one(db, class_id, slug, &new.attempt).await?;
    if matching(exercise, &answers::accepted(db, class_id, slug, false).await?, &answer).is_none() {
        answers::accept(db, class_id, slug, &answer).await?;
    }
    settle(school, class_id, slug).await
}

pub(crate) async fn withdraw(
    school: &School,
    class_id: &ClassId,
    slug: &str,
    id: &str,
) -> Result<()> {
    answers::withdraw(&school.db, class_id, slug, id).await?;
    settle(school, class_id, slug).await
}

/// Brings the results of a class's attempts into line with the answers that it has accepted.
pub(crate) async fn settle(school: &School, class_id: &ClassId, slug: &str) -> Result<()> {
    let (db, catalogue) = (&school.db, school.content.catalogue());
    let Some(exercise) = catalogue.exercise(slug).filter(|it| it.takes_other_answers()) else {
        return Ok(());
    };
    let (accepted, mut results) = (answers::accepted(db, class_id, slug, false).await?, Vec::new());
    let withdrawn = answers::accepted(db, class_id, slug, true).await?;
    for mut it in answers::all(db, class_id, slug).await? {
        if it.report.is_none() {
            // It may have been judged just before the change, and not be stored yet.
            it.report =
                attempts::once_graded(school, &it.id, limits::WAIT_FOR_REPORT).await?.report;
        }
        let Some(StoredReport(report)) = &it.report else { continue };
        let grading = match matching(exercise, &accepted, &it) {
            Some(_) if report.verdict != Verdict::Passed => Grading::of_accepted(report),
            // A student who has moved here keeps what their earlier class accepted.
            None if report.accepted && matching(exercise, &withdrawn, &it).is_some() => {
                grade_again(school, class_id, exercise, &it).await?
            }
            _ => continue,
        };
        results.push((it.student_id, [(it.id, StoredResult::new(&it.version, &grading)?)]));
    }
    let mut tx = db.write().await?;
    store::classes::lock(&mut tx, class_id).await?;
    for (student_id, result) in &results {
        store::marks::replace_results(&mut tx, student_id, slug, result).await?;
    }
    Ok(tx.commit().await?)
}

/// By the version of the question that graded it last.
async fn grade_again(
    school: &School,
    class_id: &ClassId,
    current: &Arc<ServedExercise>,
    it: &ClassAnswer,
) -> Result<Grading> {
    let exercise = match it.revision_id.as_ref().filter(|_| it.version != current.version()) {
        Some(id) => content::stored_exercise(&school.db, current.slug(), id).await?,
        None => current.clone(),
    };
    let answer = it.answer.clone();
    school
        .workers
        .at_once(class_id, move |grader| variants::grade_stored(grader, &exercise, &answer))
        .await
}
