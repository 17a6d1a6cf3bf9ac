//! Finds exercises and lessons in the library, by their words, topic, kind, stars and unit.

use std::collections::BTreeSet;

use serde::Deserialize;
use utoipa::IntoParams;

use super::Kind;
use super::overview::{LibraryItem, LibraryUnit};
use crate::school::content::Catalogue;
use crate::school::progress::topics;

const LONG_WORD: usize = 7;
const ENDING: usize = 3;

/// An item is found if it fits all that is given.
#[derive(Default, PartialEq, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Search {
    /// Words that all start words of its title, slug, summary, topics or task, or in its unit's title.
    pub(crate) q: Option<String>,
    pub(crate) topic: Option<String>,
    pub(crate) kind: Option<Kind>,
    pub(crate) stars: Option<u8>,
    /// Its unit's slug.
    pub(crate) unit: Option<String>,
}

impl Search {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn finds(
        &self,
        catalogue: &Catalogue,
        unit: &LibraryUnit,
        item: &LibraryItem,
    ) -> bool {
        let has_topic = |topic| item.topics.iter().any(|it| topics::key(it) == topics::key(topic));
        let has_words = |words: &str| {
            let task = catalogue.item(&item.item).and_then(|it| Some(it.exercise()?.statement()));
            let texts = [&item.title, item.item.slug(), &item.summary, &unit.title];
            let texts = [&texts.join(" "), &item.topics.join(" "), task.unwrap_or_default()];
            has_all(&texts.join(" "), words)
        };
        self.unit.as_ref().is_none_or(|slug| *slug == unit.slug)
            && self.kind.is_none_or(|kind| item.kind == Some(kind))
            && self.stars.is_none_or(|stars| item.stars == Some(stars))
            && self.topic.as_deref().is_none_or(has_topic)
            && self.q.as_deref().is_none_or(has_words)
    }

    pub(crate) fn is_in_title(&self, item: &LibraryItem) -> bool {
        self.q.as_ref().is_some_and(|words| has_all(&item.title, words))
    }

    /// Keeps the items that are found, and the units that have any. An empty search keeps all.
    pub(crate) fn narrow(&self, catalogue: &Catalogue, units: &mut Vec<LibraryUnit>) {
        units.retain_mut(|unit| {
            let mut items = std::mem::take(&mut unit.items);
            items.retain(|item| self.finds(catalogue, unit, item));
            unit.items = items;
            self.is_empty() || !unit.items.is_empty()
        });
    }
}

/// Whether each of `words` starts a word of the text. A long word's ending does not count, so "recursive" finds
/// "recursion". Nor do capitals and accents.
fn has_all(text: &str, words: &str) -> bool {
    let [text, words] = [text, words].map(|it| deunicode::deunicode(it).to_lowercase());
    words.split_whitespace().all(|word| {
        let stem = if word.len() >= LONG_WORD { &word[..word.len() - ENDING] } else { word };
        let is_inside_a_word = |at: usize| {
            text[..at].ends_with(char::is_alphanumeric) && stem.starts_with(char::is_alphanumeric)
        };
        text.match_indices(stem).any(|(at, _)| !is_inside_a_word(at))
    })
}

/// Every topic, once and in alphabetical order.
pub(crate) fn all_topics(units: &[LibraryUnit]) -> BTreeSet<String> {
    let items = units.iter().flat_map(|unit| &unit.items);
    items.flat_map(|item| &item.topics).map(|topic| topics::key(topic)).collect()
}
