//! Turns one CodeRunner question into the files of an exercise.

use std::fmt::Write;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Table, Value, value};

use super::xml::{Question, Test, Text};
use crate::school::authoring::form::MANIFEST;
use crate::school::pictures::media_type;
use crate::store::revisions::Files;

/// The most groups that a manifest may have.
const MAX_GROUPS: usize = 20;

impl Question {
    /// Why Pegboard cannot mark it as CodeRunner does, if it cannot.
    pub(super) fn obstacle(&self) -> Option<String> {
        if self.is_moodles_own() {
            return self.own_files("").err();
        }
        let is_set = |field: &str| !["", "0", "{}", "[]"].contains(&field.trim());
        let kind = self.coderunnertype.trim();
        let grader = self.grader.trim();
        let plugin = self.uiplugin.trim();
        let templates = [&self.template, &self.pertesttemplate, &self.combinatortemplate];
        let texts =
            self.testcases.testcase.iter().flat_map(|it| [&it.testcode, &it.stdin, &it.expected]);
        let mut texts =
            texts.chain([&self.questiontext]).map(|it| &*it.text).chain([self.source()]);
        let has_twig =
            is_set(&self.twigall) && texts.any(|it| it.contains("{{") || it.contains("{%"));
        let reason = if self.moodle_type != "coderunner" {
            format!(
                "Its type is {}. Only CodeRunner, multichoice and shortanswer can be carried over.",
                self.moodle_type
            )
        } else if is_set(&self.prototypetype) {
            "It is a prototype, which defines a type of question.".into()
        } else if !["python3", "python3_w_input"].contains(&&*kind.to_lowercase()) {
            format!("Its type is {kind}. Only python3 and python3_w_input can be carried over.")
        } else if templates.iter().any(|it| !it.trim().is_empty()) {
            "It has a template of its own, which decides how it is tested.".into()
        } else if has_twig {
            "It is filled in by Twig, from template parameters.".into()
        } else if !["", "EqualityGrader", "NearEqualityGrader"].contains(&grader) {
            format!(
                "It is marked by the {grader}. Only exact and nearly exact matches can be carried over."
            )
        } else if !["", "ace", "none"].contains(&&*plugin.to_lowercase()) {
            format!("Students answer it with the {plugin} plugin, and not in a plain editor.")
        } else if is_set(&self.attachmentsrequired) {
            "Students have to attach files to their answer.".into()
        } else if self.tests().is_empty() {
            "It has no tests.".into()
        } else {
            return None;
        };
        Some(reason)
    }

    /// The tests, except those that only CodeRunner's Precheck button runs.
    pub(super) fn tests(&self) -> Vec<&Test> {
        let is_marked = |test: &&Test| self.precheck.trim() != "3" || test.testtype != "1";
        self.testcases.testcase.iter().filter(is_marked).collect()
    }

    /// If no test has code, the answer is a whole program and the tests only give it input.
    pub(super) fn has_test_code(&self) -> bool {
        self.tests().iter().any(|test| !test.testcode.text.trim().is_empty())
    }

    pub(super) fn ignores_layout(&self) -> bool {
        self.grader.trim() == "NearEqualityGrader"
    }

    pub(super) fn files(&self, title: &str) -> Result<Files, String> {
        let mut texts = match self.is_moodles_own() {
            true => self.own_files(title)?,
            false => vec![
                (MANIFEST, self.manifest(title)),
                ("reference.py", self.source().into()),
                ("starter.py", self.answerpreload.clone()),
            ],
        };
        texts.push(("statement.md", self.statement()));
        let mut files: Files =
            texts.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
        for picture in self.questiontext.file.iter().filter(|it| media_type(&it.name).is_some()) {
            files.insert(picture.name.clone(), picture.content()?);
        }
        for file in &self.testcases.file {
            files.insert(format!("files/{}", file.name), file.content()?);
        }
        Ok(files)
    }

    fn manifest(&self, title: &str) -> String {
        let mut manifest = DocumentMut::new();
        manifest["format"] = value(1);
        manifest["title"] = value(title);
        manifest["stars"] = value(1);
        if self.has_test_code() {
            manifest["kind"] = value("script");
        }
        if self.ignores_layout() {
            manifest["ignore"] = value(Array::from_iter(["case", "spacing"]));
        }
        manifest["groups"] = ArrayOfTables::from_iter(self.groups()).into();
        manifest.to_string()
    }

    /// A group earns its weight only if all of it passes, so a test that earns its own marks gets its own group.
    fn groups(&self) -> Vec<Table> {
        let tests = self.tests();
        let hundredths =
            |test: &Test| (test.mark.trim().parse().unwrap_or(1.0f64) * 100.0).round() as i64;
        let is_all_or_nothing = self.allornothing.trim() != "0";
        if !is_all_or_nothing && tests.len() <= MAX_GROUPS {
            // A weight of 0 would make the test a condition of any mark.
            let each = tests.iter().zip(1..).map(|(it, number)| {
                self.group(&format!("Test {number}"), &[it], hundredths(it).max(1))
            });
            return each.collect();
        }
        let (hidden, shown): (Vec<&Test>, Vec<&Test>) =
            tests.into_iter().partition(|it| it.is_hidden());
        let weight = |tests: &[&Test], earns: bool| match is_all_or_nothing {
            true => earns.into(),
            false => tests.iter().map(|it| hundredths(it)).sum::<i64>().max(1),
        };
        let both = [("Examples", &shown, hidden.is_empty()), ("Hidden tests", &hidden, true)];
        let filled = both.into_iter().filter(|(_, tests, _)| !tests.is_empty());
        filled.map(|(name, tests, earns)| self.group(name, tests, weight(tests, earns))).collect()
    }

    fn group(&self, name: &str, tests: &[&Test], weight: i64) -> Table {
        let mut cases = Array::new();
        for test in tests {
            // Without an answer, these comments are all that is left of what was expected.
            let expected = test.expected.text.lines().filter(|_| self.source().trim().is_empty());
            let comments: String =
                expected.map(|it| format!("\n  # {}", it.replace(char::is_control, " "))).collect();
            cases.push_formatted(self.case(test).decorated(format!("{comments}\n  "), ""));
        }
        cases.set_trailing("\n");
        cases.set_trailing_comma(true);
        let mut group = Table::new();
        group["name"] = value(name);
        group["hidden"] = value(tests.iter().any(|it| it.is_hidden()));
        group["weight"] = value(weight.min(u16::MAX.into()));
        group["cases"] = value(cases);
        group
    }

    fn case(&self, test: &Test) -> Value {
        if !self.has_test_code() {
            return Array::from_iter(test.inputs()).into();
        }
        test.script().into()
    }

    /// CodeRunner shows its examples under the question.
    fn statement(&self) -> String {
        let mut statement = markdown(&self.questiontext) + "\n";
        let examples = self.tests().into_iter().filter(|test| test.is_example());
        for (test, number) in examples.zip(1..) {
            let _ = write!(statement, "\n## Example {number}\n");
            let parts = [&test.testcode, &test.stdin, &test.expected].map(|it| it.text.trim_end());
            let labelled = ["Test", "Input", "Result"].into_iter().zip(parts);
            for (label, text) in labelled.filter(|(_, text)| !text.is_empty()) {
                let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest.max(2) + 1);
                let _ = write!(statement, "\n{label}:\n\n{fence}\n{text}\n{fence}\n");
            }
        }
        statement
    }
}

impl Test {
    /// The test's code, after a line that puts the test's input on stdin.
    pub(super) fn script(&self) -> String {
        let typed: String = self.inputs().iter().map(|line| format!("{line}\n")).collect();
        let typing = (!typed.is_empty()).then(|| {
            format!("import io, sys; sys.stdin = io.StringIO({})", serde_json::Value::from(typed))
        });
        let code =
            Some(self.testcode.text.trim_end()).filter(|it| !it.is_empty()).unwrap_or("pass");
        let script = typing.map_or_else(|| code.to_owned(), |typing| format!("{typing}\n{code}"));
        if script.contains('\n') { script + "\n" } else { script }
    }
}

/// HTML stays HTML, because Markdown has no `<sup>`. Empty lines are escaped, as one would end the HTML block.
fn markdown(question: &Text) -> String {
    let text = question.text.replace("@@PLUGINFILE@@/", "");
    let html = match &*question.format {
        "markdown" => return text,
        "plain_text" => ammonia::clean_text(&text).replace("&#32;", " ").replace("&#10;", "<br>\n"),
        _ => ammonia::Builder::default().add_url_schemes(["data"]).clean(&text).to_string(),
    };
    let escaped =
        |line: &str| if line.trim().is_empty() { "&#10;".into() } else { format!("\n{line}") };
    format!("<div>{}\n</div>", html.trim().lines().map(escaped).collect::<String>())
}
