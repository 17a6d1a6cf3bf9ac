//! Turns Moodle's own multiple-choice and short-answer questions into exercises.

use pegboard_grader::{Choice, MAX_POINTS};
use toml_edit::{Array, DocumentMut, value};

use super::xml::{Answer, Question};
use crate::school::authoring::form::{MANIFEST, set_options};

impl Answer {
    fn share(&self) -> f64 {
        self.fraction.trim().parse().unwrap_or(0.0)
    }
}

impl Question {
    pub(super) fn is_moodles_own(&self) -> bool {
        ["multichoice", "shortanswer"].contains(&&*self.moodle_type)
    }

    /// The short answers that it lists as wrong.
    pub(super) fn wrong_answers(&self) -> Vec<String> {
        let wrong =
            self.answer.iter().filter(|it| it.share() <= 0.0 && self.moodle_type == "shortanswer");
        wrong.map(|it| it.text.trim().into()).collect()
    }

    /// Its files apart from the task, or why Pegboard cannot mark it as Moodle does.
    pub(super) fn own_files(&self, title: &str) -> Result<Vec<(&'static str, String)>, String> {
        let mut manifest = DocumentMut::new();
        manifest["format"] = value(1);
        manifest["title"] = value(title);
        manifest["stars"] = value(1);
        let points = self.defaultgrade.trim().parse().unwrap_or(1.0f64).round();
        manifest["points"] = value(points.clamp(1.0, MAX_POINTS.into()) as i64);
        let is_off = |setting: &str| ["false", "0"].contains(&setting.trim());
        let takes_several = is_off(&self.single);
        let earning = Vec::from_iter(self.answer.iter().filter(|it| it.share() > 0.0));
        if earning.is_empty() {
            return Err("None of its answers earns anything.".into());
        }
        if !takes_several && earning.iter().any(|it| it.share() < 100.0) {
            return Err("One of its answers earns part of the marks.".into());
        }

        if self.moodle_type == "multichoice" {
            if !takes_several && earning.len() > 1 {
                return Err("It takes one option, but several are right.".into());
            }
            let option = |it: &Answer| {
                let hint =
                    plain(&it.feedback.format, &it.feedback.text).filter(|_| it.share() <= 0.0);
                Some(Choice {
                    text: plain(&it.format, &it.text)?,
                    right: it.share() > 0.0,
                    hint: hint.unwrap_or_default(),
                })
            };
            let options: Option<Vec<_>> = self.answer.iter().map(option).collect();
            manifest["kind"] = value("choice");
            if is_off(&self.shuffleanswers) {
                manifest["shuffle"] = value(false);
            }
            set_options(
                manifest.as_table_mut(),
                &options.ok_or("One of its options has a picture, a table or a formula in it.")?,
            );
            return Ok(vec![(MANIFEST, manifest.to_string())]);
        }
        if earning.iter().any(|it| it.text.replace("\\*", "").contains('*')) {
            return Err("One of its right answers has the wildcard *.".into());
        }
        manifest["kind"] = value("short");
        if self.usecase.trim() == "1" {
            manifest["ignore"] = value(Array::from_iter(["spacing"]));
        }
        let print = |it: &&Answer| {
            format!("print({})\n", serde_json::Value::from(it.text.trim().replace("\\*", "*")))
        };
        Ok(vec![
            (MANIFEST, manifest.to_string()),
            ("reference.py", earning.iter().map(print).collect()),
        ])
    }
}

/// HTML as plain text, with code in backticks. `None` if that would lose some of its meaning.
fn plain(format: &str, text: &str) -> Option<String> {
    if ["markdown", "plain_text"].contains(&format) {
        return Some(text.trim().into());
    }
    if ["<img", "<table", "<sup", "<sub", "<math"].iter().any(|tag| text.contains(tag)) {
        return None;
    }
    let marked = ammonia::Builder::empty()
        .add_tags(["code", "br", "p", "div", "pre"])
        .clean(text)
        .to_string();
    let tags = [
        ("<code>", "`"),
        ("</code>", "`"),
        ("<br>", "\n"),
        ("</p>", "\n"),
        ("</div>", "\n"),
        ("</pre>", "\n"),
    ];
    let dropped = ["<p>", "<div>", "<pre>"].map(|tag| (tag, ""));
    let entities = [("&nbsp;", " "), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    let all = tags.into_iter().chain(dropped).chain(entities);
    Some(all.fold(marked, |text, (old, new)| text.replace(old, new)).trim().into())
}
