//! The `lti_instructors` table: who a platform has said teaches a course. An account is stored by
//! its [`Profile::key`], which says nothing about its owner.

use std::collections::HashSet;

use super::{ClassId, On, Profile, Result, sql};

pub(crate) async fn add(on: impl Into<On<'_>>, id: &ClassId, profile: &Profile) -> Result<()> {
    sql!("INSERT INTO lti_instructors VALUES ({id}, {profile.key()}) ON CONFLICT DO NOTHING")
        .run(on)
        .await
}

pub(crate) async fn of_class(on: impl Into<On<'_>>, id: &ClassId) -> Result<HashSet<String>> {
    let keys = sql!("SELECT account FROM lti_instructors WHERE class_id = {id}");
    Ok(keys.values(on).await?.into_iter().collect())
}
