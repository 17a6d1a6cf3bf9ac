//! Adds the students of a class list who are not in the class yet.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::reader::Entry;
use super::{Assignment, matching};
use crate::access::Teacher;
use crate::accounts::words;
use crate::app::App;
use crate::classes::cards::Card;
use crate::classes::{self, Class, Member};
use crate::db::{Tx, sql};
use crate::error::{Error, Result};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Trial {
    /// Only say what would be imported.
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Listed {
    /// As "Given Family".
    name: String,
    /// False for a student who was in the class already.
    new: bool,
    /// Null for a new student in a dry run.
    id: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Import {
    /// Everybody on the list, in its order.
    students: Vec<Listed>,
    /// The new students' cards. Their secret words appear nowhere else.
    cards: Vec<Card>,
}

pub(super) fn compare(entries: &[Entry], members: &[Member]) -> Vec<Listed> {
    let pairs = entries.iter().zip(matching::pair(entries, members));
    let listed = pairs.map(|(entry, pair)| Listed {
        name: entry.name.clone(),
        new: pair.is_none(),
        id: pair.map(|index| members[index].id.clone()),
    });
    listed.collect()
}

/// Import a class list
///
/// The body is the file: one name a line, CSV, TSV or xlsx. If any row cannot be understood,
/// nothing is imported. Nobody is added twice, renamed or removed.
#[utoipa::path(
    post, path = "/classes/{id}/roster", tag = "students", params(Trial, Assignment),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Import)),
)]
pub(crate) async fn import_roster(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    Query(trial): Query<Trial>,
    Query(assignment): Query<Assignment>,
    headers: HeaderMap,
    file: Bytes,
) -> Result<Json<Import>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let entries = tokio::task::spawn_blocking(move || assignment.read(&file)).await??.students;
    let students = compare(&entries, &Member::all(&app.db, &id).await?);
    if trial.dry_run {
        return Ok(Json(Import { students, cards: Vec::new() }));
    }

    // Hashing is slow, so it comes before the transaction, which then compares again.
    let mut drawn = words::draw(students.iter().filter(|student| student.new).count()).await?;
    let mut tx = app.db.write().await?;
    Member::lock_list(&mut tx, &id).await?;
    let mut students = compare(&entries, &Member::all(&mut tx, &id).await?);
    let mut secrets = Vec::new();
    for (entry, student) in entries.iter().zip(&mut students) {
        if student.new {
            let raced =
                || Error::Conflict("The class changed during the import. Try again.".into());
            let secret = drawn.pop().ok_or_else(raced)?;
            let student_id = Member::insert(&mut tx, &id, &entry.name, &secret.hash).await?;
            secrets.push((student_id.clone(), secret.words));
            student.id = Some(student_id);
        }
        keep_identity(&mut tx, student.id.as_deref(), entry).await?;
    }
    Member::check_size(&mut tx, &id).await?;
    tx.commit().await?;
    classes::changed(&app, &id);
    Ok(Json(Import { students, cards: Card::make(&app, &headers, &class, secrets).await? }))
}

/// Fills in what the list knows and the class does not, so that typed names can gain ids later.
async fn keep_identity(tx: &mut Tx, student_id: Option<&str>, entry: &Entry) -> Result<()> {
    sql!(
        "UPDATE students SET
            given_name = CASE WHEN family_name IS NULL THEN NULLIF($2, '') ELSE given_name END,
            family_name = COALESCE(family_name, NULLIF($3, '')),
            email = COALESCE(email, NULLIF($4, '')),
            username = COALESCE(username, NULLIF($5, '')),
            school_id = COALESCE(school_id, NULLIF($6, '')),
            canvas_id = COALESCE(canvas_id, NULLIF($7, '')),
            section = COALESCE(section, NULLIF($8, ''))
         WHERE id = $1",
        student_id,
        entry.given,
        entry.family,
        entry.identity.email,
        entry.identity.username,
        entry.identity.school_id,
        entry.identity.canvas_id,
        entry.identity.section,
    )
    .run(tx)
    .await
    .map(drop)
}
