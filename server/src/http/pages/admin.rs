//! The administrator's pages.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::{Html, Redirect};

use super::wording;
use crate::http::{Admin, App, BaseUrl, Page, render};
use crate::school::accounts::admin::{self, NewInvite, Role, Staff};
use crate::school::accounts::teachers;
use crate::school::classes::oversight::{self, ListedClass};
use crate::school::{Result, Teacher};
use crate::store::{self, Account, InviteId, TeacherId};

#[derive(Template)]
#[template(path = "accounts/admin.html")]
struct AdminPage {
    page: Page,
    me: TeacherId,
    staff: Staff,
    /// A link that was just made, and the name of the teacher whose password it sets.
    link: Option<(String, Option<String>)>,
}

async fn page_with(
    app: &App,
    me: Teacher,
    page: Page,
    link: Option<(String, Option<String>)>,
) -> Result<Html<String>> {
    render(&AdminPage { page, me: me.id, staff: admin::staff(&app.db).await?, link })
}

pub(crate) async fn show(
    State(app): State<App>,
    Admin(me): Admin,
    page: Page,
) -> Result<Html<String>> {
    page_with(&app, me, page, None).await
}

pub(crate) async fn submit_invite(
    State(app): State<App>,
    Admin(me): Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
    Form(new): Form<NewInvite>,
) -> Result<Html<String>> {
    let link = base + &admin::invite(&app.db, &me, new).await?;
    page_with(&app, me, page, Some((link, None))).await
}

pub(crate) async fn submit_cancel(
    State(app): State<App>,
    _: Admin,
    Path(id): Path<InviteId>,
) -> Result<Redirect> {
    store::invites::delete(&app.db, &id).await?;
    Ok(Redirect::to("/admin"))
}

pub(crate) async fn submit_reset(
    State(app): State<App>,
    Admin(me): Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
    Path(id): Path<TeacherId>,
) -> Result<Html<String>> {
    let link = base + &admin::reset(&app.db, &me, &id).await?;
    let name = store::teachers::by_id(&app.db, &id).await?.name;
    page_with(&app, me, page, Some((link, Some(name)))).await
}

pub(crate) async fn submit_role(
    State(app): State<App>,
    Admin(me): Admin,
    Path(id): Path<TeacherId>,
    Form(role): Form<Role>,
) -> Result<Redirect> {
    admin::set_role(&app.db, &me, &id, role).await?;
    Ok(Redirect::to("/admin"))
}

pub(crate) async fn submit_remove(
    State(app): State<App>,
    Admin(me): Admin,
    Path(id): Path<TeacherId>,
) -> Result<Redirect> {
    admin::remove(&app.db, &me, &id).await?;
    Ok(Redirect::to("/admin"))
}

#[derive(Template)]
#[template(path = "accounts/all_classes.html")]
struct ClassesPage {
    page: Page,
    me: TeacherId,
    classes: Vec<ListedClass>,
    teachers: Vec<Account>,
    /// For how many days archived classes are kept.
    retention: Option<u16>,
}

impl ClassesPage {
    fn teaches(&self, class: &ListedClass) -> bool {
        class.teachers.iter().any(|teacher| teacher.id == self.me)
    }
}

pub(crate) async fn classes(
    State(app): State<App>,
    Admin(me): Admin,
    page: Page,
) -> Result<Html<String>> {
    render(&ClassesPage {
        page,
        me: me.id,
        classes: oversight::list(&app.db).await?,
        teachers: teachers::list(&app.db).await?,
        retention: store::settings::retention(&app.db).await?.map(|rule| rule.days),
    })
}
