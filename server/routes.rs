//! Every route of the server. `tests/integration/access` fails until a new one has its entry there.

use axum::Router;
use axum::routing::{get, post};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::error::Error;
use crate::{accounts, assets, attempts, ops, workbench};

pub(crate) fn router(app: App) -> anyhow::Result<Router> {
    let (api, document) = OpenApiRouter::new().nest("/api/v1", api()).split_for_parts();
    let routes = pages().merge(api).route("/api/v1/openapi.json", ops::openapi::serve(document)?);
    ops::layers::wrap(routes.fallback(async || Error::NotFound), app)
}

fn api() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        // Accounts
        .routes(routes!(accounts::sign_in::sign_in_student))
        .routes(routes!(accounts::sign_in::sign_in_teacher))
        .routes(routes!(accounts::sign_in::sign_out))
        .routes(routes!(accounts::setup::accept_invite))
        .routes(routes!(accounts::own::read_me))
        .routes(routes!(accounts::own::change_password))
        .routes(routes!(accounts::own::list_tokens, accounts::own::create_token))
        .routes(routes!(accounts::own::revoke_token))
        .routes(routes!(accounts::admin::list_teachers))
        .routes(routes!(accounts::admin::update_teacher, accounts::admin::remove_teacher))
        .routes(routes!(accounts::admin::reset_teacher))
        .routes(routes!(accounts::admin::create_invite))
        .routes(routes!(accounts::admin::revoke_invite))
        // Attempts
        .routes(routes!(attempts::api::list_exercises))
        .routes(routes!(attempts::api::create_attempt, attempts::api::list_attempts))
        .routes(routes!(attempts::api::read_attempt))
        // Workbench
        .routes(routes!(workbench::drafts::read_draft, workbench::drafts::save_draft))
        .routes(routes!(workbench::hints::open_hint))
        .routes(routes!(workbench::runs::run_program))
        .routes(routes!(workbench::runs::measure_curve))
        .routes(routes!(workbench::runs::show_as_python))
}

fn pages() -> Router<App> {
    Router::new()
        .route("/healthz", get(ops::health::alive))
        .route("/readyz", get(ops::health::ready))
        .route("/assets/{version}/{*name}", get(assets::file))
        .route("/exercises/{slug}", get(workbench::page::show))
        // Accounts
        .route("/setup/{token}", get(accounts::setup::show).post(accounts::setup::submit))
        .route(
            "/sign-in",
            get(accounts::sign_in_pages::show).post(accounts::sign_in_pages::as_teacher),
        )
        .route("/join", get(accounts::sign_in_pages::show))
        .route(
            "/join/{code}",
            get(accounts::sign_in_pages::show_join).post(accounts::sign_in_pages::as_student),
        )
        .route("/sign-out", post(accounts::sign_in_pages::sign_out))
        .route("/account", get(accounts::own::show))
        .route("/account/password", post(accounts::own::submit_password))
        .route("/account/tokens", post(accounts::own::submit_token))
        .route("/account/tokens/{id}/revoke", post(accounts::own::submit_revoke))
        .route("/admin", get(accounts::admin::show))
        .route("/admin/invites", post(accounts::admin::submit_invite))
        .route("/admin/invites/{id}/cancel", post(accounts::admin::submit_cancel))
        .route("/admin/teachers/{id}/reset", post(accounts::admin::submit_reset))
        .route("/admin/teachers/{id}/role", post(accounts::admin::submit_role))
        .route("/admin/teachers/{id}/remove", post(accounts::admin::submit_remove))
}
