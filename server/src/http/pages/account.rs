//! The page of a teacher's own account: their password, sign-ins and API tokens.

use askama::Template;
use axum::http::HeaderMap;
use axum::response::Response;

use crate::http::{App, Page, access, render};
use crate::school::accounts::tokens;
use crate::school::integrations::oidc::Provider;
use crate::school::{Result, Teacher};
use crate::store::tokens::ListedToken;
use crate::store::{self, Account, Identity};

#[derive(Template)]
#[template(path = "accounts/account.html")]
struct AccountPage {
    page: Page,
    account: Account,
    identities: Vec<Identity>,
    providers: Vec<Provider>,
    tokens: Vec<ListedToken>,
}

pub(crate) async fn show(
    app: App,
    teacher: Teacher,
    page: Page,
    headers: HeaderMap,
) -> Result<Response> {
    let account = store::teachers::by_id(&app.db, &teacher.id).await?;
    let tokens = tokens::list(&app.db, &teacher, access::token(&headers).as_deref()).await?;
    let identities = store::identities::of_teacher(&app.db, &teacher.id).await?;
    let mut providers: Vec<Provider> = store::registrations::all(&app.db).await?;
    providers.retain(|it| identities.iter().all(|own| own.profile.registration_id != it.id));
    render(&AccountPage { page, account, identities, providers, tokens })
}
