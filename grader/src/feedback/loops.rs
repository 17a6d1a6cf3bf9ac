//! Finds the loop that does not end. The one in which the fuel ran out may be a short one inside it.

use pegboard_sandbox::{Budget, End, Job, Load, Mode, Reason, Sandbox, Stop};

use super::messages;
use crate::code;
use crate::exercise::TestSuite;
use crate::fault::Fault;
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::Explanation;
use crate::submission::Submission;

/// Fuel for a watched job, in which each line costs many times more than usual.
const WATCHED_FUEL: u64 = 400_000_000;
/// Enough fuel to see which path a single loop keeps taking.
const GLANCE_FUEL: u64 = 20_000_000;

/// Explains the loop around `line`, if it provably never ends. `busy` lists the lines that kept running.
pub(super) fn endless(submission: &Submission, line: u32, busy: &[u32]) -> Option<Explanation> {
    let start = around(submission, line).next()?;
    let stuck = |busy| code::stuck_loops(&submission.python, busy).remove(&start);
    let always = stuck(&[]);
    (always.is_some() || stuck(busy).is_some()).then_some(())?;
    let reason = match always {
        Some(variables) if variables.is_empty() => messages::loop_without_exit(),
        Some(variables) => messages::stuck_loop(format!("`{}`", variables.join("` or `"))),
        None => messages::loop_takes_one_way(),
    };
    let message = match submission.is_blocks() {
        true => messages::stuck_loop_block(),
        false => format!("{} {reason}", messages::stopped_in_loop(start)),
    };
    Some(Explanation { endless: true, ..submission.blame(Some(start), message) })
}

/// Whether the limit is one that an endless loop runs into.
pub(super) fn may_be_endless(stop: &Stop) -> bool {
    matches!(stop.reason, Reason::Fuel | Reason::Memory | Reason::Output | Reason::Drawing)
}

pub(super) fn ran_out_in_a_while(submission: &Submission, result: &TestResult) -> bool {
    matches!(&result.call.end, End::Stopped(stop) if stop.reason == Reason::Fuel && is_in_a_while(submission, stop))
}

fn is_in_a_while(submission: &Submission, stop: &Stop) -> bool {
    let heading = stop.line().and_then(|line| submission.line(around(submission, line).next()?));
    heading.is_some_and(|it| it.trim_start().starts_with("while"))
}

/// Runs one case with less fuel. Returns the run if it stopped in a loop that more fuel would not end.
pub(super) fn run_if_stuck(runner: &Runner, case: &TestSuite) -> Result<Option<TestRun>, Fault> {
    let stuck = code::stuck_loops(&runner.submission.python, &[]);
    if stuck.is_empty() {
        return Ok(None);
    }
    let is_stuck = |line| around(runner.submission, line).any(|start| stuck.contains_key(&start));
    let run = runner.hasty().run(case, Mode::Visible)?;
    let is_proof = run.results.first().is_some_and(|result| {
        matches!(&result.call.end, End::Stopped(stop)
            if stop.reason == Reason::Fuel && stop.line().is_some_and(is_stuck))
    });
    Ok(is_proof.then_some(run))
}

/// Calls [`blame_endless`] for a run that was stopped while loading, or in the first case of `suite`.
pub(crate) fn blame_in_test(
    runner: &Runner,
    suite: &TestSuite,
    run: &mut TestRun,
) -> Result<(), Fault> {
    match (&mut run.load, run.results.first_mut().map(|result| &mut result.call.end)) {
        // A game cannot be played again without its player.
        _ if runner.exercise.is_played() => Ok(()),
        (Load::Stopped(stop), _) | (_, Some(End::Stopped(stop))) => {
            let (first, runner) =
                (suite.select(0..suite.cases.len().min(1)), runner.for_case(suite, 0));
            let job = runner.job_from(&first, 0, Mode::Watched);
            blame_endless(runner.sandbox, runner.submission, &job, stop)
        }
        _ => Ok(()),
    }
}

/// If it is unclear which loop is endless, or why, reruns the job in watched mode and points `stop` at that loop.
pub(crate) fn blame_endless(
    sandbox: &Sandbox,
    submission: &Submission,
    job: &Job,
    stop: &mut Stop,
) -> Result<(), Fault> {
    let running: Vec<_> = stop.lines.iter().flat_map(|&line| around(submission, line)).collect();
    let innermost = stop.line().and_then(|line| around(submission, line).next());
    let may_be_stuck = || {
        is_in_a_while(submission, stop)
            && stop.line().is_some_and(|it| endless(submission, it, &[]).is_none())
    };
    let fuel = match running.iter().all(|&heading| Some(heading) == innermost) {
        false if may_be_endless(stop) => WATCHED_FUEL,
        true if may_be_endless(stop) && may_be_stuck() => GLANCE_FUEL,
        _ => return Ok(()),
    };
    let budget = Budget { call: fuel, total: fuel };
    let busy = sandbox.run(&Job { mode: Mode::Watched, budget, ..*job })?.watch.busy;
    let holds_all =
        |heading: &u32| busy.iter().all(|&line| around(submission, line).any(|it| it == *heading));
    if let Some(heading) = running.into_iter().find(holds_all).filter(|_| !busy.is_empty()) {
        stop.lines = [&[heading], &stop.lines[..]].concat().into();
    }
    stop.busy = busy.into();
    Ok(())
}

/// The first line of each loop around a line, innermost first, within its function.
pub(super) fn around(submission: &Submission, line: u32) -> impl Iterator<Item = u32> {
    let lines: Vec<_> = submission.python.split('\n').take(line as usize).collect();
    let mut depth = usize::MAX;
    let outer = lines.into_iter().enumerate().rev().filter_map(move |(index, text)| {
        let code = text.trim_start();
        let indent = text.len() - code.len();
        (!code.is_empty() && !code.starts_with('#') && indent < depth).then(|| {
            depth = indent;
            (index as u32 + 1, code::words(code).next())
        })
    });
    let in_function = outer.take_while(|(_, word)| *word != Some("def"));
    in_function.filter_map(|(line, word)| matches!(word, Some("while" | "for")).then_some(line))
}
