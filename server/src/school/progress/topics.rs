//! How a class, or one student, does on each topic, and what could be set next.

use std::collections::{BTreeMap, BTreeSet};

use pegboard_grader::Exercise;
use serde::Serialize;
use utoipa::ToSchema;

use super::grid::StudentRow;
use super::own_work::OwnWork;
use crate::school::Result;
use crate::school::content::Catalogue;
use crate::school::marks::Gradebook;
use crate::school::work::{Plan, Task};
use crate::score::mean;
use crate::store::{self, Db, PlanKey, StudentId};

/// A student whose mean is below this needs more work on the topic.
const SECURE: f64 = 0.6;
/// How many exercises are offered from units of the course that are not set.
const FROM_THE_COURSE: usize = 5;

#[derive(Serialize, ToSchema)]
pub(crate) struct Topics {
    /// The weakest first. A topic is left out until some work on it has a mark.
    pub(crate) topics: Vec<Topic>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Topic {
    pub(crate) name: String,
    /// The mean of the marks for the work that was tried, from 0 to 1. Work with no mark yet is left out.
    pub(crate) score: f64,
    /// The slugs of that work.
    pub(crate) exercises: BTreeSet<String>,
    /// The mean of each student who has tried any of it, by their id.
    #[schema(value_type = BTreeMap<String, f64>)]
    pub(crate) students: BTreeMap<StudentId, f64>,
}

/// Authors' capitals and spaces make no difference.
pub(crate) fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Topics {
    pub(crate) fn of_class(catalogue: &Catalogue, book: &Gradebook) -> Self {
        let marks = book.tasks.iter().flat_map(|task| {
            let mark = move |row: &'_ StudentRow| row.cell(task).attainment();
            book.students
                .iter()
                .filter_map(move |row| Some((&row.member.id, &task.slug, mark(row)?)))
        });
        Self::of(catalogue, marks)
    }

    /// `work` is as far as the student may know it.
    pub(crate) fn of_student(catalogue: &Catalogue, id: &StudentId, work: &[OwnWork]) -> Self {
        Self::of(catalogue, work.iter().filter_map(|it| Some((id, &it.task.slug, it.attainment?))))
    }

    fn of<'a>(
        catalogue: &Catalogue,
        marks: impl Iterator<Item = (&'a StudentId, &'a String, f64)>,
    ) -> Self {
        let mut all = BTreeMap::<_, (&str, BTreeSet<&String>, BTreeMap<_, Vec<f64>>)>::new();
        let mut keys = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (id, slug, mark) in marks {
            let own = || catalogue.exercise(slug).into_iter().flat_map(|it| it.topics());
            let own =
                keys.entry(slug).or_insert_with(|| own().map(|it| (key(it), it.trim())).collect());
            for (key, name) in own.iter().filter(|(key, _)| !key.is_empty()) {
                let (_, slugs, students) =
                    all.entry(key.clone()).or_insert((name, <_>::default(), <_>::default()));
                slugs.insert(slug);
                students.entry(id).or_default().push(mark);
            }
        }
        let topic =
            |(name, slugs, students): (&str, BTreeSet<&String>, BTreeMap<&StudentId, Vec<f64>>)| {
                let own = |(id, marks): (&&StudentId, &Vec<f64>)| {
                    Some(((*id).clone(), mean(marks.iter().copied())?))
                };
                Some(Topic {
                    name: name.into(),
                    score: mean(students.values().flatten().copied())?,
                    exercises: slugs.into_iter().cloned().collect(),
                    students: students.iter().filter_map(own).collect(),
                })
            };
        let mut topics = Vec::from_iter(all.into_values().filter_map(topic));
        topics.sort_by(|a, b| a.score.total_cmp(&b.score));
        Self { topics }
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Topic> {
        self.topics.iter().find(|it| key(&it.name) == key(name))
    }
}

impl Topic {
    pub(crate) fn covers(&self, exercise: &Exercise) -> bool {
        exercise.topics().iter().any(|name| key(name) == key(&self.name))
    }

    pub(crate) fn is_needed_by(&self, id: &StudentId) -> bool {
        self.students.get(id).is_some_and(|score| *score < SECURE)
    }

    /// The exercises on it that fewer than half of the class have done, or that are set for only some, the easiest first.
    /// The first few from units of the course that are not set come last.
    /// Any class's exam is left out, as is a unit that is meant for one, because setting its questions would give them away.
    pub(crate) async fn still_to_do(
        &self,
        db: &Db,
        plan: &Plan,
        book: &Gradebook,
    ) -> Result<Vec<Task>> {
        let exams = store::class_exercises::exams_anywhere(db).await?;
        let items = plan.catalogue.items().iter().filter(|item| {
            item.exercise().is_some_and(|it| self.covers(it))
                && !exams.contains(&PlanKey::unit(&item.unit.slug))
                && !item.unit.about.for_exam
        });
        let mut tasks = plan.tasks(items);
        let is_done = |task: &Task| {
            2 * book.students.iter().filter(|row| row.cell(task).has_result()).count()
                >= book.students.len()
        };
        tasks.retain(|task| !task.students.is_empty() || !is_done(task));
        let is_unset_course = |task: &Task| {
            let unit = plan.catalogue.unit(&task.unit);
            unit.is_some_and(|it| it.in_course && !plan.unit_setting(it).set)
        };
        tasks.sort_by_key(|task| if is_unset_course(task) { u8::MAX } else { task.stars });
        tasks.truncate(tasks.partition_point(|task| !is_unset_course(task)) + FROM_THE_COURSE);
        Ok(tasks)
    }
}
