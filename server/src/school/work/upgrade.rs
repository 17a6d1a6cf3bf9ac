//! The part of migration 0011 that needs the catalogue. It runs once, before the server takes requests.

use super::{edit, lateness};
use crate::school::{Result, School};
use crate::store::{class_exercises, extensions, settings};

pub(crate) async fn finish(school: &School) -> Result<()> {
    let (db, catalogue) = (&school.db, school.catalogue());
    if !settings::must_upgrade_plans(db).await? {
        return Ok(());
    }
    // Attempts could be late by an extension that ended before the class's date.
    for (class_id, slug) in extensions::with_late_attempts(db).await? {
        lateness::judge_exercise(school, &class_id, &slug).await?;
    }
    // An exam could be postponed in every row, and keep its old time for questions that came later.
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
