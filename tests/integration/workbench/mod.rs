//! The exercise page and the routes that it calls.

mod assets;
mod drafts;
mod hints;
mod locating;
mod page;
mod runs;
mod scratch;
