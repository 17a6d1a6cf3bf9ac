//! Every route of the server. `tests/integration/access` fails until a new one has its entry there.

use axum::Router;
use axum::routing::{get, post};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouterExt};
use utoipa_axum::routes;

use crate::app::App;
use crate::classes::{self, cards, class, details, records, students, teachers, work};
use crate::error::Error;
use crate::{
    accounts, assets, attempts, drafts, lessons, marks, ops, progress, regrade, roster, workbench,
};

pub(crate) fn router(app: App, extra: Router<App>) -> anyhow::Result<Router> {
    let (api, document) = OpenApiRouter::new().nest("/api/v1", api()).split_for_parts();
    let routes = pages()
        .merge(extra)
        .merge(api)
        .route("/api/v1/openapi.json", ops::openapi::serve(document)?);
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
        // Classes and students
        .routes(routes!(class::list_classes, class::create_class))
        .routes(routes!(class::get_class, class::change_class, class::erase_class))
        .routes(routes!(teachers::list_co_teachers, teachers::add_co_teacher))
        .routes(routes!(teachers::remove_co_teacher))
        .routes(routes!(teachers::cancel_class_invite))
        .routes(routes!(students::list_students, students::add_student))
        .routes(routes!(students::get_student, details::change_student, records::erase_student))
        .routes(routes!(students::unlock_student))
        .routes(routes!(records::export_student))
        .routes(routes!(cards::make_cards))
        .routes(routes!(roster::import::import_roster).layer(roster::BODY_LIMIT))
        .routes(routes!(roster::preview::preview_roster).layer(roster::BODY_LIMIT))
        .routes(routes!(work::list_class_exercises))
        .routes(routes!(progress::statistics::get_class_exercise, work::set_class_exercise))
        // Progress, marks and regrading
        .routes(routes!(progress::grid::get_progress))
        .routes(routes!(progress::stream::watch_class))
        .routes(routes!(progress::presence::put_presence))
        .routes(routes!(progress::presence::lower_hand))
        .routes(routes!(progress::timeline::get_timeline))
        .routes(routes!(progress::comments::add_comment))
        .routes(routes!(progress::comments::delete_comment))
        .routes(routes!(progress::overrides::set_override, progress::overrides::delete_override))
        .routes(routes!(progress::remarks::get_remarks))
        .routes(routes!(marks::export_csv))
        .routes(routes!(marks::export_xlsx))
        .routes(routes!(
            regrade::api::get_regrade,
            regrade::api::start_regrade,
            regrade::api::discard_regrade
        ))
        .routes(routes!(regrade::api::apply_regrade))
        // Lessons
        .routes(routes!(lessons::bests::list_puzzle_bests))
        .routes(routes!(lessons::bests::create_puzzle_solution))
        // Drafts
        .routes(routes!(drafts::exercises::read_draft, drafts::exercises::save_draft))
        .routes(routes!(drafts::exercises::list_earlier_drafts))
        .routes(routes!(drafts::exercises::keep_earlier_draft))
        .routes(routes!(drafts::cells::read_cell_draft, drafts::cells::save_cell_draft))
        .routes(routes!(drafts::cells::list_earlier_cell_drafts))
        .routes(routes!(drafts::cells::keep_earlier_cell_draft))
        // Workbench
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
        .route("/", get(lessons::pages::home))
        .route("/lessons/{slug}", get(lessons::pages::lesson))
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
        // The classroom
        .route("/classes", get(classes::pages::list))
        .route("/classes/{id}", get(progress::live::page))
        .route("/classes/{id}/join", get(classes::pages::join))
        .route("/classes/{id}/students", get(classes::pages::students))
        .route("/classes/{id}/roster", get(roster::preview::page))
        .route("/classes/{id}/cards", get(classes::pages::cards))
        .route("/classes/{id}/exercises", get(classes::pages::exercises))
        .route("/classes/{id}/exercises/{slug}", get(progress::statistics::page))
        .route("/classes/{id}/exercises/{slug}/regrade", get(regrade::page::page))
        .route("/classes/{id}/marks", get(marks::page))
        .route("/classes/{id}/settings", get(classes::pages::settings))
        .route("/students/{id}", get(progress::student::overview))
        .route("/students/{id}/exercises/{slug}", get(progress::student::work))
}
