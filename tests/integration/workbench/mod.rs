//! The exercise page and the routes that it calls.

mod assets;
mod drafts;
mod hints;
mod page;
mod runs;
