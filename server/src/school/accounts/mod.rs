//! Who people are, and how they prove it.

pub(crate) mod admin;
pub(crate) mod cookie;
mod hashing;
pub(crate) mod invites;
mod names;
pub(crate) mod own;
pub(crate) mod setup;
pub(crate) mod sign_in;
pub(crate) mod sign_in_pages;
pub(crate) mod teachers;
pub(crate) mod tokens;
pub(crate) mod words;

pub(crate) use names::{clean_name, match_key, new_class_code};
