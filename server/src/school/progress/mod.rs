//! How a class is getting on: the live view, each exercise, and each student's work.

pub(crate) mod board;
pub(crate) mod code;
pub(crate) mod comments;
pub(crate) mod grid;
pub(crate) mod group_hints;
pub(crate) mod help;
pub(crate) mod in_use;
pub(crate) mod mistakes;
pub(crate) mod own_work;
pub(crate) mod presence;
pub(crate) mod remarks;
pub(crate) mod statistics;
pub(crate) mod timeline;
pub(crate) mod topics;
pub(crate) mod turnout;
