//! A teacher's hint for one way of going wrong. Any of their students who goes wrong that way sees it.

use super::{comments, mistakes};
use crate::school::{Result, Teacher};
use crate::store::group_hints::GroupHint;
use crate::store::{self, ClassId, Db};

pub(crate) async fn of_exercise(db: &Db, class_id: &ClassId, slug: &str) -> Result<Vec<GroupHint>> {
    let mut hints = store::group_hints::of_class(db, class_id).await?;
    hints.retain(|hint| hint.exercise == slug);
    Ok(hints)
}

/// The group must have a hint already, or an attempt in this class.
pub(crate) async fn save(
    db: &Db,
    teacher: &Teacher,
    class_id: &ClassId,
    [slug, group]: [&str; 2],
    text: &str,
) -> Result<GroupHint> {
    let text = comments::checked(text, "hint")?.to_owned();
    let hints = of_exercise(db, class_id, slug).await?;
    let about = match hints.into_iter().find(|it| it.group_name == group) {
        Some(earlier) => earlier.about,
        None => {
            let example = store::group_hints::example(db, class_id, slug, group).await?;
            mistakes::about(db, &example).await?
        }
    };
    let hint = GroupHint {
        exercise: slug.into(),
        group_name: group.into(),
        about,
        text,
        teacher: teacher.name.clone(),
        teacher_id: Some(teacher.id.clone()),
    };
    store::group_hints::save(db, &hint).await?;
    Ok(hint)
}
