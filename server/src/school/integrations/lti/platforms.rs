//! Registering a platform by hand, and changing a registration.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::school::integrations::{Address, listed, required, save};
use crate::school::{Error, Result, clean_name};
use crate::store::registrations::{self, Registration, Settings, Usage};
use crate::store::{Db, RegistrationId, ids};

pub(crate) type Platform = Registration<PlatformSettings>;

#[derive(Serialize, Deserialize)]
pub(crate) struct PlatformSettings {
    /// The address at which people open the platform. Canvas schools share one issuer, but each has its own site.
    pub(crate) site: Address,
    pub(crate) deployments: Vec<String>,
    pub(super) authorization_endpoint: Address,
    pub(super) token_endpoint: Address,
    pub(super) jwks_uri: Address,
    /// The audience of a request for a token, where that is not the token endpoint.
    pub(super) authorization_server: Option<String>,
}

impl Settings for PlatformSettings {
    const PROTOCOL: &'static str = "lti";
}

impl Platform {
    /// The origins whose pages may frame a launch.
    pub(crate) fn origins(&self) -> [String; 2] {
        [&self.settings.site, &self.settings.authorization_endpoint].map(Address::origin)
    }

    /// The deployment of a refused launch, unless it has been allowed since.
    pub(crate) fn waiting_deployment(&self, usage: &Usage) -> Option<String> {
        usage.refused_deployment.clone().filter(|id| !self.settings.deployments.contains(id))
    }

    /// Parses an address from the platform's signed message. Only a local platform may name a loopback address.
    pub(super) fn signed_address(&self, text: &str) -> Option<Address> {
        let is_local = self.settings.token_endpoint.is_loopback();
        Address::parse(text).ok().filter(|address| is_local || !address.is_loopback())
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(crate) struct PlatformForm {
    pub(crate) name: String,
    pub(crate) site: String,
    pub(crate) issuer: String,
    pub(crate) client_id: String,
    pub(crate) deployments: String,
    pub(crate) authorization_endpoint: String,
    pub(crate) token_endpoint: String,
    pub(crate) jwks_uri: String,
    pub(crate) authorization_server: String,
}

impl From<&Platform> for PlatformForm {
    fn from(Platform { name, issuer, client_id, settings, .. }: &Platform) -> Self {
        Self {
            name: name.clone(),
            site: settings.site.origin(),
            issuer: issuer.clone(),
            client_id: client_id.clone(),
            deployments: settings.deployments.join(", "),
            authorization_endpoint: settings.authorization_endpoint.to_string(),
            token_endpoint: settings.token_endpoint.to_string(),
            jwks_uri: settings.jwks_uri.to_string(),
            authorization_server: settings.authorization_server.clone().unwrap_or_default(),
        }
    }
}

/// Adds a platform, or changes the `old` one.
pub(crate) async fn register(db: &Db, old: Option<&Platform>, form: &PlatformForm) -> Result<()> {
    let address = |typed: &str, what| Address::parse(&required(typed, what)?);
    let platform = Platform {
        id: old.map_or_else(|| ids::generate().into(), |old| old.id.clone()),
        name: clean_name(&form.name)?,
        issuer: old
            .map_or_else(|| required(&form.issuer, "issuer"), |old| Ok(old.issuer.clone()))?,
        client_id: required(&form.client_id, "client ID")?,
        settings: PlatformSettings {
            site: address(&form.site, "platform’s address")?,
            deployments: listed(&form.deployments).map(str::to_owned).collect(),
            authorization_endpoint: address(&form.authorization_endpoint, "authentication URL")?,
            token_endpoint: address(&form.token_endpoint, "access token URL")?,
            jwks_uri: address(&form.jwks_uri, "key set URL")?,
            authorization_server: required(&form.authorization_server, "audience").ok(),
        },
    };
    save(db, &platform).await
}

pub(crate) async fn allow_deployment(db: &Db, id: &RegistrationId, deployment: &str) -> Result<()> {
    let mut platform: Platform = registrations::by_id(db, id).await?;
    if !platform.settings.deployments.iter().any(|known| known == deployment) {
        platform.settings.deployments.push(required(deployment, "deployment ID")?);
    }
    save(db, &platform).await
}

/// `client_id` may be left out if the issuer has only one registration here.
pub(super) async fn find(db: &Db, issuer: &str, client_id: Option<&str>) -> Result<Platform> {
    let mut found: Vec<Platform> = registrations::all(db).await?;
    let is_spelt_alike =
        |it: &Platform| it.issuer.trim_end_matches('/') == issuer.trim_end_matches('/');
    found.retain(|it| is_spelt_alike(it) && client_id.is_none_or(|id| it.client_id == id));
    match found.pop() {
        Some(platform) if found.is_empty() => Ok(platform),
        Some(_) => Err(Error::forbidden(
            "Your course’s system is registered more than once, and did not say which \
             registration it means. Show this page to Pegboard’s administrator.",
        )),
        None => Err(Error::Forbidden(format!(
            "Your course’s system is not registered with this Pegboard. Show this page to your \
             teacher or to Pegboard’s administrator. Its issuer is “{issuer:.200}”, and its client \
             ID is “{:.200}”.",
            client_id.unwrap_or_default()
        ))),
    }
}
