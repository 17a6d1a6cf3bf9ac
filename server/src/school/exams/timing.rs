//! When a student can start an exam, and when their sitting ends.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::Exam;
use crate::store::Sitting;
use crate::time::{MINUTE, Timestamp};

/// Where one student is with an exam.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    /// Their window has yet to open.
    Waiting,
    /// They can start.
    Ready,
    /// Their window has closed, and they did not start.
    Missed,
    Absent,
    Sitting,
    HandedIn,
    /// They have their marks.
    Released,
}

impl Sitting {
    pub(super) fn has_own_window(&self) -> bool {
        self.opens_at.or(self.closes_at).is_some()
    }
}

/// `extra_time` is the student's, in per cent.
impl Exam {
    fn extra(&self, extra_time: i64) -> Duration {
        MINUTE * (self.rules.minutes * extra_time) as u32 / 100
    }

    pub(crate) fn length(&self, extra_time: i64) -> Duration {
        MINUTE * self.rules.minutes as u32 + self.extra(extra_time)
    }

    /// The length as it is shown, rounded down.
    pub(crate) fn minutes(&self, extra_time: i64) -> u64 {
        self.length(extra_time).as_secs() / 60
    }

    /// When the student's window opens and closes. Extra time moves its closing too.
    pub(crate) fn window(&self, sitting: &Sitting, extra_time: i64) -> [Option<Timestamp>; 2] {
        let opens_at = sitting.opens_at.or(self.setting.opens_at);
        let closes_at =
            sitting.closes_at.or(self.setting.closes_at.filter(|at| Some(*at) > sitting.opens_at));
        [opens_at, closes_at.map(|at| at + self.extra(extra_time))]
    }

    /// When a sitting ends that begins at `start`: after its length, or else as its window closes.
    pub(crate) fn end(&self, sitting: &Sitting, extra_time: i64, start: Timestamp) -> Timestamp {
        let [_, closes_at] = self.window(sitting, extra_time);
        (start + self.length(extra_time)).min(closes_at.unwrap_or(Timestamp::NEVER))
    }

    /// A window of the student's own holds even if they were absent, or the class's exam was stopped.
    pub(crate) fn stage(&self, sitting: &Sitting, extra_time: i64, now: Timestamp) -> Stage {
        let [has_opened, has_closed] =
            self.window(sitting, extra_time).map(|at| at.is_some_and(|at| at <= now));
        let is_own = sitting.has_own_window();
        match sitting {
            Sitting { released_at: Some(_), .. } => Stage::Released,
            Sitting { is_absent: true, .. } if !is_own || has_closed => Stage::Absent,
            _ if sitting.is_running(now) => Stage::Sitting,
            _ if sitting.has_ended(now) && !sitting.is_absent => Stage::HandedIn,
            _ if !has_opened => Stage::Waiting,
            _ if has_closed || !is_own && !self.setting.open => Stage::Missed,
            _ => Stage::Ready,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::school::content::Unit;
    use crate::school::work::{ExamRules, Setting};

    fn exam(minutes: i64, closes_at: i64) -> Exam {
        let (opens_at, closes_at) = (Some(Timestamp(0)), Some(Timestamp(closes_at)));
        Exam {
            unit: Unit::new("test", "Test", true).into(),
            rules: ExamRules { minutes, can_run: true },
            setting: Setting { set: true, open: true, opens_at, closes_at, ..Setting::default() },
            questions: Vec::new(),
            rubrics: <_>::default(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..<_>::default() })]

        #[test]
        fn extra_time_is_given_in_full_however_late_one_starts(
            minutes in 1..=600_i64, extra_time in 0..=300_i64, closes_at in 1..50_000_000_i64, start in 0..50_000_000_i64,
        ) {
            let (exam, sitting, start) = (exam(minutes, closes_at), Sitting::default(), Timestamp(start));
            let [usual, longer] = [0, extra_time].map(|it| exam.end(&sitting, it, start));
            prop_assert_eq!(longer.0 - usual.0, minutes * extra_time * 600);
            prop_assert_eq!(exam.stage(&sitting, extra_time, start) == Stage::Ready, longer > start);
        }
    }
}
