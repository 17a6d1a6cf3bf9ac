//! Tells code from strings and comments, in source that Python may refuse to read.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Code,
    /// A character that opens or closes a string, and the plain quote that it stands for.
    Quote(char),
    /// Inside a string or a comment.
    Text,
}

/// The plain quote that a character is, or that it looks like.
fn as_quote(character: char) -> Option<char> {
    match character {
        '\'' | '‘' | '’' | '‚' | '‛' | '′' | '´' => Some('\''),
        '"' | '“' | '”' | '„' | '‟' | '″' | '«' | '»' => Some('"'),
        _ => None,
    }
}

/// Each character of the source, with the part that it plays.
pub(super) fn classify(source: &str) -> Vec<(char, Part)> {
    let characters: Vec<char> = source.chars().collect();
    let mut parts = Vec::with_capacity(characters.len());
    while let Some(rest @ [first, ..]) = characters.get(parts.len()..) {
        if *first == '#' {
            let comment = rest.iter().take_while(|&&character| character != '\n');
            parts.extend(comment.map(|_| Part::Text));
        } else if let Some(quote) = as_quote(*first) {
            parts.extend(string(rest, quote));
        } else {
            parts.push(Part::Code);
        }
    }
    characters.into_iter().zip(parts).collect()
}

/// The parts of the string that `rest` starts with.
fn string(rest: &[char], quote: char) -> Vec<Part> {
    let looks_like_it = |character: &char| as_quote(*character) == Some(quote);
    let width = if rest.len() >= 3 && rest[..3].iter().all(looks_like_it) { 3 } else { 1 };
    let limit = match width {
        3 => rest.len(),
        _ => rest.iter().position(|&character| character == '\n').unwrap_or(rest.len()),
    };
    let close = |closes: &dyn Fn(&char) -> bool| {
        let mut at = width;
        while at + width <= limit && !rest[at..at + width].iter().all(closes) {
            at += if rest[at] == '\\' { 2 } else { 1 };
        }
        (at + width <= limit).then_some(at)
    };
    // A plain string may hold curly quotes as text, so only its own kind closes it if one does.
    let plain = (rest[0] == quote).then(|| close(&|&character| character == quote)).flatten();
    let end = plain.or_else(|| close(&looks_like_it));
    let mut parts = vec![Part::Quote(quote); width];
    parts.resize(end.unwrap_or(limit).max(width), Part::Text);
    parts.extend(end.map_or(vec![], |_| vec![Part::Quote(quote); width]));
    parts
}
