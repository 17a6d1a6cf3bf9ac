//! The rules of the format that its types do not enforce.

use std::collections::BTreeSet;

use pegboard_sandbox::Budget;
use toml::Spanned;

use super::Exercise;
use super::manifest::MANIFEST;
use crate::fault::Problem;
use crate::hanoi::REFERENCES;
use crate::report::Verdict;
use crate::submission::Language;

const MAX_SLUG_BYTES: usize = 64;
const MAX_GROUPS: usize = 20;
const MAX_CURVE_SIZE: u32 = 256;

pub(super) fn problems(exercise: &Exercise) -> Vec<Problem> {
    let mut rules = Rules { exercise, problems: Vec::new() };
    rules.names();
    rules.answers();
    rules.groups();
    rules.curve();
    rules.mistakes();
    rules.problems
}

fn is_slug(text: &str) -> bool {
    let word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    text.len() <= MAX_SLUG_BYTES && text.split('-').all(word)
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

struct Rules<'a> {
    exercise: &'a Exercise,
    problems: Vec<Problem>,
}

impl Rules<'_> {
    fn require<T>(&mut self, holds: bool, at: &Spanned<T>, otherwise: impl Into<String>) {
        if !holds {
            self.problems.push(self.exercise.manifest_problem(at.span().start, otherwise));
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
        self.require(
            !self.exercise.title().trim().is_empty(),
            &manifest.title,
            "the title is empty",
        );
        let stars = self.exercise.stars();
        self.require((1..=3).contains(&stars), &manifest.stars, "stars must be 1, 2 or 3");
        if let Some(function) = &manifest.function {
            let rule = "function must be a name alone, without brackets or spaces";
            self.require(is_identifier(function.get_ref()), function, rule);
            let rule = "a blocks exercise is a program, so it has no function";
            self.require(manifest.language == Language::Python, function, rule);
        }
    }

    fn answers(&mut self) {
        let Exercise { manifest, reference, checker, budget, .. } = self.exercise;
        if let Some(named) = &manifest.reference {
            let known: Vec<_> = REFERENCES.iter().map(|builtin| builtin.name).collect();
            let rule = format!(
                "the built-in references are {}; remove this line to use reference.py",
                known.join(", ")
            );
            self.require(self.exercise.has_builtin(), named, rule);
            let rule = "there is a reference.py as well; remove it or this line";
            self.require(reference.is_none() || !self.exercise.has_builtin(), named, rule);
        } else {
            self.require_of_file(reference.is_some(), "reference.py", "is missing");
        }
        if let Some(answer) = &manifest.answer {
            let rule = "answer is for programs; a function's answer is what it returns";
            self.require(manifest.function.is_none(), answer, rule);
        }
        if let Some(tolerance) = &manifest.tolerance {
            let rule = "tolerance must be above 0 and below 1";
            self.require(*tolerance.get_ref() > 0.0 && *tolerance.get_ref() < 1.0, tolerance, rule);
            let rule = "checker.py decides what is right, so a tolerance would do nothing";
            self.require(checker.is_none(), tolerance, rule);
        }
        if let Some(limits) = &manifest.limits {
            let holds = 0 < budget.call && budget.call <= budget.total;
            let most = Budget::RUN.total;
            let rule = format!("limits must have 1 <= call <= total <= {}", most / 1_000_000);
            self.require(holds && budget.total <= most, limits, rule);
        }
    }

    fn groups(&mut self) {
        let manifest = &self.exercise.manifest;
        let mut names = BTreeSet::new();
        for at in &manifest.groups {
            let group = at.get_ref();
            let rule = format!("there is already a group called {:?}", group.name);
            self.require(names.insert(&group.name), at, rule);
            self.cases(at, group.cases.is_empty(), group.generate.as_deref());
        }
        for at in [&manifest.feedback.small, &manifest.feedback.probes].into_iter().flatten() {
            self.cases(at, at.get_ref().cases.is_empty(), at.get_ref().generate.as_deref());
        }
        let scored = self.exercise.test_groups().any(|group| group.weight > 0);
        self.require_of_file(scored, MANIFEST, "at least one group needs a weight above 0");
        let rule = format!("there may be at most {MAX_GROUPS} groups");
        self.require_of_file(manifest.groups.len() <= MAX_GROUPS, MANIFEST, rule);
    }

    fn cases<T>(&mut self, at: &Spanned<T>, none_listed: bool, generate: Option<&str>) {
        let Exercise { builtin, cases, .. } = self.exercise;
        let Some(name) = generate else {
            return self.require(!none_listed, at, "give either cases or generate");
        };
        let known = builtin.generators.iter().map(|(name, _)| format!(", or {name:?}"));
        let rule = format!(
            "nothing generates {name:?}: name a function in cases.py{}",
            known.collect::<String>()
        );
        self.require(builtin.generator(name).is_some() || cases.is_some(), at, rule);
    }

    fn curve(&mut self) {
        let Exercise { manifest, cases, .. } = self.exercise;
        let Some(at) = &manifest.curve else { return };
        let ([first, last], name) = (at.get_ref().sizes, &at.get_ref().solution);
        let rule = format!("sizes must be a first and a greater last, up to {MAX_CURVE_SIZE}");
        self.require(first < last && last <= MAX_CURVE_SIZE, at, rule);
        let exists = self.exercise.curve_solution().is_some();
        self.require(exists, at, format!("there is no solution called {name:?}"));
        let rule = "a curve needs the function of_size in cases.py";
        self.require(cases.is_some() || self.exercise.has_builtin(), at, rule);
    }

    fn mistakes(&mut self) {
        let Exercise { manifest, mistakes, .. } = self.exercise;
        let mut names = BTreeSet::new();
        for at in &manifest.mistakes {
            let (name, verdict) = (&at.get_ref().name, at.get_ref().verdict);
            self.require(
                names.insert(name),
                at,
                format!("there is already a mistake called {name:?}"),
            );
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
