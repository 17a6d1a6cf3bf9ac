//! Draws a variant of an exercise, and works out its right answer.

use std::sync::Arc;

use serde_json::json;

use super::Grader;
use crate::exercise::{Drawn, Exercise, Judge, seed_for};
use crate::fault::Fault;
use crate::submission::Language;

/// `check` cannot try every variant. One that is broken is drawn again, up to this many times.
const DRAWS: u32 = 20;

impl Grader {
    /// The variant that `seed` draws, or `None` if the exercise has no values to fill in. What is in `kept` is not
    /// drawn again, so an attempt keeps its values when the exercise is edited.
    pub fn variant(
        &self,
        exercise: &Exercise,
        seed: u64,
        kept: &Drawn,
    ) -> Result<Option<Arc<Exercise>>, Fault> {
        let draw = |seed| {
            let variant = exercise.variant(&self.sandbox, seed, kept)?;
            variant
                .as_ref()
                .map(|it| self.work_out(it).map_err(|fault| it.with_values(fault)))
                .transpose()?;
            Ok(variant)
        };
        let mut outcome = draw(seed);
        for again in 1..DRAWS {
            if matches!(outcome, Err(Fault::Exercise(_))) && kept.is_empty() {
                outcome = draw(seed_for(seed, &again.to_string()));
            }
        }
        outcome
    }

    /// Works out the right answer to a question or to SQL, and keeps it.
    pub(crate) fn work_out(&self, exercise: &Exercise) -> Result<(), Fault> {
        match exercise.judge() {
            Judge::Question(question) => question.right_answer(&self.sandbox, exercise).map(drop),
            Judge::Sql(sql) => sql.cases(&self.sandbox, exercise).map(drop),
            Judge::Tests | Judge::Teacher => Ok(()),
        }
    }

    /// An answer to this variant that gets full marks, as it would be sent. `None` if none is known.
    pub fn right_answer(&self, exercise: &Exercise) -> Result<Option<String>, Fault> {
        Ok(match (exercise.judge(), exercise.language()) {
            (Judge::Question(question), _) => Some(question.right_answer(&self.sandbox, exercise)?),
            (Judge::Sql(sql), _) => Some(sql.reference.clone()),
            (Judge::Teacher, _) => None,
            (Judge::Tests, Language::Blocks) => {
                exercise.solutions().first().map(|it| it.source.clone())
            }
            (Judge::Tests, Language::Blanks) => {
                let solutions = exercise.solutions().iter().map(|it| it.source.as_str());
                let mut programs = exercise.reference_source().into_iter().chain(solutions);
                programs.find_map(|it| exercise.fillings_for(it)).map(|it| json!(it).to_string())
            }
            (Judge::Tests, _) => exercise.right_program().map(Into::into),
        })
    }
}
