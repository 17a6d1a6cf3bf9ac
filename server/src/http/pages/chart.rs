//! The shape of the "solved over time" chart, in a square of 100 by 100.

use std::fmt::Write;
use std::time::Duration;

use crate::time::{MINUTE, Timestamp};

/// Room before the first step, so that it does not hide on the axis.
const LEAD_IN: Duration = MINUTE;

pub(super) struct Steps {
    pub(super) from: Timestamp,
    pub(super) to: Timestamp,
    /// An SVG path from the bottom left, one step up for each student.
    pub(super) path: String,
}

/// `times` must be sorted. Returns `None` if nobody has solved the exercise.
pub(super) fn steps(
    times: &[Timestamp],
    started_at: Option<Timestamp>,
    class_size: usize,
) -> Option<Steps> {
    let (first, last) = (*times.first()?, *times.last()?);
    let from = started_at.unwrap_or(first).min(first - LEAD_IN);
    let to = last + last.since(from) / 20;
    let mut path = String::from("M0 100");
    for (time, solved) in times.iter().zip(1..) {
        let x = 100.0 * time.since(from).div_duration_f64(to.since(from));
        let y = 100.0 - 100.0 * f64::from(solved) / class_size.max(times.len()) as f64;
        let _ = write!(path, "H{x:.1}V{y:.1}");
    }
    Some(Steps { from, to, path: path + "H100" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_student_who_solves_it_is_one_step_up() {
        let chart = steps(&[1_050_000, 2_000_000].map(Timestamp), Some(Timestamp(0)), 4).unwrap();
        assert_eq!(chart.path, "M0 100H50.0V75.0H95.2V50.0H100");
        assert!(steps(&[], Some(Timestamp(0)), 4).is_none());
    }
}
