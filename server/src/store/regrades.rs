//! How far a regrade has got, and whose results it changes.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::classes::{Class, Member};
use crate::db::{Db, Flag, sql};
use crate::error::Result;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Regrade {
    #[serde(skip)]
    id: String,
    /// `previewing`, then `ready`; after the teacher's go-ahead `applying`, then `applied`.
    pub(super) status: String,
    /// The version of the exercise that it grades with.
    pub(super) version: String,
    #[sqlx(try_from = "Flag")]
    never_lower: bool,
    /// How many attempts it covers.
    #[sqlx(skip)]
    pub(super) total: i64,
    /// How many of them the present stage has dealt with.
    #[sqlx(skip)]
    pub(super) done: i64,
    /// Attempts that Pegboard could not grade. They stay as they were.
    #[sqlx(skip)]
    pub(super) failed: i64,
    /// Attempts that stay as they were because their score would have fallen.
    #[sqlx(skip)]
    pub(super) kept: i64,
    /// Filled in when the status is `ready` or `applied`.
    #[sqlx(skip)]
    pub(super) changes: Vec<ResultChange>,
}

/// A student for whom some attempt gets another verdict or score.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(super) struct ResultChange {
    pub(super) student_id: String,
    #[sqlx(skip)]
    pub(super) label: String,
    /// How many of their attempts change.
    pub(super) attempts: i64,
    /// Their best score among the attempts that count.
    pub(super) before: Option<f64>,
    pub(super) after: Option<f64>,
    /// Whether a score set by hand stands in place of both.
    #[sqlx(try_from = "Flag")]
    pub(super) overridden: bool,
}

impl Regrade {
    pub(super) async fn latest(db: &Db, class: &Class, slug: &str) -> Result<Option<Self>> {
        let latest = sql!(
            "SELECT id, status, version, never_lower FROM regrades WHERE class_id = $1 AND exercise = $2",
            class.id,
            slug,
        );
        let Some(mut regrade) = latest.optional::<Self>(db).await? else { return Ok(None) };
        let counts = sql!(
            "SELECT status, COUNT(*) FROM regrade_results WHERE regrade_id = $1 GROUP BY status",
            regrade.id
        );
        let counts: HashMap<String, i64> = counts.all(db).await?.into_iter().collect();
        let count = |status: &str| counts.get(status).copied().unwrap_or(0);
        regrade.total = counts.values().sum();
        regrade.done =
            regrade.total - count(if regrade.status == "applying" { "graded" } else { "waiting" });
        (regrade.failed, regrade.kept) = (count("failed"), count("kept"));
        if !regrade.is_running() {
            regrade.changes = changes(db, &regrade.id, class, slug).await?;
        }
        Ok(Some(regrade))
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(&*self.status, "previewing" | "applying")
    }
}

async fn changes(
    db: &Db,
    regrade_id: &str,
    class: &Class,
    slug: &str,
) -> Result<Vec<ResultChange>> {
    let changes: Vec<ResultChange> = sql!(
        r#"SELECT s.id AS student_id,
            COUNT(CASE WHEN r.verdict <> r.old_verdict OR r.score <> r.old_score THEN 1 END) AS attempts,
            MAX(CASE WHEN a.late <= $4 THEN COALESCE(r.old_score, a.score) END) AS "before",
            MAX(CASE WHEN a.late <= $4 THEN COALESCE(r.score, a.score) END) AS "after",
            (SELECT COUNT(*) FROM overrides o WHERE o.student_id = s.id AND o.exercise = $3) AS overridden
         FROM students s JOIN attempts a ON a.student_id = s.id AND a.exercise = $3
         LEFT JOIN regrade_results r
            ON r.regrade_id = $1 AND r.attempt_id = a.id AND r.status IN ('graded', 'applied')
         WHERE s.class_id = $2 GROUP BY s.id"#,
        regrade_id,
        class.id,
        slug,
        class.late_counts,
    )
    .all(db)
    .await?;
    let changed = changes.into_iter().filter(|change| change.attempts > 0);
    let mut changed: HashMap<_, _> =
        changed.map(|change| (change.student_id.clone(), change)).collect();
    let members = Member::by_name(db, &class.id).await?.into_iter();
    Ok(members
        .filter_map(|member| {
            Some(ResultChange { label: member.label, ..changed.remove(&member.id)? })
        })
        .collect())
}
