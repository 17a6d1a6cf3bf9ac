//! Times are milliseconds since 1970 in the program and the database, and RFC 3339 in the API.

use std::time::{Duration, SystemTime};

use serde::{Serialize, Serializer};

pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// The time that lies `wait` from now.
pub(crate) fn after(wait: Duration) -> i64 {
    now().saturating_add(wait.as_millis().try_into().unwrap_or(i64::MAX))
}

pub(crate) fn system(time: i64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(time.try_into().unwrap_or_default())
}

pub(crate) fn rfc3339(time: i64) -> String {
    format!("{:.3}", jiff::Timestamp::from_millisecond(time).unwrap_or_default())
}

/// The time that was `span` ago.
pub(crate) fn before(span: Duration) -> i64 {
    now().saturating_sub(span.as_millis().try_into().unwrap_or(i64::MAX))
}

pub(crate) fn serialize<S: Serializer>(time: &i64, to: S) -> Result<S::Ok, S::Error> {
    rfc3339(*time).serialize(to)
}

pub(crate) fn serialize_option<S: Serializer>(
    time: &Option<i64>,
    to: S,
) -> Result<S::Ok, S::Error> {
    time.map(rfc3339).serialize(to)
}
