//! Releasing an exam's marks to its students, and to the class's course.

use super::Exam;
use crate::school::work::{self, Change};
use crate::school::{Content, Result};
use crate::store::{self, Class, Sitting, sittings};
use crate::time;

impl Sitting {
    /// A student who never started, but `is_marked` by hand, has sat it on paper.
    fn can_be_released(&self, is_marked: bool) -> bool {
        let is_sat = if self.started_at.is_some() {
            self.has_ended(time::now()) && !self.is_absent
        } else {
            is_marked
        };
        is_sat && self.released_at.is_none()
    }
}

/// Gives their marks to the students who have handed in, and to those who sat it on paper and were marked by hand.
/// If that is anybody, the answers are known, so the class's window closes.
pub(crate) async fn of_class(content: &Content, class: &Class, slug: &str) -> Result<()> {
    let exam = Exam::load(content, &class.id, slug).await?;
    let (by_hand, questions) =
        (store::overrides::scores_of_class(&content.db, &class.id, None).await?, exam.slugs());
    let (mut tx, now) = (content.db.write().await?, time::now());
    store::classes::lock(&mut tx, &class.id).await?;
    let mut is_any_released = false;
    for member in store::students::of_class(&mut tx, &class.id).await? {
        let mut sitting = sittings::lock(&mut tx, &member.id, slug).await?;
        let is_marked =
            by_hand.iter().any(|(id, slug, ..)| *id == member.id && questions.contains(slug));
        if sitting.can_be_released(is_marked) {
            if sitting.started_at.is_none() {
                (sitting.handed_in_at, sitting.is_absent, sitting.questions) =
                    (Some(now), false, questions.clone());
            }
            (sitting.released_at, is_any_released) = (Some(now), true);
            sittings::save(&mut tx, &class.id, &sitting).await?;
        }
    }
    if is_any_released {
        store::outbox::add_class(&mut tx, &class.id).await?;
        work::edit(&mut tx, &content.catalogue(), &class.id, |plan| {
            plan.change_unit(&exam.unit, Change { open: Some(false), ..Change::default() });
            Ok(())
        })
        .await?;
    }
    Ok(tx.commit().await?)
}
