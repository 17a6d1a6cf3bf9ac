//! The rules for points, values, questions, puzzles and SQL.

use std::collections::BTreeSet;

use ruff_python_ast::Expr;

use super::Validator;
use crate::code;
use crate::exercise::rules::is_identifier;
use crate::exercise::sql;
use crate::exercise::{Exercise, GAP, Judge, Kind, MANIFEST, MAX_POINTS, REFERENCE};
use crate::submission::Language;

const MAX_VALUES: usize = 30;
const MAX_OPTIONS: usize = 20;
const MAX_WATCHED: usize = 8;
const MAX_LINES: usize = 60;

impl Validator<'_> {
    pub(super) fn worth(&mut self) {
        let exercise @ Exercise { manifest, .. } = self.exercise;
        let (points, by_hand) = (exercise.points().unwrap_or(100), exercise.rubric_points());
        for row in &manifest.rubric {
            let rule = "each row of the rubric needs a name, and at least 1 point";
            self.require(!row.name.trim().is_empty() && row.points > 0, row, rule);
        }
        let rule = if exercise.is_untested() && by_hand != points {
            format!(
                "the rubric adds up to {by_hand}, and nothing else can earn points, so points must be that"
            )
        } else if !exercise.is_untested() && by_hand >= points && by_hand > 0 {
            format!(
                "the rubric takes {by_hand} of the {points} points, which leaves none for the tests"
            )
        } else if !(1..=MAX_POINTS).contains(&points) && (by_hand > 0 || !exercise.is_untested()) {
            format!("points must be from 1 to {MAX_POINTS}")
        } else {
            String::new()
        };
        match (&manifest.points, manifest.rubric.first()) {
            (_, None) if exercise.is_untested() => {
                self.require_of_file(
                    false,
                    MANIFEST,
                    "a written answer needs a rubric; add what earns points",
                );
            }
            (Some(at), _) => self.require(rule.is_empty(), at, rule),
            (None, Some(at)) => self.require(rule.is_empty(), at, rule),
            (None, None) => {}
        }
        if let Some(tries) = &manifest.tries {
            self.require(**tries > 0, tries, "tries must be at least 1");
            let rule = "a teacher marks the latest answer, so there is no limit on tries";
            self.require(!exercise.is_untested(), tries, rule);
        }
    }

    /// Reports a `{{name}}` that students would see as it is.
    fn placeholders(&mut self) {
        let exercise = self.exercise;
        let options = exercise
            .options()
            .iter()
            .map(|it| &it.text)
            .chain(exercise.rubric().map(|it| &it.name));
        for (file, text) in
            options.map(|it| (MANIFEST, &**it)).chain([("statement.md", exercise.statement())])
        {
            let is_unknown = |name: &&str| {
                is_identifier(name) && exercise.expressions().iter().all(|it| it.0 != *name)
            };
            // In an f-string, double braces are Python's own.
            let lines = text.lines().filter(|line| !line.contains("f\"") && !line.contains("f'"));
            let inside = lines
                .flat_map(|line| line.split("{{").skip(1))
                .filter_map(|it| it.split_once("}}"));
            if let Some(name) = inside.map(|it| it.0.trim()).find(is_unknown) {
                self.require_of_file(
                    false,
                    file,
                    format!("has {{{{{name}}}}}, but there is no value called {name}"),
                );
            }
        }
    }

    pub(super) fn values(&mut self) {
        if self.exercise.manifest.values.is_some() || self.exercise.kind().is_question() {
            self.placeholders();
        }
        let Some(values) = &self.exercise.manifest.values else { return };
        self.require(
            values.len() <= MAX_VALUES,
            values,
            format!("there may be at most {MAX_VALUES} values"),
        );
        for (name, expression) in values.iter() {
            let rule = format!(
                "{name:?} cannot be the name of a value; use a name that Python would take"
            );
            self.require(is_identifier(name), values, rule);
            let rule =
                format!("the value {name} needs Python in quotes, such as \"randint(3, 9)\"");
            self.require(expression.as_str().is_some_and(|it| !it.trim().is_empty()), values, rule);
        }
    }

    /// Reports a key that this kind of exercise would ignore.
    pub(super) fn keys_of_kinds(&mut self) {
        let exercise @ Exercise { manifest, .. } = self.exercise;
        let kind = exercise.kind();
        let has_program = matches!(kind, Kind::Predict | Kind::Trace | Kind::Short);
        for (list, is_used, rule) in [
            (&manifest.watch, kind == Kind::Trace, "watch is for kind = \"trace\""),
            (&manifest.inputs, has_program, "inputs is for a predict, trace or short question"),
            (
                &manifest.distractors,
                manifest.language == Language::Parsons,
                "distractors is for language = \"parsons\"",
            ),
        ] {
            list.iter().for_each(|at| self.require(is_used, at, rule));
        }
        if let Some(at) = &manifest.options {
            self.require(kind == Kind::Choice, at, "options is for kind = \"choice\"");
        }
        if let Some(at) = &manifest.kind {
            let rule = "a question has no language";
            self.require(!kind.is_question() || manifest.language == Language::Python, at, rule);
            self.require(manifest.language != Language::Sql, at, "an SQL exercise has no kind");
        }
    }

    pub(super) fn puzzle(&mut self) {
        let exercise @ Exercise { manifest, .. } = self.exercise;
        if manifest.language == Language::Blanks {
            let rule = format!("has no gap; write {GAP} wherever students fill something in");
            self.require_of_file(exercise.starter().contains(GAP), "starter.py", rule);
        }
        if manifest.language == Language::Parsons {
            let program = code::without_comments(&exercise.right_program().unwrap_or_default());
            let has_long_text = code::with_tree(&program, |tree| {
                let is_text = |it: &Expr| it.is_string_literal_expr() || it.is_f_string_expr();
                tree.expressions
                    .iter()
                    .any(|it| is_text(it.node) && tree.line(it.node) != tree.last_line(it.node))
            });
            let rule =
                "has a text over several lines, which indenting would change; write it on one line";
            self.require_of_file(!has_long_text, REFERENCE, rule);
            let rule = format!("a puzzle needs from 2 to {MAX_LINES} lines, with its distractors");
            self.require_of_file(
                (2..=MAX_LINES).contains(&exercise.lines().len()),
                REFERENCE,
                rule,
            );
        }
        if let Some(at) = &manifest.distractors {
            let is_a_line = |it: &String| it.trim().lines().count() == 1;
            self.require(at.iter().all(is_a_line), at, "each distractor is one line");
        }
    }

    pub(super) fn without_python_tests(&mut self) {
        let exercise @ Exercise { manifest, .. } = self.exercise;
        let is_sql = matches!(exercise.judge(), Judge::Sql(_));
        let unused = [
            ("groups", !manifest.groups.is_empty() && !is_sql),
            ("function", manifest.function.is_some() && !exercise.is_untested()),
            ("reference", manifest.reference.is_some()),
            ("answer", manifest.answer.is_some() && !exercise.is_untested()),
            ("rules", exercise.written_rules().next().is_some()),
            ("curve", manifest.curve.is_some()),
            ("mistakes", !manifest.mistakes.is_empty() && !is_sql),
            ("words", manifest.words.is_some()),
        ];
        for (key, is_given) in unused {
            let rule =
                format!("{key} is for code that is tested in Python, and would do nothing here");
            self.require_of_file(!is_given, MANIFEST, rule);
        }
        match exercise.kind() {
            _ if is_sql => self.sql(),
            Kind::Choice => self.options(),
            Kind::Trace => self.watch(),
            _ => {}
        }
        if matches!(exercise.judge(), Judge::Question(it) if it.program().is_some()) {
            self.require_of_file(
                self.folder.files.contains_key(REFERENCE),
                REFERENCE,
                "is missing",
            );
        }
    }

    fn sql(&mut self) {
        for group in &self.exercise.manifest.groups {
            let rule = "a group of an SQL exercise lists its cases, and has no generate or files";
            self.require(group.generate.is_none() && group.files.is_none(), group, rule);
        }
        if !self.exercise.manifest.groups.is_empty() {
            self.groups();
        }
        self.mistakes();
        self.require_of_file(self.folder.files.contains_key(sql::GIVEN), sql::GIVEN, "is missing");
    }

    fn options(&mut self) {
        let counted = format!("a choice needs from 2 to {MAX_OPTIONS} options");
        let Some(at) = &self.exercise.manifest.options else {
            return self.require_of_file(false, MANIFEST, counted);
        };
        self.require((2..=MAX_OPTIONS).contains(&at.len()), at, counted);
        self.require(at.iter().any(|it| it.right), at, "no option is marked as right");
        let mut seen = BTreeSet::new();
        for text in at.iter().map(|it| it.text.trim()) {
            self.require(!text.is_empty(), at, "an option has no text");
            self.require(seen.insert(text), at, format!("two options are both {text:?}"));
        }
    }

    fn watch(&mut self) {
        let rule = format!(
            "watch must name from 1 to {MAX_WATCHED} different variables, each by its name alone, with no [ ]"
        );
        let names = self.exercise.watched();
        let holds = (1..=MAX_WATCHED).contains(&names.len())
            && names.iter().all(|it| is_identifier(it))
            && BTreeSet::from_iter(names).len() == names.len();
        match &self.exercise.manifest.watch {
            Some(at) => self.require(holds, at, rule),
            None => self.require_of_file(holds, MANIFEST, rule),
        }
    }
}
