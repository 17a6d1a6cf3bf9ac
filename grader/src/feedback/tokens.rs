//! Tells code from strings and comments, in source that Python may refuse to read.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Code,
    /// A character that opens or closes a string, and the plain quote that it stands for.
    Quote(char),
    /// A plain quote inside a curly-quoted string, which would end it once its quotes are plain.
    InnerQuote,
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
    let close = |closes: &dyn Fn(&char) -> bool, may_end: &dyn Fn(&[char]) -> bool| {
        let is_end = |at: usize| {
            rest[at..at + width].iter().all(closes) && may_end(&rest[at + width..limit])
        };
        let mut at = width;
        while at + width <= limit && !is_end(at) {
            at += if rest[at] == '\\' { 2 } else { 1 };
        }
        (at + width <= limit).then_some(at)
    };
    // A plain string may hold curly quotes as text, so only its own kind closes it if one does.
    let plain = (rest[0] == quote).then(|| close(&|&it| it == quote, &|_| true)).flatten();
    // An apostrophe looks like a closing quote, but more of the sentence follows it.
    let end = plain
        .or_else(|| close(&looks_like_it, &may_follow_a_string))
        .or_else(|| close(&looks_like_it, &|_| true));
    let mut parts = vec![Part::Quote(quote); width];
    parts.resize(end.unwrap_or(limit).max(width), Part::Text);
    let mut is_escaped = false;
    for (part, &character) in parts.iter_mut().zip(rest).skip(width) {
        if character == quote && width == 1 && !is_escaped {
            *part = Part::InnerQuote;
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    parts.extend(end.map_or(vec![], |_| vec![Part::Quote(quote); width]));
    parts
}

/// Whether Python could go on like this after a string.
fn may_follow_a_string(rest: &[char]) -> bool {
    const KEYWORDS: [&str; 9] = ["and", "as", "else", "for", "if", "in", "is", "not", "or"];
    let mut after_spaces = rest.iter().skip_while(|&&it| it != '\n' && it.is_whitespace());
    match after_spaces.clone().next() {
        Some(first) if first.is_alphanumeric() => {
            let word: String =
                after_spaces.by_ref().take_while(|it| it.is_alphanumeric()).collect();
            rest[0].is_whitespace() && KEYWORDS.contains(&word.as_str())
        }
        Some('!') => after_spaces.nth(1) == Some(&'='),
        Some('.') => after_spaces.nth(1).is_some_and(|it| it.is_alphabetic()),
        Some(&first) => first != '?' && as_quote(first).is_none(),
        None => true,
    }
}
