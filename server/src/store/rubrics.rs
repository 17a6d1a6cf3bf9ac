//! The `rubrics` table: the rubrics that a class has in place of the authors'.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::query::store_as_json;
use super::{ClassId, Event, On, Result, Tx, outbox, sql};

/// How an exercise's points are earned. It is worth the sum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Rubric {
    /// What the tests earn. 0 if there are none.
    pub(crate) tests: u16,
    /// What a teacher gives.
    pub(crate) rows: Vec<RubricRow>,
}

store_as_json!(Rubric);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct RubricRow {
    pub(crate) name: String,
    pub(crate) points: u16,
    /// Its earlier names. Points that were given under one of them are kept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) formerly: Vec<String>,
}

/// By the exercise's slug.
pub(crate) type Rubrics = HashMap<String, Rubric>;

pub(crate) async fn of_class(on: impl Into<On<'_>>, id: &ClassId) -> Result<Rubrics> {
    let rows = sql!("SELECT exercise, rubric FROM rubrics WHERE class_id = {id}");
    Ok(rows.all(on).await?.into_iter().collect())
}

/// With no `rubric`, the class goes back to the author's.
pub(crate) async fn set(
    tx: &mut Tx,
    id: &ClassId,
    slug: &str,
    rubric: Option<&Rubric>,
) -> Result<()> {
    sql!("DELETE FROM rubrics WHERE class_id = {id} AND exercise = {slug}").run(&mut *tx).await?;
    if let Some(rubric) = rubric {
        sql!("INSERT INTO rubrics VALUES ({id}, {slug}, {rubric})").run(&mut *tx).await?;
    }
    tx.announce(Event::Class(id.clone()));
    outbox::add_class(tx, id).await
}

/// For a new class.
pub(crate) async fn copy(tx: &mut Tx, from: &ClassId, to: &ClassId) -> Result<()> {
    sql!("INSERT INTO rubrics SELECT {to}, exercise, rubric FROM rubrics WHERE class_id = {from}")
        .run(tx)
        .await
}
