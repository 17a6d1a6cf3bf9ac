//! The steps that follow a launch. Only the last needs a cookie, and it runs in a window of its own.

use serde::{Deserialize, Serialize};

use super::message::{Launch, Wants};
use super::roles::Role;
use super::staff::{self, Post};
use super::work::Work;
use super::{links, members};
use crate::school::accounts::teacher_identities;
use crate::school::classes::join_requests;
use crate::school::integrations::tickets::{self, Ticket};
use crate::school::work::{self, Plan};
use crate::school::{Content, Error, Result, School, Teacher};
use crate::store::lti_courses::{self, Context, Course};
use crate::store::lti_links::Link;
use crate::store::{self, Class, Db, IdentityId, PlanKey, StudentId, Who};

impl Ticket for Launch {
    const PURPOSE: &'static str = "launch";
}

pub(crate) enum Step {
    /// A teacher whom Pegboard does not know makes an account, or connects theirs.
    Account,
    /// The course has no class yet.
    Class(Teacher),
    Picker(Class),
    Enter(Entrance),
    /// Only the teacher can tell which student this is.
    Wait(Class),
    /// A teacher has come in a student's role.
    NoStudent(Class),
}

pub(crate) struct Entrance {
    pub(crate) who: Who,
    /// The title of the work, or else the name of the class.
    pub(crate) title: String,
    pub(crate) path: String,
}

pub(crate) async fn next_step(school: &School, launch: &Launch) -> Result<Step> {
    match launch.role {
        Role::Teacher => for_teacher(school, launch).await,
        Role::Learner | Role::TestStudent => for_learner(school, launch).await,
    }
}

async fn for_teacher(school: &School, launch: &Launch) -> Result<Step> {
    let db = &school.db;
    let course = course_of(db, &launch.context).await?;
    if let Some((_, class)) = &course {
        let mut tx = db.write().await?;
        staff::add(&mut tx, class, &launch.profile).await?;
        tx.commit().await?;
    }
    let Some(who) = teacher_identities::recognise(db, &launch.profile).await? else {
        return Ok(Step::Account);
    };
    let teacher = Teacher::of(&who).ok_or(Error::NotFound)?;
    let Some((course, class)) = course else { return Ok(Step::Class(teacher)) };
    store::class_teachers::add(db, &class.id, &teacher.id).await?;
    members::read_once(school, &class, &course).await?;
    if let Wants::Picker(_) = launch.wants {
        return Ok(Step::Picker(class));
    }
    let catalogue = school.content.catalogue();
    let item = note_link(db, &class, launch).await?;
    let (title, path) = match item.map(|it| Work::find(&catalogue, it)) {
        Some(Some(work)) => (work.title().into(), work.path()),
        Some(None) => (class.name, format!("/classes/{}/course", class.id)),
        None => (class.name, format!("/classes/{}", class.id)),
    };
    Ok(Step::Enter(Entrance { who, title, path }))
}

async fn for_learner(school: &School, launch: &Launch) -> Result<Step> {
    let refuse = Error::forbidden;
    let (course, class) = course_of(&school.db, &launch.context).await?.ok_or_else(|| {
        refuse("Your teacher has to open this link once before you can. Ask them to, and then try again.")
    })?;
    if class.archived {
        return Err(refuse("This class has been closed. If you still need it, ask your teacher."));
    }
    let item = note_link(&school.db, &class, launch).await?;
    members::read_once(school, &class, &course).await?;
    let post = staff::posts(&school.db, &class).await?.remove(&launch.profile.key());
    if launch.role == Role::TestStudent || post == Some(Post::Teacher) {
        return Ok(Step::NoStudent(class));
    }
    let student = match post {
        Some(_) => join_requests::ask(&school.db, &class, &launch.profile).await?,
        None => members::enrol(&school.db, &class, launch).await?,
    };
    let Some(who) = student else {
        return Ok(Step::Wait(class));
    };
    let (title, path) = match item {
        Some(item) => open_work(&school.content, &class, item).await?,
        None => (class.name, "/".into()),
    };
    Ok(Step::Enter(Entrance { who, title, path }))
}

/// Finds the launch's course and updates it. Stored service URLs are kept, since some messages omit them.
async fn course_of(db: &Db, told: &Context) -> Result<Option<(Course, Class)>> {
    let Some(mut course) = lti_courses::find(db, told).await? else { return Ok(None) };
    let known = course.context.clone();
    course.context = Context {
        line_items_url: told.line_items_url.clone().or_else(|| known.line_items_url.clone()),
        members_url: told.members_url.clone().or_else(|| known.members_url.clone()),
        ..told.clone()
    };
    if course.context != known {
        lti_courses::update(db, &course).await?;
    }
    let class = store::classes::by_id(db, &course.class_id).await?;
    Ok(Some((course, class)))
}

/// Records the link that was opened, and returns the key of its work, if it has any.
async fn note_link<'a>(db: &Db, class: &Class, launch: &'a Launch) -> Result<Option<&'a PlanKey>> {
    let Wants::Work { resource_link_id, item: Some(item), line_item_url } = &launch.wants else {
        return Ok(None);
    };
    let seen = Link {
        id: <_>::default(),
        class_id: class.id.clone(),
        item: item.clone(),
        resource_link_id: Some(resource_link_id.clone()),
        line_items_url: launch.context.line_items_url.clone(),
        line_item_url: line_item_url.clone(),
    };
    links::note(db, &seen).await.map(|()| Some(item))
}

/// In a copied course nobody has picked the work, so it is set when a student can open its link.
/// A teacher's launch does not set it: that may be a look at an exam whose link is still hidden.
async fn open_work(content: &Content, class: &Class, key: &PlanKey) -> Result<(String, String)> {
    let mut plan = Plan::load(content, &class.id).await?;
    let catalogue = plan.catalogue.clone();
    let work = Work::find(&catalogue, key).ok_or_else(|| {
        Error::forbidden("This link leads to work that Pegboard does not have. Tell your teacher.")
    })?;
    if work.set_unless_decided(&mut plan, &catalogue) {
        let mut tx = content.db.write().await?;
        let set = |plan: &mut Plan| {
            work.set_unless_decided(plan, &catalogue);
            Ok(())
        };
        plan = work::edit(&mut tx, &catalogue, &class.id, set).await?;
        tx.commit().await?;
    }
    if let Some(unit) = work.exam(&plan) {
        return Ok((unit.title.clone(), format!("/exams/{}", unit.slug)));
    }
    if !work.has_opened(&plan) {
        let advice =
            "This work is not open for your class just now. Ask your teacher when it will be.";
        return Err(Error::forbidden(advice));
    }
    Ok((work.title().into(), work.path()))
}

/// A ticket that carries a sign-in from the platform's frame to a window of its own.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pass {
    identity_id: IdentityId,
    /// `None` for a teacher.
    student_id: Option<StudentId>,
}

impl Ticket for Pass {
    const PURPOSE: &'static str = "pass";

    fn about(&self) -> Option<&StudentId> {
        self.student_id.as_ref()
    }
}

pub(crate) async fn issue_pass(db: &Db, who: &Who) -> Result<String> {
    let identity_id = who.identity_id.clone().ok_or(Error::NotFound)?;
    tickets::issue(db, &Pass { identity_id, student_id: who.student_id() }).await
}

/// Checks the identity's tie again, because it may have been removed since the pass was issued.
pub(crate) async fn use_pass(db: &Db, ticket: &str) -> Result<Who> {
    let Pass { identity_id, student_id } = tickets::read(db, ticket).await?;
    tickets::spend::<Pass>(db, ticket).await?;
    let who = match student_id {
        Some(id) => {
            let enrolments = store::student_identities::enrolments(db, &identity_id).await?;
            enrolments.into_iter().find(|who| *who.id == *id)
        }
        None => {
            let profile = store::identities::by_id(db, &identity_id).await?.profile;
            teacher_identities::recognise(db, &profile).await?
        }
    };
    who.ok_or(Error::NotFound)
}
