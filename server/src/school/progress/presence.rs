//! Where each student is in the lesson, when they last did something, and whose hand is up.

use std::collections::HashMap;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::remarks::Remarks;
use crate::access::{self, Student, Teacher};
use crate::app::App;
use crate::classes::changed;
use crate::db::{self, sql};
use crate::error::Result;

/// A hand that nobody lowers is down by the next lesson.
const HAND_STAYS_UP_MS: i64 = 45 * 60_000;
/// Activity is noted this coarsely, to spare the database.
const ACTIVITY_STEP_MS: i64 = 15_000;
/// And a page that is merely open, this coarsely.
const SEEN_STEP_MS: i64 = 2 * 60_000;
const MAX_PLACE_BYTES: usize = 200;

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Presence {
    /// The title of the lesson part or exercise that the student last had open.
    pub(crate) place: Option<String>,
    #[serde(serialize_with = "super::wire::optional_time")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub(crate) active_at: Option<i64>,
    #[serde(serialize_with = "super::wire::optional_time")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub(crate) hand_raised_at: Option<i64>,
}

pub(crate) async fn of_class(app: &App, class_id: &str) -> Result<HashMap<String, Presence>> {
    let rows: Vec<(String, String, i64, Option<i64>)> = sql!(
        "SELECT p.student_id, p.place, p.active_at, p.hand_raised_at
         FROM students s JOIN presence p ON p.student_id = s.id WHERE s.class_id = $1",
        class_id,
    )
    .all(&app.db)
    .await?;
    let presences = rows.into_iter().map(|(id, place, active_at, raised_at)| {
        let (place, active_at) = (title(app, &place), Some(active_at));
        (id, Presence { place, active_at, hand_raised_at: still_up(raised_at) })
    });
    Ok(presences.collect())
}

fn still_up(raised_at: Option<i64>) -> Option<i64> {
    raised_at.filter(|raised_at| db::now() - raised_at < HAND_STAYS_UP_MS)
}

/// Only titles of ours are shown, so a student cannot write on the projector through this.
fn title(app: &App, place: &str) -> Option<String> {
    match place.split_once('/')? {
        ("exercises", slug) => Some(app.catalogue.get(slug)?.title().to_owned()),
        ("lessons", rest) => {
            let (slug, part) =
                rest.split_once('#').map_or((rest, None), |(slug, part)| (slug, Some(part)));
            crate::lessons::place_title(app, slug, part)
        }
        _ => None,
    }
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Heartbeat {
    /// `exercises/SLUG`, `lessons/SLUG` or `lessons/SLUG#PART`. Anything else leaves it as it was.
    pub(crate) place: Option<String>,
    /// Whether the student has done anything since the last heartbeat.
    #[serde(default)]
    pub(crate) active: bool,
    /// Raises or lowers the hand.
    pub(crate) hand_raised: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct HeartbeatAnswer {
    hand_raised: bool,
    /// Changes whenever the teacher's remarks do.
    remarks: String,
}

/// Gives whether the hand is up now.
pub(crate) async fn note(app: &App, student: &Student, beat: Heartbeat) -> Result<bool> {
    let known = sql!(
        "SELECT place, active_at, seen_at, hand_raised_at FROM presence WHERE student_id = $1",
        student.id
    );
    let (was_at, active_at, seen_at, raised_at): (String, i64, i64, Option<i64>) =
        known.optional(&app.db).await?.unwrap_or_default();
    let was_up = still_up(raised_at).is_some();
    let hand = beat.hand_raised.filter(|raised| *raised != was_up);
    let place = beat.place.filter(|place| {
        *place != was_at && place.len() <= MAX_PLACE_BYTES && title(app, place).is_some()
    });

    let now = db::now();
    if hand.is_some() || place.is_some() || (beat.active && now - active_at >= ACTIVITY_STEP_MS) {
        sql!(
            "INSERT INTO presence (student_id, place, active_at, seen_at, hand_raised_at)
             VALUES ($1, COALESCE($2, ''), $3, $3, $5)
             ON CONFLICT (student_id) DO UPDATE SET place = COALESCE($2, presence.place), active_at = $3,
                seen_at = $3, hand_raised_at = CASE WHEN $4 = 1 THEN $5 ELSE presence.hand_raised_at END",
            student.id,
            place,
            now,
            hand.is_some(),
            (hand == Some(true)).then_some(now),
        )
        .run(&app.db)
        .await?;
        let ends_a_silence = now - active_at >= super::help::SILENT_AFTER;
        if hand.is_some() || place.is_some() || ends_a_silence {
            changed(app, &student.class_id);
        }
    } else if now - seen_at >= SEEN_STEP_MS {
        sql!("UPDATE presence SET seen_at = $2 WHERE student_id = $1", student.id, now)
            .run(&app.db)
            .await?;
    }
    Ok(hand.unwrap_or(was_up))
}

/// Say where you are in the lesson, or raise or lower your hand
#[utoipa::path(put, path = "/presence", tag = "progress", responses((status = 200, body = HeartbeatAnswer)))]
pub(crate) async fn put_presence(
    State(app): State<App>,
    student: Student,
    Json(beat): Json<Heartbeat>,
) -> Result<Json<HeartbeatAnswer>> {
    let hand_raised = note(&app, &student, beat).await?;
    let remarks = Remarks::load(&app, &student.id, &student.class_id).await?.edition;
    Ok(Json(HeartbeatAnswer { hand_raised, remarks }))
}

/// Lower a student's hand
#[utoipa::path(delete, path = "/students/{id}/hand", tag = "progress", responses((status = 204)))]
pub(crate) async fn lower_hand(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let class_id = access::student(&app.db, &teacher, &id).await?;
    sql!("UPDATE presence SET hand_raised_at = NULL WHERE student_id = $1", id)
        .run(&app.db)
        .await?;
    changed(&app, &class_id);
    Ok(StatusCode::NO_CONTENT)
}
