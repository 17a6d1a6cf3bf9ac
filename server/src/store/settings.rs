//! The `settings` table.

use serde::{Deserialize, Serialize};

use super::{Db, Result, sql};

/// The random value, made with the database, from which attempts' seeds are drawn.
pub(crate) async fn secret(db: &Db) -> Result<String> {
    sql!("SELECT value FROM settings WHERE name = 'secret'").value(db).await
}

/// How long an archived class is kept.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Retention {
    pub(crate) days: u16,
    /// In milliseconds since 1970.
    pub(crate) chosen_at: i64,
}

/// `None` if archived classes are kept for good.
pub(crate) async fn retention(db: &Db) -> Result<Option<Retention>> {
    let json = sql!("SELECT value FROM settings WHERE name = 'retention'").values::<String>(db);
    Ok(serde_json::from_str(json.await?.first().map_or("null", String::as_str))?)
}

pub(crate) async fn set_retention(db: &Db, retention: Option<Retention>) -> Result<()> {
    let json = serde_json::to_string(&retention)?;
    sql!(
        "INSERT INTO settings VALUES ('retention', {json}) ON CONFLICT (name) DO UPDATE SET value = {json}"
    )
    .run(db)
    .await
}

/// Whether migration 0011 has left work for the server to do.
pub(crate) async fn must_upgrade_plans(db: &Db) -> Result<bool> {
    sql!("SELECT 1 FROM settings WHERE name = 'upgrade_plans'").exists(db).await
}

pub(crate) async fn note_plans_upgraded(db: &Db) -> Result<()> {
    sql!("DELETE FROM settings WHERE name = 'upgrade_plans'").run(db).await
}
