//! Signing in with a school's account: OpenID Connect's code flow, with PKCE.

mod claims;
pub(crate) mod providers;
pub(crate) mod sign_in;

pub(crate) use claims::Verified;
pub(crate) use providers::Provider;

/// Where providers send people back to.
pub(crate) fn redirect_uri(base_url: &str) -> String {
    format!("{base_url}/oidc/callback")
}
