//! Showing and reading times in a class's time zone.

use jiff::Span;
use jiff::civil::{Date, DateTime, Time, time};
use jiff::tz::{AmbiguousOffset, TimeZone};

use crate::school::{Error, Result};
use crate::store::Class;
use crate::time::{self, Timestamp};

const YEARS: std::ops::RangeInclusive<i16> = 2000..=2200;

#[derive(Clone)]
pub(crate) struct Clock(TimeZone);

impl Clock {
    pub(crate) fn named(zone: &str) -> Result<Self> {
        match TimeZone::get(zone) {
            Ok(zone) if !zone.is_unknown() => Ok(Self(zone)),
            _ => Err(Error::invalid("That is not a time zone. Use a name like Europe/Paris.")),
        }
    }

    /// Falls back to UTC if this server's list of time zones is too old to have the class's zone.
    pub(crate) fn of(class: &Class) -> Self {
        Self::named(&class.time_zone).unwrap_or(Self(TimeZone::UTC))
    }

    pub(crate) fn name(&self) -> &str {
        self.0.iana_name().unwrap_or("UTC")
    }

    /// The zones to offer in a menu.
    pub(crate) fn names() -> Vec<String> {
        let all = jiff::tz::db().available().map(|name| name.to_string());
        let places = all.filter(|name| name.contains('/') && !name.starts_with("Etc/"));
        std::iter::once("UTC".to_owned()).chain(places).collect()
    }

    /// Such as "Fri 8 Jan, 15:30", with the year if it is not this one.
    pub(crate) fn show(&self, time: &Timestamp) -> String {
        let this_year = self.wall(*time).year() == self.wall(time::now()).year();
        self.format(*time, if this_year { "%a %-d %b, %H:%M" } else { "%a %-d %b %Y, %H:%M" })
    }

    /// The value of a `datetime-local` input.
    pub(crate) fn for_input(&self, time: Timestamp) -> String {
        self.format(time, "%Y-%m-%dT%H:%M")
    }

    pub(crate) fn format(&self, time: Timestamp, pattern: &str) -> String {
        self.wall(time).strftime(pattern).to_string()
    }

    /// Parses a local time, a time with an offset, or a date. A date means the start of that day.
    pub(crate) fn read_start(&self, text: &str) -> Result<Timestamp> {
        self.read(text, Time::MIN)
    }

    /// Parses like [`Self::read_start`], but a date means the end of that day.
    pub(crate) fn read_end(&self, text: &str) -> Result<Timestamp> {
        self.read(text, time(23, 59, 59, 0))
    }

    fn read(&self, text: &str, time_of_a_date: Time) -> Result<Timestamp> {
        let unreadable = || Error::invalid("Give the date like this: 2027-01-08T15:30.");
        let text = text.trim();
        let time = if let Ok(instant) = text.parse::<jiff::Timestamp>() {
            instant.into()
        } else if text.contains(':') {
            let wall: DateTime = text.parse().map_err(|_| unreadable())?;
            if let AmbiguousOffset::Gap { .. } = self.0.to_ambiguous_timestamp(wall).offset() {
                let message = "The clocks go forward that night and skip that time. Pick another.";
                return Err(Error::invalid(message));
            }
            self.instant(wall).ok_or_else(unreadable)?
        } else {
            let date: Date = text.parse().map_err(|_| unreadable())?;
            self.instant(date.to_datetime(time_of_a_date)).ok_or_else(unreadable)?
        };
        YEARS.contains(&self.wall(time).year()).then_some(time).ok_or_else(unreadable)
    }

    /// Moves `time` by `days_later` days and into the zone of `other`, keeping its local time of day.
    pub(crate) fn same_reading_on(
        &self,
        other: &Self,
        time: Timestamp,
        days_later: i16,
    ) -> Timestamp {
        other.instant(self.wall(time).saturating_add(Span::new().days(days_later))).unwrap_or(time)
    }

    fn wall(&self, time: Timestamp) -> DateTime {
        self.0.to_datetime(time.into())
    }

    /// When the clocks go back, a time comes twice. The later is kinder as a due date.
    fn instant(&self, wall: DateTime) -> Option<Timestamp> {
        self.0.to_ambiguous_timestamp(wall).later().ok().map(Timestamp::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_berlin(text: &str) -> Result<String> {
        let berlin = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        Clock(berlin).read_end(text).map(|time| time.to_string())
    }

    #[test]
    fn a_due_date_is_read_on_the_classs_clock_in_winter_and_summer() {
        assert_eq!(in_berlin("2027-01-08T15:30").unwrap(), "2027-01-08T14:30:00.000Z");
        assert_eq!(in_berlin("2027-07-08 15:30").unwrap(), "2027-07-08T13:30:00.000Z");
        assert_eq!(in_berlin("2027-01-08").unwrap(), "2027-01-08T22:59:59.000Z");
        assert_eq!(in_berlin("2027-01-08T15:30:00-05:00").unwrap(), "2027-01-08T20:30:00.000Z");
    }

    #[test]
    fn a_skipped_time_is_refused_and_a_repeated_one_is_the_later() {
        assert!(
            in_berlin("2027-03-28T02:30").unwrap_err().to_string().contains("clocks go forward")
        );
        assert_eq!(in_berlin("2027-10-31T02:30").unwrap(), "2027-10-31T01:30:00.000Z");
    }

    #[test]
    fn a_shifted_time_keeps_its_time_of_day_when_the_clocks_change() {
        let berlin = Clock::named("Europe/Berlin").unwrap();
        let shifted = berlin.same_reading_on(&berlin, berlin.read_start("2027-03-26").unwrap(), 7);
        assert_eq!(berlin.for_input(shifted), "2027-04-02T00:00");
    }

    #[test]
    fn ambiguous_and_mistyped_dates_are_refused() {
        for text in ["01/02/2027", "0027-01-08T15:30", "soon", "2027-02-30"] {
            assert!(in_berlin(text).is_err(), "{text}");
        }
    }
}
