//! Attempts: accepted, committed, graded and stored, in that order.
//!
//! The attempt's row is the job. The server that accepts it takes its lease in the insert and
//! grades it from memory; [`leases`] is how any server takes over when that goes wrong.

pub(crate) mod api;
mod grading;
pub(crate) mod leases;
pub(crate) mod results;
pub(crate) mod standings;
mod submit;
mod writer;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio_util::task::TaskTracker;
use utoipa::ToSchema;

use crate::db::{self, Db, Flag, sql};
use crate::error::{Error, Result};
pub(crate) use submit::{Delivery, submit};

/// This server's part in grading.
pub(crate) struct Desk {
    /// The name under which it holds leases. A new one at every start.
    holder: String,
    held: leases::Held,
    seed_key: [u8; 32],
    writer: writer::Writer,
    /// One task for each attempt in hand, which outlives the request that brought it.
    tasks: TaskTracker,
}

impl Desk {
    pub(crate) async fn open(db: &Db) -> Result<Self> {
        let holder = db::new_id();
        Ok(Self {
            writer: writer::Writer::start(db, &holder),
            holder,
            held: leases::Held::default(),
            seed_key: blake3::derive_key("pegboard attempt seeds", db.secret().await?.as_bytes()),
            tasks: TaskTracker::new(),
        })
    }

    /// The same source always draws the same cases, but nobody outside can tell which.
    fn seed(&self, slug: &str, source: &str) -> u64 {
        let mut seed = [0; 8];
        let mut hasher = blake3::Hasher::new_keyed(&self.seed_key);
        hasher.update(slug.as_bytes()).update(b"\0").update(source.as_bytes());
        hasher.finalize_xof().fill(&mut seed);
        u64::from_le_bytes(seed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    /// Waiting, or being graded.
    Queued,
    Graded,
    /// Pegboard could not grade it. This does not count against the student.
    Failed,
}

impl TryFrom<String> for Status {
    type Error = serde_json::Error;

    fn try_from(stored: String) -> serde_json::Result<Self> {
        serde_json::from_value(stored.into())
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Attempt {
    pub(crate) id: String,
    pub(crate) exercise: String,
    pub(crate) status: Status,
    pub(crate) source: String,
    /// Null unless the attempt is graded.
    #[schema(value_type = Option<pegboard_grader::Report>)]
    pub(crate) report: Option<Box<RawValue>>,
    /// Whether it was sent after the due date.
    pub(crate) late: bool,
    #[schema(format = DateTime)]
    pub(crate) created_at: String,
}

async fn load(db: &Db, id: &str) -> Result<Attempt> {
    let query = sql!(
        "SELECT exercise, status, source, report, late, created_at FROM attempts WHERE id = $1",
        id
    );
    let (exercise, status, source, report, Flag(late), created_at): (
        _,
        String,
        _,
        Option<_>,
        _,
        _,
    ) = query.one(db).await?;
    Ok(Attempt {
        id: id.to_owned(),
        exercise,
        status: status.try_into()?,
        source: String::from_utf8(source).map_err(|error| Error::Internal(error.into()))?,
        report: report.map(RawValue::from_string).transpose()?,
        late,
        created_at: db::rfc3339(created_at),
    })
}
