//! Accepting an attempt, and waiting a little for its report.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use pegboard_grader::{Exercise, MAX_SOURCE_BYTES};
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout, timeout_at};
use tracing::Instrument;

use super::results::Graded;
use super::writer::Write;
use super::{Attempt, Status, grading, load, standings};
use crate::access::{Visitor, Who};
use crate::app::App;
use crate::db::{self, Flag, Tx, sql};
use crate::error::{Error, Result};
use crate::events::Topic;
use crate::limits;
use crate::queue::{Place, Priority};

/// What the sender asks of the delivery, beside the grading.
pub(crate) struct Delivery {
    /// A second attempt with the same key from the same sender is the first one again.
    pub(crate) idempotency_key: Option<Vec<u8>>,
    pub(crate) wait: Duration,
}

impl Default for Delivery {
    fn default() -> Self {
        Self { idempotency_key: None, wait: limits::WAIT_FOR_REPORT }
    }
}

pub(super) struct NewAttempt {
    id: String,
    author: Option<Who>,
    exercise: Arc<Exercise>,
    source: String,
    seed: u64,
    key: Option<String>,
    created_at: i64,
}

/// Returns once the attempt is committed: graded if that was quick enough, and otherwise queued.
pub(crate) async fn submit(
    app: &App,
    visitor: &Visitor,
    exercise: Arc<Exercise>,
    source: String,
    delivery: Delivery,
) -> Result<Attempt> {
    if source.len() > MAX_SOURCE_BYTES {
        let (size, most) = (source.len(), MAX_SOURCE_BYTES / 1024);
        return Err(Error::TooLarge(format!(
            "This code is {size} bytes long, and the limit is {most} KiB."
        )));
    }
    let owner = visitor.key();
    let place = app.queue.reserve(&owner)?;
    app.rates.attempt(visitor)?;
    let new = Arc::new(NewAttempt {
        id: db::new_id(),
        author: visitor.who().cloned(),
        seed: app.desk.seed(exercise.slug(), &source),
        key: delivery
            .idempotency_key
            .map(|key| blake3::hash(&[owner.as_bytes(), b"\0", &key].concat()).to_string()),
        created_at: db::now(),
        exercise,
        source,
    });

    let (tell_stored, stored) = oneshot::channel();
    let (tell_report, report) = oneshot::channel();
    let (server, job) = (app.clone(), new.clone());
    // In a task of its own, so that a browser that goes away cannot stop it half done.
    let see_through = async move {
        let _held = server.desk.held.hold(&job.id);
        let outcome = server.desk.writer.write(Write::Insert(job.clone())).await;
        let is_stored = matches!(outcome, Ok(Some(_)));
        let _ = tell_stored.send(outcome);
        if is_stored {
            let graded = grade_in_turn(&server, &job, place).await;
            let class_id = job.author.as_ref().and_then(|who| who.class_id.as_deref());
            let _ = tell_report.send(grading::settle(&server, &job.id, class_id, graded).await);
        }
    };
    app.desk.tasks.spawn(see_through.in_current_span());

    let Some(row) = stored.await.context("the attempt's task ended early")?? else {
        return sent_before_or_closed(app, &new, delivery.wait).await;
    };
    let report = match delivery.wait {
        Duration::ZERO => None,
        wait => timeout(wait, report).await.ok().and_then(Result::ok).flatten(),
    };
    Ok(Attempt {
        id: new.id.clone(),
        exercise: new.exercise.slug().to_owned(),
        status: if report.is_some() { Status::Graded } else { Status::Queued },
        source: new.source.clone(),
        report,
        late: row.late,
        created_at: db::rfc3339(new.created_at),
    })
}

/// While others wait, an attempt that turns out to be slow goes to the back of the line, once.
async fn grade_in_turn(
    app: &App,
    new: &Arc<NewAttempt>,
    place: Arc<Place>,
) -> Result<(Graded, Duration)> {
    let (server, work) = (app.clone(), new.clone());
    let first_turn = app.queue.run_in(place.clone(), Priority::Live, move |grader| {
        if server.queue.is_anybody_waiting() {
            grading::grade_if_quick(grader, &work.exercise, &work.source, work.seed)
        } else {
            grading::grade(grader, &work.exercise, &work.source, work.seed).map(Some)
        }
    });
    if let Some(graded) = first_turn.await?? {
        return Ok(graded);
    }
    let work = new.clone();
    let second_turn = app.queue.run_in(place, Priority::Live, move |grader| {
        grading::grade(grader, &work.exercise, &work.source, work.seed)
    });
    second_turn.await?
}

/// Gives whether the attempt is late, or nothing if its exercise is closed or its key is taken.
pub(super) async fn insert(tx: &mut Tx, new: &NewAttempt, holder: &str) -> Result<Option<bool>> {
    let author = new.author.as_ref();
    let late = sql!(
        "INSERT INTO attempts (id, student_id, teacher_id, exercise, created_at, idempotency_key,
                               lease_holder, lease_until, version, seed, source, status, tries, late)
         SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, 'queued', 1,
                (SELECT COUNT(*) FROM class_exercises WHERE class_id = $12 AND exercise = $4 AND due_at < $13)
         WHERE NOT EXISTS (SELECT 1 FROM class_exercises WHERE class_id = $12 AND exercise = $4 AND is_open = 0)
         ON CONFLICT DO NOTHING RETURNING late",
        new.id,
        author.and_then(Who::student_id),
        author.and_then(Who::teacher_id),
        new.exercise.slug(),
        new.created_at,
        new.key,
        holder,
        db::after(limits::LEASE),
        new.exercise.version(),
        new.seed.cast_signed(),
        new.source.as_bytes(),
        author.and_then(|who| who.class_id.as_deref()),
        standings::late_if_due_before(new.created_at),
    );
    Ok(late.optional(tx).await?.map(|(Flag(late),)| late))
}

async fn sent_before_or_closed(app: &App, new: &NewAttempt, wait: Duration) -> Result<Attempt> {
    let first = sql!("SELECT id FROM attempts WHERE idempotency_key = $1", new.key);
    let Some((id,)) = first.optional::<(String,)>(&app.db).await? else {
        return Err(Error::Forbidden("Your teacher has closed this exercise.".into()));
    };
    let first = once_graded(app, &id, wait).await?;
    if first.source != new.source || first.exercise != new.exercise.slug() {
        return Err(Error::Invalid(
            "This Idempotency-Key was used for a different attempt.".into(),
        ));
    }
    Ok(first)
}

/// The attempt as soon as it is no longer queued, whichever server grades it, or after `wait`.
pub(super) async fn once_graded(app: &App, id: &str, wait: Duration) -> Result<Attempt> {
    let deadline = Instant::now() + wait;
    let mut news = app.events.subscribe(Topic::Attempt(id.to_owned()));
    loop {
        let attempt = load(&app.db, id).await?;
        if attempt.status != Status::Queued {
            return Ok(attempt);
        }
        let heard = app.stopping.run_until_cancelled(timeout_at(deadline, news.next())).await;
        if !matches!(heard, Some(Ok(_))) {
            return Ok(attempt);
        }
    }
}
