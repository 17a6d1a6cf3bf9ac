//! Pairing school accounts with a class's students, as the rows of a class list are paired.

use pegboard_roster::Entry;

use super::evidence::Evidence;
use super::matching::{self, Outcome};
use super::update;
pub(crate) use super::update::newcomer;
use crate::school::clean_name;
use crate::store::{Member, Profile, StudentId};

/// Turns an account into a class list's row. If the name is withheld, one is made from its address or subject.
pub(crate) fn entry(profile: &Profile) -> Entry {
    let code = || format!("Student {:.4}", blake3::hash(profile.subject.as_bytes()).to_hex());
    let mailbox = profile.email.as_deref().and_then(|email| email.split('@').next());
    let name = profile.name.as_deref().or(mailbox).map_or_else(code, str::to_owned);
    let mut entry =
        Entry { name, given: profile.name.clone().unwrap_or_default(), ..<_>::default() };
    if let Some((given, family)) = profile.given_name.clone().zip(profile.family_name.clone())
        && let Ok(name) = clean_name(&format!("{given} {family}"))
    {
        entry = Entry { name, given, family, ..entry };
    }
    entry.identity.ids[0] = profile.email.clone().unwrap_or_default();
    entry
}

/// The student, updated from the account. A withheld name does not replace the stored one.
pub(crate) fn updated(entry: &Entry, member: &Member) -> Member {
    let after = update::apply(entry, member);
    match entry.given.is_empty() {
        true => Member { email: after.email, school_id: after.school_id, ..member.clone() },
        false => after,
    }
}

pub(crate) enum Pairing {
    New,
    Same(Box<Member>),
    Unsure,
}

/// A pairing gives access to a child's work, and people can often rename themselves. So a matching name is enough only
/// on a whole list, where the name's real owner would appear too.
pub(crate) fn pair(entries: &[Entry], members: &[Member], is_whole_list: bool) -> Vec<Pairing> {
    let enough = if is_whole_list { Evidence::Name } else { Evidence::IdAndPartOfName };
    let pairing = |outcome| match outcome {
        Outcome::New => Pairing::New,
        Outcome::Paired(at, evidence) if evidence >= Some(enough) => {
            Pairing::Same(members[at].clone().into())
        }
        _ => Pairing::Unsure,
    };
    outcomes(entries, members).map(pairing).collect()
}

/// For each entry, the student to suggest to the teacher.
pub(crate) fn likeliest(entries: &[Entry], members: &[Member]) -> Vec<Option<StudentId>> {
    let best = |outcome| match outcome {
        Outcome::Paired(at, _) => Some(at),
        Outcome::Unsure(all) if all.get(1).is_none_or(|second| second.1 < all[0].1) => {
            Some(all[0].0)
        }
        _ => None,
    };
    outcomes(entries, members).map(|it| best(it).map(|at| members[at].id.clone())).collect()
}

fn outcomes(entries: &[Entry], members: &[Member]) -> impl Iterator<Item = Outcome> + use<> {
    matching::pair(entries, members, vec![None; entries.len()]).into_iter()
}
