//! Pairs the quotes of pasted text, to tell code from strings and comments. Ruff cannot, since a string in
//! curly quotes is not Python.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Code,
    /// A character that opens or closes a string, and the plain quote that it stands for.
    Quote(char),
    /// A plain quote inside a curly-quoted string. It would end the string if the curly quotes were made plain.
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

/// Each character of the source, with its role.
pub(super) fn classify(source: &str) -> Vec<(char, Role)> {
    let characters: Vec<char> = source.chars().collect();
    let mut roles = Vec::with_capacity(characters.len());
    while let Some(rest @ [first, ..]) = characters.get(roles.len()..) {
        if *first == '#' {
            let comment = rest.iter().take_while(|&&character| character != '\n');
            roles.extend(comment.map(|_| Role::Text));
        } else if let Some(quote) = as_quote(*first) {
            roles.extend(string(rest, quote));
        } else {
            roles.push(Role::Code);
        }
    }
    characters.into_iter().zip(roles).collect()
}

/// The role of each character of the string that `rest` starts with.
fn string(rest: &[char], quote: char) -> Vec<Role> {
    let is_triple = rest.len() >= 3 && rest[..3].iter().all(|&it| as_quote(it) == Some(quote));
    let (width, limit) = match rest.iter().position(|&character| character == '\n') {
        _ if is_triple => (3, rest.len()),
        line_end => (1, line_end.unwrap_or(rest.len())),
    };
    let end = closing_quote(&rest[..limit], quote, width);
    let mut roles = vec![Role::Quote(quote); width];
    roles.resize(end.unwrap_or(limit).max(width), Role::Text);
    let mut is_escaped = false;
    for (role, &character) in roles.iter_mut().zip(rest).skip(width) {
        if character == quote && width == 1 && !is_escaped {
            *role = Role::InnerQuote;
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    roles.extend(end.map_or(vec![], |_| vec![Role::Quote(quote); width]));
    roles
}

/// Where the string that `text` starts with is closed. Its quotes are `width` characters long.
fn closing_quote(text: &[char], quote: char, width: usize) -> Option<usize> {
    let find = |closes: &dyn Fn(&char) -> bool, may_end: &dyn Fn(&[char]) -> bool| {
        let is_end =
            |at: usize| text[at..at + width].iter().all(closes) && may_end(&text[at + width..]);
        let mut at = width;
        while at + width <= text.len() && !is_end(at) {
            at += if text[at] == '\\' { 2 } else { 1 };
        }
        (at + width <= text.len()).then_some(at)
    };
    let looks_like_it = |character: &char| as_quote(*character) == Some(quote);
    // A string that opens with a plain quote may hold curly ones as text, so try plain ones first.
    let plain = (text[0] == quote).then(|| find(&|&it| it == quote, &|_| true)).flatten();
    // An apostrophe looks like a closing quote, but more of the sentence follows it.
    plain
        .or_else(|| find(&looks_like_it, &may_follow_a_string))
        .or_else(|| find(&looks_like_it, &|_| true))
}

/// Whether this text could follow a string in valid Python.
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
