//! What a live page shows already.
//!
//! Its script asks for the page again with a POST, whose body lists the `data-digest` of each part
//! that it has. A part that has not changed is then sent empty, with `data-same`.

use std::collections::HashSet;

use axum::extract::rejection::StringRejection;
use axum::extract::{FromRequest, Request};
use axum::http::Method;
use serde::Serialize;

pub(crate) struct Shown {
    /// True when the page's script asks for an update, and false for an ordinary page load.
    pub(super) is_update: bool,
    digests: HashSet<String>,
}

impl<S: Send + Sync> FromRequest<S> for Shown {
    type Rejection = StringRejection;

    async fn from_request(request: Request, state: &S) -> Result<Self, StringRejection> {
        let is_update = request.method() == Method::POST;
        let body = String::from_request(request, state).await?;
        Ok(Self { is_update, digests: body.split_whitespace().map(Into::into).collect() })
    }
}

impl Shown {
    pub(super) fn has(&self, digest: &str) -> bool {
        self.digests.contains(digest)
    }
}

/// A short hash of the data that a part of the page is rendered from.
pub(super) fn digest(contents: impl Serialize) -> String {
    let json = serde_json::to_vec(&contents).expect("a page is made from plain data");
    blake3::hash(&json).to_hex()[..12].into()
}
