//! The guest's clocks, which follow its fuel, and its calendar, which is in the server's time zone.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use super::{Caller, NANOSECONDS, host_call, span, store};
use crate::error::Result;
use crate::host::Host;

/// The monotonic clock must not be behind the one that the snapshot saw, so it starts after a day.
const DAY: u64 = 86_400 * NANOSECONDS;
const FUEL_PER_DATE: u64 = 2_000;
/// C's `struct tm` is this many 32-bit numbers. Its years count from 1900, and its months from 0.
const TM_FIELDS: usize = 12;
const FIRST_YEAR: i32 = 1900;

/// The monotonic clock. It depends on the time of day at which the instance starts, since programs seed from it too.
pub(super) fn uptime(host: &Host) -> u64 {
    let elapsed = host.meter.now();
    elapsed.saturating_add(DAY + (host.date() - elapsed) % DAY)
}

/// Advances the clock, and returns a handle to wait on that is ready at once.
pub(super) fn sleep(guest: Caller, length: impl FnOnce(u64) -> u64) -> Result<u32> {
    host_call(guest, |_, host| {
        host.meter.sleep(length(uptime(host)));
        Ok(1)
    })
}

pub(super) fn date(guest: Caller, at: u32) -> Result<()> {
    host_call(guest, |memory, host| {
        host.outcome.has_read_date = true;
        store(memory, at, &datetime(host.date()))
    })
}

/// WASI's record of seconds and nanoseconds.
pub(super) fn datetime(nanoseconds: u64) -> Vec<u8> {
    let (seconds, rest) = (nanoseconds / NANOSECONDS, (nanoseconds % NANOSECONDS) as u32);
    [&seconds.to_le_bytes()[..], &rest.to_le_bytes()].concat()
}

/// Fills in a `struct tm` and returns it, or returns null for a time outside the calendar.
pub(super) fn local_time(guest: Caller, time: u32, to: u32) -> Result<u32> {
    host_call(guest, |memory, host| {
        host.meter.consume(FUEL_PER_DATE);
        let seconds = i64::from_le_bytes(span(memory, time, 8)?.as_chunks().0[0]);
        let Ok(time) = Timestamp::from_second(seconds) else { return Ok(0) };
        let zone = TimeZone::system();
        let (local, info) = (zone.to_datetime(time), zone.to_offset_info(time));
        let name = [info.abbreviation().as_bytes(), b"\0"].concat();
        store(memory, host.addresses.scratch, &name)?;
        let fields: [i32; TM_FIELDS] = [
            local.second().into(),
            local.minute().into(),
            local.hour().into(),
            local.day().into(),
            i32::from(local.month()) - 1,
            i32::from(local.year()) - FIRST_YEAR,
            local.weekday().to_sunday_zero_offset().into(),
            i32::from(local.day_of_year()) - 1,
            info.dst().is_dst().into(),
            info.offset().seconds(),
            host.addresses.scratch.cast_signed(),
            0,
        ];
        store(memory, to, fields.map(i32::to_le_bytes).as_flattened())?;
        Ok(to)
    })
}

/// The seconds since 1970 for a `struct tm`, whose fields may be past their ranges, or else -1.
pub(super) fn make_time(guest: Caller, at: u32) -> Result<i64> {
    host_call(guest, |memory, host| {
        host.meter.consume(FUEL_PER_DATE);
        let fields = span(memory, at, 4 * TM_FIELDS)?.as_chunks().0;
        let [second, minute, hour, day, month, year] =
            std::array::from_fn(|at| i64::from(i32::from_le_bytes(fields[at])));
        let time = || {
            let new_year = Date::new((year + i64::from(FIRST_YEAR)).try_into().ok()?, 1, 1).ok()?;
            let first = new_year.checked_add(Span::new().try_months(month).ok()?).ok()?;
            let rest =
                Span::new().try_seconds((((day - 1) * 24 + hour) * 60 + minute) * 60 + second);
            TimeZone::system().to_timestamp(first.at(0, 0, 0, 0).checked_add(rest.ok()?).ok()?).ok()
        };
        Ok(time().map_or(-1, Timestamp::as_second))
    })
}
