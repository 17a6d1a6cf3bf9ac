//! LTI 1.3 with Advantage: launches from a course, deep linking, its members, and marks going back.
//!
//! A platform's message is read by [`message`] and followed up by [`launch`]. A change to a mark is
//! noted in the store's outbox; [`scores`] works out what it means for each link, and [`sender`]
//! delivers that through [`services`].

pub(crate) mod course;
pub(crate) mod deep_linking;
pub(crate) mod dynamic_registration;
pub(crate) mod keys;
pub(crate) mod launch;
mod links;
pub(crate) mod members;
pub(crate) mod message;
pub(crate) mod platforms;
mod refusals;
mod roles;
mod scores;
mod sender;
mod services;
mod staff;
pub(crate) mod teachers;
mod work;

pub(crate) use platforms::Platform;
pub(in crate::school) use sender::maintain_leases;
pub(super) use services::AccessTokens;

/// Pegboard's addresses, as a platform is told them.
pub(crate) struct ToolUrls {
    pub(crate) login: String,
    pub(crate) launch: String,
    pub(crate) keys: String,
}

impl ToolUrls {
    pub(crate) fn new(base_url: &str) -> Self {
        let url = |name| format!("{base_url}/lti/{name}");
        Self { login: url("login"), launch: url("launch"), keys: url("keys") }
    }
}
