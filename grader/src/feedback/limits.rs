//! Puts a limit that stopped a program into plain words.

use pegboard_sandbox::{Reason, Stop};

use super::{loops, messages};
use crate::grading::verdict_of_stop;
use crate::report::{Explanation, Verdict};
use crate::sentence::joined;
use crate::submission::Submission;

pub(crate) fn stopped(submission: &Submission, stop: &Stop) -> (Verdict, Explanation) {
    let verdict = verdict_of_stop(stop);
    let line = stop.line().filter(|&line| submission.line(line).is_some());
    let looping = line.filter(|_| loops::may_be_endless(stop));
    if let Some(explanation) = looping.and_then(|it| loops::endless(submission, it, &stop.busy)) {
        return (verdict, explanation);
    }
    let in_loop = line.and_then(|line| loops::around(submission, line).next());
    let at_the_loop = |message| {
        (in_loop.or(line), joined(message, in_loop.map(|_| messages::still_in_the_loop())))
    };
    let (line, message) = match (verdict, &stop.reason, in_loop, line) {
        (Verdict::TooSlow, _, Some(_), _) if submission.is_blocks() => {
            (in_loop, messages::slow_loop_block())
        }
        (Verdict::TooSlow, _, Some(start), _) => (in_loop, messages::slow_loop(start)),
        (Verdict::TooSlow, _, None, Some(at)) if !submission.is_blocks() => {
            (line, messages::slow_line(at))
        }
        (Verdict::TooSlow, ..) => (line, messages::too_slow()),
        (Verdict::OutOfMemory, ..) => (line, messages::out_of_memory()),
        (_, Reason::Painting, ..) => (None, messages::too_much_paint()),
        (_, Reason::Drawing, ..) => at_the_loop(messages::too_much_drawing()),
        (Verdict::TooMuchOutput, ..) => at_the_loop(messages::too_much_output()),
        (_, Reason::Stack, ..) => (line, messages::too_deep()),
        (_, Reason::Unavailable, ..) => (line, messages::unavailable()),
        _ => (line, messages::crashed()),
    };
    (verdict, submission.blame(line, message))
}
