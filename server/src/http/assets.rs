//! Serves the scripts, the stylesheet and the pictures that `build.rs` bundled into the binary.

use axum::extract::Path;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

/// Each text file has a compressed twin, with `.gz` added to its name.
#[derive(Embed)]
#[folder = "$OUT_DIR/web/dist"]
struct Bundle;

/// A hash of the whole bundle. It is part of every address, so browsers can keep the files for good.
const VERSION: &str = include_str!(concat!(env!("OUT_DIR"), "/web/version"));

/// The address of a bundled file, such as `site.css`.
pub(crate) fn url(name: &str) -> String {
    format!("/assets/{VERSION}/{name}")
}

pub(crate) async fn file(
    Path((version, name)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    let Some(plain) = Bundle::get(&name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let content_type = match plain.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    };
    // During an upgrade a page may come from one build and ask another for its files.
    let caching =
        if version == VERSION { "public, max-age=31536000, immutable" } else { "no-store" };
    let described = [
        (CONTENT_TYPE, content_type.as_str()),
        (CACHE_CONTROL, caching),
        (VARY, "accept-encoding"),
    ];
    match Bundle::get(&format!("{name}.gz"))
        .filter(|_| headers.get(ACCEPT_ENCODING).is_some_and(accepts_gzip))
    {
        Some(packed) => (described, [(CONTENT_ENCODING, "gzip")], packed.data).into_response(),
        None => (described, plain.data).into_response(),
    }
}

/// `gzip` with a parameter, such as `;q=0.5`, does not count. The plain file is always acceptable.
fn accepts_gzip(header: &HeaderValue) -> bool {
    header.to_str().is_ok_and(|list| list.split(',').any(|coding| coding.trim() == "gzip"))
}
