//! Ranks edits by how well each explains a program as one slip. A teacher would change a line
//! before adding one, change little, and make it read like a right answer.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::candidate::{Candidate, Tier, Topic};
use crate::code::{self, Tree};
use crate::exercise::Exercise;

pub(super) type Cost = i32;

const PER_TIER: Cost = 2;
const ADDED_LINE: Cost = 3;
const REMOVED_LINE: Cost = 2;
/// Added on a line that calls `input`. Such a line is seldom at fault, though editing it can mask a later slip.
const AT_INPUT: Cost = 3;
/// Taken off on the line that the report points to.
const AT_REPORTED_LINE: Cost = 1;
/// Taken off the fix for a slip that a report can name, so that the location agrees with the report.
pub(super) const KNOWN_SLIP: Cost = 5;
/// The most that is taken off for looking more like a right answer, or added for looking less like one.
const LIKENESS: Cost = 4;

/// Three tokens in a row, with each variable replaced by its role (see [`Parts`]).
type Phrase = [String; 3];

pub(super) struct Ranking {
    /// The phrases in the reference and the solutions.
    right: HashSet<Phrase>,
    reported_line: Option<u32>,
}

impl Ranking {
    pub(super) fn new(exercise: &Exercise, reported_line: Option<u32>) -> Self {
        let solutions = exercise.solutions().iter().map(|it| it.source.as_str());
        let sources = exercise.reference_source().into_iter().chain(solutions);
        let right = sources.flat_map(|it| phrases(it, &code::with_tree(it, parts))).collect();
        Self { right, reported_line }
    }

    /// Gives each candidate its cost, and puts the cheapest first.
    pub(super) fn sort(&self, source: &str, tier: Tier, candidates: &mut [Candidate]) {
        let parts = code::with_tree(source, parts);
        for candidate in candidates.iter_mut() {
            candidate.cost += PER_TIER * tier as Cost + self.cost(source, &parts, candidate);
        }
        candidates.sort_by_key(|it| it.cost);
    }

    fn cost(&self, source: &str, parts: &Parts, candidate: &Candidate) -> Cost {
        let Candidate { edit, topic, line, .. } = candidate;
        // An edit of a heading leaves out its keyword, so widen the edit to whole lines.
        let start = source[..edit.range.start].rfind('\n').map_or(0, |at| at + 1);
        let is_whole = source[start..edit.range.end].ends_with('\n') || edit.range.is_empty();
        let end = edit.range.end
            + if is_whole { 0 } else { source[edit.range.end..].find('\n').unwrap_or(0) };
        let new =
            [&source[start..edit.range.start], &edit.text, &source[edit.range.end..end]].concat();
        let [old, new] =
            [&source[start..end], &new].map(|it| it.lines().map(str::trim).collect::<Vec<_>>());
        let [removed, added] =
            [(&old, &new), (&new, &old)].map(|(these, those)| without(these, those).join("\n"));

        let [old_tokens, new_tokens] = [&removed, &added].map(|it| tokens(it).collect::<Vec<_>>());
        let different =
            |these, those| without(these, those).into_iter().collect::<BTreeSet<_>>().len() as Cost;
        let size =
            (different(&new_tokens, &old_tokens) + different(&old_tokens, &new_tokens) / 2).max(1);
        let lines = match new.len().cmp(&old.len()) {
            // The error itself shows that a line is missing.
            Ordering::Greater if *topic == Topic::UnknownName => 0,
            Ordering::Greater => ADDED_LINE,
            Ordering::Less => REMOVED_LINE,
            Ordering::Equal => 0,
        };
        let further_lines = removed.lines().skip(1).count() as Cost;
        let right = |text: &str| {
            phrases(text, parts).iter().filter(|it| self.right.contains(*it)).count() as Cost
        };
        let likeness = (right(&added) - right(&removed)).clamp(-LIKENESS, LIKENESS);
        let at_input = removed.contains("input(") && *topic != Topic::Type;
        size + lines + further_lines - likeness + AT_INPUT * Cost::from(at_input)
            - AT_REPORTED_LINE * Cost::from(self.reported_line == Some(*line))
    }
}

/// The lowest cost of an edit in this tier. Only fixes of known slips, which are in the first tier, cost less.
pub(super) fn least(tier: Tier) -> Cost {
    PER_TIER * tier as Cost + 1 - LIKENESS - AT_REPORTED_LINE
}

/// Each variable's role: a parameter at some position, a loop variable, or any other variable.
type Parts = HashMap<String, String>;

fn parts(tree: &Tree) -> Parts {
    let variables = tree.namings().into_iter().rev().filter_map(|it| {
        let part = match tree.parameters(it.scope).iter().position(|name| *name == it.name) {
            Some(place) => format!("<parameter {place}>"),
            None if code::defines(it.statement.node) => return None,
            None if it.statement.node.is_for_stmt() => "<item>".into(),
            None => "<variable>".into(),
        };
        Some((it.name.into(), part))
    });
    variables.collect()
}

fn phrases(text: &str, parts: &Parts) -> Vec<Phrase> {
    let of_line = |line: &str| {
        let words = tokens(line).map(|it| parts.get(it).map_or(it, String::as_str));
        let words: Vec<_> = ["\n"].into_iter().chain(words).chain(["\n"]).collect();
        words.windows(3).map(|three| [0, 1, 2].map(|at| three[at].to_owned())).collect::<Vec<_>>()
    };
    text.lines().flat_map(of_line).collect()
}

/// Words, operators and single other signs. The text may be only a part of a statement.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let kind = |it: char| (it.is_alphanumeric() || it == '_', "<>=!+-*/%".contains(it));
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length = match kind(first) {
            (false, false) => first.len_utf8(),
            own => rest.find(|it| kind(it) != own).unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// The multiset difference: `these` with one match removed for each item of `those`.
fn without<'a>(these: &[&'a str], those: &[&str]) -> Vec<&'a str> {
    let mut left = these.to_vec();
    for item in those {
        if let Some(at) = left.iter().position(|it| it == item) {
            left.remove(at);
        }
    }
    left
}
