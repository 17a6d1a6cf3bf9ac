//! How a class is getting on: the live view, each exercise, and each student's work.

mod chart;
mod code;
pub(crate) mod comments;
pub(crate) mod grid;
mod help;
pub(crate) mod live;
mod mistakes;
pub(crate) mod overrides;
pub(crate) mod presence;
pub(crate) mod remarks;
pub(crate) mod statistics;
pub(crate) mod stream;
pub(crate) mod student;
pub(crate) mod timeline;
pub(crate) mod wire;
pub(crate) mod wording;
