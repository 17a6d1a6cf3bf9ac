//! Checking an ID token, which is how both OpenID Connect and LTI say who is signing in.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::outside::Outside;
use super::{Address, first_usable, tickets};
use crate::jobs::locked;
use crate::limits::CLOCK_SKEW;
use crate::school::accounts::teachers::checked_email;
use crate::school::{Error, Result, School};
use crate::store::{Profile, RegistrationId};

/// A key that its owner has withdrawn is believed for no longer than this.
const KEYS_KEPT: Duration = Duration::from_hours(1);
/// Anybody can send a token with an unknown key, so that alone must not cause a request each time.
const BETWEEN_FETCHES: Duration = Duration::from_secs(5);
const SUBJECT_BYTES: usize = 255;

pub(super) struct Expected<'a> {
    /// The name of the provider or the platform.
    pub(super) system: &'a str,
    pub(super) issuers: &'a [&'a str],
    pub(super) client_id: &'a str,
    pub(super) keys: &'a Address,
    pub(super) algorithms: &'a [Algorithm],
    pub(super) nonce: &'a str,
}

impl Expected<'_> {
    /// A refusal that only an administrator can put right.
    pub(super) fn refusal(&self, fault: &str) -> Error {
        tracing::warn!(system = self.system, fault, "an ID token was refused");
        Error::Forbidden(format!(
            "Pegboard cannot trust what {} sent: {fault}. Try again. If it keeps happening, show \
             this page to your teacher or to Pegboard’s administrator.",
            self.system
        ))
    }
}

/// Checks the token and returns its claims. A token that is used a second time is refused.
pub(super) async fn verify<Claims: DeserializeOwned>(
    school: &School,
    token: &str,
    expected: &Expected<'_>,
) -> Result<Claims> {
    let header = jsonwebtoken::decode_header(token).ok();
    let header = header.filter(|header| expected.algorithms.contains(&header.alg));
    let header =
        header.ok_or_else(|| expected.refusal("it is not signed with an allowed algorithm"))?;
    let shared = &school.integrations;
    let key = shared.key_sets.find(&shared.outside, expected.keys, header.kid.as_deref()).await?;
    let key = key.ok_or_else(|| expected.refusal("it is signed with an unknown key"))?;

    let mut rules = Validation::new(header.alg);
    rules.set_required_spec_claims(&["exp", "iss", "aud"]);
    rules.set_issuer(expected.issuers);
    rules.set_audience(&[expected.client_id]);
    (rules.leeway, rules.validate_nbf) = (CLOCK_SKEW.as_secs(), true);
    let claims = jsonwebtoken::decode::<Value>(token, &key, &rules)
        .map_err(|error| expected.refusal(fault(error.kind())))?
        .claims;

    let has_other_audiences = claims["aud"].as_array().is_some_and(|all| all.len() > 1);
    if claims["azp"].as_str().map_or(has_other_audiences, |party| party != expected.client_id) {
        return Err(expected.refusal(fault(&ErrorKind::InvalidAudience)));
    }
    if claims["nonce"] != expected.nonce {
        return Err(expected.refusal("its nonce belongs to another sign-in"));
    }
    tickets::spend_nonce(&school.db, expected.nonce).await?;
    serde_json::from_value(claims).map_err(|_| expected.refusal("a claim is missing or malformed"))
}

fn fault(kind: &ErrorKind) -> &'static str {
    match kind {
        ErrorKind::ExpiredSignature => "it has expired, or one of the two servers’ clocks is wrong",
        ErrorKind::ImmatureSignature => {
            "it is not valid yet, so one of the two servers’ clocks is wrong"
        }
        ErrorKind::InvalidIssuer => "its issuer is not the registered one",
        ErrorKind::InvalidAudience => "its audience is not the registered client ID",
        ErrorKind::MissingRequiredClaim(_) | ErrorKind::InvalidClaimFormat(_) => {
            "a claim is missing or malformed"
        }
        _ => "its signature is wrong",
    }
}

/// The claims that name a person. A list of a course's members has them too.
#[derive(Deserialize)]
pub(super) struct Person {
    pub(super) sub: Option<String>,
    pub(super) name: Option<String>,
    pub(super) given_name: Option<String>,
    pub(super) family_name: Option<String>,
    pub(super) email: Option<String>,
}

impl Person {
    /// `None` for somebody anonymous. An invalid name or e-mail address is left out.
    pub(super) fn profile(&self, registration_id: &RegistrationId) -> Option<Profile> {
        let subject = self.sub.clone().filter(|it| (1..=SUBJECT_BYTES).contains(&it.len()))?;
        let halves =
            [&self.given_name, &self.family_name].map(|it| it.as_deref().unwrap_or_default());
        let names = self.name.iter().cloned().chain([halves.join(" ")]);
        Some(Profile {
            registration_id: registration_id.clone(),
            subject,
            name: first_usable(names),
            given_name: first_usable(self.given_name.iter().cloned()),
            family_name: first_usable(self.family_name.iter().cloned()),
            email: self.email.as_deref().and_then(|email| checked_email(email).ok()),
        })
    }
}

/// Cached key sets, by URL. Each has its own lock, so that a class's launches share one fetch.
#[derive(Default)]
pub(super) struct KeySets(Mutex<HashMap<String, Arc<tokio::sync::Mutex<KeySet>>>>);

#[derive(Default)]
struct KeySet {
    keys: Vec<Jwk>,
    fetched_at: Option<Instant>,
    /// When the latest fetch ended, and why it failed if it did.
    tried: Option<(Instant, Option<String>)>,
}

#[derive(Deserialize)]
struct Published {
    /// Parsed one by one, so that a key of an unknown type does not spoil the rest.
    keys: Vec<Value>,
}

impl KeySets {
    async fn find(
        &self,
        outside: &Outside,
        address: &Address,
        id: Option<&str>,
    ) -> Result<Option<DecodingKey>> {
        let set = locked(&self.0).entry(address.to_string()).or_default().clone();
        let mut set = set.lock().await;
        let may_fetch = set.tried.as_ref().is_none_or(|(at, _)| at.elapsed() > BETWEEN_FETCHES);
        if may_fetch && set.key(id).is_none() {
            set.fetch(outside, address).await;
        }
        match (set.key(id), &set.tried) {
            (None, Some((_, Some(problem)))) => Err(Error::Outside(format!(
                "Pegboard cannot fetch the keys with which to check who you are. {problem} Try \
                 again in a minute."
            ))),
            (key, _) => Ok(key),
        }
    }
}

impl KeySet {
    async fn fetch(&mut self, outside: &Outside, address: &Address) {
        let problem = match outside.get::<Published>(address).await {
            Ok(Published { keys }) => {
                let keys = keys.into_iter().filter_map(|key| Jwk::deserialize(key).ok());
                let signs = |key: &Jwk| key.common.public_key_use != Some(PublicKeyUse::Encryption);
                (self.keys, self.fetched_at) = (keys.filter(signs).collect(), Some(Instant::now()));
                None
            }
            Err(failure) => Some(failure.sentence),
        };
        self.tried = Some((Instant::now(), problem));
    }

    /// A token need not name its key if there is only one.
    fn key(&self, id: Option<&str>) -> Option<DecodingKey> {
        self.fetched_at.filter(|at| at.elapsed() < KEYS_KEPT)?;
        let key = match (id, &self.keys[..]) {
            (None, [only]) => only,
            _ => self.keys.iter().find(|key| key.common.key_id.as_deref() == id)?,
        };
        DecodingKey::from_jwk(key).ok()
    }
}
