//! The end of a sitting, at which its answers become the attempts that count.
//!
//! One transaction marks the sitting as handed in and queues its attempts. So any server may do it, and only one does.
//! The attempts then have leases like any other.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::Exam;
use super::choosing::{Chooser, Entry, Round, Work};
use crate::school::attempts::grading;
use crate::school::content::{self, ServedExercise};
use crate::school::work::Plan;
use crate::school::{Result, School};
use crate::store::exam_answers::{self, SavedAnswer};
use crate::store::sitting_events::{self, Happening};
use crate::store::sittings::{self, Due, Pins};
use crate::store::{self, On, Sitting, Student, Tx};
use crate::time;

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// How many papers are marked at a time. More would only keep other classes' attempts waiting for the database.
const PAPERS_AT_ONCE: usize = 4;

/// Each ends when one attempt has been graded.
type Marking = Vec<oneshot::Receiver<()>>;

/// Hands in each sitting whose time is up, whether or not its student's browser is still there.
pub(in crate::school) async fn watch_the_clock(school: Arc<School>) {
    let end = async |Due { student, unit }| match collect(&school, &student, &unit, Round::End)
        .await
    {
        Ok(marking) => drop(join_all(marking).await),
        Err(error) => tracing::warn!(cause = %error.into_cause(), "an exam is not handed in yet"),
    };
    while !school.stopping.is_cancelled() {
        // While the database is away there is nothing to do but to ask again.
        let due = stream::iter(sittings::due(&school.db).await.unwrap_or_default());
        due.take_until(school.stopping.cancelled()).for_each_concurrent(PAPERS_AT_ONCE, &end).await;
        sleep(LOOK_EVERY).await;
    }
}

/// Hands in a sitting if its time is up, and does not wait for the marking.
pub(super) async fn hand_in(school: &Arc<School>, student: &Student, unit: &str) -> Result<()> {
    collect(school, student, unit, Round::End).await.map(drop)
}

/// Hands in the answers that arrived after the end.
pub(crate) async fn accept_late(school: &Arc<School>, student: &Student, unit: &str) -> Result<()> {
    Exam::load(&school.content, &student.class_id, unit).await?;
    collect(school, student, unit, Round::Late).await.map(drop)
}

impl Round {
    fn applies_to(self, sitting: &Sitting) -> bool {
        match self {
            Self::End => sitting.is_due(time::now()),
            Self::Late => sitting.handed_in_at.is_some(),
        }
    }

    async fn saved(self, on: impl Into<On<'_>>, sitting: &Sitting) -> Result<Vec<SavedAnswer>> {
        Ok(match self {
            Self::End => exam_answers::drafts(on, &sitting.student_id).await?,
            Self::Late => exam_answers::late(on, &sitting.student_id, &sitting.unit).await?,
        })
    }
}

/// Choosing may run code, so it is done outside the transaction, and again if the work has changed meanwhile.
async fn collect(
    school: &Arc<School>,
    student: &Student,
    unit: &str,
    round: Round,
) -> Result<Marking> {
    let (db, id) = (&school.db, &student.id);
    loop {
        let sitting = sittings::find(db, id, unit).await?;
        if !round.applies_to(&sitting) {
            return Ok(Vec::new());
        }
        let work = Work {
            saved: round.saved(db, &sitting).await?,
            attempts: exam_answers::attempts(db, id).await?,
        };
        if round == Round::Late && work.saved.is_empty() {
            return Ok(Vec::new());
        }
        let (pins, permit) =
            (sittings::pins(db, id, unit).await?, school.workers.queue.reserve(id)?);
        let questions = questions(school, student, &sitting, &pins).await?;
        let chooser =
            Chooser { school, student, sitting: &sitting, pins: &pins, work: &work, round };
        let mut entries = Vec::new();
        for question in &questions {
            entries.extend(chooser.entry(question).await?);
        }
        let mut tx = db.write().await?;
        let mut locked = sittings::lock(&mut tx, id, unit).await?;
        let latest = Work {
            saved: round.saved(&mut tx, &locked).await?,
            attempts: exam_answers::attempts(&mut tx, id).await?,
        };
        if locked != sitting || latest != work {
            continue;
        }
        for entry in &entries {
            entry.write(&mut tx, school, student).await?;
        }
        match round {
            Round::End => close(&mut tx, school, &mut locked, &questions, &pins).await?,
            Round::Late => {
                exam_answers::delete_late(&mut tx, &locked).await?;
                sitting_events::add(&mut tx, &locked, Happening::LateAnswersAccepted, None).await?;
            }
        }
        sittings::save(&mut tx, &student.class_id, &locked).await?;
        store::outbox::add(&mut tx, id, None).await?;
        tx.commit().await?;
        let new = entries.into_iter().flat_map(|entry| entry.new);
        return Ok(new
            .map(|(exercise, it)| {
                grading::start_in_background(school, exercise, it, permit.clone())
            })
            .collect());
    }
}

/// The paper as it is now, and what has been taken off it since the student began, which may yet be put back. If the
/// whole unit has been removed, the paper as the student began it.
async fn questions(
    school: &School,
    student: &Student,
    sitting: &Sitting,
    pins: &Pins,
) -> Result<Vec<Arc<ServedExercise>>> {
    let plan = Plan::load(&school.content, &student.class_id).await?;
    let items = plan
        .catalogue
        .unit(&sitting.unit)
        .into_iter()
        .flat_map(|unit| plan.catalogue.items_of(unit));
    let had = items.filter(|item| plan.setting(item).set || pins.contains_key(item.key.slug()));
    let mut questions = Vec::from_iter(had.filter_map(|item| item.exercise().cloned()));
    if questions.is_empty() {
        for (slug, pin) in pins {
            questions.push(content::stored_exercise(&school.db, slug, &pin.revision).await?);
        }
    }
    Ok(questions)
}

/// Marks the sitting as handed in, and notes what its teacher should know.
async fn close(
    tx: &mut Tx,
    school: &School,
    sitting: &mut Sitting,
    questions: &[Arc<ServedExercise>],
    pins: &Pins,
) -> Result<()> {
    let ends_at = sitting.ends_at.unwrap_or_default();
    if let Some(since) = sitting.silent_since(ends_at) {
        sitting_events::add(tx, sitting, Happening::EndedOutOfContact, Some(since)).await?;
    }
    if ends_at < school.started_at {
        sitting_events::add(tx, sitting, Happening::HandedInAfterOutage, Some(ends_at)).await?;
    }
    if questions.iter().any(|it| pins.get(it.slug()).is_none_or(|pin| pin.revision != it.revision))
    {
        sitting_events::add(tx, sitting, Happening::Corrected, None).await?;
    }
    sitting.handed_in_at = Some(time::now());
    sitting.questions = questions.iter().map(|it| it.slug().to_owned()).collect();
    Ok(exam_answers::keep_unchosen(tx, sitting, &sitting.questions).await?)
}

impl Entry {
    async fn write(&self, tx: &mut Tx, school: &School, student: &Student) -> Result<()> {
        let kept = [self.kept.first(), self.kept.get(1)];
        store::marks::count_attempts(tx, &student.id, &self.slug, kept, self.keeps_others).await?;
        for (_, new) in &self.new {
            store::attempts::insert(tx, new, &school.workers.attempt_leases.holder).await?;
        }
        Ok(())
    }
}
