//! What happens when the guest reads from a descriptor, or writes to one.

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use super::Host;
use crate::deadline::paused;
use crate::files::{self, Errno, Stream};
use crate::job::Mode;
use crate::limits::{JOB_POINTS, JOB_VALUE_BYTES, OUTPUT_BYTES, VALUE_BYTES};
use crate::mark::Mark;
use crate::outcome::Reason;
use crate::protocol::{ANSWERS, CODE, MARKS, MESSAGES, Message, STACK, UNCLOSED};
use crate::terminal;
use crate::value::marshal;

const FUEL_PER_MARK_BYTE: u64 = 10;

/// How many bytes were read or written. The outer error stops the guest.
type Transfer = Result<files::Result<usize>, Reason>;

impl Host {
    pub(crate) fn read(&mut self, fd: u32, buffer: &mut [u8]) -> Transfer {
        let mut source: VecDeque<u8> = match (fd, self.files.stream(fd)) {
            (MESSAGES, _) => mem::take(&mut self.job).into(),
            (_, Some(Stream::Input)) if self.case.unread.is_empty() => self.next_line()?.into(),
            (_, Some(Stream::Input)) => mem::take(&mut self.case.unread),
            (_, Some(Stream::Null)) => return Ok(Ok(0)),
            (_, Some(_)) => return Ok(Err(Errno::BadDescriptor)),
            (_, None) => return Ok(self.files.read(fd, buffer)),
        };
        let count = source.read(buffer).unwrap_or_default();
        self.case.unread = source;
        Ok(Ok(count))
    }

    /// How many bytes of input there are without anybody typing more.
    pub(crate) fn input_left(&mut self) -> usize {
        self.meter.consume(self.case.lines.len() as u64);
        self.case.unread.len() + self.case.lines.iter().map(|line| line.len() + 1).sum::<usize>()
    }

    /// The next line of input, or nothing at the end of the input.
    fn next_line(&mut self) -> Result<Vec<u8>, Reason> {
        let prompt = self.case.prompt.clone().unwrap_or_default();
        let line = match &mut self.typist {
            Some(typist) => typist(&String::from_utf8_lossy(&mem::take(&mut self.case.stdout))),
            None => self.case.lines.pop_front(),
        };
        match (line, self.mode) {
            (_, Mode::Terminal) => Ok(paused(terminal::read_line)),
            (Some(line), _) => Ok(self.case.type_line(line)),
            (None, Mode::Console { input_ended: false, .. }) => Err(Reason::Input(prompt)),
            (None, _) if self.typist.is_some() => Err(Reason::Input(prompt)),
            (None, _) => Ok(Vec::new()),
        }
    }

    pub(crate) fn write(&mut self, fd: u32, bytes: &[u8]) -> Transfer {
        match fd {
            CODE if self.compiled.is_none() => {
                self.compiled = Some(bytes.into());
                self.meter.finish_compiling();
            }
            CODE if self.scripts.is_some() && self.awaits_answer() => self.keep_script(bytes),
            STACK if let Some(stack) = &mut self.stack => {
                stack.extend(bytes.iter().take(OUTPUT_BYTES.saturating_sub(stack.len())));
            }
            ANSWERS => {
                let fits = self.count_received(bytes.len());
                if !fits && bytes.len() <= VALUE_BYTES {
                    return Err(Reason::Output);
                }
                self.answer(fits.then(|| marshal::decode(bytes)).flatten())?;
            }
            MESSAGES => {
                if !self.count_received(bytes.len()) {
                    let is_tracing = !self.outcome.steps.is_empty();
                    return Err(if is_tracing { Reason::Steps } else { Reason::Output });
                }
                self.receive(Message::decode(bytes).ok_or(Reason::Crash)?, bytes.len())?;
            }
            MARKS => self.draw(bytes)?,
            UNCLOSED => return Ok(Ok(self.files.has_open_writer().into())),
            _ => match self.files.stream(fd) {
                Some(Stream::Output) => self.print_output(bytes)?,
                Some(Stream::Errors) => self.print(2, bytes)?,
                Some(Stream::Null) => {}
                Some(Stream::Input) => return Ok(Err(Errno::BadDescriptor)),
                None => return Ok(self.files.write(fd, bytes)),
            },
        }
        Ok(Ok(bytes.len()))
    }

    fn keep_script(&mut self, compiled: &[u8]) {
        self.script_bytes += compiled.len();
        if self.script_bytes <= JOB_VALUE_BYTES {
            self.case.compiled_script = compiled.into();
        }
    }

    /// Takes in what a turtle sends. The work of decoding it is charged.
    fn draw(&mut self, bytes: &[u8]) -> Result<(), Reason> {
        self.meter.consume(FUEL_PER_MARK_BYTE * bytes.len() as u64);
        if bytes.len() > VALUE_BYTES {
            return Err(Reason::Drawing);
        }
        let mark = Mark::decode(bytes).ok_or(Reason::Crash)?;
        self.points += self.case.draw(Mark { step: self.outcome.steps.len() as u32, ..mark })?;
        if self.points > JOB_POINTS { Err(Reason::Drawing) } else { Ok(()) }
    }

    /// Whether an answer or a message of this size is within the limits.
    fn count_received(&mut self, bytes: usize) -> bool {
        self.received += bytes;
        bytes <= VALUE_BYTES && self.received <= JOB_VALUE_BYTES
    }

    /// Prints to standard output, which is part of the answer of a program or a script.
    pub(super) fn print_output(&mut self, bytes: &[u8]) -> Result<(), Reason> {
        self.print(1, bytes)?;
        if self.inputs.is_some() || self.scripts.is_some() {
            self.case.stdout.extend(bytes);
        }
        Ok(())
    }

    pub(super) fn print(&mut self, fd: u32, bytes: &[u8]) -> Result<(), Reason> {
        let within = &bytes[..bytes.len().min(self.case.room())];
        match self.mode {
            Mode::Hidden | Mode::Watched => {}
            Mode::Terminal => paused(|| terminal::write(fd, within)),
            Mode::Visible | Mode::Replay | Mode::Console { .. } => {
                self.case.call.transcript.print(within)
            }
        }
        self.meter.refund_write(bytes.len());
        self.case.count_output(bytes.len())
    }
}
