//! How a score from 0 to 1 becomes a mark.

use serde::{Serialize, Serializer};

/// What an exercise is worth unless its author says otherwise.
pub(crate) const USUAL_POINTS: u16 = 100;

/// The score out of `points`, to two decimals. A partial score never rounds to zero or to full marks.
pub(crate) fn out_of(score: f64, points: impl Into<f64>) -> f64 {
    let full = points.into() * 100.0;
    let hundredths = (score * full).round();
    let is_partial = score > 0.0 && score < 1.0;
    (if is_partial { hundredths.clamp(1.0, full - 1.0) } else { hundredths }) / 100.0
}

/// The score out of 100, as pages show it.
pub(crate) fn percent(score: f64) -> f64 {
    out_of(score, 100)
}

pub(crate) fn serialize_percent<S: Serializer>(
    score: &Option<f64>,
    to: S,
) -> Result<S::Ok, S::Error> {
    score.map(percent).serialize(to)
}

/// `None` if there are no scores.
pub(crate) fn mean(scores: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = scores.into_iter().fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// A score set by hand takes precedence over the best attempt's.
pub(crate) fn is_solved(best: Option<f64>, by_hand: Option<f64>) -> bool {
    by_hand.or(best).is_some_and(|score| score >= 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_score_gets_full_marks_and_only_nothing_gets_none() {
        let scores = [0.0, 1e-9, 0.575, 2.0 / 3.0, 0.999_99, 1.0];
        assert_eq!(scores.map(|score| out_of(score, 100)), [0.0, 0.01, 57.5, 66.67, 99.99, 100.0]);
        assert_eq!(scores.map(|score| out_of(score, 10)), [0.0, 0.01, 5.75, 6.67, 9.99, 10.0]);
    }
}
