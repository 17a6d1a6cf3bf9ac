//! Lessons: Markdown files beside the exercises, shown as pages with things to play and to run.

mod check;
mod embed;

mod parse;
#[cfg(test)]
mod tests;
mod widgets;

use std::collections::BTreeMap;

use pegboard_grader::{Language, Problem};

use super::catalogue::Catalogue;
pub(crate) use check::check;

/// The slug of the file that opens the home page and is no step of the path.
const HOME: &str = "home";

/// The lessons that could be read, in the order of their file names.
pub(crate) struct Lessons {
    pub(crate) home: Option<Lesson>,
    pub(crate) path: Vec<Lesson>,
}

#[derive(Debug)]
pub(crate) struct Lesson {
    file: String,
    pub(crate) slug: String,
    pub(crate) title: String,
    /// The paragraph straight after the title, as plain text.
    pub(crate) summary: String,
    pub(crate) badge: Option<String>,
    pub(crate) parts: Vec<Part>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Part {
    /// Sanitised HTML.
    Prose(String),
    Section(Section),
    Question(Question),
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

#[derive(Debug, PartialEq)]
pub(crate) struct Section {
    pub(crate) id: String,
    pub(crate) title: String,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Question {
    /// Sanitised HTML, as is `answer`.
    pub(crate) question: String,
    pub(crate) answer: String,
    /// What a reader may type to check a guess.
    pub(crate) expected: Option<String>,
}

#[derive(Debug, PartialEq)]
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

pub(crate) struct Link {
    pub(crate) href: String,
    pub(crate) title: String,
}

impl Lessons {
    /// Reads the catalogue's lessons. One that has a problem is logged and left out.
    pub(crate) fn load(catalogue: &Catalogue) -> Self {
        let mut lessons = Self { home: None, path: Vec::new() };
        for (file, read) in read_all(catalogue.lesson_files()) {
            match read {
                Ok(lesson) if lesson.slug == HOME => lessons.home = Some(lesson),
                Ok(lesson) => lessons.path.push(lesson),
                Err(problems) => {
                    for problem in problems {
                        tracing::warn!("The lesson {file} is left out. {problem}");
                    }
                }
            }
        }
        lessons
    }

    pub(crate) fn has_cell(&self, lesson: &str, cell: &str) -> bool {
        let mut lessons = self.path.iter().chain(&self.home);
        lessons.any(|it| it.slug == lesson && it.cells().any(|it| it.id == cell))
    }

    /// The slugs of the exercises that are set, in the order in which a student meets them.
    pub(crate) fn exercises(&self) -> Vec<&str> {
        self.path.iter().flat_map(Lesson::exercises).collect()
    }

    /// Where in the lessons an exercise is set.
    pub(crate) fn link_to(&self, exercise: &str) -> Option<Link> {
        let lesson =
            self.path.iter().find(|lesson| lesson.exercises().any(|slug| slug == exercise))?;
        Some(Link {
            href: format!("{}#exercise-{exercise}", lesson.href()),
            title: lesson.title.clone(),
        })
    }

    /// A lesson, and perhaps one of its sections, as a teacher would name it.
    pub(crate) fn title_of(&self, slug: &str, section_id: Option<&str>) -> Option<String> {
        let lesson = self.path.iter().find(|lesson| lesson.slug == slug)?;
        let section = lesson.parts.iter().find_map(|part| match part {
            Part::Section(Section { id, title }) if Some(id.as_str()) == section_id => Some(title),
            _ => None,
        });
        Some(
            section
                .map_or_else(|| lesson.title.clone(), |title| format!("{}: {title}", lesson.title)),
        )
    }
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

    pub(crate) fn exercises(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Exercise { slug, .. } => Some(slug.as_str()),
            _ => None,
        })
    }
}

impl Cell {
    fn new(language: Language, source: &str, inputs: Vec<String>, line: u32) -> Self {
        let words: String = source.split_whitespace().collect();
        let id = format!("cell-{}", &blake3::hash(words.as_bytes()).to_hex()[..8]);
        Self { id, language, source: source.to_owned(), inputs, line }
    }
}

type Read = Result<Lesson, Vec<Problem>>;

fn read_all(files: &BTreeMap<String, String>) -> Vec<(&str, Read)> {
    let mut owners = BTreeMap::new();
    let markdown = files.iter().filter(|(name, _)| name.ends_with(".md"));
    let read = markdown.map(|(name, text)| {
        let lesson = parse::lesson(name, text, files).and_then(|lesson| {
            let owner = *owners.entry(lesson.slug.clone()).or_insert(name);
            if owner == name {
                return Ok(lesson);
            }
            let message =
                format!("{owner} already has the address {}. Rename one of them.", lesson.href());
            Err(vec![problem(name, None, message)])
        });
        (name.as_str(), lesson)
    });
    read.collect()
}

fn problem(file: &str, line: Option<u32>, message: String) -> Problem {
    Problem { file: format!("lessons/{file}"), line, message }
}
