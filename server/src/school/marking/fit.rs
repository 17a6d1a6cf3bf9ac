//! What becomes of points when the rubric changes. They are stored as they were given, and fitted each time they are
//! read, so changing the rubric back loses nothing.

use crate::store::Rubric;
use crate::store::rubric_points::{Given, GivenRow};
use crate::store::rubrics::RubricRow;

/// In a word that is this long, one changed letter is taken for a corrected spelling.
const LONG_WORD: usize = 5;

/// How a row differs from the one that was marked. Each has the row's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Difference {
    New(String),
    /// It is now worth less than was given.
    Over(String),
    Gone(String),
    Reworded(String, String),
    OutOf(String, u16),
}

impl Difference {
    /// For the teacher. `count` is how many answers it holds for.
    pub(super) fn sentence(&self, count: usize) -> String {
        let answers = if count == 1 { "1 answer".into() } else { format!("{count} answers") };
        match self {
            Self::New(name) => {
                format!("“{name}” is new, so {answers} will have no mark until you have marked it.")
            }
            Self::Over(name) => format!(
                "“{name}” is now worth less than you gave, so {answers} will have no mark until you have marked it again."
            ),
            Self::Gone(name) => {
                format!("“{name}” is gone, so its points no longer count in {answers}.")
            }
            Self::Reworded(old, name) => {
                format!("“{name}” keeps the points for “{old}” in {answers}.")
            }
            Self::OutOf(name, most) => {
                format!("“{name}” keeps its points in {answers}, and they are now out of {most}.")
            }
        }
    }
}

pub(super) struct Fit {
    /// One for each row of the rubric.
    pub(super) points: Vec<Option<f64>>,
    pub(super) differences: Vec<Difference>,
}

impl Fit {
    /// `None` unless every row has its points.
    pub(super) fn complete(&self) -> Option<Vec<f64>> {
        self.points.iter().copied().collect()
    }
}

/// Whether one name has all the words of the other, in any order.
fn is_reworded(one: &str, other: &str) -> bool {
    let words = |name: &str| {
        let words = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        Vec::from_iter(words.map(str::to_lowercase))
    };
    let is_same = |a: &String, b: &String| {
        let is_long = a.chars().count() >= LONG_WORD && a.chars().all(char::is_alphabetic);
        a == b || is_long && strsim::damerau_levenshtein(a, b) == 1
    };
    let is_within = |some: &[String], all: &[String]| {
        !some.is_empty() && some.iter().all(|word| all.iter().any(|it| is_same(word, it)))
    };
    let (one, other) = (words(one), words(other));
    is_within(&one, &other) || is_within(&other, &one)
}

/// For each row of the rubric, the row that was marked. Those of `left` that are paired are taken out of it.
fn pair<'a>(rows: &[RubricRow], left: &mut Vec<&'a GivenRow>) -> Vec<Option<&'a GivenRow>> {
    let mut paired = vec![None; rows.len()];
    let exact: [fn(&RubricRow, &String) -> bool; 2] =
        [|row, name| row.name == *name, |row, name| row.formerly.contains(name)];
    for is_same in exact {
        for (row, pair) in rows.iter().zip(&mut paired).filter(|(_, it)| it.is_none()) {
            *pair = left.iter().position(|it| is_same(row, &it.name)).map(|at| left.remove(at));
        }
    }
    // A guess is made only where it is the only one, for the new row and for the old.
    let new = (0..rows.len()).filter(|at| paired[*at].is_none());
    let all = new.flat_map(|at| left.iter().map(move |old| (at, *old)));
    let guesses = Vec::from_iter(all.filter(|(at, old)| is_reworded(&rows[*at].name, &old.name)));
    for &(at, old) in &guesses {
        if guesses.iter().filter(|it| it.0 == at || it.1.name == old.name).count() == 1 {
            paired[at] = Some(old);
            left.retain(|it| it.name != old.name);
        }
    }
    paired
}

pub(super) fn fit(Given(given): &Given, rubric: &Rubric) -> Fit {
    let mut left = Vec::from_iter(given);
    let paired = pair(&rubric.rows, &mut left);
    let gone = left.into_iter().filter(|it| it.points.is_some());
    let mut differences = Vec::from_iter(gone.map(|it| Difference::Gone(it.name.clone())));
    let is_begun = given.iter().any(|it| it.points.is_some());
    let points =
        rubric.rows.iter().zip(paired).map(|(RubricRow { name, points: most, .. }, old)| {
            let Some(old) = old else {
                differences.extend(is_begun.then(|| Difference::New(name.clone())));
                return None;
            };
            if old.points? > f64::from(*most) {
                differences.push(Difference::Over(name.clone()));
                return None;
            }
            if old.name != *name {
                differences.push(Difference::Reworded(old.name.clone(), name.clone()));
            }
            if old.out_of != *most {
                differences.push(Difference::OutOf(name.clone(), *most));
            }
            old.points
        });
    Fit { points: points.collect(), differences }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn rubric(rows: &[(&str, u16)]) -> Rubric {
        let row = |&(name, points): &(&str, u16)| RubricRow {
            name: name.into(),
            points,
            formerly: vec![],
        };
        Rubric { tests: 0, rows: rows.iter().map(row).collect() }
    }

    #[test]
    fn points_are_kept_wherever_their_row_is_still_there() {
        let given = rubric(&[("Clear names", 2), ("Explains why", 3)]).given(&[2.0, 1.0]);
        for (rows, points) in [
            (&[("Names are clear", 2), ("Explains why", 5)][..], &[Some(2.0), Some(1.0)][..]),
            (&[("Clear names", 1), ("Explains why", 1)], &[None, Some(1.0)]),
            (&[("Has a docstring", 2), ("Explains why", 3)], &[None, Some(1.0)]),
            (&[("Clearer names", 2), ("Clear names", 2)], &[None, Some(2.0)]),
        ] {
            let fit = fit(&given, &rubric(rows));
            assert_eq!(fit.points, points, "{rows:?}");
            assert!(!fit.differences.is_empty());
        }
    }

    #[test]
    fn points_never_go_to_a_row_that_may_mean_something_else() {
        for (old, new, points) in [
            (["Part a", "Part b"], ["Part (b)", "Part (a)"], [Some(2.0), Some(1.0)]),
            (["Part a", "Part b"], ["Part c", "PART B."], [None, Some(2.0)]),
            (["An advantage", "Speling"], ["A disadvantage", "Spelling"], [None, Some(2.0)]),
            (["Explains", "Style"], ["Explains how", "Explains why"], [None, None]),
        ] {
            let given = rubric(&old.map(|it| (it, 2))).given(&[1.0, 2.0]);
            assert_eq!(fit(&given, &rubric(&new.map(|it| (it, 2)))).points, points, "{new:?}");
        }
    }

    #[test]
    fn the_order_of_the_rows_makes_no_difference() {
        let mut random = ChaCha8Rng::seed_from_u64(37);
        for _ in 0..200 {
            let names = ["Part a", "Part b", "Part c", "Style", "Styles"];
            let mut rows = Vec::from_iter(names.map(|name| (name, random.random_range(1..9))));
            let full = |rows: &[(&str, u16)]| Vec::from_iter(rows.iter().map(|it| f64::from(it.1)));
            let given = rubric(&rows).given(&full(&rows));
            rows.shuffle(&mut random);
            let fit = fit(&given, &rubric(&rows));
            assert_eq!((fit.complete(), fit.differences), (Some(full(&rows)), vec![]));
        }
    }
}
