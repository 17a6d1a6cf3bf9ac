//! The secret words on a student's card.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;

use super::hashing::{self, Cost};
use crate::school::{Result, match_key};

const WORDS_PER_SECRET: usize = 3;

static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("words.txt").split_whitespace().collect());

/// The words are shown once, and only the hash is stored.
pub(crate) struct Secret {
    pub(crate) words: String,
    pub(crate) hash: String,
}

/// Hashing each secret takes a moment, so call this before opening a transaction.
pub(crate) async fn generate(count: usize) -> Result<Vec<Secret>> {
    let mut secrets = Vec::with_capacity(count);
    for _ in 0..count {
        let words =
            WORDS.sample(&mut rand::rng(), WORDS_PER_SECRET).copied().collect::<Vec<_>>().join(" ");
        secrets.push(Secret { hash: hashing::hash(match_key(&words), Cost::Words).await?, words });
    }
    Ok(secrets)
}

/// A placeholder hash for a student who has no card. It is unique, as a real hash is.
pub(crate) fn none() -> String {
    format!("none:{}", crate::store::ids::generate())
}

pub(super) async fn matches(typed: &str, hash: String) -> Result<bool> {
    hashing::matches(match_key(typed), hash).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_many_distinct_and_easy_to_type() {
        assert!(WORDS.len() >= 400, "{}", WORDS.len());
        assert_eq!(WORDS.iter().collect::<std::collections::HashSet<_>>().len(), WORDS.len());
        assert!(WORDS.iter().all(|word| word.len() <= 8 && match_key(word) == *word));
    }
}
