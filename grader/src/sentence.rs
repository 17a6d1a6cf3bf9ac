//! The macro in which a catalogue of messages is written, and the joining and cutting of their text.

/// Turns each `name(blanks) = "text";` into a function that fills in the blanks.
macro_rules! sentences {
    ($($name:ident($($blank:ident),*) = $text:literal;)*) => {$(
        pub(crate) fn $name($($blank: impl std::fmt::Display),*) -> String {
            std::fmt::format(format_args!($text, $($blank = $blank),*))
        }
    )*};
}
pub(crate) use sentences;

/// Joins sentences with spaces.
pub(crate) fn joined(first: String, rest: impl IntoIterator<Item = String>) -> String {
    rest.into_iter().fold(first, |message, sentence| message + " " + &sentence)
}

/// The first `most` characters of a text, followed by `mark` if it has more.
pub(crate) fn cut(text: &str, most: usize, mark: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(most) else { return text.into() };
    format!("{}{mark}", &text[..end])
}
