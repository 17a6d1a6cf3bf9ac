//! Ending a browser's sign-in, including after a sign-out that was made while the server was unreachable.

use axum::extract::Request;
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;

use super::{App, cookie};
use crate::school::Result;
use crate::school::accounts::student_identities::Newcomer;
use crate::school::accounts::tokens;
use crate::school::integrations::tickets;

/// Revokes the token and the newcomer's ticket in the browser's cookies.
pub(super) async fn end(app: &App, headers: &HeaderMap) -> Result<()> {
    if let Some(ticket) = cookie::value(headers, cookie::NEWCOMER) {
        tickets::discard::<Newcomer>(&app.db, &ticket).await?;
    }
    tokens::sign_out(&app.db, cookie::value(headers, cookie::SIGN_IN).as_deref()).await
}

/// Signs out, and clears the cookies even if the database is down: the next child must not inherit the sign-in.
pub(super) async fn leave(app: &App, headers: &HeaderMap) -> CookieJar {
    if let Err(error) = end(app, headers).await {
        tracing::warn!(cause = %error.into_cause(), "a sign-in is left to expire");
    }
    let removal = |name| cookie::removal(app, name);
    let jar = CookieJar::from_headers(headers).add(removal(cookie::SIGN_IN));
    jar.remove(removal(cookie::NEWCOMER)).remove(removal(cookie::SIGNED_OUT))
}

/// Middleware. If the browser says that it has signed out, no handler sees its sign-in.
pub(super) async fn finish(app: App, request: Request, next: Next) -> Result<Response> {
    let has_left = cookie::value(request.headers(), cookie::SIGNED_OUT).is_some();
    if !has_left || request.uri().path() == "/sign-out" {
        return Ok(next.run(request).await);
    }
    end(&app, request.headers()).await?;
    let jar = CookieJar::new().add(cookie::removal(&app, cookie::SIGNED_OUT));
    Ok((jar, next.run(request).await).into_response())
}
