//! What an exercise asks of a student, and each decision that depends on that.
//!
//! Other files ask these methods and never look at the task. Every match here names every task, so a
//! new one does not compile until it has answered them all. `parse` and `validate` match on the manifest's `Kind`.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use pegboard_sandbox::Entry;

use super::author::AuthorFile;
use super::question::Question;
use super::sql::Sql;
use super::{Exercise, Kind, Reading};
use crate::builtin::Builtin;

/// A `checker` judges the answers where several are right. With `draws`, the answer is a drawing.
pub(super) enum Task {
    Function {
        name: String,
        draws: bool,
        reference: Reference,
        checker: Option<AuthorFile>,
    },
    Program {
        reading: Reading,
        written: Vec<String>,
        reference: Reference,
        checker: Option<AuthorFile>,
    },
    Script {
        draws: bool,
        reference: AuthorFile,
    },
    Game {
        player: AuthorFile,
        reference: AuthorFile,
    },
    Question(Question),
    Sql(Sql),
    Untested,
}

/// What judges an answer.
pub(crate) enum Judge<'a> {
    /// The answer is Python, or becomes Python, and runs on the cases.
    Tests,
    Question(&'a Question),
    Sql(&'a Sql),
    Teacher,
}

/// Where the right answers come from.
pub(super) enum Reference {
    Builtin(&'static Builtin),
    Python(AuthorFile),
}

/// What the values of a case stand for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CaseForm {
    /// The arguments of the student's function, or of a game's `play`.
    Arguments,
    TypedLines,
    /// One text of statements.
    Script,
}

impl Exercise {
    pub(crate) fn judge(&self) -> Judge<'_> {
        match &self.task {
            Task::Function { .. }
            | Task::Program { .. }
            | Task::Script { .. }
            | Task::Game { .. } => Judge::Tests,
            Task::Question(question) => Judge::Question(question),
            Task::Sql(sql) => Judge::Sql(sql),
            Task::Untested => Judge::Teacher,
        }
    }

    /// Whether answers are run as Python on test cases. The methods below matter only if they are.
    pub(crate) fn tests_python(&self) -> bool {
        matches!(self.judge(), Judge::Tests)
    }

    pub(crate) fn case_form(&self) -> CaseForm {
        match self.task {
            Task::Function { .. } | Task::Game { .. } => CaseForm::Arguments,
            Task::Program { .. } | Task::Question(_) | Task::Untested => CaseForm::TypedLines,
            Task::Script { .. } | Task::Sql(_) => CaseForm::Script,
        }
    }

    pub(crate) fn has_scripts(&self) -> bool {
        self.case_form() == CaseForm::Script
    }

    /// How the sandbox runs the student's code on a case.
    pub(super) fn entry(&self) -> Entry<'_> {
        match &self.task {
            Task::Function { name, .. } => Entry::Function(name),
            Task::Program { .. }
            | Task::Game { .. }
            | Task::Question(_)
            | Task::Sql(_)
            | Task::Untested => Entry::Program,
            Task::Script { .. } => Entry::Script,
        }
    }

    /// The function that each case calls, if there is one.
    pub(crate) fn function(&self) -> Option<&str> {
        if let Entry::Function(name) = self.entry() { Some(name) } else { None }
    }

    /// Whether the tests use what the student's code defines. If not, they run it as a program.
    pub(crate) fn tests_definitions(&self) -> bool {
        self.entry() != Entry::Program
    }

    /// How the answer is read from the output or the drawing. `None` if it is neither printed nor drawn.
    pub(crate) fn reading(&self) -> Option<Reading> {
        match self.task {
            Task::Function { draws, .. } | Task::Script { draws, .. } => {
                draws.then_some(Reading::Drawing)
            }
            Task::Program { reading, .. } => Some(reading),
            Task::Game { .. } | Task::Question(_) | Task::Sql(_) | Task::Untested => None,
        }
    }

    pub fn draws(&self) -> bool {
        self.reading() == Some(Reading::Drawing)
    }

    /// The names of the files that a program writes and that are compared along with its output.
    pub(crate) fn written_files(&self) -> &[String] {
        match &self.task {
            Task::Program { written, .. } => written,
            Task::Function { .. }
            | Task::Script { .. }
            | Task::Game { .. }
            | Task::Question(_)
            | Task::Sql(_)
            | Task::Untested => &[],
        }
    }

    pub(super) fn reference_file(&self) -> Option<&AuthorFile> {
        match &self.task {
            Task::Function { reference, .. } | Task::Program { reference, .. } => match reference {
                Reference::Builtin(_) => None,
                Reference::Python(file) => Some(file),
            },
            Task::Script { reference, .. } | Task::Game { reference, .. } => Some(reference),
            Task::Question(_) | Task::Sql(_) | Task::Untested => None,
        }
    }

    pub(crate) fn builtin(&self) -> Option<&'static Builtin> {
        match &self.task {
            Task::Function { reference, .. } | Task::Program { reference, .. } => match reference {
                Reference::Builtin(builtin) => Some(*builtin),
                Reference::Python(_) => None,
            },
            Task::Script { .. }
            | Task::Game { .. }
            | Task::Question(_)
            | Task::Sql(_)
            | Task::Untested => None,
        }
    }

    pub(super) fn checker(&self) -> Option<&AuthorFile> {
        match &self.task {
            Task::Function { checker, .. } | Task::Program { checker, .. } => checker.as_ref(),
            Task::Script { .. }
            | Task::Game { .. }
            | Task::Question(_)
            | Task::Sql(_)
            | Task::Untested => None,
        }
    }

    pub(super) fn player(&self) -> Option<&AuthorFile> {
        match &self.task {
            Task::Game { player, .. } => Some(player),
            Task::Function { .. }
            | Task::Program { .. }
            | Task::Script { .. }
            | Task::Question(_)
            | Task::Sql(_)
            | Task::Untested => None,
        }
    }

    /// Whether a player judges the program. There are then no expected answers, and the program
    /// cannot be run on a case by itself.
    pub(crate) fn is_played(&self) -> bool {
        self.player().is_some()
    }

    /// The kind to put in the version's hash. `None` for functions and programs, which differ in having a function's name.
    pub(super) fn hashed_kind(&self) -> Option<Kind> {
        match self.task {
            Task::Function { .. } | Task::Program { .. } => None,
            Task::Script { .. } => Some(Kind::Script),
            Task::Game { .. } => Some(Kind::Game),
            Task::Question(_) | Task::Sql(_) | Task::Untested => Some(self.kind()),
        }
    }
}
