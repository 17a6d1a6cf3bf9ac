//! Which variant of an exercise each person has, and how many tries they have used on each.

use std::collections::HashMap;

use super::{Db, PersonId, Result, Who, sql};

/// By slug. The number is 0 where the person has never asked for another variant.
pub(crate) async fn numbers(db: &Db, of: &PersonId) -> Result<HashMap<String, i64>> {
    let numbers = sql!("SELECT exercise, number FROM variants WHERE person_id = {of}");
    Ok(numbers.all::<(String, i64)>(db).await?.into_iter().collect())
}

/// The number never goes down.
pub(crate) async fn set_number(db: &Db, who: &Who, slug: &str, number: i64) -> Result<()> {
    sql!(
        "INSERT INTO variants (person_id, exercise, number, student_id, teacher_id)
         VALUES ({who.id}, {slug}, {number}, {who.student_id()}, {who.teacher_id()})
         ON CONFLICT (person_id, exercise) DO UPDATE SET number = {number} WHERE variants.number < {number}"
    )
    .run(db)
    .await
}

/// The tries that were used, by the id of each variant that has had any.
pub(crate) async fn tries_used(db: &Db, by: &PersonId, slug: &str) -> Result<HashMap<String, i64>> {
    let used = sql!(
        "SELECT variant, MAX(try_number) FROM attempts
         WHERE ((student_id = {by} AND exercise = {slug}) OR (teacher_id = {by} AND exercise = {slug}))
            AND try_number IS NOT NULL GROUP BY variant"
    );
    Ok(used.all::<(String, i64)>(db).await?.into_iter().collect())
}
