//! Offering a file for download.

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

/// Makes the browser save `body`, whose media type is `kind`, under a name that is safe in a header and on any disk.
pub(crate) fn download(name: &str, extension: &str, kind: &str, body: impl Into<Body>) -> Response {
    let name = deunicode::deunicode(name);
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Some(words.collect::<Vec<_>>().join("-")).filter(|name| !name.is_empty());
    let header =
        format!("attachment; filename=\"{}.{extension}\"", name.as_deref().unwrap_or("pegboard"));
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &header)], body.into()).into_response()
}
