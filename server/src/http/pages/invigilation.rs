//! The live view of an exam, and the page about one student's sitting.

use askama::Template;
use axum::response::Response;

use super::units::{UnitQuery, UnitTabs};
use super::wording;
use crate::http::{App, LastInPath, Page, Taught, render};
use crate::school::classes::clock::Clock;
use crate::school::exams::invigilation::{ClassExam, StudentSitting};
use crate::school::exams::{Exam, Stage, papers};
use crate::school::progress::code;
use crate::school::progress::grid::StudentRow;
use crate::school::{Result, Teacher};
use crate::store::sitting_events::Happening;
use crate::store::{self, Class, Student};
use crate::time::{self, Timestamp};

#[derive(Template)]
#[template(path = "exams/live.html")]
struct LivePage {
    page: Page,
    class: Class,
    clock: Clock,
    query: UnitQuery,
    tabs: UnitTabs,
    exam: Exam,
    view: ClassExam,
    /// In the order of the view's sittings.
    students: Vec<StudentRow>,
}

impl LivePage {
    /// How many answers the teacher has yet to mark.
    fn waiting(&self) -> usize {
        let cells = self.students.iter().flat_map(|row| {
            self.exam.questions.iter().filter_map(|it| row.exercises.get(it.slug()))
        });
        cells.filter(|cell| cell.waits).count()
    }

    fn can_add_time(&self) -> bool {
        self.view.sittings.iter().any(|it| it.is_extendable)
    }

    /// The numbers of the questions that are worth 100 only because they have no points, where others have.
    fn without_points(&self) -> Vec<String> {
        let numbered =
            (1..).zip(&self.exam.questions).filter(|(_, it)| self.exam.points_of(it).is_none());
        let numbers = Vec::from_iter(numbered.map(|(number, _)| format!("{number}")));
        if numbers.len() < self.exam.questions.len() { numbers } else { Vec::new() }
    }

    /// The students who sat it on paper, and have yet to get their marks.
    fn on_paper(&self) -> impl Iterator<Item = &StudentRow> {
        self.students
            .iter()
            .filter(|row| row.sat_on_paper(self.exam.questions.iter().map(|it| it.slug())))
    }

    /// How many students a release would reach.
    fn to_release(&self) -> usize {
        self.view.count(Stage::HandedIn) + self.on_paper().count()
    }

    fn has_missing_scores(&self) -> bool {
        let lacks = |row: &StudentRow, slug| {
            row.exercises.get(slug).is_none_or(|cell| cell.by_hand.is_none())
        };
        self.on_paper().any(|row| self.exam.questions.iter().any(|it| lacks(row, it.slug())))
    }

    fn has_late_answers(&self) -> bool {
        self.view.sittings.iter().any(|it| !it.late_answers.is_empty())
    }
}

impl StudentSitting {
    /// Rounded up, as on the student's page.
    fn minutes_left(&self) -> u128 {
        self.ends_at.unwrap_or_default().since(time::now()).as_millis().div_ceil(60_000)
    }

    /// Whether this has happened since the sitting last began or was reopened.
    fn has(&self, kind: Happening) -> bool {
        let kinds = self.events.iter().rev().map(|event| event.kind);
        kinds
            .take_while(|it| !matches!(it, Happening::Started | Happening::Reopened))
            .any(|it| it == kind)
    }

    fn has_answered(&self, slug: &str) -> bool {
        self.answered.iter().any(|it| it == slug)
    }
}

/// The class's live view shows this in place of its grid.
pub(super) async fn live(
    app: &App,
    page: Page,
    class: Class,
    query: UnitQuery,
    tabs: UnitTabs,
    exam: Exam,
    students: Vec<StudentRow>,
) -> Result<Response> {
    let members = Vec::from_iter(students.iter().map(|row| row.member.clone()));
    let view = ClassExam::load(&app.db, &exam, &class.id, &members).await?;
    render(&LivePage { page, clock: Clock::of(&class), class, query, tabs, exam, view, students })
}

#[derive(Template)]
#[template(path = "exams/sitting.html")]
struct SittingPage {
    page: Page,
    class: Class,
    clock: Clock,
    exam: Exam,
    sitting: StudentSitting,
    late: Vec<Late>,
}

/// An answer that arrived after the end, as text to read.
struct Late {
    title: String,
    arrived_at: Timestamp,
    answer: String,
}

pub(crate) async fn show_sitting(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    page: Page,
    LastInPath(unit): LastInPath<String>,
) -> Result<Response> {
    let (db, exam) = (&app.db, Exam::load(&app.content, &student.class_id, &unit).await?);
    let class = store::classes::by_id(db, &student.class_id).await?;
    let paper = papers::of_person(&app, &teacher.id, &exam, &(&student.id).into()).await?;
    let arrived = store::exam_answers::late(db, &student.id, &unit).await?;
    let late = paper.iter().filter_map(|question| {
        let (variant, it) =
            (&question.variant, arrived.iter().find(|it| it.exercise == question.variant.slug())?);
        Some(Late {
            title: variant.title().into(),
            arrived_at: it.saved_at,
            answer: code::readable(Some(variant), &it.source),
        })
    });
    let (late, sitting) = (late.collect(), StudentSitting::load(db, &exam, &student).await?);
    render(&SittingPage { page, clock: Clock::of(&class), class, exam, sitting, late })
}
