//! The grid of students and exercises. It reads one summary row for each cell and no attempts, so its cost depends only
//! on the size of the class.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::help::{self, Need};
use super::mistakes::{self, Examples, MistakeGroup};
use super::presence::{self, Presence};
use super::turnout::{Turnout, add_sittings};
use crate::school::Result;
use crate::school::content::Catalogue;
use crate::school::marking::cells::{RubricMark, add_rubrics};
use crate::school::work::{Plan, Task, window};
use crate::score;
use crate::store::{self, AttemptId, ClassId, Db, ItemKey, Member, PlanKey, StudentId};
use crate::time::{self, Timestamp};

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
    /// Only where it has a rubric and an attempt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rubric: Option<RubricMark>,
    /// Whether it has a rubric and the teacher has yet to mark its latest attempt. An earlier mark stands meanwhile.
    /// In an exam, it also waits until the answer has been graded.
    pub(crate) waits: bool,
    /// The named mistake in the latest attempt, while the exercise is unsolved.
    pub(crate) mistake: Option<String>,
    /// How the latest attempt goes wrong, likewise.
    #[serde(skip)]
    pub(crate) behaviour: Option<String>,
    /// The student's own due date, for this exercise or for its unit.
    pub(crate) extension: Option<Timestamp>,
    /// Null outside exams. The attempts give a mark only once this is `handed_in`.
    pub(crate) exam: Option<Turnout>,
    #[serde(skip)]
    pub(crate) on_time_score: Option<f64>,
    #[serde(skip)]
    pub(crate) is_untested: bool,
    #[serde(skip)]
    pub(crate) marked_at: Timestamp,
    #[serde(skip)]
    pub(crate) first_at: Option<Timestamp>,
    #[serde(skip)]
    pub(crate) last_at: Timestamp,
    #[serde(skip)]
    pub(crate) last_attempt_id: AttemptId,
}

impl Cell {
    /// What goes in the gradebook. `None` where nothing that counts was handed in, or it waits for its first mark.
    /// A question that was left blank in an exam gets 0.
    pub(crate) fn mark(&self, late_counts: bool) -> Option<f64> {
        let best = (self.attempts > 0).then_some(self.best_score);
        let tested = if late_counts { best } else { self.on_time_score };
        let tested = match self.exam {
            None => tested,
            Some(Turnout::HandedIn) => best.or(Some(0.0)),
            Some(Turnout::NotSat | Turnout::Absent | Turnout::Sitting) => None,
        };
        let earned = self.rubric.as_ref().map_or(tested, RubricMark::score);
        // In an exam, a newer answer takes the place of the one that was marked.
        let is_unmarked = self.exam.is_some() && self.waits;
        let is_outdated = is_unmarked && self.last_at > self.marked_at;
        self.by_hand.filter(|_| !is_outdated).or(earned.filter(|_| !is_unmarked))
    }

    /// The mark, as far as it shows what the student can do: late work counts, and a blank answer does not.
    pub(crate) fn attainment(&self) -> Option<f64> {
        self.mark(true).filter(|_| self.attempts > 0 || self.by_hand.is_some())
    }

    /// Whether anything was handed in or marked, late or not.
    pub(crate) fn has_result(&self) -> bool {
        self.exam.map_or(self.attempts > 0, |it| it == Turnout::HandedIn) || self.by_hand.is_some()
    }

    /// Whether an attempt has passed, whatever score the teacher has set. Without tests, any attempt has.
    pub(crate) fn has_passed(&self) -> bool {
        score::is_solved(Some(self.best_score), None) || self.is_untested && self.attempts > 0
    }

    pub(crate) fn set_state(&mut self) {
        let has_passed = self.has_passed();
        self.state = if score::is_solved(Some(self.best_score), self.by_hand) {
            CellState::Solved
        } else if self.attempts >= STUCK_AFTER && !has_passed {
            CellState::Stuck
        } else {
            CellState::Working
        };
        if has_passed || self.state == CellState::Solved {
            (self.mistake, self.behaviour) = (None, None);
        }
    }
}

/// By slug. An extension for a whole unit, or an absence from it, is in a cell of its own, under `units/SLUG`.
pub(crate) type Cells = BTreeMap<String, Cell>;

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct StudentRow {
    #[serde(flatten)]
    pub(crate) member: Member,
    #[serde(flatten)]
    pub(crate) presence: Presence,
    /// Every exercise that is set, by its slug.
    #[schema(value_type = BTreeMap<String, Cell>)]
    pub(crate) exercises: Arc<Cells>,
}

impl StudentRow {
    pub(crate) fn extension(&self, key: &PlanKey) -> Option<Timestamp> {
        let cell = match key {
            // A page asks this for every cell, so the usual key is not turned into a new string.
            PlanKey::Item(ItemKey::Exercise(slug)) => self.exercises.get(slug),
            other => self.exercises.get(&other.to_string()),
        };
        cell?.extension
    }

    pub(crate) fn cell(&self, task: &Task) -> Cell {
        let extension = window::extension(&task.slug, &task.unit, |key| self.extension(key));
        let cell = self.exercises.get(&task.slug).cloned().unwrap_or_default();
        // Outside their paper, attempts that a student brought from another class are no exam's answers.
        let outside = || {
            self.turnout(&task.unit)
                .filter(|it| *it != Turnout::HandedIn)
                .unwrap_or(Turnout::NotSat)
        };
        let exam = cell.exam.or(task.setting.exam.map(|_| outside()));
        let waits = cell.waits && exam.is_none_or(|it| it == Turnout::HandedIn);
        Cell { extension, exam, waits, ..cell }
    }
}

/// Whose cells to read, and how. The default is the teacher's view of the whole class.
#[derive(Clone, Copy, Default)]
pub(crate) struct View<'a> {
    pub(crate) only: Option<&'a StudentId>,
    /// Leaves out the points that have not been released, so that their work still waits.
    pub(crate) is_released: bool,
    /// Takes the place of the class's rules for late work, in choosing the attempt that a rubric's points come from.
    pub(crate) late_counts: Option<bool>,
}

impl<'a> View<'a> {
    pub(crate) fn of(id: &'a StudentId) -> Self {
        Self { only: Some(id), ..Self::default() }
    }

    /// As students and their course may have it.
    pub(crate) fn released(self) -> Self {
        Self { is_released: true, ..self }
    }
}

/// A row for each of `members`, who are in one class, in their order. It has only the cells that
/// are not empty, whether or not their exercises are set.
pub(crate) async fn rows(
    db: &Db,
    catalogue: &Arc<Catalogue>,
    members: Vec<Member>,
    view: View<'_>,
) -> Result<Vec<StudentRow>> {
    let Some(Member { id, class_id, .. }) = members.first() else { return Ok(Vec::new()) };
    let view = View { only: (members.len() == 1).then_some(id), ..view };
    let mut cells = cells(db, catalogue, class_id, view).await?;
    with_presence(db, catalogue, members, |id| cells.remove(id).map(Arc::new)).await
}

pub(super) async fn with_presence(
    db: &Db,
    catalogue: &Catalogue,
    members: Vec<Member>,
    mut cells_of: impl FnMut(&StudentId) -> Option<Arc<Cells>>,
) -> Result<Vec<StudentRow>> {
    let Some(Member { class_id, .. }) = members.first() else { return Ok(Vec::new()) };
    let mut presences = presence::of_class(db, catalogue, class_id).await?;
    let rows = members.into_iter().map(|member| {
        let mut presence = presences.remove(&member.id).unwrap_or_default();
        presence.hand_raised_at.take_if(|_| !member.signed_in);
        StudentRow { exercises: cells_of(&member.id).unwrap_or_default(), presence, member }
    });
    Ok(rows.collect())
}

/// A cell for each student and slug that has an attempt, a score set by hand, a draft, an
/// extension or a sitting.
pub(crate) async fn cells(
    db: &Db,
    catalogue: &Arc<Catalogue>,
    class_id: &ClassId,
    view: View<'_>,
) -> Result<HashMap<StudentId, Cells>> {
    let (mut all, mut answers, only) = (HashMap::<_, Cells>::new(), Vec::new(), view.only);
    // An exam's answer is handed in, waits, and then has a standing. Reading in that order, none is taken for a blank.
    let sittings = store::sittings::of_class(db, class_id, only).await?;
    let unmarked = match sittings.is_empty() {
        true => Vec::new(),
        false => store::exam_answers::unmarked(db, class_id, only).await?,
    };
    for standing in store::standings::of_class(db, class_id, only).await? {
        let cell = Cell {
            attempts: standing.attempts,
            best_score: standing.best_score,
            late: standing.best_on_time_score.is_none_or(|score| score < standing.best_score),
            mistake: standing.last_mistake,
            behaviour: standing.last_behaviour,
            on_time_score: standing.best_on_time_score,
            first_at: Some(standing.first_at),
            last_at: standing.last_at,
            last_attempt_id: standing.last_attempt_id,
            ..Cell::default()
        };
        answers.push((standing.student_id.clone(), standing.exercise.clone(), standing.answers));
        all.entry(standing.student_id).or_default().insert(standing.exercise, cell);
    }
    for (student_id, slug, score, at) in
        store::overrides::scores_of_class(db, class_id, only).await?
    {
        let cell = all.entry(student_id).or_default().entry(slug).or_default();
        (cell.by_hand, cell.marked_at) = (Some(score), at);
    }
    for (student_id, slug) in store::drafts::begun_in_class(db, class_id, only).await? {
        all.entry(student_id).or_default().entry(slug).or_default();
    }
    for (slug, cell) in all.values_mut().flatten() {
        cell.is_untested = catalogue.exercise(slug).is_some_and(|it| it.is_untested());
        cell.set_state();
    }
    for (student_id, own) in store::extensions::of_class(db, class_id, only).await? {
        let cells = all.entry(student_id).or_default();
        own.into_iter().for_each(|(key, until)| {
            cells.entry(key.to_string()).or_default().extension = Some(until)
        });
    }
    add_sittings(&mut all, sittings, unmarked);
    add_rubrics(db, catalogue, class_id, view, answers, &mut all).await?;
    Ok(all)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Progress {
    pub(crate) students: Vec<StudentRow>,
    /// The students who need help, the most pressing first.
    pub(crate) needs_help: Vec<Need>,
    /// The students whose latest attempts share a named mistake, the largest group first.
    pub(crate) mistakes: Vec<MistakeGroup>,
    /// The same for those whose attempts go wrong alike, in a way that has no name.
    pub(crate) behaviours: Vec<MistakeGroup>,
}

impl Progress {
    /// Each student has a cell for each exercise that is set for anybody, and no other.
    pub(crate) async fn of(db: &Db, plan: &Plan, members: Vec<Member>) -> Result<Self> {
        let mut students = rows(db, &plan.catalogue, members, View::default()).await?;
        let tasks = plan.tasks(plan.items_set_for_any());
        let needs_help = help::needs(&students, &plan.opened_tasks(), time::now());
        let groups =
            mistakes::groups(db, &plan.catalogue, &students, &tasks, &mut Examples::new()).await?;
        let (mistakes, behaviours) = groups.into_iter().partition(|group| group.is_named);
        for row in &mut students {
            let cells = tasks.iter().map(|task| (task.slug.clone(), row.cell(task)));
            row.exercises = Arc::new(cells.collect());
        }
        Ok(Self { students, needs_help, mistakes, behaviours })
    }
}
