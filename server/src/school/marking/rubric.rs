//! Which rubric holds in a class, and changing it. A class's own takes the place of the author's.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use pegboard_grader::{Exercise, MAX_POINTS};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fit::fit;
use crate::limits::{FORMER_NAMES, NAME_CHARS, RUBRIC_ROWS};
use crate::school::work::{self, Plan};
use crate::school::{Content, Error, Result};
use crate::score::USUAL_POINTS;
use crate::store::rubric_points::{Given, GivenRow, MarkedAttempt};
use crate::store::rubrics::RubricRow;
use crate::store::{self, ClassId, Rubric};

impl Rubric {
    /// As its author wrote it.
    pub(crate) fn of(exercise: &Exercise) -> Self {
        let rows = exercise.rubric().map(|it| RubricRow {
            name: it.name.clone(),
            points: it.points,
            formerly: Vec::new(),
        });
        let all = exercise.points().unwrap_or(USUAL_POINTS);
        Self { tests: all.saturating_sub(exercise.rubric_points()), rows: rows.collect() }
    }

    /// What the whole exercise is worth.
    pub(crate) fn points(&self) -> u16 {
        self.rows.iter().fold(self.tests, |sum, row| sum.saturating_add(row.points))
    }

    pub(crate) fn given(&self, points: &[f64]) -> Given {
        let row = |(row, points): (&RubricRow, &f64)| GivenRow {
            name: row.name.clone(),
            out_of: row.points,
            points: Some(*points),
        };
        Given(self.rows.iter().zip(points).map(row).collect())
    }

    /// Changes whenever the rubric does.
    pub(super) fn edition(&self) -> String {
        blake3::hash(serde_json::json!(self).to_string().as_bytes()).to_hex()[..12].into()
    }

    /// A sentence for each way in which it differs from the rubrics that these attempts were marked by.
    pub(super) fn differences<'a>(
        &self,
        all: impl Iterator<Item = &'a MarkedAttempt>,
    ) -> Vec<String> {
        let (mut counts, mut seen) = (BTreeMap::<_, usize>::new(), HashSet::new());
        let latest = all.filter(|it| it.edit.is_some() && seen.insert(&it.student_id));
        for difference in
            latest.flat_map(|it| BTreeSet::from_iter(fit(&it.given, self).differences))
        {
            *counts.entry(difference).or_default() += 1;
        }
        counts.iter().map(|(difference, count)| difference.sentence(*count)).collect()
    }

    fn checked(mut self, of_author: &Self) -> Result<Self> {
        for row in &mut self.rows {
            row.name = row
                .name
                .replace(char::is_control, " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            row.formerly.retain(|it| *it != row.name && it.chars().count() <= NAME_CHARS);
            row.formerly.drain(..row.formerly.len().saturating_sub(FORMER_NAMES));
        }
        let names = HashSet::<_>::from_iter(self.rows.iter().map(|row| &row.name));
        let is_bad = |row: &RubricRow| {
            row.points == 0 || !(1..=NAME_CHARS).contains(&row.name.chars().count())
        };
        Err(Error::Invalid(match (of_author.tests, self.tests) {
            _ if self.rows.len() > RUBRIC_ROWS => {
                format!("A rubric has {RUBRIC_ROWS} rows at most.")
            }
            _ if self.rows.iter().any(is_bad) => {
                format!(
                    "Each row needs at least 1 point, and a name of up to {NAME_CHARS} characters."
                )
            }
            _ if names.len() < self.rows.len() => "Two rows have the same name.".into(),
            _ if self.points() > MAX_POINTS => {
                format!("An exercise is worth {MAX_POINTS} points at most.")
            }
            (0, 1..) => "This has no tests, so they cannot earn points.".into(),
            (0, 0) if self.rows.is_empty() => {
                "This has no tests, so its rubric needs a row.".into()
            }
            (1.., 0) => "The tests have to earn at least 1 point.".into(),
            _ => return Ok(self),
        }))
    }
}

impl Plan {
    /// The class's own rubric. It lapses if the exercise has since gained tests or lost them.
    pub(crate) fn own_rubric(&self, slug: &str) -> Option<Rubric> {
        let (own, of_author) = (self.rubrics.get(slug)?, self.catalogue.rubric(slug)?);
        ((own.tests == 0) == (of_author.tests == 0)).then(|| own.clone())
    }

    /// The rubric that holds in the class. It may have no rows.
    pub(crate) fn rubric(&self, slug: &str) -> Result<Rubric> {
        self.own_rubric(slug).or_else(|| self.catalogue.rubric(slug)).ok_or(Error::NoSuchExercise)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RubricChange {
    /// Null goes back to the author's.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    rubric: Option<Rubric>,
    /// The `edition` that you last read. If the rubric has changed since, you get 409.
    base: Option<String>,
    /// True changes nothing, and only gives the answer.
    #[serde(default)]
    preview: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct RubricOutcome {
    /// What becomes of the marks that have been given, in sentences. Empty if all are kept as they are.
    differences: Vec<String>,
}

pub(crate) async fn change(
    content: &Content,
    class_id: &ClassId,
    slug: &str,
    RubricChange { rubric, base, preview }: RubricChange,
) -> Result<RubricOutcome> {
    let mut tx = content.db.write().await?;
    let plan = work::lock(&mut tx, &content.catalogue(), class_id).await?;
    let (old, of_author) = (plan.rubric(slug)?, plan.catalogue.rubric(slug).unwrap_or_default());
    let own = rubric.map(|it| it.checked(&of_author)).transpose()?.filter(|it| *it != of_author);
    let new = own.as_ref().unwrap_or(&of_author);
    if *new != old && base.is_some_and(|base| base != old.edition()) {
        return Err(Error::conflict(
            "Somebody has changed this rubric since you opened it. Cancel, and look at theirs first.",
        ));
    }
    let marked = store::rubric_points::of_class(&mut tx, class_id, None, Some(slug)).await?;
    let mut differences = new.differences(marked.iter());
    if old.rows.is_empty() && !new.rows.is_empty() && marked.is_empty() {
        let count = store::attempts::authors_in_class(&mut tx, class_id, slug).await?.len();
        let sentence =
            "Those who have handed this in will have no mark until you have marked their answers.";
        differences.extend((count > 0).then(|| sentence.into()));
    }
    if !preview {
        store::rubrics::set(&mut tx, class_id, slug, own.as_ref()).await?;
        tx.commit().await?;
    }
    Ok(RubricOutcome { differences })
}
