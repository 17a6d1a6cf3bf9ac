//! Finds which people on a list are already in the class, so that importing twice changes nothing.

use super::reader::Entry;
use crate::accounts::match_key;
use crate::classes::Member;

/// For each entry, the index of the member who is the same child.
pub(super) fn pair(entries: &[Entry], members: &[Member]) -> Vec<Option<usize>> {
    let listed: Vec<_> = entries.iter().map(Person::listed).collect();
    let known: Vec<_> = members.iter().map(Person::known).collect();
    let mut pairs = vec![None; entries.len()];
    let mut taken = vec![false; members.len()];
    // Strongest evidence first, so that namesakes find their own ids before anything else.
    let rules: [fn(&Person, &Person) -> bool; 3] = [
        |a, b| a.shares_name(b) && a.shares_id(b, 0),
        // A respelt name. Siblings may share an e-mail, and an "ID" may be only a row number.
        |a, b| {
            a.shares_id(b, 1)
                && !a.contradicts(b)
                && a.words.iter().any(|word| b.words.contains(word))
        },
        |a, b| a.shares_name(b) && !a.contradicts(b),
    ];
    for rule in rules {
        for (person, pair) in listed.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
            *pair = (0..known.len()).find(|&index| !taken[index] && rule(person, &known[index]));
            if let Some(index) = *pair {
                taken[index] = true;
            }
        }
    }
    pairs
}

struct Person {
    names: Vec<String>,
    words: Vec<String>,
    /// E-mail, username, school id and Canvas id, in lower case. Empty where unknown.
    ids: [String; 4],
}

impl Person {
    fn new(names: &[&str], ids: [&str; 4]) -> Self {
        Self {
            names: names.iter().map(|name| match_key(name)).collect(),
            words: names.iter().flat_map(|name| name.split(' ')).map(match_key).collect(),
            // Excel drops the zeros in front of a number when it saves a file again.
            ids: ids.map(|id| id.trim_start_matches('0').to_lowercase()),
        }
    }

    fn listed(entry: &Entry) -> Self {
        Self::new(&[&entry.name], entry.identity.ids())
    }

    fn known(member: &Member) -> Self {
        let ids = [&member.email, &member.username, &member.school_id, &member.canvas_id];
        let listed_name = member.listed_name().unwrap_or_else(|| member.name.clone());
        Self::new(&[&member.name, &listed_name], ids.map(|id| id.as_deref().unwrap_or_default()))
    }

    fn shares_name(&self, other: &Self) -> bool {
        self.names.iter().any(|name| other.names.contains(name))
    }

    fn shares_id(&self, other: &Self, from: usize) -> bool {
        self.ids.iter().zip(&other.ids).skip(from).any(|(a, b)| !a.is_empty() && a == b)
    }

    fn contradicts(&self, other: &Self) -> bool {
        self.ids.iter().zip(&other.ids).any(|(a, b)| !a.is_empty() && !b.is_empty() && a != b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(list: &str, class: &[(&str, &str)]) -> Vec<Option<usize>> {
        let member = |(name, id): &(&str, &str)| Member {
            name: (*name).to_owned(),
            school_id: Some((*id).to_owned()),
            ..Member::default()
        };
        let roster = super::super::reader::read(format!("Name;ID\n{list}").as_bytes()).unwrap();
        pair(&roster.students, &class.iter().map(member).collect::<Vec<_>>())
    }

    #[test]
    fn namesakes_are_told_apart_by_id_and_otherwise_counted() {
        assert_eq!(
            paired("Sam Lee;2\nSam Lee;1", &[("Sam Lee", "1"), ("Sam Lee", "2")]),
            [Some(1), Some(0)]
        );
        assert_eq!(paired("Sam Lee\nSam Lee", &[("Sam Lee", "")]), [Some(0), None]);
        assert_eq!(paired("Sam Lee;2", &[("Sam Lee", "1")]), [None]);
    }

    #[test]
    fn a_respelt_name_is_the_same_child_but_a_reused_row_number_is_not() {
        assert_eq!(paired("ZOE MULLER", &[("Zoë Müller", "1")]), [Some(0)]);
        assert_eq!(paired("Samuel Lee;7", &[("Sam Lee", "007")]), [Some(0)]);
        assert_eq!(paired("Ada Okafor;1", &[("Sam Lee", "1")]), [None]);
    }
}
