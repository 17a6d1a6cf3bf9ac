//! Refusing dates that are out of order, with a message that names them.

use super::{Plan, Setting};
use crate::school::classes::clock::Clock;
use crate::school::{Error, Result};
use crate::store::Class;
use crate::time;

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
    // Each date, with the words that follow "would" and "before it".
    let opens = (setting.opens_at, "open", "opens");
    let due = (setting.due_at, "be due", "is due");
    let closes = (closes_at, "close", "closes");
    for pair in [(opens, due), (due, closes), (opens, closes)] {
        if let ((Some(first), do_first, does_first), (Some(second), do_second, _)) = pair
            && second.minute() < first.minute()
        {
            let [first, second] = [first, second].map(|time| Clock::of(class).show(&time));
            return Err(Error::Invalid(format!(
                "“{title}” would {do_second} before it {does_first}. \
                 For {}, it would {do_first} on {first} and {do_second} on {second}.",
                class.name
            )));
        }
    }
    Ok(())
}
