//! The `sittings` table: one student at one exam. `school::exams` says what the rows mean.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::query::decode_as;
use super::{ClassId, Db, Event, Flag, On, Result, RevisionId, Student, StudentId, Tx, sql};
use crate::time::{self, Timestamp};

#[derive(Clone, Debug, Default, PartialEq, sqlx::FromRow)]
pub(crate) struct Sitting {
    pub(crate) student_id: StudentId,
    pub(crate) unit: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_absent: bool,
    /// The student's own window, in place of the class's.
    pub(crate) opens_at: Option<Timestamp>,
    pub(crate) closes_at: Option<Timestamp>,
    pub(crate) started_at: Option<Timestamp>,
    pub(crate) ends_at: Option<Timestamp>,
    /// Whether it was ended before its time, and before the rest of the class.
    #[sqlx(try_from = "Flag")]
    pub(crate) is_cut_short: bool,
    pub(crate) handed_in_at: Option<Timestamp>,
    pub(crate) released_at: Option<Timestamp>,
    /// When the student's page was last heard from.
    pub(crate) seen_at: Option<Timestamp>,
    /// A short hash for each sign-in that has had the paper open.
    #[sqlx(try_from = "Texts")]
    pub(crate) sign_ins: Vec<String>,
    /// The slugs of the student's paper.
    #[sqlx(try_from = "Texts")]
    pub(crate) questions: Vec<String>,
}

struct Texts(Vec<String>);

decode_as!(Texts as String, |json| Ok(Self(serde_json::from_str(&json)?)));

impl From<Texts> for Vec<String> {
    fn from(texts: Texts) -> Self {
        texts.0
    }
}

impl Sitting {
    pub(crate) fn is_running(&self, now: Timestamp) -> bool {
        self.handed_in_at.is_none() && self.ends_at > Some(now)
    }

    pub(crate) fn has_ended(&self, now: Timestamp) -> bool {
        self.handed_in_at.is_some() || self.ends_at.is_some_and(|at| at <= now)
    }

    /// Whether its time is up, and its answers have yet to be handed in.
    pub(crate) fn is_due(&self, now: Timestamp) -> bool {
        self.handed_in_at.is_none() && self.has_ended(now)
    }
}

/// A question as a student first had it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub(crate) revision: RevisionId,
    /// The id of the variant, and what chance decided in it.
    pub(crate) variant: String,
    pub(crate) drawn: Option<String>,
}

/// By slug.
pub(crate) type Pins = BTreeMap<String, Pin>;

macro_rules! with_columns {
    ($start:literal $rest:literal) => {
        sql!($start " student_id, unit, is_absent, opens_at, closes_at, started_at, ends_at, is_cut_short,
            handed_in_at, released_at, seen_at, sign_ins, questions " $rest)
    };
}

/// A student who has no row gets an empty sitting.
pub(crate) async fn find(db: &Db, id: &StudentId, unit: &str) -> Result<Sitting> {
    let row = with_columns!("SELECT" "FROM sittings WHERE student_id = {id} AND unit = {unit}");
    let empty = || Sitting { student_id: id.clone(), unit: unit.into(), ..Sitting::default() };
    Ok(row.optional(db).await?.unwrap_or_else(empty))
}

/// Reads the row, which is made if need be, and makes other changes to it wait for this transaction.
pub(crate) async fn lock(tx: &mut Tx, id: &StudentId, unit: &str) -> Result<Sitting> {
    with_columns!(
        "INSERT INTO sittings (student_id, unit) VALUES ({id}, {unit})
         ON CONFLICT (student_id, unit) DO UPDATE SET unit = {unit} RETURNING" ""
    )
    .one(tx)
    .await
}

/// Stores a sitting that was read with [`lock`], and wakes the live views of the student's class.
pub(crate) async fn save(tx: &mut Tx, class_id: &ClassId, it: &Sitting) -> Result<()> {
    tx.announce(Event::Work(class_id.clone(), it.student_id.clone()));
    save_quietly(tx, it).await
}

pub(crate) async fn save_quietly(tx: &mut Tx, it: &Sitting) -> Result<()> {
    let (sign_ins, questions) =
        (serde_json::to_string(&it.sign_ins)?, serde_json::to_string(&it.questions)?);
    sql!(
        "UPDATE sittings SET is_absent = {it.is_absent}, opens_at = {it.opens_at}, closes_at = {it.closes_at},
            started_at = {it.started_at}, ends_at = {it.ends_at}, is_cut_short = {it.is_cut_short},
            handed_in_at = {it.handed_in_at}, released_at = {it.released_at}, seen_at = {it.seen_at},
            sign_ins = {sign_ins}, questions = {questions}
         WHERE student_id = {it.student_id} AND unit = {it.unit}"
    )
    .run(tx)
    .await
}

/// Forgets the absences and own windows of a class's exam. False, and nothing is deleted, if any paper was begun.
pub(crate) async fn delete_unless_begun(tx: &mut Tx, id: &ClassId, unit: &str) -> Result<bool> {
    if of_exam(&mut *tx, id, unit).await?.iter().any(|it| !it.questions.is_empty()) {
        return Ok(false);
    }
    let rows = sql!(
        "DELETE FROM sittings WHERE unit = {unit} AND student_id IN (SELECT id FROM students WHERE class_id = {id})"
    );
    let events = sql!(
        "DELETE FROM sitting_events WHERE unit = {unit} AND student_id IN (SELECT id FROM students WHERE class_id = {id})"
    );
    rows.run(&mut *tx).await?;
    events.run(tx).await.map(|()| true)
}

pub(crate) async fn pins(db: &Db, id: &StudentId, unit: &str) -> Result<Pins> {
    let json = sql!("SELECT pins FROM sittings WHERE student_id = {id} AND unit = {unit}");
    parse_pins(json.values(db).await?.pop())
}

fn parse_pins(json: Option<String>) -> Result<Pins> {
    Ok(serde_json::from_str(json.as_deref().unwrap_or("{}"))?)
}

pub(crate) async fn set_pins(tx: &mut Tx, it: &Sitting, pins: &Pins) -> Result<()> {
    let pins = serde_json::to_string(pins)?;
    sql!(
        "UPDATE sittings SET pins = {pins} WHERE student_id = {it.student_id} AND unit = {it.unit}"
    )
    .run(tx)
    .await
}

pub(crate) async fn of_student(on: impl Into<On<'_>>, id: &StudentId) -> Result<Vec<Sitting>> {
    with_columns!("SELECT" "FROM sittings WHERE student_id = {id}").all(on).await
}

/// The whole class's, or `only` one student's.
pub(crate) async fn of_class(
    db: &Db,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<Vec<Sitting>> {
    with_columns!(
        "SELECT" "FROM students s JOIN sittings ON student_id = s.id
         WHERE s.class_id = {id} AND s.id = COALESCE({only}, s.id)"
    )
    .all(db)
    .await
}

/// In the order in which to lock them.
pub(crate) async fn of_exam(
    on: impl Into<On<'_>>,
    id: &ClassId,
    unit: &str,
) -> Result<Vec<Sitting>> {
    with_columns!(
        "SELECT" "FROM students s JOIN sittings ON student_id = s.id AND unit = {unit}
         WHERE s.class_id = {id} ORDER BY s.id"
    )
    .all(on)
    .await
}

/// The pins of the class's first student to start, who had the oldest wording.
pub(crate) async fn first_pins(db: &Db, id: &ClassId, unit: &str) -> Result<Pins> {
    let json = sql!(
        "SELECT pins FROM students s JOIN sittings ON student_id = s.id AND unit = {unit}
         WHERE s.class_id = {id} AND started_at IS NOT NULL ORDER BY started_at LIMIT 1"
    );
    parse_pins(json.values(db).await?.pop())
}

/// An exam that somebody is in the middle of.
#[derive(Clone, Debug, sqlx::FromRow)]
pub(crate) struct Running {
    /// Their enrolment in the class that has the exam.
    pub(crate) student_id: StudentId,
    pub(crate) unit: String,
    pub(crate) class_name: String,
    pub(crate) started_at: Timestamp,
}

/// The exam that this child is sitting in any class. Two enrolments are one child if they share a card, a school
/// account, or a name together with an e-mail address or a school ID.
pub(super) async fn running(db: &Db, id: &StudentId) -> Result<Option<Running>> {
    sql!(
        "SELECT g.student_id, g.unit, c.name AS class_name, g.started_at
         FROM sittings g JOIN students s ON s.id = g.student_id JOIN classes c ON c.id = s.class_id, students me
         WHERE me.id = {id} AND g.handed_in_at IS NULL AND g.ends_at > {time::now()} AND (
            s.id = me.id OR s.secret_hash = me.secret_hash
            OR (s.name = me.name AND (LOWER(s.email) = LOWER(me.email) OR s.school_id = me.school_id))
            OR s.id IN (SELECT other.student_id FROM student_identities own
                JOIN student_identities other ON other.identity_id = own.identity_id WHERE own.student_id = {id}))
         ORDER BY s.id <> me.id, g.ends_at LIMIT 1"
    )
    .optional(db)
    .await
}

#[derive(sqlx::FromRow)]
pub(crate) struct Due {
    #[sqlx(flatten)]
    pub(crate) student: Student,
    pub(crate) unit: String,
}

/// The sittings whose time is up and which have yet to be handed in, the earliest first.
pub(crate) async fn due(db: &Db) -> Result<Vec<Due>> {
    sql!(
        "SELECT s.id, s.name, s.class_id, g.unit FROM sittings g JOIN students s ON s.id = g.student_id
         WHERE g.handed_in_at IS NULL AND g.ends_at <= {time::now()} ORDER BY g.ends_at"
    )
    .all(db)
    .await
}
