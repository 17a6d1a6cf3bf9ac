//! The parts of the OpenAPI document that all routes share.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{MethodRouter, get};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, RefOr, ResponseBuilder};

use crate::app::App;
use crate::error::Problem;

#[derive(OpenApi)]
#[openapi(info(title = "Pegboard"), security(("token" = [])), components(schemas(Problem)))]
struct Common;

/// Completes the document that the handlers' annotations gave, and serves it.
pub(crate) fn serve(routes: openapi::OpenApi) -> anyhow::Result<MethodRouter<App>> {
    let mut document = Common::openapi().merge_from(routes);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let problem = ResponseBuilder::new()
        .description("Refused or failed")
        .content("application/problem+json", problem)
        .build();
    for path in document.paths.paths.values_mut() {
        for operation in
            [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete]
                .into_iter()
                .flatten()
        {
            for (status, response) in &mut operation.responses.responses {
                if let RefOr::T(response) = response
                    && response.description.is_empty()
                {
                    let meaning = status.parse::<StatusCode>()?.canonical_reason();
                    response.description = meaning.unwrap_or(status).to_owned();
                }
            }
            operation.responses.responses.insert("default".into(), problem.clone().into());
        }
    }
    let json = axum::body::Bytes::from(document.to_json()?);
    Ok(get(async move || ([(CONTENT_TYPE, "application/json")], json)))
}
