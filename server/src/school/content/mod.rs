//! Exercises, lessons and units, from their files to what is served.
//!
//! A folder is read into a [`Course`]. Its good parts, and the last good revisions of its broken
//! ones, make an [`Edition`]. With the built-in content, that makes a [`Catalogue`]. The [`Library`]
//! does all this again when the folder changes, and shares the result through the database.

mod catalogue;
mod course;
mod edition;
mod library;
mod revision;
mod stamp;
mod unit;

pub(crate) use catalogue::{Catalogue, Item};
pub(crate) use course::{Candidate, Course};
pub(crate) use edition::Edition;
pub(super) use library::Library;
pub(crate) use library::stored_exercise;
pub(crate) use revision::{Content, Known, ServedExercise, lesson_key};
pub(crate) use unit::{HANOI, LOOSE, Unit};
