//! All that the marking page needs for one exercise in one class.

use pegboard_grader::{Kind, Language};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::answers::{AnswerToMark, Stored};
use crate::school::classes::students;
use crate::school::progress::grid::{self, StudentRow, View};
use crate::school::work::{Plan, Releases, Task};
use crate::school::{Content, Result, Teacher};
use crate::store::comments::UsedComment;
use crate::store::{self, ClassId, Db, Rubric};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Naming {
    /// Numbers the students, and takes their names out of their answers.
    #[serde(default)]
    pub(crate) hide_names: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Marking {
    rubric: Rubric,
    /// Changes whenever the rubric does.
    edition: String,
    /// Whether the rubric is the class's own, and not the author's.
    is_own_rubric: bool,
    /// How the rubric has changed since some of the answers were marked, in sentences.
    differences: Vec<String>,
    /// Both are null for a removed exercise whose files were never stored.
    kind: Option<Kind>,
    language: Option<Language>,
    takes_other_answers: bool,
    /// Those that are the same or alike stand together, the most common first.
    answers: Vec<AnswerToMark>,
    /// How many students have points or comments in it that are not released.
    unreleased: usize,
    /// The most used first.
    used_comments: Vec<UsedComment>,
}

impl Marking {
    pub(crate) async fn load(
        content: &Content,
        teacher: &Teacher,
        class_id: &ClassId,
        slug: &str,
        Naming { hide_names }: Naming,
    ) -> Result<Self> {
        let (db, plan) = (&content.db, Plan::load(content, class_id).await?);
        let mut members = students::by_name(db, class_id).await?;
        if hide_names {
            students::anonymise(&mut members, slug);
        }
        let rows = grid::rows(db, &plan.catalogue, members, View::default()).await?;
        let stored = Stored::load(db, &plan, class_id, slug).await?;
        let Stored { task, rubric, exercise, marked, .. } = &stored;
        Ok(Self {
            rubric: rubric.clone(),
            edition: rubric.edition(),
            is_own_rubric: plan.own_rubric(slug).is_some(),
            differences: rubric.differences(marked.iter()),
            kind: exercise.as_ref().map(|it| it.kind()),
            language: exercise.as_ref().map(|it| it.language()),
            takes_other_answers: plan
                .catalogue
                .exercise(slug)
                .is_some_and(|it| it.takes_other_answers()),
            unreleased: unreleased(db, class_id, task, &rows).await?,
            used_comments: store::comments::most_used(db, &teacher.id, class_id, slug).await?,
            // Reading a large class's programs takes a while.
            answers: tokio::task::spawn_blocking(move || stored.in_order(&rows, hide_names))
                .await?,
        })
    }
}

async fn unreleased(
    db: &Db,
    class_id: &ClassId,
    task: &Task,
    rows: &[StudentRow],
) -> Result<usize> {
    if task.setting.exam.is_none() {
        let held = store::rubric_points::held(db, class_id).await?;
        return Ok(held.iter().filter(|(_, slug)| *slug == task.slug).count());
    }
    let releases = Releases::load(db, class_id).await?;
    let handed_in = rows.iter().filter(|row| row.cell(task).has_result());
    Ok(handed_in.filter(|row| !releases.shows_results(&row.member.id, task)).count())
}
