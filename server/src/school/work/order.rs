//! Refusing dates that are out of order, with a message that names them.

use super::{Plan, Setting};
use crate::school::classes::clock::Clock;
use crate::school::{Error, Result};
use crate::store::Class;
use crate::time::{self, Timestamp};

/// Checks only the units and exercises whose dates differ from those in the `old` plan.
pub(super) fn check(old: &Plan, new: &Plan, class: &Class) -> Result<()> {
    let units = new.catalogue.units().iter();
    let units = units.map(|unit| (&*unit.title, [old, new].map(|plan| plan.unit_setting(unit))));
    let exercises = new.catalogue.items().iter().filter(|item| item.exercise().is_some());
    let exercises = exercises.map(|item| (item.title(), [old, new].map(|it| it.setting(item))));
    let dates = |it: Setting| (it.opens_at, it.due_at, it.closes_at);
    let mut changed = units.chain(exercises).filter(|(_, [old, new])| dates(*old) != dates(*new));
    changed.try_for_each(|(title, [_, setting])| check_one(title, setting, class))
}

fn check_one(title: &str, setting: Setting, class: &Class) -> Result<()> {
    // A teacher may close work early, so only a closing that is still to come has to fit.
    let closes_at = setting.closes_at.filter(|closes_at| *closes_at > time::now());
    let reversed = |first: Option<Timestamp>, second: Option<Timestamp>| {
        let both = first.zip(second).filter(|(first, second)| second.minute() < first.minute());
        both.map(|(first, second)| [first, second].map(|time| Clock::of(class).show(&time)))
    };
    let name = &class.name;
    let refusal = if let Some([opens, due]) = reversed(setting.opens_at, setting.due_at) {
        format!(
            "“{title}” would be due before it opens. For {name}, it would open on {opens} and be due on {due}."
        )
    } else if let Some([due, closes]) = reversed(setting.due_at, closes_at) {
        format!(
            "“{title}” would close before it is due. For {name}, it would be due on {due} and close on {closes}."
        )
    } else if let Some([opens, closes]) = reversed(setting.opens_at, closes_at) {
        format!(
            "“{title}” would close before it opens. For {name}, it would open on {opens} and close on {closes}."
        )
    } else {
        return Ok(());
    };
    Err(Error::Invalid(refusal))
}
