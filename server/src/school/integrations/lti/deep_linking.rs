//! Picking work for a course, and the signed answer that the browser takes back to it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::message::{Launch, Wants};
use super::work::Work;
use super::{Platform, ToolUrls, keys, links, services};
use crate::school::integrations::{Address, tickets};
use crate::school::{Content, Error, Result, work};
use crate::store::{self, Class, PlanKey};

/// Where the answer goes.
#[derive(Serialize, Deserialize)]
pub(super) struct Return {
    pub(super) to: Address,
    /// An opaque value that the platform wants back unchanged.
    pub(super) data: Option<Value>,
}

pub(crate) struct Answer {
    pub(crate) to: Address,
    pub(crate) token: String,
}

/// Sets the work that has this `key`. Without one, the answer says that nothing was picked.
pub(crate) async fn pick(
    content: &Content,
    base_url: &str,
    launch: &Launch,
    class: &Class,
    key: Option<&PlanKey>,
) -> Result<Answer> {
    let Wants::Picker(Return { to, data }) = &launch.wants else { return Err(Error::NotFound) };
    let picked = match key {
        Some(key) => vec![set(content, base_url, class, key).await?],
        None => Vec::new(),
    };
    let platform: Platform =
        store::registrations::by_id(&content.db, &launch.context.registration_id).await?;
    let mut claims = json!({
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": tickets::random(),
        "https://purl.imsglobal.org/spec/lti/claim/version": "1.3.0",
        "https://purl.imsglobal.org/spec/lti/claim/message_type": "LtiDeepLinkingResponse",
        "https://purl.imsglobal.org/spec/lti/claim/deployment_id": launch.context.deployment_id,
        "https://purl.imsglobal.org/spec/lti-dl/claim/content_items": picked,
    });
    if let Some(data) = data {
        claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] = data.clone();
    }
    Ok(Answer { to: to.clone(), token: keys::sign(&content.db, claims).await? })
}

/// Sets the work for the class, and returns the link that the platform should create.
async fn set(content: &Content, base_url: &str, class: &Class, key: &PlanKey) -> Result<Value> {
    let catalogue = content.catalogue();
    let gone = || Error::invalid("That work has just been removed. Choose again.");
    let work = Work::find(&catalogue, key).ok_or_else(gone)?;
    let mut tx = content.db.write().await?;
    work::edit(&mut tx, &catalogue, &class.id, |plan| {
        work.set(plan, &catalogue);
        Ok(())
    })
    .await?;
    links::expect(&mut tx, &class.id, key).await?;
    tx.commit().await?;

    let column = services::column(work.title(), key, work.points(&catalogue));
    let mut link = json!({
        "type": "ltiResourceLink",
        "title": column["label"],
        "url": ToolUrls::new(base_url).launch,
        "custom": {"item": key},
        "window": {"targetName": "_blank"},
    });
    if !work.exercises(&catalogue).is_empty() {
        link["lineItem"] = column;
    }
    Ok(link)
}
