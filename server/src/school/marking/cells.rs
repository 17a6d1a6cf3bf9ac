//! What rubrics mean for the cells of the grid: which attempt is to be marked, and which points count.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::fit::fit;
use crate::school::Result;
use crate::school::content::Catalogue;
use crate::school::progress::grid::{Cell, CellState, Cells, View};
use crate::school::progress::turnout::Turnout;
use crate::school::work::Plan;
use crate::store::rubric_points::MarkedAttempt;
use crate::store::standings::Answers;
use crate::store::{self, AttemptId, ClassId, Db, Rubric, StudentId};

/// The part of a cell that a teacher marks.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct RubricMark {
    /// What the tests can earn, and what the whole exercise is worth.
    pub(crate) tests: u16,
    pub(crate) out_of: u16,
    /// For each row, from the latest attempt that has been marked in full. Null if none has.
    pub(crate) points: Option<Vec<f64>>,
    /// The best score of the tests, among the attempts that count.
    #[serde(skip)]
    pub(crate) best_score: f64,
    /// The score that goes with `points`. A newer attempt does not change it until that is marked too.
    #[serde(skip)]
    pub(crate) tested: f64,
    /// The attempt that is to be marked. `None` if the student has only late ones, which do not count.
    #[serde(skip)]
    pub(crate) answer: Option<AttemptId>,
}

impl RubricMark {
    /// The whole score, from 0 to 1.
    pub(crate) fn score(&self) -> Option<f64> {
        let by_hand: f64 = self.points.as_ref()?.iter().sum();
        Some((self.tested * f64::from(self.tests) + by_hand) / f64::from(self.out_of))
    }
}

/// Fills in each cell that has a rubric and an attempt. `answers` has those with an attempt.
pub(crate) async fn add_rubrics(
    db: &Db,
    catalogue: &Arc<Catalogue>,
    class_id: &ClassId,
    view: View<'_>,
    mut answers: Vec<(StudentId, String, Answers)>,
    all: &mut HashMap<StudentId, Cells>,
) -> Result<()> {
    let own = store::rubrics::of_class(db, class_id).await?;
    answers.retain(|(_, slug, _)| own.contains_key(slug) || catalogue.has_rubric(slug));
    if answers.is_empty() {
        return Ok(());
    }
    let plan = Plan::read(db, catalogue.clone(), class_id).await?;
    let class = store::classes::by_id(db, class_id).await?;
    let mut marked = HashMap::<_, Vec<_>>::new();
    for it in store::rubric_points::of_class(db, class_id, view.only, None).await? {
        marked.entry((it.student_id.clone(), it.exercise.clone())).or_default().push(it);
    }
    let rule = |slug: &str| {
        let late_counts = plan.column(slug).ok()?.setting.late_counts_or(class.late_counts);
        let rubric = plan.rubric(slug).ok().filter(|it| !it.rows.is_empty())?;
        Some((rubric, view.late_counts.unwrap_or(late_counts)))
    };
    let mut rules = HashMap::new();
    for (id, slug, answers) in answers {
        if let Some(cell) = all.get_mut(&id).and_then(|cells| cells.get_mut(&slug))
            && let Some((rubric, late_counts)) =
                rules.entry(slug.clone()).or_insert_with(|| rule(&slug))
        {
            let marked = marked.remove(&(id, slug)).unwrap_or_default();
            cell.add_rubric(rubric, answers, &marked, *late_counts, view.is_released);
        }
    }
    Ok(())
}

impl Cell {
    /// `marked` is newest first.
    fn add_rubric(
        &mut self,
        rubric: &Rubric,
        answers: Answers,
        marked: &[MarkedAttempt],
        late_counts: bool,
        is_released: bool,
    ) {
        let answer = match self.exam {
            Some(Turnout::HandedIn) => answers.best_attempt_id,
            Some(_) => AttemptId::default(),
            None if late_counts => answers.answer_id,
            None => answers.on_time_answer_id,
        };
        // In homework an earlier mark stands until the newer answer has one. An exam has only the one answer.
        let counts = |it: &&MarkedAttempt| match self.exam {
            Some(_) => it.attempt_id == answer,
            None => late_counts || !it.late,
        };
        let latest = marked.iter().filter(counts).find_map(|it| {
            Some((it, fit(if is_released { &it.released } else { &it.given }, rubric).complete()?))
        });
        if let Some((attempt, _)) = latest {
            self.by_hand.take_if(|_| attempt.created_at > self.marked_at);
            self.late |= attempt.late;
        }
        let is_marked = latest.as_ref().is_some_and(|(it, _)| it.attempt_id == answer);
        let is_overridden = self.by_hand.is_some() && self.marked_at >= self.last_at;
        let answer = Some(answer).filter(|it| !it.is_empty());
        self.waits |= answer.is_some() && !is_marked && !is_overridden;
        let best_score =
            if late_counts { self.best_score } else { self.on_time_score.unwrap_or(0.0) };
        let earlier = latest.as_ref().filter(|_| !is_marked);
        let tested = earlier
            .and_then(|(it, _)| if late_counts { it.best_then } else { it.best_on_time_then });
        let (tested, points) = (tested.unwrap_or(best_score), latest.map(|(_, points)| points));
        self.rubric = Some(RubricMark {
            tests: rubric.tests,
            out_of: rubric.points(),
            points,
            best_score,
            tested,
            answer,
        });
        self.set_state();
        if self.is_untested && self.mark(late_counts) == Some(1.0) {
            self.state = CellState::Solved;
        }
    }
}
