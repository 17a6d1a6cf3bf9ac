//! The rules of the format that its types do not enforce.

mod questions;

use std::collections::BTreeSet;

use pegboard_sandbox::Budget;

use super::cases::ONE_SCRIPT;
use super::folder::data_folder;
use super::located::Located;
use super::manifest::{Ignored, MANIFEST, MAX_DECIMALS};
use super::rules::{CONSTRUCTS, is_identifier};
use super::{CHECKER, CaseForm, Exercise, Folder, Kind, REFERENCE, Reading};
use crate::builtin::Builtin;
use crate::fault::Problem;
use crate::hanoi::REFERENCES;
use crate::report::Verdict;
use crate::submission::Language;

const MAX_SLUG_BYTES: usize = 64;
pub(super) const MAX_GROUPS: usize = 20;
/// Problems are capped because finding each one's line number scans the manifest.
const MAX_PROBLEMS: usize = 100;
const MAX_CURVE_SIZE: u32 = 256;

pub(super) fn problems(exercise: &Exercise, folder: &Folder) -> Vec<Problem> {
    let mut validator = Validator { exercise, folder, problems: Vec::new() };
    validator.names();
    validator.worth();
    validator.values();
    validator.keys_of_kinds();
    validator.comparing();
    validator.limits();
    if exercise.tests_python() {
        validator.kind();
        validator.answers();
        validator.rules();
        validator.groups();
        validator.curve();
        validator.mistakes();
        validator.puzzle();
    } else {
        validator.without_python_tests();
    }
    validator.problems
}

fn is_slug(text: &str) -> bool {
    let word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    text.len() <= MAX_SLUG_BYTES && text.split('-').all(word)
}

struct Validator<'a> {
    exercise: &'a Exercise,
    folder: &'a Folder,
    problems: Vec<Problem>,
}

impl Validator<'_> {
    fn require<T>(&mut self, holds: bool, at: &Located<T>, otherwise: impl Into<String>) {
        if !holds && self.problems.len() < MAX_PROBLEMS {
            self.problems.push(self.exercise.manifest_problem(at, otherwise));
        }
    }

    fn require_of_file(&mut self, holds: bool, file: &str, otherwise: impl Into<String>) {
        if !holds {
            self.problems.push(self.exercise.problem(file, None, otherwise));
        }
    }

    fn names(&mut self) {
        let Exercise { manifest, slug, .. } = self.exercise;
        let rule = "the folder's name must be up to 64 lower-case letters, digits and hyphens";
        self.require_of_file(is_slug(slug), MANIFEST, rule);
        let has_title = !self.exercise.title().trim().is_empty();
        self.require(has_title, &manifest.title, "the title is empty");
        let stars = self.exercise.stars();
        self.require((1..=3).contains(&stars), &manifest.stars, "stars must be 1, 2 or 3");
        if let Some(function) = &manifest.function {
            let rule = "function must be a name alone, without brackets or spaces";
            self.require(is_identifier(function), function, rule);
            let rule = "a blocks exercise is a program, so it has no function";
            self.require(manifest.language != Language::Blocks, function, rule);
        }
    }

    /// Reports settings that conflict with the exercise's kind.
    fn kind(&mut self) {
        let exercise @ Exercise { manifest, .. } = self.exercise;
        let draws = manifest.reading() == Reading::Drawing;
        let is_python = manifest.language != Language::Blocks;
        // Only a plain kind takes a built-in reference, a curve or a checker.
        let (is_plain, takes_this_answer) = match manifest.kind() {
            Kind::Function => (true, draws),
            Kind::Program => (true, true),
            Kind::Script => (false, draws),
            Kind::Game
            | Kind::Predict
            | Kind::Trace
            | Kind::Short
            | Kind::Choice
            | Kind::Written => (false, false),
        };
        if let Some(at) = &manifest.kind {
            let rule = "the function that students write needs a name";
            self.require(manifest.function.is_some() || exercise.function().is_none(), at, rule);
            let rule =
                "function names what students write for kind = \"function\", and for no other";
            self.require(manifest.function.is_none() || exercise.function().is_some(), at, rule);
            let rule = "a blocks exercise is a program or a game";
            self.require(is_python || !exercise.has_scripts(), at, rule);
            let rule = "a script or a game can have no built-in reference, and no curve";
            let needs_plain = manifest.reference.is_some() || manifest.curve.is_some();
            self.require(is_plain || !needs_plain, at, rule);
            let is_compared = manifest.tolerance.is_some()
                || manifest.decimals.is_some()
                || !manifest.ignore.is_empty()
                || !manifest.mistakes.is_empty();
            let rule = "a game's player decides and explains, so it has no decimals, tolerance, ignore or mistakes";
            self.require(!exercise.is_played() || !is_compared, at, rule);
        }
        if let Some(answer) = &manifest.answer {
            let rule = "answer is for programs; only \"drawing\" also suits a function or a script";
            self.require(takes_this_answer, answer, rule);
            let can_draw = is_python && manifest.reference.is_none();
            self.require(can_draw || !draws, answer, "a drawing needs Python, and a reference.py");
        }
        let rule =
            "judges values and printed text; it cannot go with a script, a game or a drawing";
        let has_checker = self.folder.files.contains_key(CHECKER);
        self.require_of_file(!has_checker || is_plain && !draws, CHECKER, rule);
    }

    fn rules(&mut self) {
        let exercise = self.exercise;
        for (rule, at) in exercise.written_rules() {
            let known = format!(
                "a rule is a name such as \"sorted\", an import such as \"import math\", or one of: {CONSTRUCTS}"
            );
            self.require(rule.use_name().is_some(), at, known);
            let is_python = exercise.language() != Language::Blocks;
            self.require(is_python, at, "rules are for Python, not blocks");
            let mut opposite =
                exercise.written_rules().filter(|(it, _)| it.is_forbidden && !rule.is_forbidden);
            let both = opposite.any(|(other, _)| other.subject == rule.subject);
            self.require(!both, at, "this is both forbidden and required");
        }
    }

    fn answers(&mut self) {
        let manifest = &self.exercise.manifest;
        let has_file = self.folder.files.contains_key(REFERENCE);
        if let Some(named) = &manifest.reference {
            let known = REFERENCES.each_ref().map(|builtin| builtin.name).join(", ");
            let rule = format!(
                "the built-in references are {known}; remove this line to use reference.py"
            );
            self.require(manifest.builtin().is_some(), named, rule);
            let rule = "there is a reference.py as well; remove it or this line";
            self.require(!has_file || manifest.builtin().is_none(), named, rule);
        } else {
            self.require_of_file(has_file, REFERENCE, "is missing");
        }
    }

    fn limits(&mut self) {
        let Exercise { manifest, budget, .. } = self.exercise;
        if let Some(limits) = &manifest.limits {
            let holds = 0 < budget.call && budget.call <= budget.total;
            let most = Budget::RUN.total;
            let rule = format!("limits must have 1 <= call <= total <= {}", most / 1_000_000);
            self.require(holds && budget.total <= most, limits, rule);
        }
    }

    fn comparing(&mut self) {
        let exercise @ Exercise { manifest, .. } = self.exercise;
        let has_checker = self.folder.files.contains_key(CHECKER);
        let has_no_effect = "checker.py decides what is right, so this would do nothing";
        let draws = manifest.reading() == Reading::Drawing;
        if let Some(tolerance) = &manifest.tolerance {
            let rule = "tolerance must be from 0 to below 1";
            self.require((0.0..1.0).contains(&**tolerance), tolerance, rule);
            self.require(!has_checker, tolerance, has_no_effect);
            let rule = "give decimals or tolerance, not both";
            self.require(manifest.decimals.is_none(), tolerance, rule);
        }
        if let Some(decimals) = &manifest.decimals {
            let rule = format!("decimals must be from 0 to {MAX_DECIMALS}");
            self.require(**decimals <= MAX_DECIMALS, decimals, rule);
            self.require(!has_checker, decimals, has_no_effect);
        }
        let rule = "ignore has \"placement\", which is only for answer = \"drawing\"";
        let ignores_placement = manifest.ignore.contains(&Ignored::Placement);
        self.require_of_file(draws || !ignores_placement, MANIFEST, rule);
        let rule =
            "ignore has \"inputs\", which is only for answer = \"numbers\" or \"last-number\"";
        let reads_numbers =
            matches!(exercise.reading(), Some(Reading::Numbers | Reading::LastNumber));
        self.require_of_file(reads_numbers || !exercise.ignores(Ignored::Inputs), MANIFEST, rule);
        if let Some(words) = &manifest.words {
            let rule = "words is for a program that prints, and has no other answer key";
            self.require(exercise.reading() == Some(Reading::Output), words, rule);
            let is_word = |it: &String| !it.is_empty() && it.chars().all(char::is_alphabetic);
            let rule = "words needs two or more single words, such as [\"safe\", \"crash\"]";
            self.require(words.len() > 1 && words.iter().all(is_word), words, rule);
        }
        if let Some(written) = manifest.written.as_ref().filter(|it| !it.is_empty()) {
            let prints = exercise.case_form() == CaseForm::TypedLines && !draws;
            let rule = "written is for a program that prints and has a reference.py; a script can read a file itself";
            self.require(prints && manifest.builtin().is_none(), written, rule);
            self.require(!has_checker, written, has_no_effect);
            let is_path = |name: &String| name.split('/').all(|it| !["", ".", ".."].contains(&it));
            let rule =
                "name each file as the program opens it, such as \"report.txt\" or \"out/a.csv\"";
            self.require(written.iter().all(is_path), written, rule);
        }
    }

    fn groups(&mut self) {
        let manifest = &self.exercise.manifest;
        let mut names = BTreeSet::new();
        for group in &manifest.groups {
            let rule = format!("there is already a group called {:?}", group.name);
            self.require(names.insert(&group.name), group, rule);
            self.cases(group, &group.cases, group.generate.as_deref(), !group.calls.is_empty());
            if let Some(written) = &group.files {
                let rule = "files must name a folder of the exercise in letters, digits and hyphens, such as \"other-data\"";
                self.require(data_folder(written).is_some(), group, rule);
                let is_missing = group.folder().is_some()
                    && self.exercise.with_files(group.folder()).files.is_empty();
                let rule = format!("the exercise has no folder {written:?} with a file in it");
                self.require(!is_missing, group, rule);
            }
            for call in &group.calls {
                if let Err(advice) = self.exercise.called(call) {
                    self.require(false, call, advice);
                }
            }
        }
        for at in [&manifest.feedback.small, &manifest.feedback.probes].into_iter().flatten() {
            self.cases(at, &at.cases, at.generate.as_deref(), false);
        }
        let scored = self.exercise.test_groups().any(|group| group.weight > 0);
        let rule = match manifest.groups.is_empty() {
            true => "there are no tests yet; add some cases",
            false => "at least one group needs a weight above 0",
        };
        self.require_of_file(scored, MANIFEST, rule);
        let rule = format!("there may be at most {MAX_GROUPS} groups");
        self.require_of_file(manifest.groups.len() <= MAX_GROUPS, MANIFEST, rule);
    }

    fn cases<T>(
        &mut self,
        at: &Located<T>,
        listed: &[toml::Value],
        generate: Option<&str>,
        has_calls: bool,
    ) {
        let exercise @ Exercise { manifest, cases, .. } = self.exercise;
        self.require(exercise.listed(listed).all(|case| exercise.fits(&case)), at, ONE_SCRIPT);
        let Some(name) = generate else {
            let rule = "give either cases or generate";
            return self.require(has_calls || !listed.is_empty(), at, rule);
        };
        let builtin = manifest.builtin().unwrap_or(&Builtin::PLAIN);
        let known: String =
            builtin.generators.iter().map(|(name, _)| format!(", or {name:?}")).collect();
        let rule = format!("nothing generates {name:?}: name a function in cases.py{known}");
        self.require(builtin.generator(name).is_some() || cases.is_some(), at, rule);
    }

    fn curve(&mut self) {
        let Exercise { manifest, cases, .. } = self.exercise;
        let Some(at) = &manifest.curve else { return };
        self.require(self.exercise.can_be_searched(), at, "a puzzle has no curve");
        let ([first, last], name) = (at.sizes, &at.solution);
        let rule = format!("sizes must be a first and a greater last, up to {MAX_CURVE_SIZE}");
        self.require(first < last && last <= MAX_CURVE_SIZE, at, rule);
        let exists = self.exercise.curve().is_some();
        self.require(exists, at, format!("there is no solution called {name:?}"));
        let rule = "a curve needs the function of_size in cases.py";
        self.require(cases.is_some() || manifest.builtin().is_some(), at, rule);
    }

    fn mistakes(&mut self) {
        let Exercise { manifest, mistakes, .. } = self.exercise;
        let mut names = BTreeSet::new();
        for at in &manifest.mistakes {
            let (name, verdict) = (&at.name, at.verdict);
            let rule = format!("there is already a mistake called {name:?}");
            self.require(names.insert(name), at, rule);
            let rule = format!("there is no mistakes/{name}.{}", manifest.language.extension());
            self.require(mistakes.iter().any(|sample| sample.name == *name), at, rule);
            let rule =
                "a mistake is known by how it runs, so it can neither pass nor be a syntax error";
            self.require(!matches!(verdict, Verdict::Passed | Verdict::SyntaxError), at, rule);
        }
        for sample in mistakes {
            let rule =
                format!("needs a [[mistakes]] entry with name = {:?} and a hint", sample.name);
            self.require_of_file(names.contains(&sample.name), &sample.path, rule);
        }
    }
}
