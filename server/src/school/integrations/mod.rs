//! The school's other systems: sign-in with OpenID Connect, and courses with LTI 1.3.

mod address;
mod id_token;
pub(crate) mod lti;
pub(crate) mod oidc;
mod outside;
pub(crate) mod tickets;

use super::{Error, Result, clean_name};
use crate::jobs::Leases;
use crate::limits::NAME_CHARS;
use crate::store::registrations::{self, Registration, Settings};
use crate::store::{ClassId, Db};
pub(crate) use address::Address;

/// A server's in-memory state for integrations. It costs nothing until one is used.
pub(super) struct Integrations {
    outside: outside::Outside,
    key_sets: id_token::KeySets,
    access_tokens: lti::AccessTokens,
    course_leases: Leases<ClassId>,
    state_key: [u8; 32],
}

impl Integrations {
    pub(super) fn new(secret: &str) -> Self {
        Self {
            outside: <_>::default(),
            key_sets: <_>::default(),
            access_tokens: <_>::default(),
            course_leases: Leases::new(),
            state_key: blake3::derive_key("pegboard sign-in states", secret.as_bytes()),
        }
    }

    /// Waits for marks that are on their way, so that the next server does not send them again.
    pub(super) async fn drain(&self, deadline: tokio::time::Instant) {
        self.course_leases.drain(deadline).await;
    }
}

async fn save<S: Settings>(db: &Db, registration: &Registration<S>) -> Result<()> {
    match registrations::save(db, registration).await? {
        true => Ok(()),
        false => Err(Error::conflict("This issuer and client ID are registered already.")),
    }
}

/// A field of the administrator's form, without the spaces that copying picks up.
fn required(typed: &str, what: &str) -> Result<String> {
    match typed.trim() {
        "" => Err(Error::Invalid(format!("Fill in the {what}."))),
        text => Ok(text.to_owned()),
    }
}

/// The words of a field that takes several.
fn listed(typed: &str) -> impl Iterator<Item = &str> {
    typed.split(|it: char| it.is_whitespace() || it == ',' || it == ';').filter(|it| !it.is_empty())
}

/// The first valid name among those that another system sent. A long name is truncated.
fn first_usable(mut names: impl Iterator<Item = String>) -> Option<String> {
    names.find_map(|name| clean_name(&format!("{name:.NAME_CHARS$}")).ok())
}
