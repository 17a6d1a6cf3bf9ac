//! Turns authors' Markdown into HTML that is safe to put in a page.

use std::borrow::Cow;
use std::sync::LazyLock;

use pulldown_cmark::{Options, Parser};

/// The extensions that statements, hints and lessons may use.
pub(crate) const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

static SANITISER: LazyLock<ammonia::Builder<'static>> = LazyLock::new(|| {
    let mut builder = ammonia::Builder::default();
    builder
        .add_allowed_classes("code", ["language-python"])
        .add_tag_attributes("th", ["style"])
        .add_tag_attributes("td", ["style"])
        .filter_style_properties(["text-align"].into())
        .add_url_schemes(["data"])
        .attribute_filter(keep_pictures_local)
        // Wide code and tables scroll sideways, which a keyboard can do only once they have the focus.
        .set_tag_attribute_value("pre", "tabindex", "0")
        .set_tag_attribute_value("table", "tabindex", "0");
    builder
});

/// Renders `markdown`. HTML written in it is kept only where it is harmless.
pub(crate) fn to_html(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, OPTIONS));
    SANITISER.clean(&html).to_string()
}

/// Pages load nothing from other hosts, so a picture has to be a `data:` address. Nothing else may be one.
fn keep_pictures_local<'a>(element: &str, attribute: &str, value: &'a str) -> Option<Cow<'a, str>> {
    let is_data = || url::Url::parse(value).is_ok_and(|address| address.scheme() == "data");
    let keep = match (element, attribute) {
        ("img", "src") => is_data(),
        (_, "href" | "cite") => !is_data(),
        _ => true,
    };
    keep.then_some(value.into())
}

#[cfg(test)]
mod tests {
    use super::to_html;

    #[test]
    fn scripts_and_handlers_are_removed() {
        let html = to_html(
            "Hi <script>alert(1)</script><b onclick=\"alert(1)\">you</b> [x](javascript:alert(1))",
        );
        assert_eq!(html, "<p>Hi <b>you</b> <a rel=\"noopener noreferrer\">x</a></p>\n");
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
    fn a_picture_is_kept_only_when_it_is_in_the_text_itself() {
        assert!(!to_html("![a](https://example.org/a.png)").contains("example.org"));
        assert!(
            to_html("![a](data:image/png;base64,AAAA)")
                .contains("src=\"data:image/png;base64,AAAA\"")
        );
        assert!(!to_html("[a](data:text/html,hello)").contains("data:"));
    }
}
