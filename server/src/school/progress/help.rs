//! Who needs the teacher, and in what order.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::grid::{Cell, CellState, StudentRow};
use crate::school::work::Task;
use crate::store::StudentId;
use crate::time::Timestamp;

pub(super) const SILENT_AFTER: Duration = Duration::from_mins(5);
/// Failed attempts older than this are from an earlier lesson, and do not count.
const FORGOTTEN_AFTER: Duration = Duration::from_mins(30);

/// In order of urgency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    RaisedHand,
    LockedOut,
    RepeatedFailures,
    Silence,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Need {
    pub(crate) student_id: StudentId,
    pub(crate) label: String,
    pub(crate) reason: Reason,
    /// How long the hand has been up or the silence has lasted.
    pub(crate) minutes: i64,
    /// The open exercise at which the student has lately been stuck.
    pub(crate) exercise: Option<String>,
    /// Their attempts at it.
    pub(crate) attempts: i64,
    /// The title of that exercise, or else of the student's place in the lesson.
    pub(crate) place: Option<String>,
}

/// `tasks` is all the work that has opened.
pub(crate) fn needs(students: &[StudentRow], tasks: &[Task], now: Timestamp) -> Vec<Need> {
    let tasks = tasks.iter().map(|task| (&*task.slug, task)).collect();
    let mut needs: Vec<_> =
        students.iter().filter_map(|student| need(student, &tasks, now)).collect();
    needs.sort_by_key(|(need, weight)| (need.reason, Reverse(*weight)));
    needs.into_iter().map(|(need, _)| need).collect()
}

/// A student's most pressing need, with its weight among the needs of that kind.
fn need<'a>(
    student: &'a StudentRow,
    tasks: &HashMap<&str, &Task>,
    now: Timestamp,
) -> Option<(Need, u128)> {
    let is_open = |task: &&Task| {
        !task.setting.is_closed()
            || !task.setting.extended(student.cell(task).extension).is_closed()
    };
    let with_task = |(slug, cell): (&String, &'a Cell)| {
        Some((tasks.get(&**slug).copied().filter(is_open)?, cell))
    };
    // The exercise tried last is nearly always open, so check it before searching the rest.
    let latest = student.exercises.iter().max_by_key(|(_, cell)| cell.last_at).and_then(with_task);
    let latest = latest.or_else(|| {
        student.exercises.iter().filter_map(with_task).max_by_key(|(_, cell)| cell.last_at)
    });
    let last_active_at = student.presence.active_at.max(latest.map(|(_, cell)| cell.last_at));
    let stuck = latest.filter(|(_, cell)| {
        cell.state == CellState::Stuck && now.since(cell.last_at) < FORGOTTEN_AFTER
    });
    let silence = now.since(last_active_at.unwrap_or_default());
    let has_finished_unit = || {
        latest.is_some_and(|(last, _)| {
            let mut unit =
                tasks.values().copied().filter(|it| it.unit == last.unit).filter(is_open);
            unit.all(|task| student.cell(task).state == CellState::Solved)
        })
    };

    let (reason, waited, weight) = if let Some(raised_at) = student.presence.hand_raised_at {
        (Reason::RaisedHand, now.since(raised_at), now.since(raised_at).as_millis())
    } else if student.member.locked {
        (Reason::LockedOut, Duration::ZERO, 0)
    } else if !student.member.signed_in {
        return None;
    } else if let Some((_, cell)) = &stuck {
        (Reason::RepeatedFailures, Duration::ZERO, cell.attempts as u128)
    } else if (SILENT_AFTER..FORGOTTEN_AFTER).contains(&silence) && !has_finished_unit() {
        (Reason::Silence, silence, silence.as_millis())
    } else {
        return None;
    };
    let need = Need {
        student_id: student.member.id.clone(),
        label: student.member.label.clone(),
        reason,
        minutes: waited.as_secs() as i64 / 60,
        exercise: stuck.as_ref().map(|(task, _)| task.slug.clone()),
        attempts: stuck.as_ref().map_or(0, |(_, cell)| cell.attempts),
        place: stuck.map(|(task, _)| task.title.clone()).or_else(|| student.presence.place.clone()),
    };
    Some((need, weight))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::MINUTE;

    const NOW: Timestamp = Timestamp(60_000_000);

    fn student(name: &str, state: CellState, attempts: i64, minutes_ago: u32) -> StudentRow {
        let mut row = StudentRow::default();
        (row.member.label, row.member.signed_in) = (name.into(), true);
        let cell = Cell { state, attempts, last_at: NOW - MINUTE * minutes_ago, ..Cell::default() };
        row.exercises = std::sync::Arc::new([("sums".into(), cell)].into());
        row
    }

    fn with_hand(name: &str, minutes_ago: u32) -> StudentRow {
        let mut row = student(name, CellState::Solved, 1, 0);
        row.presence.hand_raised_at = Some(NOW - MINUTE * minutes_ago);
        row
    }

    fn order(students: &[StudentRow]) -> Vec<String> {
        let mut task = Task { slug: "sums".into(), ..Task::default() };
        (task.setting.set, task.setting.open) = (true, true);
        needs(students, &[task], NOW).into_iter().map(|need| need.label).collect()
    }

    #[test]
    fn hands_come_first_then_failures_then_silence_and_the_worst_of_each() {
        let students = [
            student("quiet", CellState::Working, 1, 6),
            student("quieter", CellState::Working, 1, 12),
            student("stuck", CellState::Stuck, 3, 0),
            student("more stuck", CellState::Stuck, 9, 1),
            with_hand("new hand", 1),
            with_hand("old hand", 4),
        ];
        assert_eq!(
            order(&students),
            ["old hand", "new hand", "more stuck", "stuck", "quieter", "quiet"]
        );
    }

    #[test]
    fn the_busy_the_finished_and_the_departed_need_nobody() {
        let mut reading = student("reading", CellState::Working, 1, 20);
        reading.presence.active_at = Some(NOW - MINUTE);
        let mut gone = student("signed out", CellState::Stuck, 5, 1);
        gone.member.signed_in = false;
        let finished = student("finished", CellState::Solved, 1, 10);
        let earlier = student("stuck this morning", CellState::Stuck, 5, 90);
        assert_eq!(order(&[reading, gone, finished, earlier]), [""; 0]);
    }
}
