//! The order in which people's work is done: one job each, in turn.

use std::collections::{HashMap, VecDeque};

/// A person has at most one job running, and joins the back of the line only when it is done.
/// So however much they send, they keep anybody else waiting for one job at most.
pub(super) struct RoundRobin<Job> {
    /// Everybody with a job waiting or running.
    jobs: HashMap<String, VecDeque<Job>>,
    /// Those with a job waiting and none running.
    line: VecDeque<String>,
}

impl<Job> Default for RoundRobin<Job> {
    fn default() -> Self {
        Self { jobs: HashMap::new(), line: VecDeque::new() }
    }
}

impl<Job> RoundRobin<Job> {
    pub(super) fn add(&mut self, owner: &str, job: Job) {
        if !self.jobs.contains_key(owner) {
            self.line.push_back(owner.to_owned());
        }
        self.jobs.entry(owner.to_owned()).or_default().push_back(job);
    }

    /// The next job and its owner, who must be passed to `finish` afterwards.
    pub(super) fn start(&mut self) -> Option<(String, Job)> {
        let owner = self.line.pop_front()?;
        let job = self.jobs.get_mut(&owner)?.pop_front()?;
        Some((owner, job))
    }

    /// Admits a job that is already running. False if anybody is waiting, or if the owner has a job here.
    pub(super) fn enter(&mut self, owner: &str) -> bool {
        let may_enter = self.line.is_empty() && !self.jobs.contains_key(owner);
        if may_enter {
            self.jobs.insert(owner.to_owned(), VecDeque::new());
        }
        may_enter
    }

    pub(super) fn finish(&mut self, owner: String) {
        if self.jobs.get(&owner).is_some_and(|jobs| !jobs.is_empty()) {
            self.line.push_back(owner);
        } else {
            self.jobs.remove(&owner);
        }
    }

    pub(super) fn is_anybody_waiting(&self) -> bool {
        !self.line.is_empty()
    }

    pub(super) fn running(&self) -> usize {
        self.jobs.len() - self.line.len()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_newcomer_waits_only_for_the_job_that_is_running() {
        let mut turns = RoundRobin::default();
        (0..30).for_each(|job| turns.add("looper", job));
        let (looper, _) = turns.start().unwrap();
        turns.add("ada", 99);
        turns.finish(looper);
        assert_eq!(turns.start(), Some(("ada".into(), 99)));
    }

    #[test]
    fn one_person_never_holds_two_workers() {
        let mut turns = RoundRobin::default();
        (0..2).for_each(|job| turns.add("looper", job));
        assert!(turns.start().is_some());
        assert_eq!((turns.start(), turns.running()), (None, 1));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nobody_has_a_later_turn_before_everybody_has_had_an_earlier_one(owners in prop::collection::vec(0..5_usize, 0..60)) {
            let (mut turns, mut sent) = (RoundRobin::default(), [0; 5]);
            for &owner in &owners {
                turns.add(&owner.to_string(), sent[owner]);
                sent[owner] += 1;
            }
            let mut rounds = Vec::new();
            while let Some((owner, round)) = turns.start() {
                rounds.push(round);
                turns.finish(owner);
            }
            prop_assert!(rounds.is_sorted());
            prop_assert_eq!(rounds.len(), owners.len());
            prop_assert!(turns.jobs.is_empty());
        }
    }
}
