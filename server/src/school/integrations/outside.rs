//! Every request that Pegboard makes to another system. Each is limited in time and size, and
//! follows no redirect.

use reqwest::header::LINK;
use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::OnceCell;

use super::Address;
use crate::limits::{OUTSIDE_BYTES, OUTSIDE_REQUEST};
use crate::school::Error;

/// Canvas refuses a request that has no user agent.
const USER_AGENT: &str = concat!("Pegboard/", env!("CARGO_PKG_VERSION"));

/// Where an error response keeps its reason. Nothing else of it is shown, since it may quote a secret.
const REASONS: [&str; 6] =
    ["/error", "/errors/message", "/errors/0/message", "/reason", "/message", "/detail"];
const REASON_CHARS: usize = 200;
const THROTTLED: &str = "Rate Limit Exceeded";

/// `Display` gives a sentence for a teacher or an administrator.
#[derive(Debug, thiserror::Error)]
#[error("{sentence}")]
pub(super) struct Failure {
    pub(super) sentence: String,
    /// The HTTP status, if the failure was an error response.
    pub(super) status: Option<StatusCode>,
}

impl Failure {
    pub(super) fn new(sentence: String) -> Self {
        Self { sentence, status: None }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Outside(failure.sentence)
    }
}

#[derive(Default)]
pub(super) struct Outside(OnceCell<Client>);

pub(super) struct Answer {
    from: Address,
    /// The next page of a list, as a `Link` header gives it.
    next: Option<String>,
    body: Vec<u8>,
}

impl Outside {
    /// `fill` adds headers and a body.
    pub(super) async fn ask(
        &self,
        method: Method,
        address: &Address,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Answer, Failure> {
        let host = address.host();
        let silent = |error: reqwest::Error| {
            Failure::new(match error.is_timeout() {
                true => format!("{host} did not answer in {} seconds.", OUTSIDE_REQUEST.as_secs()),
                false => format!("{host} cannot be reached: {}.", root_cause(error)),
            })
        };
        let request = self.client().await.map_err(silent)?.request(method, address.url());
        let mut response = fill(request).send().await.map_err(silent)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(silent)? {
            if body.len() + chunk.len() > OUTSIDE_BYTES {
                let most = OUTSIDE_BYTES >> 20;
                return Err(Failure::new(format!("{host} answered with more than {most} MiB.")));
            }
            body.extend(chunk);
        }
        if !response.status().is_success() {
            return Err(refusal(host, response.status(), &body));
        }
        let mut links = response.headers().get_all(LINK).into_iter();
        let next = links.find_map(|link| next_link(link.to_str().ok()?)).map(str::to_owned);
        Ok(Answer { from: address.clone(), next, body })
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, address: &Address) -> Result<T, Failure> {
        self.ask(Method::GET, address, |request| request).await?.json()
    }

    async fn client(&self) -> reqwest::Result<&Client> {
        let builder = || Client::builder().user_agent(USER_AGENT).redirect(Policy::none());
        self.0.get_or_try_init(async || builder().timeout(OUTSIDE_REQUEST).build()).await
    }
}

fn root_cause(error: reqwest::Error) -> String {
    anyhow::Error::from(error.without_url()).root_cause().to_string()
}

fn refusal(host: &str, status: StatusCode, body: &[u8]) -> Failure {
    // Canvas says this with a 403, where others use 429.
    if status == StatusCode::FORBIDDEN && String::from_utf8_lossy(body).contains(THROTTLED) {
        let sentence = format!("{host} answered {status}: “{THROTTLED}”.");
        return Failure { sentence, status: Some(StatusCode::TOO_MANY_REQUESTS) };
    }
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let sentence = match REASONS.iter().find_map(|path| json.pointer(path)?.as_str()) {
        _ if status.is_redirection() => {
            format!("{host} answered with a redirect, which Pegboard does not follow.")
        }
        Some(reason) => format!("{host} answered {status}: “{reason:.REASON_CHARS$}”."),
        None => format!("{host} answered {status}."),
    };
    Failure { sentence, status: Some(status) }
}

impl Answer {
    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        // serde's error is dropped, because it may quote a token from the response.
        serde_json::from_slice(&self.body).map_err(|_| {
            Failure::new(format!("{} gave an answer that Pegboard cannot read.", self.from.host()))
        })
    }

    pub(super) fn next_page(&self) -> Result<Option<Address>, Failure> {
        self.next.as_ref().map(|text| self.address(text)).transpose()
    }

    /// Resolves an address that this answer contains. One on another site is refused.
    pub(super) fn address(&self, text: &str) -> Result<Address, Failure> {
        self.from.on_same_site(text).ok_or_else(|| {
            let host = self.from.host();
            Failure::new(format!("{host} pointed to another site, which Pegboard does not call."))
        })
    }
}

fn next_link(header: &str) -> Option<&str> {
    let is_next = |parameter: &str| {
        parameter.split_once('=').is_some_and(|(name, relations)| {
            name.trim() == "rel" && relations.split(['"', ' ']).any(|relation| relation == "next")
        })
    };
    let mut links = header.split('<').filter_map(|link| link.split_once('>'));
    links.find(|(_, parameters)| parameters.split([';', ',']).any(is_next)).map(|link| link.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_page_is_found_among_other_links() {
        for header in [
            r#"</a?p=2,3>; rel="next""#,
            r#"</a?p=1>; rel="current",</a?p=2,3>; rel="next",</a?p=9>; rel="last""#,
            "</a?p=2,3>;title=x; rel=next, </a?p=9>; rel=last",
            r#"</a?p=2,3>; rel="next last""#,
        ] {
            assert_eq!(next_link(header), Some("/a?p=2,3"), "{header}");
        }
        assert_eq!(next_link(r#"</next?rel=next>; rel="differences"; title="next""#), None);
    }
}
