//! Chooses the line of a fix to send the student to, in words that agree with their report.

use super::agenda::Mark;
use super::candidate::Topic;
use super::difference::Difference;
use super::{Location, messages};
use crate::code;
use crate::report::Explanation;
use crate::sentence::joined;

/// Points at the edit on the report's line, or else at the first edit. The line chosen is one that the fix changes or
/// inserts next to, or the heading of a loop that it inserts into.
pub(super) fn location(
    python: &str,
    marks: &[Mark],
    difference: &Difference,
    reported: &Explanation,
    fixed_source: String,
) -> Option<Location> {
    let is_reported = |it: &&Mark| {
        Some(it.line) == reported.line || it.block.is_some() && it.block == reported.block
    };
    let mark = marks.iter().find(is_reported).or(marks.first())?;
    let (line, topic) = match (difference.hunk_near(mark.line)?, mark.topic) {
        _ if mark.block.is_some() => (mark.line, mark.topic),
        (_, Topic::MissingAfter | Topic::MissingBefore)
            if let Some(heading) = endless_loop_around(python, mark.line, reported) =>
        {
            (heading, Topic::MissingInLoop)
        }
        (_, topic) if difference.touches(mark.line) => (mark.line, topic),
        ((line, missing), topic) => (line, missing.unwrap_or(topic)),
    };
    let block = mark.block.clone();
    let is_named = [" ", ".", ","]
        .iter()
        .any(|end| reported.message.to_lowercase().contains(&format!("line {line}{end}")));
    let (elsewhere, place) = match &block {
        Some(_) => {
            let differs = reported.block.is_some() && reported.block != block;
            (differs.then(messages::block_shows_elsewhere), messages::look_at_block())
        }
        None => {
            let other = reported.line.filter(|&it| it != line && !is_named);
            (other.map(|it| messages::shows_elsewhere(it, line)), messages::look_at_line(line))
        }
    };
    let has_more = marks.iter().any(|it| it.line != mark.line || it.block != block);
    let about = messages::about(topic).to_owned();
    let rest = [elsewhere, Some(about), has_more.then(messages::more_to_mend)];
    let message = joined(place, rest.into_iter().flatten());
    Some(Location { line: block.is_none().then_some(line), block, message, fixed_source })
}

/// The heading of the `while` that the report blames, if the line is inside it.
fn endless_loop_around(python: &str, line: u32, reported: &Explanation) -> Option<u32> {
    code::with_tree(python, |tree| {
        let blamed = tree
            .statement_at(reported.line?)
            .filter(|it| it.node.is_while_stmt() && reported.traceback.is_none())?;
        let heading = tree.line(blamed.node);
        (heading + 1..=tree.last_line(blamed.node)).contains(&line).then_some(heading)
    })
}
