//! Changing a student's name, IDs and extra time, and moving them to another class.

use pegboard_roster::{ID_ROLES, bare_id, check_id};
use serde::Deserialize;
use utoipa::ToSchema;

use super::ids::{Holders, check_account};
use super::{present, students};
use crate::limits;
use crate::school::{Content, Error, Result, Teacher, clean_name, exams, work};
use crate::store::{self, Class, ClassId, Member, Student, StudentId, Tx};

/// What is left out stays as it is. Null or an empty text erases an ID.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StudentChange {
    name: Option<String>,
    #[serde(default, deserialize_with = "present")]
    email: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    username: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    school_id: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    canvas_id: Option<Option<String>>,
    /// How much longer they get in every exam, in per cent. It also moves the end of one that they are sitting.
    #[schema(maximum = 300)]
    extra_time: Option<u16>,
    /// Another class that you teach. The student keeps their work and their secret words, and
    /// what was late stays late.
    class_id: Option<ClassId>,
    /// Marks all their attempts late or on time afresh, by the due dates of the class that they
    /// are now in.
    #[serde(default)]
    adopt_due_dates: bool,
}

impl StudentChange {
    fn apply(&self, member: &mut Member) -> Result<()> {
        if let Some(name) = self.name.as_deref().map(clean_name).transpose()? {
            member.former_name.take_if(|_| name != member.name);
            students::rename(member, name);
        }
        if self.extra_time > Some(limits::EXTRA_TIME) {
            return Err(Error::Invalid(format!(
                "Extra time is at most {} per cent.",
                limits::EXTRA_TIME
            )));
        }
        member.extra_time = self.extra_time.map_or(member.extra_time, i64::from);
        let typed = [&self.email, &self.username, &self.school_id, &self.canvas_id];
        for (field, stored) in member.ids_mut().into_iter().enumerate() {
            if let Some(typed) = typed[field] {
                let id = typed.as_deref().map(|id| bare_id(id.trim())).filter(|id| !id.is_empty());
                *stored = id.map(|id| checked_id(field, id)).transpose()?;
            }
        }
        Ok(())
    }
}

fn checked_id(field: usize, id: &str) -> Result<String> {
    if id.len() > limits::EMAIL_BYTES || id.contains(char::is_control) {
        let most = limits::EMAIL_BYTES;
        return Err(Error::Invalid(format!("An ID is one line of at most {most} bytes.")));
    }
    check_id(ID_ROLES[field], id).map_err(|why| Error::Invalid(format!("“{id}” {why}.")))?;
    Ok(id.to_owned())
}

pub(crate) async fn change(
    content: &Content,
    teacher: &Teacher,
    student: Student,
    change: StudentChange,
) -> Result<Member> {
    let from = &student.class_id;
    let to = change.class_id.as_ref().unwrap_or(from);
    let to = store::classes::taught_by(&content.db, &teacher.id, to).await?;

    let mut tx = content.db.write().await?;
    // Lock the class with the lower id first, so that moves in opposite directions cannot deadlock.
    store::classes::lock(&mut tx, from.min(&to.id)).await?;
    let mut others = students::lock_list(&mut tx, from).await?;
    let at = others.iter().position(|member| member.id == student.id).ok_or(Error::NotFound)?;
    let mut member = others.remove(at);
    let before = Some(member.clone()).filter(|_| to.id == *from);
    if to.id != *from {
        others = students::lock_list(&mut tx, &to.id).await?;
        students::check_size(others.len() + 1)?;
        if let Some(same) = others.iter().find(|other| other.secret_hash == member.secret_hash) {
            let (class, label) = (&to.name, &same.label);
            return Err(Error::Conflict(format!("{class} has this student already, as {label}.")));
        }
        member.namesake = None;
        let plan = work::lock(&mut tx, &content.catalogue(), &to.id).await?;
        exams::adjusting::check_move(&mut tx, &student, &plan).await?;
        move_to(&mut tx, &student.id, &to).await?;
    }
    let extra_time = member.extra_time;
    change.apply(&mut member)?;
    if member.extra_time != extra_time {
        let plan = work::lock(&mut tx, &content.catalogue(), &to.id).await?;
        exams::adjusting::follow_extra_time(&mut tx, &plan, &to.id, &member, extra_time).await?;
    }
    let advice = match before {
        Some(_) => "",
        None => " So that class has this student already, or one of the two has the wrong ID.",
    };
    Holders::of(&others).check(&member, before.as_ref(), advice)?;
    store::students::save_details(&mut tx, &member).await?;
    if change.adopt_due_dates {
        let plan = work::lock(&mut tx, &content.catalogue(), &to.id).await?;
        store::students::forget_move(&mut tx, &student.id).await?;
        work::lateness::judge_student(&mut tx, &student.id, &Vec::from_iter(plan.columns()))
            .await?;
    }
    tx.commit().await?;
    students::details(&content.db, &Student { class_id: to.id, ..student }).await
}

async fn move_to(tx: &mut Tx, id: &StudentId, class: &Class) -> Result<()> {
    store::students::set_class(tx, id, &class.id).await?;
    check_account(tx, id).await?;
    // The old class's regrades must not change this student's marks.
    store::regrades::leave_out(tx, id).await?;
    store::lti_scores::delete_of_student(tx, id).await?;
    store::outbox::add(tx, id, None).await?;
    if class.archived {
        store::tokens::sign_out_student(tx, id).await?;
    }
    Ok(())
}
