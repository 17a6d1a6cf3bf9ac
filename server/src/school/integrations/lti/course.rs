//! A class's course, as its teacher sees it: what has been sent, what waits and what was refused.

use serde::Serialize;
use utoipa::ToSchema;

use super::links;
use super::work::Work;
use crate::school::{Content, Result};
use crate::store::lti_links::Link;
use crate::store::lti_scores::{self, LinkScore, ScoreState};
use crate::store::{self, Class, Db, LinkId, PlanKey, lti_courses};
use crate::time::Timestamp;

#[derive(Serialize, ToSchema)]
pub(crate) struct CourseReport {
    /// The name of the platform.
    pub(crate) system: String,
    pub(crate) title: String,
    /// Whether the platform has offered its list of members.
    pub(crate) has_members: bool,
    /// When Pegboard last asked for that list.
    pub(crate) members_read_at: Option<Timestamp>,
    /// Why it could not be used then.
    pub(crate) members_problem: Option<String>,
    pub(crate) links: Vec<LinkReport>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct LinkReport {
    pub(crate) id: LinkId,
    /// An exercise's slug, `lessons/SLUG` or `units/SLUG`.
    pub(crate) item: PlanKey,
    /// Null if Pegboard has no such work.
    pub(crate) title: Option<String>,
    /// One for each student who has had a mark.
    pub(crate) scores: Vec<LinkScore>,
}

impl LinkReport {
    pub(crate) fn count(&self, state: ScoreState) -> usize {
        self.scores.iter().filter(|score| score.state == state).count()
    }
}

pub(crate) async fn report(content: &Content, class: &Class) -> Result<CourseReport> {
    let (db, catalogue) = (&content.db, content.catalogue());
    let course = lti_courses::of_class(db, &class.id).await?;
    let mut scores = lti_scores::of_class(db, &class.id).await?;
    scores.sort_by(|one, other| one.student_id.cmp(&other.student_id));
    let links = links::in_use(db, &class.id).await?;
    let links = links.into_iter().map(|Link { id, item, .. }| {
        let title = Work::find(&catalogue, &item).map(|work| work.title().into());
        let scores = scores.extract_if(.., |score| score.link_id == id).collect();
        LinkReport { id, item, title, scores }
    });
    Ok(CourseReport {
        system: store::registrations::name(db, &course.context.registration_id).await?,
        title: course.context.title,
        has_members: course.context.members_url.is_some(),
        members_read_at: course.members_read_at,
        members_problem: course.members_problem,
        links: links.collect(),
    })
}

/// Works every mark out afresh, and sends it whether or not it has been sent.
pub(crate) async fn send_again(db: &Db, class: &Class) -> Result<()> {
    lti_courses::of_class(db, &class.id).await?;
    let mut tx = db.write().await?;
    lti_scores::send_again(&mut tx, &class.id, None).await?;
    store::outbox::add_class(&mut tx, &class.id).await?;
    Ok(tx.commit().await?)
}
