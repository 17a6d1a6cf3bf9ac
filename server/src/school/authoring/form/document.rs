//! Changes to a TOML document that leave its comments where they belong.

use toml_edit::{Array, Item, RawString, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// An array longer than this is written with one value on each line.
const LINE_BYTES: usize = 80;

/// `None` removes the key.
pub(in super::super) fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, new.into())),
        (_, None) => drop(table.remove(key)),
    }
}

/// A value of an array, with the comments above it and beside it.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) value: Value,
    above: Vec<String>,
    beside: Option<String>,
}

impl Entry {
    /// The new entry takes the comments of `old`.
    pub(super) fn new(value: Value, old: Option<&Self>) -> Self {
        let (above, beside) =
            old.map(|it| (it.above.clone(), it.beside.clone())).unwrap_or_default();
        Self { value, above, beside }
    }

    pub(super) fn all(array: Option<&Item>) -> Vec<Self> {
        let Some(array) = array.and_then(Item::as_array) else { return Vec::new() };
        let raw =
            |it: Option<&RawString>| it.and_then(RawString::as_str).unwrap_or_default().to_owned();
        let comment =
            |line: &str| Some(line.trim()).filter(|it| it.starts_with('#')).map(str::to_owned);
        // toml_edit stores the comment beside a value as part of whatever follows that value.
        let gaps =
            array.iter().map(|it| raw(it.decor().prefix())).chain([raw(Some(array.trailing()))]);
        let gaps: Vec<_> = gaps.collect();
        let entries = array.iter().enumerate().map(|(at, value)| Self {
            above: gaps[at].lines().skip(usize::from(at > 0)).filter_map(comment).collect(),
            beside: (raw(value.decor().suffix()) + &gaps[at + 1]).lines().next().and_then(comment),
            value: value.clone().decorated("", ""),
        });
        entries.collect()
    }
}

/// With no entries, the key is removed.
pub(super) fn set_entries(table: &mut dyn TableLike, key: &str, entries: &[Entry]) {
    let texts = |all: &[Entry]| all.iter().map(|it| it.value.to_string()).collect::<Vec<_>>();
    if texts(entries) == texts(&Entry::all(table.get(key))) {
        return;
    }
    let line = texts(entries).join(", ");
    let is_plain = entries.iter().all(|it| it.above.is_empty() && it.beside.is_none());
    let mut array: Array = entries.iter().map(|it| it.value.clone()).collect();
    array.fmt();
    if !is_plain || line.len() > LINE_BYTES || entries.len() > 1 && line.contains('\n') {
        let mut beside = String::new();
        for (value, entry) in array.iter_mut().zip(entries) {
            let above: String = entry.above.iter().map(|it| format!("\n  {it}")).collect();
            value.decor_mut().set_prefix(format!("{beside}{above}\n  "));
            beside = entry.beside.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
        }
        array.set_trailing(beside + "\n");
        array.set_trailing_comma(true);
    }
    set(table, key, (!entries.is_empty()).then(|| array.into()));
}

/// Sets an array of strings. A string that was already there keeps its comments and its quoting.
pub(in super::super) fn set_texts(table: &mut dyn TableLike, key: &str, texts: &[impl AsRef<str>]) {
    let old = Entry::all(table.get(key));
    let entry = |text: &str| {
        let same = old.iter().find(|it| it.value.as_str() == Some(text));
        same.cloned().unwrap_or_else(|| Entry::new(text.into(), None))
    };
    set_entries(table, key, &Vec::from_iter(texts.iter().map(|it| entry(it.as_ref()))));
}

/// Appends to `new` each comment of `old` that it has lost, such as one whose key or case was removed.
pub(in super::super) fn with_comments_of(old: &str, mut new: String) -> String {
    let mut lost = comments(old);
    for kept in comments(&new) {
        if let Some(at) = lost.iter().position(|it| *it == kept) {
            lost.remove(at);
        }
    }
    for comment in lost {
        new.extend([if new.ends_with('\n') { "" } else { "\n" }, &comment, "\n"]);
    }
    new
}

pub(super) fn comments(text: &str) -> Vec<String> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|it| text[it.span().start()..it.span().end()].trim_end().to_owned()).collect()
}
