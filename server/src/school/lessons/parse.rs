//! Cuts a lesson's Markdown into prose, sections and embeds, and collects every problem on the way.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pegboard_grader::Problem;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};

use super::embed::{self, Embed};
use super::{Lesson, Part, Read, Section, problem};
use crate::school::markdown;

/// One of the file's outermost blocks, such as a paragraph or a whole list.
struct Block<'a> {
    tag: Tag<'a>,
    span: Range<usize>,
    /// What it says, without markup.
    text: String,
}

struct Reader<'a> {
    markdown: &'a str,
    files: &'a BTreeMap<String, String>,
    /// The file's `[label]: address` lines, which every piece of prose needs a copy of.
    link_definitions: String,
    /// Everything before this offset has become a part.
    done: usize,
    ids: BTreeSet<String>,
    lesson: Lesson,
    problems: Vec<Problem>,
}

pub(super) fn lesson(file: &str, text: &str, files: &BTreeMap<String, String>) -> Read {
    let markdown = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let parser = Parser::new_ext(&markdown, markdown::OPTIONS);
    let definitions = parser.reference_definitions().iter();
    let stem = file.trim_end_matches(".md");
    let mut reader = Reader {
        markdown: &markdown,
        files,
        link_definitions: definitions
            .map(|(_, link)| format!("\n\n{}", &markdown[link.span.clone()]))
            .collect(),
        done: 0,
        // The page around the lesson has these already.
        ids: ["main", "sign-out"].map(String::from).into(),
        lesson: Lesson {
            file: file.to_owned(),
            slug: slug(stem.trim_start_matches(|c: char| c.is_ascii_digit()), stem),
            title: String::new(),
            summary: String::new(),
            badge: None,
            parts: Vec::new(),
        },
        problems: Vec::new(),
    };
    let mut blocks = reader.outermost_blocks(parser).into_iter().peekable();
    match blocks.next_if(|block| matches!(block.tag, Tag::Heading { level: HeadingLevel::H1, .. }))
    {
        Some(title) if !title.text.is_empty() => reader.lesson.title = reader.take(title),
        _ => reader
            .complain(0, "Start the lesson with its title, as in `# Counting sheep`.".to_owned()),
    }
    if let Some(summary) =
        blocks.next_if(|block| block.tag == Tag::Paragraph && !block.text.contains("::"))
    {
        reader.lesson.summary = reader.take(summary);
    }
    blocks.for_each(|block| reader.read(block));
    reader.prose_until(markdown.len());
    reader.problems.sort_by_key(|problem| problem.line);
    if reader.problems.is_empty() { Ok(reader.lesson) } else { Err(reader.problems) }
}

/// Lower-case words joined by hyphens, or `fallback` if the text has none.
fn slug(text: &str, fallback: &str) -> String {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let words: Vec<&str> =
        plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { fallback.to_owned() } else { words.join("-") }
}

impl<'a> Reader<'a> {
    fn outermost_blocks(&mut self, parser: Parser<'a>) -> Vec<Block<'a>> {
        let mut blocks: Vec<Block> = Vec::new();
        let mut depth = 0;
        for (event, span) in parser.into_offset_iter() {
            let Some(block) = blocks.last_mut().filter(|_| depth > 0) else {
                if let Event::Start(tag) = event {
                    blocks.push(Block { tag, span, text: String::new() });
                    depth = 1;
                }
                continue;
            };
            let is_buried = match &event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => embed::is_fence(info),
                Event::Text(text) => {
                    text.starts_with("::")
                        && matches!(block.tag, Tag::List(_) | Tag::BlockQuote(_) | Tag::Table(_))
                }
                _ => false,
            };
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                Event::Text(text) | Event::Code(text) => block.text += &text,
                Event::SoftBreak | Event::HardBreak => block.text.push(' '),
                _ => {}
            }
            if is_buried {
                let message = "An embed cannot be part of a list, a table or a quotation. \
                               Start it at the left margin, after an empty line.";
                self.complain(span.start, message.to_owned());
            }
        }
        blocks
    }

    fn read(&mut self, block: Block) {
        match &block.tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => {
                self.complain(
                    block.span.start,
                    "A lesson has one title. Start a section with `##`.".to_owned(),
                );
            }
            Tag::Heading { level: HeadingLevel::H2, .. } => {
                let title = self.take(block);
                let id = self.unique_id(&slug(&title, "section"));
                self.lesson.parts.push(Part::Section(Section { id, title }));
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) if embed::is_fence(info) => {
                let embed = embed::fence(info, &block.text, self.line_at(block.span.start));
                self.embed(block.span, embed);
            }
            Tag::Paragraph => {
                let mut start = block.span.start;
                for line in self.markdown[block.span].split_inclusive('\n') {
                    if let Some(words) = line.trim().strip_prefix("::") {
                        let embed = embed::line(words, self.line_at(start), self.files);
                        self.embed(start..start + line.len(), embed);
                    }
                    start += line.len();
                }
            }
            _ => {}
        }
    }

    fn embed(&mut self, span: Range<usize>, embed: Result<Embed, String>) {
        self.prose_until(span.start);
        self.done = span.end;
        match embed {
            Ok(Embed::Part(Part::Cell(mut cell))) => {
                cell.id = self.unique_id(&cell.id);
                self.lesson.parts.push(Part::Cell(cell));
            }
            Ok(Embed::Part(part)) => self.lesson.parts.push(part),
            Ok(Embed::Badge(badge)) => self.lesson.badge = Some(badge),
            Err(message) => self.complain(span.start, message),
        }
    }

    fn unique_id(&mut self, stem: &str) -> String {
        let (mut id, mut copy) = (stem.to_owned(), 1);
        while !self.ids.insert(id.clone()) {
            copy += 1;
            id = format!("{stem}-{copy}");
        }
        id
    }

    /// Takes a block out of the prose, and returns its text.
    fn take(&mut self, block: Block) -> String {
        self.prose_until(block.span.start);
        self.done = block.span.end;
        block.text
    }

    fn prose_until(&mut self, end: usize) {
        let prose = &self.markdown[self.done..end];
        let html = markdown::to_html(&format!("{prose}{}", self.link_definitions));
        if !html.trim().is_empty() {
            self.lesson.parts.push(Part::Prose(html));
        }
    }

    fn line_at(&self, offset: usize) -> u32 {
        self.markdown[..offset].matches('\n').count() as u32 + 1
    }

    fn complain(&mut self, offset: usize, message: String) {
        self.problems.push(problem(&self.lesson.file, Some(self.line_at(offset)), message));
    }
}
