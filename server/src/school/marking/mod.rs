//! Marking by hand, for homework and exams alike.
//!
//! Points and comments belong to one attempt. In homework they are held until the teacher releases them. In an exam
//! nothing is held here, because `work::disclosure` already withholds every result until the exam's release.

pub(crate) mod accepted;
mod answers;
pub(crate) mod cells;
pub(crate) mod changes;
pub(crate) mod details;
mod fit;
mod lines;
pub(crate) mod overview;
pub(crate) mod release;
pub(crate) mod rubric;
mod sorter;
