//! A best-first search: edits that bring a program nearer to passing are kept, and edited again.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::agenda::{Agenda, Version};
use super::candidate::{Candidate, Tier, Topic};
use super::fix::Examiner;
use super::score::{PASSED, RAISED, RIGHT_TYPE};
use super::trials::{Bench, Trial};
use super::{Context, Location, blocks, edits, weave};
use crate::code;
use crate::exercise::Kind;
use crate::fault::Fault;
use crate::submission::Submission;

/// What proposing a candidate costs the host, in fuel.
const CANDIDATE_FUEL: u64 = 60_000;

pub(super) struct Search {
    agenda: Agenda,
    bench: Bench,
    examiner: Examiner,
    round: Option<Round>,
}

/// A version whose candidates of one tier are being tried.
struct Round {
    version: Arc<Version>,
    tier: Tier,
    waiting: Vec<Candidate>,
    /// Whether to keep edits that only make a wrong answer another, as mending one of two slips can.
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
        let without = context.runner(handed_in).without_trial_calls();
        let mut python = without.map_or_else(|| handed_in.python.clone(), |it| it.source);
        let (mut examiner, mut bench) = (Examiner::new(python.ends_with('\n')), Bench::default());
        python.extend((!python.ends_with('\n')).then_some('\n'));
        let own = &Submission::of_python(python.clone());
        if code::parse(&python).is_none() || examiner.passes(context, own, &mut bench)? {
            return Ok(None);
        }
        bench.fill(context, examiner.draw(context, 0)?, own)?;
        let agenda =
            Agenda::new(python, handed_in.is_blocks().then(|| source.into()), bench.answers());
        Ok(Some(Self { agenda, bench, examiner, round: None }))
    }

    /// Tries one batch of candidates, or else starts the next round.
    pub(super) fn step(
        &mut self,
        context: Context,
    ) -> Result<ControlFlow<Option<Location>>, Fault> {
        let Some(mut round) = self.round.take().filter(|round| !round.waiting.is_empty()) else {
            let Some((version, tier)) = self.agenda.most_promising() else {
                return Ok(Break(None));
            };
            self.round = self.start_round(context, version, tier)?;
            return Ok(Continue(()));
        };
        // A game cannot be told which variant to be.
        let most =
            if context.exercise.kind() == Kind::Game { 1 } else { self.bench.batch_size(context) };
        let batch = weave::take_batch(&round.version.python, &mut round.waiting, most);
        let found = self.try_batch(context, &round, &batch)?;
        self.round = Some(round);
        Ok(found.map_or(Continue(()), |location| Break(Some(location))))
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

        // A whole fix mends every case, so one would do. A second shows more of the partial ones.
        let mut targets: Vec<_> =
            cases().min_by_key(|(_, trial)| trial.score).into_iter().collect();
        let last = cases().filter(|(_, trial)| trial.score < PASSED).last();
        targets.extend(last.filter(|_| version.marks.is_empty()));
        targets.dedup();

        let waiting = match &version.workspace {
            Some(workspace) => blocks::propose(context.sandbox, workspace, &version.python, tier),
            None => {
                let reached = self.bench.reached(&runner, &cases_of(&targets))?;
                edits::propose(context.exercise, &version.python, reached, tier)
            }
        };
        context.sandbox.charge(CANDIDATE_FUEL * waiting.len() as u64);
        // Each edit that is kept is tried on all the cases, and games cost too much for that.
        let may_step_aside = tier == Tier::Likely
            && version.marks.is_empty()
            && context.exercise.kind() != Kind::Game;
        Ok(Some(Round { version, tier, waiting, may_step_aside, targets }))
    }

    fn try_batch(
        &mut self,
        context: Context,
        round: &Round,
        batch: &[Candidate],
    ) -> Result<Option<Location>, Fault> {
        let edits: Vec<_> = batch.iter().map(|it| &it.edit).collect();
        let submission = Submission::of_python(weave::weave(&round.version.python, &edits));
        let runner = context.runner(&submission);
        let mut variants: Vec<_> = (0..batch.len() as u32).collect();
        let Some(first) = self.bench.run(&runner, &variants, &cases_of(&round.targets))? else {
            return self.try_halves(context, round, batch);
        };
        variants.retain(|&at| round.is_promising(&batch[at as usize], &first[at as usize]));
        let results = self.bench.run(&runner, &variants, &self.bench.all())?.unwrap_or_default();
        for (at, trials) in variants.into_iter().zip(results) {
            if let Some(version) =
                self.agenda.add(&round.version, round.tier, &batch[at as usize], &trials)
                && trials.iter().all(|it| it.score == PASSED)
                && context.fuel_left() > 0
                && let found @ Some(_) = self.examiner.accept(
                    context,
                    [&self.agenda.original, &version],
                    &mut self.bench,
                )?
            {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// For a batch in which some candidate is not Python.
    fn try_halves(
        &mut self,
        context: Context,
        round: &Round,
        batch: &[Candidate],
    ) -> Result<Option<Location>, Fault> {
        for half in batch.chunks(batch.len().div_ceil(2)).filter(|_| batch.len() > 1) {
            if let found @ Some(_) = self.try_batch(context, round, half)? {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

fn cases_of(targets: &[(usize, Trial)]) -> Vec<usize> {
    targets.iter().map(|&(case, _)| case).collect()
}

impl Round {
    /// `trials` are the candidate's on the targets.
    fn is_promising(&self, candidate: &Candidate, trials: &[Trial]) -> bool {
        let is_likely = self.tier == Tier::Likely;
        // One error can hide the next, and these edits are those that mend one.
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
