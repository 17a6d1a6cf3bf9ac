//! The administrator's view of all classes. To see inside one they must join it, and that is
//! recorded where its teachers see it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{retention, sorted};
use crate::school::{Error, Result, Teacher};
use crate::store::{self, Account, ClassId, Db, TeacherId, class_teachers, handovers};
use crate::time::Timestamp;

/// Without the class's code, which is half of what signs a student in.
#[derive(Serialize, ToSchema)]
pub(crate) struct ListedClass {
    pub(crate) id: ClassId,
    pub(crate) name: String,
    pub(crate) archived: bool,
    pub(crate) student_count: i64,
    pub(crate) teachers: Vec<Account>,
    /// When it will be erased, if it stays archived.
    pub(crate) erased_at: Option<Timestamp>,
}

pub(crate) async fn list(db: &Db) -> Result<Vec<ListedClass>> {
    let accounts = store::teachers::all(db).await?;
    let mut teachers = HashMap::<_, Vec<_>>::new();
    for (class_id, teacher_id) in class_teachers::all(db).await? {
        let account = accounts.iter().find(|account| account.id == teacher_id);
        teachers.entry(class_id).or_default().extend(account.cloned());
    }
    let rule = store::settings::retention(db).await?;
    let classes = sorted(store::classes::all(db).await?);
    let listed = classes.into_iter().map(|class| ListedClass {
        teachers: teachers.remove(&class.id).unwrap_or_default(),
        erased_at: retention::erased_at(rule.as_ref(), &class),
        id: class.id,
        name: class.name,
        archived: class.archived,
        student_count: class.student_count,
    });
    Ok(listed.collect())
}

pub(crate) async fn join(db: &Db, admin: &Teacher, class_id: &ClassId) -> Result<()> {
    let mut tx = db.write().await?;
    if class_teachers::add(&mut tx, class_id, &admin.id).await? {
        handovers::insert(&mut tx, class_id, &admin.name, None, &admin.name).await?;
    }
    Ok(tx.commit().await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewHandover {
    /// The id of the teacher who loses the class.
    from: TeacherId,
    /// The id of the one who gets it.
    to: TeacherId,
}

/// The class keeps the old teacher's hints. Its unused invitations end, so that nobody can come back through one.
pub(crate) async fn hand_over(
    db: &Db,
    admin: &Teacher,
    class_id: &ClassId,
    NewHandover { from, to }: NewHandover,
) -> Result<()> {
    if from == to {
        return Err(Error::invalid("Choose another teacher to hand the class to."));
    }
    let mut tx = db.write().await?;
    store::classes::lock(&mut tx, class_id).await?;
    class_teachers::remove(&mut tx, class_id, &from).await?;
    class_teachers::add(&mut tx, class_id, &to).await?;
    store::group_hints::keep(&mut tx, class_id, &from).await?;
    store::invites::delete_for_class(&mut tx, class_id).await?;
    let from = store::teachers::by_id(&mut tx, &from).await?.name;
    let to = store::teachers::by_id(&mut tx, &to).await?.name;
    handovers::insert(&mut tx, class_id, &admin.name, Some(&from), &to).await?;
    Ok(tx.commit().await?)
}
