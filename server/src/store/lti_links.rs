//! The `lti_links` table: the links in a course that lead to work. Each has a column of marks.

use super::{ClassId, Db, LinkId, On, PlanKey, Result, Tx, sql};

#[derive(Clone, Default, PartialEq, sqlx::FromRow)]
pub(crate) struct Link {
    pub(crate) id: LinkId,
    pub(crate) class_id: ClassId,
    pub(crate) item: PlanKey,
    /// `None` at first, because a platform does not send it when the teacher picks the work.
    pub(crate) resource_link_id: Option<String>,
    /// Open edX has a list of columns for each link, and not one for the course.
    pub(crate) line_items_url: Option<String>,
    pub(crate) line_item_url: Option<String>,
}

pub(crate) async fn of_class(on: impl Into<On<'_>>, id: &ClassId) -> Result<Vec<Link>> {
    sql!(
        "SELECT id, class_id, item, resource_link_id, line_items_url, line_item_url FROM lti_links
         WHERE class_id = {id} ORDER BY id"
    )
    .all(on)
    .await
}

pub(crate) async fn save(tx: &mut Tx, link: &Link) -> Result<()> {
    sql!(
        "INSERT INTO lti_links (id, class_id, item, resource_link_id, line_items_url, line_item_url)
         VALUES ({link.id}, {link.class_id}, {link.item}, {link.resource_link_id}, {link.line_items_url},
            {link.line_item_url}) ON CONFLICT (id)
         DO UPDATE SET item = {link.item}, resource_link_id = {link.resource_link_id},
            line_items_url = {link.line_items_url}, line_item_url = {link.line_item_url}"
    )
    .run(tx)
    .await
}

/// Fills in only the missing values, so that anything stored by a launch in the meantime is kept.
pub(crate) async fn set_column(
    db: &Db,
    id: &LinkId,
    line_item_url: &str,
    resource_link_id: Option<&str>,
) -> Result<()> {
    sql!(
        "UPDATE lti_links SET line_item_url = COALESCE(line_item_url, {line_item_url}),
         resource_link_id = COALESCE(resource_link_id, {resource_link_id}) WHERE id = {id}"
    )
    .run(db)
    .await
}

pub(crate) async fn delete(on: impl Into<On<'_>>, class_id: &ClassId, id: &LinkId) -> Result<()> {
    sql!("DELETE FROM lti_links WHERE class_id = {class_id} AND id = {id}").must_change(on).await
}
