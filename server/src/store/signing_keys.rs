//! The `signing_keys` table: the RSA keys with which Pegboard signs what it tells a platform.

use super::{Db, Result, ids, sql};
use crate::time;

/// Both keys are in PEM format.
#[derive(sqlx::FromRow)]
pub(crate) struct SigningKey {
    pub(crate) id: String,
    pub(crate) private_key: String,
    pub(crate) public_key: String,
}

/// The one in use comes first.
pub(crate) async fn published(db: &Db) -> Result<Vec<SigningKey>> {
    sql!(
        "SELECT id, private_key, public_key FROM signing_keys
         ORDER BY CASE WHEN retired_at IS NULL THEN 0 ELSE 1 END, id"
    )
    .all(db)
    .await
}

/// Adds a key pair. `replace` retires the key in use. Without it, a key that another request has just added wins.
pub(crate) async fn add(db: &Db, [private, public]: &[String; 2], replace: bool) -> Result<()> {
    let mut tx = db.write().await?;
    if replace {
        sql!("UPDATE signing_keys SET retired_at = {time::now()} WHERE retired_at IS NULL")
            .run(&mut tx)
            .await?;
    }
    let insert = sql!(
        "INSERT INTO signing_keys (id, private_key, public_key) SELECT {ids::generate()}, {private}, {public}
         WHERE NOT EXISTS (SELECT 1 FROM signing_keys WHERE retired_at IS NULL)"
    );
    insert.run(&mut tx).await?;
    tx.commit().await
}
