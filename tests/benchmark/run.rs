//! The benchmark of `docs/reference/performance.md`: `cargo bench [-- WORKLOAD...]`, or
//! `cargo bench -- agreement|feedback FOLDER`.
//!
//! It drives the real binary over HTTP. `PEGBOARD_TEST_POSTGRES=postgres://…` puts it on Postgres.
//! `PEGBOARD_EARLIER=BINARY` has `throughput` and `mix` compare it with another release.

mod agreement;
mod assignments;
mod backups;
mod baseline;
mod broken;
mod catalogue;
mod classroom;
mod course;
mod dates;
mod exams;
mod feedback;
mod figures;
mod grading;
#[path = "../integration/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;
mod keeping;
mod lesson;
mod marking;
mod process;
mod questions;
mod school;
mod scripts;
mod sources;

const WORKLOADS: [(&str, fn()); 22] = [
    ("throughput", grading::throughput),
    ("latency", grading::latency),
    ("mix", grading::mix),
    ("scripts", scripts::throughput),
    ("questions", questions::latency),
    ("lesson", lesson::typing),
    ("exam", exams::sitting),
    ("marking", marking::by_hand),
    ("hogs", lesson::hogs),
    ("burst", grading::burst),
    ("borderline", grading::borderline),
    ("tower", process::tower),
    ("classroom", classroom::views),
    ("catalogue", catalogue::scale),
    ("course", course::pages),
    ("keeping", keeping::work),
    ("dates", dates::windows),
    ("backups", backups::round_trip),
    ("help", catalogue::help),
    ("slips", feedback::slips),
    ("memory", process::memory),
    ("start", process::start),
];

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    match &chosen[..] {
        [workload, folder] if workload == "agreement" => return agreement::report(folder.as_ref()),
        [workload, folder] if workload == "feedback" => return feedback::report(folder.as_ref()),
        _ => {}
    }
    let names = WORKLOADS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("There is no workload called {unknown}. There are: {}", names.join(", "));
        std::process::exit(2);
    }
    let database = if harness::Database::new().is_postgres() { "Postgres" } else { "SQLite" };
    println!("{} cores, {database}", school::cores());
    for (name, workload) in WORKLOADS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n{name}");
            workload();
        }
    }
}
