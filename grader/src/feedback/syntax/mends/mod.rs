//! Tries common fixes on a statement, and reports the first one that lets it parse.

mod headings;
mod signs;
mod words;

use super::statement::{Statement, after};
use super::{CURRENCIES, Cause, messages};
use crate::code::Change;

const MAX_MENDS: usize = 40;

/// A change to the source, and the message to show if it fixes the error.
struct Mend {
    changes: Vec<Change>,
    message: String,
}

impl Mend {
    fn new(changes: impl IntoIterator<Item = Change>, message: String) -> Self {
        Self { changes: changes.into_iter().collect(), message }
    }
}

/// Several mends can often fix one line, so the most specific come first.
const FINDERS: [fn(&Statement) -> Vec<Mend>; 13] = [
    signs::prices,
    words::unquoted_text,
    words::other_languages,
    words::misspelt_keywords,
    words::impossible_names,
    headings::branches,
    headings::definitions,
    headings::colons,
    signs::equals,
    signs::call_brackets,
    signs::missing_values,
    signs::missing_signs,
    headings::one_liners,
];

pub(super) fn cause(statement: &Statement) -> Option<Cause> {
    let line = statement.line;
    if let Some(message) = headings::loop_without_in(statement) {
        return Some((line, message));
    }
    let mut mends: Vec<_> = FINDERS.iter().flat_map(|find| find(statement)).collect();
    mends.retain(|it| !it.changes.is_empty());
    mends.truncate(MAX_MENDS);
    // A heading with one slip often lacks its colon too.
    let with_colon = |it: &&Mend| {
        let colon = after(statement.last(), ":");
        statement.is_heading() && statement.is_mended_by(&[&it.changes[..], &[colon]].concat())
    };
    let found = mends.iter().find(|it| statement.is_mended_by(&it.changes));
    let message = found.or_else(|| mends.iter().find(with_colon)).map(|it| it.message.clone());
    let stray = statement.tokens.iter().find(|it| it.text == "?" || CURRENCIES.contains(&it.text));
    let message = message.or_else(|| Some(messages::stray_character(stray?.line, stray?.text)));
    Some((line, message?))
}
