//! A fixed set of cases, and what each of the exercise's mistakes does on them.

use super::TestSuite;
use crate::answer::Answer;

pub(crate) struct Probes {
    pub(crate) suite: TestSuite,
    /// How many cases at the start of the suite are the small ones, smallest first.
    pub(crate) small: usize,
    /// Each mistake's name, and how one of its programs behaves on each case.
    pub(crate) signatures: Vec<(String, Vec<Behaviour>)>,
}

#[derive(PartialEq)]
pub(crate) enum Behaviour {
    Right,
    Wrong(Answer),
    Raised(String),
    /// Ran out of time, memory or output. These are one behaviour, since details of the code decide which comes first.
    Exhausted,
    Crashed,
}
