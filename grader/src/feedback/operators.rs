//! Spots `^` written for `**`, and `/` for `//`. Python accepts both, so neither gives an error.

use pegboard_sandbox::{MAX_SOURCE_BYTES, Mode};
use ruff_python_ast::token::TokenKind::{CircumFlex, CircumflexEqual, Slash, SlashEqual};

use super::messages;
use super::slips::Evidence;
use crate::code;
use crate::fault::Fault;
use crate::grading::Runner;
use crate::report::Explanation;
use crate::submission::Submission;

/// Adds a hint about a `^` that follows a literal 2 or 10. Failing that, adds one about a `^` or `/`, if replacing it
/// with `**` or `//` makes every probe and the failing case pass.
pub(super) fn add_hint(evidence: &Evidence, explanation: &mut Explanation) -> Result<(), Fault> {
    let source = &evidence.runner.submission.python;
    if evidence.runner.submission.is_blocks() || !source.contains(['^', '/']) {
        return Ok(());
    }
    let carets = code::token_starts(source, [CircumFlex, CircumflexEqual]);
    let slashes = code::token_starts(source, [Slash, SlashEqual]);
    let follows_a_base =
        |&at: &usize| matches!(code::words(source[..at].trim_end()).next_back(), Some("2" | "10"));
    let at = if let Some(at) = carets.iter().copied().find(follows_a_base) {
        at
    } else if passes_with(evidence, &carets, "**")? {
        carets[0]
    } else if passes_with(evidence, &slashes, "//")? {
        slashes[0]
    } else {
        return Ok(());
    };
    let line = source[..at].matches('\n').count() as u32 + 1;
    let sentence = match carets.contains(&at) {
        true => messages::caret_is_not_power(line),
        false => messages::slash_is_not_whole(line),
    };
    // The error's explanation may already give this advice.
    if !explanation.message.contains("`**`") && !explanation.message.contains("`//`") {
        explanation.message = format!("{} {sentence}", explanation.message);
    }
    explanation.line.get_or_insert(line);
    Ok(())
}

/// Whether every case passes with `meant` for the sign at each of these places. False if there are none.
fn passes_with(evidence: &Evidence, places: &[usize], meant: &str) -> Result<bool, Fault> {
    let mut source = evidence.runner.submission.python.clone();
    places.iter().rev().for_each(|&at| source.replace_range(at..=at, meant));
    if places.is_empty() || source.len() > MAX_SOURCE_BYTES {
        return Ok(false);
    }
    let submission = &Submission::of_python(source);
    for suite in [evidence.case, evidence.probes] {
        let run = Runner { submission, ..*evidence.runner }.run(suite, Mode::Hidden)?;
        if run.results.len() < suite.cases.len() || !run.all_passed() {
            return Ok(false);
        }
    }
    Ok(true)
}
