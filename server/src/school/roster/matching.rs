//! Decides which rows of a list are students of the class.
//!
//! A row and a student are paired when each is the other's only good match, the strongest evidence
//! first. A row that is left with any evidence for an unpaired student is a question for the
//! teacher. Nothing depends on the order of the rows.

use std::cmp::Reverse;

use pegboard_roster::Entry;

use super::evidence::{self, Evidence, Person};
use crate::store::Member;

/// The decision about one row. A student is an index into the class's members.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Outcome {
    New,
    /// The evidence is `None` if the teacher made the pairing.
    Paired(usize, Option<Evidence>),
    /// The row is one of several namesakes who cannot be told apart, so nothing from it may be stored.
    Counted(usize),
    /// The best match first.
    Unsure(Vec<(usize, Evidence)>),
}

impl Outcome {
    pub(super) fn student(&self) -> Option<usize> {
        match self {
            Self::Paired(student, _) | Self::Counted(student) => Some(*student),
            Self::New | Self::Unsure(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Link {
    row: usize,
    student: usize,
    evidence: Evidence,
}

/// Returns an outcome for each entry. `chosen` has the outcomes that the teacher has decided.
pub(super) fn pair(
    entries: &[Entry],
    members: &[Member],
    chosen: Vec<Option<Outcome>>,
) -> Vec<Outcome> {
    let rows: Vec<_> = entries.iter().map(Person::listed).collect();
    let students: Vec<_> = members.iter().map(Person::known).collect();
    let mut matching =
        Matching { links: links(&rows, &students), outcomes: chosen, class_size: members.len() };
    matching.pair_only_matches(Evidence::NameAndId);
    matching.pair_only_matches(Evidence::Name);
    matching.count_namesakes(&rows, entries, members);
    matching.ask_about_the_rest()
}

fn links(rows: &[Person], students: &[Person]) -> Vec<Link> {
    let pairs = || (0..rows.len()).flat_map(|row| (0..students.len()).map(move |it| (row, it)));
    let namesakes: Vec<_> =
        pairs().filter(|&(row, it)| rows[row].has_name_of(&students[it])).collect();
    let unique = only_matches(&namesakes, rows.len(), students.len());
    let renumbered = std::array::from_fn(|field| {
        let compared = unique.iter().map(|&(row, it)| rows[row].compare_ids(&students[it])[field]);
        let count = |same| compared.clone().filter(|it| *it == Some(same)).count();
        count(false) > count(true).max(1)
    });
    let link = |(row, student): (usize, usize)| {
        let is_name_unique = unique.binary_search(&(row, student)).is_ok();
        let evidence = evidence::weigh(&rows[row], &students[student], renumbered, is_name_unique)?;
        Some(Link { row, student, evidence })
    };
    pairs().filter_map(link).collect()
}

/// The pairs of a row and a student neither of whom is in any other pair.
fn only_matches(pairs: &[(usize, usize)], rows: usize, students: usize) -> Vec<(usize, usize)> {
    let (mut of_row, mut of_student) = (vec![0; rows], vec![0; students]);
    for &(row, student) in pairs {
        of_row[row] += 1;
        of_student[student] += 1;
    }
    let is_only = |&(row, student): &(usize, usize)| of_row[row] == 1 && of_student[student] == 1;
    pairs.iter().copied().filter(is_only).collect()
}

struct Matching {
    links: Vec<Link>,
    outcomes: Vec<Option<Outcome>>,
    class_size: usize,
}

impl Matching {
    fn drop_decided_links(&mut self) {
        let mut is_taken = vec![false; self.class_size];
        for student in self.outcomes.iter().flatten().filter_map(Outcome::student) {
            is_taken[student] = true;
        }
        self.links.retain(|link| self.outcomes[link.row].is_none() && !is_taken[link.student]);
    }

    fn pair_only_matches(&mut self, least: Evidence) {
        self.drop_decided_links();
        let good = self.links.iter().filter(|link| link.evidence >= least);
        let pairs: Vec<_> = good.clone().map(|link| (link.row, link.student)).collect();
        let only = only_matches(&pairs, self.outcomes.len(), self.class_size);
        for link in good.filter(|link| only.binary_search(&(link.row, link.student)).is_ok()) {
            self.outcomes[link.row] = Some(Outcome::Paired(link.student, Some(link.evidence)));
        }
    }

    /// Pairs two "Sam Lee" rows without IDs with the class's two Sam Lees, unless a row with an ID may be one of them.
    fn count_namesakes(&mut self, rows: &[Person], entries: &[Entry], members: &[Member]) {
        self.drop_decided_links();
        let mut is_claimed = vec![false; self.class_size];
        for link in self.links.iter().filter(|link| rows[link.row].has_ids()) {
            is_claimed[link.student] |= link.evidence > Evidence::SimilarName;
        }
        let distance = |row: usize, student: usize| {
            let (entry, member) = (&entries[row], &members[student]);
            let section = member.section.as_deref().unwrap_or_default();
            (entry.name != member.name, entry.identity.section != section)
        };
        let mut alike: Vec<_> =
            self.links.iter().filter(|link| link.evidence == Evidence::Name).collect();
        alike.sort_by_key(|link| {
            let entry = &entries[link.row];
            (distance(link.row, link.student), &entry.name, &entry.identity.section)
        });
        for link in &alike {
            if self.outcomes[link.row].is_none() && !is_claimed[link.student] {
                is_claimed[link.student] = true;
                self.outcomes[link.row] = Some(Outcome::Counted(link.student));
            }
        }
        // If an unpaired namesake fits the row equally well, only the teacher knows which of them has left.
        for link in alike.iter().filter(|link| !is_claimed[link.student]) {
            self.outcomes[link.row].take_if(|counted| {
                counted.student().map(|student| distance(link.row, student))
                    == Some(distance(link.row, link.student))
            });
        }
    }

    fn ask_about_the_rest(mut self) -> Vec<Outcome> {
        self.drop_decided_links();
        self.links.sort_by_key(|link| (link.row, Reverse(link.evidence)));
        for links in self.links.chunk_by(|one, other| one.row == other.row) {
            let candidates = links.iter().map(|link| (link.student, link.evidence)).collect();
            self.outcomes[links[0].row] = Some(Outcome::Unsure(candidates));
        }
        self.outcomes.into_iter().map(|outcome| outcome.unwrap_or(Outcome::New)).collect()
    }
}
