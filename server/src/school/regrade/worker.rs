//! Does the work of regrades in the background. Each step is committed, so after a crash any
//! server takes over where the last one stopped.

use std::time::Duration;

use pegboard_grader::Grading;

use crate::app::App;
use crate::attempts::{results, standings};
use crate::classes::changed;
use crate::db::{self, Flag, Tx, sql};
use crate::error::{Error, Result};
use crate::limits::LEASE;
use crate::queue::Priority;

const LOOK_EVERY: Duration = Duration::from_secs(2);
/// Small enough that a student's attempt never waits long for the database.
const APPLIED_AT_ONCE: i64 = 50;

#[derive(sqlx::FromRow)]
struct Job {
    id: String,
    class_id: String,
    exercise: String,
    version: String,
    status: String,
    #[sqlx(try_from = "Flag")]
    never_lower: bool,
    #[sqlx(skip)]
    holder: String,
}

/// Takes up regrades that were left unfinished, until the server stops.
pub(crate) async fn watch(app: App) {
    while app.stopping.run_until_cancelled(tokio::time::sleep(LOOK_EVERY)).await.is_some() {
        wake(&app);
    }
}

pub(super) fn wake(app: &App) {
    let app = app.clone();
    tokio::spawn(async move {
        // Whatever went wrong, the lease runs out and the regrade is taken up again.
        if let Some(Err(error)) = app.stopping.run_until_cancelled(work(&app)).await {
            tracing::warn!(cause = %error.into_cause(), "a regrade was interrupted");
        }
    });
}

async fn work(app: &App) -> Result<()> {
    let Some(job) = claim(app).await? else { return Ok(()) };
    let steps = async {
        match &*job.status {
            "previewing" => while job.preview_one(app).await? {},
            _ => while job.apply_some(app).await? {},
        }
        job.finish(app).await
    };
    // A task of its own, because it must not be paused halfway through a write.
    let renewing = tokio::spawn(renew(app.clone(), job.id.clone(), job.holder.clone()));
    let _renewing = tokio_util::task::AbortOnDropHandle::new(renewing);
    steps.await
}

async fn claim(app: &App) -> Result<Option<Job>> {
    let free = sql!(
        "SELECT id, class_id, exercise, version, status, never_lower FROM regrades
         WHERE status IN ('previewing', 'applying') AND lease_until < $1",
        db::now(),
    );
    for job in free.all::<Job>(&app.db).await? {
        let has_version =
            app.catalogue.get(&job.exercise).is_some_and(|it| it.version() == job.version);
        let holder = db::new_id();
        let take = sql!(
            "UPDATE regrades SET lease_holder = $2, lease_until = $3 WHERE id = $1 AND lease_until < $4 AND status = $5",
            job.id,
            holder,
            db::after(LEASE),
            db::now(),
            job.status,
        );
        if (has_version || job.status == "applying") && take.run(&app.db).await? == 1 {
            return Ok(Some(Job { holder, ..job }));
        }
    }
    Ok(None)
}

async fn renew(app: App, id: String, holder: String) -> Result<()> {
    loop {
        tokio::time::sleep(LEASE / 3).await;
        sql!(
            "UPDATE regrades SET lease_until = $3 WHERE id = $1 AND lease_holder = $2",
            id,
            holder,
            db::after(LEASE)
        )
        .run(&app.db)
        .await?;
    }
}

impl Job {
    /// Grades one attempt and notes the result beside it. False when none is left for us.
    async fn preview_one(&self, app: &App) -> Result<bool> {
        let next = sql!(
            "SELECT a.id, a.source, a.seed FROM regrades g
             JOIN regrade_results r ON r.regrade_id = g.id AND r.status = 'waiting'
             JOIN attempts a ON a.id = r.attempt_id
             WHERE g.id = $1 AND g.lease_holder = $2 LIMIT 1",
            self.id,
            self.holder,
        );
        let Some((attempt_id, source, seed)) =
            next.optional::<(String, Vec<u8>, i64)>(&app.db).await?
        else {
            return Ok(false);
        };
        let exercise = app.exercise(&self.exercise)?;
        let graded = app.queue.run(&self.class_id, Priority::Background, move |grader| {
            grader.grade(&exercise, &String::from_utf8_lossy(&source), seed.cast_unsigned())
        });
        let grading = match graded.await {
            Ok(grading) => Some(grading),
            Err(Error::Internal(cause)) => {
                tracing::error!(%cause, attempt_id, "an attempt could not be regraded");
                None
            }
            Err(busy) => return Err(busy),
        };
        let grading = grading.as_ref();
        sql!(
            "UPDATE regrade_results SET status = $3, verdict = $4, score = $5, report = $6, hidden_failures = $7
             WHERE regrade_id = $1 AND attempt_id = $2 AND status = 'waiting'",
            self.id,
            attempt_id,
            if grading.is_some() { "graded" } else { "failed" },
            grading.map(|it| it.report.verdict.as_str()),
            grading.map(|it| it.report.score),
            grading.map(|it| serde_json::to_string(&it.report)).transpose()?,
            grading.map(|it| serde_json::to_string(&it.hidden_failures)).transpose()?,
        )
        .run(&app.db)
        .await?;
        Ok(true)
    }

    /// Applies some of one student's new results. False when none is left.
    async fn apply_some(&self, app: &App) -> Result<bool> {
        let next = sql!(
            "SELECT a.student_id FROM regrade_results r JOIN attempts a ON a.id = r.attempt_id
             WHERE r.regrade_id = $1 AND r.status = 'graded' LIMIT 1",
            self.id,
        );
        let Some((student_id,)) = next.optional::<(String,)>(&app.db).await? else {
            return Ok(false);
        };
        let theirs = sql!(
            "SELECT a.id, r.old_score, r.report, r.hidden_failures FROM attempts a
             JOIN regrade_results r ON r.regrade_id = $1 AND r.attempt_id = a.id
             WHERE a.student_id = $2 AND a.exercise = $3 AND r.status = 'graded' LIMIT $4",
            self.id,
            student_id,
            self.exercise,
            APPLIED_AT_ONCE,
        );
        let theirs: Vec<(String, f64, String, String)> = theirs.all(&app.db).await?;
        let mut tx = app.db.write().await?;
        for (attempt_id, old_score, report, failures) in theirs {
            let grading = Grading {
                report: serde_json::from_str(&report)?,
                hidden_failures: serde_json::from_str(&failures)?,
            };
            self.apply(&mut tx, &attempt_id, old_score, &grading).await?;
        }
        standings::recount(&mut tx, &student_id, &self.exercise).await?;
        tx.commit().await?;
        changed(app, &self.class_id);
        Ok(true)
    }

    async fn apply(
        &self,
        tx: &mut Tx,
        attempt_id: &str,
        old_score: f64,
        grading: &Grading,
    ) -> Result<()> {
        let keep = self.never_lower && grading.report.score < old_score;
        let settle = sql!(
            "UPDATE regrade_results SET status = $3, report = NULL, hidden_failures = NULL
             WHERE regrade_id = $1 AND attempt_id = $2 AND status = 'graded'",
            self.id,
            attempt_id,
            if keep { "kept" } else { "applied" },
        );
        if settle.run(&mut *tx).await? == 1 && !keep {
            results::replace(tx, attempt_id, &self.version, grading).await?;
        }
        Ok(())
    }

    async fn finish(&self, app: &App) -> Result<()> {
        sql!(
            "UPDATE regrades SET status = $3, lease_holder = NULL WHERE id = $1 AND lease_holder = $2",
            self.id,
            self.holder,
            if self.status == "previewing" { "ready" } else { "applied" },
        )
        .run(&app.db)
        .await
        .map(drop)
    }
}
