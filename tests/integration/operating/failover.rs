//! Connections to Postgres that die without a word, as they do behind a failover.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::json;

use crate::attempts::nothing_lost::{NO_RATE_LIMIT, assert_each_gets_one_result, under_load};
use crate::harness::{Database, RIGHT, Server, TestApp, eventually};

/// Stands between a server and its database. After a failover it swallows all that is sent on the
/// connections from before.
struct Proxy {
    url: String,
    failovers: Arc<AtomicUsize>,
}

impl Proxy {
    fn to(database: &Database) -> Self {
        let mut url: url::Url = database.url.parse().unwrap();
        let postgres = url.socket_addrs(|| Some(5432)).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let failovers = Arc::new(AtomicUsize::new(0));
        let shared = failovers.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let server = TcpStream::connect(&*postgres).unwrap();
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let (from, to, failovers) = (from.try_clone(), to.try_clone(), shared.clone());
                    thread::spawn(move || pass_on(from.unwrap(), to.unwrap(), &failovers));
                }
            }
        });
        Self { url: url.into(), failovers }
    }

    fn fail_over(&self) {
        self.failovers.fetch_add(1, Ordering::Relaxed);
    }
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, failovers: &AtomicUsize) {
    let (before, mut bytes) = (failovers.load(Ordering::Relaxed), [0; 16 << 10]);
    let is_alive = || failovers.load(Ordering::Relaxed) == before;
    to.set_nodelay(true).unwrap();
    while let Ok(count @ 1..) = from.read(&mut bytes) {
        if is_alive() {
            let _ = to.write_all(&bytes[..count]);
        }
    }
    if is_alive() {
        let _ = to.shutdown(Shutdown::Both);
    }
}

fn behind_a_proxy() -> (TestApp, Proxy) {
    let app = TestApp::on(Database::postgres().into(), &[]);
    let proxy = Proxy::to(&app.database);
    app.replace_server(|| Server::start(&proxy.url, &NO_RATE_LIMIT.map(String::from)));
    (app, proxy)
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn attempts_and_live_views_come_back_after_a_silent_failover() {
    let (app, proxy) = behind_a_proxy();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let acknowledged = under_load(&app, &class.teacher, || {
        proxy.fail_over();
        eventually("it listens again", || {
            app.server().log().contains("hear the other servers again")
        });
    });
    assert!(app.server().log().contains("Postgres has not answered"));
    assert_each_gets_one_result(&app, &acknowledged);
    ada.submit("which-disk", RIGHT);

    // What the live view has in memory changes only by news from the other server.
    let live = || {
        class.teacher.send("POST", &format!("/classes/{}", class.id), &[], "").expect(200).text()
    };
    assert!(!live().contains("2 tries"));
    ada.at(&app.replica(&[])).submit("which-disk", RIGHT);
    eventually("the news arrives", || live().contains("2 tries"));
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn a_statement_that_is_only_slow_is_waited_for() {
    let (app, _proxy) = behind_a_proxy();
    let teacher = app.teacher();
    app.sql(
        "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(7); RETURN NEW; END';
         CREATE TRIGGER slow BEFORE INSERT ON classes FOR EACH ROW EXECUTE FUNCTION dawdle()",
    );
    teacher.post("/api/v1/classes", json!({"name": "7B"})).expect(201);
    assert!(!app.server().log().contains("has not answered"));
}
