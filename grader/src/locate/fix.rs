//! Decides whether a version that passed its trials is a fix, and says where the student should look.

use pegboard_sandbox::Load;

use super::agenda::{Mark, Version};
use super::candidate::Topic;
use super::difference::Difference;
use super::trials::Bench;
use super::{Context, Location, messages};
use crate::code;
use crate::exercise::{Kind, TestSuite};
use crate::fault::Fault;
use crate::grading::{Runner, TestRun};
use crate::submission::Submission;

/// Where chance goes into the cases, a fix has to pass this many draws of them.
const DRAWS: u64 = 3;

pub(crate) struct Examiner {
    /// The visible suite and the hidden one, for the search's seed and for those after it.
    draws: Vec<[TestSuite; 2]>,
    /// Whether the student's own source did.
    ends_in_line_break: bool,
}

impl Examiner {
    pub(crate) fn new(ends_in_line_break: bool) -> Self {
        Self { draws: Vec::new(), ends_in_line_break }
    }

    pub(crate) fn draw(&mut self, context: Context, number: u64) -> Result<&[TestSuite; 2], Fault> {
        let Context { sandbox, exercise, seed } = context;
        if self.draws.len() <= number as usize {
            let draw = |hidden| exercise.draw(sandbox, hidden, seed.wrapping_add(number));
            self.draws.push([draw(false)?, draw(true)?]);
        }
        Ok(&self.draws[number as usize])
    }

    /// Runs all that an ordinary grading runs for a program that passes. The first case that fails
    /// joins the bench.
    pub(crate) fn passes(
        &mut self,
        context: Context,
        submission: &Submission,
        bench: &mut Bench,
    ) -> Result<bool, Fault> {
        let Context { exercise, seed, .. } = context;
        for number in 0..if exercise.is_drawn_by_chance() { DRAWS } else { 1 } {
            if context.fuel_left() == 0 {
                return Ok(false);
            }
            let suites = self.draw(context, number)?;
            let runner = Runner { seed: seed.wrapping_add(number), ..context.runner(submission) };
            let (visible, hidden) = runner.run_visible_then_hidden(&suites[0], &suites[1])?;
            if !matches!(visible.load, Load::Ready(_)) {
                return Ok(false);
            }
            for (suite, run) in suites.iter().zip([Some(visible), hidden]) {
                let passed = |run: TestRun| run.results.iter().take_while(|it| it.passed()).count();
                let passed = run.map_or(0, passed);
                if passed < suite.cases.len() {
                    bench.add(suite, passed);
                    return Ok(false);
                }
            }
        }
        Ok(exercise.broken_rule(&submission.python).is_none())
    }

    /// The location, if the version passes and is still the student's program.
    pub(super) fn accept(
        &mut self,
        context: Context,
        [original, version]: [&Version; 2],
        bench: &mut Bench,
    ) -> Result<Option<Location>, Fault> {
        let Some(mut fixed_source) = self.confirmed(context, &version.python, version, bench)?
        else {
            return Ok(None);
        };
        let mut python = version.python.clone();
        // A later edit can make an earlier one needless.
        if version.marks.len() > 1 && version.workspace.is_none() {
            let difference = Difference::new(&original.python, &version.python);
            for smaller in difference.hunks().map(|hunk| difference.without(hunk)) {
                if let Some(source) = self.confirmed(context, &smaller, version, bench)? {
                    (python, fixed_source) = (smaller, source);
                    break;
                }
            }
        }
        let difference = Difference::new(&original.python, &python);
        let submission = Submission::of_python(python.clone());
        let reached = bench.reached(&context.runner(&submission), &bench.all())?;
        let unused = unused_lines(context.exercise.kind(), &python);
        if difference.is_a_rewrite(|line| {
            reached.as_ref().is_none_or(|lines| lines.contains(&line)) && !unused.contains(&line)
        }) {
            return Ok(None);
        }
        let mut marks = version.marks.clone();
        marks.retain(|it| python == version.python || difference.touches(it.line));
        Ok(location(&marks, &difference, fixed_source))
    }

    /// The source as the student would hand it in, if that passes.
    fn confirmed(
        &mut self,
        context: Context,
        python: &str,
        version: &Version,
        bench: &mut Bench,
    ) -> Result<Option<String>, Fault> {
        let python =
            python.strip_suffix('\n').filter(|_| !self.ends_in_line_break).unwrap_or(python);
        let source = version.workspace.clone().unwrap_or_else(|| code::with_trial_calls(python));
        let Ok(Ok(submission)) = &Submission::new(context.exercise.language(), &source) else {
            return Ok(None);
        };
        Ok(self.passes(context, submission, bench)?.then_some(source))
    }
}

/// The lines whose values go nowhere, as those of a table do once a formula has replaced it.
fn unused_lines(kind: Kind, python: &str) -> Vec<u32> {
    let Some(module) = code::parse(python) else { return Vec::new() };
    let tree = code::Tree::new(python, &module);
    let mut unused = tree.unused_assignments();
    // A script may read the variables of the top level.
    unused.retain(|it| it.scope.is_some() || kind != Kind::Script);
    unused.iter().flat_map(|it| tree.line(it.node)..=tree.last_line(it.node)).collect()
}

/// Points at the first edit. Its line is always one that the fix changes, or adds a line beside.
fn location(marks: &[Mark], difference: &Difference, fixed_source: String) -> Option<Location> {
    let (first, others) = marks.split_first()?;
    let (line, topic) = match difference.hunk_near(first.line)? {
        _ if first.block.is_some() || difference.touches(first.line) => (first.line, first.topic),
        (line, true) => (line, Topic::MissingBefore),
        (line, false) => (line, first.topic),
    };
    let block = first.block.clone();
    let place =
        if block.is_some() { messages::look_at_block() } else { messages::look_at_line(line) };
    let has_more = others.iter().any(|it| it.line != first.line || it.block != block);
    let sentences =
        [place, messages::about(topic)].into_iter().chain(has_more.then(messages::more_to_mend));
    let message = sentences.collect::<Vec<_>>().join(" ");
    Some(Location { line: block.is_none().then_some(line), block, message, fixed_source })
}
