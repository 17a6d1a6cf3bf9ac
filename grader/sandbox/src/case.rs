//! What one case, or the top level, has read, printed and drawn so far.

use std::collections::VecDeque;

use crate::limits::{ANIMATED_MARKS, CASE_POINTS, OUTPUT_BYTES};
use crate::mark::{Mark, MarkKind};
use crate::outcome::{Call, Question, Reason};

#[derive(Default)]
pub(crate) struct CaseState {
    /// What the case has shown, asked and drawn. Its `end` and `fuel` are filled in as it finishes.
    pub(crate) call: Call,
    /// The standard output of a program or of a script's current statement, without prompts. In a
    /// game, all that the player has yet to read.
    pub(crate) stdout: Vec<u8>,
    /// How many bytes count against the output limit.
    printed: usize,
    /// The lines that are still to be typed.
    pub(crate) lines: VecDeque<String>,
    /// The rest of the line that the guest is reading.
    pub(crate) unread: VecDeque<u8>,
    /// The prompt of an `input` that has not been answered yet.
    pub(crate) prompt: Option<String>,
    /// The text of the statement that is running.
    pub(crate) statement: Option<String>,
    pub(crate) gave_unasked: bool,
    pub(crate) compiled_script: Vec<u8>,
    points: usize,
    pub(crate) memory_growth: usize,
    pub(crate) was_refused_memory: bool,
}

impl CaseState {
    pub(crate) fn has_drawn(&self) -> bool {
        !self.call.marks.is_empty()
    }

    /// Drops what the top level printed and drew, except for the background colour.
    pub(crate) fn start_afresh(&mut self) {
        let background = self.call.marks.drain(..).rfind(|mark| mark.kind == MarkKind::Background);
        *self = Self::default();
        self.call.marks.extend(background);
    }

    /// How many more bytes may be printed.
    pub(crate) fn room(&self) -> usize {
        OUTPUT_BYTES.saturating_sub(self.printed)
    }

    pub(crate) fn count_output(&mut self, bytes: usize) -> Result<(), Reason> {
        self.printed += bytes;
        if self.printed > OUTPUT_BYTES { Err(Reason::Output) } else { Ok(()) }
    }

    pub(crate) fn ask(&mut self, prompt: String) {
        self.call.questions.push(Question { after: self.stdout.len(), prompt: prompt.clone() });
        self.prompt = Some(prompt);
    }

    /// Records a typed line and returns the bytes that the guest reads. A read without `input` gets an empty prompt.
    pub(crate) fn type_line(&mut self, line: String) -> Vec<u8> {
        if self.prompt.is_none() {
            self.ask(String::new());
        }
        self.prompt = None;
        self.call.transcript.typed(&line);
        (line + "\n").into_bytes()
    }

    /// Adds a mark, and returns how many points it counts against the limit.
    pub(crate) fn draw(&mut self, mark: Mark) -> Result<usize, Reason> {
        if self.call.marks.len() > ANIMATED_MARKS {
            self.call.marks.pop_if(|last| last.kind == MarkKind::Move);
        }
        let is_free = mark.kind == MarkKind::Move && mark.points.len() == 1;
        let points = if is_free { 0 } else { mark.points.len().max(1) + mark.text.len() };
        self.points += points;
        if self.points > CASE_POINTS {
            return Err(Reason::Drawing);
        }
        self.call.marks.push(mark);
        Ok(points)
    }
}
