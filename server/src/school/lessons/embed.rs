//! The two ways to embed something in a lesson: a `::name …` line, and a fence such as `python cell`.

use pegboard_grader::{Folder, Language};

use super::{Cell, Lesson, Part, widgets};
use crate::school::markdown::Renderer;

/// Reads what follows `::` on a line. An error is a sentence for the author.
/// A badge gives `None`, because it is set on the lesson and is not one of its parts.
pub(super) fn line(
    text: &str,
    line: u32,
    folder: &Folder,
    lesson: &mut Lesson,
) -> Result<Option<Part>, String> {
    let part = match words(text).as_slice() {
        ["badge", badge @ ..] if !badge.is_empty() => {
            lesson.badge = Some(badge.join(" "));
            return Ok(None);
        }
        ["badge"] => {
            return Err("Give the badge its words, as in `::badge From about age 13`.".to_owned());
        }
        ["exercise", slug] => Part::Exercise { slug: (*slug).to_owned(), line },
        ["exercise", ..] => {
            return Err("Name one exercise by its folder, as in `::exercise add-up`.".to_owned());
        }
        ["blocks", file, rest @ ..] => {
            if !folder.files.contains_key(*file) {
                return Err(format!("There is no file {file} beside this lesson."));
            }
            let source =
                folder.text(file).map_err(|problem| format!("{file} {}.", problem.message))?;
            lesson.uses.insert((*file).to_owned());
            Part::Cell(Cell::new(Language::Blocks, &source, values_of("input", rest)?, line))
        }
        ["blocks"] => {
            return Err("Name the workspace's file, as in `::blocks counting.json`.".to_owned());
        }
        [name, rest @ ..] => Part::Widget {
            name: (*name).to_owned(),
            options: widgets::options(name, &options(rest)?)?,
        },
        [] => return Err("Say what to embed after the `::`.".to_owned()),
    };
    Ok(Some(part))
}

/// Whether a fence with this first line is an embed. Any other is code to read.
pub(super) fn is_fence(info: &str) -> bool {
    matches!(words(info).as_slice(), ["question" | "cell", ..] | [_, "cell", ..])
}

pub(super) fn fence(
    info: &str,
    body: &str,
    line: u32,
    renderer: &mut Renderer,
) -> Result<Part, String> {
    match words(info).as_slice() {
        ["python", "cell", rest @ ..] => {
            Ok(Part::Cell(Cell::new(Language::Python, body, values_of("input", rest)?, line)))
        }
        ["question", rest @ ..] => {
            let lines: Vec<&str> = body.lines().collect();
            let divider = lines.iter().position(|line| line.trim() == "---");
            let divider =
                divider.ok_or("Put a line of `---` between the question and its answer.")?;
            Ok(Part::Question {
                question: renderer.render(&lines[..divider].join("\n")),
                answer: renderer.render(&lines[divider + 1..].join("\n")),
                expected: values_of("answer", rest)?,
            })
        }
        _ => Err("Start a cell with ```python cell, or embed blocks with `::blocks FILE.json`."
            .to_owned()),
    }
}

/// Splits at spaces, except between double quotes.
fn words(text: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_gap = |character: char| {
        is_quoted ^= QUOTES.contains(&character);
        character.is_whitespace() && !is_quoted
    };
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// Word processors curl the quotes that are typed in them.
const QUOTES: [char; 3] = ['"', '“', '”'];

fn options<'a>(words: &[&'a str]) -> Result<Vec<(&'a str, &'a str)>, String> {
    let option = |word: &&'a str| match word.split_once('=') {
        Some((name, value)) => Ok((name, value.trim_matches(QUOTES))),
        None => Err(format!("Write `{word}` as name=value, with no spaces round the `=`.")),
    };
    words.iter().map(option).collect()
}

/// The values of the one option that an embed takes, in order.
fn values_of(only: &str, words: &[&str]) -> Result<Vec<String>, String> {
    let value = |(name, value): (&str, &str)| match name == only {
        true => Ok(value.to_owned()),
        false => Err(format!("There is no option `{name}` here. The only one is `{only}`.")),
    };
    options(words)?.into_iter().map(value).collect()
}
