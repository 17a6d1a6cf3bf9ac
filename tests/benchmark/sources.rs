//! Answers to `peg-of`. No two are the same text, so no cache of verdicts could help.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Right,
    Wrong,
    Error,
    Endless,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Right, Self::Wrong, Self::Error, Self::Endless];

    /// Half right, a third wrong, and the rest errors and endless loops.
    pub fn in_the_mix(turn: usize) -> Self {
        match turn % 12 {
            1 | 3 | 7 | 9 => Self::Wrong,
            5 => Self::Error,
            11 => Self::Endless,
            _ => Self::Right,
        }
    }

    pub fn verdicts(self) -> &'static [&'static str] {
        match self {
            Self::Right => &["passed"],
            Self::Wrong => &["wrong_answer"],
            Self::Error => &["syntax_error", "runtime_error"],
            Self::Endless => &["too_slow"],
        }
    }

    pub fn source(self) -> String {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let number = MADE.fetch_add(1, Ordering::Relaxed);
        let variants: &[(&str, &str)] = match self {
            Self::Right => &[("", "")],
            Self::Wrong => &[
                ("(n - k) % 2", "k % 2"),
                ("(m + 2 ** (k - 1)) // 2 ** k", "int((m + 2 ** (k - 1)) / 2 ** k)"),
                ("(m + 2 ** (k - 1))", "m"),
            ],
            Self::Error => &[("m):", "m)"), ("* way", "* wey")],
            // The second is also reached from the last line, where a loop gets ten times the fuel.
            Self::Endless => &[
                ("    way", "    while m % 2 == 0:\n        k += 1\n    way"),
                ("    way", "    while m > 0:\n        k += 1\n    way"),
            ],
        };
        // Scrambled, so that the variants do not fall into step with the mix.
        let (from, to) =
            variants[(number.wrapping_mul(0x9e37_79b9) >> 16) as usize % variants.len()];
        RIGHT.replacen(from, to, 1).replace("times", &format!("times_{number}"))
    }
}

pub const RIGHT: &str = "\
def peg_of(n, k, m):
    times = (m + 2 ** (k - 1)) // 2 ** k
    way = 1 if (n - k) % 2 == 1 else 2
    return 'ABC'[times * way % 3]

print(peg_of(3, 1, 1))
";
