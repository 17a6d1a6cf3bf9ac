//! How Pegboard's verdicts agree with a course's own, on its students' programs.

use std::path::Path;

use pegboard_grader::{Grader, Verdict};

use crate::assignments;
use crate::figures::{spread, timed};

pub fn report(folder: &Path) {
    let grader = Grader::new(1).unwrap();
    for (name, assignment) in assignments::read(folder) {
        let exercise = assignment.exercise();
        println!("{name}");
        for (label, sources) in [("correct", &assignment.correct), ("wrong", &assignment.wrong)] {
            let (mut times, mut exceptions) = (Vec::new(), Vec::new());
            for (index, source) in sources.iter().enumerate() {
                let (took, report) = timed(|| grader.grade(&exercise, source, 0).unwrap().report);
                times.push(took);
                if (report.verdict == Verdict::Passed) != (label == "correct") {
                    exceptions.push(format!("{label}[{index}]: {}", report.explanation.message));
                }
            }
            let agreeing = sources.len() - exceptions.len();
            println!("  {label}: {agreeing} of {} agree; {}", sources.len(), spread(&times));
            exceptions.iter().for_each(|exception| println!("    {exception}"));
        }
    }
}
