//! The binary under test, as a command and as a server.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::NamedTempFile;

/// The binary, deaf to any `PEGBOARD_` variables of whoever runs the tests.
pub fn pegboard() -> Command {
    program(BINARY.as_ref())
}

pub const BINARY: &str = env!("CARGO_BIN_EXE_pegboard");

/// Like [`pegboard`], for another copy or release of the binary.
pub fn program(binary: &Path) -> Command {
    let mut command = Command::new(binary);
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("PEGBOARD_"))
    {
        command.env_remove(name);
    }
    command
}

/// The binary, run by a shell that has set a limit.
#[cfg(target_os = "linux")]
pub fn limited(limit: &str, folder: &Path) -> Command {
    let mut command = program("sh".as_ref());
    command.args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\""), BINARY]);
    command.current_dir(folder).args(["serve", "--listen", "127.0.0.1:0", "--workers", "2"]);
    command
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:?}");
        self
    }
}

pub fn run(command: &mut Command, input: &str) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its arguments ends without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Killed when it is dropped.
pub struct Server {
    child: Child,
    pub url: String,
    /// What it printed as it started.
    pub greeting: String,
    log: NamedTempFile,
}

impl Server {
    pub fn start(database: &str, flags: &[String]) -> Self {
        Self::of(BINARY.as_ref(), database, flags)
    }

    pub fn of(binary: &Path, database: &str, flags: &[String]) -> Self {
        let mut command = program(binary);
        command.env("PEGBOARD_LISTEN", "127.0.0.1:0").env("PEGBOARD_WORKERS", "2");
        Self::from(command.args(["serve", "--database", database]).args(flags))
    }

    pub fn from(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(log.reopen().unwrap())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut server = Self { child, url: String::new(), greeting: String::new(), log };
        while !server.greeting.contains("Ctrl-C") {
            let Some(Ok(line)) = lines.next() else {
                panic!("the server did not start: {}", server.log())
            };
            if let Some((_, url)) = line.split_once("listening on ") {
                server.url = url.replace("0.0.0.0", "127.0.0.1");
            }
            server.greeting += &(line + "\n");
        }
        server
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.wait();
    }

    /// Sends a signal by its name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        run(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())]), "").expect(0);
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let log = self.log();
            log.lines()
                .filter(|line| !line.contains("INFO"))
                .take(30)
                .for_each(|line| eprintln!("server: {line}"));
        }
    }
}
