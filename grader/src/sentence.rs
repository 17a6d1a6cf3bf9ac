//! The macro in which a catalogue of messages is written.

/// Turns each `name(blanks) = "text";` into a function that fills in the blanks.
macro_rules! sentences {
    ($($name:ident($($blank:ident),*) = $text:literal;)*) => {$(
        pub(crate) fn $name($($blank: impl std::fmt::Display),*) -> String {
            std::fmt::format(format_args!($text, $($blank = $blank),*))
        }
    )*};
}
pub(crate) use sentences;
