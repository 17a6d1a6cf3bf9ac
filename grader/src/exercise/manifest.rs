//! The shape of `exercise.toml`. The comments on its fields are the JSON Schema's descriptions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cases::Call;
use super::located::Located;
use crate::builtin::Builtin;
use crate::hanoi::REFERENCES;
use crate::report::Verdict;
use crate::submission::Language;

pub(crate) const MANIFEST: &str = "exercise.toml";
pub(super) const FORMAT: u32 = 1;
pub(super) const MAX_DECIMALS: u8 = 15;
pub const MAX_POINTS: u16 = 1000;

/// The JSON Schema of `exercise.toml`, for editors.
pub fn manifest_schema() -> String {
    format!("{:#}", schemars::schema_for!(Manifest).as_value())
}

/// A Pegboard exercise.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    /// The version of this format.
    #[schemars(range(min = 1, max = FORMAT))]
    #[expect(dead_code, reason = "it is read first, on its own")]
    format: u32,
    pub(crate) title: Located<String>,
    /// One line for the home page.
    #[serde(default)]
    pub(crate) summary: String,
    #[schemars(range(min = 1, max = 3))]
    pub(crate) stars: Located<u8>,
    /// What it is worth in marks, totals and exports. By default 100, or the sum of the rubric if there are no tests.
    #[schemars(range(min = 1, max = MAX_POINTS))]
    pub(crate) points: Option<Located<u16>>,
    /// What a teacher marks by hand. Its points come out of `points`, and the tests earn the rest.
    #[serde(default)]
    #[schemars(extend("default" = []))]
    pub(crate) rubric: Vec<Located<Criterion>>,
    /// How many answers to one variant can earn marks. By default 1 for a choice, 3 for other questions, and any number for code.
    #[schemars(range(min = 1))]
    pub(crate) tries: Option<Located<u16>>,
    /// What it is about, in your own words.
    #[serde(default)]
    pub(crate) topics: Vec<String>,
    /// Python expressions, with the names of `random`, that are drawn for each student. `{{name}}` becomes the value.
    #[schemars(with = "Option<std::collections::BTreeMap<String, String>>")]
    pub(crate) values: Option<Located<toml::Table>>,
    #[serde(default)]
    pub(crate) language: Language,
    /// By default a function if `function` is given, and else a program.
    pub(crate) kind: Option<Located<Kind>>,
    /// For a choice.
    pub(crate) options: Option<Located<Vec<Choice>>>,
    /// Whether each student gets the options in another order. By default they do, unless one has the word "above".
    pub(crate) shuffle: Option<bool>,
    /// For a trace, the variables that have a column.
    pub(crate) watch: Option<Located<Vec<String>>>,
    /// The lines that are typed into the program of a question.
    pub(crate) inputs: Option<Located<Vec<String>>>,
    /// For a Parsons puzzle, lines that are offered but not needed.
    pub(crate) distractors: Option<Located<Vec<String>>>,
    /// The function that students write.
    pub(crate) function: Option<Located<String>>,
    /// A built-in reference, such as "hanoi.peg_of". Without it, `reference.py` gives the answers.
    pub(crate) reference: Option<Located<String>>,
    /// Which part of a program's output is its answer, or "drawing". By default, all of it.
    pub(crate) answer: Option<Located<Reading>>,
    /// The words of which a program says one as its answer, such as ["safe", "crash"]. Its other words do not count.
    pub(crate) words: Option<Located<Vec<String>>>,
    /// Numbers have to agree to this many decimal places, whatever their size.
    #[schemars(range(max = MAX_DECIMALS))]
    pub(crate) decimals: Option<Located<u8>>,
    /// How far a number may be from the right one: absolutely up to 1, and relatively above. With 0,
    /// even the last digits of a float count.
    pub(crate) tolerance: Option<Located<f64>>,
    /// Differences that do not count.
    #[serde(default)]
    pub(crate) ignore: Vec<Ignored>,
    /// The files that a program writes which are compared too, as printed text is.
    pub(crate) written: Option<Located<Vec<String>>>,
    #[serde(default)]
    pub(crate) rules: Rules,
    /// Markdown. A student opens them one at a time, in this order.
    #[serde(default)]
    pub(crate) hints: Vec<String>,
    pub(crate) limits: Option<Located<Limits>>,
    /// From easy to hard.
    #[serde(default)]
    #[schemars(extend("default" = []))]
    pub(crate) groups: Vec<Located<Group>>,
    #[serde(default)]
    pub(crate) feedback: Feedback,
    pub(crate) curve: Option<Located<CurvePlan>>,
    #[serde(default)]
    pub(crate) mistakes: Vec<Located<Mistake>>,
}

impl Manifest {
    pub(super) fn kind(&self) -> Kind {
        let usual = Kind::usual(self.function.is_some(), self.language);
        *self.kind.as_deref().unwrap_or(&usual)
    }

    /// Whether only a teacher marks it.
    pub(super) fn is_untested(&self) -> bool {
        let is_open = self.groups.is_empty() && !self.rubric.is_empty();
        self.kind() == Kind::Written || is_open && !self.kind().is_question()
    }

    /// The texts in which `{{name}}` stands for a value.
    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let options = self.options.iter_mut().flat_map(|it| it.0.get_mut());
        let lists = [&mut self.inputs, &mut self.distractors].into_iter().flatten();
        let mistakes = self.mistakes.iter_mut().map(|it| &mut it.0.get_mut().hint);
        let options = options.flat_map(|it| [&mut it.text, &mut it.hint]);
        let rubric = self.rubric.iter_mut().map(|it| &mut it.0.get_mut().name);
        let lists = lists.flat_map(|it| it.0.get_mut()).chain(&mut self.hints);
        options.chain(lists).chain(mistakes).chain(rubric)
    }

    pub(super) fn function(&self) -> Option<&str> {
        self.function.as_deref().map(String::as_str)
    }

    pub(super) fn reading(&self) -> Reading {
        *self.answer.as_deref().unwrap_or(&Reading::Output)
    }

    pub(super) fn builtin(&self) -> Option<&'static Builtin> {
        let name = self.reference.as_ref()?.as_str();
        REFERENCES.iter().find(|builtin| builtin.name == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A case is the arguments of one call.
    Function,
    /// A case is the lines that are typed.
    Program,
    /// A case is a string of statements, which run after the student's code.
    Script,
    /// A case is the arguments of `play` in `player.py`, which talks to the student's program.
    Game,
    /// Students type what `reference.py` prints.
    Predict,
    /// Students fill in the values that the variables of `reference.py` take.
    Trace,
    /// Students type a number or a few words. Each line that `reference.py` prints is a right answer.
    Short,
    /// Students pick among `options`.
    Choice,
    /// Students write any text, which a teacher marks.
    Written,
}

impl Kind {
    /// The kind of an exercise whose manifest names none.
    pub fn usual(has_function: bool, language: Language) -> Self {
        match language {
            Language::Sql => Self::Script,
            _ if has_function => Self::Function,
            _ => Self::Program,
        }
    }

    /// Whether the answer is something other than code.
    pub fn is_question(self) -> bool {
        match self {
            Self::Function | Self::Program | Self::Script | Self::Game => false,
            Self::Predict | Self::Trace | Self::Short | Self::Choice | Self::Written => true,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields, expecting = "an option, such as { text = \"4\", right = true }")]
pub struct Choice {
    /// Backticks mark code.
    pub text: String,
    #[serde(default)]
    pub right: bool,
    /// Shown to a student who picks it and is wrong.
    #[serde(default)]
    pub hint: String,
}

/// A row of a rubric.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub name: String,
    pub points: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ignored {
    /// Capital letters.
    Case,
    /// Empty lines and spaces, except for a gap between two letters or two digits.
    Spacing,
    /// Marks between words, such as commas and full stops.
    Punctuation,
    /// The order of a list's items, or of the lines.
    Order,
    /// Where a drawing lies, and whether it is turned or mirrored.
    Placement,
    /// A printed number that only repeats one that was typed.
    Inputs,
}

/// Names and attributes ("sorted", "sort"), imports ("import math") and constructs ("while").
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    /// What the student's code may not use.
    #[serde(default)]
    pub(crate) forbid: Vec<Located<String>>,
    /// What it must use.
    #[serde(default)]
    pub(crate) require: Vec<Located<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reading {
    /// Every line, without spaces at their ends or empty lines at the end.
    Output,
    /// The last line that is not empty.
    LastLine,
    /// The last number that is printed.
    LastNumber,
    /// All the numbers that are printed, in order, in any words.
    Numbers,
    /// What turtles drew. This is for functions and scripts too.
    Drawing,
}

/// Fuel, in millions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    /// For one case.
    pub(crate) call: Option<u32>,
    /// For all the hidden cases together.
    pub(crate) total: Option<u32>,
}

/// A list holds a case's arguments, and anything else is its only one.
type Listed = Vec<toml::Value>;

/// Cases that earn a share of the score.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Group {
    pub(crate) name: String,
    /// Whether students see only the number of cases that passed.
    #[serde(default = "yes")]
    pub(crate) hidden: bool,
    /// Its share of the score. A group of weight 0 earns nothing, but the score is 0 while it fails.
    #[serde(default = "one")]
    pub(crate) weight: u16,
    /// Whether the weight is shared among the cases. If not, it is earned only when all of them pass.
    #[serde(default)]
    pub(crate) partial: bool,
    /// For each case, a list of a function's arguments or of the lines that are typed, or a script.
    #[serde(default)]
    #[schemars(with = "Vec<serde_json::Value>")]
    pub(crate) cases: Listed,
    /// Further cases of a function, as Python writes them: "area((0, 0), None)".
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(crate) calls: Vec<Located<Call>>,
    /// A function in `cases.py`, or a generator of the built-in reference, that adds cases.
    pub(crate) generate: Option<String>,
    /// A folder of the exercise that takes the place of `files/` for this group.
    pub(crate) files: Option<String>,
}

/// Cases that may be shown to students.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Feedback {
    /// Small cases, smallest first. The first that fails is the counterexample.
    pub(crate) small: Option<Located<Cases>>,
    /// Further cases, on which mistakes differ from each other and from a right answer.
    pub(crate) probes: Option<Located<Cases>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cases {
    #[serde(default)]
    #[schemars(with = "Vec<serde_json::Value>")]
    pub(crate) cases: Listed,
    pub(crate) generate: Option<String>,
}

/// The work curve. `of_size` in `cases.py`, or the built-in reference, gives each size's case.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CurvePlan {
    /// What the sizes count, in the plural.
    pub(crate) unit: String,
    /// The first size and the last.
    pub(crate) sizes: [u32; 2],
    /// The name of the solution to compare with.
    pub(crate) solution: String,
}

/// A typical wrong answer: `mistakes/NAME.py`, and any `mistakes/NAME.OTHER.py`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mistake {
    pub(crate) name: String,
    /// A few words for the teacher.
    pub(crate) title: String,
    /// The verdict that its programs must get.
    #[serde(default = "wrong_answer")]
    pub(crate) verdict: Verdict,
    /// Shown to every student whose code behaves like it. Backticks mark code.
    pub(crate) hint: String,
}

fn yes() -> bool {
    true
}

fn one() -> u16 {
    1
}

fn wrong_answer() -> Verdict {
    Verdict::WrongAnswer
}
