//! Relays events between servers over Postgres's LISTEN and NOTIFY.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::events::{Topic, Watchers};
use crate::store::{self, Db, ids};

const CHANNEL: &str = "pegboard";
/// Keeps a message well under Postgres's 8,000 bytes.
const NEWS_PER_MESSAGE: usize = 60;
/// A busy server batches events for this long, to send fewer statements.
pub(super) const GATHER: Duration = Duration::from_millis(25);
const RETRY: Duration = Duration::from_millis(500);

pub(super) type News = (Topic, String);

#[derive(Serialize, Deserialize)]
struct Message {
    from: String,
    news: Vec<News>,
}

pub(super) fn start(db: &Db, watchers: &Watchers) -> mpsc::Sender<News> {
    let (outbox, outgoing) = mpsc::channel(10_000);
    let me = ids::generate();
    tokio::spawn(send(db.clone(), me.clone(), outgoing));
    let (db, watchers) = (db.clone(), watchers.clone());
    tokio::spawn(async move {
        for is_first in std::iter::once(true).chain(std::iter::repeat(false)) {
            if let Err(error) = receive(&db, &me, &watchers, is_first).await {
                tracing::warn!(cause = %error, "cannot hear the other servers");
            }
            sleep(RETRY).await;
        }
    });
    outbox
}

async fn send(db: Db, me: String, mut outgoing: mpsc::Receiver<News>) {
    let mut message = Message { from: me, news: Vec::new() };
    while outgoing.recv_many(&mut message.news, NEWS_PER_MESSAGE).await > 0 {
        let payload = serde_json::to_string(&message).expect("a message is only strings");
        while let Err(store::Error::Unavailable(_)) = db.notify(CHANNEL, &payload).await {
            sleep(RETRY).await;
        }
        message.news.clear();
        if outgoing.len() < NEWS_PER_MESSAGE {
            sleep(GATHER).await;
        }
    }
}

/// Passes on the other servers' events until the connection is lost.
async fn receive(db: &Db, me: &str, watchers: &Watchers, is_first: bool) -> store::Result<()> {
    let mut listener = db.listen(CHANNEL).await?;
    if !is_first {
        tracing::warn!("can hear the other servers again");
    }
    watchers.tell_all_missed();
    while let Some(payload) = listener.next().await? {
        match serde_json::from_str::<Message>(&payload) {
            Ok(message) if message.from == me => {}
            Ok(message) => message.news.iter().for_each(|(topic, id)| watchers.tell(topic, id)),
            // A message that cannot be parsed comes from a newer server, during an upgrade.
            Err(_) => watchers.tell_all_missed(),
        }
    }
    Ok(())
}
