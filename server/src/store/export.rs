//! Everything that is stored about one student, as JSON.

use std::mem;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::{Stream, TryStreamExt, stream};
use serde_json::{Map, Value};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Column, Executor, FromRow, Row};
use tokio::sync::mpsc;

use super::{Db, Error, Result, StoredReport, StudentId};
use crate::time::Timestamp;

const PIECE_BYTES: usize = 64 * 1024;

pub(super) const STUDENT: &str =
    "SELECT s.id, s.name, s.given_name, s.family_name, s.email, s.username, s.school_id,
        s.canvas_id, s.section, s.namesake, s.former_name, NULLIF(s.moved_at, 0) AS moved_at,
        s.extra_time, s.failed_sign_ins, s.created_at, c.name AS class
     FROM students s JOIN classes c ON c.id = s.class_id WHERE s.id = $1";

/// The export's lists. Columns are named one by one, so that no hash gets out and the format
/// outlives the schema.
pub(super) const LISTS: [(&str, &str); 28] = [
    ("sign_ins", "SELECT created_at, expires_at FROM tokens WHERE student_id = $1 ORDER BY id"),
    ("presence", "SELECT place, active_at, NULLIF(seen_at, 0) AS seen_at, hand_raised_at FROM presence WHERE student_id = $1"),
    (
        "standings",
        "SELECT exercise, attempts, best_score, best_on_time_score, solved_at
         FROM standings WHERE student_id = $1 ORDER BY exercise",
    ),
    (
        "attempts",
        "SELECT id, exercise, created_at, late, status, revision_id AS revision, version, seed, graded_at,
            source, report, hidden_failures, variant, drawn, try_number, purpose, counts
         FROM attempts WHERE student_id = $1 ORDER BY id",
    ),
    (
        "earlier_results",
        "SELECT e.attempt_id, e.graded_at, e.replaced_at, e.version, e.report, e.hidden_failures
         FROM attempts a JOIN earlier_results e ON e.attempt_id = a.id
         WHERE a.student_id = $1 ORDER BY e.id",
    ),
    (
        "regrade_results",
        "SELECT r.attempt_id, r.status, r.verdict, r.score, r.report
         FROM attempts a JOIN regrade_results r ON r.attempt_id = a.id
         WHERE a.student_id = $1 ORDER BY a.id",
    ),
    (
        "drafts",
        "SELECT exercise, saved_at, source, revision FROM drafts
         WHERE student_id = $1 AND exercise NOT LIKE '%/%' ORDER BY exercise",
    ),
    (
        "cell_drafts",
        "SELECT exercise AS cell, saved_at, source, revision FROM drafts
         WHERE student_id = $1 AND exercise LIKE 'lessons/%' ORDER BY exercise",
    ),
    (
        "scratch_programs",
        "SELECT exercise AS program, saved_at, source, revision FROM drafts
         WHERE student_id = $1 AND exercise LIKE 'scratch/%' ORDER BY exercise",
    ),
    (
        "scratch_files",
        "SELECT f.name, f.is_before_run, f.content FROM scratch_folders d
         JOIN scratch_files f ON f.person_id = d.person_id WHERE d.student_id = $1
         ORDER BY f.is_before_run, f.name",
    ),
    (
        "earlier_drafts",
        "SELECT exercise AS draft_of, saved_at, source FROM earlier_drafts
         WHERE student_id = $1 ORDER BY exercise, saved_at",
    ),
    ("variants", "SELECT exercise, number FROM variants WHERE student_id = $1 ORDER BY exercise"),
    (
        "hints_opened",
        "SELECT exercise, hint, opened_at FROM hints_opened WHERE student_id = $1 ORDER BY opened_at",
    ),
    (
        "locations",
        "SELECT l.attempt_id, l.asked_at, l.line, l.block, l.message
         FROM attempts a JOIN locations l ON l.attempt_id = a.id WHERE a.student_id = $1 ORDER BY a.id",
    ),
    (
        "comments",
        "SELECT c.exercise, t.name AS teacher, c.created_at, c.text, c.is_new, c.attempt_id, c.line, c.quote, c.is_held
         FROM comments c LEFT JOIN teachers t ON t.id = c.teacher_id WHERE c.student_id = $1 ORDER BY c.id",
    ),
    (
        "overrides",
        "SELECT o.exercise, t.name AS teacher, o.created_at, o.score, o.reason
         FROM overrides o LEFT JOIN teachers t ON t.id = o.teacher_id WHERE o.student_id = $1
         ORDER BY o.exercise",
    ),
    (
        "rubric_points",
        "SELECT p.attempt_id, t.name AS teacher, p.saved_at, p.given, p.released, p.is_apart
         FROM rubric_points p LEFT JOIN teachers t ON t.id = p.teacher_id WHERE p.student_id = $1 ORDER BY p.attempt_id",
    ),
    ("student_exercises", "SELECT exercise FROM student_exercises WHERE student_id = $1 ORDER BY exercise"),
    ("extensions", "SELECT exercise, due_at FROM extensions WHERE student_id = $1 ORDER BY exercise"),
    (
        "sittings",
        "SELECT unit, is_absent, opens_at, closes_at, started_at, ends_at, is_cut_short, handed_in_at, released_at,
            seen_at, questions, pins FROM sittings WHERE student_id = $1 ORDER BY unit",
    ),
    ("sitting_events", "SELECT unit, kind, happened_at, other_at FROM sitting_events WHERE student_id = $1 ORDER BY id"),
    ("late_answers", "SELECT unit, exercise, saved_at, source FROM late_answers WHERE student_id = $1 ORDER BY exercise"),
    (
        "puzzle_bests",
        "SELECT puzzle, size, moves, fewest, helped, achieved_at
         FROM puzzle_bests WHERE student_id = $1 ORDER BY puzzle, size",
    ),
    (
        "identities",
        "SELECT r.name AS system, r.issuer, i.subject, i.name, i.given_name, i.family_name, i.email
         FROM student_identities t
         JOIN identities i ON i.id = t.identity_id JOIN registrations r ON r.id = i.registration_id
         WHERE t.student_id = $1 ORDER BY i.id",
    ),
    (
        "student_identities",
        "SELECT r.name AS system, t.tied_by, t.tied_at FROM student_identities t
         JOIN registrations r ON r.id = t.registration_id WHERE t.student_id = $1 ORDER BY t.identity_id",
    ),
    ("tickets", "SELECT expires_at FROM tickets WHERE student_id = $1 ORDER BY expires_at"),
    ("outbox", "SELECT exercise FROM outbox WHERE student_id = $1 ORDER BY id"),
    (
        "lti_scores",
        "SELECT l.item, s.score, s.submitted_at, s.state, s.problem, NULLIF(s.tried_at, 0) AS tried_at
         FROM lti_scores s JOIN lti_links l ON l.id = s.link_id WHERE s.student_id = $1 ORDER BY l.id",
    ),
];

/// A row as a JSON object.
struct Record(Map<String, Value>);

impl FromRow<'_, AnyRow> for Record {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let fields = row.columns().iter().map(|column| {
            let name = column.name();
            Ok((name.to_owned(), field(row, name)?))
        });
        fields.collect::<sqlx::Result<_>>().map(Self)
    }
}

fn field(row: &AnyRow, name: &str) -> sqlx::Result<Value> {
    let number = || row.try_get::<Option<i64>, _>(name);
    let text = || row.try_get::<Option<String>, _>(name);
    Ok(match name {
        "source" => String::from_utf8_lossy(&row.try_get::<Vec<u8>, _>(name)?).into(),
        "content" => BASE64_STANDARD.encode(row.try_get::<Vec<u8>, _>(name)?).into(),
        "report" => serde_json::json!(row.try_get::<Option<StoredReport>, _>(name)?),
        "hidden_failures" | "drawn" | "questions" | "pins" | "given" | "released" => {
            text()?.and_then(|json| json.parse().ok()).unwrap_or_default()
        }
        _ if name.starts_with("is_") || matches!(name, "late" | "helped" | "counts") => {
            number()?.map(|flag| flag != 0).into()
        }
        "seed" => number()?.map(|seed| seed.cast_unsigned().to_string()).into(),
        _ if name.ends_with("_at") => number()?.map(|millis| Timestamp(millis).to_string()).into(),
        _ if name.ends_with("score") => row.try_get::<Option<f64>, _>(name)?.into(),
        _ => number().map(Value::from).or_else(|_| text().map(Value::from))?,
    })
}

/// Streams the JSON in pieces. They are read on demand, all from one snapshot.
pub(crate) async fn of_student(
    db: &Db,
    id: StudentId,
) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
    // A slow download must not keep a connection from everybody else.
    let mut connection = db.0.take(|pools| pools.readers.acquire()).await?.0.detach();
    connection.execute(db.begin_snapshot()).await?;
    let student = sqlx::query_as(STUDENT).bind(id.to_string()).fetch_optional(&mut connection);
    let Record(student) = student.await?.ok_or(Error::NotFound)?;

    let (sender, mut pieces) = mpsc::channel(1);
    tokio::spawn(async move {
        tokio::select! {
            last = write(&mut connection, &id, &student, &sender) => drop(sender.send(last).await),
            () = sender.closed() => {}
        }
    });
    Ok(stream::poll_fn(move |context| pieces.poll_recv(context)))
}

/// Sends every piece but the last, and returns the last.
async fn write(
    connection: &mut AnyConnection,
    id: &str,
    student: &Map<String, Value>,
    pieces: &mpsc::Sender<Result<Vec<u8>>>,
) -> Result<Vec<u8>> {
    let mut piece = serde_json::to_vec(student)?;
    // The lists go inside the student's braces.
    piece.pop();
    for (name, text) in LISTS {
        piece.extend(format!(",\"{name}\":[").bytes());
        let mut records = sqlx::query_as(text).bind(id).fetch(&mut *connection);
        let mut comma = None;
        while let Some(Record(record)) = records.try_next().await? {
            piece.extend(comma.replace(b','));
            serde_json::to_writer(&mut piece, &record)?;
            if piece.len() >= PIECE_BYTES {
                let _ = pieces.send(Ok(mem::take(&mut piece))).await;
            }
        }
        piece.push(b']');
    }
    piece.push(b'}');
    Ok(piece)
}
