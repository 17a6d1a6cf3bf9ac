//! The administrator's pages.

use askama::Template;
use axum::response::Response;

use super::wording;
use crate::http::{Admin, App, Page, render};
use crate::school::Result;
use crate::school::accounts::admin::{self, Staff};
use crate::school::accounts::teachers;
use crate::school::classes::oversight::{self, ListedClass};
use crate::store::{self, Account, TeacherId};

#[derive(Template)]
#[template(path = "accounts/admin.html")]
struct AdminPage {
    page: Page,
    me: TeacherId,
    staff: Staff,
}

pub(crate) async fn show(app: App, Admin(me): Admin, page: Page) -> Result<Response> {
    render(&AdminPage { page, me: me.id, staff: admin::staff(&app.db).await? })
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

pub(crate) async fn classes(app: App, Admin(me): Admin, page: Page) -> Result<Response> {
    let classes = oversight::list(&app.db).await?;
    let teachers = teachers::list(&app.db).await?;
    let retention = store::settings::retention(&app.db).await?.map(|rule| rule.days);
    render(&ClassesPage { page, me: me.id, classes, teachers, retention })
}
