//! Signing in, and looking after accounts.

mod administration;
mod browsers;
mod invitations;
mod resets;
mod students;
mod teachers;

use crate::harness::Reply;

/// The path of the one-time link in a text.
fn setup_path(text: &str) -> String {
    let start = text.find("/setup/").unwrap_or_else(|| panic!("no link in {text}"));
    text[start..].split(['\n', '"']).next().unwrap().to_owned()
}

/// The token in the cookie that an answer sets.
fn cookie_token(reply: &Reply) -> &str {
    reply.header("set-cookie").strip_prefix("pegboard=").unwrap().split(';').next().unwrap()
}
