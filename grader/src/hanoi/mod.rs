//! The Tower of Hanoi: the only part of the grader that knows the puzzle.

mod cases;
mod messages;
mod references;
#[cfg(test)]
mod tests;
mod tower;
mod views;

pub(crate) use self::references::REFERENCES;
use self::tower::{Move, Peg, Position, fewest_moves};

/// The biggest tower that can be played by hand.
const MAX_PLAYED_DISKS: u32 = 8;

/// A solution that was played through to the end.
#[derive(Debug)]
pub struct Replay {
    pub moves: u32,
    /// The fewest moves in which it can be done.
    pub fewest: u32,
}

/// Plays a claimed solution, such as `"AB AC BC"` for the puzzle `"tower"` of size 2.
/// The error says why it does not count.
pub fn replay(puzzle: &str, size: u32, moves: &str) -> Result<Replay, String> {
    if puzzle != "tower" || !(1..=MAX_PLAYED_DISKS).contains(&size) {
        return Err(messages::no_such_puzzle(MAX_PLAYED_DISKS));
    }
    let mut position = Position::after(size, 0);
    let mut count = 0;
    for word in moves.split_whitespace() {
        count += 1;
        let pegs: Option<Vec<Peg>> = word.chars().map(Peg::from_letter).collect();
        let Some(&[from, to]) = pegs.as_deref() else { return Err(messages::not_two_pegs(count)) };
        position.play(count, Move { from, to })?;
    }
    match position.moves_left() {
        0 => Ok(Replay { moves: count, fewest: fewest_moves(size) as u32 }),
        left => Err(messages::unfinished(count, left)),
    }
}
