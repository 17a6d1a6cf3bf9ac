//! Who people are, and how they prove it.

pub(crate) mod admin;
mod hashing;
pub(crate) mod invites;
pub(crate) mod sign_in;
pub(crate) mod student_identities;
pub(crate) mod teacher_identities;
pub(crate) mod teachers;
pub(crate) mod tokens;
pub(super) mod words;
