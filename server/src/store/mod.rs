//! All of the SQL, for SQLite and Postgres alike, with a file for each table or close family.

pub(crate) mod answers;
pub(crate) mod attempt_leases;
pub(crate) mod attempts;
pub(crate) mod backup;
pub(crate) mod class_exercises;
pub(crate) mod class_teachers;
pub(crate) mod classes;
pub(crate) mod columns;
pub(crate) mod comments;
mod connections;
pub(crate) mod copy;
pub(crate) mod demo;
pub(crate) mod drafts;
mod error;
mod events;
pub(crate) mod exam_answers;
pub(crate) mod export;
pub(crate) mod extensions;
pub(crate) mod group_hints;
pub(crate) mod handovers;
pub(crate) mod hints;
pub(crate) mod identities;
pub(crate) mod ids;
pub(crate) mod invites;
pub(crate) mod join_requests;
mod keys;
pub(crate) mod listings;
mod location;
pub(crate) mod locations;
pub(crate) mod lockouts;
pub(crate) mod lti_courses;
pub(crate) mod lti_instructors;
pub(crate) mod lti_links;
pub(crate) mod lti_scores;
pub(crate) mod marks;
mod migrate;
mod open;
pub(crate) mod outbox;
pub(crate) mod overrides;
pub(crate) mod presence;
pub(crate) mod puzzles;
mod query;
pub(crate) mod registrations;
pub(crate) mod regrade_jobs;
pub(crate) mod regrades;
mod relay;
mod reports;
pub(crate) mod revisions;
pub(crate) mod rubric_points;
pub(crate) mod rubrics;
pub(crate) mod scratch_files;
pub(crate) mod secrets;
pub(crate) mod set_aside;
pub(crate) mod settings;
pub(crate) mod signing_keys;
pub(crate) mod sitting_events;
pub(crate) mod sittings;
pub(crate) mod sources;
pub(crate) mod standings;
pub(crate) mod student_exercises;
pub(crate) mod student_identities;
pub(crate) mod students;
pub(crate) mod teachers;
#[cfg(test)]
mod tests;
pub(crate) mod tickets;
pub(crate) mod timeline;
pub(crate) mod tokens;
pub(crate) mod units;
pub(crate) mod variants;
pub(crate) mod working_copies;
pub(crate) mod writer;

use std::sync::Arc;

use futures_util::FutureExt;
use pegboard_sql::sql;
use sqlx::{Any, AnyPool, Transaction};

pub(crate) use attempts::{Attempt, Status};
pub(crate) use classes::Class;
pub(crate) use comments::Comment;
use connections::{Connections, Pools};
pub(crate) use drafts::Draft;
pub(crate) use error::{Error, Result};
pub(crate) use events::{Event, Subscription};
pub(crate) use identities::{Identity, Profile};
pub(crate) use ids::{
    AttemptId, ClassId, CommentId, IdentityId, InviteId, LinkId, PersonId, RegistrationId,
    RegradeId, RevisionId, StudentId, TeacherId, TokenId,
};
pub(crate) use invites::{Invite, Purpose};
pub(crate) use keys::{DraftKey, ItemKey, PlanKey};
pub(crate) use location::Location;
pub(crate) use lockouts::Login;
pub(crate) use overrides::Override;
use query::{Flag, Query};
pub(crate) use regrades::Regrade;
pub(crate) use reports::{StoredReport, StoredResult};
pub(crate) use rubrics::Rubric;
pub(crate) use sittings::Sitting;
pub(crate) use students::{Member, Student};
pub(crate) use teachers::Account;
pub(crate) use tokens::Who;

#[derive(Clone)]
pub(crate) struct Db(Arc<Connections>);

/// A transaction. Dropping it rolls it back.
pub(crate) struct Tx {
    inner: Transaction<'static, Any>,
    db: Db,
    pools: Arc<Pools>,
    /// What its statements have changed so far.
    events: Vec<Event>,
}

impl Tx {
    pub(crate) async fn commit(self) -> Result<()> {
        self.db.0.watch(&self.pools, "COMMIT", self.inner.commit()).boxed().await?;
        self.events.into_iter().for_each(|event| self.db.0.events.publish(event));
        Ok(())
    }

    /// Publishes the event, once, when the transaction commits.
    fn announce(&mut self, event: Event) {
        if !self.events.contains(&event) {
            self.events.push(event);
        }
    }
}

/// Where a query runs: `&db` or `&mut tx`.
pub(crate) enum On<'a> {
    Pool(&'a Db),
    Transaction(&'a mut Tx),
}

impl<'a> From<&'a Db> for On<'a> {
    fn from(db: &'a Db) -> Self {
        Self::Pool(db)
    }
}

impl<'a> From<&'a mut Tx> for On<'a> {
    fn from(tx: &'a mut Tx) -> Self {
        Self::Transaction(tx)
    }
}

impl Db {
    pub(crate) fn is_postgres(&self) -> bool {
        self.0.is_postgres()
    }

    /// Subscribe first and read the database second, so that no change falls between the two.
    pub(crate) fn subscribe(&self, topic: Event) -> Subscription {
        self.0.events.clone().subscribe(topic)
    }

    /// Opens a write transaction. While it is open, the caller must make all of its writes through it.
    pub(crate) async fn write(&self) -> Result<Tx> {
        let begin = if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" };
        self.begin(begin, |pools| &pools.writers).await
    }

    /// Opens a transaction that reads the database as it is at one moment.
    async fn snapshot(&self) -> Result<Tx> {
        self.begin(self.begin_snapshot(), |pools| &pools.readers).await
    }

    fn begin_snapshot(&self) -> &'static str {
        if self.is_postgres() { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" }
    }

    async fn begin(&self, statement: &'static str, pool: fn(&Pools) -> &AnyPool) -> Result<Tx> {
        let begin = |pools: &Pools| {
            let pool = pool(pools).clone();
            async move { pool.begin_with(statement).await }
        };
        let (inner, pools) = self.0.take(begin).boxed().await?;
        Ok(Tx { inner, db: self.clone(), pools, events: Vec::new() })
    }

    /// Empties SQLite's write-ahead log, which still holds rows that were just erased.
    pub(crate) async fn checkpoint(&self) -> Result<()> {
        if !self.is_postgres() {
            Query::new("PRAGMA wal_checkpoint(TRUNCATE)").run(self).await?;
        }
        Ok(())
    }

    /// Fails unless the database answers, and no statement has found it damaged.
    pub(crate) async fn ping(&self) -> Result<()> {
        if self.0.is_damaged() {
            return Err(Error::Damaged);
        }
        sql!("SELECT 1 FROM settings").exists(self).await.map(drop)
    }

    pub(crate) async fn close(&self) {
        let pools = self.0.pools();
        pools.readers.close().await;
        pools.writers.close().await;
    }
}
