//! The kinds of exercise that an author can start from, each as a worked example or empty.

use clap::ValueEnum;
use pegboard_grader::{self as grader, Exercise, Language};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::school::content::embedded;
use crate::store::revisions::Files;

/// Each has a folder of its name among the examples.
#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ExerciseKind)]
pub(crate) enum Kind {
    /// A function that returns its answer, with drawn cases and a named mistake
    Function,
    /// A program that asks and prints, with a rule
    Program,
    /// A class, tested by scripts
    Class,
    /// Functions that read and write files, with given code
    File,
    /// A guessing game, judged by a player
    Game,
    /// A picture, drawn with turtle
    Drawing,
    /// A program in blocks
    Blocks,
    /// A question: what does this program print?
    Predict,
    /// A question: fill in a table of variables
    Trace,
    /// Lines to put in order
    Parsons,
    /// Code with gaps to fill in
    Blanks,
    /// A question with options to pick from
    Choice,
    /// A question whose answer is a number or a few words
    Short,
    /// An explanation, marked by a teacher
    Written,
    /// A query on a database
    Sql,
}

#[derive(rust_embed::Embed)]
#[folder = "server/src/school/authoring/examples"]
struct Examples;

impl Kind {
    pub(crate) fn of(exercise: &Exercise) -> Self {
        match (exercise.language(), exercise.kind()) {
            (Language::Blocks, _) => Self::Blocks,
            (Language::Parsons, _) => Self::Parsons,
            (Language::Blanks, _) => Self::Blanks,
            (Language::Sql, _) => Self::Sql,
            (_, grader::Kind::Predict) => Self::Predict,
            (_, grader::Kind::Trace) => Self::Trace,
            (_, grader::Kind::Short) => Self::Short,
            (_, grader::Kind::Choice) => Self::Choice,
            (_, grader::Kind::Written) => Self::Written,
            (_, grader::Kind::Game) => Self::Game,
            _ if exercise.draws() => Self::Drawing,
            _ if !exercise.shown_files().is_empty() => Self::File,
            (_, grader::Kind::Function) => Self::Function,
            (_, grader::Kind::Program) => Self::Program,
            (_, grader::Kind::Script) => Self::Class,
        }
    }

    /// As it is written in a request.
    pub(crate) fn name(self) -> String {
        self.to_possible_value().unwrap_or_default().get_name().into()
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Function => "Function",
            Self::Program => "Program",
            Self::Class => "Class or functions",
            Self::File => "Files",
            Self::Game => "Game",
            Self::Drawing => "Drawing",
            Self::Blocks => "Blocks",
            Self::Predict => "Predict",
            Self::Trace => "Trace",
            Self::Parsons => "Put in order",
            Self::Blanks => "Fill in",
            Self::Choice => "Multiple choice",
            Self::Short => "Short answer",
            Self::Written => "Written answer",
            Self::Sql => "SQL",
        }
    }

    pub(crate) fn example(self) -> Files {
        embedded::<Examples>(&format!("{}/", self.name()))
    }

    /// Nobody could write a game's player from nothing, so a game starts from its example.
    pub(super) fn empty(self) -> Files {
        const CODE: &[(&str, &str)] = &[("reference.py", ""), ("starter.py", "")];
        const PROGRAM: &[(&str, &str)] = &[("reference.py", "")];
        let (keys, others) = match self {
            Self::Game => return self.example(),
            Self::Function => ("kind = \"function\"\n", CODE),
            Self::Program => ("", CODE),
            Self::Class | Self::File => ("kind = \"script\"\n", CODE),
            Self::Drawing => (
                "answer = \"drawing\"\n",
                &[("reference.py", ""), ("starter.py", "import turtle\n")][..],
            ),
            Self::Blocks => (
                "language = \"blocks\"\nanswer = \"last-line\"\n",
                &[("reference.py", ""), ("starter.json", "{}")][..],
            ),
            Self::Predict => ("points = 2\nkind = \"predict\"\n", PROGRAM),
            Self::Trace => ("points = 4\nkind = \"trace\"\n", PROGRAM),
            Self::Short => ("points = 1\nkind = \"short\"\n", PROGRAM),
            Self::Choice => ("points = 1\nkind = \"choice\"\n", &[][..]),
            Self::Written => ("kind = \"written\"\n", &[][..]),
            Self::Parsons => ("points = 3\nlanguage = \"parsons\"\n", PROGRAM),
            Self::Blanks => ("points = 3\nlanguage = \"blanks\"\n", CODE),
            Self::Sql => (
                "points = 3\nlanguage = \"sql\"\n",
                &[("given.sql", ""), ("reference.sql", ""), ("starter.sql", "")][..],
            ),
        };
        let manifest = format!("format = 1\ntitle = \"\"\nstars = 1\n{keys}");
        let statement = match self {
            Self::Predict => "What does this program print?\n",
            Self::Trace => "Fill in the table with the values that the variables take.\n",
            _ => "",
        };
        let files = [("exercise.toml", &*manifest), ("statement.md", statement)];
        files.iter().chain(others).map(|(name, text)| ((*name).into(), (*text).into())).collect()
    }
}
