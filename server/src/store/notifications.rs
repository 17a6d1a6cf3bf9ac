//! Postgres's `LISTEN` and `NOTIFY`.

use anyhow::anyhow;
use sqlx::Executor;
use sqlx::postgres::PgListener;
use tokio::time::timeout;

use super::connections::{SILENCE, WAIT_FOR_ANSWER};
use super::{Db, Error, Query, Result};

/// Listens on a connection of its own, outside the pools.
pub(crate) struct Listener(PgListener, Db);

impl Db {
    pub(crate) async fn listen(&self, channel: &str) -> Result<Listener> {
        let connecting = async {
            let mut listener = PgListener::connect(&self.0.location.url()).await?;
            listener.listen(channel).await?;
            listener.eager_reconnect(false);
            Ok(Listener(listener, self.clone()))
        };
        let late = |_| Error::Unavailable(anyhow!("Postgres has not answered"));
        timeout(WAIT_FOR_ANSWER, connecting).await.map_err(late)?
    }

    pub(crate) async fn notify(&self, channel: &str, payload: &str) -> Result<()> {
        Query::new("SELECT pg_notify($1, $2)").bind(channel).bind(payload).run(self).await
    }
}

impl Listener {
    /// The next notification's payload, or nothing when the connection is closed.
    pub(crate) async fn next(&mut self) -> Result<Option<String>> {
        let Self(listener, Db(connections)) = self;
        loop {
            if let Ok(heard) = timeout(SILENCE, listener.try_recv()).await {
                return Ok(heard?.map(|notification| notification.payload().to_owned()));
            }
            let pools = connections.pools();
            let answer = timeout(WAIT_FOR_ANSWER, listener.execute("SELECT 1")).await;
            answer.map_err(|_| connections.replace(&pools))??;
        }
    }
}
