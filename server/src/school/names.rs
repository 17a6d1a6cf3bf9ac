//! Names and class codes, as people really type them.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;

use super::{Error, Result};
use crate::limits;

/// No vowels, so that a code spells nothing, and no characters that look alike on a projector.
const CODE_CHARACTERS: &[u8] = b"CDFHJKMNPRTVWX3479";
const CODE_LENGTH: usize = 7;

pub(crate) fn new_class_code() -> String {
    let mut random = rand::rng();
    (0..CODE_LENGTH)
        .filter_map(|_| CODE_CHARACTERS.choose(&mut random))
        .map(|&byte| char::from(byte))
        .collect()
}

/// A typed class code as it is stored.
pub(super) fn class_code(typed: &str) -> String {
    // A child may type the whole link from the card, which ends in the code.
    let last = typed.rsplit('/').map(match_key).find(|part| !part.is_empty());
    last.unwrap_or_default().to_ascii_uppercase()
}

/// Strips case, spaces, accents and punctuation from a text, for comparing names.
pub(crate) fn match_key(text: &str) -> String {
    // Upper-case first, so that ß becomes ss and a final ς becomes σ.
    let folded = text.nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    let mut key = String::new();
    for letter in folded.filter(|&it| !is_accent(it)).nfc().filter(|it| it.is_alphanumeric()) {
        // Only Latin letters such as ø and ł are respelt: in ASCII, 李伟 and 李薇 would be one name.
        match deunicode::deunicode_char(letter).filter(|_| letter < '\u{2b0}') {
            Some(plain) => key += &plain.to_ascii_lowercase(),
            None => key.push(letter),
        }
    }
    if key.is_empty() { text.split_whitespace().collect() } else { key }
}

/// Whether two names have the same words, in any order.
pub(super) fn are_same(one: &str, other: &str) -> bool {
    let words = |name: &str| name.split_whitespace().map(match_key).collect::<BTreeSet<_>>();
    match_key(one) == match_key(other) || words(one) == words(other)
}

/// Marks that people leave out as they type: accents and apostrophes, and Hebrew and Arabic vowels.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{2b0}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}')
}

/// A name on one line, with single spaces.
pub(crate) fn clean_name(typed: &str) -> Result<String> {
    let parts = typed.split(|it: char| it.is_whitespace() || it.is_control() || it == '\u{feff}');
    let name: String =
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ").nfc().collect();
    match name.chars().count() {
        0 => Err(Error::invalid("Type a name.")),
        1..=limits::NAME_CHARS => Ok(name),
        _ => Err(Error::Invalid(format!(
            "A name can have at most {} characters.",
            limits::NAME_CHARS
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_match() {
        let alike = [
            ("Zoë O’Brien", " zoe  o'brien"),
            ("Zoe\u{308} O\u{2bc}Brien", "ZOE OBRIEN"),
            ("Zoë O´Brien", "zoë o`brien"),
            ("Anne-Marie Groß", "anne marie gross"),
            ("Łukasz Søndergaard", "lukasz sondergaard"),
            ("İpek Yıldız", "ipek yildiz"),
            ("Nguyễn Đức", "nguyen duc"),
            ("Νίκος", "ΝΙΚΟΣ"),
            ("Алёна", "алена"),
            ("مُحَمَّد", "محمد"),
            ("李 明", "李明"),
            ("Ａｄａ", "ada"),
        ];
        for (stored, typed) in alike {
            assert_eq!(match_key(stored), match_key(typed), "{stored}");
        }
    }

    #[test]
    fn different_names_stay_different() {
        for (one, other) in [
            ("Ada", "Adam"),
            ("李伟", "李薇"),
            ("राम", "रमा"),
            ("けんと", "げんと"),
            ("Sam 1", "Sam 2"),
            ("?", "!"),
        ] {
            assert_ne!(match_key(one), match_key(other));
        }
    }

    #[test]
    fn a_new_code_is_found_again_when_typed_loosely() {
        let code = new_class_code();
        assert_eq!(class_code(&format!(" {}-{} ", code[..3].to_lowercase(), &code[3..])), code);
    }

    #[test]
    fn a_name_loses_stray_space_and_control_characters() {
        assert_eq!(clean_name("\u{feff} Ada\u{a0}\0\n King ").unwrap(), "Ada King");
        assert!(clean_name(" \t").is_err());
        assert!(clean_name(&"a".repeat(limits::NAME_CHARS + 1)).is_err());
    }
}
