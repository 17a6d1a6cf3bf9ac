//! The hash by which a change to an exercise's tests is told from a change to its words.

use pegboard_sandbox::Value;
use serde_json::json;

use super::Exercise;
use super::author::AuthorFile;
use super::manifest::Group;
use crate::builtin::REVISION;
use crate::code::quotes::{Role, classify};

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
            let cases = group.calls.iter().flat_map(|call| self.called(call.get_ref()));
            cases.map(move |case| (index, Value::Tuple(case).to_string()))
        });
        let optional = [
            ("kind", json!(self.hashed_kind())),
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

/// Removes comments, empty lines, trailing spaces, and docstrings that nothing reads.
fn without_comments(source: &str) -> String {
    let classified = classify(source);
    let reads_docstrings = source.contains("__doc__");
    let (mut kept, mut brackets, mut is_continued) = (String::new(), 0, false);
    // A line break inside a string does not end the line.
    for line in classified.split(|&token| token == ('\n', Role::Code)) {
        let with_role = |wanted| line.iter().filter(move |it| it.1 == wanted).map(|it| it.0);
        // The `#` in `f"{marks["#"]}"` looks like a comment. An unclosed brace in the string gives that away.
        let is_unsure = depth(with_role(Role::Text), "{", "}") > 0;
        let code = line.iter().filter(|(_, role)| is_unsure || *role != Role::Comment);
        let code: String = code.map(|(character, _)| character).collect();
        let stands_alone = brackets == 0 && !is_continued && !reads_docstrings;
        let is_docstring = stands_alone && with_role(Role::Code).all(char::is_whitespace);
        if !is_docstring && !code.trim().is_empty() {
            kept.extend([code.trim_end(), "\n"]);
        }
        brackets += depth(with_role(Role::Code), "([{", ")]}");
        is_continued = code.ends_with('\\');
    }
    kept
}

/// How many brackets the text leaves open.
fn depth(text: impl Iterator<Item = char>, opening: &str, closing: &str) -> i32 {
    text.map(|it| i32::from(opening.contains(it)) - i32::from(closing.contains(it))).sum()
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn comments_docstrings_and_empty_lines_are_dropped() {
        let wordy = "# Don't (\n\ndef f(n):  # it's \"n\"\n    \"\"\"Doubles.\n\n    # Twice.\"\"\"\n    \
                     return [n,  # one\n\n  n] \n";
        assert_eq!(without_comments(wordy), "def f(n):\n    return [n,\n  n]\n");
    }

    #[test]
    fn what_only_looks_like_a_comment_is_kept() {
        for source in [
            "x = '# one'\n",
            "x = '''a  \n\n# b'''\n",
            "x = [\n    'a'\n]\n",
            "x = \\\n    'a'\n",
            "x = f\"{marks[\"#\"]}\" + 'a'\n",
            "'a'\nx = __doc__\n",
        ] {
            assert_eq!(without_comments(source), source);
        }
    }
}
