//! The form of a catalogue of sentences.

/// Turns each `name(blanks) = "text";` into a function that fills in the blanks.
macro_rules! sentences {
    ($($name:ident($($blank:ident),*) = $text:literal;)*) => {$(
        pub(crate) fn $name($($blank: impl std::fmt::Display),*) -> String {
            std::fmt::format(format_args!($text, $($blank = $blank),*))
        }
    )*};
}
