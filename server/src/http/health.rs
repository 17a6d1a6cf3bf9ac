//! The health, readiness and metrics endpoints.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

use super::App;
use crate::school::Result;

/// The server listens only once it can grade, so this always succeeds.
pub(crate) async fn alive() -> &'static str {
    "ok\n"
}

/// Whether the database answers too, and is not known to be damaged.
pub(crate) async fn ready(app: App) -> Result<&'static str> {
    app.db.ping().await?;
    Ok("ok\n")
}

pub(crate) async fn metrics(app: App) -> Result<impl IntoResponse> {
    let body = app.metrics.to_text(app.workers.queue.length(), app.streams.in_use())?;
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], body))
}
