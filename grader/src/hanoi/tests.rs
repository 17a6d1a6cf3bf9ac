//! The reference against a tower that is really played, and against published values.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;

use super::replay;
use super::tower::*;
use crate::testing::seeded;

/// Plays the recursion on three stacks, and notes the disk moved and the position after each move.
fn played(n: u32) -> Vec<(u32, Position)> {
    fn carry(n: u32, [from, to, spare]: [usize; 3], each: &mut impl FnMut(usize, usize)) {
        if n > 0 {
            carry(n - 1, [from, spare, to], each);
            each(from, to);
            carry(n - 1, [spare, to, from], each);
        }
    }
    let mut stacks: [Vec<u32>; 3] = [(1..=n).rev().collect(), vec![], vec![]];
    let mut history = Vec::new();
    carry(n, [0, 2, 1], &mut |from, to| {
        let disk = stacks[from].pop().unwrap();
        assert!(stacks[to].last().is_none_or(|&below| below > disk));
        stacks[to].push(disk);
        let peg = |k| Peg::ALL[stacks.iter().position(|stack| stack.contains(&k)).unwrap()];
        history.push((disk, Position((1..=n).map(peg).collect())));
    });
    history
}

/// The distance of every position from the finished tower, by searching all legal moves.
fn distances(n: usize, pegs: u8) -> HashMap<Vec<u8>, u64> {
    let mut found = HashMap::from([(vec![2; n], 0)]);
    let mut queue = VecDeque::from([vec![2; n]]);
    while let Some(here) = queue.pop_front() {
        for (disk, to) in (0..n).flat_map(|disk| (0..pegs).map(move |to| (disk, to))) {
            let mut next = here.clone();
            next[disk] = to;
            let free = here[..disk].iter().all(|&peg| peg != here[disk] && peg != to);
            if free && !found.contains_key(&next) {
                found.insert(next.clone(), found[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    found
}

#[test]
fn the_formulas_agree_with_every_move_of_a_played_tower() {
    for n in 1..=10 {
        let history = played(n);
        assert_eq!(history.len() as u64, fewest_moves(n));
        assert_eq!(Position::after(n, 0).letters(), "A".repeat(n as usize));
        for (m, (disk, position)) in (1..).zip(history) {
            assert_eq!((disk_of_move(m), Position::after(n, m)), (disk, position));
        }
    }
}

#[test]
fn the_shortest_way_from_every_position_is_as_short_as_a_search_finds() {
    for (pegs, distance) in distances(5, 3) {
        let position = Position(pegs.iter().map(|&peg| Peg::ALL[peg as usize]).collect());
        assert_eq!(position.moves_left(), distance);
        assert_eq!(position.shortest_way().count() as u64, distance);
    }
}

#[test]
fn four_pegs_agree_with_a_search() {
    for n in 0..=6 {
        assert_eq!(four_pegs(n as u32), distances(n, 4)[&vec![0; n]]);
    }
}

/// From the On-Line Encyclopedia of Integer Sequences (CC BY-SA 4.0).
#[test]
fn the_reference_gives_the_published_sequences() {
    let a001511 = [
        1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1, 5, 1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2,
        1, 6,
    ];
    assert_eq!((1..=32).map(disk_of_move).collect::<Vec<_>>(), a001511);

    let a055662 = [
        0, 1, 21, 22, 122, 120, 110, 111, 2111, 2112, 2102, 2100, 2200, 2201, 2221, 2222, 12222,
        12220, 12210, 12211,
    ];
    for (n, pegs) in [(64, "ABC"), (63, "ACB")] {
        for (m, digits) in (0..).zip(a055662) {
            let digit = |k: u32| pegs.find(peg_of(n, k, m).letter()).unwrap() * 10usize.pow(k - 1);
            assert_eq!((1..=5).map(digit).sum::<usize>(), digits);
        }
    }

    let a007664 = [
        0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129, 161, 193, 225, 257, 289, 321,
        385, 449, 513, 577, 641, 705, 769, 897, 1025,
    ];
    assert_eq!((0..=30).map(four_pegs).collect::<Vec<_>>(), a007664);
    assert_eq!((four_pegs(64), fewest_moves(64)), (18_433, 18_446_744_073_709_551_615));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn one_legal_move_leads_from_each_position_of_a_big_tower_to_the_next(
        n in 1..=MAX_DISKS, bits: u64, zeros in 0..64u32,
    ) {
        let m = (bits << zeros & fewest_moves(n)).max(1);
        let mut position = Position::after(n, m - 1);
        prop_assert_eq!(position.moves_left(), fewest_moves(n) - (m - 1));
        let next = position.next_move().unwrap();
        prop_assert_eq!(position.top(next.from), Some(disk_of_move(m)));
        prop_assert_eq!(position.play(1, next), Ok(()));
        prop_assert_eq!(position, Position::after(n, m));
    }

    #[test]
    fn the_next_move_from_any_position_leaves_one_fewer(letters in "[ABC]{0,63}[AB]") {
        let mut position = Position::parse(&letters).unwrap();
        let before = position.moves_left();
        prop_assert_eq!(position.play(1, position.next_move().unwrap()), Ok(()));
        prop_assert_eq!(position.moves_left(), before - 1);
    }
}

#[test]
fn a_claimed_solution_counts_only_if_it_is_legal_and_finished() {
    let long_way = replay("tower", 1, "AB BC").unwrap();
    assert_eq!((long_way.moves, long_way.fewest), (2, 1));
    for (size, moves) in [(2, "AB AC"), (2, "AB AB"), (1, "BC"), (1, "AA AC"), (1, "AD"), (0, "")] {
        assert!(replay("tower", size, moves).is_err(), "{size} disks: {moves}");
    }
    assert!(replay("nim", 1, "AC").is_err());
}
