//! The `registrations` table: the OpenID providers and LTI platforms that an administrator trusts.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Db, RegistrationId, Result, sql};

/// The protocol's own settings for a provider or a platform. They may hold a secret.
pub(crate) trait Settings: Serialize + DeserializeOwned {
    const PROTOCOL: &'static str;
}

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
        "SELECT id, name, issuer, client_id, settings FROM registrations WHERE protocol = {S::PROTOCOL} ORDER BY id"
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
    let settings = serde_json::to_string(&it.settings)?;
    sql!(
        "INSERT INTO registrations (id, protocol, name, issuer, client_id, settings)
         SELECT {it.id}, {S::PROTOCOL}, {it.name}, {it.issuer}, {it.client_id}, {settings}
         WHERE NOT EXISTS (SELECT 1 FROM registrations WHERE issuer = {it.issuer} AND client_id = {it.client_id}
            AND id <> {it.id})
         ON CONFLICT (id) DO UPDATE SET name = {it.name}, client_id = {it.client_id}, settings = {settings}"
    )
    .changes_any(db)
    .await
}

pub(crate) async fn name(db: &Db, id: &RegistrationId) -> Result<String> {
    sql!("SELECT name FROM registrations WHERE id = {id}").value(db).await
}

/// What the administrator's list shows of how a registration is used.
#[derive(sqlx::FromRow)]
pub(crate) struct Usage {
    /// How many people sign in through it.
    pub(crate) people: i64,
    /// The deployment of the last launch that was refused because that deployment was not allowed.
    pub(crate) refused_deployment: Option<String>,
}

pub(crate) async fn with_usage<S: Settings>(db: &Db) -> Result<Vec<(Registration<S>, Usage)>> {
    let mut listed = Vec::new();
    for it in all(db).await? {
        let usage = sql!(
            "SELECT (SELECT COUNT(*) FROM identities WHERE registration_id = {it.id}) AS people, refused_deployment
             FROM registrations WHERE id = {it.id}"
        );
        listed.push((it, usage.one(db).await?));
    }
    Ok(listed)
}

pub(crate) async fn set_refused_deployment(db: &Db, id: &RegistrationId, its: &str) -> Result<()> {
    sql!("UPDATE registrations SET refused_deployment = {its} WHERE id = {id}").run(db).await
}

/// Its identities, their sign-ins and its courses go with it. Classes and students stay.
pub(crate) async fn delete(db: &Db, id: &RegistrationId) -> Result<()> {
    sql!("DELETE FROM registrations WHERE id = {id}").must_change(db).await
}
