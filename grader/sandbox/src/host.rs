//! The host's side of one job: follows the guest from loading through each case, and believes
//! nothing that arrives out of turn.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::limits::{
    JOB_VALUE_BYTES, MEMORY_BYTES, OUTPUT_BYTES, SHOWN_CASE_BYTES, SHOWN_RUN_BYTES, STEPS,
    VALUE_BYTES,
};
use super::meter::Meter;
use super::outcome::{Call, End, Load, Outcome, Reason, Stop};
use super::protocol::{ANSWERS, Audience, CODE, Exception, Job, MESSAGES, Message, STACK};
use super::terminal;
use super::transcript::Transcript;
use crate::Step;
use crate::value::{Value, marshal};

pub(super) struct Host {
    pub(super) meter: Meter,
    pub(super) random: ChaCha8Rng,
    pub(super) deadline: Instant,
    pub(super) memory: Option<wasmtime::Memory>,
    /// The address of C's `errno`.
    pub(super) errno: usize,
    /// `None` until the host asks for it.
    pub(super) stack: Option<Vec<u8>>,
    audience: Audience,
    job: Vec<u8>,
    /// `None` while the guest has yet to send it.
    compiled: Option<Vec<u8>>,
    cases: usize,
    /// For a program, the lines of each case that has not started.
    inputs: Option<VecDeque<VecDeque<String>>>,
    case: CaseState,
    load: Option<Load>,
    load_fuel: u64,
    interrupted: Option<Exception>,
    calls: Vec<Call>,
    steps: Vec<Step>,
    received: usize,
    memory_refused: bool,
}

/// What belongs to the current case, or to the top level.
#[derive(Default)]
struct CaseState {
    transcript: Transcript,
    /// A program's standard output, without prompts.
    said: Vec<u8>,
    printed: usize,
    lines: VecDeque<String>,
    /// The rest of the line that the guest is reading.
    unread: VecDeque<u8>,
    prompt: String,
    memory_growth: usize,
}

impl Host {
    pub(super) fn new(job: &Job, wall_time: Duration) -> Self {
        let lines = |case: &Vec<Value>| case.iter().map(Value::typed).collect();
        Self {
            meter: Meter::new(job.budget, job.compiled.is_empty()),
            random: ChaCha8Rng::seed_from_u64(job.seed),
            deadline: Instant::now() + wall_time,
            memory: None,
            errno: 0,
            stack: None,
            audience: job.audience,
            job: job.encode(),
            compiled: (!job.compiled.is_empty()).then(Vec::new),
            cases: job.cases.len(),
            inputs: job.function.is_none().then(|| job.cases.iter().map(lines).collect()),
            case: CaseState::default(),
            load: None,
            load_fuel: 0,
            interrupted: None,
            calls: Vec::with_capacity(job.cases.len()),
            steps: Vec::new(),
            received: 0,
            memory_refused: false,
        }
    }

    /// Starts on another job in the same instance. Time and chance carry on from where they were.
    pub(super) fn go_on(&mut self, job: &Job, wall_time: Duration) {
        let before = mem::replace(self, Self::new(job, wall_time));
        self.meter.sleep(before.meter.now());
        (self.random, self.memory, self.errno) = (before.random, before.memory, before.errno);
    }

    pub(super) fn job_size(&self) -> u32 {
        self.job.len() as u32
    }

    fn is_in_a_case(&self) -> bool {
        matches!(self.load, Some(Load::Ready(_))) && self.calls.len() < self.cases
    }

    /// Fills `buffer` and returns how much of it. `None` for a descriptor that is not open.
    pub(super) fn read(&mut self, fd: u32, buffer: &mut [u8]) -> Result<Option<usize>, Reason> {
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
        match (self.case.lines.pop_front(), self.audience) {
            (_, Audience::Terminal) => Ok(self.off_the_clock(terminal::read_line)),
            (None, Audience::Console { .. }) => Err(Reason::Input(prompt)),
            (None, _) => Ok(Vec::new()),
            (Some(line), _) => {
                self.case.transcript.typed(&line);
                Ok((line + "\n").into_bytes())
            }
        }
    }

    /// Waiting for a person or a pipe does not count as running.
    fn off_the_clock<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = wait();
        self.deadline += start.elapsed();
        result
    }

    /// False for a descriptor that is not open.
    pub(super) fn write(&mut self, fd: u32, bytes: &[u8]) -> Result<bool, Reason> {
        match fd {
            1 | 2 => {
                self.print(fd, bytes)?;
                if fd == 1 && self.inputs.is_some() {
                    self.case.said.extend(bytes);
                }
            }
            CODE if self.compiled.is_none() => {
                self.compiled = Some(bytes.into());
                self.meter.finish_compiling();
            }
            STACK if let Some(stack) = &mut self.stack => {
                stack.extend(bytes.iter().take(OUTPUT_BYTES.saturating_sub(stack.len())));
            }
            MESSAGES | ANSWERS => {
                self.received += bytes.len();
                let fits = bytes.len() <= VALUE_BYTES && self.received <= JOB_VALUE_BYTES;
                match fd {
                    ANSWERS => self.answer(fits.then(|| marshal::decode(bytes)).flatten())?,
                    _ if !fits && !self.steps.is_empty() => return Err(Reason::Steps),
                    _ if !fits => return Err(Reason::Output),
                    _ => self.receive(Message::decode(bytes).ok_or(Reason::Crash)?, bytes.len())?,
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn count_output(&mut self, bytes: usize) -> Result<(), Reason> {
        self.case.printed += bytes;
        if self.case.printed > OUTPUT_BYTES { Err(Reason::Output) } else { Ok(()) }
    }

    fn print(&mut self, fd: u32, bytes: &[u8]) -> Result<(), Reason> {
        let within = &bytes[..bytes.len().min(OUTPUT_BYTES.saturating_sub(self.case.printed))];
        match self.audience {
            Audience::Hidden => {}
            Audience::Terminal => self.off_the_clock(|| terminal::write(fd, within)),
            Audience::Open | Audience::Console { .. } => self.case.transcript.print(within),
        }
        self.meter.refund_write(bytes.len());
        self.count_output(bytes.len())
    }

    fn answer(&mut self, value: Option<Value>) -> Result<(), Reason> {
        if !self.is_in_a_case() || self.meter.is_with_harness() {
            return Err(Reason::Crash);
        }
        let value = match (&self.inputs, value) {
            (Some(_), _) => Value::text(String::from_utf8_lossy(self.last_said())),
            (None, Some(value)) => value,
            (None, None) => Value::Opaque("very large or unusual".into()),
        };
        self.finish_case(End::Returned(value));
        Ok(())
    }

    /// What a program said. Once the job has used up its allowance, only the end is kept.
    fn last_said(&mut self) -> &[u8] {
        let said = &self.case.said;
        self.received += said.len();
        let kept = if self.received <= JOB_VALUE_BYTES { said.len() } else { SHOWN_CASE_BYTES };
        &said[said.len().saturating_sub(kept)..]
    }

    fn receive(&mut self, message: Message, size: usize) -> Result<(), Reason> {
        let loading = self.load.is_none();
        match message {
            Message::Failing => self.meter.hand_to_harness(),
            Message::Interrupted(error) if loading => self.interrupted = Some(error),
            Message::Unreadable(error) if loading => self.load = Some(Load::Unreadable(error)),
            Message::Missing(functions) if loading => self.load = Some(Load::Missing(functions)),
            Message::Loaded(line) if loading => {
                self.load = Some(Load::Ready((line > 0).then_some(line)));
                self.load_fuel = self.meter.charged();
                self.start_case();
            }
            Message::Raised(error) if self.is_in_a_case() => {
                // Each of these costs as much as a hundred right answers, and the rest would too.
                let hopeless = matches!(error.kind.as_str(), "RecursionError" | "MemoryError");
                self.finish_case(End::Raised(error));
                if hopeless {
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
                match self.audience {
                    Audience::Terminal => self.off_the_clock(|| terminal::draw(&frames)),
                    Audience::Console { .. } => self.case.transcript.output.push(frames),
                    Audience::Hidden | Audience::Open => {}
                }
            }
            Message::Step(_) if self.steps.len() == STEPS => return Err(Reason::Steps),
            Message::Step(step) if self.audience == (Audience::Console { trace: true }) => {
                self.steps.push(Step { printed: self.case.transcript.characters, ..step });
            }
            _ => return Err(Reason::Crash),
        }
        Ok(())
    }

    fn start_case(&mut self) {
        let room = if self.audience == Audience::Open { SHOWN_CASE_BYTES } else { SHOWN_RUN_BYTES };
        self.case = CaseState {
            transcript: Transcript::with_room(room),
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
            // The way back out is not the student's work.
            self.meter.hand_to_harness();
        }
    }

    /// Whether the job has said all that it was asked for.
    pub(super) fn is_finished(&self) -> bool {
        self.load.is_some() && !self.is_in_a_case()
    }

    /// Says more exactly why the fuel ran out, or why Python aborted.
    pub(super) fn refine(&self, reason: Reason) -> Reason {
        // Filling a byte costs one fuel, so a memory hog can run out of fuel first.
        let mostly_filling = self.case.memory_growth as u64 * 2 > self.meter.charged();
        match reason {
            Reason::Fuel if self.is_in_a_case() && self.meter.is_short_of_a_full_call() => {
                Reason::TotalFuel
            }
            Reason::Fuel if mostly_filling => Reason::Memory,
            Reason::Crash if self.memory_refused => Reason::Memory,
            reason => reason,
        }
    }

    /// Takes what has happened so far. Whatever the guest does afterwards is ignored.
    pub(super) fn take_outcome(&mut self, reason: Reason) -> Outcome {
        let stop = Stop { reason, line: None };
        if self.is_in_a_case() {
            self.finish_case(End::Stopped(stop.clone()));
        }
        self.cases = 0;
        self.audience = Audience::Hidden;
        Outcome {
            compiled: self.compiled.replace(Vec::new()).unwrap_or_default(),
            load: self.load.take().unwrap_or(Load::Stopped(stop)),
            interrupted: self.interrupted.take(),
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
