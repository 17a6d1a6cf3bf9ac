//! Learning which links a course has. Each new one is sent the marks that the class has already.

use crate::school::Result;
use crate::store::lti_links::{self, Link};
use crate::store::{self, ClassId, Db, PlanKey, Tx, ids};

/// Stores a placeholder link for picked work. The platform sends the real link's id only when somebody opens it.
pub(super) async fn expect(tx: &mut Tx, class_id: &ClassId, item: &PlanKey) -> Result<()> {
    if expected(&lti_links::of_class(&mut *tx, class_id).await?, item).is_none() {
        let (id, class_id) = (ids::generate().into(), class_id.clone());
        save(tx, &Link { id, class_id, item: item.clone(), ..Link::default() }).await?;
    }
    Ok(())
}

/// The placeholder link for work that has been picked but not opened yet.
pub(super) fn expected<'a>(known: &'a [Link], item: &PlanKey) -> Option<&'a Link> {
    known.iter().find(|link| link.resource_link_id.is_none() && link.item == *item)
}

/// Leaves out the placeholder of work that already has an opened link. Picking it again may only have edited that link,
/// so it gets no second column until a second link is opened.
pub(super) async fn in_use(db: &Db, class_id: &ClassId) -> Result<Vec<Link>> {
    let known = lti_links::of_class(db, class_id).await?;
    let has_link =
        |item: &PlanKey| known.iter().any(|it| it.item == *item && it.resource_link_id.is_some());
    let is_in_use = |it: &&Link| it.resource_link_id.is_some() || !has_link(&it.item);
    Ok(known.iter().filter(is_in_use).cloned().collect())
}

/// Records a link that was opened, or whose column shows that its work has changed. `seen.id` is ignored.
pub(super) async fn note(db: &Db, seen: &Link) -> Result<()> {
    if changed(seen, &lti_links::of_class(db, &seen.class_id).await?).is_none() {
        return Ok(());
    }
    let mut tx = db.write().await?;
    store::classes::lock(&mut tx, &seen.class_id).await?;
    let known = lti_links::of_class(&mut tx, &seen.class_id).await?;
    if let Some(link) = changed(seen, &known) {
        // Moodle keeps a link's id when its content is chosen anew, so no new link will come.
        if let Some(stand_in) = expected(&known, &link.item).filter(|it| it.id != link.id) {
            lti_links::delete(&mut tx, &link.class_id, &stand_in.id).await?;
        }
        save(&mut tx, &link).await?;
    }
    Ok(tx.commit().await?)
}

/// The link to store, or `None` if it is stored like that already.
fn changed(seen: &Link, known: &[Link]) -> Option<Link> {
    let same = known.iter().find(|link| link.resource_link_id == seen.resource_link_id);
    let Some(old) = same.or_else(|| expected(known, &seen.item)) else {
        return Some(Link { id: ids::generate().into(), ..seen.clone() });
    };
    let line_item_url = seen.line_item_url.clone().or_else(|| old.line_item_url.clone());
    Some(Link { id: old.id.clone(), line_item_url, ..seen.clone() }).filter(|new| new != old)
}

async fn save(tx: &mut Tx, link: &Link) -> Result<()> {
    lti_links::save(tx, link).await?;
    store::lti_scores::send_again(tx, &link.class_id, Some(&link.id)).await?;
    Ok(store::outbox::add_class(tx, &link.class_id).await?)
}
