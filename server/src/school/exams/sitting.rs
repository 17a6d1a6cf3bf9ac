//! A student's own sitting: starting it, keeping in touch with it, and handing it in early.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Exam, Stage, handing_in};
use crate::limits;
use crate::school::work::reader::{self, Reader};
use crate::school::{Error, Result, School, variants};
use crate::store::sitting_events::{self, Happening};
use crate::store::sittings::{self, Pins};
use crate::store::{self, Db, Sitting, Student, Tx, Who};
use crate::time::{self, DAY, Timestamp};

/// Contact is written at most this often, to spare the database.
const CONTACT_STEP: Duration = Duration::from_secs(9);

/// An exam as it stands for one student. It says nothing of the paper.
#[derive(Serialize, ToSchema)]
pub(crate) struct OwnExam {
    pub(crate) unit: String,
    pub(crate) title: String,
    pub(crate) stage: Stage,
    /// With your extra time, rounded down.
    pub(crate) minutes: u64,
    /// Null while it waits for your teacher.
    pub(crate) opens_at: Option<Timestamp>,
    pub(crate) closes_at: Option<Timestamp>,
    #[serde(skip)]
    pub(crate) has_extra_time: bool,
    /// False once its marks have been out for a week.
    #[serde(skip)]
    pub(crate) is_news: bool,
}

impl OwnExam {
    pub(crate) fn new(exam: &Exam, sitting: &Sitting, extra_time: i64) -> Self {
        let [opens_at, closes_at] = exam.window(sitting, extra_time);
        Self {
            unit: exam.unit.slug.clone(),
            title: exam.unit.title.clone(),
            stage: exam.stage(sitting, extra_time, time::now()),
            minutes: exam.minutes(extra_time),
            opens_at,
            closes_at,
            has_extra_time: extra_time > 0,
            is_news: sitting.released_at.is_none_or(|at| time::now().since(at) < 7 * DAY),
        }
    }

    /// The class's exams, apart from those that are taken back or that the student can no longer sit.
    pub(crate) async fn all(db: &Db, reader: &Reader, student: &Student) -> Result<Vec<Self>> {
        let exams =
            reader.plan.exams().into_iter().filter_map(|unit| Exam::of(&reader.plan, &unit.slug));
        let exams = Vec::from_iter(exams.filter(|exam| !exam.questions.is_empty()));
        if exams.is_empty() {
            return Ok(Vec::new());
        }
        let (extra_time, none) =
            (store::students::extra_time(db, &student.id).await?, Sitting::default());
        let all = exams.iter().map(|exam| {
            Self::new(exam, reader.sitting(&exam.unit.slug).unwrap_or(&none), extra_time)
        });
        Ok(all.filter(|it| !matches!(it.stage, Stage::Absent | Stage::Missed)).collect())
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct OwnSitting {
    started_at: Timestamp,
    ends_at: Timestamp,
    /// The server's time. Count down from this, and not from your own clock.
    now: Timestamp,
    /// False once it has ended.
    is_running: bool,
    /// Changes whenever the paper or its rules do.
    edition: String,
}

impl OwnSitting {
    fn new(exam: &Exam, sitting: &Sitting) -> Result<Self> {
        let (started_at, ends_at) =
            sitting.started_at.zip(sitting.ends_at).ok_or(Error::NotFound)?;
        let now = time::now();
        Ok(Self {
            started_at,
            ends_at,
            now,
            is_running: sitting.is_running(now),
            edition: exam.edition(),
        })
    }
}

/// Starting again changes nothing. `sign_in` tells this sign-in from the student's others.
pub(crate) async fn start(
    school: &School,
    who: &Who,
    student: &Student,
    unit: &str,
    sign_in: &str,
) -> Result<OwnSitting> {
    let (db, exam) = (&school.db, Exam::load(&school.content, &student.class_id, unit).await?);
    let extra_time = store::students::extra_time(db, &student.id).await?;
    let can_start = |sitting: &Sitting| match exam.stage(sitting, extra_time, time::now()) {
        Stage::Sitting | Stage::HandedIn | Stage::Released => Ok(false),
        _ if exam.questions.is_empty() => Err(Error::NotFound),
        Stage::Ready if who.sitting.is_some() => Err(reader::refusal(Some(who))),
        Stage::Ready => Ok(true),
        Stage::Waiting => Err(Error::forbidden("This exam has not opened yet.")),
        Stage::Missed | Stage::Absent => {
            Err(Error::forbidden("You cannot start this exam now. Ask your teacher."))
        }
    };
    let sitting = sittings::find(db, &student.id, unit).await?;
    if !can_start(&sitting)? {
        return OwnSitting::new(&exam, &sitting);
    }
    let paper =
        variants::of_person(school, &who.id, Some(&who.id), exam.questions.clone(), &Pins::new())
            .await?;
    let pins =
        paper.iter().map(|it| Ok((it.slug().to_owned(), it.pin()?))).collect::<Result<_>>()?;
    let homework = begun_in_unit(school, student, unit).await?;
    let mut tx = db.write().await?;
    let mut sitting = sittings::lock(&mut tx, &student.id, unit).await?;
    if can_start(&sitting)? {
        let now = time::now();
        // A student who was sent home goes on with their answers. Anybody else's paper starts empty.
        if sitting.started_at.is_some() {
            store::exam_answers::delete_late(&mut tx, &sitting).await?;
        } else {
            for slug in &homework {
                store::drafts::set_aside(&mut tx, &student.id, slug).await?;
            }
        }
        sitting = Sitting {
            is_absent: false,
            is_cut_short: false,
            handed_in_at: None,
            started_at: Some(now),
            ends_at: Some(exam.end(&sitting, extra_time, now)),
            seen_at: Some(now),
            sign_ins: vec![sign_in.into()],
            questions: exam.slugs(),
            ..sitting
        };
        sittings::save(&mut tx, &student.class_id, &sitting).await?;
        sittings::set_pins(&mut tx, &sitting, &pins).await?;
        sitting_events::add(&mut tx, &sitting, Happening::Started, None).await?;
        tx.commit().await?;
    }
    OwnSitting::new(&exam, &sitting)
}

/// The slugs of the unit's exercises of which the student has a draft.
async fn begun_in_unit(school: &School, student: &Student, unit: &str) -> Result<Vec<String>> {
    let begun =
        store::drafts::begun_in_class(&school.db, &student.class_id, Some(&student.id)).await?;
    let catalogue = school.content.catalogue();
    let is_in_unit =
        |slug: &String| catalogue.exercise_item(slug).is_some_and(|it| it.unit.slug == unit);
    Ok(begun.into_iter().map(|(_, slug)| slug).filter(is_in_unit).collect())
}

/// Also tells the teacher that the student's page is in touch with the server.
pub(crate) async fn read(
    db: &Db,
    exam: &Exam,
    student: &Student,
    sign_in: &str,
) -> Result<OwnSitting> {
    let mut sitting = sittings::find(db, &student.id, &exam.unit.slug).await?;
    if is_news(&sitting, Some(sign_in)) {
        let mut tx = db.write().await?;
        sitting = sittings::lock(&mut tx, &student.id, &exam.unit.slug).await?;
        note_contact(&mut tx, student, &mut sitting, Some(sign_in)).await?;
        tx.commit().await?;
    }
    OwnSitting::new(exam, &sitting)
}

fn is_new_sign_in(sitting: &Sitting, sign_in: &str) -> bool {
    sitting.sign_ins.len() < limits::SITTING_SIGN_INS
        && sitting.sign_ins.iter().all(|it| it != sign_in)
}

fn is_news(sitting: &Sitting, sign_in: Option<&str>) -> bool {
    let now = time::now();
    sitting.is_running(now)
        && (sitting.seen_at < Some(now - CONTACT_STEP)
            || sign_in.is_some_and(|it| is_new_sign_in(sitting, it)))
}

impl Sitting {
    /// When the student's page was last heard from, if that is too long before `time`.
    pub(super) fn silent_since(&self, time: Timestamp) -> Option<Timestamp> {
        self.seen_at.filter(|at| *at < time - limits::OUT_OF_CONTACT)
    }
}

/// `sitting` is locked.
pub(super) async fn note_contact(
    tx: &mut Tx,
    student: &Student,
    sitting: &mut Sitting,
    sign_in: Option<&str>,
) -> Result<()> {
    if !is_news(sitting, sign_in) {
        return Ok(());
    }
    let silent_since = sitting.silent_since(time::now());
    let sign_in = sign_in.filter(|it| is_new_sign_in(sitting, it));
    sitting.seen_at = Some(time::now());
    sitting.sign_ins.extend(sign_in.map(str::to_owned));
    if silent_since.is_some() {
        sitting_events::add(tx, sitting, Happening::Reconnected, silent_since).await?;
    }
    if sign_in.is_some() {
        sitting_events::add(tx, sitting, Happening::SignedInAgain, None).await?;
    }
    match silent_since.is_some() || sign_in.is_some() {
        true => sittings::save(tx, &student.class_id, sitting).await?,
        false => sittings::save_quietly(tx, sitting).await?,
    }
    Ok(())
}

/// Returns once the answers are handed in. Finishing again changes nothing.
pub(crate) async fn finish(
    school: &Arc<School>,
    student: &Student,
    unit: &str,
) -> Result<OwnSitting> {
    let exam = Exam::load(&school.content, &student.class_id, unit).await?;
    let mut tx = school.db.write().await?;
    let mut sitting = sittings::lock(&mut tx, &student.id, unit).await?;
    note_contact(&mut tx, student, &mut sitting, None).await?;
    cut_short(&mut tx, &mut sitting, Happening::Finished).await?;
    let own = OwnSitting::new(&exam, &sitting)?;
    sittings::save(&mut tx, &student.class_id, &sitting).await?;
    tx.commit().await?;
    handing_in::hand_in(school, student, unit).await?;
    Ok(own)
}

/// Ends a sitting now, if it is running.
pub(super) async fn cut_short(tx: &mut Tx, sitting: &mut Sitting, why: Happening) -> Result<()> {
    if sitting.is_running(time::now()) {
        (sitting.ends_at, sitting.is_cut_short) = (Some(time::now()), true);
        sitting_events::add(tx, sitting, why, None).await?;
    }
    Ok(())
}
