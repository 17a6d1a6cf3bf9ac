//! Cookies for a sign-in, and for the steps that lead to one. A cookie with no max-age ends with the
//! browser's session, though restoring tabs restores it too.

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};

use super::App;
use crate::limits;

pub(super) const SIGN_IN: &str = "pegboard";
/// A page sets this when somebody signs out, because a script cannot remove the sign-in's cookie and
/// the server may be out of reach. See `web/src/account/sign-out.ts`.
pub(super) const SIGNED_OUT: &str = "pegboard-signed-out";
/// The tickets of a school account that has no class yet, and of one that a teacher may connect.
pub(super) const NEWCOMER: &str = "pegboard-newcomer";
pub(super) const OFFER: &str = "pegboard-offer";
/// The nonce of the launch that began in this window.
pub(super) const LAUNCH: &str = "pegboard-launch";

pub(crate) fn set(app: &App, token: String) -> CookieJar {
    CookieJar::new().add(new(app, SIGN_IN, token))
}

pub(super) fn value(headers: &HeaderMap, name: &str) -> Option<String> {
    CookieJar::from_headers(headers).get(name).map(|cookie| cookie.value().to_owned())
}

pub(super) fn new(app: &App, name: &str, value: String) -> Cookie<'static> {
    let cookie = Cookie::build((name.to_owned(), value)).path("/").same_site(SameSite::Lax);
    cookie.http_only(true).secure(app.address.is_https()).build()
}

pub(super) fn removal(app: &App, name: &str) -> Cookie<'static> {
    let mut gone = new(app, name, String::new());
    gone.make_removal();
    gone
}

/// A cookie that lasts only for a visit to an OpenID provider or an LTI platform.
pub(super) fn brief(app: &App, name: &str, value: String) -> Cookie<'static> {
    let mut cookie = new(app, name, value);
    cookie.set_max_age(limits::SIGN_IN_ELSEWHERE.try_into().ok());
    cookie
}

/// The launch cookie must come back with the platform's cross-site POST. Browsers allow that only if it is `Secure`.
pub(super) fn launch(app: &App, nonce: String) -> Cookie<'static> {
    let cookie = Cookie::build(brief(app, LAUNCH, nonce)).path("/lti/launch");
    cookie.same_site(SameSite::None).secure(true).build()
}
