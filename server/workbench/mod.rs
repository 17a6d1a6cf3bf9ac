//! Where a student writes code: the exercise page, its draft and hints, and runs that are not graded.

pub(crate) mod drafts;
pub(crate) mod hints;
pub(crate) mod page;
pub(crate) mod runs;

use crate::access::Who;
use crate::app::App;
use crate::events::Topic;

/// Lets the live view know that a student has done something. A teacher's own work is in no class.
fn tell_the_class(app: &App, who: &Who) {
    if let Some(class_id) = &who.class_id {
        app.events.publish(Topic::Class(class_id.clone()), &who.id);
    }
}
