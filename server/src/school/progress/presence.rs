//! Where each student is in the lesson, when they last did something, and whose hand is up.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::help;
use crate::school::Result;
use crate::school::content::{Catalogue, Item};
use crate::school::work::reader::Reader;
use crate::store::{self, ClassId, Db, ItemKey, Student, StudentId};
use crate::time::{self, Timestamp};

/// A raised hand expires after this long.
const HAND_STAYS_UP: Duration = Duration::from_mins(45);

/// Activity is written at most this often, to spare the database.
const ACTIVITY_STEP: Duration = Duration::from_secs(15);

/// A page that is open but idle is recorded at most this often.
const SEEN_STEP: Duration = Duration::from_mins(2);

const MAX_PLACE_BYTES: usize = 200;

const SCRATCH: &str = "scratch";

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Presence {
    /// The title of the lesson part or exercise that the student last had open.
    pub(crate) place: Option<String>,
    pub(crate) active_at: Option<Timestamp>,
    pub(crate) hand_raised_at: Option<Timestamp>,
    /// The key of the item at that place.
    #[serde(skip)]
    pub(super) item: Option<ItemKey>,
}

pub(super) async fn of_class(
    db: &Db,
    catalogue: &Catalogue,
    class_id: &ClassId,
) -> Result<HashMap<StudentId, Presence>> {
    let stored = store::presence::of_class(db, class_id).await?;
    let presences = stored.into_iter().map(|it| {
        let found =
            key_and_part(&it.place).and_then(|(key, part)| Some((catalogue.item(&key)?, part)));
        let presence = Presence {
            place: match found {
                Some((item, part)) => Some(title(item, part)),
                None => (it.place == SCRATCH).then(|| "Scratch pad".to_owned()),
            },
            active_at: Some(it.active_at),
            hand_raised_at: still_up(it.hand_raised_at),
            item: found.map(|(item, _)| item.key.clone()),
        };
        (it.student_id, presence)
    });
    Ok(presences.collect())
}

/// The exercise or lesson that the student last had open.
pub(crate) async fn last_item(db: &Db, id: &StudentId) -> Result<Option<ItemKey>> {
    Ok(store::presence::of_student(db, id).await?.and_then(|it| Some(key_and_part(&it.place)?.0)))
}

fn still_up(raised_at: Option<Timestamp>) -> Option<Timestamp> {
    raised_at.filter(|raised_at| time::now().since(*raised_at) < HAND_STAYS_UP)
}

fn key_and_part(place: &str) -> Option<(ItemKey, Option<&str>)> {
    let (page, part) =
        place.split_once('#').map_or((place, None), |(page, part)| (page, Some(part)));
    let key = page.strip_prefix("exercises/").or(page.starts_with("lessons/").then_some(page))?;
    Some((key.to_owned().into(), part))
}

/// Only titles from the catalogue are shown, so a student cannot put their own text on the projector.
fn title(item: &Item, part: Option<&str>) -> String {
    item.lesson().map_or_else(|| item.title().to_owned(), |lesson| lesson.title_at(part))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Heartbeat {
    /// `exercises/SLUG`, `lessons/SLUG`, `lessons/SLUG#PART` or `scratch`. Anything else leaves it as it was.
    pub(crate) place: Option<String>,
    /// Whether the student has done anything since the last heartbeat.
    #[serde(default)]
    pub(crate) active: bool,
    /// Raises or lowers the hand.
    pub(crate) hand_raised: Option<bool>,
}

/// Records a heartbeat, and returns whether the student's hand is up now.
pub(crate) async fn record(
    db: &Db,
    reader: &Reader,
    student: &Student,
    beat: Heartbeat,
) -> Result<bool> {
    let known = store::presence::of_student(db, &student.id).await?.unwrap_or_default();
    let was_up = still_up(known.hand_raised_at).is_some();
    let hand = beat.hand_raised.filter(|raised| *raised != was_up);
    let is_readable =
        |place: &str| key_and_part(place).is_some_and(|(key, _)| reader.item(&key).is_some());
    let place = beat.place.filter(|place| {
        *place != known.place
            && place.len() <= MAX_PLACE_BYTES
            && (place == SCRATCH || is_readable(place))
    });

    let has_changed = hand.is_some() || place.is_some();
    let silence = time::now().since(known.active_at);
    if has_changed || (beat.active && silence >= ACTIVITY_STEP) {
        let ends_silence = silence >= help::SILENT_AFTER;
        store::presence::record_activity(db, student, place.as_deref(), hand, ends_silence).await?;
    } else if time::now().since(known.seen_at) >= SEEN_STEP {
        store::presence::record_seen(db, &student.id).await?;
    }
    Ok(hand.unwrap_or(was_up))
}
