//! Serves the pictures of statements and lessons.

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, VARY};
use axum::response::IntoResponse;

use super::App;
use crate::school::work::reader;
use crate::school::{Error, Result, pictures};
use crate::store::Who;

/// An SVG that is opened by itself is a page, and must not run its scripts.
const POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(crate) async fn show(
    app: App,
    who: Option<Who>,
    Path((hash, name)): Path<(String, String)>,
) -> Result<impl IntoResponse> {
    let media_type = pictures::media_type(&name).ok_or(Error::NotFound)?;
    let headers = [
        (CONTENT_TYPE, media_type),
        (CONTENT_SECURITY_POLICY, POLICY),
        (CACHE_CONTROL, "private, max-age=3600"),
        // The next child at the computer may not be allowed to see it.
        (VARY, "cookie"),
    ];
    Ok((headers, reader::picture(&app.content, who.as_ref(), &hash, &name).await?))
}
