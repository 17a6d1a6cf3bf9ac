//! Lessons: Markdown files beside the exercises, shown as pages with things to play and to run.

mod check;
mod embed;
mod parse;
#[cfg(test)]
mod tests;
mod widgets;

use std::collections::BTreeSet;

use pegboard_grader::{Language, Problem};

use crate::store::ItemKey;

pub(crate) use parse::{slug, slug_of};

#[derive(Debug, Default)]
pub(crate) struct Lesson {
    /// Its file's name.
    pub(crate) file: String,
    /// Where it is, for messages.
    path: String,
    pub(crate) slug: String,
    pub(crate) title: String,
    /// The paragraph straight after the title, as plain text.
    pub(crate) summary: String,
    pub(crate) badge: Option<String>,
    pub(crate) parts: Vec<Part>,
    /// The names of the pictures and workspaces that it shows.
    pub(crate) uses: BTreeSet<String>,
    pub(crate) missing_pictures: Vec<Problem>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Part {
    /// Sanitised HTML.
    Prose(String),
    Section {
        id: String,
        title: String,
    },
    Question {
        /// Sanitised HTML, as is `answer`.
        question: String,
        answer: String,
        /// The right answer, followed by other accepted wordings. Empty if the reader is not asked to guess.
        expected: Vec<String>,
    },
    Cell(Cell),
    Exercise {
        slug: String,
        line: u32,
    },
    /// Something that the page's script draws. `options` is a JSON object of strings.
    Widget {
        name: String,
        options: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cell {
    /// Made from the source, so that drafts stay with their cell while the lesson changes round it.
    pub(crate) id: String,
    pub(crate) language: Language,
    pub(crate) source: String,
    /// What `pegboard check` types when the cell asks.
    inputs: Vec<String>,
    /// The line of the opening fence, or of the embed.
    line: u32,
}

impl Lesson {
    pub(crate) fn href(&self) -> String {
        format!("/lessons/{}", self.slug)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.parts.iter().filter_map(|part| match part {
            Part::Cell(cell) => Some(cell),
            _ => None,
        })
    }

    /// The exercises that it embeds.
    pub(crate) fn exercise_keys(&self) -> impl Iterator<Item = ItemKey> {
        self.embedded().map(|(slug, _)| ItemKey::Exercise(slug.into()))
    }

    /// The slug and the line of each embedded exercise.
    pub(crate) fn embedded(&self) -> impl Iterator<Item = (&str, u32)> {
        self.parts.iter().filter_map(|part| match part {
            Part::Exercise { slug, line } => Some((slug.as_str(), *line)),
            _ => None,
        })
    }

    /// The lesson's title, followed by the section's title if there is such a section.
    pub(crate) fn title_at(&self, section_id: Option<&str>) -> String {
        let section = self.parts.iter().find_map(|part| match part {
            Part::Section { id, title } if Some(id.as_str()) == section_id => Some(title),
            _ => None,
        });
        section.map_or_else(|| self.title.clone(), |title| format!("{}: {title}", self.title))
    }

    pub(crate) fn problem(&self, line: u32, message: String) -> Problem {
        Problem { file: self.path.clone(), line: Some(line), message }
    }
}

impl Cell {
    fn new(language: Language, source: &str, inputs: Vec<String>, line: u32) -> Self {
        let words: String = source.split_whitespace().collect();
        let id = format!("cell-{}", &blake3::hash(words.as_bytes()).to_hex()[..8]);
        Self { id, language, source: source.to_owned(), inputs, line }
    }
}
