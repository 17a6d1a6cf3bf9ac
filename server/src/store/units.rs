//! The `units` that are made in the browser, and their `unit_authors`.

use super::{Db, On, Result, TeacherId, Tx, sql};

#[derive(sqlx::FromRow)]
pub(crate) struct AuthoredUnit {
    pub(crate) slug: String,
    pub(crate) title: String,
    /// Empty unless the unit was uploaded.
    pub(crate) manifest: String,
}

/// In the order of their titles.
pub(crate) async fn all(on: impl Into<On<'_>>) -> Result<Vec<AuthoredUnit>> {
    let mut units: Vec<AuthoredUnit> =
        sql!("SELECT slug, title, manifest FROM units").all(on).await?;
    units.sort_by_cached_key(|unit| (unit.title.to_lowercase(), unit.slug.clone()));
    Ok(units)
}

pub(crate) async fn find(on: impl Into<On<'_>>, slug: &str) -> Result<Option<AuthoredUnit>> {
    sql!("SELECT slug, title, manifest FROM units WHERE slug = {slug}").optional(on).await
}

pub(crate) async fn insert(tx: &mut Tx, slug: &str, title: &str, author: &TeacherId) -> Result<()> {
    sql!("INSERT INTO units (slug, title, manifest) VALUES ({slug}, {title}, '')")
        .run(&mut *tx)
        .await?;
    add_author(tx, slug, author).await
}

pub(crate) async fn update(tx: &mut Tx, unit: &AuthoredUnit) -> Result<()> {
    sql!(
        "UPDATE units SET title = {unit.title}, manifest = {unit.manifest} WHERE slug = {unit.slug}"
    )
    .must_change(tx)
    .await
}

/// Also deletes the unit's working copies.
pub(crate) async fn delete(tx: &mut Tx, slug: &str) -> Result<()> {
    sql!("DELETE FROM units WHERE slug = {slug}").must_change(tx).await
}

/// The slug of the unit that takes the teacher's new items, while they are one of its authors.
pub(crate) async fn default_of(on: impl Into<On<'_>>, id: &TeacherId) -> Result<Option<String>> {
    let slugs = sql!(
        "SELECT slug FROM units JOIN unit_authors ON unit = slug AND teacher_id = {id} WHERE default_for = {id}"
    );
    Ok(slugs.values(on).await?.pop())
}

pub(crate) async fn set_default(tx: &mut Tx, slug: &str, id: &TeacherId) -> Result<()> {
    sql!("UPDATE units SET default_for = NULL WHERE default_for = {id}").run(&mut *tx).await?;
    sql!("UPDATE units SET default_for = {id} WHERE slug = {slug}").run(tx).await
}

pub(crate) async fn authors(on: impl Into<On<'_>>, slug: &str) -> Result<Vec<TeacherId>> {
    sql!("SELECT teacher_id FROM unit_authors WHERE unit = {slug}").values(on).await
}

/// Each unit's slug with each of its authors' ids and names.
pub(crate) async fn all_authors(db: &Db) -> Result<Vec<(String, TeacherId, String)>> {
    sql!("SELECT unit, id, name FROM unit_authors JOIN teachers ON teacher_id = id ORDER BY id")
        .all(db)
        .await
}

pub(crate) async fn add_author(tx: &mut Tx, slug: &str, id: &TeacherId) -> Result<()> {
    sql!("INSERT INTO unit_authors VALUES ({slug}, {id}) ON CONFLICT DO NOTHING").run(tx).await
}

pub(crate) async fn remove_author(tx: &mut Tx, slug: &str, id: &TeacherId) -> Result<()> {
    sql!("DELETE FROM unit_authors WHERE unit = {slug} AND teacher_id = {id}").must_change(tx).await
}
