//! The parts of a Moodle XML export that bear on the questions that can be imported.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use crate::limits::XML_TAGS;
use crate::school::{Error, Result};

#[derive(Deserialize)]
struct Quiz {
    #[serde(default)]
    question: Vec<Question>,
}

/// Moodle exports a field as empty if the question inherits it from its type.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Question {
    #[serde(rename = "@type")]
    pub(super) moodle_type: String,
    pub(super) category: Text,
    pub(super) name: Text,
    pub(super) questiontext: Text,
    pub(super) coderunnertype: String,
    pub(super) prototypetype: String,
    pub(super) allornothing: String,
    pub(super) precheck: String,
    pub(super) answerpreload: String,
    /// Other types of question have several.
    pub(super) answer: Vec<Answer>,
    pub(super) template: String,
    /// Before CodeRunner 3.1, these two were the template.
    pub(super) pertesttemplate: String,
    pub(super) combinatortemplate: String,
    pub(super) twigall: String,
    pub(super) grader: String,
    pub(super) uiplugin: String,
    pub(super) attachmentsrequired: String,
    pub(super) testcases: Tests,
    /// The rest are for Moodle's own types of question.
    pub(super) defaultgrade: String,
    pub(super) single: String,
    pub(super) shuffleanswers: String,
    pub(super) usecase: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Answer {
    #[serde(rename = "$text")]
    pub(super) source: String,
    /// The percentage of the marks that it earns.
    #[serde(rename = "@fraction")]
    pub(super) fraction: String,
    #[serde(rename = "@format")]
    pub(super) format: String,
    pub(super) text: String,
    pub(super) feedback: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Text {
    #[serde(rename = "@format")]
    pub(super) format: String,
    pub(super) text: String,
    pub(super) file: Vec<File>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tests {
    pub(super) testcase: Vec<Test>,
    /// The support files.
    pub(super) file: Vec<File>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Test {
    #[serde(rename = "@testtype")]
    pub(super) testtype: String,
    #[serde(rename = "@useasexample")]
    useasexample: String,
    /// Old exports have this in place of `display`.
    #[serde(rename = "@hidden")]
    hidden: String,
    #[serde(rename = "@mark")]
    pub(super) mark: String,
    pub(super) testcode: Text,
    pub(super) stdin: Text,
    #[serde(alias = "output")]
    pub(super) expected: Text,
    display: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct File {
    #[serde(rename = "@name")]
    pub(super) name: String,
    #[serde(rename = "$text")]
    base64: String,
}

pub(super) fn questions(export: &[u8]) -> Result<Vec<Question>> {
    let unreadable = |cause: String| {
        Error::Invalid(format!(
            "This cannot be read as Moodle XML: {cause:.200}. Export it from Moodle’s question bank."
        ))
    };
    let text = str::from_utf8(export).map_err(|_| unreadable("it is not UTF-8 text".into()))?;
    if text.matches('<').count() > XML_TAGS {
        return Err(Error::TooLarge(format!(
            "This export has over {XML_TAGS} tags. Export one category at a time."
        )));
    }
    let Quiz { question } =
        quick_xml::de::from_str(text).map_err(|it| unreadable(it.to_string()))?;
    if question.iter().all(Question::is_category) {
        return Err(unreadable("it holds no questions".into()));
    }
    Ok(question)
}

impl Question {
    /// A category entry is not a question: it names the category of the questions after it.
    pub(super) fn is_category(&self) -> bool {
        self.moodle_type == "category"
    }

    pub(super) fn source(&self) -> &str {
        self.answer.first().map_or("", |answer| &answer.source)
    }
}

impl Test {
    pub(super) fn is_example(&self) -> bool {
        self.useasexample == "1"
    }

    /// Whether the test is hidden from a student who fails it.
    pub(super) fn is_hidden(&self) -> bool {
        let is_hidden = match self.display.text.trim() {
            "" => self.hidden == "1",
            display => ["HIDE", "HIDE_IF_FAIL"].contains(&display),
        };
        is_hidden && !self.is_example()
    }

    pub(super) fn inputs(&self) -> Vec<String> {
        self.stdin.text.lines().map(str::to_owned).collect()
    }
}

impl File {
    pub(super) fn content(&self) -> Result<Vec<u8>, String> {
        let decoded = BASE64_STANDARD.decode(self.base64.split_whitespace().collect::<String>());
        decoded.map_err(|_| format!("Its file {} is damaged.", self.name))
    }
}
