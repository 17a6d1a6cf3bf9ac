//! Timed exams. An exam is a private unit with a length, and each student has one sitting of it.
//!
//! The server's clock decides. Answers are drafts until the sitting ends, and attempts after that.
//! `work::disclosure` decides what a student may know meanwhile.

pub(crate) mod adjusting;
pub(crate) mod answering;
mod choosing;
pub(crate) mod handing_in;
pub(crate) mod invigilation;
pub(crate) mod papers;
pub(crate) mod release;
pub(crate) mod results;
pub(crate) mod setting;
pub(crate) mod sitting;
mod timing;

use std::sync::Arc;

use super::content::{ServedExercise, Unit};
use super::work::{ExamRules, Plan, Setting};
use super::{Content, Error, Result};
use crate::score::USUAL_POINTS;
use crate::store::rubrics::Rubrics;
use crate::store::{ClassId, Rubric};
pub(crate) use timing::Stage;

/// An exam as it is set for one class.
#[derive(Clone)]
pub(crate) struct Exam {
    pub(crate) unit: Arc<Unit>,
    pub(crate) rules: ExamRules,
    /// The unit's own setting, whose dates are the class's window.
    pub(crate) setting: Setting,
    /// The unit's exercises that are set, in order. Empty if the exam has been taken back.
    pub(crate) questions: Vec<Arc<ServedExercise>>,
    /// The class's own rubrics for those questions.
    rubrics: Rubrics,
}

impl Exam {
    pub(crate) fn of(plan: &Plan, unit: &str) -> Option<Self> {
        let unit = plan.catalogue.unit(unit)?.clone();
        let setting = plan.unit_setting(&unit);
        let set = plan.catalogue.items_of(&unit).filter(|item| plan.setting(item).set);
        let questions = Vec::from_iter(set.filter_map(|item| item.exercise().cloned()));
        let rubrics =
            questions.iter().filter_map(|it| Some((it.slug().into(), plan.own_rubric(it.slug())?)));
        Some(Self { rules: setting.exam?, rubrics: rubrics.collect(), unit, setting, questions })
    }

    pub(crate) async fn load(content: &Content, class_id: &ClassId, unit: &str) -> Result<Self> {
        Self::of(&Plan::load(content, class_id).await?, unit).ok_or(Error::NotFound)
    }

    /// `None` if nobody has said what the question is worth.
    pub(crate) fn points_of(&self, question: &ServedExercise) -> Option<u16> {
        self.rubrics.get(question.slug()).map(Rubric::points).or(question.points())
    }

    pub(crate) fn points(&self) -> u32 {
        self.questions.iter().map(|it| u32::from(self.points_of(it).unwrap_or(USUAL_POINTS))).sum()
    }

    /// Changes whenever the paper or its rules do.
    pub(crate) fn edition(&self) -> String {
        let revisions = Vec::from_iter(self.questions.iter().map(|it| &it.revision));
        blake3::hash(serde_json::json!([revisions, self.rules.can_run]).to_string().as_bytes())
            .to_hex()[..12]
            .into()
    }

    fn slugs(&self) -> Vec<String> {
        self.questions.iter().map(|it| it.slug().to_owned()).collect()
    }
}

/// Whether a saved text is an answer. An editor that is empty, or as it began, holds none.
fn is_answer(source: &str, starter: &str) -> bool {
    !source.trim().is_empty() && source.trim() != starter.trim()
}
