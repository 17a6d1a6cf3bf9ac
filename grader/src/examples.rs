//! The examples that a student sees before their first attempt: visible cases, with what the reference does on them.

use pegboard_sandbox::{Outcome, Output, Sandbox};

use crate::answer::Answer;
use crate::exercise::{Exercise, Judge, Kind, TestSuite};
use crate::fault::Fault;
use crate::feedback::difference::{at_the_prompt, show};
use crate::report::Example;
use crate::sentence::cut;

const SHOWN_EXAMPLES: usize = 3;
/// How much of a run is shown. A game can go on for hundreds of turns.
const SHOWN_TURNS: usize = 24;
const TURN_CHARACTERS: usize = 600;

impl Exercise {
    /// The examples, if they need no work: there are none, or they have been worked out before.
    pub(crate) fn ready_examples(&self) -> Option<Vec<Example>> {
        let has_none = !self.has_examples() && !self.draws();
        self.examples.get().cloned().or_else(|| has_none.then(Vec::new))
    }

    pub(crate) fn examples(&self, sandbox: &Sandbox) -> Result<Vec<Example>, Fault> {
        if let Some(examples) = self.ready_examples() {
            return Ok(examples);
        }
        let examples = match self.judge() {
            Judge::Sql(sql) => {
                let tables = sql.example(sandbox, self)?.into_iter();
                tables.map(|table| Example::Rows { table }).collect()
            }
            _ => self.python_examples(&sandbox.at_one_time())?,
        };
        Ok(if self.reads_date() {
            examples
        } else {
            self.examples.get_or_init(|| examples).clone()
        })
    }

    fn python_examples(&self, sandbox: &Sandbox) -> Result<Vec<Example>, Fault> {
        // With no visible group, this is a drawing, whose one picture is no secret if it takes no input.
        let suite = self.draw(sandbox, !self.has_examples(), 0)?;
        let is_shown = |at: &usize| {
            suite.folder(*at).is_none() && (self.has_examples() || suite.cases[*at].is_empty())
        };
        // Each group has its first case shown before any has its second.
        let ranked =
            suite.groups.iter().flat_map(|group| (0..).zip(group.clone().filter(is_shown)));
        let mut ranked: Vec<(usize, usize)> = ranked.collect();
        ranked.sort_unstable();
        ranked.truncate(if self.is_played() { 1 } else { SHOWN_EXAMPLES });
        ranked.sort_unstable_by_key(|(_, at)| *at);
        let mut examples: Vec<_> = (ranked.into_iter())
            .map(|(_, at)| self.example(sandbox, &suite, at))
            .collect::<Result<_, _>>()?;
        examples.dedup();
        Ok(examples)
    }

    fn example(&self, sandbox: &Sandbox, suite: &TestSuite, at: usize) -> Result<Example, Fault> {
        let (case, expected) = (&suite.cases[at], &suite.expected[at]);
        let output = match (expected, self.reference_source()) {
            (Answer::Drawing(drawing), _) => {
                return Ok(Example::Drawing { given: self.describe(case), svg: drawing.svg() });
            }
            _ if self.kind() == Kind::Function => {
                return Ok(Example::Call { call: self.describe(case), answer: show(expected) });
            }
            (Answer::Script(statements), _) => {
                let turns = statements.iter().flat_map(|statement| {
                    let typed = Output::Typed { text: statement.source.replace('\n', "\n... ") };
                    let shown = Some(at_the_prompt(statement)).filter(|it| !it.is_empty());
                    [text(">>> ".into()), typed].into_iter().chain(shown.map(|it| text(it + "\n")))
                });
                return Ok(Example::Run { output: turns.collect(), written: Vec::new() });
            }
            (_, Some(source)) if self.is_played() => {
                let (played, _) = self.play(sandbox, &self.job(source, &[]), case)?;
                output_of(played)
            }
            (_, Some(_)) => output_of(self.reference_calls(sandbox, std::slice::from_ref(case))?),
            (_, None) => {
                let typed = case.iter().map(|line| Output::Typed { text: line.as_input() });
                typed.chain([text(show(expected))]).collect()
            }
        };
        let files = if let Answer::Written(written) = expected { &written.files[..] } else { &[] };
        let written =
            files.iter().filter_map(|(name, it)| Some((name.clone(), start(it.as_ref()?))));
        Ok(Example::Run { output: first_turns(output), written: written.collect() })
    }
}

fn output_of(outcome: Outcome) -> Vec<Output> {
    outcome.calls.into_iter().flat_map(|call| call.transcript.output).collect()
}

fn text(text: String) -> Output {
    Output::Text { text }
}

fn start(text: &str) -> String {
    cut(text, TURN_CHARACTERS, "…\n")
}

fn first_turns(all: Vec<Output>) -> Vec<Output> {
    let more = (all.len() > SHOWN_TURNS).then(|| text("…".into()));
    let turns = all.into_iter().take(SHOWN_TURNS).filter_map(|turn| match turn {
        Output::Text { text: printed } => Some(text(start(&printed))),
        Output::Typed { text } => Some(Output::Typed { text: start(&text) }),
        Output::Frames { .. } => None,
    });
    turns.chain(more).collect()
}
