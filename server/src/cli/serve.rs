//! `pegboard serve`: starting, and stopping without losing anything.

use std::fs::File;
use std::io::Write;
use std::net::Ipv4Addr;
use std::num::NonZeroU8;

use anyhow::{Context, anyhow};
use clap::builder::BoolishValueParser;
use tokio::net::TcpListener;
use tokio::time::{Instant, timeout_at};

use super::{DatabaseFlag, ExercisesFlag, database, logs, sandbox, signals};
use crate::http::address::{self, Address, PublicUrl};
use crate::http::connections::{self, Bounds};
use crate::http::{App, routes};
use crate::jobs::{self, Queue, Rates};
use crate::limits;
use crate::school::School;
use crate::school::accounts::invites;
use crate::school::demo::Demo;
use crate::store::Db;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The address and port to listen on
    #[arg(
        long,
        env = "PEGBOARD_LISTEN",
        value_name = "HOST:PORT",
        default_value = "127.0.0.1:8080"
    )]
    pub(crate) listen: String,

    /// Listen on every network of this computer, and print the address that a class can reach
    #[arg(long, env = "PEGBOARD_LAN", value_parser = BoolishValueParser::new())]
    pub(crate) lan: bool,

    /// Never give out this computer's own network address, because it is a container's. The Docker image sets this
    #[arg(long, env = "PEGBOARD_IN_CONTAINER", value_parser = BoolishValueParser::new())]
    pub(crate) in_container: bool,

    /// The address that people type, when a proxy stands in front: https://pegboard.school.example
    #[arg(long, env = "PEGBOARD_PUBLIC_URL", value_name = "URL")]
    pub(crate) public_url: Option<PublicUrl>,

    #[command(flatten)]
    pub(crate) database: DatabaseFlag,

    #[command(flatten)]
    pub(crate) exercises: ExercisesFlag,

    /// Let people who are not signed in run code
    #[arg(long, env = "PEGBOARD_GUESTS", value_parser = BoolishValueParser::new())]
    pub(crate) guests: bool,

    /// How many programs may run at once [default: one for each processor core]
    #[arg(long, env = "PEGBOARD_WORKERS", value_name = "N")]
    pub(crate) workers: Option<NonZeroU8>,

    /// Serve Prometheus metrics at /metrics on this separate address
    #[arg(long, env = "PEGBOARD_METRICS_LISTEN", value_name = "HOST:PORT")]
    pub(crate) metrics_listen: Option<String>,

    #[command(flatten)]
    pub(crate) logs: logs::Options,

    #[command(flatten)]
    pub(crate) limits: limits::Adjustable,
}

pub(super) async fn run(options: Options) -> anyhow::Result<()> {
    start(options).await?.run(None).await
}

/// A started server. It can grade already, but answers no requests until `run` is called.
pub(crate) struct Server {
    pub(crate) app: App,
    listener: TcpListener,
    metrics: Option<TcpListener>,
    bounds: Bounds,
    /// The lock file by which a second server on the same SQLite database notices this one.
    lock: Option<File>,
}

/// Steps that fail quickly come first, so that a busy port is reported before the sandbox's slow start.
pub(crate) async fn start(options: Options) -> anyhow::Result<Server> {
    logs::start(&options.logs);
    // Each connection is an open file, and macOS allows only 256 until it is asked for more.
    let files = rlimit::increase_nofile_limit(limits::OPEN_FILES).unwrap_or_else(|error| {
        tracing::warn!(%error, "cannot raise the limit on open files");
        limits::OPEN_FILES
    });
    let connections = files.saturating_sub(limits::SPARE_FILES).max(files / 2);
    let bounds =
        Bounds { connections: connections.min(1 << 20) as u32, silence: limits::SILENT_CLIENT };
    let location = options.database.location()?;
    let listener = listen(&options.listen, options.lan).await?;
    let metrics = match &options.metrics_listen {
        Some(address) => Some(listen(address, false).await?),
        None => None,
    };
    database::notice_if_new(&location).await?.inspect(|notice| say(notice));
    let (db, lock) = Db::open_to_serve(&location).await?;

    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers = options.workers.map_or(cores, |workers| workers.get().into());
    let grader = tokio::task::block_in_place(|| sandbox::start(jobs::threads_for(workers)))?;
    let queue = Queue::start(grader, workers, &options.limits)?;
    let school =
        School::open(db, options.exercises.exercises, queue, Rates::new(&options.limits)).await?;
    let address = Address {
        bound: listener.local_addr()?,
        public: options.public_url,
        in_container: options.in_container,
    };
    let app = App::new(school, address, options.guests);
    Ok(Server { app, listener, metrics, bounds, lock })
}

async fn listen(given: &str, lan: bool) -> anyhow::Result<TcpListener> {
    let found = tokio::net::lookup_host(given).await.ok().and_then(|mut all| all.next());
    let mut address = found.with_context(|| {
        format!("cannot listen on {given}: give a host and a port, as in 127.0.0.1:8080")
    })?;
    if lan && address.ip().is_loopback() {
        address.set_ip(Ipv4Addr::UNSPECIFIED.into());
    }
    address::bind(address).map_err(|error| match error.kind() {
        std::io::ErrorKind::AddrInUse => {
            anyhow!("cannot listen on {address}: the port is already in use; stop the other program, or choose another port with --listen")
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

impl Server {
    /// Serves until the process is told to stop, then finishes what it has accepted.
    pub(crate) async fn run(self, demo: Option<Demo>) -> anyhow::Result<()> {
        let Self { app, listener, metrics, bounds, lock: _lock } = self;
        let told_to_stop = signals::stop()?;
        if let Some(listener) = metrics {
            say(&format!("Metrics are at http://{}/metrics", listener.local_addr()?));
            let (routes, few) =
                (routes::metrics(app.clone()), Bounds { connections: 16, ..bounds });
            tokio::spawn(connections::serve(listener, routes, few, <_>::default()));
        }
        let setup = invites::for_first_teacher(&app.db).await?;
        let routes = routes::public(app.clone(), demo)?;
        let serving =
            tokio::spawn(connections::serve(listener, routes, bounds, app.stopping.clone()));
        let directions = directions(&app.address, setup);
        say(&format!("Pegboard is listening on http://{}{directions}", app.address.bound));

        told_to_stop.await;
        say("Stopping, as soon as the accepted attempts are graded.");
        tokio::select! {
            stopped = stop(&app, serving) => stopped?,
            // Nothing is lost: the leases run out, and another server or the next start takes over.
            () = signals::stop()? => {}
        }
        Ok(())
    }
}

async fn stop(app: &App, serving: impl Future) -> anyhow::Result<()> {
    let deadline = Instant::now() + limits::DRAIN;
    app.stopping.cancel();
    let _ = timeout_at(deadline, serving).await;
    Ok(app.close(deadline).await?)
}

/// The lines that tell whoever started the server where to go next.
fn directions(address: &Address, setup_path: Option<String>) -> String {
    let mut lines = String::new();
    match address.reachable().split_first() {
        Some((best, others)) => {
            lines += &format!("\nYour class can reach it at {best}");
            lines.extend(
                others.iter().map(|other| format!("\n  or, on another network, at {other}")),
            );
        }
        None if address.in_container => {
            lines += "\nIt is in a container. Open it by the name or address of the container's host, \
                and the class's links will use that."
        }
        None if address.bound.ip().is_loopback() => {
            lines += "\nOnly this computer can reach it. To let a class in, add --lan."
        }
        None => lines += "\nThis computer is on no network, so nobody else can reach it yet.",
    }
    if let Some(path) = setup_path {
        let site = address.for_operator();
        lines += &format!("\nTo make the first teacher's account, open {site}{path}");
    }
    lines + "\nPress Ctrl-C to stop."
}

/// Unlike `println!`, goes on serving when nobody reads the output any more.
pub(super) fn say(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}
