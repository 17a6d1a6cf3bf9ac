//! What a student does during a sitting: saves answers, runs code and tries the examples.

use std::sync::Arc;

use pegboard_grader::{Examples, Grader, Run, RunRequest};

use super::{Exam, handing_in, sitting};
use crate::jobs::Permit;
use crate::school::attempts::{self, Submission, grading};
use crate::school::content::ServedExercise;
use crate::school::drafts::{self, DraftChange};
use crate::school::variants::{self, Variant};
use crate::school::work::reader;
use crate::school::{Error, Result, School, Visitor, check_source, runs};
use crate::store::attempts::NewAttempt;
use crate::store::sittings::{self, Pins};
use crate::store::{self, Db, DraftKey, Sitting, Student, Who, exam_answers};
use crate::time;

/// Saves the draft of a question in an exam. One that arrives after the end is also kept for the teacher to accept.
pub(crate) async fn save(
    school: &Arc<School>,
    student: &Student,
    [unit, slug]: [&str; 2],
    change: &DraftChange,
) -> Result<()> {
    let (who, key) = (Who::from(student.clone()), DraftKey::Exercise(slug.into()));
    loop {
        let mut tx = school.db.write().await?;
        let mut sitting = sittings::lock(&mut tx, &student.id, unit).await?;
        if sitting.is_due(time::now()) {
            // What was saved in time is handed in before anything can replace it.
            drop(tx);
            handing_in::hand_in(school, student, unit).await?;
            continue;
        }
        if sitting.takes_late_answers() {
            let saved = store::drafts::find(&mut tx, &who.id, &key).await?;
            if saved.is_none_or(|it| it.source != change.source) {
                exam_answers::keep_late(&mut tx, &sitting, slug, &change.source).await?;
                sittings::save(&mut tx, &student.class_id, &sitting).await?;
            }
        }
        drafts::save(&mut tx, &who, &key, change).await?;
        sitting::note_contact(&mut tx, student, &mut sitting, None).await?;
        return Ok(tx.commit().await?);
    }
}

/// For an answer whose second version has just been stored. Before the end, handing in sees to it.
pub(crate) async fn note_second_version(
    db: &Db,
    student: &Student,
    [unit, slug]: [&str; 2],
) -> Result<()> {
    let mut tx = db.write().await?;
    let sitting = sittings::lock(&mut tx, &student.id, unit).await?;
    if sitting.takes_late_answers() {
        exam_answers::keep_unchosen(&mut tx, &sitting, &[slug.into()]).await?;
        sittings::save(&mut tx, &student.class_id, &sitting).await?;
    }
    Ok(tx.commit().await?)
}

impl Sitting {
    fn takes_late_answers(&self) -> bool {
        self.handed_in_at.is_some() && self.released_at.is_none()
    }
}

/// Stores an attempt that is made during a sitting. False if one with its idempotency key is there already.
pub(in crate::school) async fn record_test(
    school: &Arc<School>,
    exercise: Arc<ServedExercise>,
    new: NewAttempt,
    permit: Arc<Permit>,
) -> Result<bool> {
    let running =
        new.author.as_ref().and_then(|who| who.sitting.as_ref()).ok_or(Error::NoSuchExercise)?;
    let mut tx = school.db.write().await?;
    if sittings::lock(&mut tx, &running.student_id, &running.unit).await?.handed_in_at.is_some() {
        return Err(Error::forbidden("The exam is over."));
    }
    let is_new =
        store::attempts::insert(&mut tx, &new, &school.workers.attempt_leases.holder).await?;
    tx.commit().await?;
    if is_new {
        grading::start_in_background(school, exercise, new, permit);
    }
    Ok(is_new)
}

/// Tries a source on an exercise's visible examples. In a sitting, it also becomes the last tested answer.
pub(crate) async fn test(
    school: &Arc<School>,
    visitor: &Visitor,
    slug: &str,
    source: String,
) -> Result<Option<Examples>> {
    let (exercise, setting) = reader::exercise(&school.content, visitor.who(), slug).await?;
    if visitor.sitting().is_none() {
        check_source(&source)?;
        return try_examples(
            school,
            visitor,
            variants::own(school, visitor, exercise).await?,
            &source,
        )
        .await;
    }
    if !setting.exam.is_some_and(|it| it.can_run) {
        return Err(running_is_off());
    }
    let submission = Submission { source, variant: None };
    Ok(attempts::submit(school, visitor, slug, submission, None, <_>::default()).await?.examples)
}

pub(in crate::school) async fn try_examples(
    school: &School,
    visitor: &Visitor,
    variant: Variant,
    source: &str,
) -> Result<Option<Examples>> {
    if !variant.has_examples() {
        return Ok(None);
    }
    guard(school, visitor, Some(&variant), source).await?;
    let (seed, source) =
        (attempts::seed(&school.workers, variant.slug(), source), source.to_owned());
    school
        .workers
        .run(visitor, move |grader: &Grader| grader.try_examples(&variant, &source, seed))
        .await
}

/// Runs code, as far as an exam allows that the visitor is sitting or, with `is_trial`, is trying out.
pub(crate) async fn run(
    school: &School,
    visitor: &Visitor,
    exercise: Option<Variant>,
    request: RunRequest,
    is_trial: bool,
) -> Result<Run> {
    if is_trial || visitor.sitting().is_some() {
        runs::check_request(&request)?;
        guard(school, visitor, exercise.as_ref(), &request.source).await?;
    }
    runs::run(&school.workers, visitor, exercise, request).await
}

fn running_is_off() -> Error {
    Error::forbidden("You cannot run code in this exam.")
}

/// Refuses to run `source` if the exam allows no running, or if that would answer one of its questions.
async fn guard(
    school: &School,
    visitor: &Visitor,
    within: Option<&Variant>,
    source: &str,
) -> Result<()> {
    let Some(who) = visitor.who() else { return Ok(()) };
    let (mut questions, pins) = match (&who.sitting, who.student(), within) {
        (Some(running), Some(student), _) if running.student_id == student.id => {
            let exam = Exam::load(&school.content, &student.class_id, &running.unit).await?;
            let has_code = exam.questions.iter().any(|it| !it.kind().is_question());
            if !exam.rules.can_run || !has_code || within.is_some_and(|it| it.kind().is_question())
            {
                return Err(running_is_off());
            }
            (exam.questions, sittings::pins(&school.db, &student.id, &running.unit).await?)
        }
        (Some(_), ..) => return Err(reader::refusal(Some(who))),
        (None, None, Some(exercise)) => {
            let catalogue = school.content.catalogue();
            let items = catalogue
                .exercise_item(exercise.slug())
                .into_iter()
                .flat_map(|it| catalogue.items_of(&it.unit));
            (items.filter_map(|it| it.exercise().cloned()).collect(), Pins::new())
        }
        (None, ..) => return Ok(()),
    };
    questions.retain(|it| it.shown_program().is_some());
    if questions.is_empty() {
        return Ok(());
    }
    let questions = variants::of_person(school, &who.id, Some(&who.id), questions, &pins).await?;
    let (within, source) = (within.cloned(), source.to_owned());
    let gives_away = move |_: &Grader| {
        let is_needed =
            |question: &Variant| within.as_ref().is_some_and(|it| it.needs_program_of(question));
        Ok(questions.iter().any(|it| it.is_answered_by_running(&source) && !is_needed(it)))
    };
    match school.workers.at_once(&who.id, gives_away).await? {
        true => Err(Error::forbidden(
            "This has the program of another question in it, so Pegboard will not run it. Work that question out yourself.",
        )),
        false => Ok(()),
    }
}
