//! Setting up an OpenID provider.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::school::integrations::{Address, listed, required, save};
use crate::school::{Error, Result, School, clean_name};
use crate::store::registrations::{Registration, Settings};
use crate::store::{RegistrationId, ids};

pub(super) const GOOGLE: &str = "https://accounts.google.com";
const ENTRA: &str = "https://login.microsoftonline.com/";
const DISCOVERY: &str = ".well-known/openid-configuration";

pub(crate) type Provider = Registration<ProviderSettings>;

#[derive(Serialize, Deserialize)]
pub(crate) struct ProviderSettings {
    pub(super) client_secret: String,
    /// The school's e-mail domains, in lower case.
    pub(crate) domains: Vec<String>,
    pub(super) discovered: Discovered,
}

impl Settings for ProviderSettings {
    const PROTOCOL: &'static str = "oidc";
}

/// The provider's discovery document, as fetched when the form was last saved.
#[derive(Serialize, Deserialize)]
pub(super) struct Discovered {
    issuer: String,
    pub(super) authorization_endpoint: Address,
    pub(super) token_endpoint: Address,
    pub(super) jwks_uri: Address,
    pub(super) userinfo_endpoint: Option<Address>,
    #[serde(default)]
    pub(super) token_endpoint_auth_methods_supported: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProviderKind)]
pub(crate) enum Kind {
    Google,
    Entra,
    #[default]
    Other,
}

impl Provider {
    /// The kind is derived from the issuer, so that no choice in the form can switch a check off.
    pub(crate) fn kind(&self) -> Kind {
        match self.issuer.as_str() {
            GOOGLE => Kind::Google,
            issuer if issuer.starts_with(ENTRA) => Kind::Entra,
            _ => Kind::Other,
        }
    }

    pub(super) fn tenant(&self) -> Option<&str> {
        self.issuer.strip_prefix(ENTRA)?.split('/').next()
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(crate) struct ProviderForm {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// For Entra, the tenant's ID.
    issuer: String,
    pub(crate) client_id: String,
    /// Empty to keep the one that is stored.
    client_secret: String,
    pub(crate) domains: String,
}

impl From<&Provider> for ProviderForm {
    fn from(provider: &Provider) -> Self {
        Self {
            kind: provider.kind(),
            name: provider.name.clone(),
            client_id: provider.client_id.clone(),
            domains: provider.settings.domains.join(", "),
            ..Self::default()
        }
    }
}

impl ProviderForm {
    pub(crate) fn blank(kind: Kind) -> Self {
        let name = match kind {
            Kind::Google => "Google",
            Kind::Entra => "Microsoft",
            Kind::Other => "",
        };
        Self { kind, name: name.into(), ..Self::default() }
    }

    fn issuer(&self) -> Result<String> {
        match self.kind {
            Kind::Google => Ok(GOOGLE.into()),
            Kind::Entra => match self.issuer.trim().parse::<uuid::Uuid>() {
                Ok(tenant) => Ok(format!("{ENTRA}{tenant}/v2.0")),
                Err(_) => Err(Error::invalid(
                    "The tenant ID is 32 digits and letters with four hyphens. Entra shows it as \
                     “Directory (tenant) ID”.",
                )),
            },
            Kind::Other => Ok(required(&self.issuer, "issuer")?.trim_end_matches(DISCOVERY).into()),
        }
    }

    fn domains(&self) -> Result<Vec<String>> {
        let domain = |typed: &str| match url::Host::parse(typed.trim_start_matches('@')) {
            Ok(url::Host::Domain(name)) if name.contains('.') && !name.contains('*') => Ok(name),
            _ => Err(Error::Invalid(format!("“{typed}” is not a domain such as school.example."))),
        };
        listed(&self.domains).map(domain).collect()
    }
}

/// Adds a provider, or changes the `old` one. Nothing is stored unless the provider answers.
pub(crate) async fn set_up(
    school: &School,
    old: Option<&Provider>,
    form: &ProviderForm,
) -> Result<RegistrationId> {
    let (name, client_id) = (clean_name(&form.name)?, required(&form.client_id, "client ID")?);
    let client_secret = match old {
        Some(old) if form.client_secret.trim().is_empty() => old.settings.client_secret.clone(),
        _ => required(&form.client_secret, "client secret")?,
    };
    let issuer = old.map_or_else(|| form.issuer(), |old| Ok(old.issuer.clone()))?;
    let domains = form.domains()?;
    if domains.is_empty() && issuer.starts_with(GOOGLE) {
        return Err(Error::invalid("Fill in your school’s domain."));
    }
    let discovered = discover(school, &issuer).await?;
    let provider = Provider {
        id: old.map_or_else(|| ids::generate().into(), |old| old.id.clone()),
        name,
        issuer: discovered.issuer.clone(),
        client_id,
        settings: ProviderSettings { client_secret, domains, discovered },
    };
    save(&school.db, &provider).await.map(|()| provider.id)
}

async fn discover(school: &School, issuer: &str) -> Result<Discovered> {
    let document = Address::parse(issuer)?.with_path(DISCOVERY);
    let found: Discovered =
        school.integrations.outside.get(&document).await.map_err(|failure| {
            Error::Outside(format!("Pegboard looked for the provider at {document}. {failure}"))
        })?;
    if found.issuer.trim_end_matches('/') != issuer.trim_end_matches('/') {
        let own = &found.issuer;
        return Err(Error::Invalid(format!("That provider says that its issuer is “{own}”.")));
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entra_takes_one_tenant_and_never_all_of_them() {
        let form = |typed: &str| ProviderForm {
            kind: Kind::Entra,
            issuer: typed.into(),
            ..<_>::default()
        };
        assert_eq!(
            form(" 0A1B2C3D-0000-4000-8000-00000000000F\n").issuer().unwrap(),
            "https://login.microsoftonline.com/0a1b2c3d-0000-4000-8000-00000000000f/v2.0"
        );
        for typed in ["common", "organizations", "school.example", ""] {
            assert!(form(typed).issuer().is_err(), "{typed}");
        }
    }

    #[test]
    fn domains_are_read_as_people_type_them() {
        let read = |typed: &str| ProviderForm { domains: typed.into(), ..<_>::default() }.domains();
        assert_eq!(
            read("@School.example;  pupils.school.example,\n").unwrap(),
            ["school.example", "pupils.school.example"]
        );
        for typed in ["ada@school.example", "https://school.example", "*.school.example", "school"]
        {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}
