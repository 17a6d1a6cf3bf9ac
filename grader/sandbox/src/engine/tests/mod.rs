//! What the tests of the sandbox share.

mod cpython;
mod guest;
mod limits;

use std::sync::LazyLock;

use super::*;
use crate::job::{Entry, Mode};
use crate::limits::Budget;
use crate::outcome::{Call, End, Load, Reason, Stop};
use crate::value::Value;

/// Tests share one engine, with a slot for each of their threads.
static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(128).unwrap());

const ONE_CASE: &[Vec<Value>] = &[Vec::new()];

fn program(source: &str) -> Job<'_> {
    Job::new(source, Entry::Program, ONE_CASE)
}

/// A job that calls `f` on each case, with the budget of a test.
fn function<'a>(source: &'a str, cases: &'a [Vec<Value>]) -> Job<'a> {
    Job { budget: Budget::TEST, ..Job::new(source, Entry::Function("f"), cases) }
}

fn then_hidden(job: Job, cases: &[Vec<Value>]) -> (Outcome, Option<Outcome>) {
    SANDBOX.run_then_hidden(&job, &Job { cases, mode: Mode::Hidden, ..job }).unwrap()
}

fn last_call(job: &Job) -> Call {
    let mut outcome = SANDBOX.run(job).unwrap();
    outcome.calls.pop().unwrap_or_else(|| panic!("{outcome:?}"))
}

#[track_caller]
fn printed(source: &str) -> String {
    match last_call(&program(source)).end {
        End::Returned(Value::Str(text)) => text.trim_end().into(),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn raised(source: &str) -> String {
    match last_call(&program(source)).end {
        End::Raised(error) => error.kind,
        other => panic!("{other:?}"),
    }
}

fn stop(reason: Reason, line: u32) -> End {
    End::Stopped(Stop { lines: [line].into(), ..Stop::new(reason) })
}
