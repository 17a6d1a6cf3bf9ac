//! Laws of a plan, whatever is done to it and in whatever order.

use std::fs;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Change, Plan, Setting};
use crate::school::content::{Catalogue, Course, Edition, Item, Known};

/// Hanoi, and a private unit of two lessons.
static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let exam = folder.path().join("exam");
    fs::create_dir_all(exam.join("lessons")).unwrap();
    let manifest = "format = 1\ntitle = 'Exam'\nprivate = true\nitems = ['lessons/a', 'lessons/b']";
    for (name, text) in [("unit.toml", manifest), ("lessons/a.md", "# A"), ("lessons/b.md", "# B")]
    {
        fs::write(exam.join(name), text).unwrap();
    }
    let known = Known::default();
    let (course, built_in) =
        (Course::read(&exam, &known).unwrap(), Course::built_in(&known).revisions());
    let (edition, _) = Edition::of(&course, &built_in, &Edition::default());
    Arc::new(Catalogue::new(&built_in, &edition))
});

#[derive(Clone, Debug)]
enum Action {
    Unit(usize, Change),
    /// Counted from the end, where the exam and some of Hanoi's exercises are.
    Item(usize, Change),
    FollowAll(bool),
}

fn action() -> impl Strategy<Value = Action> {
    let flag = || prop::option::of(any::<bool>());
    // Every opening is before every due date, so that nothing is refused.
    let time = |times| prop::option::of(prop::option::of(times));
    let change = (flag(), flag(), time(0..3_i64), time(3..6_i64), flag()).prop_map(
        |(set, open, opens_at, due_at, locate)| Change { set, open, opens_at, due_at, locate },
    );
    prop_oneof![
        2 => (0..2_usize, change.clone()).prop_map(|(index, change)| Action::Unit(index, change)),
        3 => (0..6_usize, change).prop_map(|(index, change)| Action::Item(index, change)),
        1 => any::<bool>().prop_map(Action::FollowAll),
    ]
}

/// A lesson's due date means nothing.
fn settings(plan: &Plan) -> Vec<Setting> {
    let setting = |item: &Item| {
        let setting = plan.setting(item);
        Setting { due_at: setting.due_at.filter(|_| item.exercise().is_some()), ..setting }
    };
    CATALOGUE.items().iter().map(setting).collect()
}

/// Does it to the plan, and to a plain list with a setting for each item.
fn act(action: &Action, plan: &mut Plan, model: &mut [Setting]) {
    let items = CATALOGUE.items();
    let (change, reached): (_, Vec<_>) = match *action {
        Action::FollowAll(follows_all) => return plan.set_follows_all(follows_all),
        Action::Unit(index, change) => {
            let unit = &CATALOGUE.units()[index];
            plan.change_unit(unit, change).unwrap();
            (change, (0..items.len()).filter(|&at| items[at].unit == *unit).collect())
        }
        Action::Item(back, change) => {
            let at = items.len() - 1 - back;
            plan.change_item(&items[at], change).unwrap();
            (change, vec![at])
        }
    };
    for &at in &reached {
        apply(change, at, model);
    }
    // Setting a lesson sets those of its exercises that are not set, to open with it.
    for at in reached.into_iter().filter(|_| change.set == Some(true)) {
        for slug in items[at].lesson().into_iter().flat_map(|lesson| lesson.exercises()) {
            let inside = items.iter().position(|item| item.key == slug).unwrap();
            if !model[inside].set {
                apply(Change { opens_at: model[at].opens_at.map(Some), ..change }, inside, model);
            }
        }
    }
}

fn apply(change: Change, at: usize, model: &mut [Setting]) {
    let old = model[at];
    model[at] = Setting {
        set: change.set.unwrap_or(old.set),
        opens_at: change.opens_at.unwrap_or(old.opens_at),
        open: change.open.unwrap_or(old.open),
        locate: change.locate.unwrap_or(old.locate),
        due_at: change
            .due_at
            .unwrap_or(old.due_at)
            .filter(|_| CATALOGUE.items()[at].exercise().is_some()),
    };
}

fn after(actions: &[Action]) -> (Plan, Vec<Setting>) {
    let mut plan = Plan::new(CATALOGUE.clone(), <_>::default());
    let untouched = |item: &Item| Setting {
        set: !item.unit.private,
        open: true,
        locate: true,
        ..Setting::default()
    };
    let mut model: Vec<_> = CATALOGUE.items().iter().map(untouched).collect();
    actions.iter().for_each(|action| act(action, &mut plan, &mut model));
    (plan, model)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), ..Default::default() })]

    #[test]
    fn a_change_reaches_the_fields_and_items_that_it_names_and_no_others(actions in prop::collection::vec(action(), 0..12)) {
        let (plan, model) = after(&actions);
        let set = CATALOGUE.items().iter().zip(&model).filter(|(_, it)| it.set).map(|(item, _)| &item.key);
        prop_assert!(plan.set_items().into_iter().map(|item| &item.key).eq(set));
        prop_assert_eq!(settings(&plan), model);
    }

    #[test]
    fn a_copy_is_the_same_except_that_private_work_has_an_opening(actions in prop::collection::vec(action(), 0..12)) {
        let (plan, model) = after(&actions);
        for ((item, old), new) in CATALOGUE.items().iter().zip(model).zip(settings(&plan.copy())) {
            let needs_opening = item.unit.private && old.set && old.opens_at.is_none();
            prop_assert!(!needs_opening || new.opens_at.is_some());
            prop_assert_eq!(Setting { opens_at: new.opens_at.filter(|_| !needs_opening), ..new }, old);
        }
    }
}
