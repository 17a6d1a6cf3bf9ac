//! Relays events between servers over Postgres's `LISTEN` and `NOTIFY`.

use std::time::Duration;

use anyhow::anyhow;
use serde::{Deserialize, Serialize};
use sqlx::Executor;
use sqlx::postgres::PgListener;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::connections::{SILENCE, WAIT_FOR_ANSWER};
use super::{Db, Error, Event, Query, Result, Tx, ids};

const CHANNEL: &str = "pegboard";
/// Keeps a message well under Postgres's 8,000 bytes.
const EVENTS_PER_MESSAGE: usize = 60;
/// A busy server batches events for this long, to send fewer statements.
const GATHER: Duration = Duration::from_millis(25);
const RETRY: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
struct Message {
    from: String,
    events: Vec<Event>,
}

impl Db {
    /// Starts sharing events with the other servers. Does nothing on SQLite.
    pub(crate) fn start_relay(&self) {
        let (queue, outgoing) = mpsc::channel(10_000);
        if self.is_postgres() && self.0.events.relay.set(queue).is_ok() {
            let me = ids::generate();
            tokio::spawn(send(self.clone(), me.clone(), outgoing));
            tokio::spawn(keep_receiving(self.clone(), me));
        }
    }

    /// Gives the last events a moment to reach the other servers before this one ends.
    pub(crate) async fn flush_relay(&self) {
        if self.is_postgres() {
            sleep(GATHER * 4).await;
        }
    }
}

async fn send(db: Db, me: String, mut outgoing: mpsc::Receiver<Event>) {
    let mut message = Message { from: me, events: Vec::new() };
    while outgoing.recv_many(&mut message.events, EVENTS_PER_MESSAGE).await > 0 {
        let payload = serde_json::to_string(&message).expect("a message is only strings");
        let notify = || Query::new("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(&payload);
        while let Err(Error::Unavailable(_)) = notify().run(&db).await {
            sleep(RETRY).await;
        }
        message.events.clear();
        if outgoing.len() < EVENTS_PER_MESSAGE {
            sleep(GATHER).await;
        }
    }
}

async fn keep_receiving(db: Db, me: String) {
    for tries in 0_u64.. {
        if let Err(error) = receive(&db, &me, tries == 0).await {
            tracing::warn!(cause = %error, "cannot hear the other servers");
        }
        sleep(RETRY).await;
    }
}

/// Passes on the other servers' events until the connection is lost.
async fn receive(db: &Db, me: &str, is_first: bool) -> Result<()> {
    let (mut listener, events) = (listen(db).await?, &db.0.events);
    if !is_first {
        tracing::warn!("can hear the other servers again");
    }
    events.tell_everyone();
    while let Some(payload) = next_payload(db, &mut listener).await? {
        match serde_json::from_str::<Message>(&payload) {
            Ok(message) if message.from == me => {}
            Ok(message) => message.events.iter().for_each(|event| events.tell_watchers(event)),
            // It is from another release, during an upgrade.
            Err(_) => events.tell_everyone(),
        }
    }
    Ok(())
}

/// Waits until no server is connected, and keeps any from listening until `tx` ends. It is `Unavailable` if one stays.
pub(super) async fn exclude_servers(tx: &mut Tx) -> Result<()> {
    Query::new("SELECT pg_advisory_xact_lock(hashtext('pegboard server'))").run(tx).await
}

/// Opens a connection outside the pools. It holds the lock by which [`exclude_servers`] notices this server.
async fn listen(db: &Db) -> Result<PgListener> {
    let connecting = async {
        let mut listener = PgListener::connect(&db.0.location.url()).await?;
        listener.execute("SELECT pg_advisory_lock_shared(hashtext('pegboard server'))").await?;
        listener.listen(CHANNEL).await?;
        listener.eager_reconnect(false);
        Ok(listener)
    };
    let late = |_| Error::Unavailable(anyhow!("Postgres has not answered"));
    timeout(WAIT_FOR_ANSWER, connecting).await.map_err(late)?
}

/// `None` once the connection is closed. During a silence it checks that Postgres is still there.
async fn next_payload(Db(connections): &Db, listener: &mut PgListener) -> Result<Option<String>> {
    loop {
        if let Ok(heard) = timeout(SILENCE, listener.try_recv()).await {
            return Ok(heard?.map(|notification| notification.payload().to_owned()));
        }
        let pools = connections.pools();
        let answer = timeout(WAIT_FOR_ANSWER, listener.execute("SELECT 1")).await;
        answer.map_err(|_| connections.replace(&pools))??;
    }
}
