//! What one step of a sign-in hands to the next, through the browser.
//!
//! Anybody can begin a sign-in, so its *state* is signed and nothing is stored. What has been proved
//! since is stored under the hash of a *ticket*, which a copy of the database does not give away.

use std::time::Duration;

use anyhow::Context;
use jsonwebtoken::{DecodingKey, EncodingKey, Header, Validation};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::limits::{CLOCK_SKEW, SIGN_IN_ELSEWHERE, TICKET};
use crate::school::accounts::tokens::hash;
use crate::school::{Error, Result, School};
use crate::store::{self, Db, StudentId};
use crate::time;

pub(crate) trait Ticket: Serialize + DeserializeOwned {
    /// Keeps one kind from being used as another.
    const PURPOSE: &'static str;

    /// The student whom the ticket is about. Erasing the student deletes the ticket.
    fn about(&self) -> Option<&StudentId> {
        None
    }
}

/// Hexadecimal, because a terminal or a mail program may leave a final `-` out of a link.
pub(in crate::school) fn random() -> String {
    format!("{:032x}", rand::random::<u128>())
}

fn expired() -> Error {
    Error::forbidden(
        "This sign-in has been used already, or has waited too long. Start again, from the link \
         in your course or from the sign-in page.",
    )
}

fn key<T: Ticket>(ticket: &str) -> String {
    hash(&format!("{} {ticket}", T::PURPOSE))
}

pub(crate) async fn issue<T: Ticket>(db: &Db, content: &T) -> Result<String> {
    let ticket = random();
    put(db, &ticket, content, TICKET).await.map(|()| ticket)
}

/// Stores `content` under a name that need not be secret. Does nothing if the name is taken.
pub(crate) async fn put<T: Ticket>(
    db: &Db,
    name: &str,
    content: &T,
    lasts: Duration,
) -> Result<()> {
    let json = serde_json::to_string(content)?;
    store::tickets::insert(db, &key::<T>(name), content.about(), &json, time::now() + lasts)
        .await?;
    Ok(())
}

pub(crate) async fn discard<T: Ticket>(db: &Db, ticket: &str) -> Result<()> {
    store::tickets::delete(db, &key::<T>(ticket)).await?;
    Ok(())
}

pub(crate) async fn find<T: Ticket>(db: &Db, ticket: &str) -> Result<Option<T>> {
    let json = store::tickets::content(db, &key::<T>(ticket)).await?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
}

pub(crate) async fn read<T: Ticket>(db: &Db, ticket: &str) -> Result<T> {
    find(db, ticket).await?.ok_or_else(expired)
}

/// Of two who spend a ticket at once, one is refused.
pub(crate) async fn spend<T: Ticket>(db: &Db, ticket: &str) -> Result<()> {
    store::tickets::delete(db, &key::<T>(ticket)).await?.then_some(()).ok_or_else(expired)
}

/// Refuses a nonce that has been used. Each is remembered for as long as its signed state is valid.
pub(super) async fn spend_nonce(db: &Db, nonce: &str) -> Result<()> {
    let (key, until) =
        (hash(&format!("nonce {nonce}")), time::now() + SIGN_IN_ELSEWHERE + CLOCK_SKEW);
    store::tickets::insert(db, &key, None, "null", until).await?.then_some(()).ok_or_else(expired)
}

#[derive(Serialize, Deserialize)]
struct Signed<State> {
    exp: i64,
    state: State,
}

pub(super) fn sign(school: &School, state: &impl Serialize) -> Result<String> {
    let signed = Signed { exp: (time::now() + SIGN_IN_ELSEWHERE).seconds(), state };
    let key = EncodingKey::from_secret(&school.integrations.state_key);
    let token = key.and_then(|key| jsonwebtoken::encode(&Header::default(), &signed, &key));
    Ok(token.context("cannot sign a state")?)
}

pub(super) fn verify<State: DeserializeOwned>(school: &School, token: &str) -> Result<State> {
    let key = DecodingKey::from_secret(&school.integrations.state_key);
    let signed = key.and_then(|key| jsonwebtoken::decode(token, &key, &Validation::default()));
    let Signed { state, .. } = signed.map_err(|_| unknown_state())?.claims;
    Ok(state)
}

pub(super) fn unknown_state() -> Error {
    Error::forbidden(
        "This sign-in did not begin here, or has taken too long. Start again, from the link in \
         your course or from the sign-in page.",
    )
}
