//! An attempt is accepted, committed, graded and stored, in that order.
//!
//! The attempt's row is the job. The server that accepts it takes its lease in the insert and
//! grades it from memory. [`recovery`] is how any server takes over when that goes wrong.

pub(crate) mod investigating;
pub(super) mod recovery;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use pegboard_grader::{Grader, Report, Verdict};
use serde::Deserialize;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout, timeout_at};
use tracing::Instrument;
use utoipa::ToSchema;

use super::content::ServedExercise;
use super::variants::{self, Variant};
use super::work::{Window, lateness, reader};
use super::{Content, Error, Result, School, Visitor, Workers, check_source};
use crate::jobs::Permit;
use crate::store::attempts::{Answer, NewAttempt};
use crate::store::writer::Write;
use crate::store::{self, Attempt, AttemptId, Db, Event, Status, StoredReport, StoredResult, ids};
use crate::time;

const RETRY_STORING: Duration = Duration::from_millis(500);

#[derive(Deserialize, ToSchema)]
pub(crate) struct Submission {
    /// Code, the text of a Blockly workspace's JSON, or the answer to a question.
    pub(crate) source: String,
    /// The `id` of the variant that it answers.
    pub(crate) variant: Option<String>,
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
) -> Result<Attempt> {
    let created_at = time::now();
    let (exercise, setting) = reader::exercise(&school.content, visitor.who(), slug).await?;
    let window = setting.window_at(created_at);
    check_source(&source)?;
    let owner = visitor.key();
    let permit = school.workers.queue.reserve(&owner)?;
    school.workers.rates.attempt(&owner)?;
    let hash = |key| blake3::hash(&[owner.as_bytes(), b"\0", key].concat()).to_string();
    let key = idempotency_key.map(hash);
    if window == Window::Closed {
        let closed = "This exercise is closed, so it cannot be tested. Ask your teacher if you need more time.";
        return sent_before(school, key.as_deref(), [slug, &source], wait)
            .await?
            .ok_or(Error::forbidden(closed));
    }
    let variant = accept(school, visitor, &exercise, &source, answered, &permit).await?;
    let try_number = variants::tries_used(school, visitor, &variant).await?.map(|used| used + 1);
    let seed = seed(&school.workers, slug, &source).cast_signed();
    let new = Arc::new(NewAttempt {
        id: ids::generate().into(),
        author: visitor.who().cloned(),
        key,
        exercise: slug.to_owned(),
        late: window == Window::Late,
        revision: exercise.revision.clone(),
        version: exercise.version().into(),
        variant: try_number.map(|_| variant.variant_id()),
        answer: Answer { source, seed, created_at, drawn: variant.drawn()?, try_number },
    });

    let (inserted, report) = start(school.clone(), exercise, new.clone(), permit);
    if !inserted.await.context("the attempt's task ended early")?? {
        let overtaken =
            "Another answer of yours arrived at the same moment. This one was not counted.";
        let first =
            sent_before(school, new.key.as_deref(), [slug, &new.answer.source], wait).await?;
        return first.ok_or(Error::conflict(overtaken));
    }
    let report = match wait {
        Duration::ZERO => None,
        wait => timeout(wait, report).await.ok().and_then(Result::ok),
    };
    let mut attempt = Attempt {
        id: new.id.clone(),
        exercise: new.exercise.clone(),
        revision: Some(new.revision.clone()),
        status: if report.is_some() { Status::Graded } else { Status::Queued },
        source: new.answer.source.clone(),
        report: report.map(StoredReport),
        late: new.late,
        author: visitor.who().map(|who| who.id.clone()),
        seed,
        variant: new.variant.clone(),
        drawn: new.answer.drawn.clone(),
        try_number,
        created_at,
        teacher_hint: None,
        located: None,
    };
    // The attempt is safe, and its report matters more than a hint that could not be read.
    let _ = add_teacher_hint(&school.db, &mut attempt).await;
    Ok(attempt)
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
fn seed(workers: &Workers, slug: &str, source: &str) -> u64 {
    let mut seed = [0; 8];
    let mut hasher = blake3::Hasher::new_keyed(&workers.seed_key);
    hasher.update(slug.as_bytes()).update(b"\0").update(source.as_bytes());
    hasher.finalize_xof().fill(&mut seed);
    u64::from_le_bytes(seed)
}

/// Checks a late attempt again, because the teacher may have moved the due date or given an extension while it was
/// being stored.
async fn confirm_late(content: &Content, new: &NewAttempt) -> Result<()> {
    let (_, setting) = reader::exercise(content, new.author.as_ref(), &new.exercise).await?;
    match new.author.as_ref().and_then(|who| who.class_id.as_ref()) {
        Some(class_id) if setting.window_at(new.answer.created_at) == Window::Open => {
            lateness::judge_exercise(content, class_id, &new.exercise).await
        }
        _ => Ok(()),
    }
}

/// False if an attempt with the same key or try was there first.
type Inserted = store::Result<bool>;

/// Inserts, grades and stores in a task, so that a browser that goes away cannot stop it half done.
fn start(
    school: Arc<School>,
    exercise: Arc<ServedExercise>,
    new: Arc<NewAttempt>,
    permit: Arc<Permit>,
) -> (oneshot::Receiver<Inserted>, oneshot::Receiver<Report>) {
    let (send_inserted, inserted) = oneshot::channel();
    let (send_report, report) = oneshot::channel();
    let (shared, id) = (school.clone(), new.id.clone());
    let work = async move {
        let outcome = school.workers.writer.write(Write::Insert(new.clone())).await;
        let is_inserted = matches!(outcome, Ok(true));
        let _ = send_inserted.send(outcome);
        if is_inserted {
            if new.late {
                // The attempt is safe, and is graded even if the dates cannot be read.
                let _ = confirm_late(&school.content, &new).await;
            }
            let id = new.id.clone();
            let grade = move |grader: &Grader| Graded::new(grader, &exercise, &new.answer);
            let graded = school.workers.queue.run(permit, grade).await;
            let graded = graded.unwrap_or_else(|panic| Err(panic.into()));
            if let Some(report) = finish(&school, &id, graded).await {
                let _ = send_report.send(report);
            }
        }
    };
    shared.workers.attempt_leases.spawn(id, work.in_current_span());
    (inserted, report)
}

struct Graded {
    result: Arc<StoredResult>,
    report: Report,
    took: Duration,
}

impl Graded {
    fn new(grader: &Grader, exercise: &Arc<ServedExercise>, answer: &Answer) -> Result<Self> {
        let start = Instant::now();
        let grading = variants::grade(grader, exercise, answer)?;
        let result = Arc::new(StoredResult::new(exercise.version(), &grading)?);
        Ok(Self { result, report: grading.report, took: start.elapsed() })
    }
}

/// Stores the result and gives its report. After a fault, frees the attempt for another try instead.
async fn finish(school: &School, id: &AttemptId, outcome: Result<Graded>) -> Option<Report> {
    match store_result(school, id, outcome).await {
        Ok(report) => report,
        Err(fault) => {
            school.metrics.faults.inc();
            let cause = format!("{:#}", fault.into_cause());
            tracing::error!(attempt = &**id, cause, "grading failed");
            let holder = &school.workers.attempt_leases.holder;
            // If this fails too, the lease runs out by itself.
            let _ = store::attempt_leases::release(&school.db, id, holder).await;
            None
        }
    }
}

/// Returns `None` if another server has taken the lease over meanwhile, or the student was erased.
async fn store_result(
    school: &School,
    id: &AttemptId,
    outcome: Result<Graded>,
) -> Result<Option<Report>> {
    let Graded { result, report, took } = outcome?;
    loop {
        match school.workers.writer.write(Write::Result(id.clone(), result.clone())).await {
            Ok(true) => break,
            Ok(false) => return Ok(None),
            // The result is good, and an outage is no reason to spend one of the attempt's tries.
            Err(store::Error::Unavailable(_)) => sleep(RETRY_STORING).await,
            Err(fault) => return Err(fault.into()),
        }
    }
    school.metrics.graded(report.verdict.as_str(), took);

    Ok(Some(report))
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
) -> Result<Attempt> {
    if !store::attempts::is_visible(&school.db, id, visitor.who()).await? {
        return Err(Error::NotFound);
    }
    let attempt = once_graded(school, id, wait).await?;
    if attempt.teacher_hint.is_some() && visitor.who().is_some_and(|who| !who.is_teacher) {
        store::group_hints::note_seen(&school.db, id).await?;
    }
    Ok(attempt)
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
