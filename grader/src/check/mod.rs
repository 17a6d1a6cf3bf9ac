//! Tests an exercise with its own starter, solutions and mistakes.

mod expected;
mod fairness;
mod warnings;

use std::collections::HashMap;
use std::mem;
use std::ops::ControlFlow;

use pegboard_sandbox::{LOAD_FUEL, Mode};

pub use self::expected::Expected;
use crate::exercise::{Drawn, Exercise, Judge, MANIFEST, REFERENCE, Sample};
use crate::fault::{Fault, Problem};
use crate::feedback::mistakes;
use crate::gaps::{Gap, GapSearch};
use crate::grader::Grader;
use crate::grading::{Runner, TestRun};
use crate::report::{Growth, Report, Verdict};
use crate::submission::{Language, Submission};

const SEEDS: [u64; 3] = [0, 1, 2];
/// A solution must stay this many times below each fuel limit, so that no verdict is a close call.
const HEADROOM: u64 = 10;
/// How many variants are drawn, and how many different ones are checked where that means running tests.
const VARIANTS: usize = 200;
const VARIANTS_OF_CODE: usize = 25;

/// The id of each variant that has been checked, and its right answer if it is a question.
type Tried = HashMap<Drawn, (String, Option<String>)>;

/// One thing that was checked. It passed if it has no problems.
#[derive(Clone, Debug)]
pub struct Finding {
    pub name: String,
    pub problems: Vec<Problem>,
}

impl Grader {
    /// Makes sure, quickly, that an exercise can draw its cases and answer them.
    pub fn try_out(&self, exercise: &Exercise) -> Result<(), Fault> {
        let variant = self.variant(exercise, 0, &Drawn::default())?;
        let exercise = variant.as_deref().unwrap_or(exercise);
        if !exercise.tests_python() {
            return self.present(exercise, 0).and_then(|_| self.work_out(exercise));
        }
        exercise.with_each_folder().try_for_each(|it| it.try_given(&self.sandbox))?;
        for hidden in [false, true] {
            let suite = exercise.draw(&self.sandbox, hidden, 0)?;
            // The player has to get through a game with the reference.
            if let (Some(source), Some(case)) = (exercise.reference_source(), suite.cases.first())
                && exercise.is_played()
            {
                let exercise = exercise.with_files(suite.folder(0));
                exercise.play(&self.sandbox, &exercise.job(source, &[]), case).map(drop)?;
            }
        }
        exercise.draw_probes(&self.sandbox)?;
        exercise.run_checker(&self.sandbox, &[])?;
        Ok(())
    }
}

/// The results of `pegboard check` for an exercise, computed in short steps so that other work can run in between.
pub struct Review {
    pub findings: Vec<Finding>,
    pub warnings: Vec<Problem>,
    /// Searched for only if no finding has a problem.
    pub gaps: Vec<Gap>,
    seeks_gaps: bool,
    stage: Stage,
}

enum Stage {
    Whole,
    Sample(usize),
    /// The next seed, and the variants that have been tried.
    Variant(u64, Tried),
    Warnings,
    Gaps(Box<GapSearch>),
    Done,
}

impl Review {
    pub fn new(seeks_gaps: bool) -> Self {
        let (findings, warnings, gaps) = Default::default();
        Self { findings, warnings, gaps, seeks_gaps, stage: Stage::Whole }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    fn has_passed(&self) -> bool {
        self.findings.iter().all(|it| it.problems.is_empty())
    }

    /// Runs the next step. Pass the same exercise on every call.
    pub fn step(&mut self, grader: &Grader, template: &Exercise) -> Result<(), Fault> {
        let first = match grader.variant(template, 0, &Drawn::default()) {
            Ok(first) => first,
            Err(fault) => {
                self.stage = Stage::Done;
                return finding(MANIFEST, Err(fault)).map(|it| self.findings.push(it));
            }
        };
        let exercise = first.as_deref().unwrap_or(template);
        let test = SelfTest { grader, exercise };
        self.stage = match mem::replace(&mut self.stage, Stage::Done) {
            Stage::Whole => {
                let tried = grader.try_out(exercise);
                let next = if tried.is_ok() { Stage::Sample(0) } else { Stage::Done };
                self.findings.push(finding(MANIFEST, tried.and_then(|()| test.whole_exercise()))?);
                next
            }
            Stage::Sample(index) => match test.nth_sample(index) {
                Some(sample) => {
                    self.findings.push(finding(&sample.path, test.sample(&sample))?);
                    Stage::Sample(index + 1)
                }
                None if template.has_values() && self.has_passed() => {
                    Stage::Variant(0, Tried::new())
                }
                None => Stage::Warnings,
            },
            Stage::Variant(seed, mut tried) => {
                let outcome = check_variant(grader, template, seed, &mut tried);
                let most = if exercise.tests_python() { VARIANTS_OF_CODE } else { VARIANTS };
                if outcome.is_ok() && seed + 1 < VARIANTS as u64 && tried.len() < most {
                    Stage::Variant(seed + 1, tried)
                } else {
                    self.findings.push(finding("values", outcome)?);
                    Stage::Warnings
                }
            }
            Stage::Warnings => {
                self.warnings = grader.warnings(exercise)?;
                match self.seeks_gaps && self.has_passed() && exercise.tests_python() {
                    true => Stage::Gaps(GapSearch::new(&grader.sandbox).into()),
                    false => Stage::Done,
                }
            }
            Stage::Gaps(mut search) => match search.step(exercise, &mut self.gaps) {
                Ok(ControlFlow::Continue(())) => Stage::Gaps(search),
                // An author's `allowed` or checker may not cope with a made-up input.
                Ok(ControlFlow::Break(())) | Err(Fault::Exercise(_)) => Stage::Done,
                Err(fault) => return Err(fault),
            },
            Stage::Done => Stage::Done,
        };
        Ok(())
    }
}

/// Checks the variant of a seed, unless it is among those that were `tried`.
fn check_variant(
    grader: &Grader,
    template: &Exercise,
    seed: u64,
    tried: &mut Tried,
) -> Result<(), Fault> {
    let variant = template.variant(&grader.sandbox, seed, &Drawn::default())?;
    let Some(exercise) = variant.as_deref().filter(|it| !tried.contains_key(&it.values().drawn))
    else {
        return Ok(());
    };
    let test = SelfTest { grader, exercise };
    let samples =
        || (0..).map_while(|index| test.nth_sample(index)).try_for_each(|it| test.sample(&it));
    let outcome =
        grader.try_out(exercise).and_then(|()| test.whole_exercise()).and_then(|()| samples());
    outcome.map_err(|fault| exercise.with_values(fault))?;
    let answer = if exercise.kind().is_question() { grader.right_answer(exercise)? } else { None };
    let id = exercise.variant_id();
    if tried.values().any(|other| other.0 == id && other.1 != answer) {
        let message = "has an answer that depends on a value which students never see; put its {{name}} in the task";
        return Err(exercise.fault("statement.md", None, message));
    }
    tried.insert(exercise.values().drawn.clone(), (id, answer));
    Ok(())
}

/// A fault in the exercise becomes a problem in the finding. Any other fault ends the check.
fn finding(name: &str, result: Result<(), Fault>) -> Result<Finding, Fault> {
    let problems = match result {
        Ok(()) => Vec::new(),
        Err(Fault::Exercise(problem)) => vec![problem],
        Err(fault) => return Err(fault),
    };
    Ok(Finding { name: name.into(), problems })
}

/// The line to look at and what is wrong, if a sample's report is not what it should be.
type Mismatch = Option<(Option<u32>, String)>;

struct SelfTest<'a> {
    grader: &'a Grader,
    exercise: &'a Exercise,
}

impl SelfTest<'_> {
    /// The starter, a solution or a mistake, in that order. `None` past the last.
    fn nth_sample(&self, index: usize) -> Option<Sample> {
        let exercise = self.exercise;
        let reference = exercise.reference_sample().filter(|_| exercise.solutions().is_empty());
        let solutions = exercise.solutions().iter().chain(&reference);
        let can_be_sent = !matches!(exercise.language(), Language::Parsons | Language::Blanks);
        let has_samples = matches!(exercise.judge(), Judge::Tests | Judge::Sql(_));
        can_be_sent
            .then_some(&exercise.starter)
            .into_iter()
            .chain(solutions)
            .chain(exercise.mistakes())
            .nth(index)
            .filter(|_| has_samples)
            .cloned()
    }

    fn whole_exercise(&self) -> Result<(), Fault> {
        let Self { grader, exercise } = *self;
        match exercise.judge() {
            Judge::Tests => {}
            Judge::Question(question) => {
                return question
                    .program()
                    .map_or(Ok(()), |it| it.require_certain(&grader.sandbox, exercise));
            }
            Judge::Sql(sql) => return sql.require_fair(&grader.sandbox, exercise),
            Judge::Teacher => return Ok(()),
        }
        fairness::check(&grader.sandbox.at_one_time(), exercise)?;
        if exercise.solutions().is_empty() && exercise.reference_source().is_none() {
            let message = "is empty; add a right answer, to show that the tests can be passed";
            return Err(exercise.fault("solutions", None, message));
        }
        if let Some((plan, solution)) = exercise.curve()
            && let Some(curve) = grader.curve(exercise, &solution.source)?
            && curve.growth != Growth::Gentle
        {
            let message = "the curve's solution does not get through every size";
            return Err(Fault::Exercise(exercise.manifest_problem(plan, message)));
        }
        Ok(())
    }

    /// Grades a sample on each seed, and fails at the first report that is not what it should be.
    fn sample(&self, sample: &Sample) -> Result<(), Fault> {
        let Self { grader, exercise } = *self;
        // The reference is Python even where students use blocks.
        let language =
            if sample.path == REFERENCE { Language::Python } else { exercise.language() };
        // Without chance, every seed gives the same grading.
        let has_chance = exercise.is_drawn_by_chance() || sample.source.contains("random");
        for seed in SEEDS.into_iter().take(if has_chance { SEEDS.len() } else { 1 }) {
            let (grading, runs) = match exercise.tests_python() {
                true => grader.grade_with_runs(exercise, language, &sample.source, seed)?,
                false => (grader.grade(exercise, &sample.source, seed)?, Vec::new()),
            };
            let mismatch = if *sample == exercise.starter {
                starter(exercise, &grading.report)
            } else if exercise.mistakes().contains(sample) {
                self.mistake(sample, &grading.report)?
            } else {
                self.solution(&grading.report, &runs)
            };
            if let Some((line, message)) = mismatch {
                let message =
                    if seed == SEEDS[0] { message } else { format!("{message} (seed {seed})") };
                return Err(exercise.fault(&sample.path, line, message));
            }
        }
        Ok(())
    }

    fn solution(&self, report: &Report, runs: &[TestRun]) -> Mismatch {
        if report.verdict != Verdict::Passed {
            return unexpected_verdict("a solution must pass", report);
        }
        runs.iter().find_map(|run| self.too_much_fuel(run))
    }

    fn too_much_fuel(&self, run: &TestRun) -> Mismatch {
        let budget = self.exercise.budget;
        let fuel = || run.results.iter().map(|result| result.call.fuel);
        let uses = [
            (run.load_fuel, LOAD_FUEL, "to load", "do less at the top level"),
            (fuel().max()?, budget.call, "on one case", "raise call under [limits]"),
            (fuel().sum(), budget.total, "in all", "raise total under [limits]"),
        ];
        let (used, limit, what, fix) =
            uses.into_iter().find(|(used, limit, ..)| used * HEADROOM > *limit)?;
        let [used, limit] = [used, limit].map(|fuel| fuel as f64 / 1e6);
        let message = format!(
            "uses {used:.1} million fuel {what}, over a tenth of the {limit} million allowed; {fix}"
        );
        Some((None, message))
    }

    fn mistake(&self, sample: &Sample, report: &Report) -> Result<Mismatch, Fault> {
        if let Some(declared) = self.exercise.declared_mistake(&sample.name)
            && declared.verdict != report.verdict
        {
            let rule = format!("this mistake is declared as {}", declared.verdict.as_str());
            return Ok(unexpected_verdict(&rule, report));
        }
        match &report.mistake {
            Some(found) if found.name == sample.name => Ok(None),
            Some(found) => Ok(Some((None, format!("is taken for the mistake {}", found.name)))),
            None if self.exercise.tests_python() => self.why_not_recognised(sample),
            None => {
                Ok(Some((None, "has to give a wrong result that no other mistake gives".into())))
            }
        }
    }

    fn why_not_recognised(&self, sample: &Sample) -> Result<Mismatch, Fault> {
        let (sandbox, exercise) = (&self.grader.sandbox, self.exercise);
        let Ok(submission) = &Submission::new(exercise.language(), &sample.source)? else {
            return Ok(None);
        };
        let probes = &mistakes::probes(sandbox, exercise)?;
        let run = Runner::new(sandbox, exercise, submission, 0).run(&probes.suite, Mode::Hidden)?;
        let alike = mistakes::matching(exercise, probes, &run);
        let message = match alike.into_iter().find(|&name| name != sample.name) {
            Some(other) => format!("behaves just like {other}; add a probe that tells them apart"),
            None => "is not recognised; add a case that it fails to probes under [feedback]".into(),
        };
        Ok(Some((None, message)))
    }
}

/// Where each case earns a share, even `return 0` may pass one. That is only a warning.
fn starter(exercise: &Exercise, report: &Report) -> Mismatch {
    if exercise.gives_part_marks() && report.score < 1.0 {
        return None;
    }
    let message = format!("the starter must score 0, but scores {:.2}", report.score);
    (report.score > 0.0).then_some((None, message))
}

fn unexpected_verdict(rule: &str, report: &Report) -> Mismatch {
    let (verdict, explanation) = (report.verdict.as_str(), &report.explanation);
    Some((explanation.line, format!("{rule}, but gets {verdict}: {}", explanation.message)))
}
