//! Tells whoever is watching that something has changed. They read what it was from the database.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, mpsc};

use super::relay;
use crate::jobs::locked;
use crate::store::{AttemptId, ClassId, Db};

/// How far a watcher may fall behind before it is told to read everything again.
const BACKLOG: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    Class(ClassId),
    /// The hints of a class's teachers, which its students watch.
    Hints(ClassId),
    Attempt(AttemptId),
    /// Something was published in the browser.
    Content,
    /// A job is free for any server to claim.
    Work,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    /// The id of what changed. Empty if the topic as a whole changed.
    Changed(String),
    /// Some news may have been lost.
    Missed,
}

pub(crate) struct Events {
    watchers: Watchers,
    /// The channel that relays events to the other servers. Only on Postgres.
    outbox: Option<mpsc::Sender<relay::News>>,
}

impl Events {
    pub(crate) fn start(db: &Db) -> Self {
        let watchers = Watchers::default();
        let outbox = db.is_postgres().then(|| relay::start(db, &watchers));
        Self { watchers, outbox }
    }

    /// Call it after the change is committed.
    pub(crate) fn publish(&self, topic: Topic, changed: &str) {
        self.watchers.tell(&topic, changed);
        if let Some(outbox) = &self.outbox {
            // The channel fills only while Postgres is down, and every server gets `Missed` when it reconnects.
            let _ = outbox.try_send((topic, changed.to_owned()));
        }
    }

    /// Gives the last events a moment to reach the other servers before this one ends.
    pub(crate) async fn flush(&self) {
        if self.outbox.is_some() {
            tokio::time::sleep(relay::GATHER * 4).await;
        }
    }

    /// Subscribe first and read the database second, so that no change falls between the two.
    pub(crate) fn subscribe(&self, topic: Topic) -> Subscription {
        let mut topics = locked(&self.watchers.0);
        let sender = topics.entry(topic.clone()).or_insert_with(|| broadcast::Sender::new(BACKLOG));
        Subscription { receiver: Some(sender.subscribe()), topic, watchers: self.watchers.clone() }
    }
}

#[derive(Clone, Default)]
pub(super) struct Watchers(Arc<Mutex<HashMap<Topic, broadcast::Sender<Notice>>>>);

impl Watchers {
    pub(super) fn tell(&self, topic: &Topic, changed: &str) {
        if let Some(sender) = locked(&self.0).get(topic) {
            let _ = sender.send(Notice::Changed(changed.to_owned()));
        }
    }

    pub(super) fn tell_all_missed(&self) {
        for sender in locked(&self.0).values() {
            let _ = sender.send(Notice::Missed);
        }
    }
}

pub(crate) struct Subscription {
    /// Taken only when the subscription is dropped.
    receiver: Option<broadcast::Receiver<Notice>>,
    topic: Topic,
    watchers: Watchers,
}

impl Subscription {
    /// Safe to cancel, as in `select!`.
    pub(crate) async fn next(&mut self) -> Notice {
        match &mut self.receiver {
            Some(receiver) => receiver.recv().await.unwrap_or(Notice::Missed),
            None => Notice::Missed,
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = locked(&self.watchers.0);
        self.receiver = None;
        if topics.get(&self.topic).is_some_and(|sender| sender.receiver_count() == 0) {
            topics.remove(&self.topic);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(id: &str) -> Topic {
        Topic::Class(id.to_owned().into())
    }

    #[tokio::test]
    async fn a_watcher_hears_its_own_topic_and_leaves_nothing_behind() {
        let events = Events { watchers: Watchers::default(), outbox: None };
        let mut watcher = events.subscribe(class("7b"));
        events.publish(class("8a"), "ben");
        events.publish(class("7b"), "ada");
        assert_eq!(watcher.next().await, Notice::Changed("ada".into()));
        drop(watcher);
        assert!(locked(&events.watchers.0).is_empty());
    }

    #[tokio::test]
    async fn a_watcher_that_falls_behind_is_told_so() {
        let events = Events { watchers: Watchers::default(), outbox: None };
        let mut watcher = events.subscribe(class("7b"));
        (0..=BACKLOG).for_each(|_| events.publish(class("7b"), "ada"));
        assert_eq!(watcher.next().await, Notice::Missed);
    }
}
