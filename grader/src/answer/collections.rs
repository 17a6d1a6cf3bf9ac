//! Finds the sets and lists that are printed in a text, and puts their items in order.

use std::borrow::Cow;

const MAX_DEPTH: usize = 32;

/// An open bracket, with the items read inside it so far.
struct Open {
    bracket: char,
    items: Vec<String>,
    is_dictionary: bool,
}

/// Sorts the items of each set in the text, and with `lists_too` those of each outermost list and dictionary. Text with
/// unmatched brackets is returned unchanged.
pub(super) fn sorted(text: &str, lists_too: bool) -> Cow<'_, str> {
    let has_any = text.contains('{') || lists_too && text.contains('[');
    has_any.then(|| sort(text, lists_too)).flatten().map_or(text.into(), Cow::Owned)
}

fn sort(text: &str, lists_too: bool) -> Option<String> {
    let (mut around, mut piece) = (Vec::<(Open, String)>::new(), String::new());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, around.last_mut()) {
            ('{' | '[', _) | ('(', Some(_)) => {
                let open = Open { bracket: character, items: Vec::new(), is_dictionary: false };
                around.push((open, std::mem::take(&mut piece)));
                (around.len() <= MAX_DEPTH).then_some(())?;
            }
            ('}' | ']' | ')', Some(_)) => {
                let (mut open, before) = around.pop()?;
                open.items.push(piece);
                let is_in_a_list = around.iter().any(|(outer, _)| outer.bracket == '[');
                if open.is_set() || lists_too && open.bracket != '(' && !is_in_a_list {
                    open.items.sort_by_cached_key(|item| item.to_lowercase());
                }
                piece = format!("{before}{}{}{character}", open.bracket, open.items.join(", "));
            }
            (',', Some((open, _))) if characters.next_if_eq(&' ').is_some() => {
                open.items.push(std::mem::take(&mut piece));
            }
            ('\'' | '"', Some(_)) if !piece.ends_with(char::is_alphanumeric) => {
                piece.push(character);
                piece += &rest_of_string(&mut characters, character)?;
            }
            (_, open) => {
                open.into_iter().for_each(|(open, _)| open.is_dictionary |= character == ':');
                piece.push(character);
            }
        }
    }
    around.is_empty().then_some(piece)
}

/// Reads up to and including the closing quote.
fn rest_of_string(characters: &mut impl Iterator<Item = char>, quote: char) -> Option<String> {
    let mut rest = String::new();
    loop {
        let character = characters.next()?;
        rest.push(character);
        match character {
            '\\' => rest.extend(characters.next()),
            _ if character == quote => return Some(rest),
            _ => {}
        }
    }
}

impl Open {
    /// Whether Python could have printed this for a set. Bare words in braces are the program's own formatting.
    fn is_set(&self) -> bool {
        let is_word = |item: &String| {
            item.chars().all(char::is_alphabetic) && !["True", "False", "None"].contains(&&**item)
        };
        let distinct: std::collections::HashSet<_> = self.items.iter().collect();
        self.bracket == '{'
            && !self.is_dictionary
            && distinct.len() == self.items.len()
            && !self.items.iter().any(is_word)
    }
}

#[cfg(test)]
mod tests {
    use super::sorted;

    #[test]
    fn sets_are_sorted_wherever_they_stand_and_lists_only_when_asked() {
        for (text, as_sets, with_lists) in [
            ("It's {8, 0} (so)", "It's {0, 8} (so)", "It's {0, 8} (so)"),
            (
                "{'b': {2, 1}, 'a': [2, 1]}",
                "{'b': {1, 2}, 'a': [2, 1]}",
                "{'a': [1, 2], 'b': {1, 2}}",
            ),
            (r"{'b, }', 'a:\''}", r"{'a:\'', 'b, }'}", r"{'a:\'', 'b, }'}"),
            ("[[2, 1], (1, 0)]", "[[2, 1], (1, 0)]", "[(1, 0), [2, 1]]"),
            ("{2, 1, 2} {b, a}", "{2, 1, 2} {b, a}", "{1, 2, 2} {a, b}"),
            ("{2, 1", "{2, 1", "{2, 1"),
        ] {
            assert_eq!([sorted(text, false), sorted(text, true)], [as_sets, with_lists]);
        }
    }
}
