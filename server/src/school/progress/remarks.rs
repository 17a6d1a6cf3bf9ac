//! What a student is told by their teacher: comments, scores set by hand, due dates and closings.

use serde::Serialize;
use utoipa::ToSchema;

use crate::school::classes::clock::Clock;
use crate::school::classes::work::{self, Task};
use crate::school::{Result, School};
use crate::store::class_exercises::late_if_due_before;
use crate::store::{self, ClassId, Comment, Override, StudentId, Who};
use crate::time;

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Remarks {
    exercises: Vec<Task>,
    comments: Vec<Comment>,
    overrides: Vec<Override>,
    /// Whether attempts after a due date count towards marks.
    late_counts: bool,
    #[serde(skip)]
    clock: Option<Clock>,
    /// Changes whenever any of the rest does.
    #[serde(skip)]
    pub(crate) edition: String,
}

/// Empty for a teacher or a guest.
pub(crate) async fn for_reader(school: &School, who: Option<&Who>) -> Result<Remarks> {
    match who.and_then(|who| who.student_id().zip(who.class_id.as_ref())) {
        Some((id, class_id)) => Remarks::load(school, &id, class_id).await,
        None => Ok(Remarks::default()),
    }
}

impl Remarks {
    pub(crate) async fn load(
        school: &School,
        student_id: &StudentId,
        class_id: &ClassId,
    ) -> Result<Self> {
        let class = store::classes::by_id(&school.db, class_id).await?;
        let mut remarks = Self {
            edition: String::new(),
            exercises: work::tasks(school, class_id).await?,
            comments: store::comments::of_student(&school.db, student_id).await?,
            overrides: store::overrides::of_student(&school.db, student_id).await?,
            late_counts: class.late_counts,
            clock: Some(Clock::of(&class)),
        };
        remarks.edition = blake3::hash(&serde_json::to_vec(&remarks)?).to_hex()[..16].to_owned();
        Ok(remarks)
    }

    /// The score that the teacher has set by hand.
    pub(crate) fn by_hand(&self, slug: &str) -> Option<f64> {
        self.at(slug).mark.map(|mark| mark.score)
    }

    pub(crate) fn at(&self, slug: &str) -> Remark<'_> {
        let task = self.exercises.iter().find(|task| task.slug == slug);
        let due_at = task.and_then(|task| task.due_at);
        Remark {
            edition: &self.edition,
            is_open: task.is_none_or(|task| task.open),
            due: self.clock.as_ref().zip(due_at).map(|(clock, due_at)| clock.show(&due_at)),
            is_overdue: due_at.is_some_and(|due_at| due_at < late_if_due_before(time::now())),
            late_counts: self.late_counts,
            mark: self.overrides.iter().find(|set| set.exercise == slug),
            comments: self.comments.iter().filter(|comment| comment.exercise == slug).collect(),
        }
    }
}

/// The remarks on one exercise.
pub(crate) struct Remark<'a> {
    pub(crate) edition: &'a str,
    pub(crate) is_open: bool,
    pub(crate) due: Option<String>,
    pub(crate) is_overdue: bool,
    pub(crate) late_counts: bool,
    pub(crate) mark: Option<&'a Override>,
    pub(crate) comments: Vec<&'a Comment>,
}
