//! Questions: exercises whose answer is not code. Where there is a program, running it gives the right answer.

mod changes;

use std::sync::OnceLock;

use pegboard_sandbox::{
    Budget, Call, End, Entry, Job, Mode, Output, Reason, Sandbox, Step, Transcript, Value,
};

pub(crate) use self::changes::{Cell, changing_names};
use crate::answer::Precision;
use crate::code::{self, Uses};
use crate::exercise::reading::trimmed;
use crate::exercise::{AuthorFile, Choice, Exercise, Judge, Kind, REFERENCE};
use crate::fault::Fault;

/// Nobody should be asked to type more lines of output than this.
const MAX_LINES: usize = 60;
const OTHER_SEEDS: std::ops::RangeInclusive<u64> = 1..=3;
/// What gives other results in other runs, as [`Uses`] names it. A few trials could miss that.
const UNCERTAIN: [&str; 4] = ["import random", "import secrets", ".hash", ".id"];

pub(crate) enum Question {
    Predict(Program),
    Trace(Program),
    Short(Program),
    Choice,
}

impl Question {
    pub(crate) fn program(&self) -> Option<&Program> {
        match self {
            Self::Predict(program) | Self::Trace(program) | Self::Short(program) => Some(program),
            Self::Choice => None,
        }
    }

    pub(crate) fn usual_tries(&self) -> u16 {
        if self.program().is_some() { 3 } else { 1 }
    }
}

impl Exercise {
    pub fn options(&self) -> &[Choice] {
        self.manifest.options.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn watched(&self) -> &[String] {
        self.manifest.watch.as_deref().map_or(&[], Vec::as_slice)
    }

    pub(crate) fn inputs(&self) -> &[String] {
        self.manifest.inputs.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The program of a predict or trace question.
    pub fn shown_program(&self) -> Option<&str> {
        match self.judge() {
            Judge::Question(Question::Predict(it) | Question::Trace(it)) => Some(&it.file.source),
            _ => None,
        }
    }
}

pub(crate) struct Program {
    pub(super) file: AuthorFile,
    run: OnceLock<Run>,
}

#[derive(Default, PartialEq)]
pub(crate) struct Run {
    /// Without prompts, spaces at the ends of lines, or empty lines at either end. Empty for a trace.
    pub(crate) printed: String,
    /// The other ways to write that down, with the prompts and perhaps with what is typed.
    pub(crate) screens: Vec<String>,
    pub(crate) cells: Vec<Cell>,
}

impl From<AuthorFile> for Program {
    fn from(file: AuthorFile) -> Self {
        Self { file, run: OnceLock::new() }
    }
}

impl Program {
    pub(crate) fn run(&self, sandbox: &Sandbox, exercise: &Exercise) -> Result<&Run, Fault> {
        if let Some(run) = self.run.get() {
            return Ok(run);
        }
        let run = run(sandbox, exercise, &self.file, 0)?;
        Ok(self.run.get_or_init(|| run))
    }

    /// Fails unless the program does the same on every computer and at every time.
    pub(crate) fn require_certain(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
    ) -> Result<(), Fault> {
        let first = self.run(sandbox, exercise)?;
        let refuse =
            |cause: &str| Err(exercise.fault(REFERENCE, None, format!("depends on {cause}")));
        let uses = Uses::of(&self.file.source, exercise.given(), true).unwrap_or_default();
        let differs =
            |seed| !run(sandbox, exercise, &self.file, seed).is_ok_and(|again| again == *first);
        if UNCERTAIN.iter().any(|it| uses.line_of(it).is_some())
            || OTHER_SEEDS.into_iter().any(differs)
        {
            return refuse(
                "chance, so nobody can know the answer. Draw its numbers with values instead",
            );
        }
        if self.file.has_read_date() {
            return refuse("the date or the time, so nobody can know the answer");
        }
        let reversed =
            code::with_sets_reversed(&self.file.source).map(|it| AuthorFile::new(REFERENCE, it));
        let again = reversed.and_then(|it| run(sandbox, exercise, &it, 0).ok());
        if again.is_some_and(|again| again != *first) || first.printed.contains(" at 0x") {
            return refuse("the order of a set or an address in memory, which nobody can know");
        }
        let is_rounded = exercise.comparison().precision != Precision::Usual;
        if exercise.kind() == Kind::Short && !is_rounded && first.printed.lines().all(never_ends) {
            let message = "prints more decimals than anybody would type; say how many places count, or round it";
            return Err(exercise.fault(REFERENCE, None, message));
        }
        Ok(())
    }
}

/// Whether a text is a float that uses all its digits, and not only for a rounding error in the last of them.
fn never_ends(text: &str) -> bool {
    let is_long = |number: f64| !format!("{number:.11e}").contains("000e");
    has_all_digits(text) && text.parse().is_ok_and(is_long)
}

/// Whether a text is a float as Python writes one that is not exact. A long binary number is not.
pub(crate) fn has_all_digits(text: &str) -> bool {
    text.len() > 15 && text.contains('.') && text.contains(|it| ('2'..='9').contains(&it))
}

/// What a program prints, all that it shows, and its steps if `job` asks for them. Any failure is the exercise's fault.
fn execute(
    sandbox: &Sandbox,
    exercise: &Exercise,
    file: &AuthorFile,
    inputs: &[String],
    job: impl for<'a> FnOnce(Job<'a>) -> Job<'a>,
) -> Result<(String, Transcript, Vec<Step>), Fault> {
    let cases = [inputs.iter().map(Value::text).collect()];
    let plain = Job::new(&file.source, Entry::Program, &cases);
    let plain =
        Job { given: exercise.given(), files: exercise.files(), budget: Budget::RUN, ..plain };
    let mut outcome = file.run(sandbox, job(plain))?;
    exercise.require_loaded(file, "", &outcome)?;
    let refuse = |message| Err(exercise.fault(REFERENCE, None, message));
    let Call { end, transcript, .. } = outcome.calls.pop().unwrap_or_default();
    match end {
        End::Returned(printed) => {
            Ok((printed.as_str().unwrap_or_default().into(), transcript, outcome.steps))
        }
        End::Raised(error) if error.kind == "EOFError" => {
            refuse("asks for more input than the question gives it")
        }
        End::Stopped(stop) if stop.reason == Reason::Steps => {
            refuse("takes too many steps to trace")
        }
        end => Err(exercise.failed(file, &end, "")),
    }
}

fn run(sandbox: &Sandbox, exercise: &Exercise, file: &AuthorFile, seed: u64) -> Result<Run, Fault> {
    if exercise.kind() == Kind::Short && !file.source.contains("print") {
        let message = "has to be Python that prints the answer, such as print(\"Paris\")";
        return Err(exercise.fault(REFERENCE, None, message));
    }
    let is_traced = exercise.kind() == Kind::Trace;
    let mode = if is_traced { Mode::Replay } else { Mode::Visible };
    let (printed, transcript, steps) =
        execute(sandbox, exercise, file, exercise.inputs(), |job| Job { mode, seed, ..job })?;
    if is_traced {
        return Ok(Run { cells: changes::cells(exercise, &steps)?, ..Run::default() });
    }
    let tidy = |text: &str| trimmed(text).trim_start_matches('\n').to_owned();
    let screen = |typed: fn(&str) -> String| {
        let piece = |it: &Output| match it {
            Output::Text { text } => text.clone(),
            Output::Typed { text } => typed(text),
            Output::Frames { .. } => String::new(),
        };
        tidy(&String::from_iter(transcript.output.iter().map(piece)))
    };
    let ways: [fn(&str) -> String; 3] =
        [|_| String::new(), |_| "\n".into(), |line| format!("{line}\n")];
    let has_screens = !exercise.inputs().is_empty() && !transcript.cut;
    let (printed, screens) =
        (tidy(&printed), if has_screens { ways.map(screen).into() } else { Vec::new() });
    let message = match printed.lines().count() {
        0 => "prints nothing, so there is no answer".into(),
        1..=MAX_LINES => return Ok(Run { printed, screens, cells: Vec::new() }),
        _ => format!("prints more than {MAX_LINES} lines"),
    };
    Err(exercise.fault(REFERENCE, None, message))
}
