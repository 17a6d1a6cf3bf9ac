//! Tests an exercise with its own starter, solutions and mistakes.

use super::parse::MANIFEST;
use super::{Exercise, Finding, Problem, Sample};
use crate::feedback::curve;
use crate::feedback::probes::Probes;
use crate::grading::{Candidate, Paper, grade_with_papers};
use crate::sandbox::limits::LOAD_FUEL;
use crate::sandbox::{Audience, Sandbox};
use crate::submission::Submission;
use crate::{Fault, Growth, Report, Verdict};

const SEEDS: [u64; 3] = [0, 1, 2];
/// A solution may use this fraction of each fuel limit, so that no verdict is a close call.
const HEADROOM: u64 = 10;

/// What is wrong with a sample's result, and the line to look at.
type Complaint = Option<(Option<u32>, String)>;

pub(crate) fn try_out(sandbox: &Sandbox, exercise: &Exercise) -> Result<(), Fault> {
    exercise.draw(sandbox, false, 0)?;
    exercise.draw(sandbox, true, 0)?;
    exercise.draw_probes(sandbox)?;
    exercise.ask_checker(sandbox, [].into_iter())?;
    Ok(())
}

pub(crate) fn check(sandbox: &Sandbox, exercise: &Exercise) -> Result<Vec<Finding>, Fault> {
    let finding = |name: &str, result| {
        let problems = match result {
            Ok(problem) => Vec::from_iter(problem),
            Err(Fault::Exercise(problem)) => vec![problem],
            Err(fault) => return Err(fault),
        };
        Ok(Finding { name: name.into(), problems })
    };
    let checker = Checker { sandbox, exercise };
    let mut findings = vec![finding(MANIFEST, try_out(sandbox, exercise).map(|()| None))?];
    if !findings[0].problems.is_empty() {
        return Ok(findings);
    }
    findings[0] = finding(MANIFEST, checker.whole())?;

    let starter = &exercise.starter;
    let scores_nothing = checker.sample(starter, |report, _| {
        let message = format!("the starter must score 0, but scores {:.2}", report.score);
        Ok((report.score > 0.0).then_some((None, message)))
    });
    findings.push(finding(&starter.path, scores_nothing)?);
    for sample in &exercise.solutions {
        let passes = checker.sample(sample, |report, papers| Ok(checker.solution(report, papers)));
        findings.push(finding(&sample.path, passes)?);
    }
    for sample in &exercise.mistakes {
        let fails = checker.sample(sample, |report, _| checker.mistake(sample, report));
        findings.push(finding(&sample.path, fails)?);
    }
    Ok(findings)
}

struct Checker<'a> {
    sandbox: &'a Sandbox,
    exercise: &'a Exercise,
}

impl Checker<'_> {
    /// What concerns the exercise as a whole.
    fn whole(&self) -> Result<Option<Problem>, Fault> {
        let Self { sandbox, exercise } = *self;
        if exercise.solutions.is_empty() {
            let message = "is empty; add a right answer, to show that the tests can be passed";
            return Ok(Some(exercise.problem("solutions", None, message)));
        }
        let Some(plan) = &exercise.manifest.curve else { return Ok(None) };
        let good = exercise.solutions.iter().find(|sample| sample.name == plan.get_ref().solution);
        let drawn = curve::measure(sandbox, exercise, good.map_or("", |sample| &sample.source))?;
        let falls_short = drawn.is_some_and(|curve| curve.growth != Growth::Gentle);
        let message = "the curve's solution does not get through every size";
        Ok(falls_short.then(|| exercise.manifest_problem(plan.span().start, message)))
    }

    /// Grades a sample on each seed, up to the first complaint.
    fn sample(
        &self,
        sample: &Sample,
        complain: impl Fn(&Report, &[Paper; 2]) -> Result<Complaint, Fault>,
    ) -> Result<Option<Problem>, Fault> {
        for seed in SEEDS {
            let (grading, papers) =
                grade_with_papers(self.sandbox, self.exercise, &sample.source, seed)?;
            if let Some((line, message)) = complain(&grading.report, &papers)? {
                let on_seed =
                    if seed == SEEDS[0] { String::new() } else { format!(" (seed {seed})") };
                return Ok(Some(self.exercise.problem(&sample.path, line, message + &on_seed)));
            }
        }
        Ok(None)
    }

    fn solution(&self, report: &Report, papers: &[Paper; 2]) -> Complaint {
        if report.verdict != Verdict::Passed {
            return unexpected("a solution must pass", report);
        }
        let budget = self.exercise.budget;
        papers.iter().find_map(|paper| {
            let fuel = || paper.trials().iter().map(|trial| trial.call.fuel);
            let uses = [
                (paper.sitting.as_ref()?.load_fuel, LOAD_FUEL, "to load", "do less at the top level"),
                (fuel().max()?, budget.call, "on one case", "raise call under [limits]"),
                (fuel().sum(), budget.total, "in all", "raise total under [limits]"),
            ];
            let (used, limit, what, fix) = uses.into_iter().find(|(used, limit, ..)| used * HEADROOM > *limit)?;
            let [used, limit] = [used, limit].map(|fuel| fuel as f64 / 1e6);
            let message = format!(
                "uses {used:.1} million fuel {what}, over a tenth of the {limit} million allowed; {fix}"
            );
            Some((None, message))
        })
    }

    fn mistake(&self, sample: &Sample, report: &Report) -> Result<Complaint, Fault> {
        let Self { sandbox, exercise } = *self;
        let mut declared = exercise.manifest.mistakes.iter().map(|mistake| mistake.get_ref());
        let declared =
            declared.find(|mistake| mistake.name == sample.name).map(|mistake| mistake.verdict);
        if let Some(declared) = declared.filter(|&declared| declared != report.verdict) {
            return Ok(unexpected(
                &format!("this mistake is declared as {}", declared.as_str()),
                report,
            ));
        }
        let (None, Ok(submission)) =
            (&report.mistake, Submission::new(exercise.language(), &sample.source)?)
        else {
            let other = report.mistake.as_ref().filter(|found| found.name != sample.name);
            return Ok(
                other.map(|found| (None, format!("is taken for the mistake {}", found.name)))
            );
        };
        let probes = Probes::of(sandbox, exercise)?;
        let candidate = Candidate { sandbox, exercise, submission: &submission, seed: 0 };
        let mut alike = probes.matches(exercise, &candidate.sit(&probes.sheet, Audience::Hidden)?);
        alike.retain(|&name| name != sample.name);
        let message = match alike.first() {
            Some(other) => format!("behaves just like {other}; add a probe that tells them apart"),
            None => "is not recognised; add a case that it fails to probes under [feedback]".into(),
        };
        Ok(Some((None, message)))
    }
}

fn unexpected(rule: &str, report: &Report) -> Complaint {
    let (verdict, explanation) = (report.verdict.as_str(), &report.explanation);
    Some((explanation.line, format!("{rule}, but gets {verdict}: {}", explanation.message)))
}
