//! Which class a student's page is in. For a student who has several, its address starts with
//! `/enrolments/ID`, so that Back, a reload and a link all stay in that class.

use askama::Template;
use axum::extract::{FromRequestParts, Request};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::{App, Page, access, render};
use crate::school::accounts::student_identities::in_each_class;
use crate::school::work::reader;
use crate::school::{Error, Result};
use crate::store::{ItemKey, Who};

/// The id of the enrolment that a path names, and the rest of the path.
pub(super) fn split(path: &str) -> (Option<&str>, &str) {
    let named = path.strip_prefix("/enrolments/").and_then(|it| Some(it.split_at(it.find('/')?)));
    named.map_or((None, path), |(id, rest)| (Some(id), rest))
}

/// The path prefix of the student's pages in this class.
pub(super) fn root(who: &Who) -> String {
    format!("/enrolments/{}", who.id)
}

/// The address of a page in the class that `who` is in. It names the class if they have others.
pub(super) async fn address(app: &App, who: &Who, path: &str) -> Result<String> {
    let is_in_a_class = ["/lessons/", "/exercises/", "/exams/", "/scratch", "/#"]
        .iter()
        .any(|it| path.starts_with(it));
    Ok(match (path == "/" || is_in_a_class) && in_each_class(&app.db, who).await?.len() > 1 {
        true => root(who) + path,
        false => path.to_owned(),
    })
}

#[derive(Template)]
#[template(path = "accounts/which_class.html")]
struct WhichClassPage<'a> {
    page: Page,
    choices: Vec<Who>,
    /// The address without an enrolment.
    rest: &'a str,
    is_misdirected: bool,
}

/// Middleware for the pages on which students work. It lets a request through only once its class
/// is certain.
pub(super) async fn settle(app: App, request: Request, next: Next) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    let (who, uri) = (access::anybody(&mut parts, &app).await?, parts.uri.clone());
    let (named, path) = split(uri.path());
    let rest = split(uri.path_and_query().map_or(path, |it| it.as_str())).1;
    let serve = async |parts| Ok(next.run(Request::from_parts(parts, body)).await);
    let who = match (who, named) {
        (None, Some(_)) => return Err(Error::SignedOut),
        (None, None) => return serve(parts).await,
        (Some(who), _) if who.is_teacher => return serve(parts).await,
        (Some(who), _) => who,
    };
    let all = in_each_class(&app.db, &who).await?;
    if named.is_none() && all.len() == 1 {
        return serve(parts).await;
    }
    let choices = with_page(&app, all, path).await?;
    let go_to = |who| Ok(Redirect::to(&(root(who) + rest)).into_response());
    match (named, &choices[..]) {
        (_, []) => serve(parts).await,
        (Some(id), _) if choices.iter().any(|it| *it.id == *id) => serve(parts).await,
        (None, [only]) => go_to(only),
        // The home page lists the work of every class.
        (None, _) if path == "/" => go_to(&who),
        _ => {
            let page = Page::from_request_parts(&mut parts, &app).await?;
            render(&WhichClassPage { page, choices, rest, is_misdirected: named.is_some() })
        }
    }
}

/// Those of a student's classes that have the page at this path.
async fn with_page(app: &App, all: Vec<Who>, path: &str) -> Result<Vec<Who>> {
    let lesson = path.strip_prefix("/lessons/").map(|slug| ItemKey::Lesson(slug.into()));
    let exercise = path.strip_prefix("/exercises/").map(|slug| ItemKey::Exercise(slug.into()));
    let Some(key) = &lesson.or(exercise) else { return Ok(all) };
    let (catalogue, mut found) = (app.content.catalogue(), Vec::new());
    for who in all {
        if let Some(item) = catalogue.item(key)
            && reader::can_read(&app.db, Some(&who), item).await?
        {
            found.push(who);
        }
    }
    Ok(found)
}
