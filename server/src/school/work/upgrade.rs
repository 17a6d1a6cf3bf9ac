//! The part of migration 0011 that needs the catalogue. It runs once, before the server takes requests.

use super::{edit, lateness};
use crate::school::{Content, Result};
use crate::store::{class_exercises, extensions, settings};

pub(crate) async fn finish(content: &Content) -> Result<()> {
    let (db, catalogue) = (&content.db, content.catalogue());
    if !settings::must_upgrade_plans(db).await? {
        return Ok(());
    }
    // Old data may mark an attempt late because of an extension that ended before the class's due date.
    for (class_id, slug) in extensions::with_late_attempts(db).await? {
        lateness::judge_exercise(content, &class_id, &slug).await?;
    }
    // In old data, a postponed exam's unit may still have its earlier time, which new questions would inherit.
    for class_id in class_exercises::classes_with_work_ahead(db).await? {
        let mut tx = db.write().await?;
        edit(&mut tx, &catalogue, &class_id, |plan| {
            catalogue.units().iter().for_each(|unit| plan.postpone_with_items(unit));
            Ok(())
        })
        .await?;
        tx.commit().await?;
    }
    Ok(settings::note_plans_upgraded(db).await?)
}
