//! What it means when a platform does not take a mark, and whether to try again.

use std::time::Duration;

use crate::limits::LONGEST_BACKOFF;
use crate::school::integrations::outside::Failure;
use crate::store::lti_scores::{LinkScore, Outcome};
use crate::time;

fn status(failure: &Failure) -> Option<u16> {
    failure.status.map(|status| status.as_u16())
}

/// Canvas makes a picked assignment unpublished, and takes no marks for it until it is published.
fn is_unpublished(failure: &Failure) -> bool {
    status(failure) == Some(422) && failure.sentence.contains("unpublished")
}

/// Canvas can limit how often a student hands an assignment in.
pub(super) fn is_out_of_attempts(failure: &Failure) -> bool {
    status(failure) == Some(422) && failure.sentence.contains("attempts")
}

/// Whether the other students' marks would fail in the same way.
pub(super) fn is_about_all(failure: &Failure) -> bool {
    is_unpublished(failure) || matches!(status(failure), None | Some(401 | 429 | 502..=504))
}

/// Whether the same request may succeed later.
pub(super) fn is_passing(failure: &Failure) -> bool {
    is_unpublished(failure)
        || matches!(status(failure), None | Some(300..=399 | 401 | 408 | 409 | 425 | 429 | 500..))
}

pub(super) fn outcome(failure: &Failure, score: &LinkScore) -> Outcome {
    let advice = match status(failure) {
        _ if is_unpublished(failure) => " Publish the assignment there, and the marks will follow.",
        Some(400 | 422) => " They may have left the course, or may not be a student in it.",
        Some(404 | 410) => " The link or its column may have been deleted.",
        Some(429) => " It has asked Pegboard to slow down, and the marks will follow.",
        Some(500) => " The column, or this student’s mark in it, may be locked in its gradebook.",
        _ => "",
    };
    let problem = format!("{}{advice}", failure.sentence);
    if !is_passing(failure) {
        return Outcome::Refused(problem);
    }
    let wait = Duration::from_secs(1 << score.failures.clamp(0, 16)).min(LONGEST_BACKOFF);
    Outcome::Waiting(problem, Some(time::now() + wait))
}
