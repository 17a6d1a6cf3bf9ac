//! The stand-in platform's services. Each rule is one that Moodle or Canvas enforces.

use std::collections::{HashMap, HashSet};

use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use jsonwebtoken::jwk::JwkSet;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde_json::{Value, json};

use super::{CLIENT_ID, DEPLOYMENT, role};
use crate::harness::Client;
use crate::integrations::site::{KEYS, Key, Request, answer, now, with};

pub const AGS: &str = "https://purl.imsglobal.org/spec/lti-ags/scope";
pub const SUBMISSION: &str = "https://canvas.instructure.com/lti/submission";
const NRPS: &str = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";

pub struct Column {
    pub course: String,
    pub fields: Value,
    pub scores: Vec<Value>,
}

pub struct State {
    url: String,
    pub issuer: String,
    pegboard: Client,
    pub key: Key,
    /// Used in place of Pegboard's key set.
    pub pasted_key: Option<String>,
    /// Of a request for a token.
    pub audience: String,
    /// Each with its scope.
    pub tokens: HashMap<String, String>,
    used_assertions: HashSet<String>,
    pub members: Vec<Value>,
    pub columns: Vec<Column>,
    /// How many scores were refused for their stamp.
    pub conflicts: usize,
    /// What Pegboard said of itself.
    pub registration: Value,
    /// Whether Moodle's columns are locked.
    pub is_locked: bool,
    /// The state of Canvas's assignments, and how many submissions each takes from a student.
    pub is_published: bool,
    pub allowed_attempts: usize,
    pub is_throttled: bool,
}

impl State {
    pub(super) fn new(url: &str, pegboard: Client) -> Self {
        Self {
            url: url.into(),
            issuer: url.into(),
            pegboard,
            key: KEYS[0].clone(),
            pasted_key: None,
            audience: format!("{url}/token"),
            tokens: HashMap::new(),
            used_assertions: HashSet::new(),
            members: Vec::new(),
            columns: Vec::new(),
            conflicts: 0,
            registration: Value::Null,
            is_locked: false,
            is_published: true,
            allowed_attempts: usize::MAX,
            is_throttled: false,
        }
    }

    pub(super) fn serve(&mut self, request: &Request) -> Response {
        if request.header("user-agent").is_empty() {
            return answer(403, json!({"error": "no user agent"}));
        }
        let parts: Vec<_> = request.path.split('/').skip(1).collect();
        if self.is_throttled && parts.len() > 1 {
            return (StatusCode::FORBIDDEN, "403 Forbidden (Rate Limit Exceeded)\n")
                .into_response();
        }
        let served = match parts[..] {
            ["keys"] => Ok(answer(200, json!({"keys": [{"kty": 7}, self.key.public()]}))),
            ["token"] => self.token(&request.form()),
            ["configuration"] | ["register"] => self.register(request),
            [_, "members"] => self.members(request),
            [course, "columns"] => self.columns(course, request),
            [_, "columns", number, "scores"] => self.score(number.parse().unwrap(), request),
            _ => Err((404, "no such address")),
        };
        served.unwrap_or_else(|(status, why)| answer(status, json!({"error": why})))
    }

    /// The claims of something that Pegboard has signed.
    pub fn verify(&self, token: &str, audience: &str) -> Option<Value> {
        let key = match &self.pasted_key {
            Some(pem) => DecodingKey::from_rsa_pem(pem.as_bytes()).ok()?,
            None => {
                let published = self.pegboard.try_send("GET", "/lti/keys", &[], "").ok()?;
                let set: JwkSet = serde_json::from_value(published.json()).ok()?;
                DecodingKey::from_jwk(set.find(&jsonwebtoken::decode_header(token).ok()?.kid?)?)
                    .ok()?
            }
        };
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&[audience]);
        rules.set_issuer(&[CLIENT_ID]);
        rules.set_required_spec_claims(&["exp", "iss", "aud"]);
        let claims = jsonwebtoken::decode::<Value>(token, &key, &rules).ok()?.claims;
        (claims["iat"].as_i64()? <= now()).then_some(claims)
    }

    fn token(&mut self, form: &HashMap<String, String>) -> Served {
        let claims = self
            .verify(&form["client_assertion"], &self.audience)
            .ok_or((400, "invalid_client"))?;
        let is_right = claims["sub"] == CLIENT_ID
            && form["grant_type"] == "client_credentials"
            && form["client_assertion_type"].ends_with(":jwt-bearer")
            && self.used_assertions.insert(claims["jti"].to_string());
        require(is_right, 400, "invalid_request")?;
        let token = format!("access-token-{}", self.used_assertions.len());
        self.tokens.insert(token.clone(), form["scope"].clone());
        Ok(answer(200, json!({"access_token": token, "token_type": "Bearer", "expires_in": 3600})))
    }

    fn allow(&self, request: &Request, scope: &str, media_type: &str) -> Result<(), Refusal> {
        let token = request.header("authorization").trim_start_matches("Bearer ");
        require(
            self.tokens.get(token).is_some_and(|granted| granted == scope),
            401,
            "no such token",
        )?;
        let header = if request.method == Method::GET { "accept" } else { "content-type" };
        require(
            request.header(header) == format!("application/vnd.ims.{media_type}+json"),
            415,
            "media type",
        )
    }

    fn page(
        &self,
        request: &Request,
        all: &[Value],
        size: usize,
        wrap: fn(Vec<Value>) -> Value,
    ) -> Response {
        let number = request.query.get("page").map_or(0, |number| number.parse().unwrap());
        let link = |number, relation| {
            let mut query = request.query.clone();
            query.insert("page".into(), format!("{number}"));
            let query =
                url::form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
            format!("<{}{}?{query}>; rel=\"{relation}\"", self.url, request.path)
        };
        let mut links = vec![link(number, "current")];
        links.extend((all.len() > (number + 1) * size).then(|| link(number + 1, "next")));
        let shown = all.iter().skip(number * size).take(size).cloned().collect();
        ([("link", links.join(","))], answer(200, wrap(shown))).into_response()
    }

    fn members(&self, request: &Request) -> Served {
        self.allow(request, NRPS, "lti-nrps.v2.membershipcontainer")?;
        Ok(self.page(request, &self.members, 50, |members| json!({"members": members})))
    }

    /// Gives its address.
    pub fn add_column(&mut self, course: &str, fields: Value) -> String {
        let id = format!("{}/{course}/columns/{}?type_id=2", self.url, self.columns.len());
        let fields = with(fields, json!({"id": id}));
        self.columns.push(Column { course: course.into(), fields, scores: Vec::new() });
        id
    }

    /// The list ignores its filters, so that a tool has to page through it and look for itself.
    fn columns(&mut self, course: &str, request: &Request) -> Served {
        require(request.query.contains_key("type_id"), 400, "the query was lost")?;
        if request.method == Method::POST {
            self.allow(request, &format!("{AGS}/lineitem"), "lis.v2.lineitem")?;
            return Ok(answer(201, json!({"id": self.add_column(course, request.json())})));
        }
        self.allow(request, &format!("{AGS}/lineitem"), "lis.v2.lineitemcontainer")?;
        let own = self.columns.iter().filter(|it| it.course == course).map(|it| it.fields.clone());
        Ok(self.page(request, &own.collect::<Vec<_>>(), 2, Value::from))
    }

    fn score(&mut self, column: usize, request: &Request) -> Served {
        require(request.query.contains_key("type_id"), 400, "the query was lost")?;
        self.allow(request, &format!("{AGS}/score"), "lis.v1.score")?;
        let score = request.json();
        let is_learner =
            |it: &Value| it["user_id"] == score["userId"] && it["roles"][0] == role("Learner");
        require(
            self.members.iter().any(is_learner),
            422,
            "User not found in course or is not a student",
        )?;
        require(self.is_published, 422, "This assignment is still unpublished")?;
        require(!self.is_locked, 500, "")?;
        require(score["submission"]["submittedAt"].is_string(), 400, "it would count as late")?;
        let is_new = |it: &Value| {
            it["userId"] == score["userId"] && it[SUBMISSION]["new_submission"] != false
        };
        let used = self.columns[column].scores.iter().filter(|old| is_new(old)).count();
        require(
            !is_new(&score) || used < self.allowed_attempts,
            422,
            "The maximum number of allowed attempts has been reached for this submission",
        )?;
        let is_final = score["gradingProgress"] == "FullyGraded" && score["scoreMaximum"].is_u64();
        require(is_final || score["scoreGiven"].is_null(), 400, "not graded")?;
        let second = |it: &Value| {
            it["timestamp"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_second()
        };
        let scores = &mut self.columns[column].scores;
        if scores
            .iter()
            .any(|old| old["userId"] == score["userId"] && second(old) >= second(&score))
        {
            self.conflicts += 1;
            return Err((409, "an earlier timestamp"));
        }
        scores.push(score);
        Ok(().into_response())
    }

    fn register(&mut self, request: &Request) -> Served {
        require(request.header("authorization") == "Bearer registration-token", 401, "no token")?;
        let at = |path| format!("{}/{path}", self.url);
        if request.method == Method::GET {
            let configuration = json!({
                "issuer": self.issuer, "authorization_endpoint": at("auth"), "token_endpoint": at("token"),
                "jwks_uri": at("keys"), "registration_endpoint": at("register"),
                "authorization_server": "canvas.school.example",
            });
            return Ok(answer(200, configuration));
        }
        self.registration = request.json();
        let tool = json!({"deployment_id": DEPLOYMENT});
        Ok(answer(
            200,
            json!({"client_id": CLIENT_ID, "https://purl.imsglobal.org/spec/lti-tool-configuration": tool}),
        ))
    }
}

type Refusal = (u16, &'static str);
type Served = Result<Response, Refusal>;

fn require(holds: bool, status: u16, why: &'static str) -> Result<(), Refusal> {
    holds.then_some(()).ok_or((status, why))
}
