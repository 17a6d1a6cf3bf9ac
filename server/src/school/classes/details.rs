//! Changing a student's name and IDs, and moving them to another class.

use axum::Json;
use axum::extract::{Path, State};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Class, Member, changed, work};
use crate::access::{self, Teacher};
use crate::accounts::clean_name;
use crate::app::App;
use crate::db::{self, Tx, sql};
use crate::error::{Error, Result};
use crate::limits;
use crate::roster::{ID_ROLES, check_id, id_key};

/// What is left out stays as it is. Null or an empty text erases an ID.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StudentChange {
    name: Option<String>,
    #[serde(default, deserialize_with = "work::present")]
    #[schema(value_type = Option<String>)]
    email: Option<Option<String>>,
    #[serde(default, deserialize_with = "work::present")]
    #[schema(value_type = Option<String>)]
    username: Option<Option<String>>,
    #[serde(default, deserialize_with = "work::present")]
    #[schema(value_type = Option<String>)]
    school_id: Option<Option<String>>,
    #[serde(default, deserialize_with = "work::present")]
    #[schema(value_type = Option<String>)]
    canvas_id: Option<Option<String>>,
    /// Another class that you teach. The student keeps their work and their secret words, and
    /// what was late stays late.
    class_id: Option<String>,
    /// Marks all their attempts late or on time afresh, by the due dates of the class that they
    /// are now in.
    #[serde(default)]
    adopt_due_dates: bool,
}

impl StudentChange {
    /// `others` are the classmates that the student will have.
    fn apply(&self, member: &mut Member, others: &[Member]) -> Result<()> {
        if let Some(name) = self.name.as_deref().map(clean_name).transpose()? {
            member.former_name.take_if(|_| name != member.name);
            member.rename(name);
        }
        let typed = [&self.email, &self.username, &self.school_id, &self.canvas_id];
        for (field, stored) in member.ids_mut().into_iter().enumerate() {
            if let Some(typed) = typed[field] {
                let id = typed.as_deref().map(str::trim).filter(|id| !id.is_empty());
                *stored = id.map(|id| checked_id(field, id, others)).transpose()?;
            }
        }
        Ok(())
    }
}

fn checked_id(field: usize, id: &str, others: &[Member]) -> Result<String> {
    if id.len() > limits::EMAIL_BYTES || id.contains(char::is_control) {
        let most = limits::EMAIL_BYTES;
        return Err(Error::Invalid(format!("An ID is one line of at most {most} bytes.")));
    }
    check_id(ID_ROLES[field], id).map_err(|why| Error::Invalid(format!("“{id}” {why}.")))?;
    match others.iter().find(|other| other.ids()[field].map(id_key) == Some(id_key(id))) {
        Some(other) => Err(Error::Conflict(format!("“{id}” belongs to {}.", other.label))),
        None => Ok(id.to_owned()),
    }
}

/// Change a student's name or IDs, or move them to another class
#[utoipa::path(patch, path = "/students/{id}", tag = "students", responses((status = 200, body = Member)))]
pub(crate) async fn change_student(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    Json(change): Json<StudentChange>,
) -> Result<Json<Member>> {
    let from = access::student(&app.db, &teacher, &id).await?;
    let to = Class::taught(&app.db, &teacher, change.class_id.as_ref().unwrap_or(&from)).await?;

    let mut tx = app.db.write().await?;
    // Always the same lock first, so that moves in opposite directions cannot wait for each other.
    Class::lock(&mut tx, (&from).min(&to.id)).await?;
    let mut others = Member::lock_list(&mut tx, &from).await?;
    let at = others.iter().position(|member| member.id == id).ok_or(Error::NotFound)?;
    let mut member = others.remove(at);
    if to.id != from {
        others = Member::lock_list(&mut tx, &to.id).await?;
        member.namesake = None;
        move_to(&mut tx, &id, &to).await?;
    }
    change.apply(&mut member, &others)?;
    member.save_details(&mut tx).await?;
    if change.adopt_due_dates {
        work::adopt_due_dates(&mut tx, &id, &to.id).await?;
    }
    tx.commit().await?;
    changed(&app, &from);
    changed(&app, &to.id);
    Ok(Json(Member::taught(&app.db, &teacher, &id).await?.0))
}

async fn move_to(tx: &mut Tx, student_id: &str, class: &Class) -> Result<()> {
    sql!(
        "UPDATE students SET class_id = $2, moved_at = $3 WHERE id = $1",
        student_id,
        class.id,
        db::now()
    )
    .run(&mut *tx)
    .await?;
    Member::check_size(tx, &class.id).await?;
    // The old class's regrades no longer speak for this student.
    sql!(
        "DELETE FROM regrade_results WHERE attempt_id IN (SELECT id FROM attempts WHERE student_id = $1)",
        student_id
    )
    .run(&mut *tx)
    .await?;
    if class.archived {
        sql!("DELETE FROM tokens WHERE student_id = $1", student_id).run(tx).await?;
    }
    Ok(())
}
