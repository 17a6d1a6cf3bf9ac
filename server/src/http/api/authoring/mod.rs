//! Writing in the browser. The routes of an item are served under both `/exercises/{slug}` and
//! `/lessons/{slug}`.

pub(in crate::http) mod files;
pub(in crate::http) mod items;
pub(in crate::http) mod preview;
pub(in crate::http) mod publishing;
pub(in crate::http) mod units;
pub(in crate::http) mod uploads;
