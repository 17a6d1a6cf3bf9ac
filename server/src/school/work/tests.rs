//! Laws of a plan, whatever is done to it and in whatever order.

use std::fs;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Change, Plan, Setting, Window};
use crate::school::content::{BuiltIn, Catalogue, Edition, Item, Known, Scan};
use crate::time::Timestamp;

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

    let (scan, built_in) = (Scan::read(&exam, &Known::new()).unwrap(), BuiltIn::of(&Scan::hanoi()));
    let (edition, _) = Edition::of(&scan, &built_in.hanoi, &Edition::default());
    Arc::new(Catalogue::new(built_in.into(), edition, <_>::default(), Vec::new()))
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
    let time = |times: Range<i64>| prop::option::of(prop::option::of(times.prop_map(Timestamp)));
    let (dates, rule) = ((time(0..3), time(3..6), time(6..9)), prop::option::of(flag()));
    let change = (flag(), flag(), dates, rule, flag()).prop_map(
        |(set, open, (opens_at, due_at, closes_at), late_counts, locate)| Change {
            set,
            open,
            opens_at,
            due_at,
            closes_at,
            late_counts,
            locate,
            closed: None,
            renews: false,
        },
    );
    prop_oneof![
        2 => (0..2_usize, change.clone()).prop_map(|(index, change)| Action::Unit(index, change)),
        3 => (0..6_usize, change).prop_map(|(index, change)| Action::Item(index, change)),
        1 => any::<bool>().prop_map(Action::FollowAll),
    ]
}

/// A lesson is never due and never closes.
fn meaningful(item: &Item, setting: Setting) -> Setting {
    match item.exercise() {
        Some(_) => setting,
        None => Setting { due_at: None, closes_at: None, ..setting },
    }
}

fn settings(plan: &Plan) -> Vec<Setting> {
    CATALOGUE.items().iter().map(|item| meaningful(item, plan.setting(item))).collect()
}

/// Does it to the plan, and to a plain list with a setting for each item.
fn act(action: &Action, plan: &mut Plan, model: &mut [Setting]) {
    let items = CATALOGUE.items();
    let (change, reached): (_, Vec<_>) = match *action {
        Action::FollowAll(follows_all) => return plan.set_follows_all(follows_all),
        Action::Unit(index, change) => {
            let unit = &CATALOGUE.units()[index];
            plan.change_unit(unit, change);
            (change, (0..items.len()).filter(|&at| items[at].unit == *unit).collect())
        }
        Action::Item(back, change) => {
            let at = items.len() - 1 - back;
            plan.change_item(&items[at], change);
            (change, vec![at])
        }
    };
    for &at in &reached {
        apply(change, at, model);
    }
    // Setting a lesson sets those of its exercises that are not set, to open with it.
    for at in reached.into_iter().filter(|_| change.set == Some(true)) {
        for key in items[at].lesson().into_iter().flat_map(|lesson| lesson.exercise_keys()) {
            let inside = items.iter().position(|item| item.key == key).unwrap();
            if !model[inside].set {
                apply(Change { opens_at: model[at].opens_at.map(Some), ..change }, inside, model);
            }
        }
    }
}

fn apply(change: Change, at: usize, model: &mut [Setting]) {
    let old = model[at];
    let new = Setting {
        set: change.set.unwrap_or(old.set),
        opens_at: change.opens_at.unwrap_or(old.opens_at),
        open: change.open.unwrap_or(old.open),
        locate: change.locate.unwrap_or(old.locate),
        due_at: change.due_at.unwrap_or(old.due_at),
        closes_at: change.closes_at.unwrap_or(old.closes_at),
        late_counts: change.late_counts.unwrap_or(old.late_counts),
        ..old
    };
    model[at] = meaningful(&CATALOGUE.items()[at], new);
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

/// Within a few minutes of each other, so that dates often share a minute.
fn moment() -> impl Strategy<Value = Timestamp> + Clone {
    (0..12_i64).prop_map(|step| Timestamp(step * 20_000))
}

fn setting() -> impl Strategy<Value = Setting> {
    let date = || prop::option::of(moment());
    (any::<[bool; 2]>(), date(), date(), date()).prop_map(
        |([set, open], opens_at, due_at, closes_at)| Setting {
            set,
            open,
            opens_at,
            due_at,
            closes_at,
            ..Setting::default()
        },
    )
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
    fn time_only_moves_work_on_through_its_window(setting in setting(), one in moment(), other in moment()) {
        prop_assert!(setting.window_at(one.min(other)) <= setting.window_at(one.max(other)));
    }

    #[test]
    fn an_extension_never_takes_time_away_and_keeps_work_open_until_it_ends(setting in setting(), until in moment(), now in moment()) {
        let (class, own) = (setting.window_at(now), setting.extended(Some(until)).window_at(now));
        prop_assert!(own <= class);
        prop_assert_eq!(own == Window::NotYet, class == Window::NotYet);
        prop_assert!(now >= until || !setting.open || own <= Window::Open);
        prop_assert_eq!(setting.extended(None), setting);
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
