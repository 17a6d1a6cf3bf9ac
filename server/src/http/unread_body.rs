//! Reads what is left of a request that was answered without its body.
//!
//! Otherwise the connection is closed under a client that is still sending, and the client sees
//! a broken connection instead of the answer that says what was wrong.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{CONNECTION, EXPECT};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::{StreamExt, stream};

use crate::jobs::locked;

/// After this, the connection is closed anyway.
const TIMEOUT: Duration = Duration::from_secs(1);

pub(super) async fn discard(request: Request, next: Next) -> Response {
    // A client that sends `Expect` waits to be asked for its body.
    if request.body().is_end_stream() || request.headers().contains_key(EXPECT) {
        return next.run(request).await;
    }
    let (parts, body) = request.into_parts();
    let body = Arc::new(Mutex::new(body.into_data_stream().fuse()));
    let chunks = || {
        let body = body.clone();
        stream::poll_fn(move |context| locked(&body).poll_next_unpin(context))
    };
    let mut response = next.run(Request::from_parts(parts, Body::from_stream(chunks()))).await;
    let reading = async {
        let mut rest = chunks();
        while let Some(Ok(_)) = rest.next().await {}
    };
    if tokio::time::timeout(TIMEOUT, reading).await.is_err() {
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
