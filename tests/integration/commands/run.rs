use super::{Workdir, assert_holds};

#[test]
fn a_program_talks_to_the_terminal() {
    let dir = Workdir::new();
    dir.write("a.py", "import sys\nn = int(input('Disks? '))\nprint(2 ** n - 1, __name__, sys.stdin.read())\nexit(0)");
    let outcome = dir.typing(&["run", "a.py"], "64\r\nrest").expect(0);
    assert_eq!(outcome.stdout, "Disks? 18446744073709551615 __main__ rest\n");
}

#[test]
fn a_failing_program_keeps_its_output_and_shows_only_its_own_frames() {
    let dir = Workdir::new();
    dir.write("a.py", "import statistics\nprint('before')\nstatistics.mean([])");
    let outcome = dir.pegboard(&["run", "a.py"]).expect(1);
    assert_eq!(outcome.stdout, "before\n");
    assert_holds(
        &outcome.stderr,
        "line 3, in <module>\n    statistics.mean([])\nstatistics.StatisticsError",
    );
    assert_eq!(outcome.stderr.matches("File ").count(), 1);
}

#[test]
fn each_run_has_new_random_numbers_unless_it_is_given_a_seed() {
    let dir = Workdir::new();
    dir.write("a.py", "import random\nprint(random.random())");
    let run = |flags: &[&str]| dir.pegboard(&[&["run", "a.py"], flags].concat()).expect(0).stdout;
    assert_ne!(run(&[]), run(&[]));
    assert_eq!(run(&["--seed", "1"]), run(&["--seed", "1"]));
}
