//! What each kind of provider's claims can be trusted for.

use serde::Deserialize;
use serde_json::Value;

use super::providers::{Kind, Provider};
use crate::school::integrations::id_token::Person;
use crate::school::{Error, Result};
use crate::store::Profile;

#[derive(Deserialize)]
pub(super) struct Claims {
    #[serde(flatten)]
    pub(super) person: Person,
    #[serde(default)]
    email_verified: Value,
    /// Google: the Workspace domain. A private account has none, whatever its address.
    hd: Option<String>,
    /// Entra: the tenant, the account, and whether the tenant owns the address's domain.
    tid: Option<String>,
    oid: Option<String>,
    #[serde(default)]
    xms_edov: Value,
}

/// Somebody whom a provider has vouched for.
pub(crate) struct Verified {
    pub(crate) profile: Profile,
    pub(crate) is_email_verified: bool,
    pub(crate) is_in_domain: bool,
}

impl Verified {
    /// The address by which a class list may be searched.
    pub(crate) fn school_address(&self) -> Option<&str> {
        self.profile.email.as_deref().filter(|_| self.is_email_verified && self.is_in_domain)
    }
}

/// Some providers write a flag as text.
fn is_true(flag: &Value) -> bool {
    *flag == true || *flag == "true" || *flag == "1"
}

impl Claims {
    pub(super) fn judge(mut self, provider: &Provider) -> Result<Verified> {
        let is_ours = |domain: &str| provider.settings.domains.contains(&domain.to_lowercase());
        let (is_member, verified) = match provider.kind() {
            Kind::Google => (self.hd.as_deref().is_some_and(is_ours), &self.email_verified),
            Kind::Entra => {
                self.person.sub = self.oid.take();
                (self.tid.as_deref() == provider.tenant(), &self.xms_edov)
            }
            Kind::Other => (true, &self.email_verified),
        };
        let profile = self.person.profile(&provider.id).filter(|_| is_member).ok_or_else(|| {
            Error::forbidden(
                "That account is not one of your school’s. Sign in again, and choose the account \
                 that your school gave you.",
            )
        })?;
        let domain = profile.email.as_deref().and_then(|email| email.rsplit('@').next());
        let is_in_domain = domain.is_some_and(is_ours);
        Ok(Verified { is_email_verified: is_true(verified), is_in_domain, profile })
    }
}
