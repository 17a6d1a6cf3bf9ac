//! The home page, lesson pages, added lessons, and best results at the tower.

mod added;
mod bests;
mod pages;
