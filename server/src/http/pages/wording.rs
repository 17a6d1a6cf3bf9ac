//! Numbers and verdicts as the pages word them.

use std::borrow::Borrow;
use std::fmt::Display;

use askama::filters::{Html, escape};
use base64::prelude::{BASE64_STANDARD, Engine};
use pegboard_grader::{Report, Verdict};

use crate::school::work::Task;
use crate::time::Timestamp;

pub(crate) fn percent(score: impl Borrow<f64>) -> String {
    format!("{}%", crate::score::percent(*score.borrow()))
}

/// A mean, in whole per cent.
pub(crate) fn roughly(score: impl Borrow<f64>) -> String {
    format!("{:.0}%", crate::score::out_of(*score.borrow(), 1) * 100.0)
}

/// The CSS class that colours a mean, from the weakest fifth to the strongest.
pub(crate) fn heat(score: impl Borrow<f64>) -> String {
    format!("heat-{}", ((crate::score::out_of(*score.borrow(), 1) * 5.0 + 1e-9) as usize).min(4))
}

/// "4 of 6" for an exercise that has points of its own, and else a percentage.
pub(crate) fn mark(score: impl Borrow<f64>, task: &Task) -> String {
    let of = |points| format!("{} of {points}", crate::score::out_of(*score.borrow(), points));
    task.points.map_or_else(|| percent(*score.borrow()), of)
}

/// "1 attempt", "2 attempts".
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Such as "8 Jan 2027", in UTC. For a page that is not about one class.
pub(crate) fn date(time: impl Borrow<Timestamp>) -> String {
    jiff::Timestamp::from(*time.borrow()).strftime("%-d %b %Y").to_string()
}

pub(crate) fn verdict(report: &Report) -> &'static str {
    match report.verdict {
        Verdict::Passed if report.untested => "Handed in",
        Verdict::Passed => "Passed",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::SyntaxError => "Syntax error",
        Verdict::RuntimeError => "Error while running",
        Verdict::TooSlow if report.explanation.endless => "Loop did not finish",
        Verdict::TooSlow => "Too slow",
        Verdict::OutOfMemory => "Out of memory",
        Verdict::TooMuchOutput => "Too much output",
    }
}

/// A report's message as HTML, in which whatever stood in `backticks` is code.
pub(crate) fn with_code(message: &str) -> String {
    let html = |(index, piece): (usize, &str)| {
        let Ok(piece) = escape(piece, Html);
        if index % 2 == 1 { format!("<code>{piece}</code>") } else { piece.to_string() }
    };
    message.split('`').enumerate().map(html).collect()
}

/// The part of a file that a page shows, or `None` if the file is not text.
pub(crate) fn start_of(file: &[u8]) -> Option<&str> {
    const SHOWN_BYTES: usize = 8 << 10;
    str::from_utf8(file).ok().map(|text| &text[..text.floor_char_boundary(SHOWN_BYTES)])
}

/// A picture from a report's drawing, as a `data:` URL. An SVG that is loaded as an image runs no scripts.
pub(crate) fn svg_address(svg: &str) -> String {
    format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg))
}
