//! Weighs the evidence that a row of a list and a student of the class are the same child.

use pegboard_roster::{Entry, ID_ROLES, Role, check_id, id_key};

use crate::school::match_key;
use crate::store::Member;

/// Longer names are compared by their first words, which bounds the work.
const WORDS_COMPARED: usize = 8;
/// From this length, a one-letter difference counts as a misspelling. In a shorter word it makes another name.
const LONG_WORD: usize = 5;
/// Two systems may well give an ID this short to different children.
const SHORT_ID: usize = 3;
/// A shorter name may occur in an ID by chance.
const NAME_IN_ID: usize = 3;

/// From weakest to strongest. Anything below [`Self::Name`] never pairs by itself: the teacher is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    SimilarName,
    IdAlone,
    NameDespiteIds,
    Name,
    IdAndPartOfName,
    NameAndId,
}

impl Evidence {
    pub(super) fn sentence(self) -> &'static str {
        match self {
            Self::SimilarName => "A student has a similar name.",
            Self::IdAlone => "A student of another name has the same ID or e-mail.",
            Self::NameDespiteIds => "A student has this name, but other IDs.",
            Self::Name => "The name is the same.",
            Self::IdAndPartOfName => "An ID or the e-mail is the same, and part of the name.",
            Self::NameAndId => "The name is the same, and an ID or the e-mail.",
        }
    }
}

/// A row or a student, as they are compared.
pub(super) struct Person {
    /// A student is matched by their name, and by their name on the last imported list.
    names: Vec<Name>,
    /// In the order of [`ID_ROLES`]. Empty where unknown.
    ids: [String; 4],
}

impl Person {
    pub(super) fn listed(entry: &Entry) -> Self {
        let ids = entry.identity.ids.each_ref().map(|id| id_key(id));
        Self { names: vec![Name::new(&entry.name)], ids }
    }

    pub(super) fn known(member: &Member) -> Self {
        let listed = member.listed_name().filter(|listed| *listed != member.name);
        let names = [&member.name].into_iter().chain(&listed).map(|name| Name::new(name));
        // A stored value may not be a valid ID, and is then ignored.
        let id = |field: usize| {
            let id = member.ids()[field].filter(|id| check_id(ID_ROLES[field], id).is_ok());
            id.map(id_key).unwrap_or_default()
        };
        Self { names: names.collect(), ids: [0, 1, 2, 3].map(id) }
    }

    pub(super) fn has_ids(&self) -> bool {
        self.ids.iter().any(|id| !id.is_empty())
    }

    pub(super) fn has_name_of(&self, other: &Self) -> bool {
        self.any_name(other, |one, other| one.key == other.key)
    }

    /// For each ID that both have, whether it is the same.
    pub(super) fn compare_ids(&self, other: &Self) -> [Option<bool>; 4] {
        std::array::from_fn(|field| {
            let (own, theirs) = (&self.ids[field], &other.ids[field]);
            (!own.is_empty() && !theirs.is_empty()).then(|| own == theirs)
        })
    }

    /// Whether an ID has a number or a name in it. Otherwise it may be what the office types for
    /// everybody who has none, such as `XXXX`, `9999` or `office@`.
    fn is_personal(&self, field: usize) -> bool {
        let id = self.ids[field].split('@').next().unwrap_or_default();
        let mut digits = id.chars().filter(char::is_ascii_digit);
        let mut words = self.names.iter().flat_map(|name| &name.words);
        digits.next().is_some_and(|first| digits.any(|digit| digit != first))
            || words.any(|word| word.len() >= NAME_IN_ID && id.contains(word))
    }

    fn any_name(&self, other: &Self, test: fn(&Name, &Name) -> bool) -> bool {
        self.names.iter().any(|own| other.names.iter().any(|theirs| test(own, theirs)))
    }
}

/// `renumbered` says for each kind of ID whether the list takes it from another system, so that a difference means
/// nothing. `is_name_unique` says that no other row and no other student has this name.
pub(super) fn weigh(
    row: &Person,
    student: &Person,
    renumbered: [bool; 4],
    is_name_unique: bool,
) -> Option<Evidence> {
    let compared = row.compare_ids(student);
    let fields = |same| (0..ID_ROLES.len()).filter(move |&field| compared[field] == Some(same));
    let is_short = |field: usize| row.ids[field].len() <= SHORT_ID;
    let mut shared = fields(true).filter(|&field| !(renumbered[field] && is_short(field)));
    let against = fields(false).filter(|&field| !renumbered[field]);
    let differs = |role| against.clone().any(|field| ID_ROLES[field] == role);
    let has = |test| row.any_name(student, test);

    match (row.has_name_of(student), shared.clone().next().is_some()) {
        (true, true) => Some(Evidence::NameAndId),
        (true, false) => {
            // One difference may be a correction, but Canvas never changes its ID for a person.
            let is_corrected =
                against.clone().count() <= usize::from(is_name_unique) && !differs(Role::CanvasId);
            Some(if is_corrected { Evidence::Name } else { Evidence::NameDespiteIds })
        }
        (false, true) => {
            // The more easily an ID is shared, the more of the name must match. Siblings may share an address or a
            // family number, and a leaver's username may be given out again.
            let has_new_family_name = |field: usize| {
                !is_short(field) && student.is_personal(field) && has(Name::has_given_name_of)
            };
            let is_enough = |field: usize| match ID_ROLES[field] {
                Role::CanvasId => has(Name::shares_a_word),
                Role::Email => has_new_family_name(field),
                _ => has(Name::is_like) || has_new_family_name(field),
            };
            // A new name may bring a new username and address, but no new number.
            let is_renamed =
                shared.any(is_enough) && !differs(Role::SchoolId) && !differs(Role::CanvasId);
            Some(if is_renamed { Evidence::IdAndPartOfName } else { Evidence::IdAlone })
        }
        (false, false) => {
            let is_similar = has(Name::is_like) || has(Name::is_garbled_copy_of);
            (against.count() == 0 && is_similar).then_some(Evidence::SimilarName)
        }
    }
}

struct Name {
    key: String,
    words: Vec<String>,
    /// What a wrong encoding leaves of each word: its ASCII letters and digits.
    ascii: Vec<String>,
}

impl Name {
    fn new(name: &str) -> Self {
        let words = name.split(' ').take(WORDS_COMPARED);
        let ascii = |word: &str| word.replace(|it: char| !it.is_ascii_alphanumeric(), "");
        Self {
            key: match_key(name),
            words: words.clone().map(match_key).collect(),
            ascii: words.map(|word| ascii(word).to_lowercase()).collect(),
        }
    }

    /// Whether the names differ only by a wrong encoding, as `M?ller` or `MÃ¼ller` does from `Müller`.
    fn is_garbled_copy_of(&self, other: &Self) -> bool {
        self.ascii == other.ascii && !self.ascii.contains(&String::new())
    }

    fn shares_a_word(&self, other: &Self) -> bool {
        self.words.iter().any(|word| other.words.contains(word))
    }

    fn has_given_name_of(&self, other: &Self) -> bool {
        let given = |name: &Self| name.words.len().saturating_sub(1).max(1);
        self.words[..given(self)] == other.words[..given(other)]
    }

    /// Whether one name is the other reordered, shortened or misspelt.
    fn is_like(&self, other: &Self) -> bool {
        if !self.shares_a_word(other) {
            return false;
        }
        let (few, many) =
            if self.words.len() <= other.words.len() { (self, other) } else { (other, self) };
        let mut unused: Vec<_> = many.words.iter().collect();
        few.words.iter().all(|word| {
            let twin = unused.iter().position(|other| is_like(word, other));
            twin.map(|at| unused.remove(at)).is_some()
        })
    }
}

fn is_like(one: &str, other: &str) -> bool {
    if one == other || one.contains(char::is_numeric) || other.contains(char::is_numeric) {
        return one == other;
    }
    let [letters, other_letters] = [one, other].map(|word| word.chars().count());
    let is_long = letters.min(other_letters) >= LONG_WORD && letters.abs_diff(other_letters) <= 1;
    one.starts_with(other)
        || other.starts_with(one)
        || (is_long && strsim::osa_distance(one, other) <= 1)
}
