//! What a case comes to, and whether two such answers are the same.

mod drawing;
pub(crate) mod numbers;
mod raster;
mod svg;
mod text;
mod values;

use pegboard_sandbox::Value;

pub(crate) use self::drawing::{Drawing, Flaw};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Value(Value),
    /// Lines, without spaces at their ends or empty lines at the end.
    Printed(String),
    /// An exception, by the name of its class.
    Raised(String),
    Script(Vec<Statement>),
    Drawing(Drawing),
    /// A game that its player accepted.
    Accepted,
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

    /// As a checker is given it.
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

/// What an exercise lets pass. The default is nothing but the very answer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) tolerance: Option<f64>,
    pub(crate) ignores_case: bool,
    pub(crate) ignores_spacing: bool,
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
                Match::when(expected.is_drawn_by(got))
            }
            _ => Match::when(expected == got),
        }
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
