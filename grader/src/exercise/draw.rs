//! Draws an exercise's cases from a seed, and works out their answers.

use std::collections::HashSet;
use std::ops::Range;

use pegboard_sandbox::{Case, Sandbox, Value};
use rand::SeedableRng;

use super::manifest::{Cases, MANIFEST};
use super::{Exercise, reading};
use crate::builtin::Random;
use crate::fault::Fault;

/// For the visible groups together, the hidden ones together, and the probes.
const MAX_CASES: usize = 5000;
/// Probes are the same for every student.
const PROBE_SEED: u64 = 0x7072_6f62_6573;
/// How many cases of each generator become probes where the manifest names none.
const PROBES_PER_GROUP: usize = 30;

/// Cases with their expected values, which never enter a student's instance.
#[derive(Debug, Default)]
pub(crate) struct TestSuite {
    pub(crate) cases: Vec<Case>,
    pub(crate) expected: Vec<Value>,
}

impl Exercise {
    /// The cases of the hidden groups or of the visible ones, and which belong to each group.
    pub(crate) fn draw(
        &self,
        sandbox: &Sandbox,
        hidden: bool,
        seed: u64,
    ) -> Result<(TestSuite, Vec<Range<usize>>), Fault> {
        let (mut cases, mut ranges) = (Vec::new(), Vec::new());
        for group in self.test_groups().filter(|group| group.hidden == hidden) {
            let start = cases.len();
            cases.extend(listed(&group.cases));
            cases.extend(self.generate(sandbox, group.generate.as_deref(), seed)?);
            ranges.push(start..cases.len());
        }
        Ok((self.suite(sandbox, cases)?, ranges))
    }

    /// The small cases and then the probes, and how many are small.
    pub(crate) fn draw_probes(&self, sandbox: &Sandbox) -> Result<(TestSuite, usize), Fault> {
        let chosen = |plan: &Cases| -> Result<Vec<Case>, Fault> {
            let generated = self.generate(sandbox, plan.generate.as_deref(), PROBE_SEED)?;
            Ok(listed(&plan.cases).chain(generated).collect())
        };
        let mut cases = match &self.manifest.feedback.small {
            Some(plan) => chosen(plan.get_ref())?,
            None => self.draw(sandbox, false, PROBE_SEED)?.0.cases,
        };
        let small = cases.len();
        if let Some(plan) = &self.manifest.feedback.probes {
            cases.extend(chosen(plan.get_ref())?);
        } else {
            for group in self.test_groups() {
                let drawn = self.generate(sandbox, group.generate.as_deref(), PROBE_SEED)?;
                cases.extend(drawn.into_iter().take(PROBES_PER_GROUP));
            }
        }
        Ok((self.suite(sandbox, cases)?, small))
    }

    /// The case that stands for each size on the work curve.
    pub(crate) fn sized_cases(&self, sandbox: &Sandbox, sizes: &[u32]) -> Result<Vec<Case>, Fault> {
        match &self.cases {
            Some(script) if script.defines("of_size") || !self.has_builtin() => {
                let sizes: Vec<_> = sizes.iter().map(|&size| vec![Value::int(size)]).collect();
                let cases = self.call(sandbox, script, Some("of_size"), &sizes, PROBE_SEED)?;
                Ok(cases.into_iter().map(arguments).collect())
            }
            _ => Ok(sizes.iter().map(|&size| (self.builtin.of_size)(size)).collect()),
        }
    }

    /// Keeps the cases that are valid inputs. Without a built-in reference or an `allowed` function
    /// in `cases.py` there is no way to know, so none is kept.
    pub(crate) fn keep_allowed(
        &self,
        sandbox: &Sandbox,
        cases: &mut Vec<Case>,
    ) -> Result<(), Fault> {
        if self.reference.is_none() {
            cases.retain(|case| (self.builtin.answer)(case).is_some());
        }
        match &self.cases {
            Some(script) if script.defines("allowed") => {
                let mut allowed =
                    self.call(sandbox, script, Some("allowed"), cases, 0)?.into_iter();
                cases.retain(|_| allowed.next() == Some(Value::Bool(true)));
            }
            _ if self.reference.is_some() => cases.clear(),
            _ => {}
        }
        Ok(())
    }

    /// Whether the manifest lists this case as hidden, and not as an example too. Every student
    /// gets such a case, so its answer must not be shown.
    pub(crate) fn is_secret(&self, case: &Case) -> bool {
        // Cases are compared as they would be shown: to a program, 5 and "5" are one input.
        let call = |case: &Case| self.describe(case);
        let calls = |hidden: bool| -> HashSet<String> {
            let groups = self.test_groups().filter(|group| group.hidden == hidden);
            groups.flat_map(|group| listed(&group.cases)).map(|case| call(&case)).collect()
        };
        let secrets = self.secrets.get_or_init(|| &calls(true) - &calls(false));
        !secrets.is_empty() && secrets.contains(&call(case))
    }

    /// Pairs the cases with the reference's answers.
    pub(crate) fn suite(&self, sandbox: &Sandbox, cases: Vec<Case>) -> Result<TestSuite, Fault> {
        if cases.len() > MAX_CASES {
            let message = format!("has {} cases; the limit is {MAX_CASES}", cases.len());
            return Err(self.fault(MANIFEST, None, message));
        }
        let (file, answers): (_, Vec<_>) = match &self.reference {
            None => (MANIFEST, cases.iter().map(self.builtin.answer).collect()),
            Some(script) => {
                let answers = self.call(sandbox, script, self.function(), &cases, 0)?;
                let read = |answer: Value| match self.reading() {
                    Some(how) => reading::read(how, answer.as_str()?).value,
                    None => Some(answer).filter(Value::is_plain),
                };
                (script.file, answers.into_iter().map(read).collect())
            }
        };
        let expected = answers.into_iter().zip(&cases).map(|(answer, case)| {
            answer.ok_or_else(|| {
                let case = self.describe(case);
                let message = format!("the reference has no plain answer for {case}");
                self.fault(file, None, message)
            })
        });
        Ok(TestSuite { expected: expected.collect::<Result<_, _>>()?, cases })
    }

    fn generate(
        &self,
        sandbox: &Sandbox,
        name: Option<&str>,
        seed: u64,
    ) -> Result<Vec<Case>, Fault> {
        let Some(name) = name else { return Ok(Vec::new()) };
        // Each generator has a stream of its own, so that adding a group changes no other.
        let key =
            blake3::Hasher::new().update(&seed.to_le_bytes()).update(name.as_bytes()).finalize();
        let key = *key.as_bytes();
        let script = match (self.builtin.generator(name), &self.cases) {
            (Some(draw), _) => return Ok(draw(&mut Random::from_seed(key))),
            (None, script) => script.as_ref().expect("a generator's name is checked on reading"),
        };
        let seed = u64::from_le_bytes(std::array::from_fn(|index| key[index]));
        match self.call(sandbox, script, Some(name), &[Case::new()], seed)?.pop() {
            Some(Value::List(cases)) if !cases.is_empty() && cases.iter().all(Value::is_plain) => {
                Ok(cases.into_iter().map(arguments).collect())
            }
            _ => {
                let message = format!("{name}() must return a list of cases made of plain values");
                Err(self.fault(script.file, None, message))
            }
        }
    }
}

/// In `cases.py`, a tuple holds a case's arguments and anything else is its only one.
fn arguments(case: Value) -> Case {
    match case {
        Value::Tuple(arguments) => arguments,
        only => vec![only],
    }
}

fn listed(cases: &[Vec<toml::Value>]) -> impl Iterator<Item = Case> {
    cases.iter().map(|case| case.iter().map(from_toml).collect())
}

fn from_toml(value: &toml::Value) -> Value {
    match value {
        toml::Value::String(text) => Value::text(text),
        toml::Value::Integer(number) => Value::int(*number),
        toml::Value::Float(number) => Value::Float(*number),
        toml::Value::Boolean(flag) => Value::Bool(*flag),
        toml::Value::Datetime(date) => Value::text(date.to_string()),
        toml::Value::Array(items) => Value::List(items.iter().map(from_toml).collect()),
        toml::Value::Table(table) => Value::Dict(
            table.iter().map(|(key, item)| (Value::text(key), from_toml(item))).collect(),
        ),
    }
}
