//! Making a class: an empty one, or next year's, from a plan and from the students of old classes.

use std::collections::{BTreeSet, HashSet};

use serde::Deserialize;
use utoipa::ToSchema;

use super::clock::Clock;
use super::ids::{Holders, check_account};
use super::students;
use crate::school::work::changes::{PlanSource, named_unit};
use crate::school::work::{self, Change, Plan};
use crate::school::{Content, Result, Teacher, clean_name, names};
use crate::store::{self, Class, ClassId, Db, Member, StudentId, ids};

#[derive(Default, Deserialize, ToSchema)]
pub(crate) struct NewClass {
    pub(crate) name: String,
    /// An IANA name such as `Europe/Paris`. The default is `UTC`.
    pub(crate) time_zone: Option<String>,
    /// The slugs of the units to set. Without them or a plan, all that is not private is set,
    /// whenever it is added, apart from the built-in Python course.
    pub(crate) units: Option<Vec<String>>,
    /// Another class's plan to copy, with its rule for late work. What is closed is open
    /// again. `units` are set as well.
    pub(crate) plan: Option<PlanSource>,
    /// Students of classes that you teach, who join this one too. They keep their details,
    /// secret words and school accounts. Their work stays with the old class.
    #[serde(default)]
    pub(crate) students: BTreeSet<StudentId>,
}

pub(crate) async fn create(content: &Content, teacher: &Teacher, new: &NewClass) -> Result<Class> {
    let (id, name) = (ClassId::from(ids::generate()), clean_name(&new.name)?);
    let clock = Clock::named(new.time_zone.as_deref().unwrap_or("UTC"))?;
    let (source, copied) = match &new.plan {
        Some(source) => Some(source.read(content, teacher, &clock).await?),
        None => None,
    }
    .unzip();
    let members = chosen(&content.db, teacher, &new.students).await?;

    let mut tx = content.db.write().await?;
    // Class codes are short and sometimes collide, so retry until one is free.
    while !store::classes::insert(&mut tx, &id, &name, &names::new_class_code(), clock.name())
        .await?
    {}
    store::class_teachers::add(&mut tx, &id, &teacher.id).await?;
    if let Some(source) = source {
        store::marks::set_late_counts(&mut tx, &id, source.late_counts).await?;
        store::rubrics::copy(&mut tx, &source.id, &id).await?;
    }
    work::edit(&mut tx, &content.catalogue(), &id, |plan| fill(plan, copied, new.units.as_deref()))
        .await?;
    for member in members {
        let id = store::students::insert(&mut tx, &id, &member.name, &member.secret_hash).await?;
        store::student_identities::copy(&mut tx, &member.id, &id).await?;
        check_account(&mut tx, &id).await?;
        let member = Member { id, namesake: None, section: None, ..member };
        store::students::save_details(&mut tx, &member).await?;
    }
    tx.commit().await?;
    Ok(store::classes::by_id(&content.db, &id).await?)
}

fn fill(plan: &mut Plan, copied: Option<Plan>, units: Option<&[String]>) -> Result<()> {
    match (copied, units) {
        (Some(copied), _) => *plan = copied,
        (None, Some(_)) => plan.clear(),
        (None, None) => {}
    }
    plan.reopen();
    let catalogue = plan.catalogue.clone();
    for slug in units.into_iter().flatten() {
        plan.change_unit(named_unit(&catalogue, slug)?, Change::set());
    }
    Ok(())
}

/// Loads the chosen students. `NotFound` unless the teacher teaches them all.
async fn chosen(db: &Db, teacher: &Teacher, ids: &BTreeSet<StudentId>) -> Result<Vec<Member>> {
    students::check_size(ids.len())?;
    let mut members: Vec<Member> = Vec::new();
    for id in ids {
        if members.iter().all(|member| member.id != *id) {
            let class_id = store::students::taught_by(db, &teacher.id, id).await?.class_id;
            let classmates = store::students::of_class(db, &class_id).await?;
            members.extend(classmates.into_iter().filter(|member| ids.contains(&member.id)));
        }
    }
    // Hashes are salted, so two equal ones mean one child who is in two of the old classes.
    let mut cards = HashSet::new();
    members.retain(|member| cards.insert(member.secret_hash.clone()));
    let holders = Holders::of(&members);
    let advice = " If that is one child in two classes, tick them only once.";
    for member in members.iter().rev() {
        holders.check(member, None, advice)?;
    }
    Ok(members)
}
