//! The pages on which students and teachers sign in and out.

use askama::Template;
use axum::Form;
use axum::extract::{Path, Query};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{self, IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use crate::http::api::accounts::TeacherSignIn;
use crate::http::{App, Page, cookie, render, render_form, sign_out};
use crate::school::accounts::{sign_in, tokens};
use crate::school::integrations::oidc::Provider;
use crate::school::{Error, Result};
use crate::store::{self, Class, Who};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct SignInQuery {
    /// Where to go afterwards.
    next: String,
    /// A class code that was typed.
    pub(super) code: Option<String>,
    /// After signing out: the registration of the school account that was used, or else empty.
    #[serde(rename = "signed-out")]
    signed_out: Option<String>,
}

/// Accepts only a path on this site. A browser reads `//host` and `/\host` as another site.
pub(super) fn local_path(path: &str) -> Option<&str> {
    let is_plain = path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    (is_plain && path.starts_with('/') && !path.starts_with("//")).then_some(path)
}

/// Adds a query string to the path, leaving out the pairs whose value is `None`.
pub(crate) fn with_query<const N: usize>(path: &str, pairs: [(&str, Option<&str>); N]) -> String {
    let pairs = pairs.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
    if query.is_empty() { path.into() } else { format!("{path}?{query}") }
}

impl SignInQuery {
    pub(super) fn next(&self) -> Option<&str> {
        local_path(&self.next)
    }

    /// The query that passes `next` on to another page.
    pub(super) fn for_link(&self) -> String {
        with_query("", [("next", self.next())])
    }

    /// The query that passes a class's code and `next` on to a sign-in with a provider.
    fn for_class(&self, code: &str) -> String {
        with_query("", [("code", Some(code)), ("next", self.next())])
    }
}

#[derive(Template)]
#[template(path = "accounts/sign_in.html")]
struct SignInPage<'a> {
    page: &'a Page,
    query: &'a SignInQuery,
    providers: Vec<Provider>,
    code_problem: Option<String>,
    email: String,
    password_problem: Option<String>,
    /// After a sign-out, the name of the provider or platform where the person is still signed in.
    still_in: Option<String>,
}

impl<'a> SignInPage<'a> {
    async fn new(app: &App, page: &'a Page, query: &'a SignInQuery) -> Self {
        let (providers, email) = (providers(app).await, String::new());
        let still_in = match query.signed_out.clone().filter(|id| !id.is_empty()) {
            Some(id) => store::registrations::name(&app.db, &id.into()).await.ok(),
            None => None,
        };
        Self { page, query, providers, code_problem: None, email, password_problem: None, still_in }
    }
}

/// Finds the class with this code. If there is none, the error is the sign-in page, which says so.
async fn find_class(
    app: &App,
    page: &Page,
    query: &SignInQuery,
    code: &str,
) -> response::Result<Class> {
    match sign_in::class(&app.db, code).await {
        Err(refusal @ Error::WrongSecret(_)) => {
            let query = SignInQuery { code: Some(code.to_owned()), ..query.clone() };
            let mut shown = SignInPage::new(app, page, &query).await;
            shown.code_problem = Some(refusal.to_string());
            Err((StatusCode::NOT_FOUND, render(&shown)).into())
        }
        class => Ok(class?),
    }
}

/// Empty if the database is unavailable, so that a form can still be shown with what was typed in it.
pub(super) async fn providers(app: &App) -> Vec<Provider> {
    store::registrations::all(&app.db).await.unwrap_or_default()
}

pub(crate) async fn show(
    app: App,
    page: Page,
    Query(query): Query<SignInQuery>,
) -> response::Result<Response> {
    let Some(code) = &query.code else {
        return Ok(render(&SignInPage::new(&app, &page, &query).await)?);
    };
    let class = find_class(&app, &page, &query, code).await?;
    Ok(Redirect::to(&format!("/join/{}{}", class.code, query.for_link())).into_response())
}

pub(crate) async fn as_teacher(
    app: App,
    page: Page,
    headers: HeaderMap,
    Query(query): Query<SignInQuery>,
    Form(TeacherSignIn { email, password }): Form<TeacherSignIn>,
) -> Result<Response> {
    match sign_in::teacher(&app.db, &email, &password).await {
        Ok(who) => enter(&app, &headers, &who, query.next().unwrap_or("/classes")).await,
        Err(refusal) => {
            let password_problem = Some(refusal.to_string());
            let shown = SignInPage::new(&app, &page, &query).await;
            render_form(&SignInPage { email, password_problem, ..shown }, Some(refusal))
        }
    }
}

#[derive(Template)]
#[template(path = "accounts/join.html")]
struct JoinPage {
    page: Page,
    query: SignInQuery,
    providers: Vec<Provider>,
    class: Class,
    card: Card,
}

#[derive(Default, Deserialize)]
pub(crate) struct Card {
    name: String,
    secret: String,
}

pub(crate) async fn show_join(
    app: App,
    page: Page,
    Path(code): Path<String>,
    Query(query): Query<SignInQuery>,
) -> response::Result<Response> {
    let class = find_class(&app, &page, &query, &code).await?;
    let providers = providers(&app).await;
    Ok(render(&JoinPage { page, query, providers, class, card: Card::default() })?)
}

pub(crate) async fn as_student(
    app: App,
    page: Page,
    headers: HeaderMap,
    Path(code): Path<String>,
    Query(query): Query<SignInQuery>,
    Form(card): Form<Card>,
) -> response::Result<Response> {
    let class = find_class(&app, &page, &query, &code).await?;
    match sign_in::student(&app.db, &class, &card.name, &card.secret).await {
        Ok(who) => Ok(enter(&app, &headers, &who, query.next().unwrap_or("/")).await?),
        Err(refusal) => {
            let providers = providers(&app).await;
            let shown = JoinPage { page, query, providers, class, card };
            Ok(render_form(&shown, Some(refusal))?)
        }
    }
}

/// Signs a browser in, and ends the sign-in of whoever used it before.
pub(super) async fn enter(
    app: &App,
    headers: &HeaderMap,
    who: &Who,
    next: &str,
) -> Result<Response> {
    sign_out::end(app, headers).await?;
    let token = cookie::new(app, cookie::SIGN_IN, tokens::sign_in(&app.db, who).await?);
    let jar = CookieJar::from_headers(headers).remove(cookie::removal(app, cookie::NEWCOMER));
    Ok((jar.add(token), Redirect::to(next)).into_response())
}

pub(crate) async fn sign_out(
    app: App,
    headers: HeaderMap,
    Query(query): Query<SignInQuery>,
) -> impl IntoResponse {
    let next =
        with_query("/sign-in", [("signed-out", Some(&query.signed_out.unwrap_or_default()))]);
    (sign_out::leave(&app, &headers).await, Redirect::to(next.trim_end_matches('=')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_of_this_site_is_followed() {
        let query = |next: &str| SignInQuery { next: next.into(), ..SignInQuery::default() };
        assert_eq!(query("/exercises/peg-of?a=1").next(), Some("/exercises/peg-of?a=1"));
        for next in [
            "",
            "//other.example",
            "/\\other.example",
            "/\t/other.example",
            "https://other.example",
            "/é",
        ] {
            assert_eq!(query(next).next(), None, "{next}");
        }
    }
}
