//! A launch from a course, and the steps that follow it. They may be in the platform's frame, where
//! there are no cookies, so each form carries the launch's ticket.

use askama::Template;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form, Json};
use axum_extra::extract::CookieJar;
use jsonwebtoken::jwk::JwkSet;
use serde::Deserialize;

use super::oidc::offer;
use super::sign_in::{enter, local_path};
use super::wording;
use crate::http::framing::Origins;
use crate::http::{App, BaseUrl, access, cookie, enrolment, render, render_form};
use crate::school::accounts::teacher_identities::Offer;
use crate::school::classes::clock::Clock;
use crate::school::classes::join_requests;
use crate::school::integrations::lti::deep_linking::{self, Answer};
use crate::school::integrations::lti::keys;
use crate::school::integrations::lti::launch::{self, Entrance, Step};
use crate::school::integrations::lti::message::{self, Launch, Login, Posted};
use crate::school::integrations::lti::teachers::{self, Choice};
use crate::school::integrations::tickets;
use crate::school::work::Plan;
use crate::school::{Error, Result};
use crate::store::{self, Class, PlanKey};

/// A browser that sends no `Sec-Fetch-Dest` is assumed to be in a frame, which only costs the user a click.
fn is_own_window(headers: &HeaderMap) -> bool {
    headers.get("sec-fetch-dest").is_some_and(|place| place == "document")
}

pub(crate) async fn key_set(app: App) -> Result<Json<JwkSet>> {
    keys::published(&app.db).await.map(Json)
}

pub(crate) async fn login(
    app: App,
    BaseUrl(base): BaseUrl,
    headers: HeaderMap,
    Form(login): Form<Login>,
) -> Result<Response> {
    let (to, nonce) = message::log_in(&app, &base, &login).await?;
    let jar = is_own_window(&headers).then(|| CookieJar::new().add(cookie::launch(&app, nonce)));
    Ok((jar, Redirect::to(&to.to_string())).into_response())
}

pub(crate) async fn not_a_launch() -> Error {
    Error::Forbidden("This address works only from a link in your course. Open it there.".into())
}

pub(crate) async fn launch(
    app: App,
    headers: HeaderMap,
    Form(posted): Form<Posted>,
) -> Result<Response> {
    let (launch, nonce) = message::read(&app, &posted).await?;
    // Without the cookie, another site may have sent this browser somebody else's launch. Then the
    // page says whose it is, and waits for a click.
    let began_here = cookie::value(&headers, cookie::LAUNCH) == Some(nonce);
    let may_enter = began_here && is_own_window(&headers);
    Visit { app, headers, launch, ticket: None, may_enter }.show(None).await
}

#[derive(Deserialize)]
pub(crate) struct StepForm {
    ticket: String,
    /// The step that the form was made for: `account`, `class` or `picker`. Another does nothing.
    #[serde(default)]
    step: String,
    item: Option<PlanKey>,
    #[serde(flatten)]
    choice: Choice,
}

pub(crate) async fn step(
    app: App,
    BaseUrl(base): BaseUrl,
    headers: HeaderMap,
    Form(form): Form<StepForm>,
) -> Result<Response> {
    let launch: Launch = tickets::read(&app.db, &form.ticket).await?;
    let done = match (launch::next_step(&app, &launch).await?, form.step.as_str()) {
        (Step::Account, "account") => teachers::make_account(&app.db, &launch, &form.choice).await,
        (Step::Account, _) => Err(Error::Conflict(
            "Your account is not connected yet. Do that in the other window first.".into(),
        )),
        (Step::Class(teacher), "class") => {
            teachers::tie_class(&app.content, &teacher, &launch, &form.choice).await
        }
        (Step::Picker(class), "picker") => {
            let item = form.item.as_ref();
            match deep_linking::pick(&app.content, &base, &launch, &class, item).await {
                Ok(answer) => {
                    tickets::spend::<Launch>(&app.db, &form.ticket).await?;
                    let page = render(&ReturnPage { answer });
                    return Ok((Extension(Origins(launch.origins)), page).into_response());
                }
                Err(refusal) => Err(refusal),
            }
        }
        _ => Ok(()),
    };
    let may_enter = is_own_window(&headers);
    let visit = Visit { app, headers, launch, ticket: Some(form.ticket), may_enter };
    visit.show(done.err().map(|refusal| (refusal, form.choice))).await
}

/// Opens in its own window, where a teacher can sign in to Pegboard and connect the platform's account.
pub(crate) async fn connect(app: App, Form(form): Form<StepForm>) -> Result<Response> {
    let launch: Launch = tickets::read(&app.db, &form.ticket).await?;
    offer(&app, Offer(launch.profile), "/account/connect").await
}

#[derive(Deserialize)]
pub(crate) struct EnterForm {
    pass: String,
    next: String,
    /// Whom the pass is for.
    person: String,
}

pub(crate) async fn use_pass(
    app: App,
    headers: HeaderMap,
    Form(form): Form<EnterForm>,
) -> Result<Response> {
    let next = local_path(&form.next).unwrap_or("/");
    match launch::use_pass(&app.db, &form.pass).await {
        Ok(who) => enter(&app, &headers, &who, next).await,
        // The button has been pressed before, and its window closed.
        Err(Error::Forbidden(_)) if access::opens(&app, &headers, &form.person).await? => {
            Ok(Redirect::to(next).into_response())
        }
        Err(refusal) => Err(refusal),
    }
}

struct Visit {
    app: App,
    headers: HeaderMap,
    launch: Launch,
    /// The launch's ticket, if one has been issued.
    ticket: Option<String>,
    /// Whether this browser can be signed in without being asked.
    may_enter: bool,
}

/// What the pages of a teacher's steps share.
struct Asking {
    ticket: String,
    system: String,
    course: String,
}

#[derive(Template)]
#[template(path = "lti/account.html")]
struct AccountPage {
    asking: Asking,
    name: String,
    email: String,
    is_email_fixed: bool,
}

#[derive(Template)]
#[template(path = "lti/class.html")]
struct ClassPage {
    asking: Asking,
    name: String,
    classes: Vec<Class>,
}

#[derive(Template)]
#[template(path = "lti/picker.html")]
struct PickerPage {
    asking: Asking,
    class: Class,
    plan: Plan,
}

#[derive(Template)]
#[template(path = "lti/return.html")]
struct ReturnPage {
    answer: Answer,
}

#[derive(Template)]
#[template(path = "lti/open.html")]
struct OpenPage {
    entrance: Entrance,
    pass: String,
    is_own_window: bool,
}

#[derive(Template)]
#[template(path = "lti/wait.html")]
struct WaitPage {
    class: Class,
    was_turned_away: bool,
}

#[derive(Template)]
#[template(path = "lti/no_student.html")]
struct NoStudentPage {
    class: Class,
}

impl Visit {
    /// `refused` is why the last form did not work, and what was typed in it.
    async fn show(self, refused: Option<(Error, Choice)>) -> Result<Response> {
        let (refusal, typed) = refused.unzip();
        let typed = typed.unwrap_or_default();
        let or = |typed: String, told: Option<&String>| {
            told.filter(|_| typed.is_empty()).cloned().unwrap_or(typed)
        };
        let (app, Launch { profile, context, .. }) = (&self.app, &self.launch);
        let page = match launch::next_step(app, &self.launch).await? {
            Step::Account => {
                let asking = self.asking().await?;
                let name = or(typed.name, profile.name.as_ref());
                let email = or(typed.email, profile.email.as_ref());
                let is_email_fixed = profile.email.is_some();
                render_form(&AccountPage { asking, name, email, is_email_fixed }, refusal)
            }
            Step::Class(teacher) => {
                let asking = self.asking().await?;
                let name = or(typed.name, Some(&context.title));
                let classes = teachers::free_classes(&app.db, &teacher).await?;
                render_form(&ClassPage { asking, name, classes }, refusal)
            }
            Step::Picker(class) => {
                let asking = self.asking().await?;
                let plan = Plan::load(&app.content, &class.id).await?;
                render_form(&PickerPage { asking, class, plan }, refusal)
            }
            Step::Enter(entrance) => Ok(self.let_in(entrance).await?),
            Step::NoStudent(class) => render(&NoStudentPage { class }),
            Step::Wait(class) => {
                let declined_by = join_requests::declined_by(&app.db, profile).await?;
                let was_turned_away = declined_by.as_ref() == Some(&class.id);
                render(&WaitPage { class, was_turned_away })
            }
        };
        Ok((Extension(Origins(self.launch.origins)), page).into_response())
    }

    async fn asking(&self) -> Result<Asking> {
        let (db, context) = (&self.app.db, &self.launch.context);
        let ticket = match &self.ticket {
            Some(ticket) => ticket.clone(),
            None => tickets::issue(db, &self.launch).await?,
        };
        let system = store::registrations::name(db, &context.registration_id).await?;
        Ok(Asking { ticket, system, course: context.title.clone() })
    }

    async fn let_in(&self, mut entrance: Entrance) -> Result<Response> {
        let app = &self.app;
        entrance.path = enrolment::address(app, &entrance.who, &entrance.path).await?;
        if let Some(ticket) = &self.ticket {
            tickets::spend::<Launch>(&app.db, ticket).await?;
        }
        if self.may_enter {
            return enter(app, &self.headers, &entrance.who, &entrance.path).await;
        }
        let pass = launch::issue_pass(&app.db, &entrance.who).await?;
        render(&OpenPage { entrance, pass, is_own_window: is_own_window(&self.headers) })
    }
}
