//! The pages, which are rendered from `templates/`.

pub(super) mod account;
pub(super) mod admin;
mod chart;
pub(super) mod classes;
pub(super) mod demo;
pub(super) mod editor;
pub(super) mod exercise;
pub(super) mod home;
pub(super) mod lesson;
pub(super) mod library;
pub(super) mod live;
pub(super) mod marks;
pub(super) mod plan;
mod reading;
pub(super) mod regrade;
pub(super) mod scratch;
pub(super) mod setup;
pub(super) mod sign_in;
pub(super) mod statistics;
pub(super) mod student;
mod units;
pub(super) mod wording;
