//! What a report gives away.

use pegboard_grader::{Exercise, Folder, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::GRADER;

/// No other number of a report looks like an answer.
const REFERENCE: &str = "def f(n):\n    return 7_770_000 + n";
const GENERATORS: &str = "def few(): return [3, 4]\ndef many(): return list(range(12, 0, -2))\n\
                          def allowed(n): return 1 <= n <= 12";

fn exercise(secrets: &[u32], feedback: &str) -> Exercise {
    let secrets: Vec<_> = secrets.iter().map(|secret| [secret]).collect();
    let manifest = format!(
        "format = 1\ntitle = 'F'\nsummary = 'F'\nstars = 1\nfunction = 'f'\ngroups = [\n\
         {{ name = 'Examples', hidden = false, cases = [[1]], generate = 'few' }},\n\
         {{ name = 'Listed', cases = {secrets:?} }}, {{ name = 'Drawn', generate = 'many' }}]\n\
         [feedback]\n{feedback}"
    );
    let files = [
        ("exercise.toml", manifest.as_str()),
        ("statement.md", "F"),
        ("starter.py", "def f(n): pass"),
        ("reference.py", REFERENCE),
        ("cases.py", GENERATORS),
    ];
    let files = files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    Exercise::parse(&Folder { slug: "f".into(), files, ..Folder::default() }).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1883),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_report_holds_the_answer_to_a_case_that_is_listed_as_hidden(
        secrets in prop::collection::vec(2..=12u32, 1..5),
        feedback in prop::sample::select(vec![
            "", "small = { cases = [[2], [5], [7]] }", "probes = { cases = [[9], [5], [11]] }",
        ]),
        when in prop::sample::select(vec!["n == K", "n >= K", "n >= K and len(seen) > 1"]),
        fault in prop::sample::select(vec!["return 0", "raise ValueError(n)"]),
    ) {
        let when = when.replace('K', &secrets[0].to_string());
        let source = format!(
            "seen = []\ndef f(n):\n    seen.append(n)\n    if {when}: {fault}\n    return 7_770_000 + n"
        );
        let report = GRADER.grade(&exercise(&secrets, feedback), &source, 0).unwrap().report;
        prop_assert_ne!(report.verdict, Verdict::Passed);
        let text = serde_json::to_string(&report).unwrap();
        for secret in secrets {
            prop_assert!(!text.contains(&format!("f({secret})")), "{}", text);
            prop_assert!(!text.contains(&(7_770_000 + secret).to_string()), "{}", text);
        }
    }
}
