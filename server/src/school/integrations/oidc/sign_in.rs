//! Sending a browser to a provider, and handling its callback.

use aws_lc_rs::digest::{SHA256, digest};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::Algorithm;
use reqwest::Method;
use serde::{Deserialize, Serialize};
use url::form_urlencoded::byte_serialize;

use super::claims::{Claims, Verified};
use super::providers::{Kind, Provider};
use super::redirect_uri;
use crate::school::integrations::id_token::{self, Expected};
use crate::school::integrations::{Address, tickets};
use crate::school::{Error, Result, School};
use crate::store::{self, RegistrationId};

/// Why somebody went to the provider. It allows nothing by itself.
#[derive(Serialize, Deserialize)]
pub(crate) enum Purpose {
    SignIn {
        next: Option<String>,
        class_code: Option<String>,
    },
    /// To tie the account to the teacher who is signed in.
    Connect,
    /// To accept the invitation that has this token.
    Invitation(String),
    /// The administrator's "Try it".
    Trial,
}

/// A sign-in in progress. It is kept in a cookie, so that only the browser that began it can finish it.
#[derive(Serialize, Deserialize)]
struct Pending {
    provider_id: RegistrationId,
    state: String,
    nonce: String,
    verifier: String,
    purpose: Purpose,
}

pub(crate) struct Departure {
    pub(crate) to: Address,
    pub(crate) state: String,
    /// The signed [`Pending`], to be stored in a cookie.
    pub(crate) pending: String,
}

pub(crate) fn begin(
    school: &School,
    base_url: &str,
    provider: &Provider,
    purpose: Purpose,
) -> Result<Departure> {
    let (state, nonce) = (tickets::random(), tickets::random());
    let verifier = tickets::random() + &tickets::random();
    let challenge = BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes()));
    // On a shared computer, the provider may still know the last child.
    let prompt = if provider.kind() == Kind::Other { "login" } else { "select_account" };
    let only_workspaces = (provider.kind() == Kind::Google).then_some(("hd", "*"));
    let redirect_uri = redirect_uri(base_url);
    let query = [
        ("response_type", "code"),
        ("scope", "openid email profile"),
        ("client_id", &provider.client_id),
        ("redirect_uri", &redirect_uri),
        ("state", &state),
        ("nonce", &nonce),
        ("code_challenge", &challenge),
        ("code_challenge_method", "S256"),
        ("prompt", prompt),
    ];
    let endpoint = &provider.settings.discovered.authorization_endpoint;
    let to = endpoint.with_query(query.into_iter().chain(only_workspaces));
    let provider_id = provider.id.clone();
    let pending = Pending { provider_id, state: state.clone(), nonce, verifier, purpose };
    Ok(Departure { to, state, pending: tickets::sign(school, &pending)? })
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Callback {
    pub(crate) state: String,
    code: String,
    error: Option<String>,
    iss: Option<String>,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
    access_token: String,
}

/// The provider and the purpose of a pending sign-in, unless it has expired.
pub(crate) fn begun(school: &School, pending: &str) -> Option<(RegistrationId, Purpose)> {
    let Pending { provider_id, purpose, .. } = tickets::verify(school, pending).ok()?;
    Some((provider_id, purpose))
}

pub(crate) async fn finish(
    school: &School,
    base_url: &str,
    callback: &Callback,
    pending: &str,
) -> Result<(Provider, Verified, Purpose)> {
    let pending: Pending = tickets::verify(school, pending)?;
    if pending.state != callback.state {
        return Err(tickets::unknown_state());
    }
    let provider: Provider = store::registrations::by_id(&school.db, &pending.provider_id).await?;
    if let Some(error) = &callback.error {
        return Err(turned_away(&provider.name, error));
    }
    let issuer = provider.issuer.as_str();
    let other_spelling =
        issuer.strip_prefix("https://").filter(|_| provider.kind() == Kind::Google);
    let expected = Expected {
        system: &provider.name,
        issuers: &[issuer, other_spelling.unwrap_or(issuer)],
        client_id: &provider.client_id,
        keys: &provider.settings.discovered.jwks_uri,
        algorithms: &[Algorithm::RS256, Algorithm::PS256, Algorithm::ES256],
        nonce: &pending.nonce,
    };
    if callback.iss.as_deref().is_some_and(|iss| !expected.issuers.contains(&iss)) {
        return Err(expected.refusal("its issuer is not the registered one"));
    }
    let tokens = redeem(school, base_url, &provider, &callback.code, &pending.verifier).await?;
    let claims = id_token::verify(school, &tokens.id_token, &expected).await?;
    let verified = with_userinfo(school, &provider, claims, &tokens).await?.judge(&provider)?;
    Ok((provider, verified, pending.purpose))
}

fn turned_away(system: &str, error: &str) -> Error {
    Error::Forbidden(match error {
        "access_denied" => format!("Signing in with {system} was cancelled. You can try again."),
        "access_not_configured" | "admin_policy_enforced" | "consent_required" => format!(
            "Your school has not yet allowed Pegboard in {system}. Tell your teacher, and use \
             your card for now."
        ),
        _ => format!(
            "{system} did not sign you in, and said “{error:.60}”. Try again. If it keeps \
             happening, show this page to your teacher or to Pegboard’s administrator."
        ),
    })
}

async fn redeem(
    school: &School,
    base_url: &str,
    provider: &Provider,
    code: &str,
    verifier: &str,
) -> Result<Tokens> {
    let (id, settings, redirect_uri) =
        (&provider.client_id, &provider.settings, redirect_uri(base_url));
    let mut form = vec![
        ("grant_type", "authorization_code"),
        ("code", code),
        ("redirect_uri", &redirect_uri),
        ("code_verifier", verifier),
    ];
    // Basic is the standard's default, and what providers assume of a client unless they are told.
    let methods = &settings.discovered.token_endpoint_auth_methods_supported;
    let takes_basic = provider.kind() == Kind::Other
        && (methods.is_empty() || methods.iter().any(|method| method == "client_secret_basic"));
    if !takes_basic {
        form.extend([("client_id", id.as_str()), ("client_secret", &settings.client_secret)]);
    }
    let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
    let endpoint = &settings.discovered.token_endpoint;
    let answer = school.integrations.outside.ask(Method::POST, endpoint, |mut request| {
        if takes_basic {
            request = request.basic_auth(encoded(id), Some(encoded(&settings.client_secret)));
        }
        request.form(&form)
    });
    answer.await.and_then(|answer| answer.json()).map_err(|failure| {
        tracing::warn!(system = provider.name, cause = %failure, "a code was not redeemed");
        Error::Outside(format!(
            "Pegboard could not finish signing you in with {}. {failure} Try again. If it keeps \
             happening, Pegboard’s administrator should check the client ID and secret.",
            provider.name
        ))
    })
}

/// By the standard, a provider may keep the name and the address out of the token.
async fn with_userinfo(
    school: &School,
    provider: &Provider,
    claims: Claims,
    tokens: &Tokens,
) -> Result<Claims> {
    let is_needed = provider.kind() == Kind::Other && claims.person.email.is_none();
    let endpoint = provider.settings.discovered.userinfo_endpoint.as_ref();
    let Some(endpoint) = endpoint.filter(|_| is_needed) else { return Ok(claims) };
    let outside = &school.integrations.outside;
    let answer = outside.ask(Method::GET, endpoint, |it| it.bearer_auth(&tokens.access_token));
    let fuller: Claims = answer.await?.json()?;
    Ok(if fuller.person.sub == claims.person.sub { fuller } else { claims })
}
