//! The kinds of exercise that an author can start from, each as a worked example or empty.

use clap::ValueEnum;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::school::content::embedded;
use crate::store::revisions::Files;

/// Each has a folder of its name among the examples.
#[derive(Clone, Copy, ValueEnum, Deserialize, ToSchema)]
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
}

#[derive(rust_embed::Embed)]
#[folder = "server/src/school/authoring/examples"]
struct Examples;

impl Kind {
    pub(crate) fn example(self) -> Files {
        let prefix = format!("{}/", self.to_possible_value().unwrap_or_default().get_name());
        embedded::<Examples>(&prefix)
    }

    /// Nobody could write a game's player from nothing, so a game starts from its example.
    pub(super) fn empty(self) -> Files {
        let (keys, starter) = match self {
            Self::Game => return self.example(),
            Self::Function => ("kind = \"function\"\n", ("starter.py", "")),
            Self::Program => ("", ("starter.py", "")),
            Self::Class | Self::File => ("kind = \"script\"\n", ("starter.py", "")),
            Self::Drawing => ("answer = \"drawing\"\n", ("starter.py", "import turtle\n")),
            Self::Blocks => {
                ("language = \"blocks\"\nanswer = \"last-line\"\n", ("starter.json", "{}"))
            }
        };
        let manifest = format!("format = 1\ntitle = \"\"\nstars = 1\n{keys}");
        let files =
            [("exercise.toml", &*manifest), ("statement.md", ""), ("reference.py", ""), starter];
        files.into_iter().map(|(name, text)| (name.into(), text.into())).collect()
    }
}
