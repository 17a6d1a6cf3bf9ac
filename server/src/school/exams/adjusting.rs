//! What a teacher does to one student's sitting.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::setting::read_window;
use super::{Exam, handing_in, sitting};
use crate::limits;
use crate::school::classes::clock::Clock;
use crate::school::classes::present;
use crate::school::work::{self, Plan};
use crate::school::{Error, Result, School};
use crate::store::sitting_events::{self, Happening};
use crate::store::{self, Class, ClassId, Member, Sitting, Student, Tx, sittings};
use crate::time::{self, MINUTE, Timestamp};

/// What is left out stays as it is. A time is `2027-01-08T15:30` in the class's time zone, or a time with an offset.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SittingChange {
    /// An absent student cannot start, and has no mark. A sitting that is running is stopped, and its work is kept.
    absent: Option<bool>,
    /// The student's own window, in which they can start even if they were absent. Null for the class's.
    #[serde(default, deserialize_with = "present")]
    opens_at: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    closes_at: Option<Option<String>>,
    /// Gives them a window that opens now.
    #[serde(default)]
    start: bool,
    /// A time that has passed stops the sitting. One that is still to come reopens it, if it has ended.
    ends_at: Option<String>,
    /// Moves the end, or reopens the sitting for this long.
    add_minutes: Option<u16>,
    #[serde(default)]
    stop: bool,
}

pub(super) fn added_time(minutes: Option<u16>) -> Result<Option<Duration>> {
    if minutes.is_some_and(|it| !limits::EXAM_MINUTES.contains(&it)) {
        return Err(Error::Invalid(format!(
            "Add from 1 to {} minutes.",
            limits::EXAM_MINUTES.end()
        )));
    }
    Ok(minutes.map(|it| MINUTE * it.into()))
}

pub(crate) async fn change(
    school: &Arc<School>,
    student: &Student,
    unit: &str,
    change: &SittingChange,
) -> Result<()> {
    let class = store::classes::by_id(&school.db, &student.class_id).await?;
    // If its time is up, the answers as they stood are handed in before it can be reopened.
    handing_in::hand_in(school, student, unit).await?;
    let mut tx = school.db.write().await?;
    let plan = work::lock(&mut tx, &school.content.catalogue(), &class.id).await?;
    let exam = Exam::of(&plan, unit).ok_or(Error::NotFound)?;
    let mut sitting = sittings::lock(&mut tx, &student.id, unit).await?;
    if sitting.released_at.is_some() {
        return Err(Error::conflict(
            "This student has their marks and has seen the answers, so their sitting cannot change.",
        ));
    }
    let was_absent = sitting.is_absent;
    change.apply_absence(&mut tx, &mut sitting).await?;
    change.apply_window(&mut tx, &mut sitting, &exam, &class, was_absent).await?;
    change.apply_end(&mut tx, &mut sitting, &class).await?;
    sittings::save(&mut tx, &class.id, &sitting).await?;
    tx.commit().await?;
    handing_in::hand_in(school, student, unit).await
}

impl SittingChange {
    async fn apply_absence(&self, tx: &mut Tx, sitting: &mut Sitting) -> Result<()> {
        if self.absent == Some(true) {
            (sitting.opens_at, sitting.closes_at) = (None, None);
            sitting::cut_short(tx, sitting, Happening::Stopped).await?;
            if !sitting.is_absent {
                sitting_events::add(tx, sitting, Happening::MarkedAbsent, None).await?;
            }
        }
        sitting.is_absent = self.absent.unwrap_or(sitting.is_absent);
        Ok(())
    }

    async fn apply_window(
        &self,
        tx: &mut Tx,
        sitting: &mut Sitting,
        exam: &Exam,
        class: &Class,
        was_absent: bool,
    ) -> Result<()> {
        let (before, old) = (sitting.clone(), [sitting.opens_at, sitting.closes_at]);
        let window = match self.start {
            true => exam.window_from_now(),
            false => read_window(class, [&self.opens_at, &self.closes_at], old)?,
        };
        if window == old {
            return Ok(());
        }
        [sitting.opens_at, sitting.closes_at] = window;
        if sitting.has_ended(time::now()) && sitting.has_own_window() {
            if !was_absent && !sitting.is_absent {
                return Err(Error::conflict(
                    "This student has sat the exam. To reopen it, give them more time.",
                ));
            }
            // A student who was sent home stays absent until they start afresh.
            sitting.is_absent = true;
        }
        let extra_time = store::students::extra_time(&mut *tx, &sitting.student_id).await?;
        follow_rules(tx, sitting, |after, start| {
            [&before, after].map(|it| exam.end(it, extra_time, start))
        })
        .await
    }

    async fn apply_end(&self, tx: &mut Tx, sitting: &mut Sitting, class: &Class) -> Result<()> {
        let now = time::now();
        let given = self.ends_at.as_deref().map(|it| Clock::of(class).read_end(it)).transpose()?;
        let added = added_time(self.add_minutes)?
            .map(|more| given.or(sitting.ends_at).unwrap_or(now).max(now) + more);
        let Some(ends_at) = self.stop.then_some(now).or(added).or(given) else { return Ok(()) };
        if sitting.started_at.is_none() {
            return Err(Error::conflict("This student has not started the exam."));
        }
        match ends_at > now {
            true => move_end(tx, sitting, ends_at).await,
            false => sitting::cut_short(tx, sitting, Happening::Stopped).await,
        }
    }
}

/// Gives a sitting that has started another end, and reopens it if need be.
pub(super) async fn move_end(tx: &mut Tx, sitting: &mut Sitting, ends_at: Timestamp) -> Result<()> {
    let is_reopened = sitting.has_ended(time::now());
    if is_reopened {
        // The drafts hold the late answers too, and are handed in again at the new end.
        store::exam_answers::delete_late(tx, sitting).await?;
        (sitting.handed_in_at, sitting.is_cut_short, sitting.is_absent) = (None, false, false);
        sitting.seen_at = Some(time::now());
    }
    sitting.ends_at = Some(ends_at);
    let kind = if is_reopened { Happening::Reopened } else { Happening::EndMoved };
    Ok(sitting_events::add(tx, sitting, kind, Some(ends_at)).await?)
}

/// Moves a running sitting's end by as much as a change has moved it, so that time that was added by hand is kept.
/// `ends` gives the end before the change and after it, for a sitting with this start.
pub(super) async fn follow_rules(
    tx: &mut Tx,
    sitting: &mut Sitting,
    ends: impl Fn(&Sitting, Timestamp) -> [Timestamp; 2],
) -> Result<()> {
    let times = sitting.started_at.zip(sitting.ends_at).filter(|_| sitting.is_running(time::now()));
    let Some((started_at, ends_at)) = times else { return Ok(()) };
    match ends(sitting, started_at) {
        [before, after] if before == after => Ok(()),
        [before, after] => {
            move_end(tx, sitting, Timestamp(ends_at.0 + after.0 - before.0).max(time::now())).await
        }
    }
}

/// For a student whose extra time has just changed from `before`.
pub(in crate::school) async fn follow_extra_time(
    tx: &mut Tx,
    plan: &Plan,
    class_id: &ClassId,
    member: &Member,
    before: i64,
) -> Result<()> {
    for found in sittings::of_student(&mut *tx, &member.id).await? {
        let Some(exam) = Exam::of(plan, &found.unit) else { continue };
        let mut sitting = sittings::lock(tx, &member.id, &found.unit).await?;
        follow_rules(tx, &mut sitting, |it, start| {
            [before, member.extra_time].map(|extra| exam.end(it, extra, start))
        })
        .await?;
        sittings::save(tx, class_id, &sitting).await?;
    }
    Ok(())
}

/// Refuses to move a student to a class, with this `plan`, in which nobody could release their exam.
pub(in crate::school) async fn check_move(
    tx: &mut Tx,
    student: &Student,
    plan: &Plan,
) -> Result<()> {
    for sitting in sittings::of_student(tx, &student.id).await? {
        let is_withheld =
            sitting.started_at.is_some() && !sitting.is_absent && sitting.released_at.is_none();
        if let Some(unit) = plan
            .catalogue
            .unit(&sitting.unit)
            .filter(|it| is_withheld && Exam::of(plan, &it.slug).is_none())
        {
            return Err(Error::Conflict(format!(
                "Release the marks of “{}” first, because the other class does not have that exam.",
                unit.title
            )));
        }
    }
    Ok(())
}
