//! The one rule for what a student may know of a piece of work and of its result, given the exams that they sit.
//!
//! A student's [`Plan`](super::Plan) carries their [`Disclosure`], so a sealed exercise is one that has not opened.
//! An attempt reaches a student only as a [`Disclosed`] one, and a mark reaches a course only past [`Releases`].

use std::collections::HashMap;
use std::ops::Deref;

use serde::Serialize;

use super::Task;
use crate::school::Result;
use crate::store::attempts::ListedAttempt;
use crate::store::{self, Attempt, ClassId, Db, ItemKey, Sitting, Status, StudentId, Who};
use crate::time::{self, Timestamp};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Access {
    /// No exam bears on it.
    #[default]
    Usual,
    /// It is in an exam that the student has not sat, or they are in the middle of another.
    Sealed,
    /// The student is sitting it. They have the task and their own answers.
    Sitting,
    /// Their sitting is over. They have only their own answers.
    HandedIn,
    /// They have all of it, and further attempts are practice.
    Released,
}

impl Access {
    /// Whether the student, or their course, may learn any mark, report or comment.
    pub(crate) fn shows_results(self) -> bool {
        matches!(self, Self::Usual | Self::Released)
    }

    pub(crate) fn disclose<T: HasResult>(self, mut attempt: T) -> Disclosed<T> {
        let withheld = !self.shows_results();
        if withheld {
            attempt.withhold();
        }
        Disclosed { attempt, withheld }
    }
}

/// One student's sittings, at one moment.
#[derive(Default)]
pub(super) struct Disclosure {
    sittings: Vec<Sitting>,
    /// Whether they are in the middle of an exam, in any of their classes.
    is_sitting: bool,
    now: Timestamp,
}

impl Disclosure {
    /// `who` is a student.
    pub(super) async fn load(db: &Db, who: &Who) -> Result<Self> {
        let sittings = store::sittings::of_student(db, &who.id.to_string().into()).await?;
        let now = time::now();
        let is_sitting = who.sitting.is_some() || sittings.iter().any(|it| it.is_running(now));
        Ok(Self { sittings, is_sitting, now })
    }

    pub(super) fn sitting(&self, unit: &str) -> Option<&Sitting> {
        self.sittings.iter().find(|it| it.unit == unit)
    }

    /// `is_exam` says whether the item's `unit` is an exam in the student's class. A question that has left its unit
    /// stays sealed until its paper is released.
    pub(super) fn access(&self, key: &ItemKey, unit: &str, is_exam: bool) -> Access {
        let is_withheld = |it: &Sitting| {
            it.released_at.is_none() && it.questions.iter().any(|it| it == key.slug())
        };
        let is_on_paper = !key.is_lesson();
        match self.sitting(unit).filter(|_| is_exam) {
            Some(own) if is_on_paper && own.is_running(self.now) => Access::Sitting,
            _ if self.is_sitting => Access::Sealed,
            Some(own) if own.released_at.is_some() => Access::Released,
            Some(own) if is_on_paper && own.has_ended(self.now) => Access::HandedIn,
            _ if is_exam || is_on_paper && self.sittings.iter().any(is_withheld) => Access::Sealed,
            _ => Access::Usual,
        }
    }
}

/// Which of a class's marks may go to Moodle or Canvas, where students would see them.
pub(crate) struct Releases(HashMap<StudentId, Disclosure>);

impl Releases {
    pub(crate) async fn load(db: &Db, class_id: &ClassId) -> Result<Self> {
        let mut all = HashMap::<_, Disclosure>::new();
        for sitting in store::sittings::of_class(db, class_id, None).await? {
            // An exam that is being sat holds back no other mark, so `is_sitting` stays false.
            all.entry(sitting.student_id.clone()).or_default().sittings.push(sitting);
        }
        Ok(Self(all))
    }

    pub(crate) fn shows_results(&self, id: &StudentId, task: &Task) -> bool {
        let (key, none) = (ItemKey::Exercise(task.slug.clone()), Disclosure::default());
        self.0
            .get(id)
            .unwrap_or(&none)
            .access(&key, &task.unit, task.setting.exam.is_some())
            .shows_results()
    }
}

/// An attempt as the one who asks may see it. Only [`Access::disclose`] makes one.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Disclosed<T> {
    attempt: T,
    #[serde(skip)]
    pub(crate) withheld: bool,
}

impl<T> Deref for Disclosed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.attempt
    }
}

impl<T> Disclosed<T> {
    pub(crate) fn into_inner(self) -> T {
        self.attempt
    }
}

pub(crate) trait HasResult {
    /// Removes all that depends on the result. That includes the status, since a slow program stays queued for longer.
    fn withhold(&mut self);
}

impl HasResult for Attempt {
    fn withhold(&mut self) {
        // Every field is named, so that a new one does not compile until it is put on one side.
        let Self {
            status,
            report,
            teacher_hint,
            located,
            revision,
            id: _,
            exercise: _,
            source: _,
            late: _,
            created_at: _,
            author: _,
            seed: _,
            drawn: _,
            variant: _,
            try_number: _,
            purpose: _,
        } = self;
        (*status, *report, *teacher_hint, *located, *revision) =
            (Status::Graded, None, None, None, None);
    }
}

impl HasResult for ListedAttempt {
    fn withhold(&mut self) {
        let Self {
            status,
            verdict,
            score,
            percent,
            id: _,
            purpose: _,
            late: _,
            created_at: _,
            try_number: _,
        } = self;
        (*status, *verdict, *score, *percent) = (Status::Graded, None, None, None);
    }
}
