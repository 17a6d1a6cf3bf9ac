//! What every page is told, and rendering one.

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::Uri;
use axum::http::request::Parts;
use axum::response::Html;

use super::App;
use crate::school::{Error, Result};
use crate::store::Who;

/// What `base.html` needs to know.
pub(crate) struct Page {
    pub(crate) who: Option<Who>,
    pub(crate) guests: bool,
    pub(crate) path: String,
    /// Whether the page is on the classroom's wall, where the live view shows no names.
    pub(crate) projector: bool,
}

impl Page {
    pub(crate) fn new(app: &App, who: Option<Who>, uri: &Uri) -> Self {
        let mut query = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        let projector = query.any(|(name, _)| name == "projector");
        Self { who, guests: app.guests, path: uri.path().to_owned(), projector }
    }

    /// The class's name, for a student whose sign-in may open several.
    pub(crate) fn chosen_class(&self) -> Option<&str> {
        self.who.as_ref().filter(|who| who.identity_id.is_some())?.class_name.as_deref()
    }

    /// What a link between a teacher's pages ends in, so that projector mode lasts.
    pub(crate) fn mode(&self) -> &'static str {
        if self.projector { "?projector" } else { "" }
    }
}

impl FromRequestParts<App> for Page {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let who = Option::<Who>::from_request_parts(parts, app).await?;
        Ok(Self::new(app, who, &parts.uri))
    }
}

pub(crate) fn render(template: &impl Template) -> Result<Html<String>> {
    Ok(Html(template.render().map_err(anyhow::Error::from)?))
}
