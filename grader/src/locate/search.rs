//! A best-first search: edits that bring a program nearer to passing are kept, and edited again.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::agenda::{Agenda, Version};
use super::candidate::{Candidate, Tier, Topic};
use super::cost::{Cost, Ranking};
use super::score::{ENDLESS, PASSED, RAISED, RIGHT_TYPE};
use super::trials::{Bench, Trial};
use super::{Context, Location, blocks, cost, edits, fuel_left, weave};
use crate::code;
use crate::fault::Fault;
use crate::grader::Grader;
use crate::report::{Explanation, Verdict};
use crate::submission::Submission;

/// The host's own work to propose one candidate, in fuel.
const CANDIDATE_FUEL: u64 = 60_000;
/// With less fuel than this left, the search turns to edits of several lines at once.
const LAST_RESORT_FUEL: u64 = 800_000_000;

pub(super) struct Search {
    pub(super) agenda: Agenda,
    pub(super) bench: Bench,
    ranking: Ranking,
    /// What the report says, which the location has to agree with.
    pub(super) reported: Explanation,
    /// Whether the student's own source ends in a line break.
    pub(super) ends_in_line_break: bool,
    round: Option<Round>,
    /// The cheapest fix so far, with its cost.
    pub(super) best: Option<(Location, Cost)>,
}

/// A version whose candidates of one tier are being tried.
struct Round {
    version: Arc<Version>,
    tier: Tier,
    waiting: Vec<Candidate>,
    /// Whether to keep edits that only turn one wrong answer into another, as fixing one of two slips can.
    may_step_aside: bool,
    /// The failing cases that a candidate has to do better on, with the version's own trials.
    targets: Vec<(usize, Trial)>,
}

impl Search {
    /// `None` if there is nothing to search for.
    pub(super) fn start(context: Context, source: &str) -> Result<Option<Self>, Fault> {
        let Ok(handed_in) = &Submission::new(context.exercise.language(), source)? else {
            return Ok(None);
        };
        let grader = Grader { sandbox: context.sandbox.with_tally() };
        let report = grader.grade(context.exercise, source, context.seed)?.report;
        if matches!(report.verdict, Verdict::Passed | Verdict::SyntaxError) {
            return Ok(None);
        }
        let without = context.runner(handed_in).without_trial_calls();
        let mut python = without.map_or_else(|| handed_in.python.clone(), |it| it.source);
        let (ends_in_line_break, mut bench) = (python.ends_with('\n'), Bench::default());
        python.extend((!ends_in_line_break).then_some('\n'));
        let own = &Submission::of_python(python.clone());
        if code::parse(&python).is_none() || bench.passes(context, own)? {
            return Ok(None);
        }
        let suites = bench.draw(context, 0)?;
        bench.fill(context, &*suites, own)?;
        if let Some(shown) = &report.counterexample {
            bench.add_shown(context, &shown.case)?;
        }
        let agenda =
            Agenda::new(python, handed_in.is_blocks().then(|| source.into()), bench.answers());
        let (ranking, reported) =
            (Ranking::new(context.exercise, report.explanation.line), report.explanation);
        Ok(Some(Self {
            agenda,
            bench,
            ranking,
            reported,
            ends_in_line_break,
            round: None,
            best: None,
        }))
    }

    /// Tries one batch of candidates, or starts the next round. After a one-edit fix, only cheaper edits are tried.
    pub(super) fn step(&mut self, context: Context) -> Result<ControlFlow<()>, Fault> {
        if let (Some(round), Some((_, cost))) = (&mut self.round, &self.best) {
            round.waiting.retain(|it| it.cost < *cost);
        }
        let is_late = fuel_left(context.sandbox) < LAST_RESORT_FUEL
            && self.agenda.original.workspace.is_none();
        let goes_on = |round: &Round| !round.waiting.is_empty();
        let Some(mut round) = self.round.take().filter(goes_on) else {
            let next = match &self.best {
                Some(_) if is_late => None,
                Some((_, cost)) => {
                    self.agenda.next_of_original().filter(|(_, tier)| cost::least(*tier) < *cost)
                }
                None if is_late => self.agenda.last_resort(),
                None => self.agenda.most_promising().or_else(|| self.agenda.last_resort()),
            };
            let Some((version, tier)) = next else { return Ok(Break(())) };
            self.round = self.start_round(context, version, tier)?;
            return Ok(Continue(()));
        };
        // A game cannot select a variant, so its candidates are tried one at a time.
        let most = if context.exercise.is_played() { 1 } else { self.bench.batch_size(context) };
        let batch = weave::take_batch(&round.version.python, &mut round.waiting, most);
        self.try_batch(context, &round, &batch)?;
        let is_done = self.best.is_some() && !round.version.marks.is_empty();
        self.round = Some(round);
        Ok(if is_done { Break(()) } else { Continue(()) })
    }

    fn start_round(
        &self,
        context: Context,
        version: Arc<Version>,
        tier: Tier,
    ) -> Result<Option<Round>, Fault> {
        let submission = Submission::of_python(version.python.clone());
        let runner = context.runner(&submission);
        let Some(own) = self.bench.run(&runner, &[0], &self.bench.all())? else { return Ok(None) };
        let cases = || own.iter().flatten().copied().enumerate();

        // One failing case is enough to spot a whole fix. A second one reveals more partial fixes.
        let mut targets: Vec<_> =
            cases().min_by_key(|(_, trial)| trial.score).into_iter().collect();
        let last = cases().filter(|(_, trial)| trial.score < PASSED).last();
        let worst = targets.first().map_or(PASSED, |(_, trial)| trial.score);
        targets.extend(last.filter(|_| version.marks.is_empty() && worst > ENDLESS));
        targets.dedup();

        let mut waiting = match &version.workspace {
            Some(workspace) => blocks::propose(context.sandbox, workspace, &version.python, tier),
            None => {
                let reached = self.bench.reached(&runner, &cases_of(&targets))?;
                edits::propose(context.exercise, &version.python, reached, tier)
            }
        };
        context.sandbox.charge(CANDIDATE_FUEL * waiting.len() as u64);
        self.ranking.sort(&version.python, tier, &mut waiting);
        // Each edit that is kept is tried on all the cases, and games cost too much for that.
        let may_step_aside =
            tier == Tier::Likely && version.marks.is_empty() && !context.exercise.is_played();
        Ok(Some(Round { version, tier, waiting, may_step_aside, targets }))
    }

    fn try_batch(
        &mut self,
        context: Context,
        round: &Round,
        batch: &[Candidate],
    ) -> Result<(), Fault> {
        let submission = Submission::of_python(weave::weave(&round.version.python, batch));
        let runner = context.runner(&submission);
        let mut variants: Vec<_> = (0..batch.len() as u32).collect();
        let Some(first) = self.bench.run(&runner, &variants, &cases_of(&round.targets))? else {
            // One of the candidates does not compile, so try each half of the batch.
            let mut halves = batch.chunks(batch.len().div_ceil(2)).filter(|_| batch.len() > 1);
            return halves.try_for_each(|half| self.try_batch(context, round, half));
        };
        variants.retain(|&at| match &first[at as usize] {
            trials if self.best.is_some() => may_pass(trials),
            trials => round.is_promising(&batch[at as usize], trials),
        });
        let results = self.bench.run(&runner, &variants, &self.bench.all())?.unwrap_or_default();
        for (at, trials) in variants.into_iter().zip(results) {
            let candidate = &batch[at as usize];
            if let Some(version) = self.agenda.add(&round.version, candidate, &trials)
                && may_pass(&trials)
                && self.best.as_ref().is_none_or(|(_, cost)| candidate.cost < *cost)
                && fuel_left(context.sandbox) > 0
                && let Some(found) = self.accept(context, &version)?
            {
                self.best = Some((found, candidate.cost));
            }
        }
        Ok(())
    }
}

/// Whether a full grading is worthwhile. Trials have tight limits, which can stop a right loop on the larger cases.
fn may_pass(trials: &[Trial]) -> bool {
    let count = |score| trials.iter().filter(|it| it.score == score).count();
    count(PASSED) + count(ENDLESS) == trials.len() && count(PASSED) >= count(ENDLESS)
}

fn cases_of(targets: &[(usize, Trial)]) -> Vec<usize> {
    targets.iter().map(|&(case, _)| case).collect()
}

impl Round {
    /// Whether a candidate is worth running on all cases, given its `trials` on the targets.
    fn is_promising(&self, candidate: &Candidate, trials: &[Trial]) -> bool {
        let is_likely = self.tier == Tier::Likely;
        // These edits fix an error, and fixing one often only uncovers the next.
        let mends_errors =
            is_likely && matches!(candidate.topic, Topic::UnknownName | Topic::Dropped);
        self.targets.iter().zip(trials).any(|((_, old), new)| {
            let is_no_worse = (mends_errors && old.score <= RAISED)
                || (self.may_step_aside && new.score >= old.score.min(RIGHT_TYPE));
            new.score > old.score
                || new.score == PASSED
                || (is_no_worse && new.outcome != old.outcome)
        })
    }
}
