//! Puts one slip into a right program, so that the cause and its line are known. The programs and
//! the ways of breaking them are in `tests/cases/slips`. The grader's tests use this file too.

use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use pegboard_grader::{Exercise, Folder, Grader, Report, Verdict};
use rand::seq::SliceRandom;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use regex_lite::Regex;
use serde::Deserialize;

#[derive(Deserialize)]
struct Ways {
    general: Vec<String>,
    named: Vec<Way>,
    logic: Vec<Way>,
}

/// Its name, the pattern to find, what to put there, and the pattern of its true cause.
#[derive(Deserialize)]
struct Way(String, String, String, #[serde(default)] Option<String>);

#[derive(Deserialize)]
struct Programs {
    exercise: Vec<Answered>,
}

#[derive(Deserialize)]
struct Answered {
    folder: Option<String>,
    #[serde(default)]
    keys: String,
    #[serde(default)]
    cases: String,
    #[serde(default)]
    reference: String,
    answers: Vec<String>,
}

/// What a report's message says about a slip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    TrueCause,
    General,
    /// It names any cause but the slip.
    False,
}

pub struct Broken {
    pub way: String,
    /// Whether it only changes the answer, and has no cause that a report could be expected to name.
    pub is_logic: bool,
    pub exercise: Rc<Exercise>,
    pub source: String,
    pub report: Report,
    pub advice: Advice,
    /// The lines of the slip. Where one was taken out, they are those beside the gap, and the heading above.
    pub lines: Vec<u32>,
}

impl Answered {
    fn exercise(&self, root: &Path) -> Exercise {
        let Self { keys, cases, reference, .. } = self;
        let manifest = format!(
            "format = 1\ntitle = 'T'\nstars = 1\n{keys}\n[[groups]]\nname = 'A'\nhidden = false\ncases = {cases}"
        );
        let files = [
            ("exercise.toml", &*manifest),
            ("reference.py", reference),
            ("statement.md", ""),
            ("starter.py", ""),
        ];
        let files = files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
        let folder = match &self.folder {
            Some(path) => Folder::read(&root.join(path)).unwrap(),
            None => Folder { slug: "t".into(), files, ..Folder::default() },
        };
        Exercise::parse(&folder).unwrap()
    }
}

/// Up to `each` failing programs for every way. `root` is the repository's folder.
pub fn programs(grader: &Grader, root: &Path, seed: u64, each: usize) -> Vec<Broken> {
    let ways: Ways = toml::from_str(include_str!("../cases/slips/ways.toml")).unwrap();
    let programs: Programs = toml::from_str(include_str!("../cases/slips/programs.toml")).unwrap();
    let mut rights = Vec::new();
    for answered in &programs.exercise {
        let exercise = Rc::new(answered.exercise(root));
        for right in &answered.answers {
            let report = grader.grade(&exercise, right, seed).unwrap().report;
            assert_eq!(report.verdict, Verdict::Passed, "{right}");
            rights.push((exercise.clone(), right));
        }
    }
    let general = Regex::new(&ways.general.join("|")).unwrap();
    let ways =
        ways.named.iter().map(|it| (it, false)).chain(ways.logic.iter().map(|it| (it, true)));
    let (mut random, mut all) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for (Way(way, find, put, says), is_logic) in ways {
        let (find, says) =
            (Regex::new(find).unwrap(), says.as_ref().map(|it| Regex::new(it).unwrap()));
        let mut places: Vec<_> = rights
            .iter()
            .flat_map(|it| find.captures_iter(it.1).map(move |found| (it, found)))
            .collect();
        places.shuffle(&mut random);
        let broken = places.into_iter().filter_map(|((exercise, right), found)| {
            let range = found.get(0)?.range();
            let mut source = right[..range.start].to_owned();
            found.expand(put, &mut source);
            source += &right[range.end..];
            let report = grader.grade(exercise, &source, seed).unwrap().report;
            (report.verdict != Verdict::Passed).then(|| Broken {
                way: way.clone(),
                is_logic,
                exercise: exercise.clone(),
                advice: advice(&report.explanation.message, says.as_ref(), &general),
                lines: slip_lines(right, &source),
                source,
                report,
            })
        });
        let before = all.len();
        all.extend(broken.take(each));
        assert!(all.len() > before, "no program can be broken by: {way}");
    }
    all
}

/// A sentence that is not known to be general counts as naming a cause.
fn advice(message: &str, says: Option<&Regex>, general: &Regex) -> Advice {
    let mut is_code = false;
    let mut sentences = vec![String::new()];
    for word in message.split_inclusive(' ') {
        is_code ^= word.matches('`').count() % 2 == 1;
        sentences.last_mut().unwrap().push_str(word);
        sentences.extend((!is_code && word.trim_end().ends_with(['.', '?'])).then(String::new));
    }
    match says {
        Some(says) if says.is_match(message) => Advice::TrueCause,
        _ if sentences.iter().all(|it| it.is_empty() || general.is_match(it)) => Advice::General,
        _ => Advice::False,
    }
}

fn slip_lines(right: &str, broken: &str) -> Vec<u32> {
    let [old, new] = [right, broken].map(|it| it.lines().collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..]
        .iter()
        .rev()
        .zip(new[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let changed: RangeInclusive<u32> = start as u32 + 1..=(new.len() - end) as u32;
    if !changed.is_empty() {
        return changed.collect();
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let heading = new[..start].iter().rposition(|it| indent(it) < indent(old[start]));
    let before = new[..start].iter().rposition(|it| !it.is_empty());
    let after = (start..new.len()).find(|&at| !new[at].is_empty());
    [heading, before, after].into_iter().flatten().map(|at| at as u32 + 1).collect()
}
