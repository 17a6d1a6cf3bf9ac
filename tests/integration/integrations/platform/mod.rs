//! A stand-in for Moodle and Canvas, as their users meet it. `services.rs` has its rules.

mod services;

use std::ops::Deref;

use serde_json::{Value, json};

use super::browser::{Browser, Page};
use super::site::{KEYS, Site, now, query_of, with};
use crate::harness::{Class, Client, TestApp, eventually};
pub use services::{AGS, SUBMISSION, State};

pub const CLIENT_ID: &str = "pegboard-client";
pub const DEPLOYMENT: &str = "1";
/// The first course. Others are made by naming them.
pub const COURSE: &str = "7b";

pub fn claim(name: &str) -> String {
    format!("https://purl.imsglobal.org/spec/lti/claim/{name}")
}

pub fn role(name: &str) -> String {
    format!("http://purl.imsglobal.org/vocab/lis/v2/membership#{name}")
}

/// Their subject is their first name in lower case.
fn person(name: &str, its_role: &str) -> Value {
    let sub = name.split(' ').next().unwrap().to_lowercase();
    json!({"email": format!("{sub}@school.example"), "sub": sub, "name": name, claim("roles"): [role(its_role)]})
}

pub fn learner(name: &str) -> Value {
    person(name, "Learner")
}

pub fn instructor() -> Value {
    person("Ito Haruka", "Instructor")
}

pub struct Platform(Site<State>);

impl Deref for Platform {
    type Target = Site<State>;

    fn deref(&self) -> &Site<State> {
        &self.0
    }
}

impl Platform {
    pub fn unregistered(app: &TestApp) -> Self {
        Self(Site::start(|url| State::new(url, app.nobody()), State::serve))
    }

    pub fn registered(app: &TestApp, admin: &Client) -> Self {
        let platform = Self::unregistered(app);
        platform.register(admin, json!({})).expect(204);
        platform
    }

    /// By hand. `changes` replace what is typed in some fields.
    pub fn register(&self, admin: &Client, changes: Value) -> crate::harness::Reply {
        let form = json!({
            "name": "Moodle",
            "site": self.url,
            "issuer": self.url,
            "client_id": CLIENT_ID,
            "deployments": DEPLOYMENT,
            "authorization_endpoint": format!("{}/auth", self.url),
            "token_endpoint": format!("{}/token", self.url),
            "jwks_uri": format!("{}/keys", self.url),
            "authorization_server": "",
        });
        admin.post("/api/v1/admin/platforms", with(form, changes))
    }

    /// Puts people on the course's list of members.
    pub fn enrol(&self, people: impl IntoIterator<Item = Value>) {
        let member = |it: Value| {
            let own = json!({"user_id": it["sub"], "roles": it[claim("roles")], "sub": null});
            with(it, own)
        };
        self.state().members.extend(people.into_iter().map(member));
    }

    fn message(&self, who: Value, course: &str, kind: &str) -> Value {
        let common = json!({
            "iss": self.url, "aud": CLIENT_ID, "iat": now(), "exp": now() + 60,
            claim("version"): "1.3.0",
            claim("message_type"): kind,
            claim("deployment_id"): DEPLOYMENT,
            claim("context"): {"id": course, "title": course.to_uppercase()},
            "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice":
                {"context_memberships_url": format!("{}/{course}/members", self.url)},
            "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {
                "scope": [format!("{AGS}/lineitem"), format!("{AGS}/score")],
                "lineitems": format!("{}/{course}/columns?type_id=2", self.url),
            },
        });
        with(common, who)
    }

    /// The claims for the link to an item in a course. The link's id is the item's key.
    pub fn link(&self, who: Value, course: &str, item: &str) -> Value {
        let link = json!({claim("resource_link"): {"id": item}, claim("custom"): {"item": item}});
        with(self.message(who, course, "LtiResourceLinkRequest"), link)
    }

    pub fn picker(&self, who: Value, course: &str) -> Value {
        let settings = json!({"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings": {
            "accept_types": ["ltiResourceLink"],
            "deep_link_return_url": format!("{}/return?course={course}", self.url),
            "data": "opaque \"data\"",
        }});
        with(self.message(who, course, "LtiDeepLinkingRequest"), settings)
    }

    /// Gives the state and the nonce.
    pub fn log_in(&self, browser: &Browser) -> [String; 2] {
        let fields = [
            ("iss", &*self.url),
            ("login_hint", "hint"),
            ("lti_message_hint", "a&b"),
            ("client_id", CLIENT_ID),
        ];
        let sent = browser.post_from_another_site("/lti/login", &fields).says(303, "");
        assert!(sent.header("location").starts_with(&format!("{}/auth?", self.url)));
        let query = query_of(sent.header("location"));
        let echoed =
            ["response_mode", "prompt", "login_hint", "lti_message_hint"].map(|it| &*query[it]);
        assert_eq!(echoed, ["form_post", "none", "hint", "a&b"]);
        ["state", "nonce"].map(|name| query[name].clone())
    }

    pub fn launch(&self, browser: &Browser, claims: Value) -> Page {
        let key = self.state().key.clone();
        self.launch_signed(browser, claims, |claims| key.sign(claims))
    }

    pub fn launch_signed(
        &self,
        browser: &Browser,
        claims: Value,
        sign: impl Fn(&Value) -> String,
    ) -> Page {
        let [state, nonce] = self.log_in(browser);
        let token = sign(&with(json!({"nonce": nonce}), claims));
        browser.post_from_another_site("/lti/launch", &[("state", &state), ("id_token", &token)])
    }

    pub fn rotate_key(&self) {
        self.state().key = KEYS[1].clone();
    }

    /// Picks work in a frame, and gives the claims of the answer.
    pub fn pick(&self, app: &TestApp, course: &str, item: &str) -> Value {
        let frame = Browser::framed(app);
        let picker = self.launch(&frame, self.picker(instructor(), course));
        let answer = frame.submit(&picker, "/lti/steps", &[("item", item)]);
        let token = &answer.hidden(&format!("{}/return?course={course}", self.url))["JWT"];
        self.state().verify(token, &self.url).unwrap()
    }

    /// As in Moodle, the link keeps its id and its column, which takes the new work's name.
    pub fn choose_anew(&self, app: &TestApp, link: &str, item: &str) {
        let answer = self.pick(app, COURSE, item);
        let picked = &answer["https://purl.imsglobal.org/spec/lti-dl/claim/content_items"][0];
        for column in
            self.state().columns.iter_mut().filter(|it| it.fields["resourceLinkId"] == link)
        {
            column.fields = with(column.fields.take(), picked["lineItem"].clone());
        }
    }

    /// A course's first launch, by a teacher who takes every default.
    pub fn open_course(&self, app: &TestApp, course: &str) -> Class {
        let frame = Browser::framed(app);
        let mut page = self.launch(&frame, self.picker(instructor(), course));
        if page.text().contains("Make my account") {
            let typed = [("name", "Ito Haruka"), ("email", "ito@school.example")];
            page = frame.submit(&page, "/lti/steps", &typed);
        }
        frame.submit(&page, "/lti/steps", &[("name", course)]).says(200, "Choose work");
        let window = Browser::new(app);
        self.launch(
            &window,
            with(self.link(instructor(), course, "none"), json!({claim("custom"): []})),
        );
        let classes = window.person().get("/api/v1/classes").json()["classes"].clone();
        let class = classes.as_array().unwrap().iter().find(|it| it["name"] == course).unwrap();
        let field = |name: &str| class[name].as_str().unwrap().to_owned();
        Class { id: field("id"), code: field("code"), teacher: window.person() }
    }

    /// Somebody's launch of a link in the first course, in a window of its own.
    #[track_caller]
    pub fn visit(&self, app: &TestApp, who: Value, item: &str) -> Client {
        let window = Browser::new(app);
        self.launch(&window, self.link(who, COURSE, item)).says(200, "Sign out");
        window.person()
    }

    /// Every score that the link's column has taken for somebody, in order.
    pub fn scores(&self, link: &str, sub: &str) -> Vec<Value> {
        let state = self.state();
        let columns = state.columns.iter().filter(|it| it.fields["resourceLinkId"] == link);
        columns.flat_map(|it| &it.scores).filter(|score| score["userId"] == sub).cloned().collect()
    }

    /// Waits until the latest has the `expected` points, and gives it.
    #[track_caller]
    pub fn await_score(&self, link: &str, sub: &str, expected: Value) -> Value {
        let latest = || {
            self.scores(link, sub).pop().filter(|it| it["scoreGiven"].as_f64() == expected.as_f64())
        };
        eventually(&format!("{sub} has {expected} for {link}"), || latest().is_some());
        latest().unwrap()
    }
}

/// A server with an administrator, a platform, and a class for its first course.
pub struct Scene {
    pub class: Class,
    pub admin: Client,
    pub platform: Platform,
    pub app: TestApp,
}

impl Scene {
    pub fn new() -> Self {
        Self::on(TestApp::start())
    }

    pub fn on(app: TestApp) -> Self {
        let admin = app.teacher();
        let platform = Platform::registered(&app, &admin);
        Self { class: platform.open_course(&app, COURSE), admin, platform, app }
    }

    /// Enrols them in the course, and opens the link.
    #[track_caller]
    pub fn student(&self, name: &str, item: &str) -> Client {
        self.platform.enrol([learner(name)]);
        self.platform.visit(&self.app, learner(name), item)
    }
}
