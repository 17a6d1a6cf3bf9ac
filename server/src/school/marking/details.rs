//! What the marking page shows beside one answer: its question, its report and what it does when it is run.

use pegboard_grader::{CaseResult, Grader, Output, Report, Run};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::school::progress::code;
use crate::school::variants::Variant;
use crate::school::work::Plan;
use crate::school::{Error, Result, School, Teacher, content, runs};
use crate::store::{self, AttemptId, ClassId};

#[derive(Deserialize, ToSchema)]
pub(crate) struct DetailsRequest {
    /// The lines to type into the program. Without them, it gets those of the first example.
    inputs: Option<Vec<String>>,
    /// Takes the student's name out of what the program gives.
    #[serde(default)]
    hide_names: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct AnswerDetails {
    report: Report,
    /// Null if the question can no longer be made with the values that the student had.
    question: Option<AnsweredQuestion>,
    /// Null for a question that is not code.
    run: Option<Run>,
}

/// With the student's own values.
#[derive(Serialize, ToSchema)]
pub(crate) struct AnsweredQuestion {
    statement_html: String,
    program: Option<String>,
    /// The names of the rubric's rows.
    rows: Vec<String>,
    /// Null for code, and for a written answer.
    right_answer: Option<String>,
}

pub(crate) async fn of_attempt(
    school: &School,
    teacher: &Teacher,
    class_id: &ClassId,
    slug: &str,
    id: &AttemptId,
    DetailsRequest { inputs, hide_names }: DetailsRequest,
) -> Result<AnswerDetails> {
    let (db, plan) = (&school.db, Plan::load(&school.content, class_id).await?);
    let it = store::answers::one(db, class_id, slug, id).await?;
    runs::check_inputs(inputs.as_deref().unwrap_or_default())?;
    let report = it.report.ok_or(Error::NotFound)?.0;
    let served = match (content::last_served(db, &plan.catalogue, slug).await?, &it.revision_id) {
        (Some(served), _) if served.version() == it.version => Some(served),
        (_, Some(revision)) => Some(content::stored_exercise(db, slug, revision).await?),
        (served, None) => served,
    };
    let (answer, rubric) = (it.answer, plan.rubric(slug)?);
    let work = move |grader: &Grader| {
        let mut details = AnswerDetails { report: report.clone(), question: None, run: None };
        let variant =
            served.as_ref().map(|it| Variant::of_attempt(grader, it, answer.drawn.as_deref()));
        let Some(Ok(variant)) = variant else { return Ok(details) };
        let variant = variant.with_rubric(Some(rubric.clone()));
        let right =
            if variant.kind().is_question() { grader.right_answer(&variant)? } else { None };
        // What is no answer to the exercise cannot be run, and its report says so.
        details.run =
            grader.demonstrate(&variant, &answer.source, &report, inputs.as_deref()).ok().flatten();
        details.question = Some(AnsweredQuestion {
            statement_html: variant.statement_html(),
            program: variant.shown_program().map(Into::into),
            rows: variant.rubric().rows.into_iter().map(|row| row.name).collect(),
            right_answer: right.map(|it| code::readable(Some(&variant), &it)),
        });
        Ok(details)
    };
    let mut details = school.workers.at_once(&teacher.id, work).await?;
    if hide_names {
        let student = store::students::taught_by(db, &teacher.id, &it.student_id).await?;
        details.texts().for_each(|text| *text = code::without_name(text, &student.name));
    }
    Ok(details)
}

impl AnswerDetails {
    /// All that the page shows of what the student's program gave.
    fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let Report { examples, counterexample, explanation, .. } = &mut self.report;
        let cases = examples.iter_mut().chain(counterexample.as_mut().map(|it| &mut it.case));
        let (output, drawing) =
            self.run.as_mut().map(|it| (&mut it.output, &mut it.drawing)).unzip();
        let printed = output.into_iter().flatten().filter_map(|it| match it {
            Output::Text { text } => Some(text),
            Output::Typed { .. } | Output::Frames { .. } => None,
        });
        let written = drawing.into_iter().flatten().map(|mark| &mut mark.text);
        let given = cases.flat_map(|CaseResult { got, output, .. }| [got, output]);
        given.chain(printed).chain(written).chain([&mut explanation.message])
    }
}
