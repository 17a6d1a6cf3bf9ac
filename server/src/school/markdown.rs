//! Turns authors' Markdown into HTML that is safe to put in a page.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::mpsc;

use pulldown_cmark::{Event, Options, Parser, Tag};
use unicode_bidi::{BidiClass, bidi_class};

use super::pictures::{self, Pictures};

/// The extensions that statements, hints and lessons may use.
pub(crate) const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

/// Renders the Markdown of one file, and notes which pictures it shows.
pub(crate) struct Renderer {
    pictures: Pictures,
    /// The names of those pictures, whether or not they exist.
    pub(crate) shown: BTreeSet<String>,
}

impl Renderer {
    pub(crate) fn new(pictures: &Pictures) -> Self {
        Self { pictures: pictures.clone(), shown: BTreeSet::new() }
    }

    /// HTML written in `markdown` is kept only where it is harmless.
    pub(crate) fn render(&mut self, markdown: &str) -> String {
        let (note, sources) = mpsc::channel::<String>();
        // The sanitiser drops a source such as `C:\tower.png` before its filter sees it.
        let events = Parser::new_ext(markdown, OPTIONS).inspect(|event| {
            if let Event::Start(Tag::Image { dest_url, .. }) = event {
                let _ = note.send(dest_url.to_string());
            }
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, with_directions(events).into_iter());
        let html = sanitiser(self.pictures.clone(), note).clean(&html).to_string();
        let files = sources.try_iter().filter(|source| !is_data(source));
        self.shown.extend(files.map(|source| pictures::name_in(&source)));
        html
    }
}

/// Puts each run of blocks that are mostly in a right-to-left script into a `div` that says so. Code is not counted.
fn with_directions<'a>(events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let (mut all, mut start, mut depth, mut is_open) = (Vec::new(), 0, 0, false);
    for event in events {
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        all.push(event);
        if depth > 0 {
            continue;
        }
        if is_right_to_left(&all[start..]) != is_open {
            is_open = !is_open;
            all.insert(start, Event::Html(if is_open { "<div dir=rtl>" } else { "</div>" }.into()));
        }
        start = all.len();
    }
    // The sanitiser closes the last `div`.
    all
}

fn is_right_to_left(block: &[Event]) -> bool {
    let (mut lead, mut is_code) = (0_i64, false);
    for event in block {
        match event {
            Event::Start(tag) => is_code = matches!(tag, Tag::CodeBlock(_)),
            Event::Text(text) if !is_code => {
                let side = |letter| match bidi_class(letter) {
                    BidiClass::R | BidiClass::AL => 1,
                    BidiClass::L => -1,
                    _ => 0,
                };
                lead += text.chars().map(side).sum::<i64>();
            }
            _ => {}
        }
    }
    lead > 0
}

/// Pages load nothing from other hosts, so a picture is a file of ours or a `data:` address.
/// Nothing else may be a `data:` address.
fn sanitiser(pictures: Pictures, note: mpsc::Sender<String>) -> ammonia::Builder<'static> {
    let mut builder = ammonia::Builder::default();
    builder
        .add_generic_attributes(["dir"])
        .add_allowed_classes("code", ["language-python"])
        .add_tag_attributes("th", ["style"])
        .add_tag_attributes("td", ["style"])
        .filter_style_properties(["text-align"].into())
        .add_url_schemes(["data"])
        .attribute_filter(move |element, attribute, value| match (element, attribute) {
            ("img", "src") if !is_data(value) => {
                let _ = note.send(value.to_owned());
                pictures.address(&pictures::name_in(value)).map(|it| Cow::Owned(it.to_owned()))
            }
            (_, "href" | "cite") if is_data(value) => None,
            _ => Some(value.into()),
        })
        // Wide code and tables scroll sideways, which a keyboard can do only once they have the focus.
        .set_tag_attribute_value("pre", "tabindex", "0")
        .set_tag_attribute_value("table", "tabindex", "0");
    builder
}

fn is_data(address: &str) -> bool {
    url::Url::parse(address).is_ok_and(|address| address.scheme() == "data")
}

#[cfg(test)]
mod tests {
    use pegboard_grader::Folder;

    use super::*;

    fn to_html(markdown: &str) -> String {
        Renderer::new(&Pictures::default()).render(markdown)
    }

    #[test]
    fn a_picture_beside_the_text_is_found_however_it_is_named() {
        let files = [("my cafe\u{301}.PNG".to_owned(), vec![1])].into();
        let pictures = Pictures::beside(&Folder { files, ..Folder::default() });
        for markdown in [
            "![a](<my café.PNG>)",
            "![a](./my%20caf%C3%A9.PNG?raw=true)",
            "![a][it]\n\n[it]: my%20cafe\u{301}.PNG",
            "<img src='my café.PNG' width=80>",
        ] {
            let mut renderer = Renderer::new(&pictures);
            assert!(renderer.render(markdown).contains("src=\"/pictures/"), "{markdown}");
            assert_eq!(Vec::from_iter(renderer.shown), ["my café.PNG"]);
        }
    }

    #[test]
    fn scripts_and_handlers_are_removed() {
        let html = to_html(
            "Hi <script>alert(1)</script><b onclick=\"alert(1)\">you</b> [x](javascript:alert(1))",
        );
        assert_eq!(html, "<p>Hi <b>you</b> <a rel=\"noopener noreferrer\">x</a></p>\n");
    }

    #[test]
    fn arabic_and_hebrew_get_their_direction_whatever_comes_first() {
        let html = to_html(
            "`print` تطبع\n\n- Python היא שפת תכנות\n\nNow in English: שלום\n\n```\n# שלום\n```",
        );
        let (right_to_left, rest) = html.split_once("</div>").unwrap();
        assert!(right_to_left.starts_with("<div dir=\"rtl\">") && right_to_left.contains("</ul>"));
        assert!(rest.contains("English") && !rest.contains("dir="), "{html}");
        assert_eq!(to_html("<p dir=rtl>x</p>"), "<p dir=\"rtl\">x</p>");
    }

    #[test]
    fn code_stays_text() {
        assert!(to_html("```python\nif a <b> c: pass\n```").contains("if a &lt;b&gt; c: pass"));
    }

    #[test]
    fn tables_keep_their_alignment_and_no_other_style() {
        assert!(to_html("| n |\n|--:|\n| 1 |").contains("<td style=\"text-align:right\">1</td>"));
        assert!(
            !to_html("<table><tr><td style=\"position:fixed\">1</td></tr></table>")
                .contains("fixed")
        );
    }

    #[test]
    fn a_picture_may_be_in_the_text_itself_but_not_on_another_host() {
        assert!(!to_html("![a](https://example.org/a.png)").contains("example.org"));
        assert!(
            to_html("![a](data:image/png;base64,AAAA)")
                .contains("src=\"data:image/png;base64,AAAA\"")
        );
        assert!(!to_html("[a](data:text/html,hello)").contains("data:"));
    }
}
