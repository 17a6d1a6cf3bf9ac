//! Draws an exercise's cases from a seed, and works out their answers.

use std::collections::HashSet;
use std::ops::Range;

use pegboard_sandbox::{Budget, Case, Sandbox, Value};
use rand::SeedableRng;

use super::cases::arguments;
use super::manifest::{Cases, MANIFEST};
use super::{Exercise, TestSuite};
use crate::builtin::Random;
use crate::fault::Fault;

/// The limit applies separately to all visible groups, all hidden groups, and the probes.
const MAX_CASES: usize = 5000;
/// Probes are the same for every student.
const PROBE_SEED: u64 = 0x7072_6f62_6573;
/// How many cases of each generator become probes where the manifest names none.
const PROBES_PER_GROUP: usize = 30;

impl Exercise {
    /// The cases of the hidden groups or of the visible ones.
    pub(crate) fn draw(
        &self,
        sandbox: &Sandbox,
        hidden: bool,
        seed: u64,
    ) -> Result<TestSuite, Fault> {
        let fixed = &self.fixed_suites[usize::from(hidden)];
        if let Some(suite) = fixed.get() {
            return Ok(suite.clone());
        }
        let (mut groups, mut is_fixed) = (Vec::new(), true);
        // Consecutive groups with the same files form one batch, paired with the exercise that has those files.
        let mut runs: Vec<(&Self, Vec<Case>)> = Vec::new();
        for group in self.test_groups().filter(|group| group.hidden == hidden) {
            is_fixed &= group.generate.is_none();
            let exercise = self.with_files(group.folder());
            let mut cases: Vec<_> = self.written(group).into_iter().flatten().collect();
            cases.append(&mut exercise.generate(sandbox, group.generate.as_deref(), seed)?);
            let start = groups.last().map_or(0, |last: &Range<usize>| last.end);
            groups.push(start..start + cases.len());
            self.require_few(start + cases.len())?;
            match runs.last_mut().filter(|(last, _)| std::ptr::eq(*last, exercise)) {
                Some((_, earlier)) => earlier.append(&mut cases),
                None => runs.push((exercise, cases)),
            }
        }
        let mut suites = runs.into_iter().map(|(exercise, cases)| exercise.suite(sandbox, cases));
        let mut suite = TestSuite { groups, ..suites.next().transpose()?.unwrap_or_default() };
        suites.try_for_each(|more| more.map(|more| suite.append(&more)))?;
        Ok(if is_fixed && !self.reads_date() { fixed.get_or_init(|| suite).clone() } else { suite })
    }

    /// Whether another seed can give other cases, or another game.
    pub(crate) fn is_drawn_by_chance(&self) -> bool {
        self.is_played() || self.test_groups().any(|group| group.generate.is_some())
    }

    /// A suite of the small cases followed by the probes, and the number of small cases.
    pub(crate) fn draw_probes(&self, sandbox: &Sandbox) -> Result<(TestSuite, usize), Fault> {
        let chosen = |plan: &Cases| -> Result<Vec<Case>, Fault> {
            let generated = self.generate(sandbox, plan.generate.as_deref(), PROBE_SEED)?;
            Ok(self.listed(&plan.cases).chain(generated).collect())
        };
        let mut suite = match &self.manifest.feedback.small {
            Some(plan) => self.suite(sandbox, chosen(plan)?)?,
            None => TestSuite { groups: Vec::new(), ..self.draw(sandbox, false, PROBE_SEED)? },
        };
        let (small, mut cases) = (suite.cases.len(), Vec::new());
        if let Some(plan) = &self.manifest.feedback.probes {
            cases.extend(chosen(plan)?);
        } else {
            for group in self.test_groups().filter(|group| group.folder().is_none()) {
                let drawn = self.generate(sandbox, group.generate.as_deref(), PROBE_SEED)?;
                cases.extend(drawn.into_iter().take(PROBES_PER_GROUP));
            }
        }
        self.require_few(small + cases.len())?;
        suite.append(&self.suite(sandbox, cases)?);
        Ok((suite, small))
    }

    /// The case that stands for each size on the work curve.
    pub(crate) fn sized_cases(&self, sandbox: &Sandbox, sizes: &[u32]) -> Result<Vec<Case>, Fault> {
        match (&self.cases, self.builtin()) {
            (Some(script), builtin) if builtin.is_none() || script.defines("of_size") => {
                let sizes: Vec<_> = sizes.iter().map(|&size| vec![Value::int(size)]).collect();
                let cases = self.call(sandbox, script, "of_size", &sizes, PROBE_SEED)?;
                Ok(cases.into_iter().map(arguments).collect())
            }
            (_, Some(builtin)) => Ok(sizes.iter().map(|&size| (builtin.of_size)(size)).collect()),
            (_, None) => Ok(Vec::new()),
        }
    }

    /// Whether a built-in reference, or `allowed` in `cases.py`, says which inputs are valid.
    pub(crate) fn knows_allowed(&self) -> bool {
        self.builtin().is_some() || self.cases.as_ref().is_some_and(|it| it.defines("allowed"))
    }

    /// Keeps the valid inputs. If the author has not said which those are, it keeps those like the author's own.
    pub(crate) fn keep_allowed(
        &self,
        sandbox: &Sandbox,
        cases: &mut Vec<Case>,
        is_like_the_authors: impl Fn(&Case) -> bool,
    ) -> Result<(), Fault> {
        if let Some(builtin) = self.builtin() {
            cases.retain(|case| (builtin.answer)(case).is_some());
        }
        match &self.cases {
            Some(script) if script.defines("allowed") => {
                let mut allowed = self.call(sandbox, script, "allowed", cases, 0)?.into_iter();
                cases.retain(|_| allowed.next() == Some(Value::Bool(true)));
            }
            _ if self.builtin().is_none() => cases.retain(is_like_the_authors),
            _ => {}
        }
        Ok(())
    }

    /// Whether a case must never be shown with its answer: it is listed as hidden and not as an example (so every
    /// student gets it), or it uses a hidden group's files.
    pub(crate) fn is_secret(&self, case: &Case) -> bool {
        if !self.has_visible_files() {
            return true;
        }
        // With no input there is nothing to hide, and a game or a drawing has no answer that could be copied.
        if case.is_empty() && (self.is_played() || self.draws()) {
            return false;
        }
        // Cases are compared as they would be shown: to a program, 5 and "5" are one input.
        let calls = |hidden: bool| -> HashSet<String> {
            let groups = self.test_groups().filter(|group| group.folder() == self.data_folder());
            let cases = groups.filter(|it| it.hidden == hidden).flat_map(|it| self.written(it));
            cases.flatten().map(|case| self.describe(&case)).collect()
        };
        let secrets = self.secrets.get_or_init(|| &calls(true) - &calls(false));
        !secrets.is_empty() && secrets.contains(&self.describe(case))
    }

    fn require_few(&self, cases: usize) -> Result<(), Fault> {
        let message = || format!("has {cases} cases; the limit is {MAX_CASES}");
        if cases > MAX_CASES { Err(self.fault(MANIFEST, None, message())) } else { Ok(()) }
    }

    /// Pairs the cases with the reference's answers.
    pub(crate) fn suite(&self, sandbox: &Sandbox, cases: Vec<Case>) -> Result<TestSuite, Fault> {
        self.require_few(cases.len())?;
        let (answers, scripts) = self.expected_within(Budget::RUN, sandbox, &cases, 0)?;
        let expected = answers.into_iter().collect::<Result<_, _>>()?;
        let folders = vec![self.data_folder.clone(); cases.len()];
        Ok(TestSuite { cases, expected, folders, scripts, groups: Vec::new() })
    }

    /// Pairs the cases with the reference's answers, and leaves out those that it cannot answer.
    pub(crate) fn suite_of_answered(
        &self,
        sandbox: &Sandbox,
        cases: Vec<Case>,
    ) -> Result<TestSuite, Fault> {
        let answered = self.expected_within(Budget::RUN, sandbox, &cases, 0)?;
        Ok(TestSuite::of_answered(cases, answered))
    }

    fn generate(
        &self,
        sandbox: &Sandbox,
        name: Option<&str>,
        seed: u64,
    ) -> Result<Vec<Case>, Fault> {
        let Some(name) = name else { return Ok(Vec::new()) };
        // Each generator has a stream of its own, so that adding a group changes no other.
        if let Some(draw) = self.builtin().and_then(|it| it.generator(name)) {
            return Ok(draw(&mut Random::from_seed(key(seed, name))));
        }
        let script = self.cases.as_ref().expect("a generator's name is checked on reading");
        let seed = seed_for(seed, name);
        let cases: Vec<_> = match self.call(sandbox, script, name, &[Case::new()], seed)?.pop() {
            Some(Value::List(cases)) if cases.iter().all(Value::is_plain) => {
                cases.into_iter().map(|case| self.case(arguments(case))).collect()
            }
            _ => Vec::new(),
        };
        if cases.is_empty() || !cases.iter().all(|case| self.fits(case)) {
            let each = match self.has_scripts() {
                true => "scripts, each a string",
                false => "cases made of plain values",
            };
            let message = format!("{name}() must return a list of {each}");
            return Err(self.fault(script.name, None, message));
        }
        Ok(cases)
    }
}

/// A seed of its own for each name.
pub(crate) fn seed_for(seed: u64, name: &str) -> u64 {
    u64::from_le_bytes(key(seed, name).as_chunks().0[0])
}

fn key(seed: u64, name: &str) -> [u8; 32] {
    blake3::Hasher::new().update(&seed.to_le_bytes()).update(name.as_bytes()).finalize().into()
}
