//! A Python expression as text, with its precedence and its type.

/// What a value can be when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// An integer, or true or false.
    Whole,
    /// Any number, including a fraction.
    Number,
    Text,
    Mixed,
}

impl Kind {
    /// The narrowest kind that covers both.
    pub fn or(self, other: Self) -> Self {
        match (self.is_number(), other.is_number()) {
            (true, true) => self.max(other),
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Number)
    }
}

/// How tightly Python binds an operator, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

#[derive(Debug)]
pub(super) struct Expr {
    pub text: String,
    pub precedence: Precedence,
    pub kind: Kind,
}

impl Expr {
    pub fn new(text: impl Into<String>, precedence: Precedence, kind: Kind) -> Self {
        Self { text: text.into(), precedence, kind }
    }

    pub fn atom(text: impl Into<String>, kind: Kind) -> Self {
        Self::new(text, Precedence::Atom, kind)
    }

    pub fn call(function: &str, arguments: &[&Expr], kind: Kind) -> Self {
        let arguments: Vec<&str> =
            arguments.iter().map(|argument| argument.text.as_str()).collect();
        Self::atom(format!("{function}({})", arguments.join(", ")), kind)
    }

    /// A string literal. Every JSON string is also a Python string with the same meaning.
    pub fn quoted(text: &str) -> Self {
        let mut literal = serde_json::Value::from(text).to_string();
        // Some editors break lines at these, so line numbers would not match the blocks.
        for character in ['\u{85}', '\u{2028}', '\u{2029}'] {
            literal = literal.replace(character, &format!("\\u{:04x}", character as u32));
        }
        Self::atom(literal, Kind::Text)
    }

    /// `self`, an operator and `right`, with brackets only where Python needs them.
    pub fn operate(
        &self,
        operator: &str,
        right: &Expr,
        precedence: Precedence,
        kind: Kind,
    ) -> Self {
        // Python would chain comparisons, and a tower of powers is easier to read in brackets.
        let goes_on = self.precedence == precedence
            && !matches!(precedence, Precedence::Comparison | Precedence::Power);
        let left = if goes_on { self.text.clone() } else { self.operand(precedence) };
        Self::new(format!("{left} {operator} {}", right.operand(precedence)), precedence, kind)
    }

    pub fn compare(&self, operator: &str, right: &Expr) -> Self {
        self.operate(operator, right, Precedence::Comparison, Kind::Whole)
    }

    /// Python needs no brackets round a comparison after `not`, but beginners misread it without them.
    pub fn negated(&self) -> Self {
        let text = format!("not {}", self.operand(Precedence::Comparison));
        Self::new(text, Precedence::Not, Kind::Whole)
    }

    /// The text, in brackets unless it binds more tightly than `precedence`.
    pub fn operand(&self, precedence: Precedence) -> String {
        if self.precedence > precedence { self.text.clone() } else { format!("({})", self.text) }
    }

    /// Wraps the number in `int(…)` unless it is already whole.
    pub fn whole(self) -> Self {
        if self.kind == Kind::Whole { self } else { Self::call("int", &[&self], Kind::Whole) }
    }

    /// The value, if the expression is a small integer literal.
    pub fn literal(&self) -> Option<i64> {
        self.text.parse::<i32>().ok().map(i64::from)
    }
}
