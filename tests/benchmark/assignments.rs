//! A course's assignments with its students' programs. Each JSON file in a folder is one
//! [`Assignment`], which becomes a script exercise.

use std::fs;
use std::path::Path;

use pegboard_grader::{Exercise, Folder};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Assignment {
    given: String,
    reference: String,
    /// Python expressions.
    calls: Vec<String>,
    pub correct: Vec<String>,
    pub wrong: Vec<String>,
}

impl Assignment {
    pub fn exercise(&self) -> Exercise {
        #[derive(Serialize)]
        struct Group<'a> {
            cases: &'a [String],
        }
        let cases = toml::to_string(&Group { cases: &self.calls }).unwrap();
        let manifest = format!(
            "format = 1\ntitle = 'Real'\nstars = 1\nkind = 'script'\n\
             [[groups]]\nname = 'Calls'\nhidden = false\n{cases}"
        );
        let files = [
            ("exercise.toml", manifest.as_str()),
            ("statement.md", ""),
            ("starter.py", ""),
            ("given.py", &self.given),
            ("reference.py", &self.reference),
        ];
        let files = files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
        Exercise::parse(&Folder { slug: "real".into(), files, ..Folder::default() }).unwrap()
    }
}

/// Each with its name, in the order of the names.
pub fn read(folder: &Path) -> Vec<(String, Assignment)> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    files.sort();
    let read = |file: &Path| serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    files.iter().map(|file| (file.file_stem().unwrap().display().to_string(), read(file))).collect()
}
