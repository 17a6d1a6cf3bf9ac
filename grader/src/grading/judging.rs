//! Reads the answers in an outcome, and compares each with the expected one.

use std::collections::BTreeMap;

use pegboard_sandbox::{Call, Case, End, Load, Outcome, Reason, Stop, Value};

use super::{Runner, TestResult, TestRun, is_for_the_total};
use crate::answer::{Answer, Comparison, Match, Statement};
use crate::exercise::reading::{self, PrintedAnswer};
use crate::exercise::{CheckerResult, Echoes, Reading, TestSuite};
use crate::fault::Fault;

impl Runner<'_> {
    /// Judges each answer with `checker.py` if there is one, or else the built-in checker, or else by comparison.
    pub(crate) fn judge(&self, suite: &TestSuite, outcome: Outcome) -> Result<TestRun, Fault> {
        let Outcome { load, top_level_error, load_fuel, top_level_left_traces, mut calls, .. } =
            outcome;
        if let Load::Stopped(stop) = &load
            && is_for_the_total(stop)
        {
            calls.push(Call::ended(End::Stopped(stop.clone())));
        }
        let echoes = self.exercise.echoes(self.sandbox, &self.submission.python)?;
        let read =
            |(call, (case, expected))| self.read_answer(call, case, expected, echoes.as_ref());
        let cases = suite.cases.iter().zip(&suite.expected);
        let mut results: Vec<_> = calls.into_iter().zip(cases).map(read).collect();

        let exercise = self.exercise;
        let for_checker = |(at, result): (usize, &TestResult)| {
            let got = result.answer.as_ref().filter(|_| exercise.has_checker())?.to_plain()?;
            let expected = suite.expected[at].to_plain()?;
            Some((at, vec![Value::Tuple(suite.cases[at].clone()), expected, got]))
        };
        let (places, cases): (Vec<_>, Vec<_>) =
            results.iter().enumerate().filter_map(for_checker).unzip();
        let decisions = exercise.run_checker(self.sandbox, &cases)?;
        let mut decisions = BTreeMap::from_iter(places.into_iter().zip(decisions));

        let comparison = exercise.comparison();
        for (at, result) in results.iter_mut().enumerate() {
            match decisions.remove(&at).or_else(|| self.builtin_check(&suite.cases[at], result)) {
                Some(decision) => result.decide(decision),
                None => result.compare(comparison, &suite.expected[at]),
            }
        }
        Ok(TestRun { load, top_level_error, load_fuel, top_level_left_traces, results })
    }

    fn read_answer(
        &self,
        mut call: Call,
        case: &Case,
        expected: &Answer,
        echoes: Option<&Echoes>,
    ) -> TestResult {
        if let (Some(how), End::Returned(Value::Str(output))) = (self.exercise.reading(), &call.end)
            && how != Reading::Drawing
        {
            let printed =
                self.best_reading(how, output, &call, case, expected.printed_part(), echoes);
            let mut answer = Some(self.exercise.with_written_files(printed.answer.clone(), &call));
            // Printing that is not compared must not tell two wrong programs apart either.
            if let (Answer::Written(right), Some(Answer::Written(got))) = (expected, &mut answer) {
                got.printed.take_if(|_| right.printed.is_none());
            }
            let printed = Some(printed.into());
            return TestResult { printed, ..TestResult::unjudged(call, answer) };
        }
        let answer = self.exercise.answer_of(&mut call);
        TestResult::unjudged(call, answer)
    }

    /// Reads the output in each acceptable way, and picks the first reading that stays right for the most lines.
    /// Questions may be printed or passed to `input()`. An `exit` message and terminal codes may count or not.
    fn best_reading(
        &self,
        how: Reading,
        output: &str,
        call: &Call,
        case: &Case,
        expected: &Answer,
        echoes: Option<&Echoes>,
    ) -> PrintedAnswer {
        let comparison = self.exercise.comparison();
        let right_lines = |printed: &PrintedAnswer| match (expected, &printed.answer) {
            (Answer::Printed(expected), Answer::Printed(got)) => {
                comparison.first_line(expected, got).map_or(usize::MAX, |[at, _]| at)
            }
            (expected, got) => usize::from(comparison.answers(expected, got) != Match::No),
        };
        let prompted = (how == Reading::Output && self.exercise.manifest.words.is_none())
            .then(|| reading::with_prompts(output, &call.questions));
        let unasked = reading::without_questions(output, &call.questions);
        // `100,200` may be two numbers.
        let parted = (how == Reading::Numbers).then(|| unasked.replace(',', ", "));
        let others = [Some(output), prompted.as_deref(), parted.as_deref()].into_iter().flatten();
        let outputs = [&*unasked].into_iter().chain(others.filter(|it| *it != unasked));
        let endings = [&*call.exit_message].into_iter().filter(|it| !it.is_empty()).chain([""]);
        let texts =
            outputs.flat_map(|output| endings.clone().map(move |end| format!("{output}{end}")));
        let texts = texts.flat_map(|it| reading::without_escape_codes(&it).into_iter().chain([it]));
        let readings = texts.flat_map(|text| {
            let without_echoes = echoes.map(|it| it.readings(how, &text, case, expected));
            // Unless leaving them out makes the answer right, a checker is given all that was printed.
            let is_offered =
                |it: &PrintedAnswer| !self.exercise.has_checker() || right_lines(it) > 0;
            without_echoes
                .into_iter()
                .flatten()
                .filter(is_offered)
                .chain([self.exercise.read_output(how, &text)])
        });
        let best = readings
            .reduce(|best, it| if right_lines(&it) > right_lines(&best) { it } else { best });
        best.expect("there is always one reading")
    }

    fn builtin_check(&self, case: &Case, result: &TestResult) -> Option<CheckerResult> {
        let check = self.exercise.builtin()?.checker?;
        let rejection = check(case, &result.answer.as_ref()?.to_plain()?);
        Some(if rejection.is_some() { Err(rejection) } else { Ok(()) })
    }
}

impl TestResult {
    /// A result that counts as a failure until its answer has been judged.
    pub(super) fn unjudged(call: Call, answer: Option<Answer>) -> Self {
        Self { call, answer, printed: None, matched: Match::No, rejection: None }
    }

    pub(super) fn decide(&mut self, decision: CheckerResult) {
        (self.matched, self.rejection) = match decision {
            Ok(()) => (Match::Yes, None),
            Err(rejection) => (Match::No, rejection.map(Box::new)),
        };
    }

    fn compare(&mut self, comparison: Comparison, expected: &Answer) {
        if let (Answer::Script(expected), Some(Answer::Script(got))) = (expected, &mut self.answer)
        {
            for (Statement { printed, .. }, got) in expected.iter().zip(got.iter_mut()) {
                got.printed.take_if(|_| printed.is_none());
                if printed.as_ref().is_some_and(|it| !it.contains('\x1b'))
                    && let Some(plain) =
                        got.printed.as_deref().and_then(reading::without_escape_codes)
                {
                    got.printed = Some(reading::trimmed(&plain));
                }
            }
            match comparison.first_statement(expected, got) {
                Some(at) if at >= got.len() => return,
                // An exception that the reference raises too is not what is wrong here.
                Some(at)
                    if comparison.answers(&expected[at].result, &got[at].result) != Match::No =>
                {
                    self.call.end = End::Returned(Value::None);
                }
                Some(at) => self.call.end = self.call.statements[at].end.clone(),
                None if !matches!(self.call.end, End::Returned(_)) => return,
                None => {}
            }
        }
        self.matched =
            self.answer.as_ref().map_or(Match::No, |got| comparison.answers(expected, got));
        if let (Match::No, Answer::Drawing(expected), Some(Answer::Drawing(got))) =
            (self.matched, expected, &self.answer)
            && expected.cannot_be_compared_with(got)
        {
            (self.call.end, self.answer) = (End::Stopped(Stop::new(Reason::Painting)), None);
        }
    }
}
