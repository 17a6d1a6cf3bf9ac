//! Emptying the outbox: what each change means for the columns of the class's course.
//!
//! A mark is read when it is needed, so that many changes make one score.

use std::collections::{BTreeSet, HashMap};

use super::work::Work;
use crate::school::progress::grid::{self, Cell, Cells};
use crate::school::work::Plan;
use crate::school::{Result, School};
use crate::store::outbox::{self, Change};
use crate::store::{self, Class, ClassId, Db, StudentId, lti_courses, lti_scores};

/// The exercises that make up a student's mark for a link.
fn counted<'a>(plan: &Plan, work: Work<'a>, all: &[&'a str], cells: &Cells) -> Vec<&'a str> {
    let is_set = |slug: &str| plan.task(slug).is_ok_and(|task| task.setting.set);
    let is_alone = matches!(work, Work::Item(item) if item.exercise().is_some());
    let counts =
        |slug: &&str| is_alone || is_set(slug) || cells.get(*slug).is_some_and(Cell::has_result);
    all.iter().copied().filter(counts).collect()
}

/// What is not done counts as 0, once anything is done.
fn mean(class: &Class, slugs: &[&str], cells: &Cells) -> Option<f64> {
    let marks = slugs.iter().filter_map(|slug| cells.get(*slug)?.mark(class.late_counts));
    marks.reduce(|sum, mark| sum + mark).map(|sum| sum / slugs.len() as f64)
}

/// When the last of the attempts that earned the mark was made.
async fn submitted_at(
    db: &Db,
    class: &Class,
    id: &StudentId,
    slugs: &[&str],
    cells: &Cells,
) -> Result<Option<i64>> {
    let mut latest = None;
    for (slug, cell) in slugs.iter().filter_map(|slug| cells.get_key_value(*slug)) {
        if let Some(score) = (Cell { by_hand: None, ..cell.clone() }).mark(class.late_counts) {
            latest = latest.max(store::attempts::first_with_score(db, id, slug, score).await?);
        }
    }
    Ok(latest)
}

/// Those of the students whom the changes are about.
async fn cells_of(
    db: &Db,
    class_id: &ClassId,
    changes: &[Change],
) -> Result<HashMap<StudentId, Cells>> {
    let named: Option<BTreeSet<_>> = changes.iter().map(|it| it.student_id.as_ref()).collect();
    let Some(named) = named else { return grid::cells(db, class_id, None).await };
    let mut cells = HashMap::new();
    for id in named {
        cells.extend(grid::cells(db, class_id, Some(id)).await?);
    }
    Ok(cells)
}

pub(super) async fn work_out(school: &School, class_id: &ClassId, holder: &str) -> Result<()> {
    let db = &school.db;
    // The changes are read before the marks, so that any later one is still there afterwards.
    let changes = outbox::of_class(db, class_id).await?;
    if changes.is_empty() {
        return Ok(());
    }
    let (class, plan) =
        (store::classes::by_id(db, class_id).await?, Plan::load(school, class_id).await?);
    let mut cells = cells_of(db, class_id, &changes).await?;
    let students = store::students::ids_of_class(db, class_id).await?;
    let stored = lti_scores::of_class(db, class_id).await?;
    let stored: HashMap<_, _> =
        stored.iter().map(|it| ((&it.student_id, &it.link_id), it)).collect();
    let links = store::lti_links::of_class(db, class_id).await?;

    let mut changed = Vec::new();
    for link in &links {
        let Some(work) = Work::find(&plan.catalogue, &link.item) else { continue };
        let all: Vec<_> =
            work.exercises(&plan.catalogue).into_iter().map(|it| it.key.as_str()).collect();
        let mut bearing: Vec<_> = changes.iter().collect();
        bearing.retain(|it| it.exercise.as_deref().is_none_or(|slug| all.contains(&slug)));
        let is_touched = |id: &&StudentId| {
            bearing.iter().any(|it| it.student_id.as_ref().is_none_or(|own| own == *id))
        };
        for id in students.iter().filter(is_touched) {
            let cells = cells.entry(id.clone()).or_default();
            let slugs = counted(&plan, work, &all, cells);
            let score = mean(&class, &slugs, cells);
            if score != stored.get(&(id, &link.id)).and_then(|old| old.score) {
                let at = submitted_at(db, &class, id, &slugs, cells).await?;
                changed.push((id, &link.id, score, at));
            }
        }
    }

    let mut tx = db.write().await?;
    lti_courses::renew(&mut tx, class_id, holder).await?;
    for (student_id, link_id, score, at) in changed {
        lti_scores::set(&mut tx, student_id, link_id, score, at).await?;
    }
    outbox::delete(&mut tx, &changes).await?;
    Ok(tx.commit().await?)
}
