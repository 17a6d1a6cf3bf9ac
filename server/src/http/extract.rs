//! Extractors for the parts of a request that many handlers need.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{FromRequestParts, MatchedPath, RawPathParams};
use axum::http::request::Parts;

use super::{App, access};
use crate::school::content::ServedExercise;
use crate::school::work::Access;
use crate::school::work::reader::{self, Reader};
use crate::school::{Error, Result};
use crate::store::ItemKey;

/// The value of a `{name}` in the route's path.
pub(super) async fn path_parameter(parts: &mut Parts, name: &str) -> Result<String> {
    // This fails only for a path that is not UTF-8, and nothing has such a name.
    let all = RawPathParams::from_request_parts(parts, &()).await.map_err(|_| Error::NotFound)?;
    let found = all.iter().find_map(|(key, value)| (key == name).then(|| value.to_owned()));
    Ok(found.ok_or_else(|| anyhow::anyhow!("the route has no {{{name}}}"))?)
}

impl FromRequestParts<App> for App {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, app: &App) -> Result<Self, Infallible> {
        Ok(app.clone())
    }
}

/// The path's last parameter, in a route whose earlier ones are read by other extractors.
pub(crate) struct LastInPath<T>(pub(crate) T);

impl<T: From<String>> FromRequestParts<App> for LastInPath<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let all =
            RawPathParams::from_request_parts(parts, &()).await.map_err(|_| Error::NotFound)?;
        let (_, value) = all.iter().last().ok_or(Error::NotFound)?;
        Ok(Self(value.to_owned().into()))
    }
}

/// The path's `{slug}`, which need not be in the catalogue.
pub(crate) struct Slug(pub(crate) String);

impl FromRequestParts<App> for Slug {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        // An escaped slash would make an exercise's slug into a lesson's key.
        let slug = Some(path_parameter(parts, "slug").await?).filter(|slug| !slug.contains('/'));
        slug.map(Self).ok_or(Error::NotFound)
    }
}

/// The key of the exercise or the lesson that the path's `{slug}` stands for, which need not exist.
impl FromRequestParts<App> for ItemKey {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Slug(slug) = Slug::from_request_parts(parts, app).await?;
        let route = parts.extensions.get::<MatchedPath>();
        let is_lesson = route.is_some_and(|route| route.as_str().contains("/lessons/"));
        Ok(if is_lesson { Self::Lesson(slug) } else { Self::Exercise(slug) })
    }
}

/// The path's `{slug}`, if it names a current or a removed exercise. Use it only in teachers' routes.
pub(crate) struct MarkedSlug(pub(crate) String);

impl FromRequestParts<App> for MarkedSlug {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let (slug, catalogue) = (path_parameter(parts, "slug").await?, app.content.catalogue());
        let is_known =
            catalogue.exercise(&slug).is_some() || catalogue.removed().contains_key(&slug);
        is_known.then_some(Self(slug)).ok_or(Error::NoSuchExercise)
    }
}

/// The exercise that the path's `{slug}` names, if whoever asks may read it.
pub(crate) struct PathExercise(pub(crate) Arc<ServedExercise>, pub(crate) Access);

impl FromRequestParts<App> for PathExercise {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let who = access::anybody(parts, app).await?;
        let slug = path_parameter(parts, "slug").await?;
        let (exercise, setting) = reader::exercise(&app.content, who.as_ref(), &slug).await?;
        Ok(Self(exercise, setting.access))
    }
}

impl FromRequestParts<App> for Reader {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let who = access::anybody(parts, app).await?;
        Self::load(&app.content, who.as_ref()).await
    }
}

/// The base URL for links that other people will follow, with no trailing slash.
pub(crate) struct BaseUrl(pub(crate) String);

impl FromRequestParts<App> for BaseUrl {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        Ok(Self(app.address.for_others(&parts.headers)))
    }
}
