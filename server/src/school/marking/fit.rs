//! What becomes of points when the rubric changes. They are stored as they were given, and fitted each time they are
//! read, so changing the rubric back loses nothing.

use crate::school::match_key;
use crate::store::Rubric;
use crate::store::rubric_points::{Given, GivenRow};
use crate::store::rubrics::RubricRow;

/// Two names that have this share of their pairs of letters in common are taken for one row, reworded.
const ALIKE: f64 = 0.5;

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
            Self::New(name) => format!("“{name}” is new, so you have to mark it in {answers}."),
            Self::Over(name) => format!(
                "“{name}” is now worth less than you gave, so you have to mark it again in {answers}."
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

pub(super) fn fit(Given(given): &Given, rubric: &Rubric) -> Fit {
    let rules: [fn(&RubricRow, &str) -> bool; 3] = [
        |row, name| row.name == name,
        |row, name| row.formerly.iter().any(|it| it == name),
        |row, name| strsim::sorensen_dice(&match_key(&row.name), &match_key(name)) >= ALIKE,
    ];
    let mut left = Vec::from_iter(given);
    let mut paired: Vec<Option<&GivenRow>> = vec![None; rubric.rows.len()];
    for is_same in rules {
        for (row, pair) in rubric.rows.iter().zip(&mut paired).filter(|(_, it)| it.is_none()) {
            *pair = left.iter().position(|it| is_same(row, &it.name)).map(|at| left.remove(at));
        }
    }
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
