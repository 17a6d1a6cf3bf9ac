//! What a student is told by their teacher: comments, scores set by hand, due dates and closings.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::school::Result;
use crate::school::classes::clock::Clock;
use crate::school::work::{Plan, Task};
use crate::store::{self, Comment, Db, Override, Student, Who};

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Remarks {
    /// Those that are set and have opened. `due_at` is the student's own, if they have an extension.
    exercises: Vec<Task>,
    comments: Vec<Comment>,
    overrides: Vec<Override>,
    /// Whether attempts after a due date count towards marks.
    late_counts: bool,
    /// The index of each of the exercises, by its slug.
    #[serde(skip)]
    indices: HashMap<String, usize>,
    #[serde(skip)]
    clock: Option<Clock>,
    /// Changes whenever any of the rest does.
    #[serde(skip)]
    pub(crate) edition: String,
}

/// Empty for a teacher or a guest.
pub(crate) async fn for_reader(db: &Db, plan: &Plan, who: Option<&Who>) -> Result<Remarks> {
    match who.and_then(Who::student) {
        Some(student) => Remarks::load(db, plan, &student).await,
        None => Ok(Remarks::default()),
    }
}

impl Remarks {
    /// `plan` is that of the student's class.
    pub(crate) async fn load(
        db: &Db,
        plan: &Plan,
        Student { id, class_id, .. }: &Student,
    ) -> Result<Self> {
        let class = store::classes::by_id(db, class_id).await?;
        let mut exercises = plan.opened_tasks();
        let indices: HashMap<_, _> =
            exercises.iter().map(|task| task.slug.clone()).zip(0..).collect();
        for extension in store::extensions::of_class(db, class_id, Some(id)).await? {
            if let Some(&index) = indices.get(&extension.exercise) {
                exercises[index].setting.due_at = Some(extension.due_at);
            }
        }
        let mut comments = store::comments::of_student(db, id).await?;
        comments.retain(|comment| indices.contains_key(&comment.exercise));
        let mut overrides = store::overrides::of_student(db, id).await?;
        overrides.retain(|set| indices.contains_key(&set.exercise));

        let (late_counts, clock) = (class.late_counts, Some(Clock::of(&class)));
        let mut remarks = Self {
            exercises,
            comments,
            overrides,
            late_counts,
            indices,
            clock,
            edition: String::new(),
        };
        remarks.edition = blake3::hash(&serde_json::to_vec(&remarks)?).to_hex()[..16].to_owned();
        Ok(remarks)
    }

    pub(super) fn tasks(&self) -> &[Task] {
        &self.exercises
    }

    pub(super) fn new_comments(&self, slug: &str) -> impl Iterator<Item = &Comment> {
        self.comments.iter().filter(move |comment| comment.is_new && comment.exercise == slug)
    }

    /// Notes that the student has been shown these comments on the exercise.
    pub(crate) async fn mark_read(&self, db: &Db, slug: &str) -> Result<()> {
        for comment in Vec::from_iter(self.new_comments(slug)) {
            store::comments::mark_read(db, &comment.id).await?;
        }
        Ok(())
    }

    pub(crate) fn at(&self, slug: &str) -> Remark<'_> {
        let setting = self.indices.get(slug).map(|&index| self.exercises[index].setting);
        let due_at = setting.and_then(|setting| setting.due_at);
        Remark {
            edition: &self.edition,
            is_open: setting.is_none_or(|setting| setting.open),
            due: self.clock.as_ref().zip(due_at).map(|(clock, due_at)| clock.show(&due_at)),
            is_overdue: setting.is_some_and(|setting| setting.is_overdue()),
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
