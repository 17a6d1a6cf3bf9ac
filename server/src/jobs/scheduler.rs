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

    /// The lane that a job moves to after running for `worked`, or `None` if it stays in this one.
    pub(super) fn after(self, worked: Duration) -> Option<Self> {
        match (self, worked.as_millis()) {
            (Self::Short, 40..) => Some(Self::Medium),
            (Self::Medium, 400..) => Some(Self::Long),
            _ => None,
        }
    }

    /// How many of the lane's jobs may be started at once. A paused job still holds its thread and its memory.
    fn width(self, workers: usize) -> usize {
        if self == Self::Background { workers.max(2) - 1 } else { workers }
    }

    /// The lane gets a turn after this many turns of earlier lanes, so that a steady stream cannot starve it.
    fn patience(self) -> usize {
        3_usize.pow(self as u32)
    }
}

/// The number of threads needed so that a job that may start always finds one.
pub(crate) fn threads_for(workers: usize) -> usize {
    Lane::ALL.iter().map(|lane| lane.width(workers)).sum()
}

/// The lane and the owner of a job that has started.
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
    /// For each lane, how many turns earlier lanes have had since its own last turn.
    overtaken: [usize; 4],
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

    /// The lanes that could use a worker, earliest first.
    fn in_line(&self) -> impl Iterator<Item = Lane> {
        let can_start =
            |lane| self.lanes[lane as usize].is_anybody_waiting() && self.has_room(lane);
        Lane::ALL.into_iter().filter(move |&lane| self.has_paused(lane) || can_start(lane))
    }

    /// The lane that a free worker goes to.
    fn next_up(&self) -> Option<Lane> {
        let overdue = self.in_line().find(|&lane| self.overtaken[lane as usize] >= lane.patience());
        overdue.or_else(|| self.in_line().next()).filter(|_| self.free_workers > 0)
    }

    fn start(&mut self) -> Option<(Turn, Job)> {
        let lane = self.next_up().filter(|&lane| !self.has_paused(lane))?;
        let (owner, job) = self.lanes[lane as usize].start()?;
        self.take_worker(lane);
        Some((Turn { lane, owner }, job))
    }

    fn take_worker(&mut self, lane: Lane) {
        self.free_workers -= 1;
        self.overtaken[lane as usize] = 0;
        self.overtaken[lane as usize + 1..].iter_mut().for_each(|goes| *goes += 1);
    }

    fn must_give_way(&self, lane: Lane) -> bool {
        self.free_workers == 0 && self.in_line().any(|other| other < lane)
    }
}

impl<Job> Scheduler<Job> {
    pub(super) fn new(workers: usize) -> Self {
        let (lanes, paused, overtaken) = Default::default();
        let state = State { lanes, paused, overtaken, workers, free_workers: workers };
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

    /// Moves a running job to another lane. False if it would have to wait there.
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

    /// Wakes a thread for the lane that is next up. Call it after every change to the state.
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
    fn no_lane_starves_and_each_gives_way_again_after_its_go() {
        let (scheduler, mut last) = (Scheduler::new(1), None);
        Lane::ALL.into_iter().for_each(|lane| scheduler.add(lane, "ada", ()));
        let mut goes = [0; 4];
        for _ in 0..1000 {
            let (turn, ()) = scheduler.next(last.take());
            scheduler.add(turn.lane, "ada", ());
            assert_eq!(locked(&scheduler.state).must_give_way(turn.lane), turn.lane != Lane::Short);
            goes[turn.lane as usize] += 1;
            last = Some(turn);
        }
        assert!(goes.is_sorted_by(|earlier, later| earlier > later) && goes[3] > 30, "{goes:?}");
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
