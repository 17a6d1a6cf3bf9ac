//! What a student is told by their teacher: comments, scores set by hand, due dates and closings.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;
use utoipa::ToSchema;

use super::grid::{self, Cell, Cells, View};
use crate::school::classes::clock::Clock;
use crate::school::work::reader::Reader;
use crate::school::work::{Plan, Setting, Task, Window};
use crate::school::{Result, School, Visitor, content, variants};
use crate::score;
use crate::store::rubric_points::{Given, GivenRow};
use crate::store::{self, Comment, Db, Override, Student};
use crate::time::Timestamp;

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Remarks {
    /// Those that are set and have opened. The dates are the student's own, if they have an extension.
    pub(super) exercises: Vec<Task>,
    /// On any exercise, even one that is no longer set. The same goes for `overrides`.
    comments: Vec<Comment>,
    overrides: Vec<Override>,
    /// The points that have been released.
    rubrics: Vec<RubricRemark>,
    /// The slugs of the exercises whose released mark has lapsed, so that the teacher has to mark them again.
    marked_again: BTreeSet<String>,
    /// Whether attempts after a due date count towards marks, where an exercise does not say.
    late_counts: bool,
    /// The index of each of the exercises, by its slug.
    #[serde(skip)]
    indices: HashMap<String, usize>,
    #[serde(skip)]
    clock: Option<Clock>,
    /// Changes whenever any of the rest does.
    #[serde(skip)]
    pub(crate) edition: String,
}

/// A mark that has a rubric's points in it.
#[derive(Serialize, ToSchema)]
pub(crate) struct RubricRemark {
    exercise: String,
    /// The whole mark, from 0 to 1.
    pub(crate) score: f64,
    pub(crate) out_of: u16,
    /// The tests' points, if there are tests.
    pub(crate) tests: Option<GivenRow>,
    pub(crate) rows: Given,
    /// Whether it is for an earlier answer than the student's latest.
    pub(crate) waits: bool,
}

impl RubricRemark {
    fn of(plan: &Plan, slug: &str, cell: &Cell, late_counts: bool) -> Option<Self> {
        let late_counts = plan.column(slug).ok()?.setting.late_counts_or(late_counts);
        let (mark, rubric) =
            (cell.rubric.as_ref().filter(|_| cell.by_hand.is_none())?, plan.rubric(slug).ok()?);
        let points = Some(score::out_of(mark.tested, mark.tests.max(1)));
        Some(Self {
            exercise: slug.into(),
            score: cell.mark(late_counts)?,
            out_of: mark.out_of,
            tests: (mark.tests > 0).then(|| GivenRow {
                name: "Tests".into(),
                out_of: mark.tests,
                points,
            }),
            rows: rubric.given(mark.points.as_ref()?),
            waits: cell.waits,
        })
    }
}

/// The student's cells of the exercises in which some points have been released to them.
async fn cells_with_points(
    db: &Db,
    plan: &Plan,
    Student { id, class_id, .. }: &Student,
) -> Result<Cells> {
    let mut marked = store::rubric_points::of_class(db, class_id, Some(id), None).await?;
    marked.retain(|it| {
        !it.released.0.is_empty() && it.released.0.iter().all(|row| row.points.is_some())
    });
    if marked.is_empty() {
        return Ok(Cells::new());
    }
    let mut all = grid::cells(db, &plan.catalogue, class_id, View::of(id).released()).await?;
    let mut cells = all.remove(id).unwrap_or_default();
    cells.retain(|slug, _| marked.iter().any(|it| it.exercise == *slug));
    Ok(cells)
}

/// The exercises among `slugs` that have yet to open and that the student has never tried. Comments and scores on them
/// are withheld, because they could give a test away.
async fn still_to_open(
    db: &Db,
    plan: &Plan,
    student: &Student,
    slugs: impl Iterator<Item = &String>,
) -> Result<HashSet<String>> {
    let is_ahead = |slug: &&String| plan.task(slug).is_ok_and(|task| task.setting.is_ahead());
    let mut ahead: HashSet<_> = slugs.filter(is_ahead).cloned().collect();
    if !ahead.is_empty() {
        for tried in store::standings::of_class(db, &student.class_id, Some(&student.id)).await? {
            ahead.remove(&tried.exercise);
        }
    }
    Ok(ahead)
}

impl Remarks {
    pub(crate) async fn load(
        db: &Db,
        Reader { plan, .. }: &Reader,
        student: &Student,
    ) -> Result<Self> {
        let Student { id, class_id, .. } = student;
        let class = store::classes::by_id(db, class_id).await?;
        let own = store::extensions::of_student(db, id).await?;
        let exercises: Vec<_> =
            plan.opened_tasks().into_iter().map(|it| it.extended(&own)).collect();
        let indices = exercises.iter().map(|task| task.slug.clone()).zip(0..).collect();
        let mut comments = store::comments::of_student(db, id).await?;
        let mut overrides = store::overrides::of_student(db, id).await?;
        let slugs =
            comments.iter().map(|it| &it.exercise).chain(overrides.iter().map(|it| &it.exercise));
        let secret = still_to_open(db, plan, student, slugs).await?;
        let is_shown = |slug: &String| !secret.contains(slug) && plan.shows_results(slug);
        let cells = cells_with_points(db, plan, student).await?;
        comments.retain(|comment| !comment.is_held && is_shown(&comment.exercise));
        // An override ends when a newer answer is marked by its rubric.
        let stands =
            |set: &Override| cells.get(&set.exercise).is_none_or(|it| it.by_hand.is_some());
        overrides.retain(|set| is_shown(&set.exercise) && stands(set));
        let marked = cells.iter().filter(|(slug, cell)| cell.rubric.is_some() && is_shown(slug));
        let lapsed = marked.clone().filter(|(_, cell)| cell.waits && cell.mark(true).is_none());
        let marked_again = lapsed.map(|(slug, _)| slug.clone()).collect();
        let rubrics = marked
            .filter_map(|(slug, cell)| RubricRemark::of(plan, slug, cell, class.late_counts))
            .collect();

        let (late_counts, clock) = (class.late_counts, Some(Clock::of(&class)));
        let mut remarks = Self {
            exercises,
            comments,
            overrides,
            rubrics,
            marked_again,
            late_counts,
            indices,
            clock,
            ..Self::default()
        };
        // A page that is open has to change when its work becomes late, or closes.
        let windows: Vec<_> = remarks.exercises.iter().map(|task| task.setting.window()).collect();
        let shown = serde_json::to_vec(&(&remarks, windows))?;
        remarks.edition = blake3::hash(&shown).to_hex()[..16].to_owned();
        Ok(remarks)
    }

    pub(super) fn has_task(&self, slug: &str) -> bool {
        self.indices.contains_key(slug)
    }

    /// The slugs of the exercises that have a comment or a score set by hand. A slug may repeat.
    pub(super) fn remarked_on(&self) -> impl Iterator<Item = &String> {
        let marked = self.overrides.iter().map(|set| &set.exercise);
        self.comments.iter().map(|comment| &comment.exercise).chain(marked)
    }

    pub(super) fn late_counts(&self, setting: &Setting) -> bool {
        setting.late_counts_or(self.late_counts)
    }

    /// A time on the class's clock.
    pub(crate) fn show(&self, time: &Timestamp) -> String {
        self.clock.as_ref().map(|clock| clock.show(time)).unwrap_or_default()
    }

    pub(super) fn new_comments(&self, slug: &str) -> impl Iterator<Item = &Comment> {
        self.comments.iter().filter(move |comment| comment.is_new && comment.exercise == slug)
    }

    /// Puts the student's own values into the names of the rubrics' rows.
    pub(crate) async fn filled(mut self, school: &School, student: &Student) -> Result<Self> {
        let (catalogue, visitor) =
            (school.content.catalogue(), Visitor::Person(student.clone().into()));
        for RubricRemark { exercise, rows: Given(rows), .. } in &mut self.rubrics {
            if rows.iter().any(|row| row.name.contains("{{"))
                && let Some(served) = content::last_served(&school.db, &catalogue, exercise).await?
            {
                let variant = variants::own(school, &visitor, served).await?;
                rows.iter_mut()
                    .for_each(|row| row.name = variant.values().fill(&row.name, str::to_owned));
            }
        }
        Ok(self)
    }

    /// Notes that the student has been shown these comments on the exercise.
    pub(crate) async fn mark_read(&self, db: &Db, slug: &str) -> Result<()> {
        for comment in Vec::from_iter(self.new_comments(slug)) {
            store::comments::mark_read(db, &comment.id).await?;
        }
        Ok(())
    }

    pub(crate) fn at(&self, slug: &str) -> Remark<'_> {
        let task = self.indices.get(slug).map(|&index| &self.exercises[index]);
        let setting = task.map(|it| it.setting).unwrap_or_default();
        Remark {
            task,
            edition: &self.edition,
            is_late: setting.window() == Window::Late,
            is_closed: setting.is_closed(),
            is_practice: setting.window() == Window::Practice,
            due: setting.due_at.map(|time| self.show(&time)),
            closes: setting.closes_at.filter(|_| setting.open).map(|time| self.show(&time)),
            late_counts: self.late_counts(&setting),
            mark: self.overrides.iter().find(|set| set.exercise == slug),
            is_marked_again: self.marked_again.contains(slug),
            rubric: self.rubrics.iter().find(|it| it.exercise == slug),
            comments: self.comments.iter().filter(|comment| comment.exercise == slug).collect(),
        }
    }
}

/// The remarks on one exercise.
pub(crate) struct Remark<'a> {
    /// `None` unless it is set and has opened.
    pub(crate) task: Option<&'a Task>,
    pub(crate) edition: &'a str,
    pub(crate) is_late: bool,
    pub(crate) is_closed: bool,
    pub(crate) is_practice: bool,
    pub(crate) due: Option<String>,
    pub(crate) closes: Option<String>,
    pub(crate) late_counts: bool,
    pub(crate) mark: Option<&'a Override>,
    pub(crate) is_marked_again: bool,
    pub(crate) rubric: Option<&'a RubricRemark>,
    pub(crate) comments: Vec<&'a Comment>,
}

impl Remark<'_> {
    /// Whether the teacher's mark decides that the exercise is solved, or that it is not.
    pub(crate) fn solves(&self) -> Option<bool> {
        let untested = self.rubric.filter(|it| it.tests.is_none()).map(|it| it.score);
        Some(score::is_solved(None, Some(self.mark.map(|it| it.score).or(untested)?)))
    }

    pub(crate) fn is_marked_by_hand(&self) -> bool {
        self.task.is_some_and(|task| task.has_rubric)
    }
}
