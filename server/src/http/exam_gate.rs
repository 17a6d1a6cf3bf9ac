//! Keeps a student who is sitting an exam to its paper. Every route is closed to them unless it is listed here.

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::{App, access, enrolment};
use crate::school::work::{Access, reader};
use crate::school::{Error, Result};
use crate::store::Who;

/// These are the same for everybody, or sign somebody in or out.
const FOR_ANYBODY: &[&str] = &[
    "/healthz",
    "/readyz",
    "/assets/{version}/{*name}",
    "/help",
    "/help/{*name}",
    "/api/v1/openapi.json",
    "/sign-in",
    "/join",
    "/join/{code}",
    "/sign-out",
    "/api/v1/sign-in",
    "/api/v1/teachers/sign-in",
    "/api/v1/sign-out",
    "/oidc/start/{id}",
    "/oidc/callback",
    "/lti/login",
    "/lti/launch",
    "/lti/steps",
    "/lti/enter",
    "/demo",
    "/demo/teacher",
    "/demo/student",
];

/// Each of these gives only what `work::disclosure` allows.
const FOR_THE_PAPER: &[(&str, &str)] = &[
    ("GET", "/exams/{unit}"),
    ("GET", "/pictures/{hash}/{name}"),
    ("GET", "/api/v1/me"),
    ("GET", "/api/v1/me/events"),
    ("GET", "/api/v1/me/work"),
    ("GET", "/api/v1/remarks"),
    ("GET", "/api/v1/units"),
    ("GET", "/api/v1/exercises"),
    ("PUT", "/api/v1/presence"),
    ("GET", "/api/v1/units/{unit}/sitting"),
    ("POST", "/api/v1/units/{unit}/sitting"),
    ("POST", "/api/v1/units/{unit}/sitting/finish"),
    ("GET", "/api/v1/exercises/{slug}/variant"),
    ("GET", "/api/v1/exercises/{slug}/draft"),
    ("PUT", "/api/v1/exercises/{slug}/draft"),
    ("GET", "/api/v1/exercises/{slug}/draft/history"),
    ("PUT", "/api/v1/exercises/{slug}/draft/history/{id}"),
    ("GET", "/api/v1/exercises/{slug}/attempts"),
    ("POST", "/api/v1/exercises/{slug}/attempts"),
    ("GET", "/api/v1/attempts/{id}"),
    ("POST", "/api/v1/exercises/{slug}/examples"),
    ("POST", "/api/v1/exercises/{slug}/runs"),
    ("POST", "/api/v1/runs"),
    ("POST", "/api/v1/blocks/python"),
];

pub(super) async fn guard(app: App, request: Request, next: Next) -> Result<Response> {
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map(|it| enrolment::split(it.as_str()).1);
    let Some(route) = route.filter(|route| !FOR_ANYBODY.contains(route)) else {
        return Ok(next.run(request).await);
    };
    let (mut parts, body) = request.into_parts();
    let who = access::signed_in(&mut parts, &app).await?;
    let is_listed = FOR_THE_PAPER.contains(&(parts.method.as_str(), route));
    let Some((who, exam)) = who
        .as_ref()
        .and_then(|who| who.sitting.as_ref().map(|it| (who, it)))
        .filter(|_| !is_listed)
    else {
        return Ok(next.run(Request::from_parts(parts, body)).await);
    };
    let leads_to_paper = parts.method == Method::GET
        && (route == "/"
            || route == "/exercises/{slug}" && is_on_paper(&app, who, parts.uri.path()).await?);
    if !leads_to_paper || !access::opens(&app, &parts.headers, &exam.student_id).await? {
        return Err(Error::InExam(exam.class_name.clone()));
    }
    let sitter = Who { id: (&exam.student_id).into(), ..who.clone() };
    Ok(Redirect::to(&enrolment::address(&app, &sitter, &format!("/exams/{}", exam.unit)).await?)
        .into_response())
}

async fn is_on_paper(app: &App, who: &Who, path: &str) -> Result<bool> {
    let slug = path.rsplit('/').next().unwrap_or_default();
    Ok(reader::access(&app.content, Some(who), slug).await? == Access::Sitting)
}
