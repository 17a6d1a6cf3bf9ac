//! `/api/v1`, with a file for each resource. A handler's comment is its text in the OpenAPI document.

pub(super) mod accounts;
pub(super) mod admin;
pub(super) mod attempts;
pub(super) mod authoring;
pub(super) mod classes;
pub(super) mod co_teachers;
pub(super) mod content;
pub(super) mod courses;
pub(super) mod drafts;
pub(super) mod events;
pub(super) mod group_hints;
pub(super) mod identities;
pub(super) mod integrations;
pub(super) mod marks;
pub(super) mod oversight;
pub(super) mod plans;
pub(super) mod progress;
pub(super) mod puzzles;
pub(super) mod regrades;
pub(super) mod roster;
pub(super) mod scratch;
pub(super) mod students;
pub(super) mod work;
pub(super) mod workbench;
