//! Tells watchers what a commit has changed. An event carries no data, so they read that from the database.
//!
//! A write names its event with `Query::announcing` or `Tx::announce`, and the event is published once it is committed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, mpsc};

use super::{AttemptId, ClassId, StudentId};

/// How far a watcher may fall behind before it is told that its whole topic has changed.
const BACKLOG: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// Anything about a class may have changed. Whoever watches this also hears `Work` and `Activity`.
    Class(ClassId),
    /// Something about one student has changed, such as a result, a draft or their card.
    Work(ClassId, StudentId),
    /// Something else that a class's live view shows has changed, such as a raised hand.
    Activity(ClassId),
    /// The hints of a class's teachers have changed.
    Hints(ClassId),
    /// An attempt is no longer queued.
    Attempt(AttemptId),
    /// An exercise, a lesson or a unit was changed in the browser.
    Content,
    /// A job is free for any server to claim.
    Jobs,
}

impl Event {
    /// The event whose watchers hear this one.
    fn topic(&self) -> Self {
        match self {
            Self::Work(class_id, _) | Self::Activity(class_id) => Self::Class(class_id.clone()),
            other => other.clone(),
        }
    }
}

#[derive(Default)]
pub(super) struct Events {
    topics: Mutex<HashMap<Event, broadcast::Sender<Event>>>,
    /// The queue of events for the other servers, on Postgres.
    pub(super) relay: OnceLock<mpsc::Sender<Event>>,
}

impl Events {
    pub(super) fn publish(&self, event: Event) {
        self.tell_watchers(&event);
        if let Some(relay) = self.relay.get() {
            // The queue is full only while Postgres is away, after which every server reads everything again.
            let _ = relay.try_send(event);
        }
    }

    /// Reaches this server's watchers alone.
    pub(super) fn tell_watchers(&self, event: &Event) {
        if let Some(watchers) = self.topics().get(&event.topic()) {
            let _ = watchers.send(event.clone());
        }
    }

    /// Tells every watcher that its whole topic has changed, for when events may have been lost.
    pub(super) fn tell_everyone(&self) {
        for (topic, watchers) in self.topics().iter() {
            let _ = watchers.send(topic.clone());
        }
    }

    pub(super) fn subscribe(self: Arc<Self>, topic: Event) -> Subscription {
        let new = || broadcast::Sender::new(BACKLOG);
        let receiver = self.topics().entry(topic.clone()).or_insert_with(new).subscribe();
        Subscription { receiver: Some(receiver), topic, events: self }
    }

    fn topics(&self) -> MutexGuard<'_, HashMap<Event, broadcast::Sender<Event>>> {
        self.topics.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Subscription {
    /// `None` only while the subscription is being dropped.
    receiver: Option<broadcast::Receiver<Event>>,
    topic: Event,
    events: Arc<Events>,
}

impl Subscription {
    /// Safe to cancel, as in `select!`.
    pub(crate) async fn next(&mut self) -> Event {
        let heard = match &mut self.receiver {
            Some(receiver) => receiver.recv().await.ok(),
            None => None,
        };
        heard.unwrap_or_else(|| self.topic.clone())
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = self.events.topics();
        self.receiver = None;
        if topics.get(&self.topic).is_some_and(|sender| sender.receiver_count() == 0) {
            topics.remove(&self.topic);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(id: &str) -> Event {
        Event::Class(id.to_owned().into())
    }

    fn work(class: &str, student: &str) -> Event {
        Event::Work(class.to_owned().into(), student.to_owned().into())
    }

    #[tokio::test]
    async fn a_watcher_hears_its_own_topic_and_leaves_nothing_behind() {
        let events = Arc::new(Events::default());
        let mut watcher = events.clone().subscribe(class("7b"));
        events.publish(work("8a", "ben"));
        events.publish(work("7b", "ada"));
        assert_eq!(watcher.next().await, work("7b", "ada"));
        drop(watcher);
        assert!(events.topics().is_empty());
    }

    #[tokio::test]
    async fn a_watcher_that_falls_behind_is_told_that_everything_has_changed() {
        let events = Arc::new(Events::default());
        let mut watcher = events.clone().subscribe(class("7b"));
        (0..=BACKLOG).for_each(|_| events.publish(work("7b", "ada")));
        assert_eq!(watcher.next().await, class("7b"));
    }
}
