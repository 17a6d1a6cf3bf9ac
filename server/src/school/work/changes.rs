//! What a teacher can do to the plans of their classes.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Change, Plan, Task, edit, order};
use crate::limits::SHIFT_DAYS;
use crate::school::classes::clock::Clock;
use crate::school::classes::present;
use crate::school::content::{Catalogue, Unit};
use crate::school::{Content, Error, Result, Teacher};
use crate::store::{self, Class, ClassId, ItemKey};
use crate::time::Timestamp;

/// What is left out stays as it is. A time is `2027-01-08T15:30` in the class's time zone, a date,
/// or a time with an offset.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TaskChange {
    pub(crate) set: Option<bool>,
    /// A date means its start. Null to open at once.
    #[serde(default, deserialize_with = "present")]
    pub(crate) opens_at: Option<Option<String>>,
    /// False closes it at once for everybody, even those who have an extension.
    pub(crate) open: Option<bool>,
    /// A date means its end. Null for no due date.
    #[serde(default, deserialize_with = "present")]
    pub(crate) due_at: Option<Option<String>>,
    /// A date means its end. Null to leave it open for good. It does not close for a student before
    /// their extension ends.
    #[serde(default, deserialize_with = "present")]
    pub(crate) closes_at: Option<Option<String>>,
    /// True closes it now, except for students who have an extension. False reopens it, with its
    /// closing time if that is still to come.
    pub(crate) closed: Option<bool>,
    /// Whether late attempts count. Null to follow the class's rule.
    #[serde(default, deserialize_with = "present")]
    pub(crate) late_counts: Option<Option<bool>>,
    /// Whether students can ask "Where should I look?".
    pub(crate) locate: Option<bool>,
    /// For an item: first give it the dates and rules of its unit.
    #[serde(default)]
    pub(crate) as_unit: bool,
}

impl TaskChange {
    fn check_fits(&self, plan: &Plan, class: &Class, unit: &Unit) -> Result<()> {
        if matches!(self.due_at, Some(Some(_))) && plan.unit_setting(unit).exam.is_some() {
            return Err(Error::Conflict(format!(
                "“{}” is an exam in {}, so it has no due date.",
                unit.title, class.name
            )));
        }
        Ok(())
    }

    fn for_class(&self, class: &Class) -> Result<Change> {
        let clock = Clock::of(class);
        let read = |field: &Option<Option<String>>, read: fn(&Clock, &str) -> Result<Timestamp>| {
            let Some(text) = field else { return Ok(None) };
            text.as_ref().map(|text| read(&clock, text)).transpose().map(Some)
        };
        Ok(Change {
            set: self.set,
            open: self.open,
            opens_at: read(&self.opens_at, Clock::read_start)?,
            due_at: read(&self.due_at, Clock::read_end)?,
            closes_at: read(&self.closes_at, Clock::read_end)?,
            closed: self.closed,
            late_counts: self.late_counts,
            locate: self.locate,
            renews: false,
        })
    }
}

/// Changes the classes' plans in one transaction, and returns the last class's plan. Refuses a change that
/// puts dates out of order.
async fn change_plans(
    content: &Content,
    classes: &[Class],
    change: impl Fn(&Class, &mut Plan) -> Result<()>,
) -> Result<Plan> {
    let (catalogue, mut last) = (content.catalogue(), None);
    let mut tx = content.db.write().await?;
    for class in classes {
        let checked = |plan: &mut Plan| {
            let old = plan.clone();
            change(class, plan)?;
            order::check(&old, plan, class)
        };
        last = Some(edit(&mut tx, &catalogue, &class.id, checked).await?);
    }
    tx.commit().await?;

    last.ok_or_else(|| Error::invalid("Choose at least one class."))
}

pub(crate) async fn of_item(
    content: &Content,
    class: Class,
    key: &ItemKey,
    change: &TaskChange,
) -> Result<Plan> {
    change_plans(content, &[class], |class, plan| {
        let item = plan.catalogue.item(key).cloned().ok_or(Error::NotFound)?;
        change.check_fits(plan, class, &item.unit)?;
        if change.as_unit {
            plan.reset_item(&item);
        }
        change.for_class(class).map(|change| plan.change_item(&item, change))
    })
    .await
}

pub(crate) async fn of_unit(
    content: &Content,
    class: Class,
    slug: &str,
    change: &TaskChange,
) -> Result<Plan> {
    change_plans(content, &[class], |class, plan| {
        let unit = plan.catalogue.unit(slug).cloned().ok_or(Error::NotFound)?;
        change.check_fits(plan, class, &unit)?;
        change.for_class(class).map(|it| plan.change_unit(&unit, it))
    })
    .await
}

pub(crate) async fn follow_all(content: &Content, class: Class, follows_all: bool) -> Result<Plan> {
    change_plans(content, &[class], |_, plan| {
        plan.set_follows_all(follows_all);
        Ok(())
    })
    .await
}

/// Times are read in each class's own time zone. One that is left out or null stays as it is,
/// unless it has passed and would now come before one that is given. That is refused
/// in a class where somebody was late, because it would change their mark.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewWork {
    /// The ids of classes that you teach.
    classes: BTreeSet<ClassId>,
    unit: String,
    /// Some of the unit's items, named as in its `unit.toml`. Without them, the whole unit is set.
    items: Option<Vec<ItemKey>>,
    opens_at: Option<String>,
    due_at: Option<String>,
    closes_at: Option<String>,
}

pub(crate) async fn set_work(content: &Content, teacher: &Teacher, new: NewWork) -> Result<()> {
    let (mut classes, mut were_late) = (Vec::new(), BTreeSet::new());
    // Classes are locked in the order of their ids, so that two teachers' changes cannot deadlock.
    for id in &new.classes {
        classes.push(store::classes::taught_by(&content.db, &teacher.id, id).await?);
        let late = store::standings::late_in_class(&content.db, id).await?;
        were_late.extend(late.into_iter().map(|slug| (id, slug)));
    }
    if new.items.as_ref().is_some_and(Vec::is_empty) {
        return Err(Error::invalid("Choose at least one item, or the whole unit."));
    }
    let [opens_at, due_at, closes_at] =
        [new.opens_at, new.due_at, new.closes_at].map(|it| it.map(Some));
    let change = TaskChange { set: Some(true), opens_at, due_at, closes_at, ..<_>::default() };
    let set = |class: &Class, plan: &mut Plan| {
        let catalogue = plan.catalogue.clone();
        let unit = named_unit(&catalogue, &new.unit)?;
        change.check_fits(plan, class, unit)?;
        let was_late =
            |task: Task| task.unit == unit.slug && were_late.contains(&(&class.id, task.slug));
        let change = Change { renews: !plan.columns().any(was_late), ..change.for_class(class)? };
        if new.items.is_none() {
            plan.change_unit(unit, change);
        }
        for key in new.items.iter().flatten() {
            let item = catalogue.item(key).filter(|item| item.unit.slug == unit.slug);
            let absent = || Error::Invalid(format!("“{}” has no item {key}.", unit.title));
            plan.change_item(item.ok_or_else(absent)?, change);
        }
        Ok(())
    };
    change_plans(content, &classes, set).await.map(drop)
}

pub(crate) fn named_unit<'a>(catalogue: &'a Catalogue, slug: &str) -> Result<&'a Arc<Unit>> {
    catalogue.unit(slug).ok_or_else(|| Error::Invalid(format!("There is no unit called {slug}.")))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlanSource {
    /// The id of a class that you teach.
    from: ClassId,
    /// How many days later each time is to be, or earlier if negative. It keeps its time of day.
    #[serde(default)]
    shift_days: i16,
}

impl PlanSource {
    /// Returns the source class, and a copy of its plan with the dates shifted and moved to the zone of `clock`.
    pub(crate) async fn read(
        &self,
        content: &Content,
        teacher: &Teacher,
        clock: &Clock,
    ) -> Result<(Class, Plan)> {
        if self.shift_days.unsigned_abs() > SHIFT_DAYS {
            return Err(Error::Invalid(format!(
                "Dates can be moved by {SHIFT_DAYS} days at most."
            )));
        }
        let source = store::classes::taught_by(&content.db, &teacher.id, &self.from).await?;
        let (mut copy, from) = (Plan::load(content, &source.id).await?.copy(), Clock::of(&source));
        copy.move_dates(|time| from.same_reading_on(clock, time, self.shift_days));
        Ok((source, copy))
    }
}

/// Replaces the class's whole plan with a copy of another class's.
pub(crate) async fn copy_plan(
    content: &Content,
    teacher: &Teacher,
    class: Class,
    source: &PlanSource,
) -> Result<Plan> {
    let (_, mut copy) = source.read(content, teacher, &Clock::of(&class)).await?;
    let mut tx = content.db.write().await?;
    let plan = edit(&mut tx, &content.catalogue(), &class.id, |plan| {
        copy.keep_exams_of(plan);
        *plan = copy;
        Ok(())
    })
    .await?;
    tx.commit().await?;
    Ok(plan)
}
