//! Finds which of a few words a program gives as its answer, among words of its own.

/// "Do not cross" and "you can't have a ticket" give no answer. Nor does "no crash", though "oh no a crash" does.
const NEGATIONS: [&str; 5] = ["not", "cannot", "dont", "cant", "wont"];
const FILLERS: [&str; 6] = ["have", "need", "a", "an", "to", "too"];

/// Each of `words` that some line gives, in the order of `words`. A line that has several gives none, since it lists
/// the choices. A question, or a word with an ending as in "stopping", counts only if nothing else does.
pub(super) fn said<'a>(words: &'a [String], output: &str) -> Vec<&'a str> {
    let output = output.to_lowercase();
    let given = |is_strict: bool| {
        let on_line = |line: &str| {
            let own = affirmed(line);
            let has = |word: &&String| {
                let word = word.to_lowercase();
                own.iter().any(|it| if is_strict { *it == word } else { it.starts_with(&word) })
            };
            let [only] = Vec::from_iter(words.iter().filter(has))[..] else { return None };
            (!is_strict || !line.trim_end().ends_with('?')).then_some(only)
        };
        let found = Vec::from_iter(output.lines().filter_map(on_line));
        Vec::from_iter(words.iter().filter(|it| found.contains(it)).map(String::as_str))
    };
    Some(given(true)).filter(|it| !it.is_empty()).unwrap_or_else(|| given(false))
}

/// The words of a line, without those that follow a negation in the same clause.
fn affirmed(line: &str) -> Vec<&str> {
    let is_apostrophe = |it: char| matches!(it, '\'' | '’');
    let mut kept = Vec::new();
    for clause in line.split([',', '.', '!', '?', ':', ';']) {
        let (mut is_denied, mut before) = (false, "");
        let words = clause.split(|it: char| !it.is_alphabetic() && !is_apostrophe(it));
        for word in words.map(|it| it.trim_matches(is_apostrophe)).filter(|it| !it.is_empty()) {
            kept.extend((!is_denied).then_some(word));
            is_denied = match word {
                "no" => !matches!(before, "oh" | "o" | "ohh"),
                _ if FILLERS.contains(&word) => is_denied && before != "no",
                _ => NEGATIONS.contains(&word) || word.ends_with("n't") || word.ends_with("n’t"),
            };
            before = word;
        }
    }
    kept
}
