//! Serves the manual, from the Markdown in `docs/`.

use askama::Template;
use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use url::{Position, Url};

use crate::http::{Page, render};
use crate::school::{Error, Result, markdown};

#[derive(rust_embed::Embed)]
#[folder = "docs"]
struct Manual;

const INDEX: &str = "README";

/// These parts show right answers to the example exercises, which a teacher may have set.
const FOR_TEACHERS: [&str; 3] = ["authors/", "contributors/", "reference/"];

#[derive(Template)]
#[template(path = "help.html")]
struct HelpPage<'a> {
    page: Page,
    title: &'a str,
    body: String,
}

pub(crate) async fn index(page: Page) -> Result<Response> {
    show(page, Path(INDEX.into())).await
}

/// `name` is a page without its `.md`, or another file such as a picture.
pub(crate) async fn show(page: Page, Path(name): Path<String>) -> Result<Response> {
    let Some(file) = Manual::get(&format!("{name}.md")) else {
        let file = Manual::get(&name).filter(|_| !name.ends_with(".md")).ok_or(Error::NotFound)?;
        let headers = [(CONTENT_TYPE, file.metadata.mimetype()), (CACHE_CONTROL, "max-age=3600")];
        return Ok((headers, file.data.clone()).into_response());
    };
    if FOR_TEACHERS.iter().any(|part| name.starts_with(part)) {
        page.who.as_ref().ok_or(Error::SignedOut)?;
        if page.is_student() {
            return Err(Error::Forbidden("This part of the manual is only for teachers.".into()));
        }
    }
    let text = String::from_utf8_lossy(&file.data);
    let title = text.lines().next().unwrap_or_default().trim_start_matches("# ");
    render(&HelpPage { page, title, body: to_html(&name, &text) })
}

/// The manual is our own text, so its HTML needs no sanitising.
fn to_html(name: &str, text: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(text, markdown::OPTIONS).collect();
    for at in 0..events.len() {
        let (event, rest) = events[at..].split_first_mut().expect("`at` is within the events");
        match event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(rest).into()),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                match address(name, dest_url) {
                    Some(address) => *dest_url = address.into(),
                    // An `<a>` with no address is plain text.
                    None => *event = Event::InlineHtml("<a>".into()),
                }
            }
            _ => {}
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    // Wide code and tables scroll sideways, which a keyboard can do only once they have the focus.
    html.replace("<pre>", "<pre tabindex=\"0\">").replace("<table>", "<table tabindex=\"0\">")
}

/// The id that GitHub gives to the heading with which `events` begin.
fn anchor(events: &[Event]) -> String {
    let heading = events.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase().replace(' ', "-")),
        _ => None,
    });
    words.collect::<String>().replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}

/// Where a link on the page `from` leads. `None` for a file of the repository that is outside the manual.
fn address(from: &str, link: &str) -> Option<String> {
    let target = Url::parse(&format!("file:///help/{from}.md")).ok()?.join(link).ok()?;
    if target.scheme() != "file" {
        return Some(link.to_owned());
    }
    let name = target.path().strip_prefix("/help/")?.trim_end_matches(".md");
    let path = if name == INDEX { "/help".to_owned() } else { format!("/help/{name}") };
    Some(path + &target[Position::AfterPath..])
}
