//! Every router of the server. A test fails until a new route has its line in
//! `tests/integration/access/routes.txt`, which says whom it is for.

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn_with_state, map_response};
use axum::routing::{MethodRouter, get, post};
use axum::{Extension, Router};
use pegboard_roster::MAX_FILE_BYTES;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouterExt};
use utoipa_axum::routes;

use super::openapi::tagged;
use super::{App, api, assets, enrolment, framing, health, layers, openapi, pages, pictures};
use crate::limits::{ITEM_BODY_BYTES, UPLOAD_BYTES};
use crate::school::Error;
use crate::school::demo::Demo;

type Route<Path = &'static str> = (Path, MethodRouter<App>);

/// `demo` is `Some` only under `pegboard demo`.
pub(crate) fn public(app: App, demo: Option<Demo>) -> anyhow::Result<Router> {
    let app = App { is_demo: demo.is_some(), ..app };
    let (api, document) = OpenApiRouter::new().nest("/api/v1", version_1()).split_for_parts();
    let api = api.route_layer(map_response(api::no_content));
    let routes = router(outside_api(&app, demo, document)?).merge(api);
    layers::wrap(routes.fallback(async || Error::NotFound), app)
}

/// Metrics have a listener of their own, so that the public one cannot expose them.
pub(crate) fn metrics(app: App) -> Router {
    router(vec![("/metrics", get(health::metrics))]).with_state(app)
}

/// Logs each path, because a router cannot list its own. The access test reads these lines.
fn router(routes: Vec<Route<impl AsRef<str>>>) -> Router<App> {
    routes.into_iter().fold(Router::new(), |all, (path, route)| {
        tracing::debug!(route = path.as_ref(), "served");
        all.route(path.as_ref(), route)
    })
}

/// Every public route that the API's `document` does not describe.
fn outside_api(
    app: &App,
    demo: Option<Demo>,
    document: OpenApi,
) -> anyhow::Result<Vec<Route<String>>> {
    let mut routes = vec![("/api/v1/openapi.json".to_owned(), openapi::serve(document)?)];
    for (path, page) in pages().into_iter().chain(integration_pages()) {
        routes.push((path.into(), page));
    }
    for (path, page) in work_pages() {
        let page = page.route_layer(from_fn_with_state(app.clone(), enrolment::settle));
        routes.push((format!("/enrolments/{{id}}{path}"), page.clone()));
        routes.push((path.into(), page));
    }
    for (path, page) in framed_pages() {
        routes.push((path.into(), page.layer(from_fn_with_state(app.clone(), framing::allow))));
    }
    let demo = demo.map(Arc::new);
    for (path, page) in demo_pages() {
        match &demo {
            Some(demo) => routes.push((path.into(), page.layer(Extension(demo.clone())))),
            None => tracing::debug!(route = path, "served only by the demo"),
        }
    }
    Ok(routes)
}

fn version_1() -> OpenApiRouter<App> {
    let class_list_limit = DefaultBodyLimit::max(MAX_FILE_BYTES);
    let accounts = [
        routes!(api::accounts::sign_in_student),
        routes!(api::accounts::sign_in_teacher),
        routes!(api::accounts::sign_out),
        routes!(api::accounts::accept_invite),
        routes!(api::accounts::read_me),
        routes!(api::accounts::change_password),
        routes!(api::accounts::disconnect_own_identity),
        routes!(api::accounts::list_tokens, api::accounts::create_token),
        routes!(api::accounts::revoke_token),
    ];
    let administration = [
        routes!(api::admin::list_teachers),
        routes!(api::admin::update_teacher, api::admin::remove_teacher),
        routes!(api::admin::reset_teacher),
        routes!(api::admin::create_invite),
        routes!(api::admin::revoke_invite),
        routes!(api::oversight::list_all_classes),
        routes!(api::oversight::join_class),
        routes!(api::oversight::hand_over_class),
        routes!(api::oversight::get_retention, api::oversight::set_retention),
        routes!(api::integrations::add_provider),
        routes!(api::integrations::change_provider),
        routes!(api::integrations::add_platform),
        routes!(api::integrations::change_platform),
        routes!(api::integrations::allow_deployment),
        routes!(api::integrations::remove_integration),
        routes!(api::integrations::create_registration_link),
        routes!(api::integrations::replace_signing_key),
    ];
    let exercises = [routes!(api::content::list_exercises), routes!(api::content::list_units)];
    let attempts = [
        routes!(api::attempts::create_attempt, api::attempts::list_attempts),
        routes!(api::attempts::read_attempt),
        routes!(api::attempts::locate_in_attempt),
        routes!(api::attempts::step_through_attempt),
    ];
    let classes = [
        routes!(api::classes::list_classes, api::classes::create_class),
        routes!(api::classes::get_class, api::classes::change_class, api::classes::erase_class),
        routes!(api::co_teachers::list_co_teachers, api::co_teachers::add_co_teacher),
        routes!(api::co_teachers::remove_co_teacher),
        routes!(api::co_teachers::cancel_class_invite),
        routes!(api::work::list_class_exercises),
        routes!(api::work::set_class_exercise),
    ];
    let students = [
        routes!(api::students::list_students, api::students::add_student),
        routes!(
            api::students::get_student,
            api::students::change_student,
            api::students::erase_student
        ),
        routes!(api::students::unlock_student),
        routes!(api::students::export_student),
        routes!(api::students::make_cards),
        routes!(api::roster::import_roster).layer(class_list_limit),
        routes!(api::roster::preview_roster).layer(class_list_limit),
        routes!(api::identities::list_student_identities),
        routes!(api::identities::disconnect_student_identity),
        routes!(api::identities::list_join_requests),
        routes!(api::identities::confirm_join_request, api::identities::decline_join_request),
    ];
    let courses = [
        routes!(api::courses::get_course, api::courses::untie_course),
        routes!(api::courses::read_course_members),
        routes!(api::courses::send_course_scores),
        routes!(api::courses::forget_course_link),
    ];
    let set_work = [
        routes!(api::plans::get_plan, api::plans::copy_plan, api::plans::change_plan),
        routes!(api::plans::set_class_unit),
        routes!(api::plans::set_class_lesson),
        routes!(api::plans::set_work),
        routes!(api::topics::set_for_students),
        routes!(api::work::set_extension, api::work::delete_extension),
        routes!(api::work::set_unit_extension, api::work::delete_unit_extension),
    ];
    let exams = [
        routes!(
            api::exams::get_exam,
            api::exams::set_exam,
            api::exams::change_exam,
            api::exams::cancel_exam
        ),
        routes!(api::exams::get_exam_results),
        routes!(api::sittings::get_sitting, api::sittings::start_sitting),
        routes!(api::sittings::finish_sitting),
        routes!(api::sittings::change_sitting),
        routes!(api::sittings::accept_late_answers),
    ];
    let marks = [
        routes!(api::marks::drop_column, api::marks::restore_column),
        routes!(api::marks::export_csv),
        routes!(api::marks::export_xlsx),
    ];
    let marking = [
        routes!(api::marking::give_points),
        routes!(api::marking::set_rubric),
        routes!(api::marking::get_marking, api::marking::change_marking),
        routes!(api::marking::run_answer),
        routes!(api::marking::accept_answer),
        routes!(api::marking::withdraw_answer),
        routes!(api::marking::release_unit),
    ];
    let progress = [
        routes!(api::topics::get_class_topics),
        routes!(api::topics::get_own_topics),
        routes!(api::progress::list_own_work),
        routes!(api::work::get_class_exercise),
        routes!(api::progress::get_progress),
        routes!(api::events::watch_class),
        routes!(api::events::watch_hints),
        routes!(api::group_hints::list_group_hints),
        routes!(api::group_hints::save_group_hint, api::group_hints::delete_group_hint),
        routes!(api::progress::put_presence),
        routes!(api::progress::lower_hand),
        routes!(api::progress::get_timeline),
        routes!(api::progress::add_comment),
        routes!(api::progress::delete_comment),
        routes!(api::marks::set_override, api::marks::delete_override),
        routes!(api::progress::get_remarks),
    ];
    let regrading = [
        routes!(
            api::regrades::get_regrade,
            api::regrades::start_regrade,
            api::regrades::discard_regrade
        ),
        routes!(api::regrades::apply_regrade),
    ];
    let puzzles =
        [routes!(api::puzzles::list_puzzle_bests), routes!(api::puzzles::create_puzzle_solution)];
    let workbench = [
        routes!(api::scratch::list_scratch_programs, api::scratch::start_scratch_program),
        routes!(api::scratch::run_among_scratch_files),
        routes!(api::scratch::list_scratch_files, api::scratch::delete_scratch_file),
        routes!(api::workbench::read_variant, api::workbench::draw_variant),
        routes!(api::workbench::open_hint),
        routes!(api::workbench::run_program),
        routes!(api::workbench::run_in_exercise),
        routes!(api::workbench::try_examples),
        routes!(api::workbench::measure_curve),
        routes!(api::workbench::show_as_python),
    ];
    OpenApiRouter::new()
        .merge(tagged("accounts", accounts))
        .merge(tagged("administration", administration))
        .merge(tagged("exercises", exercises))
        .merge(tagged("attempts", attempts))
        .merge(tagged("classes", classes))
        .merge(tagged("students", students))
        .merge(tagged("courses", courses))
        .merge(tagged("set work", set_work))
        .merge(tagged("exams", exams))
        .merge(tagged("marks", marks))
        .merge(tagged("marking", marking))
        .merge(tagged("progress", progress))
        .merge(tagged("regrading", regrading))
        .merge(tagged("puzzles", puzzles))
        .merge(tagged("workbench", workbench))
        .nest("/exercises/{slug}", draft("draft"))
        .nest("/lessons/{slug}/cells/{cell}", draft("cell_draft"))
        .nest("/scratch/{number}", draft("scratch_draft"))
        .merge(authoring())
}

/// The routes that all drafts share. `noun` tells their operations' ids apart.
fn draft(noun: &str) -> OpenApiRouter<App> {
    let routes = [
        routes!(api::drafts::read_draft, api::drafts::save_draft),
        routes!(api::drafts::list_earlier_drafts),
        routes!(api::drafts::keep_earlier_draft),
    ];
    openapi::rename_operations(tagged("workbench", routes), "draft", noun)
}

fn authoring() -> OpenApiRouter<App> {
    use api::authoring::{items, preview, units, uploads};
    let upload_limit = DefaultBodyLimit::max(UPLOAD_BYTES);
    let routes = [
        routes!(items::create_exercise),
        routes!(items::create_lesson),
        routes!(items::make_question),
        routes!(preview::test_in_preview),
        routes!(preview::run_in_preview),
        routes!(units::read_library),
        routes!(units::copy_picks),
        routes!(units::create_unit),
        routes!(units::rename_unit, units::delete_unit),
        routes!(units::copy_unit),
        routes!(units::add_author),
        routes!(units::remove_author),
        routes!(uploads::download_unit),
        routes!(uploads::upload_unit).layer(upload_limit),
        routes!(uploads::import_from_coderunner).layer(upload_limit),
    ];
    tagged("authoring", routes)
        .nest("/exercises/{slug}", item("exercise"))
        .nest("/lessons/{slug}", item("lesson"))
}

/// The routes that exercises and lessons share. `noun` tells their operations' ids apart.
fn item(noun: &str) -> OpenApiRouter<App> {
    use api::authoring::{files, items, preview, publishing};
    let files = routes!(files::read_item_files, files::save_item_files, files::delete_item);
    let routes = [
        files.layer(DefaultBodyLimit::max(ITEM_BODY_BYTES)),
        routes!(items::copy_item),
        routes!(items::move_item),
        routes!(preview::preview_item),
        routes!(publishing::check_item),
        routes!(publishing::publish_item),
        routes!(publishing::list_item_publications),
        routes!(publishing::restore_item),
    ];
    openapi::rename_operations(tagged("authoring", routes), "item", noun)
}

/// The pages on which students work. Each is also served under the address of an enrolment.
fn work_pages() -> Vec<Route> {
    vec![
        ("/", get(pages::home::show)),
        ("/lessons/{slug}", get(pages::lesson::show)),
        ("/exercises/{slug}", get(pages::exercise::show)),
        ("/exams/{unit}", get(pages::exam::show)),
        ("/marked/{slug}", get(pages::marked::show)),
        ("/scratch", get(pages::scratch::show)),
        ("/scratch/{number}", get(pages::scratch::show)),
    ]
}

fn pages() -> Vec<Route> {
    vec![
        ("/healthz", get(health::alive)),
        ("/readyz", get(health::ready)),
        ("/assets/{version}/{*name}", get(assets::file)),
        ("/exercises/{slug}/revisions/{id}", get(pages::exercise::revision)),
        ("/pictures/{hash}/{name}", get(pictures::show)),
        ("/help", get(pages::help::index)),
        ("/help/{*name}", get(pages::help::show)),
        // Accounts
        ("/setup/{token}", get(pages::setup::show).post(pages::setup::submit)),
        ("/sign-in", get(pages::sign_in::show).post(pages::sign_in::as_teacher)),
        ("/join", get(pages::sign_in::show)),
        ("/join/{code}", get(pages::sign_in::show_join).post(pages::sign_in::as_student)),
        ("/sign-out", post(pages::sign_in::sign_out)),
        ("/account", get(pages::account::show)),
        ("/admin", get(pages::admin::show)),
        ("/admin/classes", get(pages::admin::classes)),
        // Writing
        ("/library", get(pages::library::show)),
        ("/library/new", get(pages::library::new_exercise)),
        ("/library/units/{unit}", get(pages::library::unit)),
        ("/exercises/{slug}/edit", get(pages::editor::show)),
        ("/exercises/{slug}/history", get(pages::editor::history)),
        ("/lessons/{slug}/edit", get(pages::editor::show)),
        ("/lessons/{slug}/history", get(pages::editor::history)),
        // The classroom
        ("/classes", get(pages::classes::list)),
        ("/classes/next-year", get(pages::classes::next_year)),
        ("/classes/{id}", get(pages::live::show).post(pages::live::show)),
        ("/classes/{id}/join", get(pages::classes::join)),
        ("/classes/{id}/students", get(pages::classes::students)),
        ("/classes/{id}/roster", get(pages::classes::import)),
        ("/classes/{id}/cards", get(pages::classes::cards)),
        ("/classes/{id}/exercises", get(pages::plan::show)),
        ("/classes/{id}/set", get(pages::plan::set_work)),
        (
            "/classes/{id}/exercises/{slug}",
            get(pages::statistics::show).post(pages::statistics::show),
        ),
        ("/classes/{id}/exercises/{slug}/regrade", get(pages::regrade::show)),
        ("/classes/{id}/marks", get(pages::marks::show)),
        ("/classes/{id}/marking", get(pages::marking::show)),
        ("/classes/{id}/topics", get(pages::topics::show)),
        ("/classes/{id}/settings", get(pages::classes::settings)),
        ("/students/{id}", get(pages::student::overview)),
        ("/students/{id}/exercises/{slug}", get(pages::student::work)),
        // Exams
        ("/classes/{id}/exams", get(pages::exam_setting::show)),
        ("/classes/{id}/exams/{unit}/trial", get(pages::exam::trial)),
        ("/classes/{id}/exams/{unit}/print", get(pages::exam_print::show)),
        ("/classes/{id}/exams/{unit}/results", get(pages::exam_results::show)),
        ("/students/{id}/exams/{unit}", get(pages::invigilation::show_sitting)),
    ]
}

fn integration_pages() -> Vec<Route> {
    use pages::{connect, enrolments, integrations, lti, oidc};
    vec![
        ("/oidc/start/{id}", get(oidc::start)),
        ("/oidc/callback", get(oidc::callback)),
        ("/connect", get(enrolments::show).post(enrolments::submit)),
        ("/account/connect", get(connect::show).post(connect::submit)),
        ("/lti/keys", get(lti::key_set)),
        ("/lti/connect", post(lti::connect)),
        ("/lti/enter", post(lti::use_pass)),
        ("/classes/{id}/course", get(pages::course::show)),
        ("/admin/integrations", get(integrations::show)),
        ("/admin/providers", get(integrations::show_provider)),
        ("/admin/providers/{id}", get(integrations::show_provider)),
        ("/admin/platforms", get(integrations::show_platform)),
        ("/admin/platforms/{id}", get(integrations::show_platform)),
    ]
}

fn framed_pages() -> Vec<Route> {
    use pages::{lti, lti_registration};
    vec![
        ("/lti/login", get(lti::login).post(lti::login)),
        ("/lti/launch", get(lti::not_a_launch).post(lti::launch)),
        ("/lti/steps", post(lti::step)),
        ("/lti/register/{token}", get(lti_registration::show).post(lti_registration::submit)),
    ]
}

fn demo_pages() -> Vec<Route> {
    vec![
        ("/demo", get(pages::demo::welcome)),
        ("/demo/teacher", post(pages::demo::as_teacher)),
        ("/demo/student", post(pages::demo::as_student)),
    ]
}
