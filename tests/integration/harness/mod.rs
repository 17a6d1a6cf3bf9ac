//! A running server with a database of its own, and clients that are signed in to it.

mod client;
mod course;
mod database;
mod process;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, RwLock};
use std::time::{Duration, Instant};

pub use client::{Class, Client, Reply, Student};
pub use course::{Course, DOUBLES, TRIPLES};
pub use database::Database;
use database::Template;
#[cfg(target_os = "linux")]
pub use process::limited;
pub use process::{BINARY, Outcome, Server, pegboard, program, run};

/// Answers to `which-disk`.
pub const RIGHT: &str = "def which_disk(m):\n    return (m & -m).bit_length()\n";
pub const WRONG: &str = "def which_disk(m):\n    return (m & -m).bit_length() - 1\n";
pub const ENDLESS: &str = "def which_disk(m):\n    while True:\n        pass\n";

/// The password of every teacher that `TestApp::teacher` makes.
pub const PASSWORD: &str = "three blind mice";

/// A school with only its first teacher, and their token. Copying it spares each test the
/// migrations, two commands and the hashing of a password.
static NEW_SCHOOL: LazyLock<(Template, String)> = LazyLock::new(|| {
    let database = Database::new();
    let token = add_teacher(BINARY.as_ref(), &database, 1);
    (Template::of(database), token)
});

/// Adds a teacher on the command line, and gives an API token of theirs.
fn add_teacher(binary: &Path, database: &Database, number: usize) -> String {
    let command = |arguments: &[&str], input| {
        run(program(binary).args(arguments).args(["--database", &database.url]), input).expect(0)
    };
    let (email, name) = (format!("teacher{number}@school.example"), format!("Teacher {number}"));
    command(&["teacher", "add", &email, "--name", &name, "--password-stdin"], PASSWORD);
    command(&["token", "create", &email], "").stdout.trim().to_owned()
}

pub struct TestApp {
    binary: PathBuf,
    server: Mutex<Server>,
    pub database: Arc<Database>,
    flags: Vec<String>,
    /// Shared with the clients, so that they follow the server through a restart.
    url: Arc<RwLock<String>>,
    teachers: Arc<AtomicUsize>,
    /// The first teacher's token, if the database came with that teacher.
    first_token: Option<&'static str>,
}

impl TestApp {
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// The database already has the first teacher. For an empty one, use [`Self::on`].
    pub fn with(flags: &[&str]) -> Self {
        let (school, token) = &*NEW_SCHOOL;
        Self { first_token: Some(token.as_str()), ..Self::on(Arc::new(school.copy()), flags) }
    }

    pub fn on(database: Arc<Database>, flags: &[&str]) -> Self {
        Self::of(BINARY.into(), database, flags)
    }

    pub fn of(binary: PathBuf, database: Arc<Database>, flags: &[&str]) -> Self {
        let flags: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
        let server = Server::of(&binary, &database.url, &flags);
        let url = Arc::new(RwLock::new(server.url.clone()));
        let server = Mutex::new(server);
        Self { binary, server, database, flags, url, teachers: Arc::default(), first_token: None }
    }

    /// Another server on the same database.
    pub fn replica(&self, flags: &[&str]) -> Self {
        let (teachers, first_token) = (self.teachers.clone(), self.first_token);
        Self { teachers, first_token, ..Self::on(self.database.clone(), flags) }
    }

    pub fn server(&self) -> MutexGuard<'_, Server> {
        self.server.lock().unwrap()
    }

    pub fn url(&self) -> String {
        self.url.read().unwrap().clone()
    }

    /// Kills the server, if it is still running, and starts it again.
    pub fn restart(&self) {
        self.replace_server(|| Server::of(&self.binary, &self.database.url, &self.flags));
    }

    pub fn replace_server(&self, start: impl FnOnce() -> Server) {
        let mut server = self.server();
        server.kill();
        *server = start();
        *self.url.write().unwrap() = server.url.clone();
    }

    pub fn nobody(&self) -> Client {
        Client::new(self.url.clone())
    }

    /// A new teacher, `teacher1@school.example` and so on. The first is the administrator.
    pub fn teacher(&self) -> Client {
        let number = self.teachers.fetch_add(1, Ordering::Relaxed) + 1;
        match self.first_token {
            Some(token) if number == 1 => self.nobody().with_token(token),
            _ => self.nobody().with_token(&add_teacher(&self.binary, &self.database, number)),
        }
    }

    /// Runs a subcommand on this server's database.
    pub fn command(&self, arguments: &[&str], input: &str) -> Outcome {
        run(program(&self.binary).args(arguments).args(["--database", &self.database.url]), input)
    }

    /// The route of the draft of a built-in lesson's cell, found as the page's script finds it.
    pub fn cell_draft(&self) -> String {
        let page = self.nobody().get("/lessons/python").text();
        let cell = page.split('"').find(|text| text.starts_with("cell-")).expect("a cell");
        format!("/api/v1/lessons/python/cells/{cell}/draft")
    }

    pub fn sql(&self, statements: &str) {
        self.database.execute(statements);
    }

    pub fn count(&self, query: &str) -> i64 {
        self.database.value(query)
    }
}

impl Server {
    /// For a server that no `TestApp` started.
    pub fn nobody(&self) -> Client {
        Client::new(Arc::new(RwLock::new(self.url.clone())))
    }
}

/// Waits for something that must happen. The deadline only keeps a failing test from hanging.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        // Most things happen at once, and a long wait should leave the cores to other tests.
        let pause = start.elapsed() / 4;
        std::thread::sleep(pause.clamp(Duration::from_millis(10), Duration::from_millis(200)));
    }
}

/// Those of a live page's parts, as its script would send them back.
pub fn digests(page: &str) -> Vec<&str> {
    page.split("data-digest=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect()
}
