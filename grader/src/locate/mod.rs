//! "Where should I look?": searches for a small edit that makes a program pass, and tells its line.
//!
//! `edits` and `blocks` propose candidates, `weave` writes many as one source, `trials` scores them
//! on a few cases, `agenda` decides what to edit next, and `fix` accepts a winner.

mod agenda;
mod blocks;
pub(crate) mod candidate;
mod cost;
mod difference;
pub(crate) mod edits;
mod fix;
mod messages;
mod pointing;
pub(crate) mod score;
mod search;
#[cfg(test)]
mod tests;
pub(crate) mod trials;
pub(crate) mod weave;

use std::ops::ControlFlow::{self, Break, Continue};

use pegboard_sandbox::Sandbox;
use serde::Serialize;

use self::search::Search;
use crate::exercise::Exercise;
use crate::fault::Fault;
use crate::grader::Grader;
use crate::grading::Runner;
use crate::submission::Submission;

/// The fuel for a whole search, including the host's own work.
const FUEL: u64 = 4_000_000_000;

/// Where a program can be fixed. Students may see every field except `fixed_source`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Location {
    /// Counted from 1. Always `None` for blocks.
    pub line: Option<u32>,
    pub block: Option<String>,
    /// The kind of thing to think about there.
    pub message: String,
    /// The program after the edit, in its own language. It has passed every case.
    pub fixed_source: String,
}

/// A search for a [`Location`], made in short steps so that other work can go between them.
pub struct Locator {
    sandbox: Sandbox,
    source: String,
    seed: u64,
    search: Option<Search>,
}

impl Grader {
    /// `None` if the program passes, or if no small edit makes it pass.
    pub fn locate(
        &self,
        exercise: &Exercise,
        source: &str,
        seed: u64,
    ) -> Result<Option<Location>, Fault> {
        let mut locator = self.locator(source, seed);
        loop {
            if let Break(location) = locator.step(exercise)? {
                return Ok(location);
            }
        }
    }

    pub fn locator(&self, source: &str, seed: u64) -> Locator {
        let sandbox = self.sandbox.at_one_time().with_tally();
        Locator { sandbox, source: source.into(), seed, search: None }
    }
}

impl Locator {
    /// Does one step of the search, using one of the grader's slots. Pass the same exercise each time.
    pub fn step(&mut self, exercise: &Exercise) -> Result<ControlFlow<Option<Location>>, Fault> {
        let context = Context { sandbox: &self.sandbox, exercise, seed: self.seed };
        let Some(search) = &mut self.search else {
            if exercise.can_be_searched() {
                self.search = Search::start(context, &self.source)?;
            }
            return Ok(if self.search.is_some() { Continue(()) } else { Break(None) });
        };
        let is_over = fuel_left(&self.sandbox) == 0 || search.step(context)?.is_break();
        Ok(if is_over { Break(search.best.take().map(|(found, _)| found)) } else { Continue(()) })
    }
}

/// What each part of a search works with.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) sandbox: &'a Sandbox,
    pub(crate) exercise: &'a Exercise,
    pub(crate) seed: u64,
}

impl<'a> Context<'a> {
    pub(crate) fn runner(self, submission: &'a Submission) -> Runner<'a> {
        Runner::new(self.sandbox, self.exercise, submission, 0)
    }
}

fn fuel_left(sandbox: &Sandbox) -> u64 {
    FUEL.saturating_sub(sandbox.tally())
}
