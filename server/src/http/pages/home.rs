//! The home page: what a student has to do, and the path through each unit.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;

use super::reading::{CellDrafts, Progress, Stars};
use super::units::UnitQuery;
use super::wording;
use crate::http::{App, Page, render};
use crate::school::Result;
use crate::school::accounts::student_identities;
use crate::school::content::{HANOI, Item, LOOSE};
use crate::school::exams::Stage;
use crate::school::exams::sitting::OwnExam;
use crate::school::lessons::{Lesson, Part};
use crate::school::progress::own_work::{self, OwnWork};
use crate::school::progress::topics::{Topic, Topics};
use crate::school::work::path::Path;
use crate::school::work::reader::Reader;
use crate::store::Who;

/// As many rows of things to do as fit the first screen of a small phone.
const ROWS_TO_DO: usize = 5;
const ROWS_OF_OTHER_CLASS: usize = 3;
const WEAKEST_TOPICS: usize = 6;

#[derive(Template)]
#[template(path = "lessons/home.html")]
struct Home<'a> {
    page: Page,
    progress: &'a Progress,
    to_do: Vec<&'a OwnWork>,
    more_to_do: Vec<&'a OwnWork>,
    exams: Vec<OwnExam>,
    other_classes: Vec<OtherClass>,
    /// Hanoi's welcome. A student who has other units gets none.
    opening: Option<&'a Lesson>,
    drafts: CellDrafts,
    /// The one that is unfolded comes first.
    paths: Vec<Path<'a>>,
    /// Where the student should go on.
    resume: Option<&'a Item>,
    /// Whether the first path is unfolded.
    is_unfolded: bool,
    /// Whether the student has opened or tried anything.
    has_begun: bool,
    /// Whether there is nothing but Hanoi, and exercises outside any unit.
    is_hanoi_alone: bool,
    stars: Stars,
    /// The student's own, the weakest first.
    topics: Vec<Topic>,
}

/// Another class that the student's school account opens.
struct OtherClass {
    who: Who,
    progress: Progress,
    exams: Vec<OwnExam>,
}

async fn exams(app: &App, reader: &Reader, who: Option<&Who>) -> Result<Vec<OwnExam>> {
    let Some(student) = who.and_then(Who::student) else { return Ok(Vec::new()) };
    OwnExam::all(&app.db, reader, &student).await
}

impl OtherClass {
    async fn all(app: &App, here: Option<&Who>) -> Result<Vec<Self>> {
        let (Some(here), mut all) = (here, Vec::new()) else { return Ok(Vec::new()) };
        for who in student_identities::in_each_class(&app.db, here).await? {
            if who.id != here.id {
                let reader = Reader::load(&app.content, Some(&who)).await?;
                let exams = exams(app, &reader, Some(&who)).await?;
                all.push(Self {
                    exams,
                    progress: Progress::of(&app.db, reader, Some(&who)).await?,
                    who,
                });
            }
        }
        Ok(all)
    }

    /// The to-do list, with messages and deadlines first. Returns the rows to show, and the rows to fold away.
    fn work(&self) -> (Vec<&OwnWork>, Vec<&OwnWork>) {
        let all = &self.progress.work;
        let mut shown = own_work::to_do(all, ROWS_OF_OTHER_CLASS).concat();
        shown.extend(all.iter().filter(|it| it.is_left() && !it.has_message() && !it.is_owed()));
        let folded = shown.split_off(shown.len().min(ROWS_OF_OTHER_CLASS));
        (shown, folded)
    }
}

impl Home<'_> {
    fn is_released(&self, unit: &str) -> bool {
        self.exams.iter().any(|it| it.unit == unit && it.stage == Stage::Released)
    }

    /// An exercise on the topic that the student can open: one that is left, or else any without full marks.
    fn to_practise(&self, topic: &Topic) -> Option<&OwnWork> {
        let is_on_it = |work: &&OwnWork| {
            let exercise = self.progress.task(&work.task.slug).map(|it| it.exercise);
            exercise.is_some_and(|it| topic.covers(it))
                && work.attainment != Some(1.0)
                && !work.waits
        };
        self.progress.work.iter().filter(is_on_it).min_by_key(|work| !work.is_left())
    }

    /// With so few, the page is short enough to show every unit that is unfinished.
    fn has_few_units(&self) -> bool {
        self.paths.len() <= 2
    }

    fn carry_on(&self) -> Option<&Item> {
        self.resume.filter(|_| self.has_begun)
    }

    /// Those to show, and those to fold away.
    fn weakest_topics(&self) -> (&[Topic], &[Topic]) {
        self.topics.split_at(self.topics.len().min(WEAKEST_TOPICS))
    }

    /// What the student has a mark or a comment for, and can no longer open.
    fn earlier(&self) -> Vec<&OwnWork> {
        self.progress.work.iter().filter(|work| !work.task.is_visible()).collect()
    }

    /// The exercise of this path that is owed soonest.
    fn next_due(&self, path: &Path) -> Option<&OwnWork> {
        self.progress.work.iter().find(|work| work.is_owed() && path.has_exercise(&work.task.slug))
    }
}

pub(crate) async fn show(
    app: App,
    page: Page,
    reader: Reader,
    Query(query): Query<UnitQuery>,
) -> Result<Response> {
    let page = page.with_requests(&app).await?;
    let who = page.who.as_ref();
    let progress = Progress::of(&app.db, reader, who).await?;
    let (reader, [to_do, more_to_do]) =
        (&progress.reader, own_work::to_do(&progress.work, ROWS_TO_DO));
    let mut paths = reader.paths();
    // A teacher finds the course in the Library.
    let is_asked = |path: &Path| query.unit.as_ref() == Some(&path.unit.slug);
    paths.retain(|path| page.is_student() || !path.unit.in_course || is_asked(path));
    let last = progress.last_item(&app.db, who).await?;
    let resume = progress.resume(&paths, last);
    let slugs: Vec<_> = paths.iter().map(|path| path.unit.slug.as_str()).collect();
    let is_hanoi_alone = matches!(slugs[..], [HANOI] | [HANOI, LOOSE]);
    let is_resumed = |path: &Path| resume.is_some_and(|it| path.position(it).is_some());
    let is_unfinished = |path: &Path| !progress.stars(&path.exercises).are_all_earned();
    let unfolded = (paths.iter().position(is_asked))
        .or_else(|| paths.iter().position(is_resumed))
        .or_else(|| paths.iter().position(is_unfinished));
    if let Some(at) = unfolded.filter(|_| !is_hanoi_alone) {
        paths[..=at].rotate_right(1);
    }
    let opening = reader.plan.catalogue.opening();
    let opening = opening.filter(|_| is_hanoi_alone || who.is_none_or(|who| who.is_teacher));
    let own = |id| Topics::of_student(&reader.plan.catalogue, &id, &progress.work).topics;
    render(&Home {
        topics: who.and_then(Who::student_id).map(own).unwrap_or_default(),
        drafts: CellDrafts::of(&app.db, who, opening).await?,
        stars: progress.stars(&reader.items()),
        exams: exams(&app, reader, who).await?,
        other_classes: OtherClass::all(&app, who).await?,
        page,
        progress: &progress,
        to_do,
        more_to_do,
        opening,
        paths,
        resume,
        is_unfolded: unfolded.is_some(),
        has_begun: last.is_some(),
        is_hanoi_alone,
    })
}
