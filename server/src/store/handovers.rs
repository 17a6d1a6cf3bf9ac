//! The `handovers` table: each time that an administrator put a teacher into a class.

use serde::Serialize;
use utoipa::ToSchema;

use super::{ClassId, Db, Result, Tx, ids, sql};
use crate::time::Timestamp;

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

pub(crate) async fn insert(tx: &mut Tx, id: &ClassId, handover: &Handover) -> Result<()> {
    sql!(
        "INSERT INTO handovers
         VALUES ({ids::generate()}, {id}, {handover.created_at}, {handover.admin_name}, {handover.from_name},
            {handover.to_name})"
    )
    .run(tx)
    .await
}
