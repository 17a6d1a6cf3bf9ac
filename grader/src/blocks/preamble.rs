//! The imports and small functions that go above a program, each only when a block needs it.

/// An import or a helper function. They are written into the program in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dependency {
    Math,
    Random,
    Fraction,
    Divide,
    SquareRoot,
    IsPrime,
    CountFrom,
    Show,
}

impl Dependency {
    /// The import that this helper function needs.
    pub fn import(self) -> Option<Self> {
        match self {
            Self::Divide | Self::Show => Some(Self::Fraction),
            Self::SquareRoot | Self::IsPrime => Some(Self::Math),
            Self::Math | Self::Random | Self::Fraction | Self::CountFrom => None,
        }
    }

    pub fn is_import(self) -> bool {
        self <= Self::Fraction
    }

    pub fn python(self) -> &'static str {
        match self {
            Self::Math => "import math",
            Self::Random => "import random",
            Self::Fraction => "from fractions import Fraction",
            Self::Divide => DIVIDE,
            Self::SquareRoot => SQUARE_ROOT,
            Self::IsPrime => IS_PRIME,
            Self::CountFrom => COUNT_FROM,
            Self::Show => SHOW,
        }
    }
}

const DIVIDE: &str = r#"def divide(a, b):
    """Divide exactly. Python's own / rounds very big numbers."""
    whole, left_over = divmod(a, b)
    return whole if left_over == 0 else Fraction(a) / b"#;

const SQUARE_ROOT: &str = r#"def square_root(number):
    """The square root, kept exact when it is a whole number."""
    whole = math.isqrt(int(number))
    return whole if whole * whole == number else math.sqrt(number)"#;

const IS_PRIME: &str = r#"def is_prime(number):
    """Is it a whole number above 1 that nothing smaller divides?"""
    if number < 2 or number % 1 != 0:
        return False
    return all(number % d != 0 for d in range(2, math.isqrt(int(number)) + 1))"#;

const COUNT_FROM: &str = r#"def count_from(first, last, step):
    """Count from first to last, up or down, with both ends included."""
    way = 1 if first <= last else -1
    while first * way <= last * way:
        yield first
        first += abs(step) * way"#;

const SHOW: &str = r#"def show(value):
    """Write a value as text, with a fraction such as 7/2 as 3.5."""
    if not isinstance(value, Fraction):
        return str(value)
    whole, part = divmod(round(abs(value) * 10**20), 10**20)
    sign = "-" if value < 0 else ""
    return f"{sign}{whole}.{part:020}".rstrip("0").rstrip(".")"#;
