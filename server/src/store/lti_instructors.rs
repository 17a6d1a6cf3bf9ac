//! The `lti_instructors` table: who a platform has said teaches a course. An account is stored by
//! its [`Profile::key`], which says nothing about its owner.

use super::{ClassId, Db, Profile, Result, Tx, sql};

pub(crate) async fn add(tx: &mut Tx, id: &ClassId, profile: &Profile) -> Result<()> {
    sql!("INSERT INTO lti_instructors VALUES ({id}, {profile.key()}) ON CONFLICT DO NOTHING")
        .run(tx)
        .await
}

pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Vec<String>> {
    sql!("SELECT account FROM lti_instructors WHERE class_id = {id}").values(db).await
}
