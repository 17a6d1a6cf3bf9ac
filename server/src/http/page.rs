//! The data that every page's template gets, and rendering a template.

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use axum::response::{Html, IntoResponse, Response};

use super::{App, cookie, enrolment};
use crate::school::accounts::student_identities::Newcomer;
use crate::school::classes::join_requests::{self, Requests};
use crate::school::integrations::tickets;
use crate::school::{Error, Result};
use crate::store::{self, Identity, Profile, Who};

/// What `base.html` needs to know.
pub(crate) struct Page {
    pub(crate) who: Option<Who>,
    pub(crate) account: Option<Account>,
    pub(crate) guests: bool,
    pub(crate) is_demo: bool,
    pub(crate) in_container: bool,
    pub(crate) path: String,
    /// The prefix for links to the student's pages, which keeps them in this page's class.
    pub(crate) root: String,
    /// Whether the page is on the classroom's wall, where it shows no names.
    pub(crate) projector: bool,
}

/// The school account that is in use in this browser. Its owner may have no class yet.
#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) profile: Profile,
    /// The name of the provider or the platform.
    pub(crate) system: String,
    /// Requests to join a class. Always loaded for a newcomer, and for others only by [`Page::with_requests`].
    pub(crate) requests: Requests,
}

impl Account {
    async fn find(app: &App, who: Option<&Who>, headers: &HeaderMap) -> Result<Option<Self>> {
        if let Some(who) = who {
            let Some(id) = &who.identity_id else { return Ok(None) };
            let Identity { profile, system, .. } = store::identities::by_id(&app.db, id).await?;
            return Ok(Some(Self { profile, system, requests: Requests::default() }));
        }
        let Some(ticket) = cookie::value(headers, cookie::NEWCOMER) else { return Ok(None) };
        let Some(Newcomer(profile)) = tickets::find(&app.db, &ticket).await? else {
            return Ok(None);
        };
        let system = store::registrations::name(&app.db, &profile.registration_id).await?;
        let requests = join_requests::of_account(&app.db, &profile).await?;
        Ok(Some(Self { profile, system, requests }))
    }
}

impl Page {
    /// If the database is unavailable, the page is made without an account.
    pub(crate) async fn new(app: &App, who: Option<Who>, headers: &HeaderMap, uri: &Uri) -> Self {
        let account = Account::find(app, who.as_ref(), headers).await.unwrap_or_default();
        let mut query = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        let projector = query.any(|(name, _)| name == "projector");
        let path = uri.path().to_owned();
        let named = who.as_ref().filter(|who| enrolment::split(&path).0 == Some(&who.id));
        let root = named.map(enrolment::root).unwrap_or_default();
        let (guests, is_demo, in_container) = (app.guests, app.is_demo, app.address.in_container);
        Self { who, account, guests, is_demo, in_container, path, root, projector }
    }

    /// For a page that tells a signed-in student what has become of their requests to join a class.
    pub(crate) async fn with_requests(mut self, app: &App) -> Result<Self> {
        if let (Some(_), Some(account)) = (&self.who, &mut self.account) {
            account.requests = join_requests::of_account(&app.db, &account.profile).await?;
        }
        Ok(self)
    }

    pub(crate) fn is_student(&self) -> bool {
        self.who.as_ref().is_some_and(|who| !who.is_teacher)
    }

    /// Whether the page is for a student who is in the middle of an exam.
    pub(crate) fn is_sitting(&self) -> bool {
        self.who.as_ref().is_some_and(|who| who.sitting.is_some())
    }

    /// The account of somebody who has yet to get into a class.
    pub(crate) fn newcomer(&self) -> Option<&Account> {
        self.account.as_ref().filter(|_| self.who.is_none())
    }

    /// The class's name, for a student whose sign-in may open several.
    pub(crate) fn chosen_class(&self) -> Option<&str> {
        self.who.as_ref().filter(|who| who.identity_id.is_some())?.class_name.as_deref()
    }

    /// The query string for links between a teacher's pages, which keeps projector mode on.
    pub(crate) fn mode(&self) -> &'static str {
        if self.projector { "?projector" } else { "" }
    }

    /// Like [`Self::mode`], for a link that already has a query string.
    pub(crate) fn and_mode(&self) -> &'static str {
        if self.projector { "&projector" } else { "" }
    }

    /// Whether projector mode hides this class page. It hides all but those listed here, which show no names.
    pub(crate) fn is_hidden_by_projector(&self) -> bool {
        let parts: Vec<_> = self.path.split('/').skip(1).collect();
        self.projector
            && !matches!(
                parts[..],
                ["classes", _]
                    | [
                        "classes",
                        _,
                        "join" | "exercises" | "set" | "exams" | "marks" | "topics" | "settings"
                    ]
                    | ["classes", _, "exams", _, "results"]
            )
    }
}

impl FromRequestParts<App> for Page {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let who = Option::<Who>::from_request_parts(parts, app).await?;
        Ok(Self::new(app, who, &parts.headers, &parts.uri).await)
    }
}

impl From<askama::Error> for Error {
    fn from(cause: askama::Error) -> Self {
        Self::Internal(cause.into())
    }
}

pub(crate) fn render(template: &impl Template) -> Result<Response> {
    Ok(Html(template.render()?).into_response())
}
