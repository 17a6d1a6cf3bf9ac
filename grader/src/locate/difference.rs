//! How an edited program differs from the student's own.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::candidate::Topic;
use crate::code;

/// Two versions of a program, line against line.
pub(super) struct Difference<'a> {
    lines: [Vec<&'a str>; 2],
    parts: Vec<DiffOp>,
}

impl<'a> Difference<'a> {
    pub(super) fn new(old: &'a str, new: &'a str) -> Self {
        let lines = [old, new].map(|source| source.split_inclusive('\n').collect::<Vec<_>>());
        Self { parts: capture_diff_slices(Algorithm::Myers, &lines[0], &lines[1]), lines }
    }

    pub(super) fn hunks(&self) -> impl Iterator<Item = &DiffOp> {
        self.parts.iter().filter(|part| part.tag() != DiffTag::Equal)
    }

    /// How many lines differ. A replaced line counts once, and a moved line twice.
    pub(super) fn changed_lines(&self) -> usize {
        self.hunks().map(|it| it.old_range().len().max(it.new_range().len())).sum()
    }

    /// The new version with one hunk undone.
    pub(super) fn without(&self, hunk: &DiffOp) -> String {
        let ([old, new], range) = (&self.lines, hunk.new_range());
        [&new[..range.start], &old[hunk.old_range()], &new[range.end..]].concat().concat()
    }

    /// Maps a new line number to the old one: the same line, the one that it replaced, or the one that it follows.
    pub(super) fn old_line(&self, line: u32) -> u32 {
        let at = line as usize - 1;
        let Some(part) = self.parts.iter().find(|it| it.new_range().contains(&at)) else {
            return line;
        };
        let old = part.old_range();
        (old.start + at - part.new_range().start + 1).min(old.end).max(1) as u32
    }

    /// Whether an old line is changed, or has new lines beside it.
    pub(super) fn touches(&self, line: u32) -> bool {
        self.hunks().map(DiffOp::old_range).any(|old| {
            let lines =
                if old.is_empty() { old.start..=old.start + 1 } else { old.start + 1..=old.end };
            lines.contains(&(line as usize))
        })
    }

    /// The first old line of the hunk nearest to `line`. For a pure insertion, gives the neighbouring line of code and
    /// says whether something is missing before or after it.
    pub(super) fn hunk_near(&self, line: u32) -> Option<(u32, Option<Topic>)> {
        let lines = &self.lines[0];
        let has_code = |at: &usize| !lines[*at].trim().is_empty();
        let beside = |old: Range<usize>| match (old.start..lines.len()).find(has_code) {
            _ if !old.is_empty() => Some((old.start, None)),
            Some(next) => Some((next, Some(Topic::MissingBefore))),
            None => Some(((0..old.start).rfind(has_code)?, Some(Topic::MissingAfter))),
        };
        let places = self.hunks().map(DiffOp::old_range).filter_map(beside);
        places.map(|(at, side)| (at as u32 + 1, side)).min_by_key(|(it, _)| it.abs_diff(line))
    }

    /// Whether the fix adds more words than it keeps of the student's code that is still used. Such a fix is a new
    /// answer, and pointing at its line would not help.
    pub(super) fn is_a_rewrite(&self, is_used: impl Fn(u32) -> bool) -> bool {
        let [old, new] = self.lines.each_ref().map(|lines| words(lines));
        let texts =
            [&old, &new].map(|words| words.iter().map(|&(_, word)| word).collect::<Vec<_>>());
        // The old and the new line of each word that the two have in common.
        let common: Vec<_> = capture_diff_slices(Algorithm::Myers, &texts[0], &texts[1])
            .iter()
            .filter(|part| part.tag() == DiffTag::Equal)
            .flat_map(|part| part.old_range().zip(part.new_range()))
            .map(|(from, to)| (old[from].0, new[to].0))
            .collect();
        // A line counts as kept only if half its words are, since a few can match by chance, as a table's numbers do.
        let survives = |line: u32| {
            let left = common.iter().filter(|(from, _)| *from == line).count();
            2 * left >= old.iter().filter(|(from, _)| *from == line).count()
        };
        let kept = common.iter().filter(|&&(from, to)| survives(from) && is_used(to)).count();
        new.len() - common.len() > kept
    }
}

/// The names, numbers and keywords outside `def` lines, each with its line number.
fn words<'a>(lines: &[&'a str]) -> Vec<(u32, &'a str)> {
    let code = (1..).zip(lines).filter(|(_, text)| !text.trim_start().starts_with("def "));
    let each = |(line, text): (u32, &&'a str)| {
        let uncommented = text.split('#').next().unwrap_or_default();
        code::words(uncommented).filter(|word| !word.is_empty()).map(move |word| (line, word))
    };
    code.flat_map(each).collect()
}
