//! A piece of Python that gives a value, with what is needed to put it inside another.

/// What a value can be when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// An integer, or true or false.
    Whole,
    /// Any number, so perhaps a fraction.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Choice,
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

#[derive(Clone, Debug)]
pub(super) struct Code {
    pub text: String,
    pub binding: Binding,
    pub kind: Kind,
}

impl Code {
    pub fn new(text: impl Into<String>, binding: Binding, kind: Kind) -> Self {
        Self { text: text.into(), binding, kind }
    }

    pub fn atom(text: impl Into<String>, kind: Kind) -> Self {
        Self::new(text, Binding::Atom, kind)
    }

    pub fn call(function: &str, arguments: &[&Code], kind: Kind) -> Self {
        let arguments: Vec<&str> = arguments.iter().map(|code| code.text.as_str()).collect();
        Self::atom(format!("{function}({})", arguments.join(", ")), kind)
    }

    /// A string literal. Every JSON string is also a Python string with the same meaning.
    pub fn quoted(text: &str) -> Self {
        let mut literal = String::new();
        for character in serde_json::Value::from(text).to_string().chars() {
            match character {
                // Some editors break lines at these, which would part lines from their blocks.
                '\u{85}' | '\u{2028}' | '\u{2029}' => {
                    literal += &format!("\\u{:04x}", character as u32)
                }
                _ => literal.push(character),
            }
        }
        Self::atom(literal, Kind::Text)
    }

    /// `self`, an operator and `right`, with brackets only where Python needs them.
    pub fn operate(&self, operator: &str, right: &Code, binding: Binding, kind: Kind) -> Self {
        let (left, right) = match binding {
            // Python would chain comparisons, and a tower of powers is easier to read in brackets.
            Binding::Comparison | Binding::Power => (self.above(binding), right.above(binding)),
            _ => (self.beside(binding), right.above(binding)),
        };
        Self::new(format!("{left} {operator} {right}"), binding, kind)
    }

    pub fn compare(&self, operator: &str, right: &Code) -> Self {
        self.operate(operator, right, Binding::Comparison, Kind::Whole)
    }

    /// Brackets round a comparison are not needed after `not`, but a beginner misreads it without.
    pub fn negated(&self) -> Self {
        Self::new(format!("not {}", self.above(Binding::Comparison)), Binding::Not, Kind::Whole)
    }

    /// The text, in brackets unless it binds more tightly than `binding`.
    pub fn above(&self, binding: Binding) -> String {
        if self.binding > binding { self.text.clone() } else { format!("({})", self.text) }
    }

    fn beside(&self, binding: Binding) -> String {
        if self.binding == binding { self.text.clone() } else { self.above(binding) }
    }

    /// This number without its fraction, for where Python takes only an integer.
    pub fn whole(self) -> Self {
        if self.kind == Kind::Whole { self } else { Self::call("int", &[&self], Kind::Whole) }
    }

    /// The value, when this is a small integer written out.
    pub fn literal(&self) -> Option<i64> {
        self.text.parse::<i32>().ok().map(i64::from)
    }
}
