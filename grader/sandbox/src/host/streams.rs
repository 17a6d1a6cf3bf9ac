//! What happens when the guest reads from a descriptor, or writes to one.

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use super::Host;
use crate::deadline::paused;
use crate::job::Mode;
use crate::limits::{JOB_POINTS, JOB_VALUE_BYTES, OUTPUT_BYTES, VALUE_BYTES};
use crate::mark::{Mark, color_called};
use crate::outcome::Reason;
use crate::protocol::{
    ANSWERS, CODE, COLOURS, FILES, MARKS, MESSAGES, Message, STACK, changed_files,
};
use crate::terminal;
use crate::value::marshal;

const FUEL_PER_SHOWN_BYTE: u64 = 10;

impl Host {
    /// Fills `buffer` and returns how much of it. `None` for a descriptor that is not open.
    pub(crate) fn read(&mut self, fd: u32, buffer: &mut [u8]) -> Result<Option<usize>, Reason> {
        let mut source: VecDeque<u8> = match fd {
            MESSAGES => mem::take(&mut self.job).into(),
            0 if self.case.unread.is_empty() => self.next_line()?.into(),
            0 => mem::take(&mut self.case.unread),
            _ => return Ok(None),
        };
        let count = source.read(buffer).ok();
        self.case.unread = source;
        Ok(count)
    }

    /// Empty at the end of the input.
    fn next_line(&mut self) -> Result<Vec<u8>, Reason> {
        let prompt = mem::take(&mut self.case.prompt);
        let line = match &mut self.typist {
            Some(typist) => typist(&String::from_utf8_lossy(&mem::take(&mut self.case.stdout))),
            None => self.case.lines.pop_front(),
        };
        match (line, self.mode) {
            (_, Mode::Terminal) => Ok(paused(terminal::read_line)),
            (Some(line), _) => Ok(self.case.type_line(prompt, line)),
            (None, mode) if mode.is_console() || self.typist.is_some() => {
                Err(Reason::Input(prompt))
            }
            (None, _) => Ok(Vec::new()),
        }
    }

    /// False for a descriptor that is not open.
    pub(crate) fn write(&mut self, fd: u32, bytes: &[u8]) -> Result<bool, Reason> {
        match fd {
            1 | 2 => {
                self.print(fd, bytes)?;
                if fd == 1 && (self.inputs.is_some() || self.is_script) {
                    self.case.stdout.extend(bytes);
                }
            }
            CODE if self.compiled.is_none() => {
                self.compiled = Some(bytes.into());
                self.meter.finish_compiling();
            }
            CODE if self.is_script && self.awaits_answer() => self.keep_script(bytes),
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
                    return Err(if self.steps.is_empty() { Reason::Output } else { Reason::Steps });
                }
                self.receive(Message::decode(bytes).ok_or(Reason::Crash)?, bytes.len())?;
            }
            MARKS | FILES | COLOURS => return self.show(fd, bytes),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn keep_script(&mut self, compiled: &[u8]) {
        self.script_bytes += compiled.len();
        if self.script_bytes <= JOB_VALUE_BYTES {
            self.scripts.push((self.calls.len(), compiled.into()));
        }
    }

    /// Takes in what turtles and files send. The work of decoding it is charged.
    fn show(&mut self, fd: u32, bytes: &[u8]) -> Result<bool, Reason> {
        self.meter.consume(FUEL_PER_SHOWN_BYTE * bytes.len() as u64);
        match fd {
            MARKS if bytes.len() > VALUE_BYTES => return Err(Reason::Drawing),
            MARKS => {
                let mark = Mark::decode(bytes).ok_or(Reason::Crash)?;
                self.points += self.case.draw(Mark { step: self.steps.len() as u32, ..mark })?;
                if self.points > JOB_POINTS {
                    return Err(Reason::Drawing);
                }
            }
            _ if bytes.len() > JOB_VALUE_BYTES => return Err(Reason::Output),
            FILES => self.files = changed_files(bytes).ok_or(Reason::Crash)?,
            _ => return Ok(color_called(&String::from_utf8_lossy(bytes)).is_some()),
        }
        Ok(true)
    }

    /// Whether an answer or a message of this size is within the limits.
    fn count_received(&mut self, bytes: usize) -> bool {
        self.received += bytes;
        bytes <= VALUE_BYTES && self.received <= JOB_VALUE_BYTES
    }

    pub(super) fn print(&mut self, fd: u32, bytes: &[u8]) -> Result<(), Reason> {
        let within = &bytes[..bytes.len().min(self.case.room())];
        match self.mode {
            Mode::Hidden | Mode::Watched => {}
            Mode::Terminal => paused(|| terminal::write(fd, within)),
            Mode::Visible | Mode::Replay | Mode::Console { .. } => {
                self.case.transcript.print(within)
            }
        }
        self.meter.refund_write(bytes.len());
        self.case.count_output(bytes.len())
    }
}
