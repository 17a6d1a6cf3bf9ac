//! A stand-in for an OpenID provider, which insists on PKCE and on the client's secret.

use std::collections::HashMap;
use std::ops::Deref;

use aws_lc_rs::digest::{SHA256, digest};
use axum::response::Response;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};

use super::browser::{Browser, Page};
use super::site::{KEYS, Request, Site, answer, now, query_of, with};
use crate::harness::{Client, TestApp};

pub const SECRET: &str = "s3cr+t/of:the-client";

/// Their subject is their first name in lower case.
pub fn account(name: &str) -> Value {
    let sub = name.split(' ').next().unwrap().to_lowercase();
    json!({"email": format!("{sub}@school.example"), "email_verified": true, "sub": sub, "name": name})
}

pub struct State {
    url: String,
    /// By code: what the browser came with, and the ID token.
    codes: HashMap<String, (HashMap<String, String>, String)>,
    pub userinfo: Value,
}

impl State {
    fn serve(&mut self, request: &Request) -> Response {
        let at = |path| format!("{}/{path}", self.url);
        match request.path.as_str() {
            "/.well-known/openid-configuration" => answer(
                200,
                json!({
                    "issuer": self.url, "authorization_endpoint": at("auth?tenant=1"),
                    "token_endpoint": at("token"), "jwks_uri": at("keys"), "userinfo_endpoint": at("me"),
                }),
            ),
            "/keys" => answer(200, json!({"keys": [KEYS[0].public()]})),
            "/me" if request.header("authorization") == "Bearer access-token" => {
                answer(200, self.userinfo.clone())
            }
            "/token" => self.token(request),
            _ => answer(404, json!({})),
        }
    }

    fn token(&mut self, request: &Request) -> Response {
        let form = request.form();
        let basic =
            format!("Basic {}", BASE64_STANDARD.encode("pegboard:s3cr%2Bt%2Fof%3Athe-client"));
        if request.header("authorization") != basic
            && form.get("client_secret").is_none_or(|it| it != SECRET)
        {
            return answer(
                401,
                json!({"error": "invalid_client", "error_description": format!("{form:?} {SECRET}")}),
            );
        }
        let challenge =
            BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, form["code_verifier"].as_bytes()));
        match self.codes.remove(&form["code"]) {
            Some((asked, token))
                if asked["code_challenge"] == challenge
                    && asked["redirect_uri"] == form["redirect_uri"] =>
            {
                answer(200, json!({"id_token": token, "access_token": "access-token"}))
            }
            _ => answer(400, json!({"error": "invalid_grant"})),
        }
    }
}

pub struct Provider {
    site: Site<State>,
    pub id: String,
    issuer: String,
}

impl Deref for Provider {
    type Target = Site<State>;

    fn deref(&self) -> &Site<State> {
        &self.site
    }
}

impl Provider {
    pub fn registered(admin: &Client) -> Self {
        let state =
            |url: &str| State { url: url.into(), codes: HashMap::new(), userinfo: json!({}) };
        let site = Site::start(state, State::serve);
        let added = admin.post("/api/v1/admin/providers", Self::form(&site.url, SECRET));
        Self { issuer: site.url.clone(), site, id: added.expect(201).field("id") }
    }

    pub fn form(issuer: &str, secret: &str) -> Value {
        json!({
            "kind": "other",
            "name": "School ID",
            "issuer": issuer,
            "client_id": " pegboard ",
            "client_secret": secret,
            "domains": "School.example",
        })
    }

    /// Google's and Entra's own documents are out of reach, so their issuers go in behind the form.
    pub fn posing_as(self, app: &TestApp, issuer: &str) -> Self {
        app.sql(&format!("UPDATE registrations SET issuer = '{issuer}' WHERE id = '{}'", self.id));
        Self { issuer: issuer.into(), ..self }
    }

    /// Goes to the provider by a link that has this `query`, and gives the way back.
    pub fn visit(
        &self,
        browser: &Browser,
        query: &str,
        claims: Value,
        sign: impl Fn(&Value) -> String,
    ) -> String {
        let sent = browser.get(&format!("/oidc/start/{}{query}", self.id)).says(303, "");
        let asked = query_of(sent.header("location"));
        let fixed = ["tenant", "response_type", "code_challenge_method"].map(|name| &*asked[name]);
        assert_eq!(fixed, ["1", "code", "S256"]);
        let common = json!({"iss": self.issuer, "aud": "pegboard", "exp": now() + 60, "nonce": asked["nonce"]});
        let code = uuid::Uuid::new_v4().to_string();
        let back = format!("/oidc/callback?code={code}&state={}", asked["state"]);
        self.state().codes.insert(code, (asked, sign(&with(common, claims))));
        back
    }

    pub fn sign_in_by(&self, browser: &Browser, query: &str, claims: Value) -> Page {
        browser.get(&self.visit(browser, query, claims, |claims| KEYS[0].sign(claims)))
    }

    pub fn sign_in(&self, browser: &Browser, claims: Value) -> Page {
        self.sign_in_by(browser, "", claims)
    }
}
