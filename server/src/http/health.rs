//! The two questions that a supervisor or a proxy asks.

use axum::extract::State;

use crate::app::App;
use crate::db::sql;
use crate::error::Result;

/// The server answers nothing until it can grade, so any answer is a yes.
pub(crate) async fn alive() -> &'static str {
    "ok\n"
}

/// Whether the database answers too.
pub(crate) async fn ready(State(app): State<App>) -> Result<&'static str> {
    sql!("SELECT 1 FROM settings").exists(&app.db).await?;
    Ok("ok\n")
}
