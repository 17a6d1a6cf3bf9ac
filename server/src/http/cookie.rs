//! The cookie in which a browser keeps its sign-in. It ends when the browser closes.

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};

use super::App;

const NAME: &str = "pegboard";

pub(crate) fn set(app: &App, token: String) -> CookieJar {
    CookieJar::new().add(cookie(app, token))
}

pub(super) fn clear(app: &App) -> CookieJar {
    let mut gone = cookie(app, String::new());
    gone.make_removal();
    CookieJar::new().add(gone)
}

pub(super) fn read(headers: &HeaderMap) -> Option<String> {
    CookieJar::from_headers(headers).get(NAME).map(|cookie| cookie.value().to_owned())
}

fn cookie(app: &App, token: String) -> Cookie<'static> {
    let cookie = Cookie::build((NAME, token)).path("/").http_only(true).same_site(SameSite::Lax);
    cookie.secure(app.address.is_https()).build()
}
