//! The answer that a test case produces, and how two answers are compared.

mod collections;
mod drawing;
mod messages;
pub(crate) mod numbers;
mod placement;
mod precision;
mod raster;
mod svg;
mod text;
mod ties;
mod values;

use pegboard_sandbox::{Exception, Value};

pub(crate) use self::drawing::Drawing;
pub(crate) use self::precision::Precision;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Value(Value),
    /// Printed text, without trailing spaces or trailing empty lines.
    Printed(String),
    /// An exception: the name of its class, and the names of the base classes that it also matches.
    Raised(String, Vec<String>),
    Written(Written),
    Script(Vec<Statement>),
    Drawing(Drawing),
    /// A game that the exercise's player script accepted.
    Accepted,
}

/// What a program printed, and the contents of the files that the exercise compares.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Written {
    /// `None` where printing is no part of the answer.
    pub(crate) printed: Option<Box<Answer>>,
    /// Each file's name and text. The text is `None` if the file does not exist.
    pub(crate) files: Vec<(String, Option<String>)>,
}

impl Written {
    /// The output and the files as one text, with each file under its name.
    pub(crate) fn text(&self) -> String {
        let printed = self.printed.as_ref().and_then(|it| it.to_plain()).map(|it| it.as_input());
        let files = self.files.iter();
        let files = files.filter_map(|(name, text)| Some(format!("{name}:\n{}", text.as_ref()?)));
        printed.into_iter().filter(|it| !it.is_empty()).chain(files).collect::<Vec<_>>().join("\n")
    }
}

/// What one statement of a script did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub(crate) source: String,
    /// `None` where printing is no part of the answer.
    pub(crate) printed: Option<String>,
    /// A value or an exception.
    pub(crate) result: Answer,
}

impl Answer {
    pub(crate) const NONE: Self = Self::Value(Value::None);

    pub(crate) fn raised(error: &Exception) -> Self {
        Self::Raised(error.kind.clone(), error.bases.clone())
    }

    /// A script's statements. Any other answer has none.
    pub(crate) fn statements(&self) -> &[Statement] {
        if let Self::Script(statements) = self { statements } else { &[] }
    }

    /// The answer without the files that the program wrote.
    pub(crate) fn printed_part(&self) -> &Self {
        let Self::Written(Written { printed: Some(printed), .. }) = self else { return self };
        printed
    }

    /// The answer as the plain value that is passed to a checker.
    pub(crate) fn to_plain(&self) -> Option<Value> {
        match self {
            Self::Value(value) if value.is_plain() => Some(value.clone()),
            Self::Printed(text) => Some(Value::text(text)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    No,
    /// Right, but with a float such as `4.0` where a whole number belongs.
    WholeFloat,
    Yes,
}

impl Match {
    fn when(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }

    fn worst(mut matches: impl Iterator<Item = Self>) -> Self {
        let so_far = |worst: Self, next| (next != Self::No).then(|| worst.min(next));
        matches.try_fold(Self::Yes, so_far).unwrap_or(Self::No)
    }
}

/// The differences between answers that an exercise tolerates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) precision: Precision,
    pub(crate) ignores_case: bool,
    pub(crate) ignores_spacing: bool,
    pub(crate) ignores_punctuation: bool,
    pub(crate) ignores_order: bool,
    pub(crate) ignores_placement: bool,
}

impl Comparison {
    pub(crate) fn answers(self, expected: &Answer, got: &Answer) -> Match {
        match (expected, got) {
            (Answer::Value(expected), Answer::Value(got)) => self.values(expected, got),
            (Answer::Printed(expected), Answer::Printed(got)) => {
                Match::when(self.first_line(expected, got).is_none())
            }
            (Answer::Script(expected), Answer::Script(got)) if expected.len() == got.len() => {
                Match::worst(expected.iter().zip(got).map(|(e, g)| self.statements(e, g)))
            }
            (Answer::Drawing(expected), Answer::Drawing(got)) => {
                Match::when(expected.is_drawn_by(got, self.ignores_placement))
            }
            (Answer::Raised(expected, _), Answer::Raised(got, bases)) => {
                Match::when(got == expected || bases.contains(expected))
            }
            (Answer::Written(expected), Answer::Written(got)) => {
                let files = Match::when(self.first_file(expected, got).is_none());
                files.min(self.printed_parts(expected, got))
            }
            _ => Match::when(expected == got),
        }
    }

    pub(crate) fn printed_parts(self, expected: &Written, got: &Written) -> Match {
        let both = expected.printed.as_ref().zip(got.printed.as_ref());
        both.map_or(Match::Yes, |(expected, got)| self.answers(expected, got))
    }

    /// The index of the first file that differs.
    pub(crate) fn first_file(self, expected: &Written, got: &Written) -> Option<usize> {
        expected.files.iter().zip(&got.files).position(|((_, expected), (_, got))| {
            match (expected, got) {
                (Some(expected), Some(got)) => self.first_line(expected, got).is_some(),
                _ => expected != got,
            }
        })
    }

    /// The index of the first expected statement that differs, or was not reached.
    pub(crate) fn first_statement(
        self,
        expected: &[Statement],
        got: &[Statement],
    ) -> Option<usize> {
        (0..expected.len()).find(|&at| {
            got.get(at).is_none_or(|got| self.statements(&expected[at], got) == Match::No)
        })
    }

    fn statements(self, expected: &Statement, got: &Statement) -> Match {
        let printed = expected.printed.as_ref().zip(got.printed.as_ref());
        let prints_alike = printed.is_none_or(|(e, g)| self.first_line(e, g).is_none());
        Match::when(prints_alike).min(self.answers(&expected.result, &got.result))
    }
}
