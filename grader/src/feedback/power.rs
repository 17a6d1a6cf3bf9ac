//! Spots `^` meant as a power. Python takes it for exclusive or, so there is no error to go by.

use super::say;
use super::tokens::{Part, classify};
use crate::exercise::Sheet;
use crate::grading::{Candidate, Trial};
use crate::sandbox::Audience;
use crate::submission::Submission;
use crate::{Explanation, Fault, Language};

/// Points at a `^` that follows a plain 2 or 10, or at one whose `**` puts the failing case right.
pub(super) fn point_out(
    candidate: &Candidate,
    failing: &Sheet,
    explanation: &mut Explanation,
) -> Result<(), Fault> {
    let source = &candidate.submission.python;
    if !source.contains('^') {
        return Ok(());
    }
    let (mut with_powers, mut carets, mut line) = (String::new(), Vec::new(), 1);
    for (character, part) in classify(source) {
        line += u32::from(character == '\n');
        if (character, part) == ('^', Part::Code) {
            let mut before =
                with_powers.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_');
            carets.push((line, matches!(before.next(), Some("2" | "10"))));
            with_powers.push_str("**");
        } else {
            with_powers.push(character);
        }
    }

    let mut culprit = carets.iter().find(|(_, after_a_base)| *after_a_base);
    if culprit.is_none()
        && !carets.is_empty()
        && let Ok(Ok(submission)) = Submission::new(Language::Python, &with_powers)
    {
        let sitting =
            Candidate { submission: &submission, ..*candidate }.sit(failing, Audience::Hidden)?;
        culprit = carets.first().filter(|_| sitting.trials.first().is_some_and(Trial::passed));
    }
    if let Some(&(line, _)) = culprit {
        explanation.message = format!("{} {}", explanation.message, say::caret_is_not_power(line));
        explanation.line.get_or_insert(line);
    }
    Ok(())
}
