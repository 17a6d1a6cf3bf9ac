//! The pages on which a teacher runs a class. Their forms call the JSON API.

use askama::Template;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::Html;

use super::teachers::{self, CoTeacher};
use super::work::{self, Task};
use super::{Class, Clock, Member, cards};
use crate::access::Teacher;
use crate::accounts::invites::{self, ListedInvite};
use crate::app::{App, Page, render};
use crate::error::Result;
use crate::regrade;

#[derive(Template)]
#[template(path = "classes/list.html")]
struct ListPage {
    page: Page,
    current: Vec<Class>,
    archived: Vec<Class>,
    zones: Vec<String>,
    problems: Vec<String>,
}

pub(crate) async fn list(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
) -> Result<Html<String>> {
    let mut classes = Class::all_taught(&app.db, &teacher).await?;
    classes.sort_by_cached_key(|class| class.name.to_lowercase());
    let (archived, current) = classes.into_iter().partition(|class| class.archived);
    render(&ListPage {
        page,
        current,
        archived,
        zones: Clock::names(),
        problems: work::problems(&app),
    })
}

#[derive(Template)]
#[template(path = "classes/students.html")]
struct StudentsPage {
    page: Page,
    class: Class,
    members: Vec<Member>,
}

pub(crate) async fn students(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    render(&StudentsPage { page, class, members: Member::by_name(&app.db, &id).await? })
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
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let link = JoinLink(cards::join_link(&app, &headers, &class));
    render(&CardsPage { page, class, members: Member::by_name(&app.db, &id).await?, link })
}

struct JoinLink(String);

impl JoinLink {
    /// What a child has to type. A browser supplies `http://` by itself.
    fn typed(&self) -> &str {
        self.0.strip_prefix("http://").unwrap_or(&self.0)
    }

    fn is_only_for_this_computer(&self) -> bool {
        match url::Url::parse(&self.0).ok().as_ref().and_then(url::Url::host) {
            Some(url::Host::Domain(name)) => name == "localhost",
            Some(url::Host::Ipv4(address)) => address.is_loopback(),
            Some(url::Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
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
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let link = JoinLink(cards::join_link(&app, &headers, &class));
    let signed_in =
        Member::all(&app.db, &id).await?.iter().filter(|member| member.signed_in).count();
    render(&JoinPage { page, class, link, signed_in })
}

#[derive(Template)]
#[template(path = "classes/exercises.html")]
struct ExercisesPage {
    page: Page,
    class: Class,
    clock: Clock,
    /// Each with whether it has changed since some of the class's attempts were graded.
    tasks: Vec<(Task, bool)>,
    problems: Vec<String>,
}

pub(crate) async fn exercises(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let mut tasks = Vec::new();
    for task in Task::all(&app, &id).await? {
        let is_due = regrade::is_called_for(&app, &id, &task.slug).await?;
        tasks.push((task, is_due));
    }
    render(&ExercisesPage {
        page,
        clock: class.clock(),
        class,
        tasks,
        problems: work::problems(&app),
    })
}

#[derive(Template)]
#[template(path = "classes/settings.html")]
struct SettingsPage {
    page: Page,
    class: Class,
    me: String,
    teachers: Vec<CoTeacher>,
    invites: Vec<ListedInvite>,
    zones: Vec<String>,
}

pub(crate) async fn settings(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let mut zones = Clock::names();
    if !zones.contains(&class.time_zone) {
        zones.push(class.time_zone.clone());
    }
    let teachers = teachers::of_class(&app.db, &id).await?;
    let invites = invites::list(&app.db, Some(&id)).await?;
    render(&SettingsPage { page, class, me: teacher.id, teachers, invites, zones })
}
