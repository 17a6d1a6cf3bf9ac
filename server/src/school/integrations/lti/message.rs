//! A launch's two requests: the platform asks for a login, and then sends a signed message.

use jsonwebtoken::Algorithm;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::deep_linking::Return;
use super::platforms::{self, Platform};
use super::roles::Role;
use super::{ToolUrls, services};
use crate::school::integrations::id_token::{self, Expected, Person};
use crate::school::integrations::{Address, first_usable, tickets};
use crate::school::{Error, Result, School};
use crate::store::lti_courses::Context;
use crate::store::{self, PlanKey, Profile, RegistrationId};

const DEEP_LINKING: &str = "lti-dl/claim/deep_linking_settings";
const GRADES: &str = "lti-ags/claim/endpoint";

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Login {
    iss: String,
    client_id: Option<String>,
    login_hint: String,
    lti_message_hint: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct State {
    platform_id: RegistrationId,
    nonce: String,
}

/// Gives the address to send the browser to, and the launch's nonce.
pub(crate) async fn log_in(
    school: &School,
    base_url: &str,
    login: &Login,
) -> Result<(Address, String)> {
    let client_id = login.client_id.as_deref().filter(|id| !id.is_empty());
    let platform = platforms::find(&school.db, &login.iss, client_id).await?;
    let nonce = tickets::random();
    let state = State { platform_id: platform.id.clone(), nonce: nonce.clone() };
    let (state, urls) = (tickets::sign(school, &state)?, ToolUrls::new(base_url));
    let query = [
        ("scope", "openid"),
        ("response_type", "id_token"),
        ("response_mode", "form_post"),
        ("prompt", "none"),
        ("client_id", &platform.client_id),
        ("redirect_uri", &urls.launch),
        ("login_hint", &login.login_hint),
        ("state", &state),
        ("nonce", &nonce),
    ];
    let hint = login.lti_message_hint.as_deref().map(|hint| ("lti_message_hint", hint));
    let to = platform.settings.authorization_endpoint.with_query(query.into_iter().chain(hint));
    Ok((to, nonce))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Posted {
    state: String,
    id_token: String,
    error: Option<String>,
}

/// The content of a launch message that has passed every check.
#[derive(Serialize, Deserialize)]
pub(crate) struct Launch {
    pub(crate) profile: Profile,
    pub(super) school_id: Option<String>,
    pub(super) role: Role,
    pub(crate) context: Context,
    pub(super) wants: Wants,
    /// The origins whose pages may frame the launch.
    pub(crate) origins: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Wants {
    Work { resource_link_id: String, item: Option<PlanKey>, line_item_url: Option<String> },
    Picker(Return),
}

#[derive(Deserialize)]
struct Claims {
    #[serde(flatten)]
    person: Person,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/version")]
    version: String,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/message_type")]
    message_type: String,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/deployment_id")]
    deployment_id: String,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/roles")]
    roles: Vec<String>,
    /// Read with [`Self::optional`]. They stay untyped, because PHP writes an empty object as an empty list.
    #[serde(flatten)]
    others: Value,
}

/// Gives the launch and its nonce.
pub(crate) async fn read(school: &School, posted: &Posted) -> Result<(Launch, String)> {
    let State { platform_id, nonce } = tickets::verify(school, &posted.state)?;
    let platform: Platform = store::registrations::by_id(&school.db, &platform_id).await?;
    if let Some(error) = &posted.error {
        return Err(Error::Forbidden(format!(
            "{} could not say who you are, and said “{error:.60}”. Sign in there again, and then \
             open the link once more.",
            platform.name
        )));
    }
    let expected = Expected {
        system: &platform.name,
        issuers: &[&platform.issuer, platform.issuer.trim_end_matches('/')],
        client_id: &platform.client_id,
        keys: &platform.settings.jwks_uri,
        algorithms: &[Algorithm::RS256],
        nonce: &nonce,
    };
    let claims: Claims = id_token::verify(school, &posted.id_token, &expected).await?;
    if claims.version != "1.3.0" {
        return Err(expected.refusal("it is not LTI 1.3"));
    }
    let deployment = &claims.deployment_id;
    if !platform.settings.deployments.contains(deployment) {
        store::registrations::set_refused_deployment(&school.db, &platform.id, deployment).await?;
        return Err(Error::Forbidden(format!(
            "Pegboard has not been allowed in this part of {} yet. Ask Pegboard’s administrator \
             to open Integrations, and allow the deployment “{deployment}”.",
            platform.name
        )));
    }
    Ok((claims.launch(&platform, &expected)?, nonce))
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}

impl Claims {
    /// One of the standard's optional claims, or null.
    fn optional(&self, name: &str) -> &Value {
        &self.others[format!("https://purl.imsglobal.org/spec/{name}")]
    }

    fn launch(&self, platform: &Platform, expected: &Expected) -> Result<Launch> {
        let refuse = Error::forbidden;
        let profile = self.person.profile(&platform.id).ok_or_else(|| {
            refuse("Your course did not say who you are. Sign in there, and open the link again.")
        })?;
        let context = self.context(platform).ok_or_else(|| {
            refuse("This link is not in a course. Open Pegboard from one of your courses.")
        })?;
        let role = Role::among(&self.roles).ok_or_else(|| {
            refuse("Pegboard opens only for this course’s students and teachers. If you are one, ask to be enrolled in it.")
        })?;
        let wants = self
            .wants(platform)
            .ok_or_else(|| expected.refusal("it asks for something that Pegboard does not do"))?;
        if matches!(wants, Wants::Picker(_)) && role != Role::Teacher {
            return Err(refuse("Only a teacher of this course can choose its work. Ask yours."));
        }
        let returns = [
            &self.optional("lti/claim/launch_presentation")["return_url"],
            &self.optional(DEEP_LINKING)["deep_link_return_url"],
        ];
        let returns = returns.into_iter().filter_map(|it| platform.signed_address(it.as_str()?));
        Ok(Launch {
            profile,
            school_id: text(&self.optional("lti/claim/lis")["person_sourcedid"]),
            role,
            context,
            wants,
            origins: returns.map(|address| address.origin()).chain(platform.origins()).collect(),
        })
    }

    fn context(&self, platform: &Platform) -> Option<Context> {
        let (course, grades) = (self.optional("lti/claim/context"), self.optional(GRADES));
        let members = self.optional("lti-nrps/claim/namesroleservice");
        let context_id = text(&course["id"])?;
        let names = [&course["title"], &course["label"]].into_iter().filter_map(text);
        let scopes = grades["scope"].as_array();
        let may_make_columns =
            scopes.is_some_and(|all| all.iter().any(|it| it == services::LINE_ITEMS));
        Some(Context {
            registration_id: platform.id.clone(),
            deployment_id: self.deployment_id.clone(),
            context_id,
            title: first_usable(names).unwrap_or_else(|| "Course".into()),
            line_items_url: service(platform, &grades["lineitems"]).filter(|_| may_make_columns),
            members_url: service(platform, &members["context_memberships_url"]),
        })
    }

    fn wants(&self, platform: &Platform) -> Option<Wants> {
        match self.message_type.as_str() {
            "LtiResourceLinkRequest" => Some(Wants::Work {
                resource_link_id: text(&self.optional("lti/claim/resource_link")["id"])?,
                item: text(&self.optional("lti/claim/custom")["item"]).map(PlanKey::from),
                line_item_url: service(platform, &self.optional(GRADES)["lineitem"]),
            }),
            "LtiDeepLinkingRequest" => {
                let settings = self.optional(DEEP_LINKING);
                settings["accept_types"].as_array()?.iter().find(|it| *it == "ltiResourceLink")?;
                let to = platform.signed_address(settings["deep_link_return_url"].as_str()?)?;
                Some(Wants::Picker(Return { to, data: settings.get("data").cloned() }))
            }
            _ => None,
        }
    }
}

fn service(platform: &Platform, claim: &Value) -> Option<String> {
    platform.signed_address(claim.as_str()?).map(String::from)
}
