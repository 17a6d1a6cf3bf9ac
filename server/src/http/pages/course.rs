//! The page about a class's course on an LTI platform. Its forms call the JSON API.

use askama::Template;
use axum::response::Response;

use super::wording;
use crate::http::{App, Page, Taught, render};
use crate::school::Result;
use crate::school::classes::clock::Clock;
use crate::school::classes::students;
use crate::school::integrations::lti::course::{self, CourseReport, LinkReport};
use crate::store::lti_scores::{LinkScore, ScoreState};
use crate::store::{self, Class, ItemKey, Member, PlanKey};

#[derive(Template)]
#[template(path = "classes/course.html")]
struct CoursePage {
    page: Page,
    class: Class,
    course: CourseReport,
    members: Vec<Member>,
    requests: usize,
}

impl CoursePage {
    /// The link's scores: refused, then waiting, then sent, and by the student's name within each.
    fn rows<'a>(&'a self, link: &'a LinkReport) -> Vec<(&'a Member, &'a LinkScore)> {
        let score_of = |member: &Member| link.scores.iter().find(|it| it.student_id == member.id);
        let mut rows: Vec<_> =
            self.members.iter().filter_map(|it| Some((it, score_of(it)?))).collect();
        rows.sort_by_key(|(_, it)| (it.state == ScoreState::Sent, it.state == ScoreState::Waiting));
        rows
    }
}

pub(crate) async fn show(app: App, Taught(class): Taught<Class>, page: Page) -> Result<Response> {
    let course = course::report(&app.content, &class).await?;
    let members = students::by_name(&app.db, &class.id).await?;
    let requests = store::join_requests::of_class(&app.db, &class.id).await?.len();
    render(&CoursePage { page, class, course, members, requests })
}
