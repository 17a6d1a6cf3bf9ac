//! The one rule for dates: what an item takes from its unit, what an extension changes, and what a
//! student can do with the item at a given time. Pages, the API, attempts, marks and LTI all ask here.

use serde::Serialize;
use utoipa::ToSchema;

use super::disclosure::{Access, Disclosure};
use crate::school::content::Unit;
use crate::store::class_exercises::{Assignment, Assignments};
use crate::store::{ItemKey, PlanKey};
use crate::time::{self, MINUTE, Timestamp};

/// Where a time falls in a piece of work's dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Window {
    /// It is not set or has not opened, so students cannot see it.
    NotYet,
    Open,
    /// Attempts are graded, and marked late.
    Late,
    /// Students can read it and run code, but not test it.
    Closed,
    /// It is on the paper of an exam that is being sat.
    Exam,
    /// The exam's marks are released, and attempts change no mark.
    Practice,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct ExamRules {
    pub(crate) minutes: i64,
    /// Whether students can run code and try the visible examples.
    pub(crate) can_run: bool,
}

/// How an item or a unit stands in a class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
pub(crate) struct Setting {
    /// Students see only what is set.
    pub(crate) set: bool,
    /// And not before this time.
    pub(crate) opens_at: Option<Timestamp>,
    /// False closes it for everybody, whatever the dates and extensions.
    pub(crate) open: bool,
    /// Attempts after this minute has ended are kept, and marked late.
    pub(crate) due_at: Option<Timestamp>,
    /// After this time it takes no attempts.
    pub(crate) closes_at: Option<Timestamp>,
    /// Whether late attempts count. Null leaves it to the class's rule.
    pub(crate) late_counts: Option<bool>,
    /// Whether students can ask "Where should I look?".
    pub(crate) locate: bool,
    /// Null unless the unit is an exam. Students can then start it between `opens_at` and `closes_at`, and with no
    /// `opens_at` it waits for the teacher.
    pub(crate) exam: Option<ExamRules>,
    /// Whether it has been taken off an exam's paper. It then counts for nobody, whatever they answered.
    #[serde(skip)]
    pub(crate) is_withdrawn: bool,
    /// What one student may know of it. In a class's own plan this is always `Usual`.
    #[serde(skip)]
    pub(crate) access: Access,
}

impl Setting {
    pub(super) fn of_item(rows: &Assignments, key: &ItemKey, unit: &Unit) -> Self {
        let setting = Self::from(item_row(rows, key, unit));
        let is_taken_back = || rows.get(&key.into()).is_some_and(|own| own.is_set == Some(false));
        Self { is_withdrawn: setting.exam.is_some() && is_taken_back(), ..setting }
    }

    /// The setting of an item as it holds for one student. An exam's dates are for its unit, and not for them.
    pub(super) fn disclosed(self, to: &Disclosure, key: &ItemKey, unit: &Unit) -> Self {
        let access = to.access(key, &unit.slug, self.exam.is_some());
        let own = Self { access, ..self };
        if self.exam.is_some() {
            Self { opens_at: None, closes_at: None, open: true, ..own }
        } else {
            own
        }
    }

    /// Applies a student's extension, which never makes a date earlier.
    pub(crate) fn extended(self, until: Option<Timestamp>) -> Self {
        let later = |date: Option<Timestamp>| date.and(date.max(until));
        Self { due_at: later(self.due_at), closes_at: later(self.closes_at), ..self }
    }

    pub(crate) fn late_counts_or(&self, rule_of_class: bool) -> bool {
        self.late_counts.unwrap_or(rule_of_class)
    }

    /// The first moment at which an attempt is late.
    pub(crate) fn late_from(&self) -> Option<Timestamp> {
        self.due_at.map(|due_at| due_at.minute() + MINUTE)
    }

    /// The first moment at which an attempt is refused. Work that closes as it is due takes
    /// attempts for all of that minute, since they are on time.
    fn closed_from(&self) -> Option<Timestamp> {
        match self.closes_at.map(Timestamp::minute) == self.due_at.map(Timestamp::minute) {
            true => self.late_from(),
            false => self.closes_at,
        }
    }

    pub(crate) fn window_at(&self, time: Timestamp) -> Window {
        let has_come = |moment: Option<Timestamp>| moment.is_some_and(|moment| moment <= time);
        match self.access {
            _ if !self.set => Window::NotYet,
            Access::Sealed | Access::HandedIn => Window::NotYet,
            Access::Sitting => Window::Exam,
            Access::Released => Window::Practice,
            Access::Usual if self.exam.is_some() && has_come(self.opens_at) => Window::Exam,
            Access::Usual if self.exam.is_some() || self.opens_at > Some(time) => Window::NotYet,
            Access::Usual if !self.open || has_come(self.closed_from()) => Window::Closed,
            Access::Usual if has_come(self.late_from()) => Window::Late,
            Access::Usual => Window::Open,
        }
    }

    pub(crate) fn window(&self) -> Window {
        self.window_at(time::now())
    }

    pub(crate) fn has_opened(&self) -> bool {
        self.window() != Window::NotYet
    }

    /// Whether it is set, and waits for its opening.
    pub(crate) fn is_ahead(&self) -> bool {
        self.set && !self.has_opened()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.window() == Window::Closed
    }
}

impl From<Assignment> for Setting {
    fn from(row: Assignment) -> Self {
        let Assignment { opens_at, due_at, late_counts, .. } = row;
        let closes_at = row.closes_at.into_iter().chain(row.closed_at).min();
        let (set, open, locate) = (row.is_set == Some(true), row.is_open, row.locates);
        let exam = row.exam_minutes.map(|minutes| ExamRules { minutes, can_run: row.exam_can_run });
        let due_at = due_at.filter(|_| exam.is_none());
        Self {
            set,
            opens_at,
            open,
            due_at,
            closes_at,
            late_counts,
            locate,
            exam,
            ..Self::default()
        }
    }
}

/// The later of a student's extensions for an exercise and for its unit. `own` looks one up by its key.
pub(crate) fn extension(
    slug: &str,
    unit: &str,
    own: impl Fn(&PlanKey) -> Option<Timestamp>,
) -> Option<Timestamp> {
    own(&PlanKey::exercise(slug)).max(own(&PlanKey::unit(unit)))
}

pub(super) fn follows_all(rows: &Assignments) -> bool {
    rows.get(&PlanKey::Everything).and_then(|row| row.is_set).unwrap_or(true)
}

/// A unit's row, in which `is_set` is always filled in.
pub(super) fn unit_row(rows: &Assignments, unit: &Unit) -> Assignment {
    let own = rows.get(&PlanKey::unit(&unit.slug)).copied().unwrap_or_default();
    Assignment { is_set: own.is_set.or(Some(follows_all(rows) && unit.is_open_to_all())), ..own }
}

/// An item with no row uses its unit's row. An item's own row has its own dates, but may inherit `is_set`.
/// In an exam, an item's row says only whether it is set.
pub(super) fn item_row(rows: &Assignments, key: &ItemKey, unit: &Unit) -> Assignment {
    let unit = unit_row(rows, unit);
    let Some(own) = rows.get(&key.into()) else { return unit };
    let Assignment { is_set, set_at, .. } = if own.is_set.is_some() { *own } else { unit };
    match unit.exam_minutes {
        Some(_) => Assignment { is_set, set_at, ..unit },
        None => Assignment { is_set, set_at, exam_minutes: None, ..*own },
    }
}
