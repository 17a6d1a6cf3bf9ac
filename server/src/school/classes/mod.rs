//! Classes: who is in them, who teaches them, and what work is set.

pub(crate) mod cards;
pub(crate) mod class;
mod clock;
pub(crate) mod details;
mod member;
pub(crate) mod pages;
pub(crate) mod records;
pub(crate) mod students;
pub(crate) mod teachers;
pub(crate) mod work;

pub(crate) use class::Class;
pub(crate) use clock::Clock;
pub(crate) use member::Member;

use crate::app::App;
use crate::events::Topic;

/// Tells the class's live views to look again. Call it after the change is committed.
pub(crate) fn changed(app: &App, class_id: &str) {
    app.events.publish(Topic::Class(class_id.to_owned()), "");
}
