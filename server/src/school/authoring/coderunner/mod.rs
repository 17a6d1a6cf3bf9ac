//! Importing Moodle XML: CodeRunner's Python questions, and Moodle's own multiple-choice and short-answer ones.
//!
//! CodeRunner stores each test's expected output, where Pegboard takes it from the right answer.
//! So a question is published only if its answer really prints what its tests expect.

mod convert;
mod moodle;
mod xml;

use std::sync::Arc;

use pegboard_grader::{Exercise, Folder, Grader, Language, Output, Run, RunEnd, RunRequest};
use tokio::task::spawn_blocking;

use self::xml::{Question, Test};
use super::checking::HELD_BACK;
use super::form::MANIFEST;
use super::import::{Import, ImportedItem, Importer};
use super::{items, units};
use crate::limits::NAME_CHARS;
use crate::school::{Result, School, Teacher, clean_name};
use crate::store::ItemKey;

/// The questions go into a new unit, which is named after their category.
pub(crate) async fn import(school: &School, teacher: &Teacher, export: Vec<u8>) -> Result<Import> {
    school.workers.rates.run(&teacher.id)?;
    let all = spawn_blocking(move || xml::questions(&export)).await??;
    let (categories, questions): (Vec<_>, Vec<_>) =
        all.into_iter().partition(Question::is_category);
    let usable = questions.iter().filter(|it| it.obstacle().is_none()).count();
    if usable == 0 {
        let left_out =
            |it: &Question| Some(ImportedItem::left_out(&title(&it.name.text), it.obstacle()?));
        return Ok(Import { unit: None, items: questions.iter().filter_map(left_out).collect() });
    }
    items::require_room(usable)?;
    let category = categories.last().filter(|_| categories.len() <= 2);
    let category = category.and_then(|it| it.category.text.rsplit('/').next());
    let unit = title(category.filter(|it| !it.trim().is_empty()).unwrap_or("From CodeRunner"));
    let mut importer =
        Importer::new(school, teacher, units::create(&school.content, teacher, &unit).await?);

    let convert = |question: Question| {
        let title = title(&question.name.text);
        let files = question.obstacle().map_or_else(|| question.files(&title), Err);
        (question, title, files)
    };
    let converted = spawn_blocking(move || Vec::from_iter(questions.into_iter().map(convert)));
    for (question, title, files) in converted.await? {
        let mut files = match files {
            Ok(files) => files,
            Err(reason) => {
                importer.leave_out(&title, reason);
                continue;
            }
        };
        let folder = Folder::new("question", files.clone());
        let doubt = Trial { importer: &importer, question: &question }.doubt(folder).await?;
        // A question with no answer needs no hold: it cannot be published until the author writes the right answer.
        if let Some(doubt) = doubt.as_ref().filter(|_| !question.source().trim().is_empty()) {
            let line = format!("{HELD_BACK} {}\n", doubt.replace(char::is_control, " "));
            files.entry(MANIFEST.into()).or_default().splice(..0, line.into_bytes());
        }
        if importer.add_named(&title, &ItemKey::Exercise(title.clone()), files).await?.is_some()
            && let Some(doubt) = doubt
        {
            importer.hold_last(doubt);
        }
    }
    importer.publish().await
}

fn title(name: &str) -> String {
    clean_name(&format!("{name:.NAME_CHARS$}")).unwrap_or_else(|_| "Untitled".into())
}

/// Runs a question's tests as CodeRunner would, and as Pegboard will.
struct Trial<'a> {
    importer: &'a Importer<'a>,
    question: &'a Question,
}

impl Trial<'_> {
    /// Why the exercise might not expect what the question did.
    async fn doubt(&self, folder: Folder) -> Result<Option<String>> {
        let question = self.question;
        if question.is_moodles_own() {
            let (Ok(exercise), wrong) = (Exercise::parse(&folder), question.wrong_answers()) else {
                return Ok(None);
            };
            let find = move |grader: &Grader| {
                let passes = |it: &String| {
                    grader.grade(&exercise, it, 0).is_ok_and(|it| it.report.score > 0.0)
                };
                Ok(wrong.into_iter().find(passes))
            };
            let Importer { school, teacher, .. } = self.importer;
            let found = school.workers.in_background(&teacher.id, find).await?;
            return Ok(found.map(|it| {
                format!("Moodle takes “{it:.200}” for wrong, but Pegboard would accept it.")
            }));
        }
        if question.source().trim().is_empty() {
            return Ok(Some(
                "It has no answer, and Pegboard takes the expected results from one. Write a right answer, and \
                 publish it. What CodeRunner expected is in the comments of exercise.toml."
                    .into(),
            ));
        }
        // If the exercise cannot be parsed, `check` will say why.
        let Ok(exercise) = Exercise::parse(&folder).map(Arc::new) else { return Ok(None) };
        if question.has_test_code() {
            let alone = self.run(&exercise, "", &Test::default()).await?;
            if !alone.output.is_empty() || matches!(alone.end, RunEnd::Failed { .. }) {
                return Ok(Some(
                    "Its answer prints, asks or fails before the test code runs. Pegboard would compare only what the \
                     test code does."
                        .into(),
                ));
            }
        }
        let echoes = question.coderunnertype.trim().eq_ignore_ascii_case("python3_w_input");
        for (test, number) in question.tests().into_iter().zip(1..) {
            if !self.importer.has_time() {
                return Ok(Some(
                    "There was no time left to compare its results with CodeRunner’s.".into(),
                ));
            }
            let run = self.run(&exercise, "", test).await?;
            let (got, expected) = (printed(&run, echoes), &test.expected.text);
            let doubt = if let RunEnd::Failed { explanation, .. } = run.end {
                format!("Its answer fails test {number} here. {}", explanation.message)
            } else if self.reduced(&got) != self.reduced(expected) {
                let (got, expected) = (got.trim_end(), expected.trim_end());
                format!(
                    "Test {number} expects “{expected:.200}”, but its answer prints “{got:.200}”."
                )
            } else if question.has_test_code() && !self.is_graded_alike(&exercise, test).await? {
                format!(
                    "Test {number} prints something else when Pegboard grades with it. Compare \
                     its expected result with CodeRunner’s before you publish."
                )
            } else {
                continue;
            };
            return Ok(Some(doubt));
        }
        Ok(None)
    }

    /// Whether the test prints the same when it is graded as a script. Prompts are left out of both outputs, because
    /// grading ignores them.
    async fn is_graded_alike(&self, exercise: &Arc<Exercise>, test: &Test) -> Result<bool> {
        let without_prompts = "input = lambda prompt='', ask=input: ask()\n";
        let run = self.run(exercise, without_prompts, test).await?;
        let (exercise, script) = (exercise.clone(), test.script());
        let grade = move |grader: &Grader| Ok(grader.printed_for(&exercise, &script).ok());
        let Importer { school, teacher, .. } = self.importer;
        let graded = school.workers.in_background(&teacher.id, grade).await?;
        Ok(graded.is_some_and(|it| self.reduced(&it) == self.reduced(&printed(&run, false))))
    }

    /// Runs the answer and the test as one file, after the lines `first`.
    async fn run(&self, exercise: &Arc<Exercise>, first: &'static str, test: &Test) -> Result<Run> {
        let source = format!("{first}{}\n\n{}\n", self.question.source(), test.testcode.text);
        let request = RunRequest {
            source,
            language: Language::Python,
            inputs: test.inputs(),
            input_ended: true,
            ..RunRequest::default()
        };
        let exercise = exercise.clone();
        let run = move |grader: &Grader| grader.run(Some(&exercise), &request);
        self.importer.school.workers.in_background(&self.importer.teacher.id, run).await
    }

    /// Normalises an output as CodeRunner does before it compares.
    fn reduced(&self, output: &str) -> Vec<String> {
        let lines = output.trim_end().lines().map(str::trim_end);
        if !self.question.ignores_layout() {
            return lines.map(str::to_owned).collect();
        }
        let words =
            |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        lines.filter(|line| !line.is_empty()).map(words).collect()
    }
}

/// The run's output. With `echoes`, it includes the typed input.
fn printed(run: &Run, echoes: bool) -> String {
    let pieces = run.output.iter().map(|output| match output {
        Output::Text { text } => text.clone(),
        Output::Typed { text } if echoes => format!("{text}\n"),
        _ => String::new(),
    });
    pieces.collect()
}
