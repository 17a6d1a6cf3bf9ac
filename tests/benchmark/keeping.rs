//! What keeping a student's work costs: drafts, and the scratch pad's files.

use serde_json::json;

use crate::figures::report;
use crate::harness::TestApp;

pub fn work() {
    let app = TestApp::with(&["--runs-per-minute", "100000"]);
    let ada = app.teacher().new_class("7B").student("Ada");
    let draft = "/api/v1/exercises/peg-of/draft";
    for bytes in [200, 60_000] {
        let text = |round| json!({"source": format!("# {round} {}", "x".repeat(bytes))});
        report(&format!("saving a draft of {bytes} bytes"), |round| ada.put(draft, text(round)));
        report("  reading it", |_| ada.get(draft));
    }

    let run =
        |path, source: &str, seed: usize| ada.post(path, json!({"source": source, "seed": seed}));
    let (scratch, append) = ("/api/v1/scratch/runs", "print(1, file=open('log', 'a'))");
    report("a run that keeps nothing", |round| run("/api/v1/runs", append, round));
    report("a scratch run with no files", |round| run(scratch, "print(1)", round));
    report("  that adds to a small file", |round| run(scratch, append, round));
    run(scratch, "open('log', 'w').write('x' * (3 << 20))", 0).expect(200);
    report("  beside a file of 3 MiB", |round| run(scratch, "print(1)", round));
    report("  that adds to that file", |round| run(scratch, append, round));
}
