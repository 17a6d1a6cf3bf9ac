//! Gives each variable a Python name that is close to the student's and clashes with nothing.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::code::has_word;

/// Python's keywords, and every name that a translation itself uses.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return try \
    while with yield \
    Fraction abs all count_from divide divmod input int is_prime isinstance len math max min print \
    random range round show sorted square_root str";

#[derive(Default)]
pub(crate) struct Names {
    by_id: BTreeMap<String, String>,
    taken: BTreeSet<String>,
}

impl Names {
    /// The Python name of the variable with this id, which the student calls `name`.
    pub fn python(&mut self, id: &str, name: &str) -> String {
        if let Some(known) = self.by_id.get(id) {
            return known.clone();
        }
        let stem = identifier(name);
        let mut python = stem.clone();
        let mut copy = 1;
        while !self.taken.insert(python.clone()) {
            copy += 1;
            python = format!("{stem}_{copy}");
        }
        self.by_id.insert(id.to_owned(), python.clone());
        python
    }
}

fn identifier(name: &str) -> String {
    // Python compares names in NFKC form, so two spellings with the same form are one name.
    let normal: String = name.nfkc().collect();
    let words: Vec<&str> =
        normal.split(|c| !fits_in_a_name(c)).filter(|word| !word.is_empty()).collect();
    let joined = words.join("_");
    match joined.chars().next() {
        None => "variable".to_owned(),
        Some(first) if first.is_ascii_digit() || is_combining_mark(first) => format!("my_{joined}"),
        Some(_) if has_word(RESERVED, &joined) => format!("my_{joined}"),
        Some(_) => joined,
    }
}

/// Rust's `is_alphabetic` accepts characters that Python forbids in a name, so only ranges where they agree are used.
fn fits_in_a_name(character: char) -> bool {
    match character {
        // Latin, Greek, Cyrillic and Armenian have a few signs among their letters.
        'À'..='ɏ' | 'Ḁ'..='ỿ' | 'Ά'..='ֆ' => character.is_alphabetic(),
        // Hebrew, Arabic, Devanagari and Thai.
        '\u{5d0}'..='\u{5ea}' | '\u{620}'..='\u{64a}' | '\u{901}'..='\u{94d}' => true,
        '\u{e01}'..='\u{e3a}' | '\u{e40}'..='\u{e4e}' => true,
        // Japanese, Chinese and Korean.
        'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' | '\u{4e00}'..='\u{9fff}' | '가'..='힣' => true,
        _ => character.is_ascii_alphanumeric(),
    }
}
