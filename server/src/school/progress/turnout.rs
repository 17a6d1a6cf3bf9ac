//! What students' sittings of exams mean for their cells of the grid.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::grid::{Cells, StudentRow};
use crate::store::{PlanKey, Sitting, StudentId};

/// How far a student has got with an exam.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Turnout {
    NotSat,
    Absent,
    Sitting,
    HandedIn,
}

impl Turnout {
    fn of(sitting: &Sitting) -> Option<Self> {
        match sitting {
            Sitting { is_absent: true, .. } => Some(Self::Absent),
            Sitting { handed_in_at: Some(_), .. } => Some(Self::HandedIn),
            Sitting { started_at, .. } => started_at.map(|_| Self::Sitting),
        }
    }
}

impl StudentRow {
    pub(crate) fn turnout(&self, unit: &str) -> Option<Turnout> {
        self.exercises.get(&PlanKey::unit(unit).to_string())?.exam
    }

    /// Whether they have a score set by hand in one of an exam's questions, and have not begun it on screen.
    pub(crate) fn sat_on_paper<'a>(&self, slugs: impl Iterator<Item = &'a str>) -> bool {
        let cells = Vec::from_iter(slugs.filter_map(|slug| self.exercises.get(slug)));
        cells.iter().any(|it| it.by_hand.is_some()) && cells.iter().all(|it| it.exam.is_none())
    }
}

/// `unmarked` has the student and the slug of each answer that is handed in and has no result.
pub(super) fn add_sittings(
    all: &mut HashMap<StudentId, Cells>,
    sittings: Vec<Sitting>,
    unmarked: Vec<(StudentId, String)>,
) {
    for (id, slug) in unmarked {
        all.entry(id).or_default().entry(slug).or_default().waits = true;
    }
    for sitting in sittings {
        let (cells, turnout) =
            (all.entry(sitting.student_id.clone()).or_default(), Turnout::of(&sitting));
        cells.entry(PlanKey::unit(&sitting.unit).to_string()).or_default().exam = turnout;
        for slug in sitting.questions {
            let cell = cells.entry(slug).or_default();
            cell.exam = turnout;
            cell.waits &= turnout == Some(Turnout::HandedIn);
        }
    }
}
