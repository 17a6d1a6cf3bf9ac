//! The manual: its links, its commands, its examples, and `/help`.

#[cfg(unix)]
mod commands;
mod help;

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use regex_lite::Regex;

use crate::harness::{pegboard, run};

pub struct Page {
    path: PathBuf,
    links: Vec<String>,
    blocks: Vec<Block>,
}

/// A fenced block of code.
struct Block {
    /// What follows the opening fence, such as `sh server`.
    kind: String,
    /// The path that stands alone on the line above, if the block is an example of a file.
    file: Option<String>,
    text: String,
}

impl Page {
    pub fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap();
        let events: Vec<_> = Parser::new_ext(&text, Options::ENABLE_TABLES).collect();
        let mut page = Self { path: path.into(), links: Vec::new(), blocks: Vec::new() };
        for (at, event) in events.iter().enumerate() {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Html(html) | Event::InlineHtml(html) => page.links.extend(addresses(html)),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) => {
                    let file = match &events[..at] {
                        [.., Event::Start(Tag::Paragraph), Event::Code(file), Event::End(_)] => {
                            Some(file.to_string())
                        }
                        _ => None,
                    };
                    let lines = events[at + 1..].iter().map_while(|event| match event {
                        Event::Text(line) => Some(&**line),
                        _ => None,
                    });
                    page.blocks.push(Block { kind: kind.to_string(), file, text: lines.collect() });
                }
                _ => {}
            }
        }
        page
    }

    /// Returns how many files it wrote.
    pub fn write_examples(&self, folder: &Path) -> usize {
        let examples = self.blocks.iter().filter_map(|it| Some((it.file.as_ref()?, &it.text)));
        let write = |(name, text)| {
            let file = folder.join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        };
        examples.map(write).count()
    }
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

fn pages() -> Vec<Page> {
    let others = ["README.md", "CHANGELOG.md", "tests/cases/README.md"].map(PathBuf::from);
    files_in("docs", "md").iter().chain(&others).map(|path| Page::read(path)).collect()
}

/// What the links and pictures in some HTML lead to.
fn addresses(html: &str) -> Vec<String> {
    let address = Regex::new(r#"<(?:a|img) [^>]*?(?:href|src)="([^"]*)""#).unwrap();
    address.captures_iter(html).map(|found| found[1].to_owned()).collect()
}

#[test]
fn the_examples_pass_the_check() {
    let mut checked = String::new();
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        if page.write_examples(folder.path()) > 0 {
            let course = Some(folder.path().join("course")).filter(|it| it.exists());
            let course = course.as_deref().unwrap_or(folder.path());
            checked += &run(pegboard().arg("check").arg(course), "").expect(0).stdout;
        }
    }
    for slug in ["leap-year", "average", "flip", "total", "dice", "two-factors", "lessons"] {
        assert!(checked.lines().any(|it| it.starts_with("ok") && it.contains(slug)), "{checked}");
    }
}
