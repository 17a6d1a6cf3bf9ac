//! Enough of a browser to keep cookies, follow Pegboard's own redirects and send a page's form.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use serde_json::Value;

use crate::harness::{Client, Reply, TestApp};

pub struct Browser {
    nobody: Client,
    cookies: RefCell<BTreeMap<String, String>>,
    /// It then neither sends nor keeps cookies, as Safari does.
    is_framed: bool,
}

pub struct Page {
    pub path: String,
    reply: Reply,
}

impl Browser {
    pub fn new(app: &TestApp) -> Self {
        Self { nobody: app.nobody(), cookies: RefCell::default(), is_framed: false }
    }

    pub fn framed(app: &TestApp) -> Self {
        Self { is_framed: true, ..Self::new(app) }
    }

    pub fn of(app: &TestApp, person: &Client) -> Self {
        let browser = Self::new(app);
        browser.cookies.borrow_mut().insert("pegboard".into(), person.token.clone().unwrap());
        browser
    }

    /// Whoever is signed in here, for the API.
    pub fn person(&self) -> Client {
        self.nobody.with_token(self.cookies.borrow().get("pegboard").expect("nobody is signed in"))
    }

    pub fn name(&self) -> Option<String> {
        let me = self.get("/api/v1/me");
        (me.status == 200).then(|| me.field("name"))
    }

    pub fn get(&self, path: &str) -> Page {
        self.send("GET", path, "same-origin", &[])
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Page {
        self.send("POST", path, "same-origin", fields)
    }

    pub fn post_from_another_site(&self, path: &str, fields: &[(&str, &str)]) -> Page {
        self.send("POST", path, "cross-site", fields)
    }

    /// Sends the form of `page` that goes to `path`, with its hidden fields and what is `typed`.
    #[track_caller]
    pub fn submit(&self, page: &Page, path: &str, typed: &[(&str, &str)]) -> Page {
        let hidden = page.hidden(path);
        let hidden = hidden.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        self.post(path, &hidden.chain(typed.iter().copied()).collect::<Vec<_>>())
    }

    /// Sends the first form of `page` whose `data-api` holds this text, as the page's script does.
    #[track_caller]
    pub fn send_api_form(&self, page: &Page, part: &str, body: Value) -> Page {
        let text = page.text();
        let mut requests = text.split("data-api=\"").skip(1).filter_map(|it| it.split('"').next());
        let request = requests.find(|request| request.contains(part));
        let request = request.unwrap_or_else(|| panic!("no form sends {part} in {text}"));
        let (method, path) = request.split_once(' ').unwrap();
        let path = format!("/api/v1{path}");
        self.send_body(method, &path, "same-origin", "application/json", body.to_string())
    }

    fn send(&self, method: &str, path: &str, from: &str, fields: &[(&str, &str)]) -> Page {
        let body =
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.send_body(method, path, from, "application/x-www-form-urlencoded", body)
    }

    fn send_body(&self, method: &str, path: &str, from: &str, kind: &str, body: String) -> Page {
        let cookies =
            Vec::from_iter(self.cookies.borrow().iter().map(|(name, it)| format!("{name}={it}")));
        let headers = [
            ("content-type", kind),
            ("sec-fetch-site", from),
            ("sec-fetch-dest", if self.is_framed { "iframe" } else { "document" }),
            ("cookie", &cookies.join("; ")),
        ];
        let reply = self.nobody.send(method, path, &headers, body);
        for set in reply.headers.get_all("set-cookie").iter().filter(|_| !self.is_framed) {
            let (name, value) =
                set.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            match value {
                "" => self.cookies.borrow_mut().remove(name),
                _ => self.cookies.borrow_mut().insert(name.into(), value.into()),
            };
        }
        match reply.header("location") {
            next if next.starts_with('/') => {
                Page { path: next.into(), ..self.get(next.split('#').next().unwrap()) }
            }
            _ => Page { path: path.into(), reply },
        }
    }
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    let value = tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?;
    Some(value.replace("&#34;", "\"").replace("&#39;", "'").replace("&#38;", "&"))
}

impl Page {
    /// The hidden fields of the first form whose address starts like this, or that has none.
    #[track_caller]
    pub fn hidden(&self, path: &str) -> BTreeMap<String, String> {
        let text = self.text();
        let goes_there = |form: &&str| {
            let action = attribute(form.split('>').next().unwrap(), "action");
            action.is_none_or(|action| action == "?" || action.starts_with(path))
        };
        let form = text.split("<form").skip(1).find(goes_there);
        let form = form.unwrap_or_else(|| panic!("no form goes to {path} in {text}"));
        let inputs = form.split("</form>").next().unwrap().split("<input type=\"hidden\"").skip(1);
        inputs.filter_map(|tag| attribute(tag, "name").zip(attribute(tag, "value"))).collect()
    }

    /// The first attribute's value that holds this text.
    #[track_caller]
    pub fn quoted(&self, part: &str) -> String {
        let text = self.text();
        let found = text.split('"').find(|it| it.contains(part));
        found.unwrap_or_else(|| panic!("no {part} in {text}")).replace("&#38;", "&")
    }

    #[track_caller]
    pub fn says(self, status: u16, words: &str) -> Self {
        assert!(
            self.status == status && self.text().contains(words),
            "not {status} “{words}” but {} {}",
            self.status,
            self.text()
        );
        self
    }
}

impl Deref for Page {
    type Target = Reply;

    fn deref(&self) -> &Reply {
        &self.reply
    }
}
