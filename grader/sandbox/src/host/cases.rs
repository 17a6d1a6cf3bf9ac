//! Starts and ends each case of a job, and records its result.

use std::collections::VecDeque;
use std::mem;

use super::Host;
use crate::job::Mode;
use crate::limits::{JOB_VALUE_BYTES, SHOWN_CASE_BYTES, SHOWN_RUN_BYTES};
use crate::outcome::{Call, End, Load, Reason, ScriptRun, Statement, Stop};
use crate::protocol::Exception;
use crate::transcript::Transcript;
use crate::value::Value;

impl Host {
    /// Whether a case is under way. Reloading the source before a case counts as part of it.
    pub(super) fn is_in_a_case(&self) -> bool {
        matches!(self.load, Some(Load::Ready(_))) && self.outcome.calls.len() < self.cases
    }

    pub(super) fn awaits_answer(&self) -> bool {
        self.is_in_a_case() && !self.is_loading
    }

    pub(super) fn answer(&mut self, value: Option<Value>) -> Result<(), Reason> {
        if !self.awaits_answer() || self.meter.has_stopped_charging() {
            return Err(Reason::Crash);
        }
        let value = match (&self.inputs, value) {
            (Some(_), _) => Value::text(self.take_stdout()),
            (None, Some(value)) => value,
            (None, None) => Value::Opaque("very large or unusual".into()),
        };
        self.finish(End::Returned(value));
        Ok(())
    }

    /// Takes the captured output. Once the job has sent more than its limit, only the end is kept.
    fn take_stdout(&mut self) -> String {
        let stdout = mem::take(&mut self.case.stdout);
        self.received += stdout.len();
        let kept = if self.received <= JOB_VALUE_BYTES { stdout.len() } else { SHOWN_CASE_BYTES };
        String::from_utf8_lossy(&stdout[stdout.len().saturating_sub(kept)..]).into()
    }

    pub(super) fn raised(&mut self, error: Exception) -> Result<(), Reason> {
        // These errors cost as much as a hundred right answers, so the remaining cases are dropped.
        let too_costly = matches!(error.kind.as_str(), "RecursionError" | "MemoryError");
        let ends_job = too_costly && self.case.statement.is_none();
        self.finish(End::Raised(error.into()));
        if ends_job {
            self.cases = self.outcome.calls.len();
            return Err(Reason::Crash);
        }
        Ok(())
    }

    pub(super) fn start_case(&mut self) {
        let is_brief = self.mode == Mode::Visible && self.typist.is_none();
        let lines = self.inputs.as_mut().and_then(VecDeque::pop_front).unwrap_or_default();
        if self.is_loading {
            self.outcome.top_level_left_traces |= self.files.has_changed() || self.case.has_drawn();
            self.case.start_afresh();
        }
        // Each call of a function finds the files as its top level left them.
        if !self.reloads {
            if self.is_loading { self.files.keep() } else { self.files.restore() }
        }
        if let Some(newlines) = &mut self.scripts {
            self.files.script.has_begun = true;
            self.files.script.references_newlines = newlines.pop_front().unwrap_or_default();
        }
        let shown_bytes = if is_brief { SHOWN_CASE_BYTES } else { SHOWN_RUN_BYTES };
        self.case.call.transcript = Transcript::with_capacity(shown_bytes);
        self.case.lines = lines;
        self.is_loading = false;
        self.meter.start_case();
    }

    /// Ends the statement that is running, or else the case.
    pub(super) fn finish(&mut self, end: End) {
        match self.case.statement.take() {
            Some(source) => {
                let printed = self.take_stdout();
                let gave_unasked = mem::take(&mut self.case.gave_unasked);
                self.case.call.statements.push(Statement { source, printed, end, gave_unasked });
            }
            None => self.finish_case(end),
        }
    }

    pub(super) fn finish_case(&mut self, end: End) {
        let script = self.scripts.is_some().then(|| self.script_run().into());
        let is_last = self.outcome.calls.len() + 1 >= self.cases || matches!(end, End::Stopped(_));
        if is_last && self.mode.is_detailed() {
            self.outcome.files = self.files.changes();
        }
        if matches!(self.mode, Mode::Console { .. }) {
            self.outcome.folder = Some(self.files.tree().home());
        }
        let fuel = self.meter.finish_case();
        let mut call = Call { end, fuel, script, ..mem::take(&mut self.case).call };
        if !self.written.is_empty() {
            self.take_written(&mut call);
        }
        self.outcome.calls.push(call);
        if self.reloads {
            self.files.restart(self.isolated);
        }
        if self.outcome.calls.len() >= self.cases {
            // Returning from the harness is not the student's work.
            self.meter.stop_charging();
        } else if self.reloads {
            self.is_loading = true;
            self.meter.start_reload();
        } else {
            self.start_case();
        }
    }

    fn script_run(&mut self) -> ScriptRun {
        ScriptRun {
            compiled: mem::take(&mut self.case.compiled_script),
            last_newlines: mem::take(&mut self.files.script.last_newlines),
            written_too_late: self.files.script.written_too_late.pop_first(),
        }
    }

    /// Reads the job's `written` files into the call. They count against the same size limit as its answers.
    fn take_written(&mut self, call: &mut Call) {
        let contents = || self.written.iter().map(|name| self.files.tree().content(name));
        self.received += contents().flatten().map(<[u8]>::len).sum::<usize>();
        if self.received <= JOB_VALUE_BYTES {
            call.written = contents().map(|it| Some(String::from_utf8_lossy(it?).into())).collect();
        } else if matches!(call.end, End::Returned(_)) {
            call.end = End::Stopped(Stop::new(Reason::Output));
        }
    }
}
