//! A platform that registers itself, through a one-time link from the administrator.

use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ToolUrls;
use super::platforms::{self, Platform, PlatformForm};
use super::services::{LINE_ITEMS, MEMBERS, SCORES};
use crate::school::integrations::tickets::{self, Ticket};
use crate::school::integrations::{Address, required};
use crate::school::{Error, Result, School, Teacher, clean_name};
use crate::store::{self, Db, TeacherId};

const TOOL: &str = "https://purl.imsglobal.org/spec/lti-tool-configuration";

#[derive(Serialize, Deserialize)]
pub(crate) struct Invitation {
    pub(crate) name: String,
    pub(crate) site: Address,
    by: TeacherId,
}

impl Ticket for Invitation {
    const PURPOSE: &'static str = "registration";
}

/// Creates a one-time registration link, and returns its path.
pub(crate) async fn invite(db: &Db, admin: &Teacher, name: &str, site: &str) -> Result<String> {
    let site = Address::parse(&required(site, "platform’s address")?)?;
    let invitation = Invitation { name: clean_name(name)?, site, by: admin.id.clone() };
    Ok(format!("/lti/register/{}", tickets::issue(db, &invitation).await?))
}

/// A link stops working when its maker is no longer an administrator.
pub(crate) async fn invitation(db: &Db, ticket: &str) -> Result<Invitation> {
    let staff = store::teachers::all(db).await?;
    let is_good = |it: &Invitation| staff.iter().any(|maker| maker.id == it.by && maker.is_admin);
    tickets::find(db, ticket).await?.filter(is_good).ok_or_else(|| {
        Error::forbidden(
            "This registration link has been used, or is more than an hour old. Pegboard’s \
             administrator can make a new one under Integrations.",
        )
    })
}

/// What the platform adds to the link.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    pub(crate) openid_configuration: String,
    pub(crate) registration_token: String,
}

impl Request {
    pub(crate) fn configuration(&self, invitation: &Invitation) -> Result<Address> {
        let address = Address::parse(&self.openid_configuration).ok();
        address.filter(|it| invitation.site.is_loopback() || !it.is_loopback()).ok_or_else(|| {
            Error::Invalid(format!(
                "This link is not for opening in a browser. Paste it into {}, where it asks for \
                 a tool’s registration URL.",
                invitation.name
            ))
        })
    }
}

#[derive(Deserialize)]
struct Configuration {
    issuer: String,
    authorization_endpoint: Address,
    token_endpoint: Address,
    jwks_uri: Address,
    registration_endpoint: Address,
    authorization_server: Option<String>,
}

pub(crate) async fn register(
    school: &School,
    base_url: &str,
    ticket: &str,
    request: &Request,
) -> Result<()> {
    let invitation = invitation(&school.db, ticket).await?;
    let outside = &school.integrations.outside;
    let with_token = |builder: reqwest::RequestBuilder| match request.registration_token.as_str() {
        "" => builder,
        token => builder.bearer_auth(token),
    };
    let document = request.configuration(&invitation)?;
    let found: Configuration = outside.ask(Method::GET, &document, with_token).await?.json()?;
    let tool = tool(base_url);
    let answer = outside
        .ask(Method::POST, &found.registration_endpoint, |builder| with_token(builder).json(&tool));
    let answer: Value = answer.await?.json()?;
    tickets::spend::<Invitation>(&school.db, ticket).await?;

    let deployment = answer[TOOL]["deployment_id"].as_str().or(answer["deployment_id"].as_str());
    let client_id = answer["client_id"].as_str().unwrap_or_default();
    // Moodle's Update button registers again with the same client ID. Accept that only with keys from the same origin.
    let mut known = store::registrations::all(&school.db).await?.into_iter();
    if let Some(old) = known.find(|it: &Platform| {
        (&*it.issuer, &*it.client_id) == (&found.issuer, client_id)
            && it.settings.jwks_uri.origin() == found.jwks_uri.origin()
    }) {
        let Some(deployment) = deployment else { return Ok(()) };
        return platforms::allow_deployment(&school.db, &old.id, deployment).await;
    }
    // Canvas gives a bare host name here, and takes its token endpoint as the audience.
    let audience = found.authorization_server.filter(|it| it.contains("://"));
    let form = PlatformForm {
        name: invitation.name,
        site: invitation.site.origin(),
        issuer: found.issuer,
        client_id: client_id.into(),
        deployments: deployment.unwrap_or_default().into(),
        authorization_endpoint: found.authorization_endpoint.into(),
        token_endpoint: found.token_endpoint.into(),
        jwks_uri: found.jwks_uri.into(),
        authorization_server: audience.unwrap_or_default(),
    };
    platforms::register(&school.db, None, &form).await
}

/// Moodle and Canvas send names and addresses only when they are asked for here.
fn tool(base_url: &str) -> Value {
    let urls = ToolUrls::new(base_url);
    json!({
        "application_type": "web",
        "client_name": "Pegboard",
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": urls.login,
        "redirect_uris": [urls.launch],
        "jwks_uri": urls.keys,
        "scope": ([LINE_ITEMS, SCORES, MEMBERS].join(" ")),
        TOOL: {
            "domain": base_url.rsplit('/').next(),
            "description": "Python exercises that mark themselves",
            "target_link_uri": urls.launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [{
                "type": "LtiDeepLinkingRequest",
                "target_link_uri": urls.launch,
                "label": "Pegboard",
                "placements": ["assignment_selection", "link_selection"],
            }],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    })
}
