//! Sign-in with OpenID Connect, and LTI, against strict stand-ins on loopback.
//! `web/tests/integrations.spec.ts` drives real counterparts.

mod browser;
mod canvas;
mod courses;
mod enrolments;
mod exams;
mod launches;
mod marks;
mod members;
mod moodle;
pub mod platform;
pub mod provider;
mod registration;
mod sign_in;
mod site;
mod teachers;

pub use browser::Browser;
