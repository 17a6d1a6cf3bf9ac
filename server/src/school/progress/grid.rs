//! Students by exercises. It reads one summary row for each cell and no attempts, so its cost
//! follows the size of the class.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use utoipa::ToSchema;

use super::help::{self, Need};
use super::mistakes::{self, MistakeGroup};
use super::presence::{self, Presence};
use crate::school::classes::work::Task;
use crate::school::{Result, School};
use crate::store::{self, AttemptId, Class, ClassId, Db, Member, StudentId};
use crate::{score, time};

/// This many attempts without a pass make a student stuck.
const STUCK_AFTER: i64 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CellState {
    #[default]
    NotStarted,
    Working,
    Stuck,
    Solved,
}

impl CellState {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::NotStarted => "Not started",
            Self::Working => "Working",
            Self::Stuck => "Stuck",
            Self::Solved => "Solved",
        }
    }

    /// The CSS class, which gives each state its own sign as well as its colour.
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::NotStarted => "is-new",
            Self::Working => "is-working info",
            Self::Stuck => "is-stuck bad",
            Self::Solved => "is-solved good",
        }
    }
}

/// One student at one exercise.
#[derive(Clone, Default, Serialize, ToSchema)]
pub(crate) struct Cell {
    pub(crate) state: CellState,
    pub(crate) attempts: i64,
    /// The best score of any attempt, from 0 to 1.
    pub(crate) best_score: f64,
    /// Whether that score was only reached after the due date.
    pub(crate) late: bool,
    /// The score that a teacher has set by hand.
    #[serde(rename = "override")]
    pub(crate) by_hand: Option<f64>,
    /// The named mistake in the latest attempt, while the exercise is unsolved.
    pub(crate) mistake: Option<String>,
    #[serde(skip)]
    pub(crate) on_time_score: Option<f64>,
    #[serde(skip)]
    pub(crate) last_at: i64,
    #[serde(skip)]
    pub(crate) last_attempt_id: AttemptId,
}

impl Cell {
    /// What goes in the gradebook. `None` where nothing that counts was handed in.
    pub(crate) fn mark(&self, late_counts: bool) -> Option<f64> {
        let best = (self.attempts > 0).then_some(self.best_score);
        self.by_hand.or(if late_counts { best } else { self.on_time_score })
    }

    fn set_state(&mut self) {
        let has_passed = score::is_solved(Some(self.best_score), None);
        self.state = if score::is_solved(Some(self.best_score), self.by_hand) {
            CellState::Solved
        } else if self.attempts >= STUCK_AFTER && !has_passed {
            CellState::Stuck
        } else {
            CellState::Working
        };
        self.mistake.take_if(|_| has_passed || self.state == CellState::Solved);
    }
}

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct StudentRow {
    #[serde(flatten)]
    pub(crate) member: Member,
    #[serde(flatten)]
    pub(crate) presence: Presence,
    /// Every exercise, by its slug.
    pub(crate) exercises: BTreeMap<String, Cell>,
}

impl StudentRow {
    pub(crate) fn cell(&self, task: &Task) -> Cell {
        self.exercises.get(&task.slug).cloned().unwrap_or_default()
    }
}

/// A row for each of `members`, who are in the class, in their order.
pub(crate) async fn rows(
    school: &School,
    class_id: &ClassId,
    members: Vec<Member>,
) -> Result<Vec<StudentRow>> {
    let mut cells = cells(&school.db, class_id).await?;
    let mut presences = presence::of_class(school, class_id).await?;
    let rows = members.into_iter().map(|member| {
        let exercises = school.catalogue.iter().map(|exercise| {
            let key = (member.id.clone(), exercise.slug().to_owned());
            let cell = cells.remove(&key).unwrap_or_default();
            (key.1, cell)
        });
        let exercises = exercises.collect();
        let mut presence = presences.remove(&member.id).unwrap_or_default();
        presence.hand_raised_at.take_if(|_| !member.signed_in);
        StudentRow { exercises, presence, member }
    });
    Ok(rows.collect())
}

/// A cell for each student and slug that has an attempt, a score set by hand or a draft.
async fn cells(db: &Db, class_id: &ClassId) -> Result<HashMap<(StudentId, String), Cell>> {
    let mut cells = HashMap::new();
    for standing in store::standings::of_class(db, class_id).await? {
        let cell = Cell {
            attempts: standing.attempts,
            best_score: standing.best_score,
            late: standing.best_on_time_score.is_none_or(|score| score < standing.best_score),
            mistake: standing.last_mistake,
            on_time_score: standing.best_on_time_score,
            last_at: standing.last_at,
            last_attempt_id: standing.last_attempt_id,
            ..Cell::default()
        };
        cells.insert((standing.student_id, standing.exercise), cell);
    }
    for (student_id, slug, score) in store::overrides::scores_of_class(db, class_id).await? {
        cells.entry((student_id, slug)).or_default().by_hand = Some(score);
    }
    for begun in store::drafts::keys_of_class(db, class_id).await? {
        cells.entry(begun).or_default();
    }
    cells.values_mut().for_each(Cell::set_state);
    Ok(cells)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Progress {
    pub(crate) students: Vec<StudentRow>,
    /// The students who need help, the most pressing first.
    pub(crate) needs_help: Vec<Need>,
    /// The students whose latest attempts share a named mistake, the largest group first.
    pub(crate) mistakes: Vec<MistakeGroup>,
}

impl Progress {
    pub(crate) async fn of(
        school: &School,
        class: &Class,
        tasks: &[Task],
        members: Vec<Member>,
    ) -> Result<Self> {
        let students = rows(school, &class.id, members).await?;
        let needs_help = help::needs(&students, tasks, time::now());
        let mistakes = mistakes::groups(school, &students, tasks).await?;
        Ok(Self { students, needs_help, mistakes })
    }
}
