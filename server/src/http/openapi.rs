//! The parts of the OpenAPI document that all routes share.

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{MethodRouter, get};
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn, PathItem};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, RefOr, Required, ResponseBuilder};
use utoipa::{OpenApi, PartialSchema};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

use super::App;
use super::error::{PROBLEM_JSON, Problem};

#[derive(OpenApi)]
#[openapi(info(title = "Pegboard"), security(("token" = [])), components(schemas(Problem)))]
struct Common;

/// Completes the document that the handlers' annotations gave, and serves it.
pub(super) fn serve(routes: openapi::OpenApi) -> anyhow::Result<MethodRouter<App>> {
    let mut document = Common::openapi().merge_from(routes);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    for (path, item) in &mut document.paths.paths {
        for operation in operations(item) {
            add_path_parameters(operation, path);
            complete_responses(operation)?;
        }
    }
    let json = Bytes::from(document.to_json()?);
    Ok(get(async move || ([(CONTENT_TYPE, "application/json")], json)))
}

/// A router of these routes, which the document lists under one heading.
pub(super) fn tagged(
    tag: &str,
    routes: impl IntoIterator<Item = UtoipaMethodRouter<App>>,
) -> OpenApiRouter<App> {
    let mut router = routes.into_iter().fold(OpenApiRouter::new(), OpenApiRouter::routes);
    for operation in router.get_openapi_mut().paths.paths.values_mut().flat_map(operations) {
        operation.tags = Some(vec![tag.into()]);
    }
    router
}

/// Replaces a word in the id of each operation, for routes that are served under several paths.
pub(super) fn rename_operations(
    mut router: OpenApiRouter<App>,
    word: &str,
    with: &str,
) -> OpenApiRouter<App> {
    for operation in router.get_openapi_mut().paths.paths.values_mut().flat_map(operations) {
        operation.operation_id = operation.operation_id.take().map(|id| id.replace(word, with));
    }
    router
}

fn operations(item: &mut PathItem) -> impl Iterator<Item = &mut Operation> {
    let all = [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete];
    all.into_iter().flatten()
}

/// utoipa cannot see what our own extractors take from the path. All but a `number` is text.
fn add_path_parameters(operation: &mut Operation, path: &str) {
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let parameters = operation.parameters.get_or_insert_default();
        let at = parameters.iter().position(|it| matches!(it, RefOr::T(it) if it.name == name));
        let unseen = || {
            let schema = if name == "number" { u8::schema() } else { String::schema() };
            let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Path);
            parameter.required(Required::True).schema(Some(schema)).build().into()
        };
        // In the order of the path, which generated clients follow.
        let parameter = at.map_or_else(unseen, |at| parameters.remove(at));
        parameters.push(parameter);
    }
}

fn complete_responses(operation: &mut Operation) -> anyhow::Result<()> {
    let responses = &mut operation.responses.responses;
    if responses.is_empty() {
        responses.insert("204".into(), ResponseBuilder::new().build().into());
    }
    for (status, response) in &mut *responses {
        if let RefOr::T(response) = response
            && response.description.is_empty()
        {
            let meaning = status.parse::<StatusCode>()?.canonical_reason();
            response.description = meaning.unwrap_or(status).to_owned();
        }
    }
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let problem =
        ResponseBuilder::new().description("Refused or failed").content(PROBLEM_JSON, problem);
    responses.insert("default".into(), problem.build().into());
    Ok(())
}
