//! What somebody is in a course. What they are in the rest of the school counts for nothing.

const MEMBERSHIP: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership#";
/// Open edX calls a course's instructor its administrator.
const TEACHING: [&str; 3] = ["Instructor", "Administrator", "ContentDeveloper"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Teacher,
    Learner,
}

impl Role {
    /// A bare name is the standard's short form for a role in the course.
    pub(super) fn among(roles: &[String]) -> Option<Self> {
        let has =
            |name| roles.iter().any(|role| role.strip_prefix(MEMBERSHIP).unwrap_or(role) == name);
        match TEACHING.into_iter().any(has) {
            true => Some(Self::Teacher),
            false => has("Learner").then_some(Self::Learner),
        }
    }
}
