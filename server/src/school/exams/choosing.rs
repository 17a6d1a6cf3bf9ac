//! Which of a student's answers to a question count, and which revision of it they are marked by.

use std::sync::Arc;

use pegboard_grader::{Exercise, Grader};

use super::is_answer;
use crate::school::content::{self, ServedExercise};
use crate::school::variants::{self, Variant};
use crate::school::{Result, School, attempts};
use crate::store::attempts::{Answer, NewAttempt, Purpose};
use crate::store::exam_answers::{ExamAttempt, SavedAnswer};
use crate::store::sittings::{Pin, Pins};
use crate::store::{AttemptId, PersonId, Sitting, Student, ids};
use crate::time::{self, Timestamp};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Round {
    /// The drafts, as the sitting ends.
    End,
    /// The answers that arrived after that.
    Late,
}

/// All that decides what is handed in.
#[derive(PartialEq)]
pub(super) struct Work {
    pub(super) saved: Vec<SavedAnswer>,
    /// Newest first.
    pub(super) attempts: Vec<ExamAttempt>,
}

/// What one question's mark is to come from.
pub(super) struct Entry {
    pub(super) slug: String,
    /// Attempts that are stored already, and count as they are.
    pub(super) kept: Vec<AttemptId>,
    pub(super) new: Vec<(Arc<ServedExercise>, NewAttempt)>,
    /// Whether the attempts that count now go on counting.
    pub(super) keeps_others: bool,
}

/// Chooses what to hand in for each question of one sitting.
pub(super) struct Chooser<'a> {
    pub(super) school: &'a School,
    pub(super) student: &'a Student,
    pub(super) sitting: &'a Sitting,
    pub(super) pins: &'a Pins,
    pub(super) work: &'a Work,
    pub(super) round: Round,
}

/// Whether tests mark it, so that the better of two answers can count.
fn is_tested_code(exercise: &Exercise) -> bool {
    !exercise.kind().is_question() && !exercise.is_untested()
}

impl Chooser<'_> {
    /// `None` leaves the question as it is.
    pub(super) async fn entry(&self, question: &Arc<ServedExercise>) -> Result<Option<Entry>> {
        let slug = question.slug();
        let saved = self.work.saved.iter().find(|it| it.exercise == slug);
        if self.round == Round::Late && saved.is_none() {
            return Ok(None);
        }
        // Accepting late code never lowers a mark.
        let keeps_others = self.round == Round::Late && is_tested_code(question);
        let mut entry =
            Entry { slug: slug.into(), kept: Vec::new(), new: Vec::new(), keeps_others };
        let attempts = || self.work.attempts.iter().filter(|it| it.exercise == slug);
        let tested =
            attempts().find(|it| it.purpose == Purpose::ExamTest && self.round == Round::End);
        for source in sources(question, saved, tested) {
            let (exercise, pin) = self.answered(question, source).await?;
            let is_same = |it: &&ExamAttempt| {
                it.source == source && it.version == exercise.version() && !it.has_failed
            };
            match attempts().find(is_same) {
                Some(attempt) => entry.kept.push(attempt.id.clone()),
                None => entry.new.push((exercise.clone(), self.attempt(&exercise, pin, source))),
            }
        }
        Ok(Some(entry))
    }

    /// The time of the attempts, which is also the time that their programs see.
    fn time(&self) -> Timestamp {
        self.sitting.ends_at.filter(|_| self.round == Round::End).unwrap_or_else(time::now)
    }

    fn attempt(&self, exercise: &ServedExercise, pin: Pin, source: &str) -> NewAttempt {
        let seed = attempts::seed(&self.school.workers, exercise.slug(), source).cast_signed();
        let (created_at, purpose) = (self.time(), Purpose::ExamAnswer);
        NewAttempt {
            id: ids::generate().into(),
            author: Some(self.student.clone().into()),
            exercise: exercise.slug().into(),
            late: false,
            revision: pin.revision,
            version: exercise.version().into(),
            variant: exercise.tries().map(|_| pin.variant),
            answer: Answer {
                source: source.into(),
                seed,
                created_at,
                drawn: pin.drawn,
                try_number: None,
                purpose,
            },
            key: None,
        }
    }

    /// The revision to mark an answer by, with the student's values in it. That is the present one, unless the
    /// question read differently when the student began, and their answer does better as an answer to that.
    async fn answered(
        &self,
        question: &Arc<ServedExercise>,
        source: &str,
    ) -> Result<(Arc<ServedExercise>, Pin)> {
        let (school, id) = (self.school, &PersonId::from(&self.student.id));
        let pin = self.pins.get(question.slug());
        if let Some(pin) = pin.filter(|pin| pin.revision == question.revision) {
            return Ok((question.clone(), pin.clone()));
        }
        let now = variants::of_person(school, id, Some(id), vec![question.clone()], self.pins)
            .await?
            .remove(0);
        let Some(pin) = pin else { return Ok((question.clone(), now.pin()?)) };
        let earlier = content::stored_exercise(&school.db, question.slug(), &pin.revision).await?;
        let both = [(earlier, pin.clone()), (question.clone(), now.pin()?)];
        let answers = both
            .clone()
            .map(|(exercise, pin)| (self.attempt(&exercise, pin, source).answer, exercise));
        let was_better = move |grader: &Grader| {
            let [(answer, earlier), _] = &answers;
            let then = Variant::of_attempt(grader, earlier, answer.drawn.as_deref());
            // What cannot be graded does worse than what can. A fault here must not keep the paper from being handed in.
            let score = |(answer, it): &(Answer, _)| {
                variants::grade(grader, it, answer).ok().map(|it| it.report.score)
            };
            Ok(then.is_ok_and(|then| reads(&then) != reads(&now))
                && score(&answers[0]) > score(&answers[1]))
        };
        let [earlier, present] = both;
        Ok(if school.workers.in_background(id, was_better).await? { earlier } else { present })
    }
}

/// For code, the saved answer and the last one that was tested. For a question, the later of those.
fn sources<'a>(
    question: &Exercise,
    saved: Option<&'a SavedAnswer>,
    tested: Option<&'a ExamAttempt>,
) -> Vec<&'a str> {
    let both =
        [tested.map(|it| (it.created_at, &*it.source)), saved.map(|it| (it.saved_at, &*it.source))];
    let mut both = Vec::from_iter(both.into_iter().flatten());
    if !is_tested_code(question) {
        both = both.into_iter().max_by_key(|(at, _)| *at).into_iter().collect();
    }
    let mut sources = Vec::from_iter(both.into_iter().map(|(_, source)| source));
    sources.retain(|source| is_answer(source, question.starter()));
    sources.dedup();
    sources
}

/// All that a student reads of a question.
fn reads(variant: &Exercise) -> serde_json::Value {
    serde_json::json!([
        variant.presentation(0),
        variant.given(),
        variant.rules(),
        variant.shown_files()
    ])
}
