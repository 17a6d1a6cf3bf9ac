//! The host's side of one job: follows the guest from loading through each case. A message that
//! arrives out of order ends the job.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::limits::{
    JOB_VALUE_BYTES, MEMORY_BYTES, OUTPUT_BYTES, SHOWN_CASE_BYTES, SHOWN_RUN_BYTES, STEPS,
    VALUE_BYTES,
};
use crate::meter::Meter;
use crate::outcome::{Call, End, Load, Outcome, Reason, Stop};
use crate::output::Step;
use crate::protocol::{ANSWERS, CODE, Exception, Job, MESSAGES, Message, Mode, STACK};
use crate::terminal;
use crate::transcript::Transcript;
use crate::value::{Value, marshal};

pub(crate) struct Host {
    pub(crate) meter: Meter,
    pub(crate) random: ChaCha8Rng,
    pub(crate) deadline: Instant,
    pub(crate) memory: Option<wasmtime::Memory>,
    /// The address of C's `errno`.
    pub(crate) errno: usize,
    /// The stopped guest's stack, as text. `None` until the host asks for it.
    pub(crate) stack: Option<Vec<u8>>,
    mode: Mode,
    job: Vec<u8>,
    /// The compiled source. `None` until the guest sends it.
    compiled: Option<Vec<u8>>,
    cases: usize,
    /// For a program, the lines of each case that has not started.
    inputs: Option<VecDeque<VecDeque<String>>>,
    case: CaseState,
    load: Option<Load>,
    load_fuel: u64,
    top_level_error: Option<Exception>,
    calls: Vec<Call>,
    steps: Vec<Step>,
    /// How many bytes of answers and messages the job has sent.
    received: usize,
    memory_refused: bool,
}

/// What belongs to the current case, or to the top level.
#[derive(Default)]
struct CaseState {
    transcript: Transcript,
    /// A program's standard output, without prompts.
    stdout: Vec<u8>,
    /// How many bytes count against the output limit.
    printed: usize,
    lines: VecDeque<String>,
    /// The rest of the line that the guest is reading.
    unread: VecDeque<u8>,
    prompt: String,
    memory_growth: usize,
}

impl Host {
    pub(crate) fn new(job: &Job, wall_time: Duration) -> Self {
        let lines = |case: &Vec<Value>| case.iter().map(Value::as_input).collect();
        Self {
            meter: Meter::new(job.budget, job.compiled.is_empty()),
            random: ChaCha8Rng::seed_from_u64(job.seed),
            deadline: Instant::now() + wall_time,
            memory: None,
            errno: 0,
            stack: None,
            mode: job.mode,
            job: job.encode(),
            compiled: (!job.compiled.is_empty()).then(Vec::new),
            cases: job.cases.len(),
            inputs: job.function.is_none().then(|| job.cases.iter().map(lines).collect()),
            case: CaseState::default(),
            load: None,
            load_fuel: 0,
            top_level_error: None,
            calls: Vec::with_capacity(job.cases.len()),
            steps: Vec::new(),
            received: 0,
            memory_refused: false,
        }
    }

    /// Starts on another job in the same instance. The clock and the random numbers continue.
    pub(crate) fn resume(&mut self, job: &Job, wall_time: Duration) {
        let before = mem::replace(self, Self::new(job, wall_time));
        self.meter.sleep(before.meter.now());
        (self.random, self.memory, self.errno) = (before.random, before.memory, before.errno);
    }

    pub(crate) fn job_size(&self) -> u32 {
        self.job.len() as u32
    }

    fn is_in_a_case(&self) -> bool {
        matches!(self.load, Some(Load::Ready(_))) && self.calls.len() < self.cases
    }

    /// Fills `buffer` and returns how much of it. `None` for a descriptor that is not open.
    pub(crate) fn read(&mut self, fd: u32, buffer: &mut [u8]) -> Result<Option<usize>, Reason> {
        let mut source = match fd {
            MESSAGES => mem::take(&mut self.job).into(),
            0 if self.case.unread.is_empty() => self.next_line()?.into(),
            0 => mem::take(&mut self.case.unread),
            _ => return Ok(None),
        };
        let count = source.len().min(buffer.len());
        buffer.iter_mut().zip(source.drain(..count)).for_each(|(slot, byte)| *slot = byte);
        self.case.unread = source;
        Ok(Some(count))
    }

    /// Empty at the end of the input.
    fn next_line(&mut self) -> Result<Vec<u8>, Reason> {
        let prompt = mem::take(&mut self.case.prompt);
        match (self.case.lines.pop_front(), self.mode) {
            (_, Mode::Terminal) => Ok(self.pause_deadline(terminal::read_line)),
            (None, Mode::Console { .. }) => Err(Reason::Input(prompt)),
            (None, _) => Ok(Vec::new()),
            (Some(line), _) => {
                self.case.transcript.typed(&line);
                Ok((line + "\n").into_bytes())
            }
        }
    }

    /// Waiting for a person or a pipe does not count as running.
    fn pause_deadline<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = wait();
        self.deadline += start.elapsed();
        result
    }

    /// False for a descriptor that is not open.
    pub(crate) fn write(&mut self, fd: u32, bytes: &[u8]) -> Result<bool, Reason> {
        match fd {
            1 | 2 => {
                self.print(fd, bytes)?;
                if fd == 1 && self.inputs.is_some() {
                    self.case.stdout.extend(bytes);
                }
            }
            CODE if self.compiled.is_none() => {
                self.compiled = Some(bytes.into());
                self.meter.finish_compiling();
            }
            STACK if let Some(stack) = &mut self.stack => {
                stack.extend(bytes.iter().take(OUTPUT_BYTES.saturating_sub(stack.len())));
            }
            ANSWERS => {
                let fits = self.count_received(bytes.len());
                self.answer(fits.then(|| marshal::decode(bytes)).flatten())?;
            }
            MESSAGES => {
                if !self.count_received(bytes.len()) {
                    return Err(if self.steps.is_empty() { Reason::Output } else { Reason::Steps });
                }
                self.receive(Message::decode(bytes).ok_or(Reason::Crash)?, bytes.len())?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether an answer or a message of this size is within the limits.
    fn count_received(&mut self, bytes: usize) -> bool {
        self.received += bytes;
        bytes <= VALUE_BYTES && self.received <= JOB_VALUE_BYTES
    }

    fn count_output(&mut self, bytes: usize) -> Result<(), Reason> {
        self.case.printed += bytes;
        if self.case.printed > OUTPUT_BYTES { Err(Reason::Output) } else { Ok(()) }
    }

    fn print(&mut self, fd: u32, bytes: &[u8]) -> Result<(), Reason> {
        let within = &bytes[..bytes.len().min(OUTPUT_BYTES.saturating_sub(self.case.printed))];
        match self.mode {
            Mode::Hidden => {}
            Mode::Terminal => self.pause_deadline(|| terminal::write(fd, within)),
            Mode::Visible | Mode::Console { .. } => self.case.transcript.print(within),
        }
        self.meter.refund_write(bytes.len());
        self.count_output(bytes.len())
    }

    fn answer(&mut self, value: Option<Value>) -> Result<(), Reason> {
        if !self.is_in_a_case() || self.meter.has_stopped_charging() {
            return Err(Reason::Crash);
        }
        let value = match (&self.inputs, value) {
            (Some(_), _) => Value::text(String::from_utf8_lossy(self.kept_stdout())),
            (None, Some(value)) => value,
            (None, None) => Value::Opaque("very large or unusual".into()),
        };
        self.finish_case(End::Returned(value));
        Ok(())
    }

    /// What a program printed. Once the job has used up its allowance, only the end is kept.
    fn kept_stdout(&mut self) -> &[u8] {
        let stdout = &self.case.stdout;
        self.received += stdout.len();
        let kept = if self.received <= JOB_VALUE_BYTES { stdout.len() } else { SHOWN_CASE_BYTES };
        &stdout[stdout.len().saturating_sub(kept)..]
    }

    fn receive(&mut self, message: Message, size: usize) -> Result<(), Reason> {
        let loading = self.load.is_none();
        match message {
            Message::Failing => self.meter.stop_charging(),
            Message::TopLevelError(error) if loading => self.top_level_error = Some(error),
            Message::CompileError(error) if loading => self.load = Some(Load::CompileError(error)),
            Message::Missing(functions) if loading => self.load = Some(Load::Missing(functions)),
            Message::Loaded(line) if loading => {
                self.load = Some(Load::Ready((line > 0).then_some(line)));
                self.load_fuel = self.meter.charged();
                self.start_case();
            }
            Message::Raised(error) if self.is_in_a_case() => {
                // These cost as much as a hundred right answers, so the other cases are dropped.
                let too_costly = matches!(error.kind.as_str(), "RecursionError" | "MemoryError");
                self.finish_case(End::Raised(error));
                if too_costly {
                    self.cases = self.calls.len();
                    return Err(Reason::Crash);
                }
            }
            Message::Prompt(prompt) => {
                self.print(1, prompt.as_bytes())?;
                self.case.prompt = prompt;
            }
            Message::Frames(frames) => {
                self.count_output(size)?;
                match self.mode {
                    Mode::Terminal => self.pause_deadline(|| terminal::draw(&frames)),
                    Mode::Console { .. } => self.case.transcript.output.push(frames),
                    Mode::Hidden | Mode::Visible => {}
                }
            }
            Message::Step(_) if self.steps.len() == STEPS => return Err(Reason::Steps),
            Message::Step(step) if self.mode.is_traced() => {
                self.steps.push(Step { printed: self.case.transcript.characters, ..step });
            }
            _ => return Err(Reason::Crash),
        }
        Ok(())
    }

    fn start_case(&mut self) {
        let capacity = if self.mode == Mode::Visible { SHOWN_CASE_BYTES } else { SHOWN_RUN_BYTES };
        self.case = CaseState {
            transcript: Transcript::with_capacity(capacity),
            lines: self.inputs.as_mut().and_then(VecDeque::pop_front).unwrap_or_default(),
            ..CaseState::default()
        };
        self.meter.start_case();
    }

    fn finish_case(&mut self, end: End) {
        let transcript = mem::take(&mut self.case.transcript);
        self.calls.push(Call { end, transcript, fuel: self.meter.finish_case() });
        if self.calls.len() < self.cases {
            self.start_case();
        } else {
            // Returning from the harness is not the student's work.
            self.meter.stop_charging();
        }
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
            Reason::Fuel if self.is_in_a_case() && self.meter.is_limited_by_total() => {
                Reason::TotalFuel
            }
            Reason::Fuel if mostly_filling => Reason::Memory,
            Reason::Crash if self.memory_refused => Reason::Memory,
            reason => reason,
        }
    }

    /// Takes what has happened so far. Whatever the guest does afterwards is ignored.
    pub(crate) fn take_outcome(&mut self, reason: Reason) -> Outcome {
        let stop = Stop { reason, line: None };
        if self.is_in_a_case() {
            self.finish_case(End::Stopped(stop.clone()));
        }
        self.cases = 0;
        self.mode = Mode::Hidden;
        Outcome {
            compiled: self.compiled.replace(Vec::new()).unwrap_or_default(),
            load: self.load.take().unwrap_or(Load::Stopped(stop)),
            top_level_error: self.top_level_error.take(),
            load_fuel: self.load_fuel,
            calls: mem::take(&mut self.calls),
            steps: mem::take(&mut self.steps),
        }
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
        self.memory_refused |= !allowed;
        if allowed && now > 0 {
            self.case.memory_growth += to - now;
        }
        Ok(allowed)
    }

    /// The table's size is fixed in the module.
    fn table_growing(&mut self, now: usize, _: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        Ok(now == 0)
    }
}
