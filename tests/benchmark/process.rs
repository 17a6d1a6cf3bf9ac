//! The workloads about the server as a process: raw speed, memory and starting.

use std::process::Command;

use serde_json::json;

use crate::baseline::PYTHON;
use crate::figures::{alternate, median, timed};
use crate::harness::{BINARY, TestApp, run};
use crate::school::{School, press_test, together};
use crate::sources::Kind;

const TOWER: &str = "
def carry(n, start, goal, spare):
    if n > 0:
        carry(n - 1, start, spare, goal)
        goal.append(start.pop())
        carry(n - 1, spare, goal, start)

goal = []
carry(18, list(range(18, 0, -1)), goal, [])
print(len(goal))
";

/// Pure computation, where the sandbox loses.
pub fn tower() {
    let school = School::with(1);
    let version = run(Command::new(PYTHON[0]).arg("--version"), "").stdout;
    alternate(
        "ms",
        &format!("native {}", version.trim()),
        || {
            let (took, reply) =
                timed(|| school.students[0].post("/api/v1/runs", json!({"source": TOWER})));
            assert_eq!(reply.json()["output"][0]["text"], "18\n");
            took
        },
        || {
            let (took, outcome) = timed(|| run(Command::new(PYTHON[0]).args(&PYTHON[1..]), TOWER));
            assert_eq!(outcome.stdout, "18\n");
            took
        },
    );
}

/// A figure from Linux's `/proc/PID/status`, in megabytes.
pub fn megabytes(app: &TestApp, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", app.server().id())).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// One in a hundred attempts is of the mix, and the rest are right.
pub fn memory() {
    let school = School::of(BINARY.into(), 20, &["--workers", "2"]);
    print!("  MB resident after each 10,000 attempts:");
    for _ in 0..10 {
        together(&school.students, |student| {
            for turn in 0..500 {
                press_test(
                    student,
                    if turn % 100 == 0 {
                        Kind::in_the_mix(rand::random_range(0..12))
                    } else {
                        Kind::Right
                    },
                );
            }
        });
        print!(" {:.0}", megabytes(&school.app, "VmRSS"));
    }
    println!("\n  peak {:.0} MB", megabytes(&school.app, "VmHWM"));
    assert_eq!(school.app.count("SELECT COUNT(*) FROM attempts WHERE status = 'graded'"), 100_000);
}

pub fn start() {
    let app = TestApp::start();
    let restart = |_| {
        app.server().kill();
        timed(|| {
            app.restart();
            app.nobody().get("/healthz").expect(200);
        })
    };
    let times: Vec<_> = (0..7).map(restart).map(|(took, ())| took).collect();
    println!("  healthy after {:.0} ms, with a warm compile cache", median(&times));
}
