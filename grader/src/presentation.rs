//! What a student is shown of a variant. Nothing else of a question reaches the browser before it is answered.

use pegboard_sandbox::Output;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde::Serialize;
use utoipa::ToSchema;

use crate::builtin::Random;
use crate::exercise::{Exercise, Judge, Kind};
use crate::fault::Fault;
use crate::grader::Grader;
use crate::report::{Example, Table};
use crate::sql;
use crate::submission::Language;

/// A field that does not apply to the exercise is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Presentation {
    pub kind: Kind,
    pub language: Language,
    /// The task, in Markdown.
    pub statement: String,
    /// What the editor holds at first.
    pub starter: String,
    /// The program to predict or to trace, or the one with the blanks.
    pub program: Option<String>,
    /// The lines that are typed into that program.
    pub inputs: Vec<String>,
    /// The variables of a trace table.
    pub watch: Option<Vec<String>>,
    /// Shuffled, unless their order matters.
    pub options: Option<Vec<String>>,
    /// Whether more than one option is to be picked.
    pub several: bool,
    /// The lines of a Parsons puzzle, shuffled and without their indentation.
    pub lines: Option<Vec<String>>,
    /// The locked code before, between and after the blanks.
    pub pieces: Option<Vec<String>>,
    /// The database of an SQL exercise.
    pub tables: Option<Vec<Table>>,
    /// The first few visible cases, with their right answers.
    pub examples: Vec<Example>,
}

impl Presentation {
    pub fn has_typed_lines(&self) -> bool {
        let is_typed = |turn: &Output| matches!(turn, Output::Typed { .. });
        self.examples
            .iter()
            .any(|it| matches!(it, Example::Run { output, .. } if output.iter().any(is_typed)))
    }

    /// Keeps only the pictures to draw, which are no answers that could be typed out.
    pub fn withhold_answers(&mut self) {
        self.examples.retain(|it| matches!(it, Example::Drawing { .. }));
    }
}

impl Exercise {
    /// `seed` shuffles the options and the lines. It has no `tables` or `examples`: [`Grader::present`] adds those.
    pub fn presentation(&self, seed: u64) -> Presentation {
        let (kind, language) = (self.kind(), self.language());
        let mut random = Random::seed_from_u64(seed);
        let mut options: Vec<_> =
            self.options().iter().map(|it| it.text.trim().to_owned()).collect();
        let refers_to_others = options.iter().any(|it| it.to_lowercase().contains("above"));
        if self.manifest.shuffle.unwrap_or(!refers_to_others) {
            options.shuffle(&mut random);
        }
        let pieces = (language == Language::Blanks).then(|| self.pieces());
        let program = self.shown_program().or(pieces.is_some().then(|| self.starter()));
        Presentation {
            kind,
            language,
            statement: self.statement().into(),
            starter: if pieces.is_some() { "" } else { self.starter() }.into(),
            program: program.map(Into::into),
            inputs: program.map_or(&[][..], |_| self.inputs()).into(),
            watch: (kind == Kind::Trace).then(|| self.watched().into()),
            options: (kind == Kind::Choice).then_some(options),
            several: self.options().iter().filter(|it| it.right).count() > 1,
            lines: (language == Language::Parsons).then(|| self.shuffled_lines(&mut random)),
            pieces: pieces.map(|all| all.into_iter().map(Into::into).collect()),
            tables: None,
            examples: Vec::new(),
        }
    }

    /// What [`Grader::present`] would give, if nothing has to be run for it.
    pub fn ready_presentation(&self, seed: u64) -> Option<Presentation> {
        let examples = self.ready_examples().filter(|_| self.language() != Language::Sql)?;
        Some(Presentation { examples, ..self.presentation(seed) })
    }

    /// The needed lines are never in their right order, unless they are all the same.
    fn shuffled_lines(&self, random: &mut Random) -> Vec<String> {
        let mut lines = self.lines();
        let distractors = self.manifest.distractors.as_ref().map_or(0, |it| it.len());
        let right = lines[..lines.len() - distractors].to_vec();
        for _ in 0..20 {
            lines.shuffle(random);
            let mut rest = lines.iter();
            if !right.iter().all(|line| rest.any(|it| it == line)) {
                break;
            }
        }
        lines
    }
}

impl Grader {
    pub fn present(&self, exercise: &Exercise, seed: u64) -> Result<Presentation, Fault> {
        let tables = match exercise.judge() {
            Judge::Sql(it) => Some(sql::shown_tables(it.database(&self.sandbox, exercise)?)),
            _ => None,
        };
        let examples = exercise.examples(&self.sandbox)?;
        Ok(Presentation { tables, examples, ..exercise.presentation(seed) })
    }
}
