//! All of the SQL, for SQLite and Postgres alike, with a file for each table or close family.

pub(crate) mod attempt_leases;
pub(crate) mod attempts;
pub(crate) mod class_exercises;
pub(crate) mod class_teachers;
pub(crate) mod classes;
pub(crate) mod comments;
pub(crate) mod copy;
pub(crate) mod demo;
pub(crate) mod drafts;
mod error;
pub(crate) mod export;
pub(crate) mod extensions;
pub(crate) mod group_hints;
pub(crate) mod handovers;
pub(crate) mod hints;
pub(crate) mod identities;
pub(crate) mod ids;
pub(crate) mod invites;
pub(crate) mod join_requests;
mod location;
pub(crate) mod locations;
pub(crate) mod lockouts;
pub(crate) mod lti_courses;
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
mod reports;
pub(crate) mod revisions;
pub(crate) mod settings;
pub(crate) mod signing_keys;
pub(crate) mod sources;
pub(crate) mod standings;
pub(crate) mod student_identities;
pub(crate) mod students;
pub(crate) mod teachers;
#[cfg(test)]
mod tests;
pub(crate) mod tickets;
pub(crate) mod timeline;
pub(crate) mod tokens;
pub(crate) mod units;
pub(crate) mod working_copies;
pub(crate) mod writer;

use sqlx::postgres::PgListener;
use sqlx::{Any, AnyPool, Transaction};

pub(crate) use attempts::{Attempt, Status};
pub(crate) use classes::Class;
pub(crate) use comments::Comment;
pub(crate) use drafts::Draft;
pub(crate) use error::{Error, Result};
pub(crate) use identities::{Identity, Profile};
pub(crate) use ids::{
    AttemptId, ClassId, CommentId, IdentityId, InviteId, LinkId, PersonId, RegistrationId,
    RegradeId, RevisionId, StudentId, TeacherId, TokenId,
};
pub(crate) use invites::{Invite, Purpose};
pub(crate) use location::Location;
pub(crate) use lockouts::Login;
pub(crate) use overrides::Override;
use query::{Flag, Query, sql};
pub(crate) use regrades::Regrade;
pub(crate) use reports::{StoredReport, StoredResult};
pub(crate) use students::{Member, Student};
pub(crate) use teachers::Account;
pub(crate) use tokens::Who;

#[derive(Clone)]
pub(crate) struct Db {
    readers: AnyPool,
    /// On SQLite a single connection, so that writers queue here instead of polling its lock.
    writers: AnyPool,
    location: Location,
}

/// A transaction. Dropping it rolls it back.
pub(crate) struct Tx(Transaction<'static, Any>);

impl Tx {
    pub(crate) async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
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
        matches!(self.location, Location::Postgres(_))
    }

    /// Opens a transaction that writes. Write through nothing else while holding it.
    pub(crate) async fn write(&self) -> Result<Tx> {
        let begin = if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" };
        Ok(Tx(self.writers.begin_with(begin).await?))
    }

    /// Opens a transaction that reads the database as it is at one moment.
    async fn snapshot(&self) -> Result<Tx> {
        let begin =
            if self.is_postgres() { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" };
        Ok(Tx(self.readers.begin_with(begin).await?))
    }

    /// Empties SQLite's write-ahead log, which still holds rows that were just erased.
    pub(crate) async fn checkpoint(&self) -> Result<()> {
        if !self.is_postgres() {
            Query::new("PRAGMA wal_checkpoint(TRUNCATE)").run(self).await?;
        }
        Ok(())
    }

    /// A connection of its own for Postgres's `LISTEN`.
    pub(crate) async fn listen(&self, channel: &str) -> Result<Listener> {
        let mut listener = PgListener::connect(&self.location.url()).await?;
        listener.listen(channel).await?;
        listener.eager_reconnect(false);
        Ok(Listener(listener))
    }

    /// Postgres's `NOTIFY`.
    pub(crate) async fn notify(&self, channel: &str, payload: &str) -> Result<()> {
        Query::new("SELECT pg_notify($1, $2)").bind(channel).bind(payload).run(self).await
    }

    /// Fails unless the database answers.
    pub(crate) async fn ping(&self) -> Result<()> {
        sql!("SELECT 1 FROM settings").exists(self).await.map(drop)
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

pub(crate) struct Listener(PgListener);

impl Listener {
    /// The next notification's payload, or nothing when the connection is lost.
    pub(crate) async fn next(&mut self) -> Result<Option<String>> {
        Ok(self.0.try_recv().await?.map(|notification| notification.payload().to_owned()))
    }
}
