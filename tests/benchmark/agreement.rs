//! How Pegboard's verdicts agree with a course's own, on its students' programs.
//!
//! Each JSON file in the folder is one [`Assignment`], which becomes a script exercise.

use std::fs;
use std::path::Path;

use pegboard_grader::{Exercise, Folder, Grader, Verdict};
use serde::{Deserialize, Serialize};

use crate::figures::{spread, timed};

#[derive(Deserialize)]
struct Assignment {
    given: String,
    reference: String,
    /// Python expressions.
    calls: Vec<String>,
    correct: Vec<String>,
    wrong: Vec<String>,
}

impl Assignment {
    fn exercise(&self) -> Exercise {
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

pub fn report(folder: &Path) {
    let grader = Grader::new(1).unwrap();
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    files.sort();
    for file in files {
        let assignment: Assignment = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        let exercise = assignment.exercise();
        println!("{}", file.file_stem().unwrap().display());
        for (label, sources) in [("correct", &assignment.correct), ("wrong", &assignment.wrong)] {
            let (mut times, mut exceptions) = (Vec::new(), Vec::new());
            for (index, source) in sources.iter().enumerate() {
                let (took, report) = timed(|| grader.grade(&exercise, source, 0).unwrap().report);
                times.push(took);
                if (report.verdict == Verdict::Passed) != (label == "correct") {
                    exceptions.push(format!("{label}[{index}]: {}", report.explanation.message));
                }
            }
            let agreeing = sources.len() - exceptions.len();
            println!("  {label}: {agreeing} of {} agree; {}", sources.len(), spread(&times));
            exceptions.iter().for_each(|exception| println!("    {exception}"));
        }
    }
}
