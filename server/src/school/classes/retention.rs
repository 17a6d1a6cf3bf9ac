//! Erasing classes that have been archived for a time that the administrator has chosen.

use crate::limits::{RETENTION_DAYS, RETENTION_NOTICE};
use crate::school::{Error, Result};
use crate::store::settings::{self, Retention};
use crate::store::{self, Class, Db};
use crate::time::{self, DAY, Timestamp};

/// With no `days`, archived classes are kept for good.
pub(crate) async fn set(db: &Db, days: Option<u16>) -> Result<()> {
    if days.is_some_and(|days| !RETENTION_DAYS.contains(&days)) {
        let (least, most) = RETENTION_DAYS.into_inner();
        return Err(Error::Invalid(format!("Choose from {least} to {most} days.")));
    }
    if days != settings::retention(db).await?.map(|rule| rule.days) {
        settings::set_retention(db, days.map(|days| Retention { days, chosen_at: time::now().0 }))
            .await?;
    }
    Ok(())
}

fn in_force_from(rule: Retention) -> Timestamp {
    Timestamp(rule.chosen_at) + RETENTION_NOTICE
}

pub(crate) fn erased_at(rule: Option<&Retention>, class: &Class) -> Option<Timestamp> {
    let (&rule, archived_at) = rule.zip(class.archived_at)?;
    Some(in_force_from(rule).max(archived_at + DAY * rule.days.into()))
}

pub(crate) async fn erase_expired(db: &Db) -> store::Result<()> {
    let rule = settings::retention(db).await?.filter(|rule| in_force_from(*rule) <= time::now());
    let Some(Retention { days, .. }) = rule else { return Ok(()) };
    if store::classes::delete_archived_before(db, time::now() - DAY * days.into()).await? {
        tracing::info!(days, "erased the classes that had been archived for this long");
        db.checkpoint().await?;
    }
    Ok(())
}
