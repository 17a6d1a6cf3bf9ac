//! The workloads in which students press Test.

use std::collections::BTreeMap;
use std::sync::Barrier;
use std::time::Duration;

use crate::baseline;
use crate::figures::{alternate, median, spread, timed};
use crate::harness::Student;
use crate::school::{School, cores, press_test, repeat_for, submit, together};
use crate::sources::{Kind, RIGHT};

pub const CLASS: usize = 30;
pub const YEAR_GROUP: usize = 300;
pub const ROUND: Duration = Duration::from_secs(2);

fn cases(school: &School) -> usize {
    submit(&school.students[0], RIGHT).groups.iter().map(|group| group.total).sum()
}

fn beside_the_earlier_release(school: &School, rate: impl Fn(&[Student]) -> f64) {
    if let Some(binary) = std::env::var_os("PEGBOARD_EARLIER") {
        let earlier = School::of(binary.into(), CLASS, &["--workers", &cores().to_string()]);
        let [ours, theirs] = [school, &earlier].map(|it| || rate(&it.students));
        alternate("attempts/s", "the earlier release", ours, theirs);
    }
}

/// A class submits right answers, each student as soon as their last is graded.
pub fn throughput() {
    let school = School::with(CLASS);
    let cases = cases(&school);
    println!("  {cases} cases an attempt, {CLASS} clients");
    let rate = |students: &[Student]| {
        repeat_for(ROUND, students, |student, _| press_test(student, Kind::Right)).0
    };
    alternate(
        "attempts/s",
        "baseline",
        || rate(&school.students),
        // Twice as many as there are cores, so that none idles while a process starts.
        || {
            repeat_for(ROUND, 0..2 * cores(), |_, _| baseline::grade(&Kind::Right.source(), cases))
                .0
        },
    );
    beside_the_earlier_release(&school, rate);
}

pub fn latency() {
    let school = School::with(1);
    let cases = cases(&school);
    let of = |work: &dyn Fn() -> f64| median(&(0..60).map(|_| work()).collect::<Vec<_>>());
    alternate(
        "ms",
        "baseline",
        || of(&|| press_test(&school.students[0], Kind::Right)),
        || of(&|| timed(|| baseline::grade(&Kind::Right.source(), cases)).0),
    );
}

fn of_kind(kind: Kind, times: &[(Kind, f64)]) -> Vec<f64> {
    times.iter().filter(|(other, _)| *other == kind).map(|(_, took)| *took).collect()
}

fn print_by_kind(times: &[(Kind, f64)]) {
    for kind in Kind::ALL {
        println!("    {kind:?}: {}", spread(&of_kind(kind, times)));
    }
}

fn send_mix(students: &[Student], time: Duration) -> (f64, Vec<(Kind, f64)>) {
    repeat_for(time, students.iter().enumerate(), |(number, student), turn| {
        let kind = Kind::in_the_mix(number + turn);
        (kind, press_test(student, kind))
    })
}

pub fn mix() {
    let school = School::with(CLASS);
    press_test(&school.students[0], Kind::Wrong);
    for clients in [1, CLASS] {
        let (rate, times) = send_mix(&school.students[..clients], 5 * ROUND);
        println!("  {clients} at a time: {rate:.0} attempts/s");
        print_by_kind(&times);
    }

    beside_the_earlier_release(&school, |students| send_mix(students, 2 * ROUND).0);

    // With the server kept busy, the wait for the disk is shared and what is left is work.
    let rate =
        |kind| repeat_for(ROUND / 2, &school.students, |student, _| press_test(student, kind)).0;
    println!("  the cost of a wrong answer's full report, against a right answer's:");
    alternate("ms", "a right answer", || 1000.0 / rate(Kind::Wrong), || 1000.0 / rate(Kind::Right));
}

/// A whole year group presses Test in the same instant.
pub fn burst() {
    let school = School::with(YEAR_GROUP);
    press_test(&school.students[0], Kind::Wrong);
    let bell = Barrier::new(YEAR_GROUP);
    let times = together(school.students.iter().enumerate(), |(number, student)| {
        let kind = Kind::in_the_mix(number);
        bell.wait();
        (kind, press_test(student, kind))
    });
    let last = times.iter().map(|(_, took)| *took).fold(0.0, f64::max);
    println!("  {YEAR_GROUP} students, no error, the last answered after {last:.0} ms");
    print_by_kind(&times);
}

/// Two programs, one turn of a loop apart, on either side of the limit on fuel.
pub fn borderline() {
    let school = School::with(CLASS);
    let source = |turns: u32| {
        let dawdle = format!(
            "    if (n, k, m) == (3, 3, 3):\n        for _ in range({turns}): pass\n    way"
        );
        RIGHT.replacen("    way", &dawdle, 1)
    };
    let verdict = |student, turns| submit(student, &source(turns)).verdict;
    let candidates: Vec<u32> = (0..1 << 20).collect();
    let edge =
        candidates.partition_point(|&turns| verdict(&school.students[0], turns) == "passed") as u32;

    for (name, students) in
        [("idle", &school.students[..1]), ("under load", &school.students[..25])]
    {
        for turns in [edge - 1, edge] {
            let repeat = |student| {
                (0..1000 / students.len()).map(|_| verdict(student, turns)).collect::<Vec<_>>()
            };
            let mut counts = BTreeMap::new();
            for verdict in together(students, repeat).into_iter().flatten() {
                *counts.entry(verdict).or_insert(0) += 1;
            }
            println!("  {turns} turns, {name}: {counts:?}");
        }
    }
}
