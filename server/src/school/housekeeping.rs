//! Forgetting what has expired.

use std::time::Duration;

use crate::app::App;
use crate::db::{self, Db, sql};
use crate::error::Result;
use crate::limits;

const EVERY: Duration = Duration::from_mins(15);

pub(crate) async fn keep_tidying(app: App) {
    loop {
        app.rates.forget_idle();
        if let Err(error) = tidy(&app.db).await {
            tracing::warn!(cause = %error.into_cause(), "cannot delete what has expired");
        }
        tokio::time::sleep(EVERY).await;
    }
}

async fn tidy(db: &Db) -> Result<()> {
    let now = db::now();
    sql!("DELETE FROM tokens WHERE expires_at < $1", now).run(db).await?;
    sql!("DELETE FROM invites WHERE expires_at < $1", now).run(db).await?;
    let kept_since = now - (db::after(limits::GUESTS_ATTEMPTS_KEPT) - now);
    let guests = sql!(
        "DELETE FROM attempts WHERE student_id IS NULL AND teacher_id IS NULL AND created_at < $1",
        kept_since
    );
    guests.run(db).await.map(drop)
}
