//! The `identities` table: people's accounts with a provider or a platform.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ClassId, Db, IdentityId, On, RegistrationId, Result, TeacherId, Tx, ids, sql};

/// What a provider or a platform says about somebody.
#[derive(Clone, Serialize, Deserialize, sqlx::FromRow)]
pub(crate) struct Profile {
    pub(crate) registration_id: RegistrationId,
    pub(crate) subject: String,
    pub(crate) name: Option<String>,
    pub(crate) given_name: Option<String>,
    pub(crate) family_name: Option<String>,
    /// In lower case. It need not be verified.
    pub(crate) email: Option<String>,
}

impl Profile {
    /// A hash that identifies the account, stored or not, and reveals nothing about its owner.
    pub(crate) fn key(&self) -> String {
        let hash = blake3::hash(format!("{} {}", self.registration_id, self.subject).as_bytes());
        hash.to_hex()[..32].to_owned()
    }
}

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Identity {
    pub(crate) id: IdentityId,
    /// The name of the provider or the platform that the account is with.
    pub(crate) system: String,
    pub(crate) name: Option<String>,
    pub(crate) email: Option<String>,
    /// All that is known of the account. The API shows only the name and the address above.
    #[serde(skip)]
    #[sqlx(flatten)]
    pub(crate) profile: Profile,
    #[serde(skip)]
    pub(crate) teacher_id: Option<TeacherId>,
}

macro_rules! select_identities {
    ($rest:literal) => {
        sql!("SELECT i.id, r.name AS system, i.name, i.given_name, i.family_name, i.email,
                i.registration_id, i.subject, i.teacher_id
             FROM identities i JOIN registrations r ON r.id = i.registration_id " $rest)
    };
}
pub(super) use select_identities;

pub(crate) async fn by_id(on: impl Into<On<'_>>, id: &IdentityId) -> Result<Identity> {
    select_identities!("WHERE i.id = {id}").one(on).await
}

pub(crate) async fn find(on: impl Into<On<'_>>, profile: &Profile) -> Result<Option<Identity>> {
    select_identities!(
        "WHERE i.registration_id = {profile.registration_id} AND i.subject = {profile.subject}"
    )
    .optional(on)
    .await
}

pub(crate) async fn of_teacher(on: impl Into<On<'_>>, id: &TeacherId) -> Result<Vec<Identity>> {
    select_identities!("WHERE i.teacher_id = {id} ORDER BY i.id").all(on).await
}

pub(crate) async fn of_class_teachers(db: &Db, id: &ClassId) -> Result<Vec<Identity>> {
    select_identities!(
        "JOIN class_teachers t ON t.teacher_id = i.teacher_id WHERE t.class_id = {id}"
    )
    .all(db)
    .await
}

/// Makes the identity, or brings it up to date. Others who save it wait for this transaction.
pub(crate) async fn save(tx: &mut Tx, profile: &Profile) -> Result<IdentityId> {
    sql!(
        "INSERT INTO identities AS i (id, registration_id, subject, name, email, given_name, family_name)
         VALUES ({ids::generate()}, {profile.registration_id}, {profile.subject}, {profile.name}, {profile.email},
            {profile.given_name}, {profile.family_name}) ON CONFLICT (registration_id, subject)
         DO UPDATE SET name = COALESCE({profile.name}, i.name), email = COALESCE({profile.email}, i.email),
            given_name = CASE WHEN {profile.name} IS NULL THEN i.given_name ELSE {profile.given_name} END,
            family_name = CASE WHEN {profile.name} IS NULL THEN i.family_name ELSE {profile.family_name} END
            RETURNING id"
    )
    .value(tx)
    .await
}

/// False if the identity belongs to another teacher.
pub(crate) async fn give_to_teacher(tx: &mut Tx, id: &IdentityId, to: &TeacherId) -> Result<bool> {
    sql!(
        "UPDATE identities SET teacher_id = {to} WHERE id = {id} AND COALESCE(teacher_id, {to}) = {to}"
    )
    .changes_any(tx)
    .await
}

/// Takes one identity from a teacher, or all, and ends the sign-ins that were made with them.
pub(crate) async fn take_from_teacher(
    tx: &mut Tx,
    from: &TeacherId,
    only: Option<&IdentityId>,
) -> Result<()> {
    let sign_ins = sql!(
        "DELETE FROM tokens WHERE teacher_id = {from} AND identity_id = COALESCE({only}, identity_id)"
    );
    sign_ins.run(&mut *tx).await?;
    let take = sql!(
        "UPDATE identities SET teacher_id = NULL WHERE teacher_id = {from} AND id = COALESCE({only}, id)"
    );
    take.run(&mut *tx).await?;
    delete_unused(tx).await
}

/// Call it after anything that may have removed an identity's last tie or request.
pub(crate) async fn delete_unused(tx: &mut Tx) -> Result<()> {
    sql!(
        "DELETE FROM identities WHERE teacher_id IS NULL
         AND NOT EXISTS (SELECT 1 FROM student_identities WHERE identity_id = identities.id)
         AND NOT EXISTS (SELECT 1 FROM join_requests WHERE identity_id = identities.id)"
    )
    .run(tx)
    .await
}
