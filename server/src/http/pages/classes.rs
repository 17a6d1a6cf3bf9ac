//! The pages on which a teacher runs a class. Their forms call the JSON API.

use std::sync::Arc;

use askama::Template;
use axum::response::Response;
use pegboard_roster::Role;

use super::wording;
use crate::http::{App, BaseUrl, Page, Taught, address, render};
use crate::school::classes::clock::Clock;
use crate::school::classes::co_teachers::{self, CoTeacherList};
use crate::school::classes::join_requests::{self, JoinRequest};
use crate::school::classes::{self, cards, retention, students};
use crate::school::content::{HANOI, Unit};
use crate::school::{Result, Teacher};
use crate::store::settings::Retention;
use crate::store::{self, Class, Member, TeacherId};

#[derive(Template)]
#[template(path = "classes/list.html")]
struct ListPage {
    page: Page,
    current: Vec<Class>,
    archived: Vec<Class>,
    retention: Option<Retention>,
    problems: Vec<String>,
    /// What a new class can start with.
    units: Vec<Arc<Unit>>,
}

pub(crate) async fn list(app: App, teacher: Teacher, page: Page) -> Result<Response> {
    let classes = classes::by_name(&app.db, &teacher).await?;
    let (archived, current) = classes.into_iter().partition(|class| class.archived);
    let retention = store::settings::retention(&app.db).await?;
    let catalogue = app.content.catalogue();
    let problems = catalogue.problems().to_vec();
    let mut units = catalogue.units().to_vec();
    units.retain(|it| !it.about.for_exam);
    render(&ListPage { page, current, archived, retention, problems, units })
}

#[derive(Template)]
#[template(path = "classes/next_year.html")]
struct NextYearPage {
    page: Page,
    classes: Vec<(Class, Vec<Member>)>,
}

pub(crate) async fn next_year(app: App, teacher: Teacher, page: Page) -> Result<Response> {
    let mut classes = Vec::new();
    for class in classes::by_name(&app.db, &teacher).await? {
        let members = students::by_name(&app.db, &class.id).await?;
        classes.push((class, members));
    }
    render(&NextYearPage { page, classes })
}

#[derive(Template)]
#[template(path = "classes/students.html")]
struct StudentsPage {
    page: Page,
    class: Class,
    members: Vec<Member>,
    requests: Vec<JoinRequest>,
}

pub(crate) async fn students(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
) -> Result<Response> {
    let members = students::by_name(&app.db, &class.id).await?;
    let requests = join_requests::list(&app.db, &class, &members).await?;
    render(&StudentsPage { page, class, members, requests })
}

#[derive(Template)]
#[template(path = "roster/import.html")]
struct ImportPage {
    page: Page,
    class: Class,
}

pub(crate) async fn import(Taught(class): Taught<Class>, page: Page) -> Result<Response> {
    render(&ImportPage { page, class })
}

#[derive(Template)]
#[template(path = "classes/cards.html")]
struct CardsPage {
    page: Page,
    class: Class,
    members: Vec<Member>,
    link: JoinLink,
}

pub(crate) async fn cards(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    BaseUrl(base): BaseUrl,
) -> Result<Response> {
    let link = JoinLink(cards::join_link(&base, &class));
    render(&CardsPage { page, members: students::by_name(&app.db, &class.id).await?, class, link })
}

struct JoinLink(String);

impl JoinLink {
    /// What a child has to type. A browser supplies `http://` by itself.
    fn typed(&self) -> &str {
        self.0.strip_prefix("http://").unwrap_or(&self.0)
    }

    fn is_only_for_this_computer(&self) -> bool {
        let ip = url::Url::parse(&self.0).ok().and_then(|url| address::ip(&url));
        ip.is_some_and(|ip| ip.is_loopback())
    }

    fn qr(&self) -> String {
        cards::qr(&self.0).unwrap_or_default()
    }
}

#[derive(Template)]
#[template(path = "classes/join.html")]
struct JoinPage {
    page: Page,
    class: Class,
    link: JoinLink,
    signed_in: usize,
}

pub(crate) async fn join(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    BaseUrl(base): BaseUrl,
) -> Result<Response> {
    let link = JoinLink(cards::join_link(&base, &class));
    let members = students::list(&app.db, &class.id).await?;
    let signed_in = members.iter().filter(|member| member.signed_in).count();
    render(&JoinPage { page, class, link, signed_in })
}

#[derive(Template)]
#[template(path = "classes/settings.html")]
struct SettingsPage {
    page: Page,
    class: Class,
    me: TeacherId,
    staff: CoTeacherList,
    retention: Option<Retention>,
    zones: Vec<String>,
}

pub(crate) async fn settings(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    page: Page,
) -> Result<Response> {
    let mut zones = Clock::names();
    if !zones.contains(&class.time_zone) {
        zones.push(class.time_zone.clone());
    }
    let staff = co_teachers::list(&app.db, &class).await?;
    let retention = store::settings::retention(&app.db).await?;
    render(&SettingsPage { page, class, me: teacher.id, staff, retention, zones })
}
