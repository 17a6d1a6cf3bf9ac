//! Whose job runs when. The longer a job has run, the later its lane, and a job waits while one
//! in an earlier lane needs its worker.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::locked;
use super::round_robin::RoundRobin;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Lane {
    /// Where each Run and Test starts, and most end.
    Short,
    Medium,
    Long,
    Background,
}

impl Lane {
    const ALL: [Self; 4] = [Self::Short, Self::Medium, Self::Long, Self::Background];

    /// The lane for a job in this one that has run for so long, if it is another.
    pub(super) fn after(self, worked: Duration) -> Option<Self> {
        match (self, worked.as_millis()) {
            (Self::Short, 40..) => Some(Self::Medium),
            (Self::Medium, 400..) => Some(Self::Long),
            _ => None,
        }
    }

    /// How many of its jobs may have begun. One that waits keeps its thread and its memory.
    fn width(self, workers: usize) -> usize {
        if self == Self::Background { workers.max(2) - 1 } else { workers }
    }
}

/// After this many short jobs, a medium one has a go, so that a steady stream cannot starve it.
const MOST_OVERTAKING: usize = 3;

/// With this many, a job that may start always finds a thread.
pub(super) fn threads_for(workers: usize) -> usize {
    Lane::ALL.iter().map(|lane| lane.width(workers)).sum()
}

/// The place of a job that has begun.
pub(super) struct Turn {
    pub(super) lane: Lane,
    owner: String,
}

pub(super) struct Scheduler<Job> {
    state: Mutex<State<Job>>,
    can_start: Condvar,
    can_go_on: Condvar,
}

struct State<Job> {
    lanes: [RoundRobin<Job>; 4],
    paused: [usize; 4],
    /// How many short jobs have started since a medium one last had a worker.
    overtaking: usize,
    workers: usize,
    free_workers: usize,
}

impl<Job> State<Job> {
    fn has_room(&self, lane: Lane) -> bool {
        self.lanes[lane as usize].running() < lane.width(self.workers)
    }

    fn has_paused(&self, lane: Lane) -> bool {
        self.paused[lane as usize] > 0
    }

    /// The earliest lane that could use a worker, unless it is the medium one's go.
    fn first_in_line(&self) -> Option<Lane> {
        let can_start =
            |lane| self.lanes[lane as usize].is_anybody_waiting() && self.has_room(lane);
        let overdue = (self.overtaking >= MOST_OVERTAKING).then_some(Lane::Medium);
        overdue.into_iter().chain(Lane::ALL).find(|&lane| self.has_paused(lane) || can_start(lane))
    }

    /// The same, if a worker is free.
    fn next_up(&self) -> Option<Lane> {
        self.first_in_line().filter(|_| self.free_workers > 0)
    }

    fn start(&mut self) -> Option<(Turn, Job)> {
        let lane = self.next_up().filter(|&lane| !self.has_paused(lane))?;
        let (owner, job) = self.lanes[lane as usize].start()?;
        self.take_worker(lane);
        Some((Turn { lane, owner }, job))
    }

    fn take_worker(&mut self, lane: Lane) {
        self.free_workers -= 1;
        match lane {
            Lane::Short => self.overtaking += 1,
            Lane::Medium => self.overtaking = 0,
            Lane::Long | Lane::Background => {}
        }
    }

    fn must_give_way(&self, lane: Lane) -> bool {
        self.free_workers == 0 && self.first_in_line().is_some_and(|first| first < lane)
    }
}

impl<Job> Scheduler<Job> {
    pub(super) fn new(workers: usize) -> Self {
        let (lanes, paused, overtaking) = Default::default();
        let state = State { lanes, paused, overtaking, workers, free_workers: workers };
        Self { state: Mutex::new(state), can_start: Condvar::new(), can_go_on: Condvar::new() }
    }

    pub(super) fn add(&self, lane: Lane, owner: &str, job: Job) {
        let mut state = locked(&self.state);
        state.lanes[lane as usize].add(owner, job);
        self.wake(&state);
    }

    /// Ends the thread's last turn, and waits for its next.
    pub(super) fn next(&self, last: Option<Turn>) -> (Turn, Job) {
        let mut state = locked(&self.state);
        if let Some(Turn { lane, owner }) = last {
            state.lanes[lane as usize].finish(owner);
            state.free_workers += 1;
        }
        loop {
            let started = state.start();
            self.wake(&state);
            match started {
                Some(started) => return started,
                None => state = wait(&self.can_start, state),
            }
        }
    }

    /// Moves a running job, unless it would have to wait in that lane.
    pub(super) fn change_lane(&self, turn: &mut Turn, lane: Lane) -> bool {
        let mut state = locked(&self.state);
        let has_moved = state.has_room(lane) && state.lanes[lane as usize].enter(&turn.owner);
        if has_moved {
            state.lanes[turn.lane as usize].finish(turn.owner.clone());
            turn.lane = lane;
            self.wake(&state);
        }
        has_moved
    }

    /// Lends a running job's worker to earlier lanes, for as long as they need it.
    pub(super) fn give_way(&self, lane: Lane) {
        let mut state = locked(&self.state);
        if !state.must_give_way(lane) {
            return;
        }
        state.free_workers += 1;
        state.paused[lane as usize] += 1;
        self.wake(&state);
        while state.next_up() != Some(lane) {
            state = wait(&self.can_go_on, state);
        }
        state.paused[lane as usize] -= 1;
        state.take_worker(lane);
        self.wake(&state);
    }

    /// Follows every change.
    fn wake(&self, state: &State<Job>) {
        match state.next_up() {
            Some(lane) if state.has_paused(lane) => self.can_go_on.notify_all(),
            Some(_) => self.can_start.notify_one(),
            None => {}
        }
    }
}

fn wait<'a, T>(change: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    change.wait(guard).unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    use super::*;

    #[test]
    fn earlier_lanes_overtake_later_ones() {
        let scheduler = Scheduler::new(1);
        Lane::ALL.into_iter().rev().for_each(|lane| scheduler.add(lane, "ada", lane));
        let mut last = None;
        for lane in Lane::ALL {
            let (turn, job) = scheduler.next(last);
            assert_eq!(job, lane);
            last = Some(turn);
        }
    }

    #[test]
    fn a_steady_stream_of_short_jobs_does_not_starve_a_medium_one() {
        let (scheduler, mut last) = (Scheduler::new(1), None);
        (0..9).for_each(|_| scheduler.add(Lane::Short, "ada", 's'));
        (0..2).for_each(|_| scheduler.add(Lane::Medium, "ben", 'M'));
        let next = |_| {
            let (turn, job) = scheduler.next(last.take());
            last = Some(turn);
            job
        };
        assert_eq!(String::from_iter((0..11).map(next)), "sssMsssMsss");
    }

    #[test]
    fn background_work_leaves_a_worker_free() {
        let scheduler = Scheduler::new(2);
        ["ada", "ben"].into_iter().for_each(|name| scheduler.add(Lane::Background, name, "curve"));
        scheduler.next(None);
        assert!(locked(&scheduler.state).start().is_none());
    }

    #[test]
    fn a_long_job_waits_until_the_short_ones_are_done() {
        let (scheduler, done) = (Scheduler::new(1), AtomicUsize::new(0));
        scheduler.add(Lane::Short, "looper", ());
        let (mut turn, ()) = scheduler.next(None);
        assert!(scheduler.change_lane(&mut turn, Lane::Long));
        ["ada", "ben"].into_iter().for_each(|name| scheduler.add(Lane::Short, name, ()));
        scheduler.add(Lane::Background, "teacher", ());
        thread::scope(|threads| {
            threads.spawn(|| {
                let mut turn = scheduler.next(None).0;
                while turn.lane == Lane::Short {
                    done.fetch_add(1, Ordering::Relaxed);
                    turn = scheduler.next(Some(turn)).0;
                }
            });
            scheduler.give_way(turn.lane);
            assert_eq!(done.load(Ordering::Relaxed), 2);
            scheduler.add(Lane::Short, "looper", ());
            let mut state = locked(&scheduler.state);
            assert!(state.start().is_none(), "the one worker is in use again");
            state.free_workers += 1;
            scheduler.wake(&state);
        });
    }

    #[test]
    fn a_job_cannot_move_into_a_lane_that_is_full() {
        let scheduler = Scheduler::new(1);
        scheduler.add(Lane::Short, "ada", ());
        locked(&scheduler.state).lanes[Lane::Medium as usize].enter("looper");
        let (mut turn, ()) = scheduler.next(None);
        assert!(!scheduler.change_lane(&mut turn, Lane::Medium));
    }
}
