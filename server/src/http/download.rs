//! Offering a file for download.

use axum::http::header::CONTENT_DISPOSITION;
use axum::response::{IntoResponse, Response};

/// Makes the browser save `body`, under a name that is safe in a header and on any disk.
pub(crate) fn download(name: &str, extension: &str, body: impl IntoResponse) -> Response {
    let name = deunicode::deunicode(name);
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Some(words.collect::<Vec<_>>().join("-")).filter(|name| !name.is_empty());
    let header =
        format!("attachment; filename=\"{}.{extension}\"", name.as_deref().unwrap_or("pegboard"));
    ([(CONTENT_DISPOSITION, header)], body).into_response()
}
