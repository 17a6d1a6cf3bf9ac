//! The tower as feedback: pictures, rows of answers, and a list of moves played out.

use pegboard_sandbox::{Case, Value};

use super::messages;
use super::references::peg_arguments;
use super::tower::{Move, Peg, Position, disk_of_move, peg_of};
use crate::builtin::{Rejection, RowPlan};
use crate::report::{Figure, Picture, TowerMove};

/// A tower of fewer disks teaches little.
const FEWEST_DRAWN_DISKS: u32 = 3;

pub(super) fn disks(count: &Value) -> String {
    if *count == Value::int(1) { messages::one_disk() } else { messages::disks(count) }
}

pub(super) fn moves(count: &Value) -> String {
    if *count == Value::int(1) { messages::one_move() } else { messages::moves(count) }
}

fn picture(position: &Position, disk: Option<u32>, step: Option<Move>, caption: String) -> Picture {
    let arrow = step.map(|step| TowerMove { from: step.from.letter(), to: step.to.letter() });
    Picture { caption, figure: Figure::Tower { pegs: position.letters(), disk, arrow } }
}

pub(super) fn picture_of_move(m: u64) -> Picture {
    let (n, disk) = ((m.ilog2() + 1).max(FEWEST_DRAWN_DISKS), disk_of_move(m));
    let step = Move { from: peg_of(n, disk, m - 1), to: peg_of(n, disk, m) };
    let caption = messages::just_after_move(m, disk, step.from.letter(), step.to.letter());
    picture(&Position::after(n, m), Some(disk), Some(step), caption)
}

pub(super) fn picture_of_disk(n: u32, k: u32, m: u64) -> Picture {
    let caption = messages::tower_after(disks(&Value::int(n)), moves(&Value::int(m)), k);
    picture(&Position::after(n, m), Some(k), None, caption)
}

pub(super) fn picture_of_position(position: &Position) -> Picture {
    picture(position, None, None, messages::position_to_finish())
}

/// A row of the cases whose argument is from 1 to `most`, each labelled with that argument.
fn row_up_to(most: u64, tried: &[(&Case, bool)], caption: String, heading: String) -> RowPlan {
    let wanted = |case: &Case| case[0].as_u64().is_some_and(|number| (1..=most).contains(&number));
    let cells = tried.iter().enumerate().filter(|(_, (case, _))| wanted(case));
    let cells = cells.map(|(at, (case, _))| (at, case[0].to_string())).collect();
    RowPlan { caption, heading, cells }
}

pub(super) fn row_of_disks(tried: &[(&Case, bool)]) -> Option<RowPlan> {
    Some(row_up_to(15, tried, messages::row_of_disks(messages::moves(15)), "m".into()))
}

pub(super) fn row_of_sizes(tried: &[(&Case, bool)]) -> Option<RowPlan> {
    Some(row_up_to(8, tried, messages::row_of_sizes(), messages::heading_of_disks()))
}

/// Follows one disk that the student gets wrong, in a game of three disks if there is one.
pub(super) fn row_of_pegs(tried: &[(&Case, bool)]) -> Option<RowPlan> {
    let wrong =
        tried.iter().filter(|(_, passed)| !passed).filter_map(|(case, _)| peg_arguments(case));
    let (n, k, _) = wrong.min_by_key(|&(n, k, _)| (n.abs_diff(3), u32::MAX - n, k))?;
    let cells = tried.iter().enumerate().filter_map(|(at, (case, _))| {
        peg_arguments(case)
            .filter(|asked| (asked.0, asked.1) == (n, k))
            .map(|(.., m)| (at, m.to_string()))
    });
    let caption = messages::row_of_pegs(k, disks(&Value::int(n)));
    Some(RowPlan { caption, heading: "m".into(), cells: cells.collect() })
}

fn read_move(item: &Value) -> Option<Move> {
    let peg = |value: &Value| Peg::from_letter(value.as_str()?.parse().ok()?);
    let [from, to] = item.items()? else { return None };
    Some(Move { from: peg(from)?, to: peg(to)? })
}

/// Plays a list of moves, and rejects the first that is illegal or wasted.
pub(super) fn check_moves(n: u32, got: &Value) -> Option<Rejection> {
    let Some(items) = got.items() else {
        return Some(Rejection::new(messages::not_a_list()));
    };
    let mut position = Position::after(n, 0);
    for (number, item) in (1..).zip(items) {
        let Some(step) = read_move(item) else {
            return Some(Rejection::new(messages::not_a_move(number, item.abbreviated())));
        };
        let best = position.next_move();
        if best == Some(step) && position.play(number, step).is_ok() {
            continue;
        }
        let message = match position.clone().play(number, step) {
            _ if best.is_none() => messages::already_finished(number),
            Err(illegal) => illegal,
            Ok(()) => messages::wasted(number, step.from.letter(), step.to.letter()),
        };
        let arrow = (step.from != step.to).then_some(step);
        let picture =
            picture(&position, position.top(step.from), arrow, messages::before_move(number));
        return Some(Rejection { picture: Some(picture), ..Rejection::new(message) });
    }
    position.next_move().map(|_| Rejection {
        picture: Some(picture(&position, None, None, messages::after_last_move())),
        ..Rejection::new(messages::unfinished(items.len(), position.moves_left()))
    })
}
