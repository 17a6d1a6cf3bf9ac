//! What students are told about the tower.

use crate::sentence::sentences;

sentences! {
    disks(count) = "{count} disks";
    one_disk() = "1 disk";
    moves(count) = "{count} moves";
    one_move() = "1 move";
    times(count) = "{count} times";
    once() = "once";

    // Each of these follows "…, but ".
    answer_of_which_disk(disk, m) = "disk {disk} moves on move {m}";
    answer_of_peg_of(disks, moves, k, peg) = "with {disks}, disk {k} is on peg {peg} after {moves}";
    answer_of_smallest_disk(disks, times) = "with {disks} the smallest disk moves {times}";
    answer_of_fewest_moves(disks, moves) = "a tower of {disks} takes {moves}";
    answer_of_moves_left(moves) = "the shortest way from there to peg C takes {moves}";
    answer_of_four_pegs(disks, moves) = "with four pegs, a tower of {disks} takes {moves}";

    just_after_move(m, disk, from, to) = "Just after move {m}: disk {disk} went from {from} to {to}.";
    tower_after(disks, moves, k) = "A tower of {disks} after {moves}. Disk {k} is marked.";
    position_to_finish() = "The position that your function was given.";
    before_move(number) = "The tower just before your move {number}.";
    after_last_move() = "The tower after your last move.";
    row_of_disks(moves) = "The disk that moves, for the first {moves}";
    row_of_pegs(k, disks) = "The peg of disk {k}, all the way through a game of {disks}";
    row_of_sizes() = "Your answers for small towers";
    heading_of_disks() = "disks";

    not_a_list() = "It should be a list of moves, like `[('A', 'C')]`.";
    not_a_move(number, item) = "Move {number} is `{item}`, but a move is a pair of pegs, like `('A', 'C')`.";
    same_peg(number, peg) = "Move {number} goes from peg {peg} to the same peg.";
    empty_peg(number, peg) = "Move {number} takes a disk from peg {peg}, but that peg is empty.";
    onto_smaller(number, disk, smaller) = "Move {number} puts disk {disk} on top of the smaller disk {smaller}.";
    wasted(number, from, to) = "Move {number}, from {from} to {to}, is allowed, but it is not on the shortest way to peg C.";
    already_finished(number) = "The tower is finished before move {number}, but your list goes on.";
    unfinished(count, left) = "The list ends after {count} of the moves, and the tower is not on peg C yet. Moves still needed: {left}.";
    not_two_pegs(number) = "Move {number} is not two of the letters A, B and C.";
    no_such_puzzle(most) = "The puzzle must be a tower of 1 to {most} disks.";
}
