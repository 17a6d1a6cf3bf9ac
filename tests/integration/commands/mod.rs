//! The commands that need no server: grade, run, check, new and schema.

mod authoring;
mod check;
mod golden;
mod grade;
mod run;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Outcome, pegboard, run};

/// A folder in which commands run.
struct Workdir(TempDir);

impl Workdir {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `pegboard new sums` done in `course/`.
    fn with_new_exercise() -> Self {
        let dir = Self::new();
        dir.pegboard(&["new", "sums", "--dir", "course"]).expect(0);
        dir
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn edit(&self, name: &str, from: &str, to: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(from), "{name} has no {from:?}");
        self.write(name, text.replacen(from, to, 1))
    }

    fn pegboard(&self, arguments: &[&str]) -> Outcome {
        self.typing(arguments, "")
    }

    fn typing(&self, arguments: &[&str], input: &str) -> Outcome {
        run(pegboard().current_dir(self.0.path()).args(arguments), input)
    }

    /// Grades a source against an exercise that is built in or in `course/`.
    fn report(&self, slug: &str, source: &str) -> Value {
        fs::create_dir_all(self.path("course")).unwrap();
        self.write("answer.py", source);
        let arguments = ["grade", slug, "answer.py", "--format", "json", "--exercises", "course"];
        let outcome = self.pegboard(&arguments);
        serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr))
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
fn assert_holds(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}

#[test]
fn commands_end_quietly_when_nobody_reads_their_output() {
    let dir = Workdir::new();
    dir.write("answer.py", "def which_disk(m): return 1");
    for command in ["schema", "check", "new sums", "grade which-disk answer.py"] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut process = pegboard();
        process.args(command.split(' ')).current_dir(dir.path("")).stdout(closed);
        let output = process.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!said.contains("pipe"), "{command}: {said}");
        assert_eq!(output.status.code(), Some(2), "{command}: {said}");
    }
}
