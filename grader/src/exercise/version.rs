//! The hash by which a change to an exercise's tests is told from a change to its words.

use pegboard_sandbox::Value;
use serde_json::json;

use super::author::AuthorFile;
use super::manifest::Group;
use super::{Exercise, Judge};
use crate::builtin::REVISION;
use crate::code::without_comments;
use crate::submission::Language;

/// Raise this when a change to how Python is run, how answers are compared or how rules are read
/// can alter a stored mark, so that teachers are offered a regrade.
const MARKING: u32 = 2;

impl Exercise {
    /// The exercise's version. Stored attempts carry it, so a release may change it only where marks can change.
    pub(super) fn hash(&self) -> String {
        let group = |it: &Group| json!([it.hidden, it.weight, it.cases, it.generate]);
        let source = |file: Option<&AuthorFile>| file.map(|file| without_comments(&file.source));
        let files = [self.reference_file(), self.cases.as_ref(), self.checker()];
        let mut grading = json!([
            REVISION,
            self.language(),
            self.function(),
            self.builtin().map_or("", |builtin| builtin.name),
            self.reading(),
            self.tolerance(),
            [self.budget.call, self.budget.total],
            self.test_groups().map(group).collect::<Vec<_>>(),
            files.map(source),
        ]);
        // These join the hash only when they are used, so that other exercises keep their versions.
        let rules = self.written_rules().map(|(rule, _)| (rule.is_forbidden, rule.subject));
        let listed = self.test_groups().flat_map(|group| &group.cases);
        let data = |exercise: &Self| {
            let files = exercise.files.iter();
            json!(Vec::from_iter(files.map(|(name, it)| (name, blake3::hash(it).to_string()))))
        };
        let own_data = self.test_groups().enumerate().filter_map(|(index, group)| {
            Some((index, data(self.with_files(Some(group.folder()?)))))
        });
        let calls = self.test_groups().enumerate().flat_map(|(index, group)| {
            let cases = group.calls.iter().flat_map(|call| self.called(call));
            cases.map(move |case| (index, Value::Tuple(case).to_string()))
        });
        let partial = self.test_groups().enumerate().filter(|(_, group)| group.partial);
        let answer = match self.judge() {
            Judge::Question(question) => source(question.program().map(|it| &it.file)),
            Judge::Sql(sql) => Some(sql.reference.clone()),
            Judge::Tests | Judge::Teacher => None,
        };
        let optional = [
            ("kind", json!(self.hashed_kind())),
            ("words", json!(self.manifest.words.as_deref())),
            ("ignore", json!(self.manifest.ignore)),
            ("rules", json!(rules.collect::<Vec<_>>())),
            ("given", json!(source(self.given.as_ref()))),
            ("player", json!(source(self.player()))),
            ("files", data(self)),
            ("order", json!(listed.flat_map(unsorted_keys).collect::<Vec<_>>())),
            ("calls", json!(calls.collect::<Vec<_>>())),
            ("decimals", json!(self.decimals())),
            ("written", json!(self.written_files())),
            ("groups' files", json!(own_data.collect::<Vec<_>>())),
            ("marking", json!(MARKING)),
            ("partial", json!(partial.map(|(index, _)| index).collect::<Vec<_>>())),
            ("tries", json!(self.tries())),
            ("values", json!(self.expressions())),
            (
                "options",
                json!(Vec::from_iter(self.options().iter().map(|it| (&it.text, it.right)))),
            ),
            ("watch", json!(self.watched())),
            ("inputs", json!(self.inputs())),
            ("blanks", json!((self.language() == Language::Blanks).then(|| self.starter()))),
            ("answer", json!(answer)),
        ];
        let used = optional.into_iter().filter(|(_, it)| !it.is_null() && *it != json!([]));
        if let Some(parts) = grading.as_array_mut() {
            parts.extend(used.map(|part| json!(part)));
        }
        blake3::hash(grading.to_string().as_bytes()).to_hex()[..16].into()
    }
}

/// The keys of each table that is not in alphabetical order. JSON sorts keys, so the hash would miss their order.
fn unsorted_keys(value: &toml::Value) -> Vec<&String> {
    match value {
        toml::Value::Array(items) => items.iter().flat_map(unsorted_keys).collect(),
        toml::Value::Table(table) => {
            let is_sorted = table.keys().is_sorted();
            table
                .keys()
                .filter(|_| !is_sorted)
                .chain(table.values().flat_map(unsorted_keys))
                .collect()
        }
        _ => Vec::new(),
    }
}
