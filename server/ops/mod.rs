//! What running a server takes: its address, health, logs, metrics and tidying.

pub(crate) mod address;
pub(crate) mod health;
pub(crate) mod housekeeping;
pub(crate) mod layers;
mod leftovers;
pub(crate) mod logs;
pub(crate) mod metrics;
pub(crate) mod openapi;
pub(crate) mod signals;
