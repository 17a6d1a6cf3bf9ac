//! The page that a platform frames while it registers itself.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Form};

use crate::http::framing::Origins;
use crate::http::{App, BaseUrl, render, with_form};
use crate::school::Result;
use crate::school::integrations::Address;
use crate::school::integrations::lti::dynamic_registration::{self, Invitation, Request};

#[derive(Template)]
#[template(path = "lti/register.html")]
struct RegisterPage {
    invitation: Invitation,
    configuration: Address,
    request: Request,
    problem: Option<String>,
    is_done: bool,
}

impl RegisterPage {
    async fn new(app: &App, token: &str, request: Request) -> Result<Self> {
        let invitation = dynamic_registration::invitation(&app.db, token).await?;
        let configuration = request.configuration(&invitation)?;
        Ok(Self { invitation, configuration, request, problem: None, is_done: false })
    }

    fn origins(&self) -> Extension<Origins> {
        Extension(Origins(vec![self.invitation.site.origin()]))
    }
}

/// Only asks for confirmation, so that a mail program that previews the link does not use it up.
pub(crate) async fn show(
    app: App,
    Path(token): Path<String>,
    Query(request): Query<Request>,
) -> Result<Response> {
    let page = RegisterPage::new(&app, &token, request).await?;
    Ok((page.origins(), render(&page)).into_response())
}

pub(crate) async fn submit(
    app: App,
    BaseUrl(base): BaseUrl,
    Path(token): Path<String>,
    Form(request): Form<Request>,
) -> Result<Response> {
    let mut page = RegisterPage::new(&app, &token, request).await?;
    let shown = match dynamic_registration::register(&app, &base, &token, &page.request).await {
        Ok(()) => {
            page.is_done = true;
            render(&page).into_response()
        }
        Err(refusal) => {
            page.problem = Some(refusal.to_string());
            with_form(refusal, &page)
        }
    };
    Ok((page.origins(), shown).into_response())
}
