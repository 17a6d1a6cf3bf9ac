//! Students by exercises. It reads one summary row for each cell and no attempts, so its cost
//! follows the size of the class.

use std::collections::{BTreeMap, HashMap};

use axum::Json;
use axum::extract::{Path, State};
use serde::Serialize;
use utoipa::ToSchema;

use super::help::{self, Need};
use super::mistakes::{self, MistakeGroup};
use super::presence::{self, Presence};
use crate::access::Teacher;
use crate::app::App;
use crate::classes::work::Task;
use crate::classes::{Class, Member};
use crate::db::{self, sql};
use crate::error::Result;
use crate::score;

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
    pub(crate) last_attempt_id: String,
}

impl Cell {
    /// What goes in the gradebook. `None` where nothing that counts was handed in.
    pub(crate) fn mark(&self, late_counts: bool) -> Option<f64> {
        let best = (self.attempts > 0).then_some(self.best_score);
        self.by_hand.or(if late_counts { best } else { self.on_time_score })
    }

    fn settle(&mut self) {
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

#[derive(sqlx::FromRow)]
struct Standing {
    student_id: String,
    exercise: String,
    attempts: i64,
    best_score: f64,
    best_on_time_score: Option<f64>,
    last_at: i64,
    last_attempt_id: String,
    last_mistake: Option<String>,
}

/// A row for each of `members`, who are in the class, in their order.
pub(crate) async fn rows(
    app: &App,
    class_id: &str,
    members: Vec<Member>,
) -> Result<Vec<StudentRow>> {
    let mut cells = HashMap::<(String, String), Cell>::new();
    let standings = sql!(
        "SELECT t.student_id, t.exercise, t.attempts, t.best_score, t.best_on_time_score, t.last_at,
            t.last_attempt_id, t.last_mistake
         FROM students s JOIN standings t ON t.student_id = s.id WHERE s.class_id = $1",
        class_id,
    );
    for standing in standings.all::<Standing>(&app.db).await? {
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
    let overrides = sql!(
        "SELECT o.student_id, o.exercise, o.score
         FROM students s JOIN overrides o ON o.student_id = s.id WHERE s.class_id = $1",
        class_id,
    );
    for (student_id, slug, score) in overrides.all::<(String, String, f64)>(&app.db).await? {
        cells.entry((student_id, slug)).or_default().by_hand = Some(score);
    }
    let drafts = sql!(
        "SELECT d.person_id, d.exercise
         FROM students s JOIN drafts d ON d.person_id = s.id WHERE s.class_id = $1",
        class_id,
    );
    for begun in drafts.all(&app.db).await? {
        cells.entry(begun).or_default();
    }
    cells.values_mut().for_each(Cell::settle);

    let mut presences = presence::of_class(app, class_id).await?;
    let rows = members.into_iter().map(|member| {
        let exercises = app.catalogue.iter().map(|exercise| {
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

#[derive(Serialize, ToSchema)]
pub(crate) struct Progress {
    pub(super) students: Vec<StudentRow>,
    /// Whom to walk over to, the most pressing first.
    pub(super) needs_help: Vec<Need>,
    /// The students whose latest attempts share a named mistake, the largest group first.
    pub(super) mistakes: Vec<MistakeGroup>,
}

impl Progress {
    pub(super) async fn of(
        app: &App,
        class: &Class,
        tasks: &[Task],
        members: Vec<Member>,
    ) -> Result<Self> {
        let students = rows(app, &class.id, members).await?;
        let needs_help = help::needs(&students, tasks, db::now());
        let mistakes = mistakes::groups(app, &students, tasks).await?;
        Ok(Self { students, needs_help, mistakes })
    }
}

/// See how a class is getting on
#[utoipa::path(get, path = "/classes/{id}/progress", tag = "progress", responses((status = 200, body = Progress)))]
pub(crate) async fn get_progress(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Json<Progress>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let (tasks, members) = (Task::all(&app, &id).await?, Member::all(&app.db, &id).await?);
    Ok(Json(Progress::of(&app, &class, &tasks, members).await?))
}
