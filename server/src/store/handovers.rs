//! The `handovers` table: each time that an administrator put a teacher into a class.

use serde::Serialize;
use utoipa::ToSchema;

use super::{ClassId, Db, Result, Tx, ids, sql};
use crate::time::{self, Timestamp};

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Handover {
    pub(crate) created_at: Timestamp,
    pub(crate) admin_name: String,
    /// The teacher who lost the class. Null when the administrator joined it.
    pub(crate) from_name: Option<String>,
    pub(crate) to_name: String,
}

/// Oldest first.
pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Vec<Handover>> {
    sql!(
        "SELECT created_at, admin_name, from_name, to_name FROM handovers WHERE class_id = {id} ORDER BY id"
    )
    .all(db)
    .await
}

/// `admin`, `from` and `to` are names.
pub(crate) async fn insert(
    tx: &mut Tx,
    id: &ClassId,
    admin: &str,
    from: Option<&str>,
    to: &str,
) -> Result<()> {
    sql!(
        "INSERT INTO handovers VALUES ({ids::generate()}, {id}, {time::now()}, {admin}, {from}, {to})"
    )
    .run(tx)
    .await
}
