//! What the tables of short-lived secrets share: `tokens`, `invites`, `tickets` and `signing_keys`.

use super::{Db, Result, sql};
use crate::{limits, time};

pub(crate) async fn delete_expired(db: &Db) -> Result<()> {
    let now = time::now();
    sql!("DELETE FROM tokens WHERE expires_at < {now}").run(db).await?;
    sql!("DELETE FROM invites WHERE expires_at < {now}").run(db).await?;
    sql!("DELETE FROM tickets WHERE expires_at < {now}").run(db).await?;
    sql!("DELETE FROM signing_keys WHERE retired_at < {now - limits::OLD_KEY_KEPT}").run(db).await
}
