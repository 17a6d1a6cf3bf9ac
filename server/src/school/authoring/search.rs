//! Finds exercises and lessons in the library, by their words, topic, kind, stars and unit.

use std::collections::BTreeSet;

use serde::Deserialize;
use utoipa::IntoParams;

use super::Kind;
use super::overview::{LibraryItem, LibraryUnit};
use crate::school::content::Catalogue;
use crate::school::progress::topics;

/// An item is found if it fits all that is given.
#[derive(Default, PartialEq, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Search {
    /// Words that are all in its title, slug, summary, topics or task, or in its unit's title.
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
            let text = plain(&texts.join(" "));
            plain(words).split_whitespace().all(|word| text.contains(word))
        };
        self.unit.as_ref().is_none_or(|slug| *slug == unit.slug)
            && self.kind.is_none_or(|kind| item.kind == Some(kind))
            && self.stars.is_none_or(|stars| item.stars == Some(stars))
            && self.topic.as_deref().is_none_or(has_topic)
            && self.q.as_deref().is_none_or(has_words)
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

/// Without capitals, accents or curly quotes.
fn plain(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// Every topic, once and in alphabetical order.
pub(crate) fn all_topics(units: &[LibraryUnit]) -> BTreeSet<String> {
    let items = units.iter().flat_map(|unit| &unit.items);
    items.flat_map(|item| &item.topics).map(|topic| topics::key(topic)).collect()
}
