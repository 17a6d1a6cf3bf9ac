//! The `registrations` table: the OpenID providers and LTI platforms that an administrator trusts.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Db, RegistrationId, Result, sql};

/// The protocol's own settings for a provider or a platform. They may hold a secret.
pub(crate) trait Settings: Serialize + DeserializeOwned {
    const PROTOCOL: &'static str;
}

#[derive(Clone)]
pub(crate) struct Registration<S> {
    pub(crate) id: RegistrationId,
    pub(crate) name: String,
    pub(crate) issuer: String,
    pub(crate) client_id: String,
    pub(crate) settings: S,
}

/// In the order in which they were added. A school has a handful.
pub(crate) async fn all<S: Settings>(db: &Db) -> Result<Vec<Registration<S>>> {
    let rows = sql!(
        "SELECT id, name, issuer, client_id, settings FROM registrations WHERE protocol = $1 ORDER BY id",
        S::PROTOCOL
    );
    let read = |(id, name, issuer, client_id, settings): (_, _, _, _, String)| {
        Ok(Registration { id, name, issuer, client_id, settings: serde_json::from_str(&settings)? })
    };
    rows.all(db).await?.into_iter().map(read).collect()
}

pub(crate) async fn by_id<S: Settings>(db: &Db, id: &RegistrationId) -> Result<Registration<S>> {
    all(db).await?.into_iter().find(|it| it.id == *id).ok_or(super::Error::NotFound)
}

/// Adds or updates a registration. The issuer never changes, because a subject only has meaning under its issuer.
/// False if another registration has this issuer and client.
pub(crate) async fn save<S: Settings>(db: &Db, it: &Registration<S>) -> Result<bool> {
    sql!(
        "INSERT INTO registrations (id, protocol, name, issuer, client_id, settings)
         SELECT $1, $2, $3, $4, $5, $6
         WHERE NOT EXISTS (SELECT 1 FROM registrations WHERE issuer = $4 AND client_id = $5 AND id <> $1)
         ON CONFLICT (id) DO UPDATE SET name = $3, client_id = $5, settings = $6",
        it.id,
        S::PROTOCOL,
        it.name,
        it.issuer,
        it.client_id,
        serde_json::to_string(&it.settings)?
    )
    .changes_any(db)
    .await
}

pub(crate) async fn name(db: &Db, id: &RegistrationId) -> Result<String> {
    sql!("SELECT name FROM registrations WHERE id = $1", id).value(db).await
}

pub(crate) async fn refused_deployment(db: &Db, id: &RegistrationId) -> Result<Option<String>> {
    sql!("SELECT refused_deployment FROM registrations WHERE id = $1", id).value(db).await
}

pub(crate) async fn set_refused_deployment(db: &Db, id: &RegistrationId, its: &str) -> Result<()> {
    sql!("UPDATE registrations SET refused_deployment = $2 WHERE id = $1", id, its).run(db).await
}

/// Its identities, their sign-ins and its courses go with it. Classes and students stay.
pub(crate) async fn delete(db: &Db, id: &RegistrationId) -> Result<()> {
    sql!("DELETE FROM registrations WHERE id = $1", id).must_change(db).await
}
