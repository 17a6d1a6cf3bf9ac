//! The host's side of one job: follows the guest from loading through each case. A message that
//! arrives out of order ends the job.

mod cases;
mod streams;

use std::collections::VecDeque;
use std::mem;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::case::CaseState;
use crate::deadline::{Deadline, Timer, paused};
use crate::files::FileSystem;
use crate::job::{Entry, Job, Mode};
use crate::limits::{BUSY_REPORTS, MEMORY_BYTES, STEPS};
use crate::meter::Meter;
use crate::outcome::{End, Load, Outcome, Reason, Stop};
use crate::output::Step;
use crate::protocol::Message;
use crate::terminal;
use crate::value::Value;

/// Given what a program has shown since the last typed line, returns the next line to type, if any.
pub(crate) type Typist = Box<dyn FnMut(&str) -> Option<String> + Send>;

/// The guest's memory, and the places in it that the host writes to.
#[derive(Default)]
pub(crate) struct Addresses {
    pub(crate) memory: Option<wasmtime::Memory>,
    /// C's `errno`.
    pub(crate) errno: u32,
    /// Room for a result that C gets a pointer to.
    pub(crate) scratch: u32,
}

pub(crate) struct Host {
    pub(crate) meter: Meter,
    pub(crate) random: ChaCha8Rng,
    pub(crate) deadline: Deadline,
    pub(crate) addresses: Addresses,
    pub(crate) files: FileSystem,
    /// What the clock showed as the instance started, in nanoseconds since 1970.
    start_date: u64,
    /// The stopped guest's stack, as text. `None` until the host asks for it.
    pub(crate) stack: Option<Vec<u8>>,
    /// In a game, where the program's input comes from.
    pub(crate) typist: Option<Typist>,
    mode: Mode,
    pub(crate) job: Vec<u8>,
    /// The compiled source. `None` until the guest sends it.
    compiled: Option<Vec<u8>>,
    script_bytes: usize,
    cases: usize,
    /// For a program, the lines of each case that has not started.
    inputs: Option<VecDeque<VecDeque<String>>>,
    /// For a script, the `last_newlines` of each case that has not started.
    scripts: Option<VecDeque<Vec<bool>>>,
    written: Vec<String>,
    reloads: bool,
    isolated: bool,
    /// Whether the guest has yet to say that the next case begins.
    is_loading: bool,
    case: CaseState,
    load: Option<Load>,
    /// What has happened so far. Its `load` and `compiled` are filled in when it is taken.
    pub(crate) outcome: Outcome,
    /// How many bytes of answers and messages the job has sent, and how many points of drawings.
    received: usize,
    points: usize,
    /// How many bytes the memory has grown by during the job.
    pub(crate) memory_growth: usize,
}

impl Host {
    pub(crate) fn new(job: &Job, timer: Timer) -> Self {
        let lines = |case: &Vec<Value>| case.iter().map(Value::as_input).collect();
        let newlines = || job.scripts.iter().map(|it| it.last_newlines.clone()).collect();
        let start_date = timer.date().as_nanos().try_into().unwrap_or(u64::MAX);
        let compiles = job.compiled.is_empty() && job.entry != Entry::More;
        Self {
            meter: Meter::new(job, compiles),
            random: ChaCha8Rng::seed_from_u64(job.seed),
            deadline: timer.start(),
            addresses: Addresses::default(),
            files: FileSystem::new(job.source, job.files, start_date),
            start_date,
            stack: None,
            typist: None,
            mode: job.mode,
            job: job.encode(0),
            compiled: (!compiles).then(Vec::new),
            script_bytes: 0,
            cases: job.cases.len(),
            inputs: (job.entry == Entry::Program).then(|| job.cases.iter().map(lines).collect()),
            scripts: (job.entry == Entry::Script).then(newlines),
            written: job.written.to_vec(),
            reloads: job.reloads(),
            isolated: job.isolated,
            is_loading: true,
            case: CaseState::default(),
            load: None,
            outcome: Outcome { calls: Vec::with_capacity(job.cases.len()), ..Outcome::default() },
            received: 0,
            points: 0,
            memory_growth: 0,
        }
    }

    /// Starts on another job in the same instance. The clock, the random numbers and the files
    /// continue.
    pub(crate) fn resume(&mut self, job: &Job, timer: Timer) {
        let before = mem::replace(self, Self::new(job, timer));
        self.meter.sleep(before.meter.now());
        (self.random, self.addresses) = (before.random, before.addresses);
        (self.files, self.start_date) = (before.files, before.start_date);
        self.files.restore();
        self.outcome.top_level_left_traces = before.outcome.top_level_left_traces;
    }

    /// Prepares a new instance for case `next` of an isolated job. False unless the last one ended just before it.
    pub(crate) fn hand_on(&mut self, job: &Job, next: usize) -> bool {
        let is_next = self.is_in_a_case() && self.is_loading && self.outcome.calls.len() == next;
        if is_next {
            let compiled = self.compiled.as_deref().filter(|it| !it.is_empty());
            self.job = Job { compiled: compiled.unwrap_or(job.compiled), ..*job }.encode(next);
            self.meter.restart_clock();
        }
        is_next
    }

    /// What the guest's clock shows, in nanoseconds since 1970.
    pub(crate) fn date(&self) -> u64 {
        self.start_date.saturating_add(self.meter.now())
    }

    /// Handles `os._exit`, which is a normal end for a program and a crash for anything else.
    pub(crate) fn exit(&mut self) -> Reason {
        let has_finished = self.inputs.is_some() && self.answer(None).is_ok();
        if has_finished { Reason::Exit } else { Reason::Crash }
    }

    fn receive(&mut self, message: Message, size: usize) -> Result<(), Reason> {
        let is_first_load = self.load.is_none();
        match message {
            Message::Failing => self.meter.stop_charging(),
            Message::Importing => self.meter.start_import(),
            Message::Imported => self.meter.finish_import(),
            Message::TopLevelError(error) if self.is_loading => {
                self.outcome.top_level_error.get_or_insert(error);
            }
            Message::CompileError(error) if is_first_load => {
                self.load = Some(Load::CompileError(error));
            }
            Message::Missing(functions) if is_first_load => {
                self.load = Some(Load::Missing(functions));
            }
            Message::Loaded(line) if is_first_load => {
                self.load = Some(Load::Ready((line > 0).then_some(line)));
                self.outcome.load_fuel = self.meter.charged();
                self.start_case();
            }
            Message::Loaded(_) if self.is_loading && self.is_in_a_case() => self.start_case(),
            Message::Statement(source) if self.scripts.is_some() && self.awaits_answer() => {
                self.case.statement = Some(source);
            }
            Message::Unasked => self.case.gave_unasked = true,
            Message::ScriptOpens => self.files.script.opens_next = true,
            Message::Exit(line) if self.case.statement.is_some() => {
                self.print_output(line.as_bytes())?;
            }
            Message::Exit(line) => {
                self.print(2, line.as_bytes())?;
                self.case.call.exit_message = line;
            }
            Message::Raised(error) if self.awaits_answer() => self.raised(error)?,
            Message::Prompt(prompt) => {
                self.print(1, prompt.as_bytes())?;
                if self.typist.is_some() {
                    self.case.stdout.extend(prompt.as_bytes());
                }
                self.case.ask(prompt);
            }
            Message::Frames(frames) => {
                self.case.count_output(size)?;
                match self.mode {
                    Mode::Terminal => paused(|| terminal::draw(&frames)),
                    Mode::Console { .. } => self.case.call.transcript.output.push(frames),
                    _ => {}
                }
            }
            Message::Step(_) if self.outcome.steps.len() == STEPS => return Err(Reason::Steps),
            Message::Step(step) if self.mode.is_traced() => {
                let printed = self.case.call.transcript.characters;
                self.outcome.steps.push(Step { printed, ..step });
            }
            Message::Reached(line) if self.mode == Mode::Watched => {
                self.outcome.watch.reached.push(line)
            }
            Message::Busy(lines) if self.mode == Mode::Watched => {
                self.outcome.watch.busy = lines;
                self.outcome.watch.reports += 1;
                if self.outcome.watch.reports == BUSY_REPORTS {
                    return Err(Reason::Steps);
                }
            }
            _ => return Err(Reason::Crash),
        }
        Ok(())
    }

    /// Whether the job has loaded or failed to, and has no case left.
    pub(crate) fn is_finished(&self) -> bool {
        self.load.is_some() && !self.is_in_a_case()
    }

    /// Says more exactly why the fuel ran out, or why Python aborted.
    pub(crate) fn refine(&self, reason: Reason) -> Reason {
        // Filling a byte costs one fuel, so a memory hog can run out of fuel first.
        let mostly_filling = self.case.memory_growth as u64 * 2 > self.meter.charged();
        match reason {
            Reason::Fuel if self.meter.is_at_ceiling() && self.meter.was_mostly_printing() => {
                Reason::TotalOutput
            }
            Reason::Fuel if self.meter.is_at_ceiling() => Reason::TotalFuel,
            // With no memory left, Python can fail in any way as it tries to say so.
            Reason::Fuel | Reason::Stack | Reason::Unavailable | Reason::Crash
                if self.case.was_refused_memory =>
            {
                Reason::Memory
            }
            Reason::Fuel if self.is_in_a_case() && self.meter.is_limited_by_total() => {
                Reason::TotalFuel
            }
            Reason::Fuel if mostly_filling => Reason::Memory,
            reason => reason,
        }
    }

    /// Takes what has happened so far. Whatever the guest does afterwards is ignored.
    pub(crate) fn take_outcome(&mut self, reason: Reason) -> Outcome {
        let stop = Stop::new(reason);
        if self.is_in_a_case() {
            self.finish_case(End::Stopped(stop.clone()));
        }
        self.cases = 0;
        self.mode = Mode::Hidden;
        let compiled = self.compiled.replace(Vec::new()).unwrap_or_default();
        let load = self.load.take().unwrap_or(Load::Stopped(stop));
        let outcome = mem::take(&mut self.outcome);
        // A job that resumes in this instance has the same top level.
        self.outcome.top_level_left_traces = outcome.top_level_left_traces;
        Outcome { compiled, load, ..outcome }
    }
}

impl wasmtime::ResourceLimiter for Host {
    fn memory_growing(
        &mut self,
        now: usize,
        to: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let allowed = to <= MEMORY_BYTES;
        self.case.was_refused_memory |= !allowed;
        if allowed && now > 0 {
            self.case.memory_growth += to - now;
            self.memory_growth += to - now;
        }
        Ok(allowed)
    }

    /// The table's size is fixed in the module.
    fn table_growing(&mut self, now: usize, _: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        Ok(now == 0)
    }
}
