//! Where a student writes code: the exercise page, its hints, and runs that are not graded.

pub(crate) mod hints;
pub(crate) mod page;
pub(crate) mod runs;
