//! An address that Pegboard may call, or send a browser to.

use std::fmt;

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::school::{Error, Result};

/// HTTPS, or plain HTTP that stays on this computer. Its origin is safe to put in a header.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Address(Url);

impl Address {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let address = Url::parse(text).ok().map(Self).filter(Self::is_allowed);
        address.ok_or_else(|| {
            Error::Invalid(format!("“{text:.200}” is not a web address that starts with https://."))
        })
    }

    fn is_allowed(&self) -> bool {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:[]".contains(&byte);
        (self.0.scheme() == "https" || self.0.scheme() == "http" && self.is_loopback())
            && self.0.authority().bytes().all(is_plain)
    }

    pub(super) fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            None => false,
        }
    }

    /// Resolves an address found in this one's response. Responses are unsigned, so the origin must be the same.
    pub(super) fn on_same_site(&self, text: &str) -> Option<Self> {
        let other = Self(self.0.join(text).ok()?);
        (other.is_allowed() && other.origin() == self.origin()).then_some(other)
    }

    pub(crate) fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    pub(crate) fn host(&self) -> &str {
        self.0.authority()
    }

    pub(super) fn url(&self) -> Url {
        self.0.clone()
    }

    /// Adds to the existing query. [`Self::with_path`] keeps the query too.
    pub(super) fn with_query<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let mut url = self.url();
        url.query_pairs_mut().extend_pairs(pairs);
        Self(url)
    }

    pub(super) fn with_path(&self, more: &str) -> Self {
        let mut url = self.url();
        url.set_path(&format!("{}/{more}", self.0.path().trim_end_matches('/')));
        Self(url)
    }
}

impl TryFrom<String> for Address {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        Self::parse(&text)
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.0.into()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_https_or_on_this_computer_and_has_a_plain_host() {
        for text in [" https://moodle.school.example/a?b=c\n", "http://localhost:1", "http://[::1]"]
        {
            assert!(Address::parse(text).is_ok(), "{text}");
        }
        for text in [
            "moodle.school.example",
            "http://moodle.school.example",
            "http://localhost.school.example",
            "https://ada:secret@school.example",
            "https://school.example;script-src",
            "https://*.example",
            "javascript:alert(1)",
            "file:///notes",
        ] {
            assert!(Address::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_path_is_added_before_the_query() {
        let column = Address::parse("https://school.example/7/lineitem/?type_id=2").unwrap();
        assert_eq!(
            column.with_path("scores").to_string(),
            "https://school.example/7/lineitem/scores?type_id=2"
        );
    }

    #[test]
    fn an_answer_can_lead_only_to_its_own_site() {
        let list = Address::parse("https://school.example/members").unwrap();
        assert_eq!(list.on_same_site("?page=2"), Some(list.with_query([("page", "2")])));
        for text in ["//other.example", "https://school.example:444", "http://school.example"] {
            assert_eq!(list.on_same_site(text), None, "{text}");
        }
    }
}
