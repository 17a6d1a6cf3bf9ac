//! Another system's server on loopback, and its signing keys.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::Value;
use tokio::runtime::Runtime;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub struct Request {
    pub method: Method,
    pub path: String,
    pub query: HashMap<String, String>,
    headers: HeaderMap,
    body: Bytes,
}

impl Request {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn form(&self) -> HashMap<String, String> {
        url::form_urlencoded::parse(&self.body).into_owned().collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

pub fn answer(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), axum::Json(body)).into_response()
}

pub fn query_of(address: &str) -> HashMap<String, String> {
    let query = address.split_once('?').map_or("", |(_, query)| query);
    url::form_urlencoded::parse(query.as_bytes()).into_owned().collect()
}

/// Answers in place of the site, where it gives an answer.
type Fault = Arc<dyn Fn(&Request) -> Option<Response> + Send + Sync>;

pub struct Site<State> {
    pub url: String,
    state: Arc<Mutex<State>>,
    asked: Arc<Mutex<Vec<String>>>,
    fault: Arc<Mutex<Fault>>,
    task: tokio::task::AbortHandle,
}

impl<State: Send + 'static> Site<State> {
    pub fn start(
        state: impl FnOnce(&str) -> State,
        serve: fn(&mut State, &Request) -> Response,
    ) -> Self {
        let listener = RUNTIME.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (state, asked) = (Arc::new(Mutex::new(state(&url))), Arc::new(Mutex::new(Vec::new())));
        let fault: Arc<Mutex<Fault>> = Arc::new(Mutex::new(Arc::new(|_| None)));
        let shared = (state.clone(), asked.clone(), fault.clone());
        let handler = async move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
            let (state, asked, fault) = shared;
            let (path, query) = (uri.path().to_owned(), query_of(&uri.to_string()));
            asked.lock().unwrap().push(format!("{method} {path}"));
            let (request, fault) =
                (Request { method, path, query, headers, body }, fault.lock().unwrap().clone());
            let serving = move || {
                fault(&request).unwrap_or_else(|| serve(&mut state.lock().unwrap(), &request))
            };
            tokio::task::spawn_blocking(serving).await.unwrap()
        };
        let server = axum::serve(listener, axum::Router::new().fallback(handler));
        Self { url, state, asked, fault, task: RUNTIME.spawn(server.into_future()).abort_handle() }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// How many requests have had a method and a path that start like this.
    pub fn asked(&self, start: &str) -> usize {
        self.asked.lock().unwrap().iter().filter(|line| line.starts_with(start)).count()
    }

    pub fn fail(&self, fault: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static) {
        *self.fault.lock().unwrap() = Arc::new(fault);
    }

    pub fn recover(&self) {
        self.fail(|_| None);
    }
}

impl<State> Drop for Site<State> {
    fn drop(&mut self) {
        self.task.abort();
    }
}

#[derive(Clone)]
pub struct Key {
    pub id: &'static str,
    private: EncodingKey,
}

pub static KEYS: LazyLock<[Key; 2]> = LazyLock::new(|| ["first", "second"].map(Key::new));

impl Key {
    fn new(id: &'static str) -> Self {
        let der = KeyPair::generate(KeySize::Rsa2048).unwrap().as_der().unwrap();
        let pem = pem::encode(&pem::Pem::new("PRIVATE KEY", der.as_ref()));
        Self { id, private: EncodingKey::from_rsa_pem(pem.as_bytes()).unwrap() }
    }

    /// Without `alg` and `use`, as some platforms publish theirs.
    pub fn public(&self) -> Jwk {
        let mut jwk = Jwk::from_encoding_key(&self.private, Algorithm::RS256).unwrap();
        (jwk.common.key_id, jwk.common.key_algorithm) = (Some(self.id.into()), None);
        jwk
    }

    pub fn sign(&self, claims: &Value) -> String {
        self.sign_as(Algorithm::RS256, self.id, claims)
    }

    pub fn sign_as(&self, algorithm: Algorithm, id: &str, claims: &Value) -> String {
        let mut header = Header::new(algorithm);
        header.kid = Some(id.into());
        let secret = EncodingKey::from_secret(b"not a public key").unwrap();
        let key = if algorithm == Algorithm::HS256 { &secret } else { &self.private };
        jsonwebtoken::encode(&header, claims, key).unwrap()
    }
}

pub fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// `base`, with the fields of `changes` in place of its own. A null removes one.
pub fn with(mut base: Value, changes: Value) -> Value {
    let fields = base.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    base
}
