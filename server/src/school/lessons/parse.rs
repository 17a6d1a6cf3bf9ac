//! Cuts a lesson's Markdown into prose, sections and embeds, and collects every problem on the way.

use std::collections::BTreeSet;
use std::ops::Range;

use pegboard_grader::{Folder, Problem, line_at};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};

use super::{Lesson, Part, embed};
use crate::school::markdown::{self, Renderer};
use crate::school::pictures::Pictures;

/// One of the file's outermost blocks, such as a paragraph or a whole list.
struct Block<'a> {
    tag: Tag<'a>,
    span: Range<usize>,
    /// What it says, without markup.
    text: String,
}

struct Reader<'a> {
    markdown: &'a str,
    folder: &'a Folder,
    renderer: Renderer,
    /// The file's `[label]: address` lines, which every piece of prose needs a copy of.
    link_definitions: String,
    /// Everything before this offset has become a part.
    done: usize,
    ids: BTreeSet<String>,
    lesson: Lesson,
    problems: Vec<Problem>,
}

impl Lesson {
    /// Reads one of the files in a folder of lessons. `pictures` are that folder's.
    pub(crate) fn parse(
        folder: &Folder,
        file: &str,
        pictures: &Pictures,
    ) -> Result<Self, Vec<Problem>> {
        let markdown = folder.text(file).map_err(|problem| vec![problem])?;
        let parser = Parser::new_ext(&markdown, markdown::OPTIONS);
        let definitions = parser.reference_definitions().iter();
        let (path, slug) = (format!("{}/{file}", folder.path), slug_of(file));
        let mut reader = Reader {
            markdown: &markdown,
            folder,
            renderer: Renderer::new(pictures),
            link_definitions: definitions
                .map(|(_, link)| format!("\n\n{}", &markdown[link.span.clone()]))
                .collect(),
            done: 0,
            // The page around the lesson already uses these ids.
            ids: ["main", "sign-out"].map(String::from).into(),
            lesson: Self { file: file.into(), path, slug, ..Self::default() },
            problems: Vec::new(),
        };
        reader.read_all(parser);

        let Reader { mut lesson, mut problems, renderer, .. } = reader;
        for name in &renderer.shown {
            lesson.uses.extend(pictures.file(name).map(str::to_owned));
            lesson.missing_pictures.extend(pictures.problem(name, &lesson.path, &markdown));
        }
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(lesson) } else { Err(problems) }
    }
}

/// The slug of the lesson in this file: its name, without its leading number.
pub(crate) fn slug_of(file: &str) -> String {
    let stem = file.trim_end_matches(".md");
    slug(stem.trim_start_matches(|c: char| c.is_ascii_digit()), stem)
}

/// Lower-case words joined by hyphens, or `fallback` if the text has none.
pub(crate) fn slug(text: &str, fallback: &str) -> String {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let words: Vec<&str> =
        plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { fallback.to_owned() } else { words.join("-") }
}

impl<'a> Reader<'a> {
    fn read_all(&mut self, parser: Parser<'a>) {
        let mut blocks = self.outermost_blocks(parser).into_iter().peekable();
        let is_title =
            |block: &Block| matches!(block.tag, Tag::Heading { level: HeadingLevel::H1, .. });
        match blocks.next_if(is_title) {
            Some(title) if !title.text.is_empty() => self.lesson.title = self.take(title),
            _ => self.complain(0, "Start the lesson with its title, as in `# Counting sheep`."),
        }
        // An embed or a picture cannot be shown as plain text.
        let markdown = self.markdown;
        let is_summary = |block: &Block| {
            let has = |mark: &&str| markdown[block.span.clone()].contains(mark);
            block.tag == Tag::Paragraph && !["::", "![", "<img"].iter().any(has)
        };
        if let Some(summary) = blocks.next_if(is_summary) {
            self.lesson.summary = self.take(summary);
        }
        blocks.for_each(|block| self.read(block));
        self.prose_until(markdown.len());
    }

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
                self.complain(span.start, message);
            }
        }
        blocks
    }

    fn read(&mut self, block: Block) {
        match &block.tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => {
                self.complain(
                    block.span.start,
                    "A lesson has one title. Start a section with `##`.",
                );
            }
            Tag::Heading { level: HeadingLevel::H2, .. } => {
                let title = self.take(block);
                let id = self.unique_id(&slug(&title, "section"));
                self.lesson.parts.push(Part::Section { id, title });
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) if embed::is_fence(info) => {
                let line = line_at(self.markdown, block.span.start);
                let embed = embed::fence(info, &block.text, line, &mut self.renderer);
                self.embed(block.span, embed.map(Some));
            }
            Tag::Paragraph => {
                let mut start = block.span.start;
                for line in self.markdown[block.span].split_inclusive('\n') {
                    if let Some(words) = line.trim().strip_prefix("::") {
                        let embed = embed::line(
                            words,
                            line_at(self.markdown, start),
                            self.folder,
                            &mut self.lesson,
                        );
                        self.embed(start..start + line.len(), embed);
                    }
                    start += line.len();
                }
            }
            _ => {}
        }
    }

    fn embed(&mut self, span: Range<usize>, embed: Result<Option<Part>, String>) {
        self.prose_until(span.start);
        self.done = span.end;
        match embed {
            Ok(mut part) => {
                if let Some(Part::Cell(cell)) = &mut part {
                    cell.id = self.unique_id(&cell.id);
                }
                self.lesson.parts.extend(part);
            }
            Err(message) => self.complain(span.start, &message),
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
        let html = self.renderer.render(&format!("{prose}{}", self.link_definitions));
        if !html.trim().is_empty() {
            self.lesson.parts.push(Part::Prose(html));
        }
    }

    fn complain(&mut self, offset: usize, message: &str) {
        self.problems.push(self.lesson.problem(line_at(self.markdown, offset), message.into()));
    }
}
