//! What every handler shares, and what every page is told.

use std::ops::Deref;
use std::sync::Arc;

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use axum::response::Html;
use pegboard_grader::Exercise;
use tokio_util::sync::CancellationToken;

use crate::access::Who;
use crate::attempts::Desk;
use crate::catalogue::Catalogue;
use crate::db::Db;
use crate::error::{Error, Result};
use crate::events::{Events, Topic};
use crate::lessons::Lessons;
use crate::ops::address::Address;
use crate::ops::metrics::Metrics;
use crate::queue::{Places, Queue, Rates};

#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) db: Db,
    pub(crate) catalogue: Catalogue,
    pub(crate) lessons: Lessons,
    pub(crate) events: Events,
    pub(crate) queue: Queue,
    pub(crate) desk: Desk,
    pub(crate) rates: Rates,
    /// One place for each open event stream.
    pub(crate) streams: Places,
    pub(crate) metrics: Metrics,
    pub(crate) address: Address,
    /// Whether people who are not signed in may run code.
    pub(crate) guests: bool,
    /// Cancelled when the server is told to stop. Streams and background work end on it.
    pub(crate) stopping: CancellationToken,
}

impl From<Shared> for App {
    fn from(shared: Shared) -> Self {
        Self(Arc::new(shared))
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    pub(crate) fn exercise(&self, slug: &str) -> Result<Arc<Exercise>> {
        self.catalogue.get(slug).cloned().ok_or(Error::NoSuchExercise)
    }

    /// Lets the live view know that a student has done something. A teacher's own work is in no class.
    pub(crate) fn tell_the_class(&self, who: &Who) {
        if let Some(class_id) = &who.class_id {
            self.events.publish(Topic::Class(class_id.clone()), &who.id);
        }
    }

    /// The start of a link that other people can follow now, with no slash at its end.
    pub(crate) fn base_url(&self, headers: &HeaderMap) -> String {
        self.address.for_others(headers)
    }
}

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
    Ok(Html(template.render()?))
}
