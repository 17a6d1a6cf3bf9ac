//! How true the advice is, how many wrong programs are located and how quickly, and how they fall into groups.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use pegboard_grader::{Grader, Verdict};
use similar::{DiffTag, TextDiff};

use crate::assignments;
use crate::broken::{self, Advice, Broken};
use crate::figures::{median, timed};

const MAX_CHANGED_LINES: usize = 4;
const GROUPS: usize = 5;
const SLIPS_SEED: u64 = 2027;
const SLIPS_OF_EACH_WAY: usize = 12;

fn changed_lines(old: &str, new: &str) -> usize {
    let diff = TextDiff::from_lines(old, new);
    let hunks = diff.ops().iter().filter(|it| it.tag() != DiffTag::Equal);
    hunks.map(|it| it.old_range().len().max(it.new_range().len())).sum()
}

fn print_times(times: &[f64]) {
    let longest = times.iter().copied().fold(0.0, f64::max);
    println!("  a search takes {:.0} ms at the median, and {longest:.0} ms at most", median(times));
}

fn share(count: usize, all: usize) -> String {
    format!("{count} ({:.1}%)", 100.0 * count as f64 / all as f64)
}

pub fn slips() {
    let grader = Grader::new(1).unwrap();
    let all = broken::programs(
        &grader,
        env!("CARGO_MANIFEST_DIR").as_ref(),
        SLIPS_SEED,
        SLIPS_OF_EACH_WAY,
    );
    for (is_logic, title) in [(false, "slips with a cause to name"), (true, "slips of logic")] {
        let programs: Vec<&Broken> = all.iter().filter(|it| it.is_logic == is_logic).collect();
        let ways: HashSet<_> = programs.iter().map(|it| &it.way).collect();
        println!("  {title}: {} programs, broken in {} ways", programs.len(), ways.len());
        let [named, general, untrue] =
            [Advice::TrueCause, Advice::General, Advice::False].map(|advice| {
                share(programs.iter().filter(|it| it.advice == advice).count(), programs.len())
            });
        println!("    true cause: {named}; true but general: {general}; false: {untrue}");

        let (mut times, mut named, mut right, mut unsteady) = (Vec::new(), 0, 0, 0);
        for it in programs.iter().filter(|it| it.report.verdict != Verdict::SyntaxError) {
            let line = |seed| grader.locate(&it.exercise, &it.source, seed).unwrap()?.line;
            let (took, first) = timed(|| line(SLIPS_SEED));
            times.push(took);
            named += usize::from(first.is_some());
            right += usize::from(first.is_some_and(|line| it.lines.contains(&line)));
            unsteady += usize::from(line(SLIPS_SEED + 1) != first);
        }
        println!(
            "    of {} that run, a line is named for {}",
            times.len(),
            share(named, times.len())
        );
        println!(
            "    it is the slip's: {}; it differs on another seed: {unsteady}",
            share(right, named)
        );
        print!("  ");
        print_times(&times);
    }
}

pub fn report(folder: &Path) {
    let (grader, mut all_times) = (Grader::new(1).unwrap(), Vec::new());
    for (name, assignment) in assignments::read(folder) {
        let exercise = assignment.exercise();
        let (mut times, mut located, mut unfounded, mut with_a_line) = (Vec::new(), 0, 0, 0);
        let mut groups = HashMap::<_, usize>::new();
        for source in &assignment.wrong {
            let grading = grader.grade(&exercise, source, 0).unwrap();
            with_a_line += usize::from(grading.report.explanation.line.is_some());
            grading.behaviour.into_iter().for_each(|it| *groups.entry(it).or_default() += 1);

            let (took, location) = timed(|| grader.locate(&exercise, source, 0).unwrap());
            times.push(took);
            let Some(fixed) = location.map(|it| it.fixed_source) else { continue };
            let passes =
                grader.grade(&exercise, &fixed, 1).unwrap().report.verdict == Verdict::Passed;
            let is_small =
                changed_lines(&source.replace("\r\n", "\n"), &fixed) <= MAX_CHANGED_LINES;
            *if passes && is_small { &mut located } else { &mut unfounded } += 1;
        }
        let mut sizes: Vec<_> = groups.into_values().collect();
        sizes.sort_unstable();
        let share = |count| share(count, times.len());
        println!("{name}: {} wrong programs", times.len());
        println!("  the report itself has a line: {}", share(with_a_line));
        println!(
            "  located: {}; with no small passing edit behind it: {unfounded}",
            share(located)
        );
        println!(
            "  in the {GROUPS} largest groups: {}",
            share(sizes.iter().rev().take(GROUPS).sum())
        );
        print_times(&times);
        all_times.extend(times);
    }
    println!("all assignments");
    print_times(&all_times);
}
