//! Carries out the plan for a class list.

use std::sync::Arc;

use pegboard_roster::Entry;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use utoipa::{IntoParams, ToSchema};

use super::ListOptions;
use super::plan::{Choices, Classmate, Listed, Plan, RowStatus};
use crate::school::accounts::words;
use crate::school::classes::cards::{self, Card};
use crate::school::classes::students;
use crate::school::{Error, Result};
use crate::store::{self, Class, ClassId, Db, Member, StudentId};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ImportOptions {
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
            return Err(list_changed());
        }
        plan.refusal().map_or(Ok(plan), |refusal| Err(Error::Invalid(refusal)))
    }
}

fn list_changed() -> Error {
    Error::conflict("The class has just changed, so nothing was imported. Check the list again.")
}

pub(crate) async fn import(
    db: &Db,
    base_url: &str,
    class: &Class,
    file: Vec<u8>,
    list: ListOptions,
    options: ImportOptions,
) -> Result<Import> {
    let choices = list.choices()?;
    let roster = spawn_blocking(move || list.read(&file)).await??;
    let request = Arc::new(Request { entries: roster.students, choices, previewed: options.plan });
    let mut plan = request.plan(students::list(db, &class.id).await?).await?;
    let mut cards = Vec::new();
    if !options.dry_run {
        let secrets;
        (plan, secrets) = carry_out(db, &class.id, &request, plan.count(RowStatus::New)).await?;
        cards = cards::make(db, base_url, class, secrets).await?;
    }
    let (students, no_longer_listed) = (plan.rows, plan.no_longer_listed);
    Ok(Import { students, no_longer_listed, notes: roster.notes, cards })
}

/// Gives the plan as it was carried out, and each new student's id and words.
async fn carry_out(
    db: &Db,
    class_id: &ClassId,
    request: &Arc<Request>,
    newcomers: usize,
) -> Result<(Plan, Vec<(StudentId, String)>)> {
    // Hashing is slow, so it comes before the transaction, which then plans again.
    let mut generated = words::generate(newcomers).await?;
    let mut tx = db.write().await?;
    let mut plan = request.plan(students::lock_list(&mut tx, class_id).await?).await?;
    let mut secrets = Vec::new();
    for row in &mut plan.rows {
        let Some(mut member) = row.after.take() else { continue };
        if row.status == RowStatus::New {
            let secret = generated.pop().ok_or_else(list_changed)?;
            member.id =
                store::students::insert(&mut tx, class_id, &member.name, &secret.hash).await?;
            secrets.push((member.id.clone(), secret.words));
        }
        store::students::save_details(&mut tx, &member).await?;
        row.id = Some(member.id);
    }
    tx.commit().await?;
    Ok((plan, secrets))
}
