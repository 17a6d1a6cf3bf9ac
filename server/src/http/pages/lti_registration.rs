//! The page that a platform frames while it registers itself.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Form};

use crate::http::framing::Origins;
use crate::http::{App, BaseUrl, render, render_form};
use crate::school::Result;
use crate::school::integrations::Address;
use crate::school::integrations::lti::dynamic_registration::{self, Invitation, Request};

#[derive(Template)]
#[template(path = "lti/register.html")]
struct RegisterPage {
    invitation: Invitation,
    configuration: Address,
    request: Request,
    is_done: bool,
}

impl RegisterPage {
    async fn new(app: &App, token: &str, request: Request) -> Result<Self> {
        let invitation = dynamic_registration::invitation(&app.db, token).await?;
        let configuration = request.configuration(&invitation)?;
        Ok(Self { invitation, configuration, request, is_done: false })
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
    let refusal = dynamic_registration::register(&app, &base, &token, &page.request).await.err();
    page.is_done = refusal.is_none();
    Ok((page.origins(), render_form(&page, refusal)).into_response())
}
