//! What an exercise is worth, and how its groups, its rubric and its tries earn that.

use std::ops::Deref;

use super::{Criterion, Exercise, Judge};
use crate::report::GroupResult;

/// With part marks, the cases go on after this many of them have been stopped.
pub(crate) const RESTARTS: usize = 10;

impl Exercise {
    /// `None` if the author has not said what it is worth.
    pub fn points(&self) -> Option<u16> {
        let by_hand = self.manifest.is_untested().then(|| self.rubric_points());
        self.manifest.points.as_deref().copied().or(by_hand)
    }

    pub fn rubric(&self) -> impl Iterator<Item = &Criterion> {
        self.manifest.rubric.iter().map(Deref::deref)
    }

    /// How many of its points a teacher gives.
    pub fn rubric_points(&self) -> u16 {
        self.rubric().fold(0, |sum, row| sum.saturating_add(row.points))
    }

    /// Whether only a teacher marks it.
    pub fn is_untested(&self) -> bool {
        matches!(self.judge(), Judge::Teacher)
    }

    /// How many answers to one variant can earn marks. `None` if all can.
    pub fn tries(&self) -> Option<u16> {
        let usual = match self.judge() {
            Judge::Question(question) => Some(question.usual_tries()),
            Judge::Tests | Judge::Sql(_) | Judge::Teacher => None,
        };
        self.manifest.tries.as_deref().copied().or(usual)
    }

    /// Takes how many cases of each group passed, and how many it has. If a group of weight 0 fails, the score is 0,
    /// unless that group is `partial`.
    pub(crate) fn score(
        &self,
        counts: impl Iterator<Item = (usize, usize)>,
    ) -> (Vec<GroupResult>, f64) {
        let all_weight: f64 = self.test_groups().map(|group| f64::from(group.weight)).sum();
        let (mut groups, mut earned, mut required_group_failed) = (Vec::new(), 0.0, false);
        for (group, (passed, total)) in self.test_groups().zip(counts) {
            let result = GroupResult {
                name: group.name.clone(),
                hidden: group.hidden,
                passed: passed as u32,
                total: total as u32,
                weight: f64::from(group.weight) / all_weight,
                partial: group.partial,
            };
            earned += f64::from(group.weight) * result.earned();
            required_group_failed |= group.weight == 0 && !group.partial && passed < total;
            groups.push(result);
        }
        (groups, if required_group_failed { 0.0 } else { earned / all_weight })
    }

    /// Whether some group shares its weight among its cases.
    pub(crate) fn gives_part_marks(&self) -> bool {
        self.test_groups().any(|group| group.partial)
    }
}
