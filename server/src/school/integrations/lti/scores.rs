//! Emptying the outbox: what each change means for the columns of the class's course.
//!
//! A mark is read when it is needed, so that many changes make one score.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::links;
use super::work::Work;
use crate::school::content::Catalogue;
use crate::school::marks::columns::Columns;
use crate::school::progress::grid::{self, Cell, Cells, View};
use crate::school::work::{Plan, Releases, Task};
use crate::school::{Content, Result};
use crate::score::USUAL_POINTS;
use crate::store::outbox::{self, Change};
use crate::store::{self, Class, ClassId, Db, PlanKey, StudentId, lti_courses, lti_scores};
use crate::time::Timestamp;

/// The exercises that can count towards a link's mark. Removed ones count as they do in the gradebook.
fn exercises(plan: &Plan, columns: &Columns, key: &PlanKey) -> Option<Vec<Task>> {
    let work = Work::find(&plan.catalogue, key);
    let mut tasks = plan.tasks(work.into_iter().flat_map(|it| it.exercises(&plan.catalogue)));
    let is_linked =
        |task: &&Task| PlanKey::exercise(&task.slug) == *key || PlanKey::unit(&task.unit) == *key;
    tasks.extend(columns.removed().iter().filter(is_linked).cloned());
    tasks.retain(|task| PlanKey::exercise(&task.slug) == *key || !columns.is_dropped(task));
    (work.is_some() || !tasks.is_empty()).then_some(tasks)
}

/// The exercises that make up one student's mark: those that they have a result in, and those that are set outside any
/// exam.
fn counted<'a>(tasks: &'a [Task], id: &StudentId, cells: &Cells) -> Vec<&'a Task> {
    let has_result = |task: &Task| cells.get(&task.slug).is_some_and(Cell::has_result);
    tasks
        .iter()
        .filter(|task| {
            task.setting.set && task.setting.exam.is_none()
                || task.students.contains(id)
                || has_result(task)
        })
        .collect()
}

/// The share of the points that was earned. An exercise with no mark counts as 0. `None` if none has a mark.
fn mean(class: &Class, tasks: &[&Task], cells: &Cells) -> Option<f64> {
    let weight =
        |task: &&Task| f64::from(task.points.unwrap_or(USUAL_POINTS)) / f64::from(USUAL_POINTS);
    let mark = |task: &&Task| {
        Some(
            cells.get(&task.slug)?.mark(task.setting.late_counts_or(class.late_counts))?
                * weight(task),
        )
    };
    let earned = tasks.iter().filter_map(mark).reduce(|sum, mark| sum + mark)?;
    Some(earned / tasks.iter().map(weight).sum::<f64>())
}

/// When the last of the attempts that earned the mark was made.
async fn submitted_at(
    db: &Db,
    class: &Class,
    id: &StudentId,
    tasks: &[&Task],
    cells: &Cells,
) -> Result<Option<Timestamp>> {
    let mut latest = None;
    for Task { slug, setting, .. } in tasks {
        let tested =
            Cell { by_hand: None, rubric: None, ..cells.get(slug).cloned().unwrap_or_default() };
        if let Some(score) = tested.mark(setting.late_counts_or(class.late_counts)) {
            latest = latest.max(store::attempts::first_with_score(db, id, slug, score).await?);
        }
    }
    Ok(latest)
}

/// The cells of the students whom the changes affect.
async fn cells_of(
    db: &Db,
    catalogue: &Arc<Catalogue>,
    class_id: &ClassId,
    changes: &[Change],
) -> Result<HashMap<StudentId, Cells>> {
    let named: Option<BTreeSet<_>> = changes.iter().map(|it| it.student_id.as_ref()).collect();
    let Some(named) = named else {
        return grid::cells(db, catalogue, class_id, View::default().released()).await;
    };
    let mut cells = HashMap::new();
    for id in named {
        cells.extend(grid::cells(db, catalogue, class_id, View::of(id).released()).await?);
    }
    Ok(cells)
}

pub(super) async fn work_out(content: &Content, class_id: &ClassId, holder: &str) -> Result<()> {
    let db = &content.db;
    // Read the changes before the marks, so that a change made meanwhile stays in the outbox.
    let changes = outbox::of_class(db, class_id).await?;
    if changes.is_empty() {
        return Ok(());
    }
    let (class, plan) =
        (store::classes::by_id(db, class_id).await?, Plan::load(content, class_id).await?);
    let releases = Releases::load(db, class_id).await?;
    let mut cells = cells_of(db, &plan.catalogue, class_id, &changes).await?;
    let students = store::students::ids_of_class(db, class_id).await?;
    let stored = lti_scores::of_class(db, class_id).await?;
    let stored: HashMap<_, _> =
        stored.iter().map(|it| ((&it.student_id, &it.link_id), it)).collect();
    let columns = Columns::load(db, &plan, class_id).await?;
    let links = links::in_use(db, class_id).await?;

    let mut changed = Vec::new();
    for link in &links {
        let Some(all) = exercises(&plan, &columns, &link.item) else { continue };
        let is_linked = |slug: &String| all.iter().any(|task| task.slug == *slug);
        let bearing =
            Vec::from_iter(changes.iter().filter(|it| it.exercise.as_ref().is_none_or(is_linked)));
        for id in &students {
            let own =
                || bearing.iter().filter(|it| it.student_id.as_ref().is_none_or(|own| own == id));
            if own().next().is_none() {
                continue;
            }
            let (cells, old) = (cells.entry(id.clone()).or_default(), stored.get(&(id, &link.id)));
            let tasks = counted(&all, id, cells);
            if !tasks.iter().all(|task| releases.shows_results(id, task)) {
                continue;
            }
            // Work that waits for the teacher must not go as a 0.
            let is_unmarked = |task: &&Task| {
                let late_counts = task.setting.late_counts_or(class.late_counts);
                cells.get(&task.slug).is_some_and(|it| it.waits && it.mark(late_counts).is_none())
            };
            let is_pending = tasks.iter().any(is_unmarked);
            let score = (mean(&class, &tasks, cells).filter(|_| !is_pending), is_pending);
            if score != old.map_or((None, false), |old| (old.score, old.is_pending)) {
                let at = submitted_at(db, &class, id, &tasks, cells).await?;
                // A new link is told of the attempts that were made before it.
                let is_submission =
                    at.is_some() && (old.is_none() || own().any(|it| it.is_submission));
                changed.push((id, &link.id, score, at, is_submission));
            }
        }
    }

    let mut tx = db.write().await?;
    lti_courses::renew(&mut tx, class_id, holder).await?;
    for (student_id, link_id, score, at, is_submission) in changed {
        lti_scores::set(&mut tx, student_id, link_id, score, at, is_submission).await?;
    }
    outbox::delete(&mut tx, &changes).await?;
    Ok(tx.commit().await?)
}
