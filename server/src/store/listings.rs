//! The `listings` table: how each exercise was last served.

use super::{Db, Flag, Result, RevisionId, Rubric, Tx, sql};

#[derive(Clone, PartialEq, sqlx::FromRow)]
pub(crate) struct Listing {
    pub(crate) exercise: String,
    pub(crate) title: String,
    #[sqlx(try_from = "i64")]
    pub(crate) stars: u8,
    /// 0 if its author has not said.
    #[sqlx(try_from = "i64")]
    pub(crate) points: u16,
    pub(crate) rubric: Rubric,
    pub(crate) unit: String,
    pub(crate) unit_title: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_private: bool,
    /// The exercise's position among its unit's exercises.
    #[sqlx(try_from = "i64")]
    pub(crate) position: u32,
    /// `None` for an exercise that was removed before revisions were kept.
    pub(crate) revision_id: Option<RevisionId>,
}

pub(crate) async fn all(db: &Db) -> Result<Vec<Listing>> {
    sql!(
        "SELECT exercise, title, stars, unit, unit_title, is_private, position, revision_id, points, rubric FROM listings"
    )
        .all(db)
        .await
}

pub(crate) async fn save(tx: &mut Tx, it: &Listing) -> Result<()> {
    sql!(
        "INSERT INTO listings VALUES ({it.exercise}, {it.title}, {it.stars}, {it.unit}, {it.unit_title},
            {it.is_private}, {it.position}, {it.revision_id}, {it.points}, {it.rubric})
         ON CONFLICT (exercise) DO UPDATE
         SET title = {it.title}, stars = {it.stars}, unit = {it.unit}, unit_title = {it.unit_title},
            is_private = {it.is_private}, position = {it.position}, revision_id = {it.revision_id},
            points = {it.points}, rubric = {it.rubric}"
    )
    .run(tx)
    .await
}
