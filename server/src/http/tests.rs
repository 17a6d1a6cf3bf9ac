//! What can be tested only from inside the server: its list of routes, and a queue that is held full.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::num::NonZeroU32;

use axum::body::{Body, to_bytes};
use axum::extract::ConnectInfo;
use axum::http::Request;
use pegboard_grader::Grader;
use tower::ServiceExt;

use super::address::Address;
use super::{App, routes};
use crate::jobs::{Queue, Rates};
use crate::limits::Adjustable;
use crate::school::School;
use crate::school::demo::Demo;
use crate::store::{Db, Location, Student};

async fn app(database: &Location) -> App {
    let one = NonZeroU32::MIN;
    let limits = Adjustable { attempts_per_minute: one, runs_per_minute: one, queue_limit: one };
    let grader = Grader::new(1).unwrap();
    let (db, queue) =
        (Db::open(database).await.unwrap(), Queue::start(grader, 1, &limits).unwrap());
    let school = School::open(db, None, queue, Rates::new(&limits)).await.unwrap();
    App::new(school, Address { bound: ([127, 0, 0, 1], 0).into(), public: None }, true)
}

#[tokio::test]
async fn the_access_test_lists_every_path_of_every_router() {
    let folder = tempfile::tempdir().unwrap();
    let app = app(&Location::Sqlite(folder.path().join("test.db"))).await;
    let anybody =
        || Student { id: <_>::default(), name: "Ada".into(), class_id: <_>::default() }.into();
    let demo = Demo { class_id: <_>::default(), teacher: anybody(), student: anybody() };
    let document = routes::api().into_openapi();
    let mut served: BTreeSet<_> = document.paths.paths.keys().cloned().collect();
    let others = routes::outside_api(&app, Some(demo), document).unwrap();
    served.extend(others.into_iter().map(|(path, _)| path));
    served.extend(routes::metrics_routes().into_iter().map(|(path, _)| path.to_owned()));

    let table = include_str!("../../../tests/integration/access/routes.txt");
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    let listed =
        lines.filter_map(|line| Some(line.split_whitespace().nth(1)?.to_owned())).collect();
    let differences: Vec<_> = served.symmetric_difference(&listed).collect();
    assert!(differences.is_empty(), "add these to routes.txt, or remove them: {differences:#?}");
}

#[tokio::test]
async fn a_full_queue_refuses_until_it_has_room_again() {
    let folder = tempfile::tempdir().unwrap();
    let app = app(&Location::Sqlite(folder.path().join("test.db"))).await;
    let router = routes::public(app.clone(), None).unwrap();
    let hand_in = || {
        let request = Request::post("/api/v1/exercises/which-disk/attempts")
            .header("content-type", "application/json");
        let request = request.extension(ConnectInfo(SocketAddr::from(([127, 0, 0, 1], 1))));
        router.clone().oneshot(request.body(Body::from(r#"{"source": "pass"}"#)).unwrap())
    };
    let last_place = app.queue.reserve("ada").ok().unwrap();
    let (refusal, body) = hand_in().await.unwrap().into_parts();
    assert_eq!(
        (refusal.status.as_u16(), refusal.headers["retry-after"].as_bytes()),
        (429, &b"3"[..])
    );
    assert!(
        String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap()).contains("waiting")
    );
    drop(last_place);
    // A guest may send one attempt a minute here, so the refused one has not counted.
    assert!(hand_in().await.unwrap().status().is_success());
}
