//! An attempt is accepted, committed, graded and stored, in that order.
//!
//! The attempt's row is the job. The server that accepts it takes its lease in the insert and
//! grades it from memory. [`recovery`] is how any server takes over when that goes wrong.

pub(super) mod grading;
pub(crate) mod investigating;
pub(super) mod recovery;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use pegboard_grader::{Examples, Verdict};
use serde::Deserialize;
use tokio::time::{timeout, timeout_at};
use utoipa::ToSchema;

use super::content::ServedExercise;
use super::variants::{self, Variant};
use super::work::{Access, Disclosed, Window, reader};
use super::{Content, Error, Result, School, Visitor, Workers, check_source, exams};
use crate::jobs::Permit;
use crate::store::attempts::{Answer, ListedAttempt, NewAttempt, Purpose};
use crate::store::locations::Located;
use crate::store::{self, Attempt, AttemptId, Db, Event, Status, StoredReport, Who, ids};
use crate::time;

#[derive(Deserialize, ToSchema)]
pub(crate) struct Submission {
    /// Code, the text of a Blockly workspace's JSON, or the answer to a question.
    pub(crate) source: String,
    /// The `id` of the variant that it answers.
    pub(crate) variant: Option<String>,
}

pub(crate) struct Submitted {
    pub(crate) attempt: Disclosed<Attempt>,
    /// In an exam, this is all that the student learns.
    pub(crate) examples: Option<Examples>,
}

/// Returns once the attempt is committed: graded if that took less than `wait`, and otherwise queued.
/// If the same sender repeats an idempotency key, they get their first attempt back and no new one is made.
pub(crate) async fn submit(
    school: &Arc<School>,
    visitor: &Visitor,
    slug: &str,
    Submission { source, variant: answered }: Submission,
    idempotency_key: Option<&[u8]>,
    wait: Duration,
) -> Result<Submitted> {
    let created_at = time::now();
    let (exercise, setting) = reader::exercise(&school.content, visitor.who(), slug).await?;
    let window = setting.window_at(created_at);
    check_source(&source)?;
    let owner = visitor.key();
    let permit = school.workers.queue.reserve(&owner)?;
    school.workers.rates.attempt(&owner)?;
    let hash = |key| blake3::hash(&[owner.as_bytes(), b"\0", key].concat()).to_string();
    let key = idempotency_key.map(hash);
    let access = setting.access;
    let submitted = |attempt, examples| Submitted { attempt: access.disclose(attempt), examples };
    // How long a grading takes says something of its result.
    let wait = if access.shows_results() { wait } else { Duration::ZERO };
    if window == Window::Closed {
        let closed = "This exercise is closed, so it cannot be tested. Ask your teacher if you need more time.";
        let first = sent_before(school, key.as_deref(), [slug, &source], wait).await?;
        return Ok(submitted(first.ok_or(Error::forbidden(closed))?, None));
    }
    let variant = accept(school, visitor, &exercise, &source, answered, &permit).await?;
    let (purpose, try_number) = match window {
        Window::Exam => (Purpose::ExamTest, None),
        Window::Practice => (Purpose::Practice, None),
        _ => (
            Purpose::Work,
            variants::tries_used(school, visitor, &variant).await?.map(|used| used + 1),
        ),
    };
    let seed = seed(&school.workers, slug, &source).cast_signed();
    let new = NewAttempt {
        id: ids::generate().into(),
        author: visitor.who().cloned(),
        key: key.clone(),
        exercise: slug.to_owned(),
        late: window == Window::Late,
        revision: exercise.revision.clone(),
        version: exercise.version().into(),
        variant: visitor.who().and(variant.tries()).map(|_| variant.variant_id()),
        answer: Answer { source, seed, created_at, drawn: variant.drawn()?, try_number, purpose },
    };
    let (mut attempt, mut examples) = (Attempt::queued(&new), None);
    let is_inserted = if window == Window::Exam {
        if setting.exam.is_some_and(|it| it.can_run) {
            examples =
                exams::answering::try_examples(school, visitor, variant, &attempt.source).await?;
        }
        exams::answering::record_test(school, exercise, new, permit).await?
    } else {
        let (inserted, report) = grading::start(school.clone(), exercise, new.into(), permit);
        let is_inserted = inserted.await.context("the attempt's task ended early")??;
        if !wait.is_zero()
            && let Ok(Ok(report)) = timeout(wait, report).await
        {
            (attempt.status, attempt.report) = (Status::Graded, Some(StoredReport(report)));
        }
        is_inserted
    };
    if !is_inserted {
        let overtaken =
            "Another answer of yours arrived at the same moment. This one was not counted.";
        let first = sent_before(school, key.as_deref(), [slug, &attempt.source], wait).await?;
        return Ok(submitted(first.ok_or(Error::conflict(overtaken))?, examples));
    }
    // The attempt is safe, and its report matters more than a hint that could not be read.
    let _ = add_teacher_hint(&school.db, &mut attempt).await;
    Ok(submitted(attempt, examples))
}

/// Finds the sender's variant, and refuses what is no answer to it. Nothing is stored then, so it costs no try.
async fn accept(
    school: &School,
    visitor: &Visitor,
    exercise: &Arc<ServedExercise>,
    source: &str,
    answered: Option<String>,
    permit: &Arc<Permit>,
) -> Result<Variant> {
    let variant = variants::own(school, visitor, exercise.clone()).await?;
    if answered.is_some_and(|id| id != variant.stamp()) {
        return Err(Error::conflict(
            "The question has changed since this page opened, so this was not counted. Reload the page to see it.",
        ));
    }
    if !variant.takes_any_source() {
        let (variant, source) = (variant.clone(), source.to_owned());
        school
            .workers
            .queue
            .run(permit.clone(), move |grader| grader.accept(&variant, &source))
            .await??;
    }
    Ok(variant)
}

async fn add_teacher_hint(db: &Db, attempt: &mut Attempt) -> Result<()> {
    if attempt.report.as_ref().is_some_and(|stored| stored.0.verdict != Verdict::Passed) {
        attempt.teacher_hint = store::group_hints::for_attempt(db, &attempt.id).await?;
    }
    Ok(())
}

/// The same source always draws the same cases, but nobody outside can tell which.
pub(super) fn seed(workers: &Workers, slug: &str, source: &str) -> u64 {
    let mut seed = [0; 8];
    let mut hasher = blake3::Hasher::new_keyed(&workers.seed_key);
    hasher.update(slug.as_bytes()).update(b"\0").update(source.as_bytes());
    hasher.finalize_xof().fill(&mut seed);
    u64::from_le_bytes(seed)
}

/// The attempt that has this idempotency key already, if there is one.
async fn sent_before(
    school: &School,
    key: Option<&str>,
    [slug, source]: [&str; 2],
    wait: Duration,
) -> Result<Option<Attempt>> {
    let Some(id) = store::attempts::id_by_key(&school.db, key).await? else { return Ok(None) };
    let first = once_graded(school, &id, wait).await?;
    if first.source != source || first.exercise != slug {
        return Err(Error::invalid("This Idempotency-Key was used for a different attempt."));
    }
    Ok(Some(first))
}

/// An attempt can be read by its author, even once the exercise is no longer set, and by their teachers.
pub(crate) async fn read(
    school: &School,
    visitor: &Visitor,
    id: &AttemptId,
    wait: Duration,
) -> Result<Disclosed<Attempt>> {
    let (db, who) = (&school.db, visitor.who());
    if !store::attempts::is_visible(db, id, who).await? {
        return Err(Error::NotFound);
    }
    let mut attempt = store::attempts::by_id(db, id).await?;
    let access = reader::access(&school.content, who, &attempt.exercise).await?;
    if !is_at_hand(who, access, attempt.purpose) {
        return Err(reader::refusal(who));
    }
    if access.shows_results() {
        if attempt.status == Status::Queued {
            attempt = once_graded(school, id, wait).await?;
        } else {
            add_teacher_hint(db, &mut attempt).await?;
        }
        attempt.located =
            store::locations::find(db, id).await?.map(|it| Located { location: it.place });
    }
    if attempt.teacher_hint.is_some() && who.is_some_and(|who| !who.is_teacher) {
        store::group_hints::note_seen(db, id).await?;
    }
    Ok(access.disclose(attempt))
}

/// In an exam, a student has only the attempts that they made in it.
fn is_at_hand(who: Option<&Who>, access: Access, purpose: Purpose) -> bool {
    who.is_none_or(|who| who.sitting.is_none()) || access == Access::Sitting && purpose.is_in_exam()
}

/// Somebody's latest attempts at an exercise, newest first.
pub(crate) async fn list(
    content: &Content,
    who: &Who,
    slug: &str,
) -> Result<Vec<Disclosed<ListedAttempt>>> {
    let mut attempts = store::attempts::latest(&content.db, &who.id, slug).await?;
    let access = reader::access(content, Some(who), slug).await?;
    attempts.retain(|it| is_at_hand(Some(who), access, it.purpose));
    if attempts.is_empty() {
        reader::exercise(content, Some(who), slug).await?;
    }
    Ok(attempts.into_iter().map(|it| access.disclose(it)).collect())
}

/// Waits up to `wait` for any server to grade the attempt, then returns it as it stands.
pub(crate) async fn once_graded(
    school: &School,
    id: &AttemptId,
    wait: Duration,
) -> Result<Attempt> {
    let deadline = tokio::time::Instant::now() + wait;
    let mut news = school.db.subscribe(Event::Attempt(id.clone()));
    loop {
        let mut attempt = store::attempts::by_id(&school.db, id).await?;
        if attempt.status != Status::Queued {
            return add_teacher_hint(&school.db, &mut attempt).await.map(|()| attempt);
        }
        let heard = school.stopping.run_until_cancelled(timeout_at(deadline, news.next())).await;
        if !matches!(heard, Some(Ok(_))) {
            return Ok(attempt);
        }
    }
}
