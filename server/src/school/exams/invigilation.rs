//! How a class's exam is going. It has no answer and no mark in it, so it can be shown in the room.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Exam, Stage, is_answer};
use crate::school::Result;
use crate::school::classes::students;
use crate::school::work::ExamRules;
use crate::store::sitting_events::{self, SittingEvent};
use crate::store::{ClassId, Db, Member, Sitting, Student, StudentId, exam_answers, sittings};
use crate::time::{self, Timestamp};

#[derive(Serialize, ToSchema)]
pub(crate) struct ClassExam {
    /// The unit's.
    slug: String,
    #[serde(flatten)]
    rules: ExamRules,
    /// Null while it waits for you to start it.
    opens_at: Option<Timestamp>,
    closes_at: Option<Timestamp>,
    /// Whether students can start now.
    pub(crate) is_open: bool,
    /// The slugs of the paper, in order.
    questions: Vec<String>,
    /// Those that have been changed since the first student started.
    pub(crate) corrected: Vec<String>,
    pub(crate) sittings: Vec<StudentSitting>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct StudentSitting {
    pub(crate) student_id: StudentId,
    pub(crate) label: String,
    /// In per cent.
    pub(crate) extra_time: i64,
    pub(crate) stage: Stage,
    pub(crate) absent: bool,
    /// The student's own window. Null for the class's.
    pub(crate) opens_at: Option<Timestamp>,
    pub(crate) closes_at: Option<Timestamp>,
    pub(crate) started_at: Option<Timestamp>,
    pub(crate) ends_at: Option<Timestamp>,
    /// Since when their page has not been heard from. Null unless they are sitting, and have lost the server.
    pub(crate) silent_since: Option<Timestamp>,
    /// The slugs of the questions for which they have saved an answer.
    pub(crate) answered: Vec<String>,
    /// Answers that arrived after the end, which count only if you accept them.
    pub(crate) late_answers: Vec<LateAnswer>,
    /// Whether more time for the whole class would reach it.
    #[serde(skip)]
    pub(crate) is_extendable: bool,
    /// Oldest first.
    pub(crate) events: Vec<SittingEvent>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct LateAnswer {
    pub(crate) exercise: String,
    pub(crate) arrived_at: Timestamp,
}

fn by_student<T>(all: impl IntoIterator<Item = (StudentId, T)>) -> HashMap<StudentId, Vec<T>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    all.into_iter().for_each(|(id, it)| groups.entry(id).or_default().push(it));
    groups
}

impl ClassExam {
    /// It has a sitting for each of `members`, in their order.
    pub(crate) async fn load(
        db: &Db,
        exam: &Exam,
        class_id: &ClassId,
        members: &[Member],
    ) -> Result<Self> {
        let (unit, mut answers) = (&exam.unit.slug, Vec::new());
        for question in &exam.questions {
            let drafts = exam_answers::drafts_of_class(db, class_id, question.slug()).await?;
            answers
                .extend(drafts.into_iter().filter(|it| is_answer(&it.source, question.starter())));
        }
        let mut answered = by_student(answers.into_iter().map(|it| (it.student_id, it.exercise)));
        let late = exam_answers::late_in_class(db, class_id, unit).await?.into_iter();
        let mut late = by_student(late.map(|it| {
            (it.student_id, LateAnswer { exercise: it.exercise, arrived_at: it.saved_at })
        }));
        let events = sitting_events::of_exam(db, class_id, unit).await?;
        let mut events = by_student(events.into_iter().map(|it| (it.student_id.clone(), it)));
        let found = sittings::of_exam(db, class_id, unit).await?;
        let mut found: HashMap<_, Sitting> =
            found.into_iter().map(|it| (it.student_id.clone(), it)).collect();
        let (pins, now) = (sittings::first_pins(db, class_id, unit).await?, time::now());
        let row = |Member { id, label, extra_time, .. }: &Member| {
            let sitting = found.remove(id).unwrap_or_default();
            StudentSitting {
                student_id: id.clone(),
                label: label.clone(),
                extra_time: *extra_time,
                stage: exam.stage(&sitting, *extra_time, now),
                absent: sitting.is_absent,
                opens_at: sitting.opens_at,
                closes_at: sitting.closes_at,
                started_at: sitting.started_at,
                ends_at: sitting.ends_at,
                silent_since: sitting.silent_since(now).filter(|_| sitting.is_running(now)),
                answered: answered.remove(id).unwrap_or_default(),
                late_answers: late.remove(id).unwrap_or_default(),
                is_extendable: sitting.extendable_end().is_some(),
                events: events.remove(id).unwrap_or_default(),
            }
        };
        let corrected = exam
            .questions
            .iter()
            .filter(|it| pins.get(it.slug()).is_some_and(|pin| pin.revision != it.revision));
        Ok(Self {
            slug: unit.clone(),
            rules: exam.rules,
            opens_at: exam.setting.opens_at,
            closes_at: exam.setting.closes_at,
            is_open: exam.is_open(),
            questions: exam.slugs(),
            corrected: corrected.map(|it| it.slug().to_owned()).collect(),
            sittings: members.iter().map(row).collect(),
        })
    }

    pub(crate) fn count(&self, stage: Stage) -> usize {
        self.sittings.iter().filter(|it| it.stage == stage).count()
    }
}

impl StudentSitting {
    pub(crate) async fn load(db: &Db, exam: &Exam, student: &Student) -> Result<Self> {
        let member = students::details(db, student).await?;
        Ok(ClassExam::load(db, exam, &student.class_id, &[member]).await?.sittings.remove(0))
    }
}
