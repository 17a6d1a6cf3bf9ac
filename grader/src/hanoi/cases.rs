//! Draws cases for the tower exercises.
//!
//! Uniform cases would be nearly worthless: half of all moves are disk 1's, and the big disks sit
//! on A for billions of moves. So every draw has all the edge cases, and the rest is random.
//!
//! Probes are either small or huge, so that whether a slow program finishes one does not depend on
//! the details of its code.

use std::ops::RangeInclusive;

use pegboard_sandbox::{Case, Value};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::tower::{Peg, Position, fewest_moves, peg_of};
use crate::builtin::Random;

const BILLION: u64 = 1_000_000_000;
const TRILLION: u64 = 1_000 * BILLION;
/// From here up, a float cannot hold every whole number.
const FLOAT_EDGE: u64 = 1 << 53;

pub(super) fn numbers<N: Into<u64>>(numbers: impl IntoIterator<Item = N>) -> Vec<Case> {
    numbers.into_iter().map(|number| vec![Value::int(number.into())]).collect()
}

/// Every size in the range, shuffled.
pub(super) fn sizes(range: RangeInclusive<u32>, random: &mut Random) -> Vec<Case> {
    let mut cases = numbers(range);
    cases.shuffle(random);
    cases
}

/// A move of disk `k`, no earlier than about `from` and no later than `to`.
fn move_of_disk(k: u32, from: u64, to: u64, random: &mut Random) -> u64 {
    let first = 1u64 << (k - 1);
    let turns = |m: u64| (m.saturating_sub(first) >> (k - 1)) / 2;
    first * (2 * random.random_range(turns(from)..=turns(to)) + 1)
}

pub(super) fn small_moves(random: &mut Random) -> Vec<Case> {
    let mut moves: Vec<u64> = (1..=16).chain([31, 32, 33, 64, 128, 256, 512, 1000]).collect();
    moves.extend((0..16).map(|turn| move_of_disk(turn % 8 + 1, 1, 1000, random)));
    numbers(moves)
}

pub(super) fn trillions_of_moves(random: &mut Random) -> Vec<Case> {
    let drawn = (0..49).map(|k| move_of_disk(k + 1, 2 * TRILLION, 999 * TRILLION, random));
    numbers([TRILLION].into_iter().chain(drawn))
}

pub(super) fn moves_of_64_disks(random: &mut Random) -> Vec<Case> {
    let mut moves: Vec<u64> =
        (1..=64).map(|k| move_of_disk(k, 1 << 62, u64::MAX, random)).collect();
    moves.extend((11..64).step_by(2).map(|bit| 1 << bit));
    moves.extend((0..10).map(|bit| (FLOAT_EDGE + 1) << bit));
    moves.extend([FLOAT_EDGE - 1, FLOAT_EDGE, (1 << 63) - 1, (1 << 63) + 1, (1 << 63) + 2]);
    moves.extend([1 << 32, (1 << 32) + 2, u64::MAX - 3, u64::MAX - 1, u64::MAX]);
    moves.shuffle(random);
    numbers(moves)
}

pub(super) fn move_probes(_: &mut Random) -> Vec<Case> {
    let small = [96, 128, 200, 256];
    let huge = [TRILLION + 1, TRILLION, 1 << 40, 3 << 45, FLOAT_EDGE + 1, 2 * FLOAT_EDGE + 2];
    let top = [4 * FLOAT_EDGE + 12, 1 << 63, (1 << 63) + 8, u64::MAX - 1, u64::MAX];
    numbers([&small[..], &huge, &top].concat())
}

pub(super) fn peg_case(n: u32, k: u32, m: u64) -> Case {
    vec![Value::int(n), Value::int(k), Value::int(m)]
}

/// Every case of every tower up to `most` disks, smallest first.
pub(super) fn whole_games(most: u32) -> Vec<Case> {
    let game = |n| (1..=n).flat_map(move |k| (0..=fewest_moves(n)).map(move |m| peg_case(n, k, m)));
    (1..=most).flat_map(game).collect()
}

/// A case at or just before a move of disk `k` between `from` and `to`. Tries a few times to get the answer `wanted`.
fn case_at_move(n: u32, k: u32, wanted: Peg, [from, to]: [u64; 2], random: &mut Random) -> Case {
    let mut m = 0;
    for _ in 0..8 {
        m = move_of_disk(k, from, to, random) - random.random_range(0..=1);
        if peg_of(n, k, m) == wanted {
            break;
        }
    }
    peg_case(n, k, m)
}

fn nth_peg(turn: u32) -> Peg {
    Peg::ALL[turn as usize % 3]
}

pub(super) fn small_towers(random: &mut Random) -> Vec<Case> {
    let mut cases = whole_games(2);
    for n in 3..=8 {
        let last = fewest_moves(n);
        cases.extend([peg_case(n, 1, 0), peg_case(n, 1, last), peg_case(n, n, last / 2 + 1)]);
        for turn in 0..2 {
            let k = random.random_range(1..n);
            cases.push(case_at_move(n, k, nth_peg(n + turn), [1, last], random));
        }
    }
    cases
}

/// Disks above the 36th have not moved after this many moves, so only a few of them are asked about.
pub(super) fn after_billions_of_moves(random: &mut Random) -> Vec<Case> {
    let mut cases: Vec<Case> = (1..=36)
        .map(|k| {
            let n = random.random_range(63..=64);
            case_at_move(n, k, nth_peg(k), [40 * BILLION, 900 * BILLION], random)
        })
        .collect();
    for (n, k) in [(63, 1), (64, 1), (63, 63), (64, 64)] {
        cases.push(peg_case(n, k, random.random_range(BILLION..TRILLION)));
    }
    cases
}

pub(super) fn every_tower(random: &mut Random) -> Vec<Case> {
    let mut cases = Vec::new();
    for size in 1..=64 {
        cases.push(case_at_move(64, size, nth_peg(size), [1 << 60, u64::MAX], random));
        let (k, last) = (random.random_range(1..=size), fewest_moves(size));
        cases.push(match size % 4 {
            0 | 1 => peg_case(size, k, random.random_range(0..=last)),
            _ => case_at_move(size, k, nth_peg(size), [1, last], random),
        });
    }
    for n in [63, 64] {
        let last = fewest_moves(n);
        cases.extend([0, last / 2, last / 2 + 1, last].map(|m| peg_case(n, n, m)));
        cases.extend([0, FLOAT_EDGE + 1, last - 1, last].map(|m| peg_case(n, 1, m)));
    }
    cases.shuffle(random);
    cases
}

pub(super) fn peg_probes(_: &mut Random) -> Vec<Case> {
    let small = [(5, 1, 1), (5, 2, 14), (6, 3, 44), (7, 7, 64)];
    let huge = [(41, 1, TRILLION + 1), (42, 2, TRILLION + 2), (41, 30, TRILLION)];
    let past_floats =
        [(54, 1, FLOAT_EDGE + 2), (55, 1, 2 * FLOAT_EDGE + 1), (56, 55, 2 * FLOAT_EDGE - 1)];
    let top =
        [(63, 2, (1 << 62) + 10), (64, 1, u64::MAX), (64, 64, (1 << 63) - 1), (64, 64, 1 << 63)];
    let all = [&small[..], &huge, &past_floats, &top].concat();
    all.into_iter().map(|(n, k, m)| peg_case(n, k, m)).collect()
}

/// The same question about a shorter tower: without its top disks, or without its bottom ones.
pub(super) fn shorter_towers(n: u32, k: u32, m: u64) -> Vec<Case> {
    let mut cases = Vec::new();
    for fewer in [1, 2, 4, 8, 16, 32].into_iter().filter(|&fewer| fewer < n) {
        let n = n - fewer;
        cases.push(peg_case(n, k.min(n), m & fewest_moves(n)));
        cases.push(peg_case(n, k.saturating_sub(fewer).max(1), m >> fewer));
    }
    cases
}

pub(super) fn position_case(position: &Position) -> Case {
    vec![Value::text(position.letters())]
}

/// Every position of up to `most` disks, smallest first.
pub(super) fn all_positions(most: u32) -> Vec<Case> {
    let position = |n: u32, code: u32| {
        let pegs = (0..n).rev().map(|digit| nth_peg(code / 3u32.pow(digit)));
        position_case(&Position(pegs.collect()))
    };
    (1..=most).flat_map(|n| (0..3u32.pow(n)).map(move |code| position(n, code))).collect()
}

/// `each` random positions of every size in the range, and whole towers of the last size.
pub(super) fn positions(sizes: RangeInclusive<u32>, each: u32, random: &mut Random) -> Vec<Case> {
    let biggest = *sizes.end() as usize;
    let mut positions: Vec<_> = Peg::ALL.map(|peg| Position(vec![peg; biggest])).into();
    for n in sizes.flat_map(|n| (0..each).map(move |_| n)) {
        positions.push(Position((0..n).map(|_| nth_peg(random.random_range(0..3))).collect()));
    }
    positions.iter().map(position_case).collect()
}

pub(super) fn position_probes(_: &mut Random) -> Vec<Case> {
    let huge = ["A".repeat(40), "ABC".repeat(18), "BA".repeat(32), "C".repeat(63) + "A"];
    let all = ["ABCA", "BBAC", "CACB"].map(String::from).into_iter().chain(huge);
    all.map(|letters| vec![Value::Str(letters)]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use rand::SeedableRng;

    use super::*;
    use crate::hanoi::tower::disk_of_move;
    use crate::testing::seeded;

    fn column(cases: &[Case], index: usize) -> Vec<u64> {
        cases.iter().map(|case| case[index].as_u64().unwrap()).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, ..seeded() })]

        #[test]
        fn every_draw_for_which_disk_asks_for_every_disk(seed: u64) {
            let random = &mut Random::seed_from_u64(seed);
            let [small, trillions, full] = [small_moves, trillions_of_moves, moves_of_64_disks]
                .map(|draw| column(&draw(random), 0));
            prop_assert!(small.len() + trillions.len() + full.len() >= 200);
            prop_assert!(small.iter().all(|m| (1..=1000).contains(m)));
            prop_assert!(trillions.iter().all(|m| (TRILLION..1000 * TRILLION).contains(m)));
            let disks: BTreeSet<_> = full.iter().map(|&m| disk_of_move(m)).collect();
            prop_assert_eq!(disks, (1..=64).collect());
        }

        #[test]
        fn every_draw_for_peg_of_is_balanced_and_covers_every_size_and_disk(seed: u64) {
            let random = &mut Random::seed_from_u64(seed);
            let groups = [small_towers, after_billions_of_moves, every_tower].map(|draw| draw(random));
            prop_assert!(groups.iter().map(Vec::len).sum::<usize>() >= 200);
            for group in &groups {
                let mut counts = [0; 3];
                for case in group {
                    let [n, k, m] = [0, 1, 2].map(|index| case[index].as_u64().unwrap());
                    prop_assert!(1 <= k && k <= n && m <= fewest_moves(n as u32));
                    counts[peg_of(n as u32, k as u32, m) as usize] += 1;
                }
                prop_assert!(counts.iter().all(|&count| count * 2 <= group.len() + 2), "{counts:?}");
            }
            let tallest: Vec<_> = groups[2].iter().filter(|c| c[0] == Value::int(64)).cloned().collect();
            for asked in [column(&groups[2], 0), column(&tallest, 1)] {
                prop_assert_eq!(BTreeSet::from_iter(asked), (1..=64).collect());
            }
        }
    }
}
