//! What a student is told by their teacher: comments, scores set by hand, due dates and closings.

use askama::Template;
use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::comments::{self, Comment};
use super::overrides::{self, Override};
use super::wording;
use crate::access::{Student, Who};
use crate::app::App;
use crate::attempts::standings::late_if_due_before;
use crate::classes::work::Task;
use crate::classes::{Class, Clock};
use crate::db;
use crate::error::Result;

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
    pub(super) edition: String,
}

/// Empty for a teacher or a guest.
pub(crate) async fn for_page(app: &App, who: Option<&Who>) -> Result<Remarks> {
    match who {
        Some(Who { id, class_id: Some(class_id), .. }) => Remarks::load(app, id, class_id).await,
        _ => Ok(Remarks::default()),
    }
}

impl Remarks {
    pub(super) async fn load(app: &App, student_id: &str, class_id: &str) -> Result<Self> {
        let class = Class::load(&app.db, class_id).await?;
        let mut remarks = Self {
            edition: String::new(),
            exercises: Task::all(app, class_id).await?,
            comments: comments::of_student(&app.db, student_id).await?,
            overrides: overrides::of_student(&app.db, student_id).await?,
            late_counts: class.late_counts,
            clock: Some(class.clock()),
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
            is_overdue: due_at.is_some_and(|due_at| due_at < late_if_due_before(db::now())),
            late_counts: self.late_counts,
            mark: self.overrides.iter().find(|set| set.exercise == slug),
            comments: self.comments.iter().filter(|comment| comment.exercise == slug).collect(),
        }
    }
}

/// The remarks on one exercise.
pub(crate) struct Remark<'a> {
    edition: &'a str,
    pub(crate) is_open: bool,
    due: Option<String>,
    is_overdue: bool,
    late_counts: bool,
    mark: Option<&'a Override>,
    comments: Vec<&'a Comment>,
}

#[derive(Template)]
#[template(path = "progress/badges.html")]
pub(crate) struct Badges<'a> {
    remark: Remark<'a>,
}

#[derive(Template)]
#[template(path = "progress/panel.html")]
pub(crate) struct Panel<'a> {
    remark: Remark<'a>,
}

impl<'a> Remark<'a> {
    /// A few words for a list of exercises, as HTML.
    pub(crate) fn badges(self) -> Badges<'a> {
        Badges { remark: self }
    }

    /// All of it, for the exercise's own page, as HTML.
    pub(crate) fn panel(self) -> Panel<'a> {
        Panel { remark: self }
    }
}

/// See what your teacher has set and written for you
#[utoipa::path(get, path = "/remarks", tag = "progress", responses((status = 200, body = Remarks)))]
pub(crate) async fn get_remarks(State(app): State<App>, student: Student) -> Result<Json<Remarks>> {
    Ok(Json(Remarks::load(&app, &student.id, &student.class_id).await?))
}
