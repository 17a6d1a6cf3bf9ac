//! Extractors for the parts of a request that many handlers need.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use pegboard_grader::Exercise;

use super::App;
use crate::school::{Error, Result};

/// The value of a `{name}` in the route's path.
pub(super) async fn path_parameter(parts: &mut Parts, name: &str) -> Result<String> {
    // This fails only for a path that is not UTF-8, and nothing has such a name.
    let all = RawPathParams::from_request_parts(parts, &()).await.map_err(|_| Error::NotFound)?;
    let found = all.iter().find_map(|(key, value)| (key == name).then(|| value.to_owned()));
    Ok(found.ok_or_else(|| anyhow::anyhow!("the route has no {{{name}}}"))?)
}

/// The path's `{slug}`, which need not be in the catalogue.
pub(crate) struct Slug(pub(crate) String);

impl FromRequestParts<App> for Slug {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        path_parameter(parts, "slug").await.map(Self)
    }
}

/// The exercise that the path's `{slug}` names.
pub(crate) struct PathExercise(pub(crate) Arc<Exercise>);

impl FromRequestParts<App> for PathExercise {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        app.exercise(&path_parameter(parts, "slug").await?).map(Self)
    }
}

/// The start of a link that other people can follow now, with no slash at its end.
pub(crate) struct BaseUrl(pub(crate) String);

impl FromRequestParts<App> for BaseUrl {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        Ok(Self(app.address.for_others(&parts.headers)))
    }
}
