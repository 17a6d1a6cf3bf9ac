//! Exercises, lessons and units, from their files to what is served.
//!
//! A folder is read into a [`Course`]. Its good parts, and the last good revisions of its broken
//! ones, make an [`Edition`]. With the built-in content, that makes a [`Catalogue`]. The [`Library`]
//! does all this again when the folder changes, and shares the result through the database.
//! What teachers publish in the browser joins it by way of [`authored`].

pub(super) mod authored;
mod catalogue;
mod edition;
mod folder;
pub(super) mod listings;
mod revision;
mod scan;
mod stamp;
mod unit;

pub(super) use catalogue::Sources;
pub(crate) use catalogue::{Catalogue, Item};
pub(crate) use edition::Edition;
pub(crate) use folder::stored_exercise;
pub(super) use folder::{Library, store_revision};
pub(crate) use listings::last_served;
pub(crate) use revision::{Content, Known, Revision, ServedExercise, lesson_key, place};
pub(super) use revision::{LESSONS, Parsed, id_of, is_content, is_lesson};
pub(crate) use scan::{Candidate, Course};
pub(crate) use unit::{HANOI, LOOSE, Unit};
pub(super) use unit::{MANIFEST as UNIT_MANIFEST, Manifest as UnitManifest};
