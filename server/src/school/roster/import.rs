//! Carries out the plan for a class list.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use utoipa::{IntoParams, ToSchema};

use super::Assignment;
use super::plan::{Choices, Classmate, Listed, Plan, RowStatus};
use super::reader::Entry;
use crate::access::Teacher;
use crate::accounts::words;
use crate::app::App;
use crate::classes::cards::Card;
use crate::classes::{self, Class, Member};
use crate::error::{Error, Result};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Trial {
    /// Only say what would be imported, or refuse what would be refused.
    #[serde(default)]
    dry_run: bool,
    /// The `plan` of a preview. If the import would now do anything else, the answer is 409.
    plan: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Import {
    /// Everybody on the list, in its order.
    students: Vec<Listed>,
    /// Students of the class who are not on the list. They stay in the class.
    no_longer_listed: Vec<Classmate>,
    /// What was read differently from how it stands in the file.
    notes: Vec<String>,
    /// The new students' cards. Their secret words appear nowhere else.
    cards: Vec<Card>,
}

struct Request {
    entries: Vec<Entry>,
    choices: Choices,
    previewed: Option<String>,
}

impl Request {
    async fn plan(self: &Arc<Self>, members: Vec<Member>) -> Result<Plan> {
        let request = self.clone();
        let plan =
            spawn_blocking(move || Plan::new(&request.entries, &members, &request.choices)).await?;
        if let Some(previewed) = &self.previewed
            && *previewed != plan.digest()?
        {
            return Err(class_changed());
        }
        plan.refusal().map_or(Ok(plan), |refusal| Err(Error::Invalid(refusal)))
    }
}

fn class_changed() -> Error {
    Error::Conflict(
        "The class has just changed, so nothing was imported. Check the list again.".into(),
    )
}

/// Import a class list
///
/// The body is the file: one name a line, CSV, TSV or xlsx. New students are added, and the names
/// and IDs of known ones are corrected. Nobody is removed. If any row cannot be understood, or may
/// be more than one child, nothing is imported.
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
    let choices = assignment.choices()?;
    let roster = spawn_blocking(move || assignment.read(&file)).await??;
    let request = Arc::new(Request { entries: roster.students, choices, previewed: trial.plan });
    let mut plan = request.plan(Member::all(&app.db, &id).await?).await?;
    let mut cards = Vec::new();
    if !trial.dry_run {
        let secrets;
        (plan, secrets) = store(&app, &id, &request, plan.count(RowStatus::New)).await?;
        cards = Card::make(&app, &headers, &class, secrets).await?;
    }
    let (students, no_longer_listed) = (plan.rows, plan.no_longer_listed);
    Ok(Json(Import { students, no_longer_listed, notes: roster.notes, cards }))
}

/// Gives the plan as it was carried out, and each new student's id and words.
async fn store(
    app: &App,
    class_id: &str,
    request: &Arc<Request>,
    newcomers: usize,
) -> Result<(Plan, Vec<(String, String)>)> {
    // Hashing is slow, so it comes before the transaction, which then plans again.
    let mut drawn = words::draw(newcomers).await?;
    let mut tx = app.db.write().await?;
    let mut plan = request.plan(Member::lock_list(&mut tx, class_id).await?).await?;
    let mut secrets = Vec::new();
    for row in &mut plan.rows {
        let Some(mut member) = row.after.take() else { continue };
        if row.status == RowStatus::New {
            let secret = drawn.pop().ok_or_else(class_changed)?;
            member.id = Member::insert(&mut tx, class_id, &member.name, &secret.hash).await?;
            secrets.push((member.id.clone(), secret.words));
        }
        member.save_details(&mut tx).await?;
        row.id = Some(member.id);
    }
    tx.commit().await?;
    classes::changed(app, class_id);
    Ok((plan, secrets))
}
