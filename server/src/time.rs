//! Stored times as the API writes them.

use serde::{Serialize, Serializer};

use crate::db::rfc3339;

pub(crate) fn time<S: Serializer>(time: &i64, to: S) -> Result<S::Ok, S::Error> {
    rfc3339(*time).serialize(to)
}

pub(crate) fn optional_time<S: Serializer>(time: &Option<i64>, to: S) -> Result<S::Ok, S::Error> {
    time.map(rfc3339).serialize(to)
}
