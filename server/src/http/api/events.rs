//! Server-sent events that tell a live view, or a student's page, when to look again.
//!
//! An event carries no data, so a dropped connection loses nothing, and every fact that is shown
//! has just passed the access check.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::Query;
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, StreamExt, stream};
use serde::Deserialize;
use tokio::time::sleep;
use utoipa::IntoParams;

use crate::http::{App, Taught};
use crate::school::accounts::student_identities::in_enrolment;
use crate::school::{Error, Result, Teacher};
use crate::store::{self, Class, Student, Subscription, Who};

/// Changes within this time are sent as one event.
const GATHER: Duration = Duration::from_millis(100);
/// An event is sent at least this often: idle times grow without any change, and it shows the connection is alive.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// A stream ends after this long, so that the browser reconnects and its sign-in is checked again.
const LIFETIME: Duration = Duration::from_mins(10);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

/// Be told when a class's progress changes
///
/// Sends a `changed` event at once, after each change, and every 15 seconds. Answer each by
/// getting the class's progress.
#[utoipa::path(
    get, path = "/classes/{id}/events",
    responses((status = 200, content_type = "text/event-stream", body = String)),
)]
pub(crate) async fn watch_class(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
) -> Result<Response> {
    watch(&app, &teacher.id, store::Event::Class(class.id))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct HintsQuery {
    /// In place of the `Pegboard-Person` header, which a browser cannot send with this request.
    person: Option<String>,
}

/// Be told when your teachers' hints change
///
/// Sends a `changed` event at once, after each change, and every 15 seconds. Answer each by
/// reading your latest attempt again.
#[utoipa::path(
    get, path = "/me/events", params(HintsQuery),
    responses((status = 200, content_type = "text/event-stream", body = String)),
)]
pub(crate) async fn watch_hints(
    app: App,
    _: Student,
    who: Who,
    Query(query): Query<HintsQuery>,
) -> Result<Response> {
    let id = query.person.unwrap_or_else(|| who.id.to_string());
    let student = in_enrolment(&app.db, who, &id).await?.student().ok_or(Error::NotFound)?;
    watch(&app, &student.id, store::Event::Hints(student.class_id.clone()))
}

fn watch(app: &App, watcher: &str, topic: store::Event) -> Result<Response> {
    let permit = app.streams.acquire(watcher)?;
    let news = app.db.subscribe(topic);
    let changes = stream::unfold((news, permit), |(mut news, permit)| async {
        next_change(&mut news).await;
        Some(((), (news, permit)))
    });
    let end = tokio::time::timeout(LIFETIME, app.stopping.clone().cancelled_owned());
    let events = stream::iter([()]).chain(changes).take_until(end).map(|()| {
        Ok::<_, Infallible>(Event::default().event("changed").retry(RECONNECT_AFTER).data("{}"))
    });
    // Without this, nginx holds events back until it has a buffer full.
    Ok(([("x-accel-buffering", "no")], Sse::new(events)).into_response())
}

async fn next_change(news: &mut Subscription) {
    if tokio::time::timeout(HEARTBEAT, news.next()).await.is_ok() {
        sleep(GATHER).await;
        while news.next().now_or_never().is_some() {}
    }
}
