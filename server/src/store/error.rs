//! How a query can fail.

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// Also returned for a foreign key violation, when the row referred to has just been erased.
    #[error("no such row")]
    NotFound,
    /// The database is down, locked or full. The same query may work later.
    #[error("{0}")]
    Unavailable(anyhow::Error),
    #[error(
        "the file is damaged; stop the server and restore a backup, as docs/operators/backups.md describes"
    )]
    Damaged,
    #[error("{0}")]
    Internal(anyhow::Error),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        // SQLite's "corrupt", "not a database", and the former's extended codes.
        let is_damage = |code: Option<&str>| matches!(code, Some("11" | "26" | "523" | "779"));
        match error.as_database_error() {
            Some(refusal) if refusal.is_foreign_key_violation() => Self::NotFound,
            Some(refusal) if is_damage(refusal.code().as_deref()) => Self::Damaged,
            _ if is_outage(&error) => Self::Unavailable(error.into()),
            _ => Self::Internal(error.into()),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Internal(error.into())
    }
}

/// Whether an error comes from the database's state (down, locked, full) rather than from our query.
fn is_outage(error: &sqlx::Error) -> bool {
    use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls};
    const SQLITE: [u32; 7] = [5, 6, 8, 10, 13, 14, 15]; // busy, locked, read-only, I/O, full, …
    const POSTGRES: [&str; 8] = ["08", "25006", "25P03", "40", "53", "55", "57", "58"];
    match error {
        Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed => true,
        Database(error) => match error.code() {
            Some(code) if code.len() == 5 => POSTGRES.iter().any(|class| code.starts_with(class)),
            Some(code) => code.parse::<u32>().is_ok_and(|code| SQLITE.contains(&(code & 0xff))),
            None => false,
        },
        _ => false,
    }
}
