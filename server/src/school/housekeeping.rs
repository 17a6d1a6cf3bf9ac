//! Deleting what has expired.

use std::sync::Arc;
use std::time::Duration;

use super::School;
use super::classes::retention;
use crate::store::{self, Db};

const EVERY: Duration = Duration::from_mins(15);

pub(super) async fn run(school: Arc<School>) {
    loop {
        school.workers.rates.forget_idle();
        school.boards.forget_old();
        if let Err(error) = delete_expired(&school.db).await {
            tracing::warn!(cause = %error, "cannot delete what has expired");
        }
        tokio::time::sleep(EVERY).await;
    }
}

async fn delete_expired(db: &Db) -> store::Result<()> {
    store::secrets::delete_expired(db).await?;
    retention::erase_expired(db).await?;
    store::attempts::delete_expired_of_guests(db).await
}
