//! What an instance is asked to do. The other end is `Job` in `guest/jobs.py`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::files::Files;
use crate::limits::{Budget, LOAD_FUEL, SharedBudget};
use crate::value::{Case, Value, marshal};

/// A source and the cases to run it on. It holds no expected value.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub source: &'a str,
    /// The bytecode of the source and the given code, from an earlier job. Empty if there was none.
    pub compiled: &'a [u8],
    /// Python that runs before the source, in the same module.
    pub given: &'a str,
    /// What `open` finds, by path.
    pub files: &'a Files,
    /// The files whose text is wanted at the end of each case.
    pub written: &'a [String],
    pub entry: Entry<'a>,
    pub cases: &'a [Case],
    /// For scripts, what is known about each of the cases.
    pub scripts: &'a [Arc<Script>],
    pub trials: Option<Trials<'a>>,
    /// Whether each case gets an instance of its own, so that nothing of it can reach the next.
    pub isolated: bool,
    pub mode: Mode,
    pub budget: Budget,
    /// The fuel for the top level, except in trials.
    pub load_fuel: u64,
    /// A fuel limit that this job shares with others.
    pub shared: Option<&'a SharedBudget>,
    /// Seeds `random`.
    pub seed: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// Whether the script checks what the source did as a program. If so, the source runs as `__main__`.
    pub follows_program: bool,
    /// The functions and methods whose return values the script ignores.
    pub procedures: Vec<String>,
    /// The script's bytecode, from an earlier job. Empty if there was none.
    pub compiled: Vec<u8>,
    /// For each file that the script itself opens to read, whether it should end in a line break.
    pub last_newlines: Vec<bool>,
}

/// Settings for a source that holds several variants of some lines. The source is reloaded for each case.
#[derive(Clone, Copy, Default)]
pub struct Trials<'a> {
    /// The value of the built-in `__variant__` in each case.
    pub variants: &'a [u32],
    /// After this many turns of loops and calls, a case raises `OutOfSteps`.
    pub steps: u64,
}

/// What a case means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry<'a> {
    /// Arguments for the function of this name. The top level runs once.
    Function(&'a str),
    /// The lines typed into one run of the source.
    Program,
    /// One text of statements, which follow a run of the source.
    Script,
    /// One turn of the function `play`.
    Player,
    /// Further arguments for the function that the instance has loaded.
    More,
}

/// Where a job's input comes from, and where its output goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// Hidden cases: prints are counted and dropped, and errors come without lines.
    Hidden,
    /// Cases that a report shows: prints are kept.
    Visible,
    /// A case of a test, with each step recorded.
    Replay,
    /// Records which lines run, and which keep running.
    Watched,
    /// The browser's console. Unless the input has ended, the job stops when it wants a line that
    /// is not typed yet.
    Console { trace: bool, input_ended: bool },
    /// This process's own standard input and output.
    Terminal,
}

impl Mode {
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Console { trace: true, .. } | Self::Replay)
    }

    /// Whether errors come with their lines, and prints are kept.
    pub(crate) fn is_detailed(self) -> bool {
        !matches!(self, Self::Hidden | Self::Watched)
    }
}

impl<'a> Job<'a> {
    /// A job with no given code or files, which keeps its prints and has the largest budget.
    pub fn new(source: &'a str, entry: Entry<'a>, cases: &'a [Case]) -> Self {
        Self {
            source,
            compiled: &[],
            given: "",
            files: const { &BTreeMap::new() },
            written: &[],
            entry,
            cases,
            scripts: &[],
            trials: None,
            isolated: matches!(entry, Entry::Program | Entry::Script),
            mode: Mode::Visible,
            budget: Budget::RUN,
            load_fuel: LOAD_FUEL,
            shared: None,
            seed: 0,
        }
    }

    /// This job for an instance that has already loaded the source, leaving out what that instance has kept.
    pub(crate) fn resumed(self) -> Self {
        let Self { mode, budget, shared, cases, .. } = self;
        match self.entry {
            Entry::Function(_) => {
                Self { mode, budget, shared, ..Self::new("", Entry::More, cases) }
            }
            _ => self,
        }
    }

    /// Whether the source is loaded anew before each case.
    pub(crate) fn reloads(&self) -> bool {
        self.isolated
            || self.trials.is_some()
            || matches!(self.entry, Entry::Program | Entry::Script)
    }

    /// Encodes the job for an instance that starts at case `first`. A program's input stays in the host.
    pub(crate) fn encode(&self, first: usize) -> Vec<u8> {
        let cases = &self.cases[first..];
        let cases = if self.isolated { &cases[..cases.len().min(1)] } else { cases };
        let (entry, function) = match self.entry {
            Entry::Function(name) => ("function", name),
            Entry::Program => ("program", ""),
            Entry::Script => ("script", ""),
            Entry::Player => ("player", "play"),
            Entry::More => ("more", ""),
        };
        let mut out =
            Vec::with_capacity(self.source.len() + self.compiled.len() + 32 * cases.len() + 128);
        marshal::start_tuple(14, &mut out);
        for text in [entry, function, self.source] {
            marshal::text(text, &mut out);
        }
        marshal::bytes(self.compiled, &mut out);
        marshal::text(self.given, &mut out);
        let modules = self.files.keys().filter_map(|path| module_of(path));
        marshal::tuple(&modules.map(Value::text).collect::<Vec<_>>(), &mut out);
        marshal::start_tuple(cases.len(), &mut out);
        for (at, case) in (first..).zip(cases) {
            match (self.entry, &case[..]) {
                (Entry::Program, _) => marshal::tuple(&[], &mut out),
                (Entry::Script, [text]) => {
                    self.scripts.get(at).cloned().unwrap_or_default().encode(text, &mut out);
                }
                _ => marshal::tuple(case, &mut out),
            }
        }
        let Trials { variants, steps } = self.trials.unwrap_or_default();
        marshal::tuple(&variants.iter().map(|&it| Value::int(it)).collect::<Vec<_>>(), &mut out);
        marshal::encode(&Value::int(steps), &mut out);
        let (mode, detailed) = (self.mode, self.mode.is_detailed());
        let explained = detailed && self.cases.len() == 1;
        for flag in [detailed, explained, self.isolated, mode.is_traced(), mode == Mode::Watched] {
            marshal::encode(&Value::Bool(flag), &mut out);
        }
        out
    }
}

impl Script {
    /// The other end is `Script` in `guest/script.py`.
    fn encode(&self, text: &Value, out: &mut Vec<u8>) {
        marshal::start_tuple(3, out);
        match &self.compiled[..] {
            [] => marshal::encode(text, out),
            compiled => marshal::bytes(compiled, out),
        }
        marshal::encode(&Value::Bool(self.follows_program), out);
        marshal::tuple(&self.procedures.iter().map(Value::text).collect::<Vec<_>>(), out);
    }
}

/// The name under which a file beside the program, or its package, is imported.
fn module_of(path: &str) -> Option<&str> {
    path.strip_suffix("/__init__.py").or(path.strip_suffix(".py")).filter(|it| !it.contains('/'))
}
