//! How Pegboard's verdicts agree with a course's own, on its students' programs.

use std::path::Path;

use pegboard_grader::{Grader, Verdict};
use rand::seq::SliceRandom;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use crate::assignments;
use crate::figures::{spread, timed};

pub fn report(folder: &Path) {
    let grader = Grader::new(1).unwrap();
    for (name, assignment) in assignments::read(folder) {
        let exercise = assignment.exercise();
        println!("{name}");
        let mut sets = [("correct", &assignment.correct), ("wrong", &assignment.wrong)]
            .map(|(label, sources)| (label, sources, Vec::new(), Vec::new()));
        // Mixed, because what a grading costs depends a little on those before it.
        let mut order: Vec<_> =
            (0..2).flat_map(|set| (0..sets[set].1.len()).map(move |index| (set, index))).collect();
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        for (set, index) in order {
            let (label, sources, times, exceptions) = &mut sets[set];
            let (took, report) =
                timed(|| grader.grade(&exercise, &sources[index], 0).unwrap().report);
            times.push(took);
            if (report.verdict == Verdict::Passed) != (*label == "correct") {
                exceptions.push(format!("{label}[{index}]: {}", report.explanation.message));
            }
        }
        for (label, sources, times, exceptions) in sets {
            let agreeing = sources.len() - exceptions.len();
            println!("  {label}: {agreeing} of {} agree; {}", sources.len(), spread(&times));
            exceptions.iter().for_each(|exception| println!("    {exception}"));
        }
    }
}
