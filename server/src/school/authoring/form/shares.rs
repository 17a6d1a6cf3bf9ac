//! The form's choice of part marks, and the groups' weights that go with it.

use toml_edit::{Item, Table, TableLike};

use super::cases::{KEYS, group_mut, groups, is_hidden};
use super::document::set;

fn is_shared(group: &dyn TableLike) -> bool {
    group.get("partial").and_then(Item::as_bool) == Some(true)
}

fn count(group: &dyn TableLike) -> i64 {
    KEYS.iter().filter_map(|key| group.get(key)?.as_array()).map(|it| it.len() as i64).sum()
}

fn weight(group: &dyn TableLike) -> i64 {
    group.get("weight").and_then(Item::as_integer).unwrap_or(1)
}

/// A new exercise, which has no groups yet, gives part marks.
pub(super) fn is_partial(root: &Table) -> bool {
    groups(root).is_empty() || groups(root).into_iter().any(is_shared)
}

/// Whether every case earns the same share. If not, the author has chosen the weights, and they stay.
pub(super) fn is_even(root: &Table) -> bool {
    groups(root).into_iter().all(|it| is_shared(it) && weight(it) == count(it).max(1))
}

pub(super) fn write(root: &mut Table, was_even: bool, [was_partial, partial]: [bool; 2]) {
    let all = groups(root);
    let is_listed = all.iter().all(|it| !it.contains_key("generate"));
    // The form itself makes one group of examples and one of hidden tests.
    let has_both = all.len() == 2 && is_hidden(all[0]) != is_hidden(all[1]);
    let is_forms = is_listed && (all.len() == 1 || has_both);
    let is_even = partial && is_listed && (was_even || !was_partial && is_forms);
    for at in 0..all.len() {
        let Some(group) = group_mut(root, at) else { continue };
        if is_even || partial != was_partial {
            set(group, "partial", partial.then(|| true.into()));
        }
        let (cases, is_example) = (count(group), has_both && !is_hidden(group));
        if is_even && weight(group) != cases.max(1) {
            set(group, "weight", (cases > 1).then(|| cases.into()));
        } else if !partial && was_even && is_forms {
            // Examples earn nothing beside hidden tests, but have to pass.
            set(group, "weight", is_example.then(|| 0.into()));
        }
    }
}
