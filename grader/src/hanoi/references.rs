//! The references that an exercise can name, such as `hanoi.peg_of`.

use num_bigint::BigInt;
use pegboard_sandbox::{Case, Value};

use super::cases::{self, numbers, sizes};
use super::messages;
use super::tower::{self, MAX_DISKS, Position};
use super::views::{self, disks, moves};
use crate::builtin::{Builtin, Generator};

/// This keeps the longest list that is asked for to 4,095 moves.
const MAX_LISTED_DISKS: u32 = 12;
const MAX_COUNTED_DISKS: u32 = 1000;

pub(crate) static REFERENCES: [Builtin; 7] = [
    Builtin {
        name: "hanoi.smallest_disk",
        answer: |case| size(case, 1, MAX_DISKS).map(|n| Value::int(1u64 << (n - 1))),
        answer_in_words: |case, times| {
            let once = *times == Value::int(1);
            let times = if once { messages::once() } else { messages::times(times) };
            Some(messages::answer_of_smallest_disk(disks(&case[0]), times))
        },
        ..BY_SIZE
    },
    Builtin {
        name: "hanoi.fewest_moves",
        answer: |case| {
            size(case, 0, MAX_COUNTED_DISKS).map(|n| Value::Int((BigInt::from(1) << n) - 1))
        },
        answer_in_words: |case, count| {
            Some(messages::answer_of_fewest_moves(disks(&case[0]), moves(count)))
        },
        ..BY_SIZE
    },
    Builtin {
        name: "hanoi.four_pegs",
        answer: |case| size(case, 0, MAX_DISKS).map(|n| Value::int(tower::four_pegs(n))),
        answer_in_words: |case, count| {
            Some(messages::answer_of_four_pegs(disks(&case[0]), moves(count)))
        },
        ..BY_SIZE
    },
    Builtin {
        name: "hanoi.moves",
        answer: |case| {
            let way = Position::after(size(case, 1, MAX_LISTED_DISKS)?, 0).shortest_way();
            let letter = |peg: tower::Peg| Value::text(peg.letter());
            let pairs = way.map(|step| Value::Tuple(vec![letter(step.from), letter(step.to)]));
            Some(Value::List(pairs.collect()))
        },
        checker: Some(|case, got| views::check_moves(size(case, 1, MAX_LISTED_DISKS)?, got)),
        row: |_| None,
        ..BY_SIZE
    },
    Builtin {
        name: "hanoi.which_disk",
        answer: |case| move_number(case).map(|m| Value::int(tower::disk_of_move(m))),
        generators: &[
            ("first-moves", |_| numbers(1..=32u32)),
            ("small-moves", cases::small_moves),
            ("trillions", cases::trillions_of_moves),
            ("64-disks", cases::moves_of_64_disks),
            ("probes", cases::move_probes),
        ],
        // The number of the move on which the biggest of `n` disks moves.
        of_size: |n| vec![Value::Int(BigInt::from(1) << n.saturating_sub(1))],
        answer_in_words: |case, disk| Some(messages::answer_of_which_disk(disk, &case[0])),
        picture: |case| move_number(case).map(views::picture_of_move),
        row: views::row_of_disks,
        ..Builtin::PLAIN
    },
    Builtin {
        name: "hanoi.peg_of",
        answer: |case| {
            peg_arguments(case).map(|(n, k, m)| Value::text(tower::peg_of(n, k, m).letter()))
        },
        generators: &[
            ("whole-games", |_| cases::whole_games(4)),
            ("small-towers", cases::small_towers),
            ("billions", cases::after_billions_of_moves),
            ("every-tower", cases::every_tower),
            ("probes", cases::peg_probes),
        ],
        of_size: |n| cases::peg_case(n, 1, tower::fewest_moves(n.min(MAX_DISKS))),
        simpler: |case| {
            peg_arguments(case).map_or(vec![], |(n, k, m)| cases::shorter_towers(n, k, m))
        },
        answer_in_words: |case, peg| {
            let (disks, moves) = (disks(&case[0]), moves(&case[2]));
            Some(messages::answer_of_peg_of(disks, moves, &case[1], peg.as_input()))
        },
        picture: |case| peg_arguments(case).map(|(n, k, m)| views::picture_of_disk(n, k, m)),
        row: views::row_of_pegs,
        ..Builtin::PLAIN
    },
    Builtin {
        name: "hanoi.moves_left",
        answer: |case| position(case).map(|position| Value::int(position.moves_left())),
        generators: &[
            ("small", |_| cases::all_positions(3)),
            ("1-to-6", |random| cases::positions(1..=6, 7, random)),
            ("7-to-40", |random| cases::positions(7..=40, 2, random)),
            ("41-to-64", |random| cases::positions(41..=64, 4, random)),
            ("probes", cases::position_probes),
        ],
        of_size: |n| vec![Value::text("A".repeat(n as usize))],
        answer_in_words: |_, count| Some(messages::answer_of_moves_left(moves(count))),
        picture: |case| position(case).map(|position| views::picture_of_position(&position)),
        ..Builtin::PLAIN
    },
];

/// What the exercises whose one input is a number of disks have in common.
const BY_SIZE: Builtin = Builtin {
    generators: SIZES,
    of_size: |n| vec![Value::int(n)],
    row: views::row_of_sizes,
    ..Builtin::PLAIN
};

const SIZES: &[(&str, Generator)] = &[
    ("small", |_| numbers(1..=8u32)),
    ("1-to-10", |random| sizes(1..=10, random)),
    ("11-to-53", |random| sizes(11..=53, random)),
    ("54-to-64", |random| sizes(54..=64, random)),
    ("65-to-200", |random| sizes(65..=200, random)),
    ("probes", |_| numbers([40u32, 53, 54, 55, 63, 64])),
];

fn size(case: &Case, least: u32, most: u32) -> Option<u32> {
    let [n] = &case[..] else { return None };
    n.as_u32().filter(|n| (least..=most).contains(n))
}

fn move_number(case: &Case) -> Option<u64> {
    let [m] = &case[..] else { return None };
    m.as_u64().filter(|&m| m > 0)
}

pub(super) fn peg_arguments(case: &Case) -> Option<(u32, u32, u64)> {
    let [n, k, m] = &case[..] else { return None };
    let (n, k, m) = (n.as_u32()?, k.as_u32()?, m.as_u64()?);
    (1 <= k && k <= n && n <= MAX_DISKS && m <= tower::fewest_moves(n)).then_some((n, k, m))
}

fn position(case: &Case) -> Option<Position> {
    let [letters] = &case[..] else { return None };
    Position::parse(letters.as_str()?).filter(|position| !position.0.is_empty())
}
