//! A person's role in a course. Their roles in the rest of the school are ignored.

use serde::{Deserialize, Serialize};

const MEMBERSHIP: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership#";
/// Open edX calls a course's instructor its administrator.
const TEACHING: [&str; 3] = ["Instructor", "Administrator", "ContentDeveloper"];
const TEST_USER: &str = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Role {
    Teacher,
    Learner,
    /// A made-up learner, through whom a teacher looks at their course in Canvas.
    TestStudent,
}

impl Role {
    /// A bare name is the standard's short form for a role in the course.
    pub(super) fn among(roles: &[String]) -> Option<Self> {
        let has =
            |name| roles.iter().any(|role| role.strip_prefix(MEMBERSHIP).unwrap_or(role) == name);
        match TEACHING.into_iter().any(has) {
            true => Some(Self::Teacher),
            false if has(TEST_USER) => Some(Self::TestStudent),
            false => has("Learner").then_some(Self::Learner),
        }
    }
}
