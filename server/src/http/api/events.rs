//! Server-sent events that tell a live view when to look again.
//!
//! An event carries no data, so a dropped connection loses nothing, and every fact that is shown
//! has just passed the access check.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, StreamExt, stream};
use tokio::time::sleep;

use crate::access::{self, Teacher};
use crate::app::App;
use crate::error::Result;
use crate::events::{Subscription, Topic};

/// A burst of changes becomes one event.
const GATHER: Duration = Duration::from_millis(100);
/// Time alone changes the view, as a silence grows. This also shows that the line is alive.
const PULSE: Duration = Duration::from_secs(15);
/// The browser then reconnects, and its sign-in is checked again.
const LIFETIME: Duration = Duration::from_mins(10);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

/// Be told when a class's progress changes
///
/// Sends a `changed` event at once, after each change, and every 15 seconds. Answer each by
/// getting the class's progress.
#[utoipa::path(
    get, path = "/classes/{id}/events", tag = "progress",
    responses((status = 200, content_type = "text/event-stream", body = String)),
)]
pub(crate) async fn watch_class(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Response> {
    access::class(&app.db, &teacher, &id).await?;
    let place = app.streams.open(&teacher.id)?;
    let news = app.events.subscribe(Topic::Class(id));
    let changes = stream::unfold((news, place), |(mut news, place)| async {
        next_change(&mut news).await;
        Some(((), (news, place)))
    });
    let end = tokio::time::timeout(LIFETIME, app.stopping.clone().cancelled_owned());
    let events = stream::iter([()]).chain(changes).take_until(end).map(|()| {
        Ok::<_, Infallible>(Event::default().event("changed").retry(RECONNECT_AFTER).data("{}"))
    });
    // Without this, nginx holds events back until it has a buffer full.
    Ok(([("x-accel-buffering", "no")], Sse::new(events)).into_response())
}

async fn next_change(news: &mut Subscription) {
    if tokio::time::timeout(PULSE, news.next()).await.is_ok() {
        sleep(GATHER).await;
        while news.next().now_or_never().is_some() {}
    }
}
