//! Decides whether a version that passed its trials is a fix, and says where the student should look.

use std::sync::Arc;

use pegboard_sandbox::Load;

use super::agenda::Version;
use super::difference::Difference;
use super::search::Search;
use super::trials::Bench;
use super::{Context, Location, fuel_left, pointing};
use crate::code;
use crate::exercise::{Exercise, TestSuite};
use crate::fault::Fault;
use crate::grading::{Runner, TestRun};
use crate::submission::Submission;

/// If cases are random, a fix must pass the draws of these seeds and then the attempt's own. The seeds are fixed so
/// that the same program is pointed to the same line on every attempt.
const SEEDS: [u64; 3] = [0, 1, 2];

impl Bench {
    /// The visible suite and the hidden one of a draw. Draws must be asked for in order.
    pub(crate) fn draw(
        &mut self,
        context: Context,
        number: usize,
    ) -> Result<Arc<[TestSuite; 2]>, Fault> {
        if self.draws.len() <= number {
            let draw =
                |hidden| context.exercise.draw(context.sandbox, hidden, seed(context, number));
            self.draws.push(Arc::new([draw(false)?, draw(true)?]));
        }
        Ok(self.draws[number].clone())
    }

    /// Whether the program would pass an ordinary grading. The first case that fails is added to the bench.
    pub(crate) fn passes(
        &mut self,
        context: Context,
        submission: &Submission,
    ) -> Result<bool, Fault> {
        let exercise = context.exercise;
        for number in 0..=if exercise.is_drawn_by_chance() { SEEDS.len() } else { 0 } {
            if fuel_left(context.sandbox) == 0 {
                return Ok(false);
            }
            let suites = self.draw(context, number)?;
            let runner = Runner { seed: seed(context, number), ..context.runner(submission) };
            let (visible, hidden) = runner.run_visible_then_hidden(&suites[0], &suites[1])?;
            if !matches!(visible.load, Load::Ready(_)) {
                return Ok(false);
            }
            for (suite, run) in suites.iter().zip([Some(visible), hidden]) {
                let passed = |run: TestRun| run.results.iter().take_while(|it| it.passed()).count();
                let passed = run.map_or(0, passed);
                if passed < suite.cases.len() {
                    self.add(suite, passed);
                    return Ok(false);
                }
            }
        }
        Ok(exercise.broken_rule(&submission.python).is_none())
    }
}

impl Search {
    /// Returns where to look, if the version passes and is an edit of the student's program rather than a rewrite.
    pub(super) fn accept(
        &mut self,
        context: Context,
        version: &Version,
    ) -> Result<Option<Location>, Fault> {
        let Some(mut fixed_source) = self.confirmed(context, &version.python, version)? else {
            return Ok(None);
        };
        let (original, mut python) = (self.agenda.original.clone(), version.python.clone());
        // A later edit can make an earlier one needless.
        if version.marks.len() > 1 && version.workspace.is_none() {
            let difference = Difference::new(&original.python, &version.python);
            for smaller in difference.hunks().map(|hunk| difference.without(hunk)) {
                if let Some(source) = self.confirmed(context, &smaller, version)? {
                    (python, fixed_source) = (smaller, source);
                    break;
                }
            }
        }
        let difference = Difference::new(&original.python, &python);
        let submission = Submission::of_python(python.clone());
        let reached = self.bench.reached(&context.runner(&submission), &self.bench.all())?;
        let [(_, tables_before), (unused, tables)] =
            [&original.python, &python].map(|it| unused(context.exercise, it));
        // An edit that only stops the blamed line from running is not a fix.
        let is_avoided = self.reported.line.zip(reached.as_ref()).is_some_and(|(blamed, lines)| {
            !difference.touches(blamed) && lines.iter().all(|&it| difference.old_line(it) != blamed)
        });
        let is_reached = |line| reached.as_ref().is_none_or(|lines| lines.contains(&line));
        let is_used = |line| is_reached(line) && !unused.contains(&line);
        if is_avoided || tables > tables_before || difference.is_a_rewrite(is_used) {
            return Ok(None);
        }
        let mut marks = version.marks.clone();
        marks.retain(|it| python == version.python || difference.touches(it.line));
        Ok(pointing::location(&original.python, &marks, &difference, &self.reported, fixed_source))
    }

    /// The source as the student would hand it in, if that passes.
    fn confirmed(
        &mut self,
        context: Context,
        python: &str,
        version: &Version,
    ) -> Result<Option<String>, Fault> {
        let python =
            python.strip_suffix('\n').filter(|_| !self.ends_in_line_break).unwrap_or(python);
        let source = version.workspace.clone().unwrap_or_else(|| code::with_trial_calls(python));
        let Ok(Ok(submission)) = &Submission::new(context.exercise.language(), &source) else {
            return Ok(None);
        };
        Ok(self.bench.passes(context, submission)?.then_some(source))
    }
}

fn seed(context: Context, draw: usize) -> u64 {
    SEEDS.get(draw).copied().unwrap_or(context.seed)
}

/// The lines of assignments that are never read, and how many of those assign a literal table. Replacing the
/// student's table with a formula is a new answer, not a fix.
fn unused(exercise: &Exercise, python: &str) -> (Vec<u32>, usize) {
    code::with_tree(python, |tree| {
        let mut unused = tree.unused_assignments();
        // A script may read the variables of the top level.
        unused.retain(|it| it.scope.is_some() || !exercise.has_scripts());
        let values = unused.iter().filter_map(|it| code::literal(&it.node.as_assign_stmt()?.value));
        let tables = values.filter(|it| it.items().is_some_and(|items| items.len() > 1)).count();
        let lines = unused.iter().flat_map(|it| tree.line_numbers(it.node));
        (lines.collect(), tables)
    })
}
