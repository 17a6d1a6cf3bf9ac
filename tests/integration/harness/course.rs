//! A folder of exercises and units to serve, and to change while it is served.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

/// The right answer to every exercise that [`Course::exercise`] writes, and a wrong one.
pub const DOUBLES: &str = "def double(n):\n    return n * 2\n";
pub const TRIPLES: &str = "def double(n):\n    return n * 3\n";

pub struct Course(TempDir);

impl Course {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn flags(&self) -> [&str; 2] {
        ["--exercises", self.0.path().to_str().unwrap()]
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) -> &Self {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{name} has no {from:?}");
        self.write(name, text.replacen(from, to, 1))
    }

    /// Its title is `Title of SLUG`.
    pub fn exercise(&self, folder: &str) -> &Self {
        let slug = folder.rsplit('/').next().unwrap();
        let manifest = format!(
            "format = 1\ntitle = 'Title of {slug}'\nstars = 1\nfunction = 'double'\nhints = ['Add it to itself.']\n\
             [[groups]]\nname = 'Numbers'\ncases = [[1], [5]]\n"
        );
        for (name, text) in [
            ("exercise.toml", &*manifest),
            ("statement.md", "Double `n`."),
            ("starter.py", "def double(n):\n    return 0\n"),
            ("reference.py", DOUBLES),
            ("solutions/plain.py", DOUBLES),
        ] {
            self.write(&format!("{folder}/{name}"), text);
        }
        self
    }

    /// Also writes its items. Its title is `Unit SLUG`, and a lesson's is `Title of SLUG`.
    pub fn unit(&self, slug: &str, private: bool, items: &[&str]) -> &Self {
        for item in items {
            match item.strip_prefix("lessons/") {
                Some(name) => self.write(
                    &format!("{slug}/{item}.md"),
                    format!("# Title of {name}\n\n```python cell\nprint(1)\n```\n"),
                ),
                None => self.exercise(&format!("{slug}/{item}")),
            };
        }
        let manifest =
            format!("format = 1\ntitle = 'Unit {slug}'\nprivate = {private}\nitems = {items:?}\n");
        self.write(&format!("{slug}/unit.toml"), manifest)
    }
}
