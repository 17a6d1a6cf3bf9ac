//! Writes a length of time in the unit that suits it.

use crate::feedback::messages;

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const YEAR: f64 = 365.25 * DAY;
const AGE_OF_THE_UNIVERSE: f64 = 13.8e9 * YEAR;

pub(super) fn in_words(seconds: f64) -> String {
    let count = |unit: f64| rounded(seconds / unit);
    match seconds {
        _ if seconds < 2.0 => messages::a_second_or_so(),
        _ if seconds < 2.0 * MINUTE => messages::seconds(count(1.0)),
        _ if seconds < 2.0 * HOUR => messages::minutes(count(MINUTE)),
        _ if seconds < 2.0 * DAY => messages::hours(count(HOUR)),
        _ if seconds < 2.0 * YEAR => messages::days(count(DAY)),
        _ if seconds < AGE_OF_THE_UNIVERSE => messages::years(count(YEAR)),
        _ => messages::longer_than_the_universe(),
    }
}

/// Rounds to two significant figures, since a projection is no more exact, and adds thousands separators.
fn rounded(number: f64) -> String {
    let unit = 10f64.powi((number.log10() as i32 - 1).max(0));
    let digits = format!("{:.0}", (number / unit).round() * unit);
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_a_second_gives_the_lengths_of_the_legend() {
        let tower = |disks| in_words(2f64.powi(disks) - 1.0);
        assert_eq!(tower(8), "about 4 minutes");
        assert_eq!(tower(20), "about 12 days");
        assert_eq!(tower(40), "about 35,000 years");
        assert_eq!(tower(64), "longer than the universe has existed");
    }
}
