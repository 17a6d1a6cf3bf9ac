//! What a teacher does to a class's exam: sets it, starts and stops it, adds time, and cancels it.

use serde::Deserialize;
use utoipa::ToSchema;

use super::adjusting::{added_time, follow_rules, move_end};
use super::{Exam, sitting};
use crate::limits;
use crate::school::classes::clock::Clock;
use crate::school::classes::present;
use crate::school::content::Unit;
use crate::school::work::{self, Change, ExamRules, Plan};
use crate::school::{Content, Error, Result};
use crate::store::sitting_events::Happening;
use crate::store::{self, Class, Sitting, Tx, sittings};
use crate::time::{self, MINUTE, Timestamp};

/// A time is `2027-01-08T15:30` in the class's time zone, a date, or a time with an offset.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewExam {
    #[schema(minimum = 1, maximum = 600)]
    minutes: u16,
    /// Students can start from this time. With neither time, the exam waits until you start it.
    opens_at: Option<String>,
    /// Nobody can start after this time, and every sitting ends by it. A student's extra time moves it for them.
    closes_at: Option<String>,
    /// Whether students can run code and try the visible examples. The default is true.
    can_run: Option<bool>,
    /// If true, and the class has this exam set already, the answer is 409 and nothing changes.
    #[serde(default)]
    is_new: bool,
}

/// What is left out stays as it is. A new length or closing time also moves the ends of the sittings that are running.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExamChange {
    minutes: Option<u16>,
    #[serde(default, deserialize_with = "present")]
    opens_at: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    closes_at: Option<Option<String>>,
    can_run: Option<bool>,
    /// Opens it now, unless it is open. Whoever starts within ten minutes gets the whole length.
    #[serde(default)]
    start: bool,
    /// Ends every sitting, and lets nobody else start.
    #[serde(default)]
    stop: bool,
    /// For everybody who is sitting it, or whose time ran out or was stopped with the class's in the last half hour.
    add_minutes: Option<u16>,
}

impl Exam {
    /// Whether students can start in the class's window.
    pub(crate) fn is_open(&self) -> bool {
        self.stage(&Sitting::default(), 0, time::now()) == super::Stage::Ready
    }

    /// The window that a teacher opens by pressing Start.
    pub(super) fn window_from_now(&self) -> [Option<Timestamp>; 2] {
        let now = time::now();
        [Some(now), Some(now + self.length(0) + limits::TIME_TO_START)]
    }
}

/// Reads the times that are given, and keeps the `old` ones in place of the others. With only a closing time, the
/// window opens now.
pub(super) fn read_window(
    class: &Class,
    new: [&Option<Option<String>>; 2],
    old: [Option<Timestamp>; 2],
) -> Result<[Option<Timestamp>; 2]> {
    let clock = Clock::of(class);
    let read = |at: usize, read: fn(&Clock, &str) -> Result<Timestamp>| match new[at] {
        Some(text) => text.as_deref().map(|text| read(&clock, text)).transpose(),
        None => Ok(old[at]),
    };
    match [read(0, Clock::read_start)?, read(1, Clock::read_end)?] {
        [Some(opens_at), Some(closes_at)] if closes_at <= opens_at => {
            Err(Error::invalid("An exam has to close after it opens."))
        }
        [None, Some(_)] if new[0] == &Some(None) && old[0].is_some() && new[1].is_none() => {
            Ok([None, None])
        }
        [None, Some(closes_at)] => Ok([Some(time::now().min(closes_at - MINUTE)), Some(closes_at)]),
        window => Ok(window),
    }
}

fn with_window([opens_at, closes_at]: [Option<Timestamp>; 2]) -> Change {
    Change {
        opens_at: Some(opens_at),
        closes_at: Some(closes_at),
        open: Some(true),
        ..Change::default()
    }
}

impl ExamChange {
    fn rules(&self, old: ExamRules) -> Result<ExamRules> {
        if self.minutes.is_some_and(|it| !limits::EXAM_MINUTES.contains(&it)) {
            return Err(Error::Invalid(format!(
                "An exam lasts from 1 to {} minutes.",
                limits::EXAM_MINUTES.end()
            )));
        }
        Ok(ExamRules {
            minutes: self.minutes.map_or(old.minutes, i64::from),
            can_run: self.can_run.unwrap_or(old.can_run),
        })
    }

    /// Applies the length, the rules and the times.
    fn apply(&self, plan: &mut Plan, class: &Class, old: &Exam) -> Result<()> {
        if self.start && self.stop {
            return Err(Error::invalid("An exam cannot be started and stopped at once."));
        }
        let rules = self.rules(old.rules)?;
        plan.set_exam(&old.unit, Some(rules));
        let before = [old.setting.opens_at, old.setting.closes_at];
        let window = read_window(class, [&self.opens_at, &self.closes_at], before)?;
        if window != before {
            plan.change_unit(&old.unit, with_window(window));
        } else if let ([Some(opens_at), Some(closes_at)], None) = (window, &self.closes_at) {
            // A window that the new length would not fit grows with it.
            let longer = MINUTE * (rules.minutes - old.rules.minutes).max(0) as u32;
            let fitting =
                (closes_at + longer).min(opens_at + old.length(0) + longer + limits::TIME_TO_START);
            plan.change_unit(
                &old.unit,
                Change { closes_at: Some(Some(closes_at.max(fitting))), ..Change::default() },
            );
        }
        Ok(())
    }
}

/// Sets a private unit as an exam, or gives an exam new rules and times.
pub(crate) async fn set(content: &Content, class: &Class, slug: &str, new: NewExam) -> Result<()> {
    let catalogue = content.catalogue();
    let unit = catalogue.unit(slug).ok_or(Error::NotFound)?;
    let mut tx = content.db.write().await?;
    let old = Exam::of(&work::lock(&mut tx, &catalogue, &class.id).await?, slug);
    if new.is_new && old.as_ref().is_some_and(|it| !it.questions.is_empty()) {
        let (title, class) = (&unit.title, &class.name);
        return Err(Error::Conflict(format!("“{title}” is already set as an exam for {class}.")));
    }
    if old.is_none() {
        check_unit(&mut tx, content, class, unit).await?;
    }
    if old.is_none_or(|it| it.questions.is_empty()) {
        let afresh = Change { set: Some(true), due_at: Some(None), ..with_window([None, None]) };
        work::edit(&mut tx, &catalogue, &class.id, |plan| {
            plan.change_unit(unit, afresh);
            plan.set_exam(unit, Some(ExamRules { minutes: new.minutes.into(), can_run: true }));
            Ok(())
        })
        .await?;
    }
    let NewExam { minutes, opens_at, closes_at, can_run, .. } = new;
    let change = ExamChange {
        minutes: Some(minutes),
        opens_at: Some(opens_at),
        closes_at: Some(closes_at),
        can_run: can_run.or(Some(true)),
        ..ExamChange::default()
    };
    change_in(&mut tx, content, class, slug, &change).await?;
    Ok(tx.commit().await?)
}

async fn check_unit(tx: &mut Tx, content: &Content, class: &Class, unit: &Unit) -> Result<()> {
    let (catalogue, title) = (content.catalogue(), &unit.title);
    let exercises = Vec::from_iter(catalogue.items_of(unit).filter_map(|item| item.exercise()));
    if !unit.private {
        return Err(Error::Invalid(format!(
            "Anybody can read “{title}”, so it cannot be an exam. Copy it in the Library, and set the copy."
        )));
    }
    if exercises.is_empty() {
        return Err(Error::Invalid(format!("“{title}” has no published exercise or question.")));
    }
    for exercise in exercises {
        if !store::attempts::authors_in_class(tx, &class.id, exercise.slug()).await?.is_empty() {
            return Err(Error::Conflict(format!(
                "{} has marks for “{title}” already, which an exam would replace. Copy the unit in the Library, and set the copy.",
                class.name
            )));
        }
    }
    Ok(())
}

pub(crate) async fn change(
    content: &Content,
    class: &Class,
    slug: &str,
    change: &ExamChange,
) -> Result<()> {
    let mut tx = content.db.write().await?;
    change_in(&mut tx, content, class, slug, change).await?;
    Ok(tx.commit().await?)
}

async fn change_in(
    tx: &mut Tx,
    content: &Content,
    class: &Class,
    slug: &str,
    change: &ExamChange,
) -> Result<()> {
    let (catalogue, more) = (content.catalogue(), added_time(change.add_minutes)?);
    let mut exams = None;
    work::edit(tx, &catalogue, &class.id, |plan| {
        let old = Exam::of(plan, slug).ok_or(Error::NotFound)?;
        change.apply(plan, class, &old)?;
        let new = Exam::of(plan, slug).ok_or(Error::NotFound)?;
        let closes_at = new
            .setting
            .closes_at
            .zip(more)
            .filter(|_| new.is_open())
            .map(|(at, more)| Some(at + more));
        let action = match change {
            ExamChange { stop: true, .. } => Change { open: Some(false), ..Change::default() },
            ExamChange { start: true, .. } if !new.is_open() => with_window(new.window_from_now()),
            _ => Change { closes_at, ..Change::default() },
        };
        plan.change_unit(&new.unit, action);
        exams = Some([old, new]);
        Ok(())
    })
    .await?;
    let [old, new] = exams.ok_or(Error::NotFound)?;
    for found in sittings::of_exam(&mut *tx, &class.id, slug).await? {
        let before = sittings::lock(tx, &found.student_id, slug).await?;
        let (mut sitting, extra_time) =
            (before.clone(), store::students::extra_time(&mut *tx, &found.student_id).await?);
        follow_rules(tx, &mut sitting, |it, start| {
            [&old, &new].map(|exam| exam.end(it, extra_time, start))
        })
        .await?;
        if let Some((ends_at, more)) = sitting.extendable_end().zip(more) {
            move_end(tx, &mut sitting, ends_at + more).await?;
        }
        if change.stop && sitting.is_running(time::now()) {
            sitting::cut_short(tx, &mut sitting, Happening::Stopped).await?;
            // More time for the whole class undoes this, as if the time had run out.
            sitting.is_cut_short = false;
        }
        if sitting != before {
            sittings::save(tx, &class.id, &sitting).await?;
        }
    }
    Ok(())
}

impl Sitting {
    /// The time to which more time for the whole class is added. `None` if that does not reach this sitting.
    pub(super) fn extendable_end(&self) -> Option<Timestamp> {
        let is_over = self.is_cut_short || self.is_absent || self.released_at.is_some();
        let ends_at =
            self.ends_at.filter(|at| !is_over && *at > time::now() - limits::REOPENED_WITHIN)?;
        Some(ends_at.max(time::now()))
    }
}

/// Makes the unit ordinary work again, and takes it back.
pub(crate) async fn remove(content: &Content, class: &Class, slug: &str) -> Result<()> {
    let mut tx = content.db.write().await?;
    work::edit(&mut tx, &content.catalogue(), &class.id, |plan| {
        let unit = Exam::of(plan, slug).ok_or(Error::NotFound)?.unit;
        plan.set_exam(&unit, None);
        plan.change_unit(&unit, Change { set: Some(false), ..with_window([None, None]) });
        Ok(())
    })
    .await?;
    if !store::sittings::delete_unless_begun(&mut tx, &class.id, slug).await? {
        return Err(Error::conflict(
            "Somebody has started this exam, so it has to stay one. You can take the unit back.",
        ));
    }
    Ok(tx.commit().await?)
}
