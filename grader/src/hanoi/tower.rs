//! The puzzle itself, for towers of up to 64 disks that go from A to C. Disk 1 is the smallest.

use super::messages;

pub(crate) const MAX_DISKS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peg {
    A,
    B,
    C,
}

impl Peg {
    pub(crate) const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|peg| peg.letter() == letter)
    }

    pub(crate) fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }

    /// The peg that is neither this one nor `other`, which must differ from it.
    fn third(self, other: Self) -> Self {
        Self::ALL[3 - self as usize - other as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) from: Peg,
    pub(crate) to: Peg,
}

/// The fewest moves for a tower of `n` disks, which is also the number of its last move.
pub(crate) fn fewest_moves(n: u32) -> u64 {
    ((1u128 << n) - 1) as u64
}

/// The disk that moves on move `m`, counted from 1, in a tower of any size.
pub(crate) fn disk_of_move(m: u64) -> u32 {
    m.trailing_zeros() + 1
}

/// The peg of disk `k` after `m` moves of an `n`-disk tower.
pub(crate) fn peg_of(n: u32, k: u32, m: u64) -> Peg {
    let times_moved = (u128::from(m) + (1 << (k - 1))) >> k;
    // The biggest disk cycles A, C, B, and each smaller disk cycles in the opposite direction to the one below it.
    let stride = if (n - k).is_multiple_of(2) { 2 } else { 1 };
    Peg::ALL[(times_moved * stride % 3) as usize]
}

/// The fewest moves for `n` disks on four pegs. By Frame and Stewart's recurrence, the first disk adds 1 move, the
/// next two add 2 each, the next three add 4 each, and so on.
pub(crate) fn four_pegs(n: u32) -> u64 {
    let added = (0usize..).flat_map(|power| std::iter::repeat_n(1u64 << power, power + 1));
    added.take(n as usize).sum()
}

/// The peg of each disk, smallest first. Every such list is one legal position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position(pub(crate) Vec<Peg>);

impl Position {
    /// An `n`-disk tower after `m` moves of the shortest solution.
    pub(crate) fn after(n: u32, m: u64) -> Self {
        Self((1..=n).map(|k| peg_of(n, k, m)).collect())
    }

    pub(crate) fn parse(letters: &str) -> Option<Self> {
        let pegs = letters.chars().map(Peg::from_letter).collect::<Option<Vec<_>>>()?;
        (pegs.len() <= MAX_DISKS as usize).then_some(Self(pegs))
    }

    pub(crate) fn letters(&self) -> String {
        self.0.iter().map(|peg| peg.letter()).collect()
    }

    pub(crate) fn top(&self, peg: Peg) -> Option<u32> {
        (1..).zip(&self.0).find(|&(_, &on)| on == peg).map(|(disk, _)| disk)
    }

    /// Makes a move. If it is illegal, the error says why, and calls it by its `number`.
    pub(crate) fn play(&mut self, number: u32, Move { from, to }: Move) -> Result<(), String> {
        let disk = self.top(from).ok_or_else(|| messages::empty_peg(number, from.letter()))?;
        match self.top(to) {
            _ if from == to => return Err(messages::same_peg(number, from.letter())),
            Some(smaller) if smaller < disk => {
                return Err(messages::onto_smaller(number, disk, smaller));
            }
            _ => self.0[disk as usize - 1] = to,
        }
        Ok(())
    }

    /// The disks that are not where they are next needed, biggest first, with the move each needs.
    fn misplaced(&self) -> impl Iterator<Item = (u32, Move)> {
        let mut goal = Peg::C;
        self.0.iter().enumerate().rev().filter_map(move |(index, &from)| {
            if from == goal {
                return None;
            }
            let needed = Move { from, to: goal };
            goal = from.third(goal);
            Some((index as u32 + 1, needed))
        })
    }

    /// The length of the shortest way to bring every disk to C.
    pub(crate) fn moves_left(&self) -> u64 {
        self.misplaced().map(|(disk, _)| 1 << (disk - 1)).sum()
    }

    /// The first move of the shortest solution, or `None` if the tower is finished.
    pub(crate) fn next_move(&self) -> Option<Move> {
        self.misplaced().last().map(|(_, needed)| needed)
    }

    /// Every move of the shortest solution.
    pub(crate) fn shortest_way(mut self) -> impl Iterator<Item = Move> {
        (1..).map_while(move |number| {
            self.next_move().filter(|&next| self.play(number, next).is_ok())
        })
    }
}
