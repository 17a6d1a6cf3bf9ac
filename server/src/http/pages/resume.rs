//! Where a student left off, and so where their home page sends them next.

use super::reading::Progress;
use crate::school::Result;
use crate::school::content::Item;
use crate::school::progress::presence;
use crate::school::work::path::Path;
use crate::store::{Db, ItemKey, Who};

impl Progress {
    /// The page that the student last had open or, if they may no longer open it, the exercise that they last tried.
    pub(super) async fn last_item(&self, db: &Db, who: Option<&Who>) -> Result<Option<&Item>> {
        let Some(id) = who.and_then(Who::student_id) else { return Ok(None) };
        let tried = self.work.iter().filter(|it| it.has_tried && it.task.is_visible());
        let tried = tried.max_by_key(|it| it.last_at).map(|it| it.task.slug.clone());
        let opened = presence::last_item(db, &id).await?;
        Ok([opened, tried.map(ItemKey::Exercise)]
            .iter()
            .flatten()
            .find_map(|it| self.reader.item(it)))
    }

    /// The step to go on with: in the unit of `last` if anything is left there, or else in the unit that is due next.
    pub(super) fn resume<'a>(
        &self,
        paths: &[Path<'a>],
        last: Option<&'a Item>,
    ) -> Option<&'a Item> {
        last.and_then(|last| self.after(paths, last)).or_else(|| {
            // The work is sorted by its dates.
            let soonest = self.work.iter().find(|work| work.is_left())?;
            self.first_left(&paths.iter().find(|path| path.has_exercise(&soonest.task.slug))?.steps)
        })
    }

    fn after<'a>(&self, paths: &[Path<'a>], last: &'a Item) -> Option<&'a Item> {
        if last.exercise().is_some() && self.is_left(last) {
            return Some(last);
        }
        let (path, at) = paths.iter().find_map(|path| Some((path, path.position(last)?)))?;
        self.first_left(&path.steps[at..]).or_else(|| self.first_left(&path.steps))
    }

    /// The first step with an exercise left. Lessons just before it come first, unless the student has got past them.
    fn first_left<'a>(&self, steps: &[&'a Item]) -> Option<&'a Item> {
        let at = steps.iter().position(|step| self.is_left(step))?;
        if steps[at..].iter().any(|step| self.is_tried(step)) {
            return Some(steps[at]);
        }
        let is_unread = |step: &&&Item| step.lesson().is_some() && !self.is_tried(step);
        Some(steps[at - steps[..at].iter().rev().take_while(is_unread).count()])
    }

    fn is_left(&self, step: &Item) -> bool {
        self.tasks_in(step).iter().any(|task| task.is_left)
    }

    fn is_tried(&self, step: &Item) -> bool {
        self.tasks_in(step).iter().any(|task| task.has_tried)
    }
}
