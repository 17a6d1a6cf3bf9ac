//! Signing in and out, and a teacher's own password, tokens and school accounts.

use axum::Json;
use axum::extract::Path;
use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, Created, access, cookie};
use crate::school::accounts::invites::{self, Acceptance};
use crate::school::accounts::teachers::{self, PasswordChange};
use crate::school::accounts::tokens::{self, NewToken};
use crate::school::accounts::{sign_in, teacher_identities};
use crate::school::{Error, Result, Teacher};
use crate::store::tokens::ListedToken;
use crate::store::{self, IdentityId, TokenId, Who};

#[derive(Serialize, ToSchema)]
pub(crate) struct SignedIn {
    /// To be sent as `Authorization: Bearer TOKEN`.
    token: String,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct StudentSignIn {
    class_code: String,
    name: String,
    /// The words on the student's card.
    secret: String,
}

async fn signed_in(app: &App, who: &Who) -> Result<Json<SignedIn>> {
    Ok(Json(SignedIn { token: tokens::sign_in(&app.db, who).await? }))
}

/// Sign in as a student
#[utoipa::path(post, path = "/sign-in", security(()), responses((status = 200, body = SignedIn)))]
pub(crate) async fn sign_in_student(
    app: App,
    Json(card): Json<StudentSignIn>,
) -> Result<Json<SignedIn>> {
    let class = sign_in::class(&app.db, &card.class_code).await?;
    signed_in(&app, &sign_in::student(&app.db, &class, &card.name, &card.secret).await?).await
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct TeacherSignIn {
    pub(crate) email: String,
    pub(crate) password: String,
}

/// Sign in as a teacher
#[utoipa::path(post, path = "/teachers/sign-in", security(()), responses((status = 200, body = SignedIn)))]
pub(crate) async fn sign_in_teacher(
    app: App,
    Json(given): Json<TeacherSignIn>,
) -> Result<Json<SignedIn>> {
    signed_in(&app, &sign_in::teacher(&app.db, &given.email, &given.password).await?).await
}

/// Revoke the token that this request carries
#[utoipa::path(post, path = "/sign-out")]
pub(crate) async fn sign_out(app: App, _: Who, headers: HeaderMap) -> Result<()> {
    tokens::sign_out(&app.db, access::token(&headers).as_deref()).await
}

/// Use a one-time link to make an account, join a class or set a new password
#[utoipa::path(
    post, path = "/setup/{token}", security(()),
    params(("token" = String, Path, description = "The last part of the link")),
    responses((status = 200, body = SignedIn)),
)]
pub(crate) async fn accept_invite(
    app: App,
    Path(token): Path<String>,
    Json(given): Json<Acceptance>,
) -> Result<Json<SignedIn>> {
    let invite = invites::find(&app.db, &token).await?.ok_or(Error::NotFound)?;
    signed_in(&app, &invites::accept(&app.db, &invite, None, &given).await?).await
}

/// Say who is signed in
#[utoipa::path(get, path = "/me", responses((status = 200, body = Who)))]
pub(crate) async fn read_me(who: Who) -> Json<Who> {
    Json(who)
}

/// Change your password
///
/// This ends your sign-ins and gives a new one. API tokens go on working. A request that came with
/// the sign-in's cookie gets a new cookie too.
#[utoipa::path(put, path = "/me/password", responses((status = 200, body = SignedIn)))]
pub(crate) async fn change_password(
    app: App,
    teacher: Teacher,
    headers: HeaderMap,
    Json(given): Json<PasswordChange>,
) -> Result<(Option<CookieJar>, Json<SignedIn>)> {
    let token = teachers::change_password(&app.db, &teacher, &given).await?;
    let jar = access::bearer(&headers).is_none().then(|| cookie::set(&app, token.clone()));
    Ok((jar, Json(SignedIn { token })))
}

/// Disconnect one of your school accounts
#[utoipa::path(delete, path = "/me/identities/{id}")]
pub(crate) async fn disconnect_own_identity(
    app: App,
    teacher: Teacher,
    Path(id): Path<IdentityId>,
) -> Result<()> {
    teacher_identities::disconnect(&app.db, &teacher, &id).await
}

#[derive(Serialize, ToSchema)]
pub(crate) struct TokenList {
    tokens: Vec<ListedToken>,
}

/// List your sign-ins and API tokens
#[utoipa::path(get, path = "/tokens", responses((status = 200, body = TokenList)))]
pub(crate) async fn list_tokens(
    app: App,
    teacher: Teacher,
    headers: HeaderMap,
) -> Result<Json<TokenList>> {
    let current = access::token(&headers);
    Ok(Json(TokenList { tokens: tokens::list(&app.db, &teacher, current.as_deref()).await? }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct TokenRequest {
    /// What the token is for.
    label: String,
}

/// Make an API token
#[utoipa::path(post, path = "/tokens", responses((status = 201, body = NewToken)))]
pub(crate) async fn create_token(
    app: App,
    teacher: Teacher,
    Json(request): Json<TokenRequest>,
) -> Result<Created<NewToken>> {
    Ok(Created(tokens::create(&app.db, &teacher.id, &request.label).await?))
}

/// Revoke one of your sign-ins or API tokens
#[utoipa::path(delete, path = "/tokens/{id}")]
pub(crate) async fn revoke_token(
    app: App,
    teacher: Teacher,
    Path(id): Path<TokenId>,
) -> Result<()> {
    Ok(store::tokens::delete(&app.db, &teacher.id, &id).await?)
}
