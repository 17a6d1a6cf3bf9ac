//! Sends marks to platforms in the background. One server at a time has a class's lease, and each
//! outcome is committed, so after a crash any server goes on where the last one stopped.

use std::collections::HashMap;
use std::sync::Arc;

use reqwest::StatusCode;

use super::refusals::{is_about_all, is_passing, outcome};
use super::services::{self, Column, Services};
use super::work::Work;
use super::{Platform, links, scores};
use crate::school::integrations::Address;
use crate::school::integrations::outside::Failure;
use crate::school::{Error, Result, School};
use crate::score::USUAL_POINTS;
use crate::store::lti_courses::{self, Course};
use crate::store::lti_links::{self, Link};
use crate::store::lti_scores::{self, LinkScore, Outcome};
use crate::store::{self, ClassId, StudentId};
use crate::time;

const NOT_IN_COURSE: &str = "Pegboard does not know who they are in the course. Their mark is sent \
    once they open a link there, or are found on its list of members.";
const NOT_OPENED: &str = "The course has no column for this yet. Open the link there once.";
const NO_COLUMN: &str =
    "The course takes no marks for this link. Let it accept grades there, and open the link again.";

pub(in crate::school) async fn maintain_leases(school: Arc<School>) {
    let School { db, stopping, integrations, .. } = &*school;
    let leases = &integrations.course_leases;
    let renew = |id| async move { lti_courses::renew(db, &id, &leases.holder).await };
    leases.maintain(db, stopping, renew, || take_over_unclaimed(&school)).await;
}

async fn take_over_unclaimed(school: &Arc<School>) -> store::Result<()> {
    let leases = &school.integrations.course_leases;
    for id in lti_courses::unclaimed(&school.db).await? {
        if !leases.is_held(&id) && lti_courses::claim(&school.db, &id, &leases.holder).await? {
            leases.spawn(id.clone(), run(school.clone(), id));
        }
    }
    Ok(())
}

async fn run(school: Arc<School>, id: ClassId) {
    let holder = &school.integrations.course_leases.holder;
    let steps = async {
        scores::work_out(&school.content, &id, holder).await?;
        send_due(&school, &id).await?;
        Ok::<_, Error>(lti_courses::release(&school.db, &id, holder).await?)
    };
    // Whatever went wrong, the lease runs out and the class is taken up again.
    if let Err(error) = steps.await {
        tracing::warn!(cause = %error.into_cause(), "sending marks was interrupted");
    }
}

async fn send_due(school: &School, id: &ClassId) -> Result<()> {
    let db = &school.db;
    let mut due = lti_scores::of_class(db, id).await?;
    due.retain(|score| score.next_try_at.is_some_and(|at| at <= time::now()));
    if due.is_empty() {
        return Ok(());
    }
    let course = lti_courses::of_class(db, id).await?;
    let platform: Platform =
        store::registrations::by_id(db, &course.context.registration_id).await?;
    let services = Services { school, platform: &platform };
    let subjects = store::student_identities::subjects(db, id, &platform.id).await?;
    let links = lti_links::of_class(db, id).await?;
    let sender = Sender { services, course, links, subjects };
    let (known, unknown): (Vec<_>, Vec<_>) =
        due.iter().partition(|score| sender.subjects.contains_key(&score.student_id));
    sender.record(&unknown, |_| Outcome::Waiting(NOT_IN_COURSE.into(), None)).await?;
    match sender.find_relinked().await? {
        Ok(relinked) if relinked.is_empty() => {}
        // The marks that are due may be for the old work. They are worked out again, and sent then.
        Ok(relinked) => {
            for link in &relinked {
                links::note(db, link).await?;
            }
            return Ok(());
        }
        Err(failure) if is_passing(&failure) => {
            return sender.record(&known, |score| outcome(&failure, score)).await;
        }
        Err(_) => {}
    }
    for link in &sender.links {
        let own: Vec<_> = known.iter().copied().filter(|score| score.link_id == link.id).collect();
        if !own.is_empty() && !school.stopping.is_cancelled() {
            sender.send(link, &own).await?;
        }
    }
    Ok(())
}

struct Sender<'a> {
    services: Services<'a>,
    course: Course,
    links: Vec<Link>,
    subjects: HashMap<StudentId, String>,
}

impl Sender<'_> {
    /// Finds the links that a teacher has pointed at other work. Nobody may have opened them since, so this reads the
    /// course's columns. It does so only while some picked work is unopened.
    async fn find_relinked(&self) -> Result<Result<Vec<Link>, Failure>> {
        let (opened, picked): (Vec<_>, Vec<_>) =
            self.links.iter().partition(|link| link.resource_link_id.is_some());
        let list = self.course.context.line_items_url.as_deref();
        let Some(list) = list.filter(|_| !opened.is_empty() && !picked.is_empty()) else {
            return Ok(Ok(Vec::new()));
        };
        let relinked = |column: Column| {
            let link = opened.iter().find(|it| it.resource_link_id == column.resource_link_id)?;
            let item = column.item.filter(|item| *item != link.item)?;
            picked.iter().any(|it| it.item == item).then(|| Link { item, ..(*link).clone() })
        };
        let columns = self.services.columns(Address::parse(list)?).await;
        Ok(columns.map(|columns| columns.into_iter().filter_map(relinked).collect()))
    }

    fn points(&self, link: &Link) -> u32 {
        let catalogue = self.services.school.content.catalogue();
        Work::find(&catalogue, &link.item).map_or(USUAL_POINTS.into(), |it| it.points(&catalogue))
    }

    async fn send(&self, link: &Link, scores: &[&LinkScore]) -> Result<()> {
        let column = match self.column(link).await? {
            Ok(column) => column,
            Err(failure) => return self.record(scores, |score| outcome(&failure, score)).await,
        };
        let points = self.points(link);
        for (at, score) in scores.iter().enumerate() {
            if self.services.school.stopping.is_cancelled() {
                break;
            }
            match self
                .services
                .send_score(&column, &self.subjects[&score.student_id], score, points)
                .await
            {
                Ok(()) => self.record(&[score], |_| Outcome::Sent).await?,
                Err(failure) if is_about_all(&failure) => {
                    return self.record(&scores[at..], |score| outcome(&failure, score)).await;
                }
                Err(failure) => self.record(&[score], |score| outcome(&failure, score)).await?,
            }
        }
        Ok(())
    }

    async fn record(
        &self,
        scores: &[&LinkScore],
        outcome: impl Fn(&LinkScore) -> Outcome,
    ) -> Result<()> {
        if scores.is_empty() {
            return Ok(());
        }
        let School { db, integrations, .. } = self.services.school;
        let mut tx = db.write().await?;
        lti_courses::renew(&mut tx, &self.course.class_id, &integrations.course_leases.holder)
            .await?;
        for score in scores {
            lti_scores::record(&mut tx, &self.course.class_id, score, &outcome(score)).await?;
        }
        Ok(tx.commit().await?)
    }

    async fn column(&self, link: &Link) -> Result<Result<Address, Failure>> {
        if let Some(known) = &link.line_item_url {
            return Address::parse(known).map(Ok);
        }
        let (list, sentence, status) = match link.resource_link_id {
            Some(_) => (&link.line_items_url, NO_COLUMN, Some(StatusCode::FORBIDDEN)),
            None => (&self.course.context.line_items_url, NOT_OPENED, None),
        };
        let Some(list) = list else {
            return Ok(Err(Failure { sentence: sentence.into(), status }));
        };
        let found = self.find_or_make_column(link, &Address::parse(list)?).await;
        if let Ok((address, its_link)) = &found {
            let db = &self.services.school.db;
            lti_links::set_column(db, &link.id, &address.to_string(), its_link.as_deref()).await?;
        }
        Ok(found.map(|(address, _)| address))
    }

    /// Looks for the column before making one, because the platform would make a duplicate. An unopened link's column
    /// is found by its work's key. Also returns an existing column's resource link id.
    async fn find_or_make_column(
        &self,
        link: &Link,
        list: &Address,
    ) -> Result<(Address, Option<String>), Failure> {
        let is_taken =
            |id: &String| self.links.iter().any(|it| it.resource_link_id.as_ref() == Some(id));
        let key = link.item.to_string();
        let filter = match &link.resource_link_id {
            Some(id) => ("resource_link_id", id.as_str()),
            None => ("resource_id", key.as_str()),
        };
        let mut columns = self.services.columns(list.with_query([filter])).await?.into_iter();
        let found = columns.find(|column| match &link.resource_link_id {
            Some(_) => column.resource_link_id == link.resource_link_id,
            None => {
                column.item.as_ref() == Some(&link.item)
                    && !column.resource_link_id.as_ref().is_some_and(is_taken)
            }
        });
        match (found, &link.resource_link_id) {
            (Some(column), _) => Ok((column.address, column.resource_link_id)),
            (None, None) => Err(Failure::new(NOT_OPENED.into())),
            (None, Some(id)) => {
                let catalogue = self.services.school.content.catalogue();
                let title = Work::find(&catalogue, &link.item).map_or(key.as_str(), Work::title);
                let mut new = services::column(title, &link.item, self.points(link));
                new["resourceLinkId"] = id.as_str().into();
                Ok((self.services.make_column(list, &new).await?, None))
            }
        }
    }
}
