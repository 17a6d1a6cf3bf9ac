//! People's names as they are typed, turned into "Given Family".

use unicode_normalization::UnicodeNormalization;

use super::refusal::Fault;

pub(super) const MAX_NAME_CHARS: usize = 100;

/// One spelling for text that looks the same: composed accents, single spaces, plain apostrophes.
pub(super) fn tidy(text: &str) -> String {
    let plain: String = text
        .chars()
        .filter(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'))
        .filter(|c| !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}'))
        .map(|c| match c {
            '‘' | '’' => '\'',
            '\u{2010}'..='\u{2013}' => '-',
            other => other,
        })
        .nfc()
        .collect();
    let padding = |c: char| c == '\0' || c.is_whitespace();
    plain.trim_matches(padding).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Given and family name from one cell. A comma means that the family name came first; without
/// one, nothing says where to split, so all of it counts as given.
pub(super) fn whole(cell: &str) -> (String, String) {
    let cell = bare(cell);
    let parts = cell.split(',').map(str::trim).filter(|part| !part.is_empty() && !is_absent(part));
    let (suffixes, parts): (Vec<_>, Vec<_>) = parts.partition(|part| is_suffix(part));
    match parts[..] {
        [family, given] => (given.to_owned(), [vec![family], suffixes].concat().join(" ")),
        [only] if suffixes.is_empty() => (only.to_owned(), String::new()),
        _ => (cell.to_owned(), String::new()),
    }
}

/// A name without its bullet, trailing separator, e-mail address or namesake number.
pub(super) fn bare(cell: &str) -> &str {
    without_number(without_address(without_bullet(cell).trim_end_matches([',', ';', ' '])))
}

/// Given and family name from one cell written as `OKAFOR Ada` or `Okafor Ada`.
pub(super) fn family_first(cell: &str) -> (String, String) {
    if cell.contains(',') {
        return whole(cell);
    }
    let words: Vec<_> = without_bullet(cell).split(' ').collect();
    let capitals = words.iter().take_while(|word| is_in_capitals(word)).count();
    let family = if (1..words.len()).contains(&capitals) { capitals } else { 1 };
    (words[family..].join(" "), words[..family].join(" "))
}

/// Whether a name follows the French custom of `OKAFOR Ada`.
pub(super) fn starts_in_capitals(cell: &str) -> bool {
    let cell = without_bullet(cell);
    let first = cell.split(' ').next().is_some_and(is_in_capitals);
    first && cell.split(' ').next_back().is_some_and(|last| last.chars().any(char::is_lowercase))
}

fn is_in_capitals(word: &str) -> bool {
    word.chars().filter(|c| c.is_uppercase()).count() > 1 && !word.chars().any(char::is_lowercase)
}

/// Drops the `1.`, `2)` or `•` of a list pasted from a document.
pub(super) fn without_bullet(cell: &str) -> &str {
    let Some((first, rest)) = cell.split_once(' ') else { return cell };
    let number = first.strip_suffix(['.', ')']).unwrap_or_default();
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    if is_number || matches!(first, "-" | "*" | "•" | "·" | "◦") { rest } else { cell }
}

/// Drops the number that Pegboard puts after a namesake, as in `Sam Lee (2)`.
pub fn without_number(cell: &str) -> &str {
    match cell.trim_end().strip_suffix(')').and_then(|cell| cell.rsplit_once('(')) {
        Some((name, number)) if number.trim().parse::<u16>().is_ok() => name.trim_end(),
        _ => cell,
    }
}

/// Whether a cell is the filler for a missing name, where a system insists on two names.
pub(super) fn is_absent(cell: &str) -> bool {
    matches!(cell, "." | "-" | "_")
}

/// Excel writes a `?` for each letter that the encoding of a CSV lacks.
pub fn has_lost_letters(name: &str) -> bool {
    name.contains('?')
}

/// Drops the address from a mail program's `Ada Okafor <ada@school.example>`.
fn without_address(cell: &str) -> &str {
    match cell.strip_suffix('>').and_then(|cell| cell.rsplit_once(" <")) {
        Some((name, address)) if is_email(address) => name,
        _ => cell,
    }
}

pub(super) fn is_suffix(part: &str) -> bool {
    matches!(part.trim_end_matches('.'), "Jr" | "Sr" | "II" | "III" | "IV")
}

pub(super) fn is_email(cell: &str) -> bool {
    let halves = cell.split_once('@');
    !cell.contains(' ') && halves.is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

pub(super) fn check(cell: &str) -> Result<(), Fault> {
    let is_spreadsheet_error =
        cell.starts_with('#') && (cell.ends_with(['!', '?']) || cell == "#N/A");
    if cell.chars().any(|c| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        Err(Fault::Unreadable)
    } else if cell.chars().count() > MAX_NAME_CHARS {
        Err(Fault::TooLong)
    } else if !cell.chars().any(char::is_alphabetic) || is_email(cell) || is_spreadsheet_error {
        Err(Fault::NotAName(cell.to_owned()))
    } else {
        Ok(())
    }
}
