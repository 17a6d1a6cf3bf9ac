//! Lines that do not line up.

use pegboard_sandbox::Exception;

use super::statement::Statement;
use super::{Cause, messages};
use crate::code::BrokenSource;
use crate::submission::Submission;

pub(super) fn cause(
    submission: &Submission,
    broken: &BrokenSource,
    line: u32,
    error: &Exception,
) -> Option<Cause> {
    if error.kind == "TabError" || is_mended_by_spaces(broken, line) {
        return Some((line, messages::mixed_tabs(line)));
    }
    if let Some(after) = error.text.strip_prefix("expected an indented block after") {
        let heading = after.rsplit(' ').next()?.parse().ok()?;
        return Some(match has_no_body(submission, heading, line)? {
            true => (heading, messages::needs_body(heading)),
            false => (line, messages::needs_indent(heading, line)),
        });
    }
    let message = match Statement::at(broken, line - 1).map(|it| it.first().line) {
        _ if error.text.starts_with("unindent") => messages::uneven_indent(line),
        _ if !error.text.starts_with("unexpected indent") => return None,
        Some(above) => messages::unexpected_indent(line, above),
        None => messages::first_line_indented(line),
    };
    Some((line, message))
}

fn is_mended_by_spaces(broken: &BrokenSource, line: u32) -> bool {
    let tabs = broken.source.match_indices('\t').map(|(at, _)| (at..at + 1, "    ".to_owned()));
    broken.source.contains('\t') && broken.is_mended_by(tabs.collect(), line)
}

/// Whether the heading lacks a body altogether, rather than having one that is not indented.
fn has_no_body(submission: &Submission, heading: u32, line: u32) -> Option<bool> {
    let (first, next) = (submission.line(heading)?, submission.line(line)?);
    let indent = |text: &str| text.len() - text.trim_start().len();
    let word = next.trim_start().split(|letter: char| !letter.is_alphabetic()).next();
    let goes_on = ["else", "elif", "except", "finally"].map(Some).contains(&word);
    let is_next_function = word == Some("def") && !first.trim_start().starts_with("class");
    let is_last = line <= heading || next.trim_start().starts_with('#');
    Some(is_last || goes_on || is_next_function || indent(next) < indent(first))
}
