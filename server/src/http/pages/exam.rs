//! An exam as a student has it: its cover, its paper and its marks. A teacher can try the same pages.

use askama::Template;
use axum::extract::Query;
use axum::http::HeaderMap;
use axum::response::Response;
use pegboard_grader::{Figure, Kind, Presentation};
use serde::{Deserialize, Serialize};

use super::wording;
use crate::http::{App, LastInPath, Page, Taught, access, render};
use crate::school::classes::clock::Clock;
use crate::school::exams::papers::{self, Answered, Question};
use crate::school::exams::sitting::{self, OwnExam, OwnSitting};
use crate::school::exams::{Exam, Stage};
use crate::school::progress::own_work;
use crate::school::progress::remarks::Remarks;
use crate::school::work::reader::{self, Reader};
use crate::school::{Error, Result};
use crate::score;
use crate::store::{self, Class, Draft, Sitting, Student, Who};
use crate::time::{self, Timestamp};

#[derive(Template)]
#[template(path = "exams/cover.html")]
struct CoverPage {
    page: Page,
    /// The class whose teacher is trying the exam.
    trial: Option<Class>,
    exam: Exam,
    own: OwnExam,
    clock: Clock,
    /// When the sitting would end if it began now, if the window cuts it short.
    early_end: Option<Timestamp>,
    /// Whether some answers arrived after the end.
    has_late_answers: bool,
}

#[derive(Template)]
#[template(path = "exams/paper.html")]
struct PaperPage {
    page: Page,
    trial: Option<Class>,
    exam: Exam,
    /// Each with its [`QuestionSetup`].
    questions: Vec<(Question, String)>,
    /// A [`PaperSetup`].
    setup: String,
}

/// The initial data for the page's script.
#[derive(Serialize)]
struct PaperSetup<'a> {
    unit: &'a str,
    can_run: bool,
    minutes: i64,
    /// `None` in a trial.
    sitting: Option<OwnSitting>,
}

#[derive(Serialize)]
struct QuestionSetup<'a> {
    slug: &'a str,
    title: &'a str,
    shown: &'a Presentation,
    has_examples: bool,
    draft: Option<Draft>,
}

#[derive(Template)]
#[template(path = "exams/marked.html")]
struct MarkedPage {
    page: Page,
    trial: Option<Class>,
    exam: Exam,
    /// Each with its mark, unless that waits for the teacher.
    answers: Vec<(Answered, Option<f64>)>,
    remarks: Remarks,
    has_late_answers: bool,
}

impl MarkedPage {
    /// The points that were earned, how many could be, and how many questions have no mark yet.
    fn total(&self) -> (f64, u32, usize) {
        let earned = self
            .answers
            .iter()
            .filter_map(|(it, mark)| Some(score::out_of((*mark)?, it.question.points())));
        let out_of = self.answers.iter().map(|(it, _)| u32::from(it.question.points())).sum();
        let waiting = self.answers.iter().filter(|(_, mark)| mark.is_none()).count();
        ((earned.fold(0.0, |sum, it| sum + it) * 100.0).round() / 100.0, out_of, waiting)
    }
}

pub(crate) async fn show(
    app: App,
    student: Student,
    who: Who,
    page: Page,
    reader: Reader,
    LastInPath(unit): LastInPath<String>,
    headers: HeaderMap,
) -> Result<Response> {
    if who.sitting.as_ref().is_some_and(|it| it.student_id != student.id || it.unit != unit) {
        return Err(reader::refusal(Some(&who)));
    }
    let exam = Exam::of(&reader.plan, &unit)
        .filter(|it| !it.questions.is_empty())
        .ok_or(Error::NotFound)?;
    let (db, sitting) = (&app.db, reader.sitting(&unit).cloned().unwrap_or_default());
    let extra_time = store::students::extra_time(db, &student.id).await?;
    let own = OwnExam::new(&exam, &sitting, extra_time);
    match own.stage {
        Stage::Sitting => {
            let sitting =
                sitting::read(db, &exam, &student, &access::sign_in_mark(&headers)).await?;
            paper(&app, page, &who, exam, Some(sitting), None).await
        }
        Stage::Released => marked(&app, page, &who, &student, &reader, exam, &sitting).await,
        _ => {
            let (now, end) = (time::now(), exam.end(&sitting, extra_time, time::now()));
            render(&CoverPage {
                early_end: (end < now + exam.length(extra_time)).then_some(end),
                clock: Clock::of(&store::classes::by_id(db, &student.class_id).await?),
                has_late_answers: !store::exam_answers::late(db, &student.id, &unit)
                    .await?
                    .is_empty(),
                page,
                trial: None,
                exam,
                own,
            })
        }
    }
}

async fn paper(
    app: &App,
    page: Page,
    who: &Who,
    exam: Exam,
    sitting: Option<OwnSitting>,
    trial: Option<Class>,
) -> Result<Response> {
    let mut questions = Vec::new();
    for question in papers::of_person(app, &who.id, &exam, &who.id).await? {
        let Question { variant, shown, .. } = &question;
        let (slug, title, has_examples) = (variant.slug(), variant.title(), variant.has_examples());
        let draft = papers::draft(app, &who.id, &question).await?;
        let setup =
            serde_json::to_string(&QuestionSetup { slug, title, shown, has_examples, draft })?;
        questions.push((question, setup));
    }
    let (unit, can_run, minutes) = (&exam.unit.slug, exam.rules.can_run, exam.rules.minutes);
    let setup = serde_json::to_string(&PaperSetup { unit, can_run, minutes, sitting })?;
    render(&PaperPage { page, trial, exam, questions, setup })
}

async fn marked(
    app: &App,
    page: Page,
    who: &Who,
    student: &Student,
    reader: &Reader,
    mut exam: Exam,
    sitting: &Sitting,
) -> Result<Response> {
    exam.questions.retain(|question| sitting.questions.iter().any(|slug| slug == question.slug()));
    let ((work, remarks), mut answers) =
        (own_work::of(&app.db, reader, student).await?, Vec::new());
    for answer in papers::marked(app, who, &exam).await? {
        let slug = answer.question.variant.slug();
        let mark = work.iter().find(|it| it.task.slug == slug).and_then(|it| it.mark);
        remarks.mark_read(&app.db, slug).await?;
        answers.push((answer, mark));
    }
    let has_late_answers =
        !store::exam_answers::late(&app.db, &student.id, &exam.unit.slug).await?.is_empty();
    let remarks = remarks.filled(app, student).await?;
    render(&MarkedPage { page, trial: None, exam, answers, remarks, has_late_answers })
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    #[default]
    Cover,
    Paper,
    Marked,
}

#[derive(Deserialize)]
pub(crate) struct TrialQuery {
    #[serde(default)]
    step: Step,
}

/// The teacher's answers are their own drafts, and no sitting is stored.
pub(crate) async fn trial(
    app: App,
    Taught(class): Taught<Class>,
    who: Who,
    page: Page,
    LastInPath(unit): LastInPath<String>,
    Query(TrialQuery { step }): Query<TrialQuery>,
) -> Result<Response> {
    let (exam, clock) = (Exam::load(&app.content, &class.id, &unit).await?, Clock::of(&class));
    match step {
        Step::Cover => {
            let own =
                OwnExam { stage: Stage::Ready, ..OwnExam::new(&exam, &Sitting::default(), 0) };
            render(&CoverPage {
                page,
                trial: Some(class),
                exam,
                own,
                clock,
                early_end: None,
                has_late_answers: false,
            })
        }
        Step::Paper => paper(&app, page, &who, exam, None, Some(class)).await,
        Step::Marked => {
            let with_mark = |it: Answered| {
                let waits = !it.question.variant.rubric().rows.is_empty();
                let mark =
                    it.report.as_ref().map_or(Some(0.0), |report| (!waits).then_some(report.score));
                (it, mark)
            };
            let answers =
                papers::marked_trial(&app, &who, &exam).await?.into_iter().map(with_mark).collect();
            render(&MarkedPage {
                page,
                trial: Some(class),
                exam,
                answers,
                remarks: Remarks::default(),
                has_late_answers: false,
            })
        }
    }
}
