//! The pages on which students and teachers sign in and out.

use askama::Template;
use axum::Form;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use crate::http::api::accounts::TeacherSignIn;
use crate::http::{App, Page, access, cookie, render, with_form};
use crate::school::accounts::{sign_in, tokens};
use crate::school::{Error, Result};
use crate::store::{Class, Who};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct SignInQuery {
    /// Where to go afterwards.
    next: String,
    /// A class code that was typed.
    code: Option<String>,
    #[serde(rename = "signed-out")]
    signed_out: Option<String>,
}

impl SignInQuery {
    /// Only ever a path of this site: a browser reads `//host` and `/\host` as another.
    fn next(&self) -> Option<&str> {
        let is_plain = self.next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        (is_plain && self.next.starts_with('/') && !self.next.starts_with("//"))
            .then_some(&self.next)
    }

    /// The query that passes `next` on to another page.
    fn for_link(&self) -> String {
        let pairs = self.next().map(|next| ("next", next));
        let query =
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        if query.is_empty() { query } else { format!("?{query}") }
    }
}

#[derive(Template)]
#[template(path = "accounts/sign_in.html")]
struct SignInPage {
    page: Page,
    query: SignInQuery,
    code_problem: Option<String>,
    email: String,
    password_problem: Option<String>,
}

impl SignInPage {
    fn new(page: Page, query: SignInQuery) -> Self {
        Self { page, query, code_problem: None, email: String::new(), password_problem: None }
    }

    fn unknown_code(mut self, code: &str, refusal: &Error) -> Response {
        self.query.code = Some(code.to_owned());
        self.code_problem = Some(refusal.to_string());
        (StatusCode::NOT_FOUND, render(&self)).into_response()
    }
}

pub(crate) async fn show(
    State(app): State<App>,
    page: Page,
    Query(query): Query<SignInQuery>,
) -> Result<Response> {
    let Some(code) = query.code.clone() else {
        return Ok(render(&SignInPage::new(page, query))?.into_response());
    };
    match sign_in::class(&app.db, &code).await {
        Err(refusal @ Error::WrongSecret(_)) => {
            Ok(SignInPage::new(page, query).unknown_code(&code, &refusal))
        }
        class => {
            Ok(Redirect::to(&format!("/join/{}{}", class?.code, query.for_link())).into_response())
        }
    }
}

pub(crate) async fn as_teacher(
    State(app): State<App>,
    page: Page,
    headers: HeaderMap,
    Query(query): Query<SignInQuery>,
    Form(TeacherSignIn { email, password }): Form<TeacherSignIn>,
) -> Result<Response> {
    match sign_in::teacher(&app.db, &email, &password).await {
        Ok(who) => enter(&app, &headers, &who, query.next().unwrap_or("/classes")).await,
        Err(refusal) => {
            let password_problem = Some(refusal.to_string());
            Ok(with_form(
                refusal,
                &SignInPage { email, password_problem, ..SignInPage::new(page, query) },
            ))
        }
    }
}

#[derive(Template)]
#[template(path = "accounts/join.html")]
struct JoinPage {
    page: Page,
    query: SignInQuery,
    class: Class,
    card: Card,
    problem: Option<String>,
}

#[derive(Default, Deserialize)]
pub(crate) struct Card {
    name: String,
    secret: String,
}

pub(crate) async fn show_join(
    State(app): State<App>,
    page: Page,
    Path(code): Path<String>,
    Query(query): Query<SignInQuery>,
) -> Result<Response> {
    match sign_in::class(&app.db, &code).await {
        Err(refusal @ Error::WrongSecret(_)) => {
            Ok(SignInPage::new(page, query).unknown_code(&code, &refusal))
        }
        class => Ok(render(&JoinPage {
            page,
            query,
            class: class?,
            card: Card::default(),
            problem: None,
        })?
        .into_response()),
    }
}

pub(crate) async fn as_student(
    State(app): State<App>,
    page: Page,
    headers: HeaderMap,
    Path(code): Path<String>,
    Query(query): Query<SignInQuery>,
    Form(card): Form<Card>,
) -> Result<Response> {
    let class = match sign_in::class(&app.db, &code).await {
        Err(refusal @ Error::WrongSecret(_)) => {
            return Ok(SignInPage::new(page, query).unknown_code(&code, &refusal));
        }
        class => class?,
    };
    match sign_in::student(&app, &class, &card.name, &card.secret).await {
        Ok(who) => enter(&app, &headers, &who, query.next().unwrap_or("/")).await,
        Err(refusal) => {
            let problem = Some(refusal.to_string());
            Ok(with_form(refusal, &JoinPage { page, query, class, card, problem }))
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
    if cookie::read(headers).is_some() {
        tokens::sign_out(&app.db, access::token(headers).as_deref()).await?;
    }
    let token = tokens::sign_in(&app.db, who).await?;
    Ok((cookie::set(app, token), Redirect::to(next)).into_response())
}

/// The cookie goes even if the database is away: the next child must not inherit the sign-in.
pub(crate) async fn sign_out(State(app): State<App>, headers: HeaderMap) -> impl IntoResponse {
    if let Err(error) = tokens::sign_out(&app.db, access::token(&headers).as_deref()).await {
        tracing::warn!(cause = %error.into_cause(), "a sign-in is left to expire");
    }
    (cookie::clear(&app), Redirect::to("/sign-in?signed-out"))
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
