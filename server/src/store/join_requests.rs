//! The `join_requests` table: identities that wait for a teacher to say which student they are.

use super::identities::{Identity, select_identities};
use super::{ClassId, Db, Event, IdentityId, Result, Tx, sql};
use crate::limits;
use crate::time;

/// False if the class already has the most requests allowed. Asking again only updates the time.
pub(crate) async fn insert(tx: &mut Tx, class_id: &ClassId, id: &IdentityId) -> Result<bool> {
    sql!(
        "INSERT INTO join_requests (class_id, identity_id, asked_at) SELECT {class_id}, {id}, {time::now()}
         WHERE (SELECT COUNT(*) FROM join_requests WHERE class_id = {class_id} AND identity_id <> {id})
            < {limits::JOIN_REQUESTS}
         ON CONFLICT (class_id, identity_id) DO UPDATE SET asked_at = {time::now()}"
    )
    .announcing(Event::Activity(class_id.clone()))
    .changes_any(tx)
    .await
}

pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Vec<Identity>> {
    select_identities!(
        "JOIN join_requests q ON q.identity_id = i.id WHERE q.class_id = {id} ORDER BY i.id"
    )
    .all(db)
    .await
}

pub(crate) async fn delete(tx: &mut Tx, class_id: &ClassId, id: &IdentityId) -> Result<()> {
    sql!("DELETE FROM join_requests WHERE class_id = {class_id} AND identity_id = {id}")
        .announcing(Event::Activity(class_id.clone()))
        .must_change(tx)
        .await
}

/// The names of the classes that the identity waits for.
pub(crate) async fn class_names(db: &Db, id: &IdentityId) -> Result<Vec<String>> {
    sql!(
        "SELECT c.name FROM join_requests q JOIN classes c ON c.id = q.class_id
         WHERE q.identity_id = {id} AND c.archived_at IS NULL ORDER BY q.asked_at"
    )
    .values(db)
    .await
}
