//! Calling a platform's services: its members, its columns and their scores.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use reqwest::header::{ACCEPT, CONTENT_TYPE};
use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Platform, keys, refusals};
use crate::jobs::locked;
use crate::limits::{NAME_CHARS, OUTSIDE_ENTRIES, OUTSIDE_LIST, OUTSIDE_PAGES};
use crate::school::School;
use crate::school::integrations::id_token::Person;
use crate::school::integrations::outside::{Answer, Failure};
use crate::school::integrations::{Address, tickets};
use crate::score;
use crate::store::lti_scores::LinkScore;
use crate::store::{PlanKey, RegistrationId};
use crate::time;

pub(super) const LINE_ITEMS: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem";
pub(super) const SCORES: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
pub(super) const MEMBERS: &str =
    "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";

const LINE_ITEM_JSON: &str = "application/vnd.ims.lis.v2.lineitem+json";
const LINE_ITEMS_JSON: &str = "application/vnd.ims.lis.v2.lineitemcontainer+json";
const SCORE_JSON: &str = "application/vnd.ims.lis.v1.score+json";
const MEMBERS_JSON: &str = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";

const CANVAS_SUBMISSION: &str = "https://canvas.instructure.com/lti/submission";

const LONGEST_TOKEN_SECONDS: u64 = 3600;

/// Cached access tokens, by platform and scope.
#[derive(Default)]
pub(in crate::school) struct AccessTokens(Mutex<HashMap<(RegistrationId, &'static str), Kept>>);

#[derive(Clone)]
struct Kept {
    token: String,
    until: Instant,
}

#[derive(Deserialize)]
struct Granted {
    access_token: String,
    expires_in: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct CourseMember {
    #[serde(flatten)]
    pub(super) person: Person,
    /// The `sub` claim of the member's launches.
    pub(super) user_id: String,
    #[serde(default)]
    pub(super) roles: Vec<String>,
    pub(super) status: Option<String>,
    pub(super) lis_person_sourcedid: Option<String>,
}

#[derive(Deserialize)]
struct Members {
    members: Vec<CourseMember>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LineItem {
    id: String,
    resource_id: Option<PlanKey>,
    resource_link_id: Option<String>,
}

pub(super) struct Column {
    pub(super) address: Address,
    pub(super) item: Option<PlanKey>,
    pub(super) resource_link_id: Option<String>,
}

/// The line item for the work that has this `key`.
pub(super) fn column(title: &str, key: &PlanKey, points: u32) -> Value {
    json!({"label": format!("{title:.NAME_CHARS$}"), "scoreMaximum": points, "resourceId": key, "tag": "pegboard"})
}

pub(super) struct Services<'a> {
    pub(super) school: &'a School,
    pub(super) platform: &'a Platform,
}

impl Services<'_> {
    pub(super) async fn members(&self, list: Address) -> Result<Vec<CourseMember>, Failure> {
        self.pages(MEMBERS, MEMBERS_JSON, list, |page| Ok(page.json::<Members>()?.members)).await
    }

    pub(super) async fn columns(&self, list: Address) -> Result<Vec<Column>, Failure> {
        let read = |page: &Answer| {
            let column = |LineItem { id, resource_id: item, resource_link_id }| {
                Ok(Column { address: page.address(&id)?, item, resource_link_id })
            };
            page.json::<Vec<_>>()?.into_iter().map(column).collect()
        };
        self.pages(LINE_ITEMS, LINE_ITEMS_JSON, list, read).await
    }

    pub(super) async fn make_column(
        &self,
        list: &Address,
        new: &Value,
    ) -> Result<Address, Failure> {
        let answer = self.call(LINE_ITEMS, LINE_ITEM_JSON, list, Some(new)).await?;
        answer.address(&answer.json::<LineItem>()?.id)
    }

    pub(super) async fn send_score(
        &self,
        column: &Address,
        subject: &str,
        mark: &LinkScore,
        points: u32,
    ) -> Result<(), Failure> {
        let mut body = match mark.score {
            Some(score) => json!({
                "scoreGiven": score::out_of(score, points),
                "scoreMaximum": points,
                "activityProgress": if score < 1.0 { "Submitted" } else { "Completed" },
                "gradingProgress": "FullyGraded",
            }),
            None if mark.is_pending => {
                json!({"activityProgress": "Submitted", "gradingProgress": "PendingManual"})
            }
            None => json!({"activityProgress": "Initialized", "gradingProgress": "NotReady"}),
        };
        body["userId"] = subject.into();
        let now = time::now();
        body["timestamp"] = json!(now);
        // Without it, Canvas judges lateness by when the score arrives.
        body["submission"] = json!({"submittedAt": mark.submitted_at.unwrap_or(now)});
        let address = column.with_path("scores");
        let mut send = async |is_submission: bool| {
            body[CANVAS_SUBMISSION] = json!({"new_submission": is_submission});
            self.call(SCORES, SCORE_JSON, &address, Some(&body)).await.map(drop)
        };
        let is_submission = mark.is_submission && (mark.score.is_some() || mark.is_pending);
        match send(is_submission).await {
            // The mark still has to arrive, so it goes as a change to the last submission.
            Err(failure) if is_submission && refusals::is_out_of_attempts(&failure) => {
                send(false).await
            }
            sent => sent,
        }
    }

    async fn pages<T>(
        &self,
        scope: &'static str,
        media_type: &str,
        first: Address,
        read: impl Fn(&Answer) -> Result<Vec<T>, Failure>,
    ) -> Result<Vec<T>, Failure> {
        let (start, mut address, mut all) = (Instant::now(), first, Vec::new());
        for _ in 0..OUTSIDE_PAGES {
            let page = self.call(scope, media_type, &address, None).await?;
            all.extend(read(&page)?);
            let Some(next) = page.next_page()? else { return Ok(all) };
            if all.len() > OUTSIDE_ENTRIES || start.elapsed() > OUTSIDE_LIST {
                break;
            }
            address = next;
        }
        Err(Failure::new(format!("{} has a list that is too long, or too slow.", address.host())))
    }

    /// Sends a POST if there is a `body`, and otherwise a GET.
    async fn call(
        &self,
        scope: &'static str,
        media_type: &str,
        address: &Address,
        body: Option<&Value>,
    ) -> Result<Answer, Failure> {
        let (shared, token) = (&self.school.integrations, self.token(scope).await?);
        let method = if body.is_some() { Method::POST } else { Method::GET };
        let answer = shared.outside.ask(method, address, |request| {
            let request = request.bearer_auth(token).header(ACCEPT, media_type);
            match body {
                Some(body) => request.header(CONTENT_TYPE, media_type).json(body),
                None => request,
            }
        });
        answer.await.inspect_err(|failure| {
            if failure.status == Some(StatusCode::UNAUTHORIZED) {
                locked(&shared.access_tokens.0).remove(&(self.platform.id.clone(), scope));
            }
        })
    }

    /// Gets an access token. A failure carries no HTTP status, so that it is not taken for the service's answer.
    async fn token(&self, scope: &'static str) -> Result<String, Failure> {
        let (tokens, key) =
            (&self.school.integrations.access_tokens.0, (self.platform.id.clone(), scope));
        let kept = locked(tokens).get(&key).cloned().filter(|kept| Instant::now() < kept.until);
        if let Some(Kept { token, .. }) = kept {
            return Ok(token);
        }
        let granted = self.ask_for_token(scope).await.map_err(|failure| {
            Failure::new(format!("Pegboard could not get access to the course. {failure}"))
        })?;
        let seconds =
            granted.expires_in.unwrap_or(LONGEST_TOKEN_SECONDS).min(LONGEST_TOKEN_SECONDS);
        let until = Instant::now() + Duration::from_secs(seconds) * 9 / 10;
        locked(tokens).insert(key, Kept { token: granted.access_token.clone(), until });
        Ok(granted.access_token)
    }

    async fn ask_for_token(&self, scope: &str) -> Result<Granted, Failure> {
        let Platform { client_id, settings, .. } = self.platform;
        let endpoint = &settings.token_endpoint;
        let audience =
            settings.authorization_server.clone().unwrap_or_else(|| endpoint.to_string());
        let claims =
            json!({"iss": client_id, "sub": client_id, "aud": audience, "jti": tickets::random()});
        let assertion = keys::sign(&self.school.db, claims).await;
        let assertion = assertion.map_err(|error| Failure::new(error.to_string()))?;
        let form = [
            ("grant_type", "client_credentials"),
            ("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"),
            ("client_assertion", &assertion),
            ("scope", scope),
        ];
        let outside = &self.school.integrations.outside;
        outside.ask(Method::POST, endpoint, |request| request.form(&form)).await?.json()
    }
}
