//! Somebody who talks to the server: nobody, a student or a teacher.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::sync::{Arc, RwLock};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request, Response};
use ureq::{Agent, Body};

const JSON: (&str, &str) = ("content-type", "application/json");

/// It follows no redirects, so that a test sees them.
#[derive(Clone)]
pub struct Client {
    agent: Agent,
    url: Arc<RwLock<String>>,
    pub token: Option<String>,
    uses_cookie: bool,
}

impl Client {
    pub(super) fn new(url: Arc<RwLock<String>>) -> Self {
        let config =
            Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        // With a limit on the whole request, ureq would start a thread for each.
        let patience = Some(Duration::from_secs(120));
        let agent =
            config.timeout_recv_response(patience).timeout_recv_body(patience).build().into();
        Self { agent, url, token: None, uses_cookie: false }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self.clone() }
    }

    /// The same person, sending a cookie instead of a bearer token.
    pub fn in_browser(&self) -> Self {
        Self { uses_cookie: true, ..self.clone() }
    }

    /// The same person, talking to another server.
    pub fn at(&self, app: &super::TestApp) -> Self {
        Self { url: app.url.clone(), ..self.clone() }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &[JSON], body.to_string())
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.send("PUT", path, &[JSON], body.to_string())
    }

    pub fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", path, &[JSON], body.to_string())
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, &[], b"")
    }

    pub fn form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let body =
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.send("POST", path, &[("content-type", "application/x-www-form-urlencoded")], body)
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Reply {
        self.try_send(method, path, headers, body)
            .unwrap_or_else(|error| panic!("{method} {path}: {error}"))
    }

    /// For a server that may be gone. An event stream's body is left unread.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Result<Reply, ureq::Error> {
        let (head, mut body) = self.open(method, path, headers, body.as_ref())?.into_parts();
        let is_stream = body.mime_type() == Some("text/event-stream");
        let body = if is_stream {
            Vec::new()
        } else {
            body.with_config().limit(u64::MAX).read_to_vec()?
        };
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, body })
    }

    /// The lines of an event stream, as they come.
    pub fn stream(&self, path: &str) -> impl Iterator<Item = String> + use<> {
        let response = self.open("GET", path, &[], b"").unwrap();
        assert_eq!(response.status(), 200, "{path}");
        BufReader::new(response.into_body().into_reader()).lines().map_while(Result::ok)
    }

    fn open(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Response<Body>, ureq::Error> {
        let mut request =
            Request::builder().method(method).uri(format!("{}{path}", self.url.read().unwrap()));
        request = match &self.token {
            Some(token) if self.uses_cookie => {
                request.header("cookie", format!("pegboard={token}"))
            }
            Some(token) => request.header("authorization", format!("Bearer {token}")),
            None => request,
        };
        request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        match method {
            "GET" | "DELETE" if body.is_empty() => self.agent.run(request.body(())?),
            _ => self.agent.run(request.body(body)?),
        }
    }

    /// Sends an attempt with extra headers, and gives the answer as it is.
    pub fn attempt(
        &self,
        slug: &str,
        source: &str,
        headers: &[(&str, &str)],
    ) -> Result<Reply, ureq::Error> {
        let (path, body) =
            (format!("/api/v1/exercises/{slug}/attempts"), json!({"source": source}));
        self.try_send("POST", &path, &[&[JSON], headers].concat(), body.to_string())
    }

    /// Sends an attempt and gives it back graded.
    #[track_caller]
    pub fn submit(&self, slug: &str, source: &str) -> Value {
        let reply = self.attempt(slug, source, &[("prefer", "wait=30")]).unwrap();
        if reply.status != 202 {
            return reply.expect(201).json();
        }
        // On a busy machine, even the longest wait can end before the grading.
        let read =
            || self.get(&format!("/api/v1/attempts/{}", reply.field("id"))).expect(200).json();
        super::eventually("the attempt is graded", || read()["status"] != "queued");
        read()
    }

    pub fn new_class(&self, name: &str) -> Class {
        self.make_class(json!({"name": name}))
    }

    pub fn class_with(&self, name: &str, units: &[&str]) -> Class {
        self.make_class(json!({"name": name, "units": units}))
    }

    pub fn make_class(&self, new: Value) -> Class {
        let class = self.post("/api/v1/classes", new).expect(201);
        Class { id: class.field("id"), code: class.field("code"), teacher: self.clone() }
    }
}

pub struct Class {
    pub id: String,
    pub code: String,
    pub teacher: Client,
}

impl Class {
    /// Adds a student and signs them in.
    pub fn student(&self, name: &str) -> Student {
        let added = self
            .teacher
            .post(&format!("/api/v1/classes/{}/students", self.id), json!({"name": name}))
            .expect(201);
        let (id, name, secret) = (added.field("id"), added.field("name"), added.field("secret"));
        let token = self.sign_in(&name, &secret).expect(200).field("token");
        Student {
            id,
            name,
            secret,
            client: Client { uses_cookie: false, ..self.teacher.with_token(&token) },
        }
    }

    pub fn sign_in(&self, name: &str, secret: &str) -> Reply {
        let nobody = Client { token: None, ..self.teacher.clone() };
        nobody.post(
            "/api/v1/sign-in",
            json!({"class_code": self.code, "name": name, "secret": secret}),
        )
    }
}

#[derive(Clone)]
pub struct Student {
    pub id: String,
    pub name: String,
    pub secret: String,
    client: Client,
}

impl Student {
    /// The same student, on a connection of their own.
    #[allow(dead_code, reason = "only the benchmark needs it")]
    pub fn reconnected(self) -> Self {
        let client = Client { token: self.client.token, ..Client::new(self.client.url) };
        Self { client, ..self }
    }
}

impl Deref for Student {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    /// A string at the top level of the JSON.
    #[track_caller]
    pub fn field(&self, name: &str) -> String {
        self.json()[name]
            .as_str()
            .unwrap_or_else(|| panic!("no {name} in {}", self.text()))
            .to_owned()
    }

    /// Empty if there is no such header.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
