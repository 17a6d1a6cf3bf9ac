use serde_json::{Value, json};

use super::{Workdir, assert_holds};
use crate::harness::{RIGHT, WRONG};

#[test]
fn the_status_says_whether_all_passed() {
    let dir = Workdir::new();
    dir.write("right.py", RIGHT).write("wrong.py", WRONG);
    let passed = dir.pegboard(&["grade", "which-disk", "right.py"]).expect(0);
    assert_holds(&passed.stdout, "right.py: passed, 100%");
    let mixed = dir.pegboard(&["grade", "which-disk", "right.py", "wrong.py"]).expect(1);
    assert_holds(&mixed.stdout, "wrong.py: wrong answer, 0%");
}

#[test]
fn a_file_that_cannot_be_graded_gets_one_message_and_the_rest_are_graded() {
    let dir = Workdir::new();
    dir.write("right.py", RIGHT).write("latin.py", b"x = 1\n# gr\xf6\xdfe\n");
    dir.write("long.py", "#".repeat(65_537));
    for (file, words) in [
        ("latin.py", "latin.py is not UTF-8 text (line 2)"),
        ("long.py", "long.py is over 64 KiB"),
        ("absent.py", "cannot read absent.py"),
    ] {
        let outcome =
            dir.pegboard(&["grade", "which-disk", file, "right.py", "--format", "json"]).expect(2);
        assert_holds(&outcome.stderr, words);
        let lines: Vec<Value> = outcome.stdout.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!((&lines[0], &lines[1]["verdict"]), (&Value::Null, &json!("passed")));
    }
}

#[test]
fn a_source_of_exactly_64_kib_is_graded() {
    let padding = "#".repeat(65_536 - RIGHT.len());
    assert_eq!(
        Workdir::new().report("which-disk", &format!("{RIGHT}{padding}"))["verdict"],
        "passed"
    );
}

#[test]
fn an_unknown_slug_gets_the_list_of_known_ones() {
    let outcome =
        Workdir::new().write("a.py", RIGHT).pegboard(&["grade", "wich-disk", "a.py"]).expect(2);
    assert_holds(&outcome.stderr, "no exercise called \"wich-disk\"");
    assert_holds(&outcome.stderr, "which-disk");
}

#[test]
fn a_group_scores_only_when_all_of_it_passes() {
    let source = "def which_disk(m):\n    return (m & -m).bit_length() + (m == 2 ** 64 - 1)";
    let report = Workdir::new().report("which-disk", source);
    let last = report["groups"].as_array().unwrap().last().unwrap();
    assert!(last["passed"].as_u64().unwrap() > 100 && last["passed"] != last["total"]);
    assert_eq!(report["score"], 0.6);
}

#[test]
fn nothing_from_a_hidden_run_is_in_the_report() {
    // It prints all that it has been asked, and fails with the same list.
    let source = "seen = []\ndef which_disk(m):\n    seen.append(m)\n    print(seen)\n    \
                  if m > 10 ** 13:\n        raise ValueError(seen)\n    return (m & -m).bit_length()";
    let report = Workdir::new().report("which-disk", source);
    let shown = report["counterexample"]["args"][0].as_str().unwrap();
    assert_eq!(report["counterexample"]["output"], format!("[{shown}]\n"));
    let text = report.to_string();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| digits.len() > 6);
    assert!(numbers.clone().count() > 0 && numbers.clone().all(|number| number == shown), "{text}");
}

#[test]
fn a_wrong_peg_comes_with_a_tower_and_a_row_of_three_disks() {
    let found =
        &Workdir::new().report("peg-of", "def peg_of(n, k, m):\n    return 'A'")["counterexample"];
    assert_eq!(found["picture"]["data"], json!({"pegs": "C", "disk": 1, "move": null}));
    let cells = found["row"]["cells"].as_array().unwrap();
    let pegs: String =
        cells.iter().map(|cell| cell["expected"].as_str().unwrap().replace('\'', "")).collect();
    assert_eq!(pegs, "ACCBBAAC");
    assert!(cells.iter().all(|cell| cell["got"] == "'A'"));
}

#[test]
fn an_illegal_move_is_shown_on_the_tower_just_before_it() {
    let source = "def moves(n):\n    return [('A', 'C')] if n == 1 else [('A', 'B'), ('A', 'B')]";
    let report = Workdir::new().report("list-the-moves", source);
    assert_holds(
        report["message"].as_str().unwrap(),
        "Move 2 puts disk 2 on top of the smaller disk 1",
    );
    let drawn = json!({"pegs": "BA", "disk": 2, "move": {"from": "A", "to": "B"}});
    assert_eq!(report["counterexample"]["picture"]["data"], drawn);
}

#[test]
fn the_same_seed_gives_the_same_report_even_to_a_program_that_guesses() {
    let dir = Workdir::new();
    dir.write("a.py", "import random, time\ndef which_disk(m):\n    print(time.time_ns() % 10**9)\n    return random.randint(1, 2)");
    let grade = |seed| {
        dir.pegboard(&["grade", "which-disk", "a.py", "--format", "json", "--seed", seed]).stdout
    };
    assert_eq!(grade("7"), grade("7"));
    assert_ne!(grade("7"), grade("8"));
}

#[test]
fn junit_has_a_case_for_each_group_and_no_forbidden_character() {
    let dir = Workdir::new();
    dir.write(
        "a.py",
        "def which_disk(m):\n    print('<\\x00\\x1b[0m&\\ufffe\\uffff')\n    return 1",
    )
    .write("b.py", RIGHT);
    let xml = dir
        .pegboard(&["grade", "which-disk", "a.py", "b.py", "--format", "junit"])
        .expect(1)
        .stdout;
    assert_eq!((xml.matches("<testcase ").count(), xml.matches("<failure ").count()), (8, 4));
    assert_holds(&xml, "&amp;\u{fffd}\u{fffd}");
    assert!(!xml.contains(['\0', '\x1b', '\u{fffe}', '\u{ffff}']));
}

#[test]
fn gradescope_gets_points_that_add_up() {
    let dir = Workdir::new();
    dir.write("a.py", "def which_disk(m):\n    return (m & -m).bit_length() if m < 2 ** 60 else 0");
    let outcome =
        dir.pegboard(&["grade", "which-disk", "a.py", "--format", "gradescope"]).expect(1);
    let results: Value = outcome.stdout.parse().unwrap();
    let sum = |key: &str| -> f64 {
        results["tests"].as_array().unwrap().iter().map(|test| test[key].as_f64().unwrap()).sum()
    };
    assert_eq!(
        (results["score"].as_f64(), sum("score"), sum("max_score")),
        (Some(60.0), 60.0, 100.0)
    );
    assert_eq!(results["output_format"], "text");
}

#[test]
fn a_checker_that_runs_out_of_fuel_gives_no_grade() {
    let dir = Workdir::with_new_exercise();
    let checker = "def check(case, expected, got):\n    while case == (1000,):\n        pass\n    return True";
    dir.write("course/sums/checker.py", checker).write("a.py", "def add_up(n): return 1");
    let grade = |file| {
        let arguments = ["grade", "sums", file, "--exercises", "course", "--format", "gradescope"];
        dir.pegboard(&arguments).expect(2)
    };
    let outcome = grade("a.py");
    assert_holds(&outcome.stderr, "checker.py");
    assert_holds(&outcome.stderr, "ran out of fuel, on check((1000,), 500500, 1)");
    let results: Value = outcome.stdout.parse().unwrap();
    assert_eq!((results.get("score"), results.get("tests")), (None, None));
    assert!(!outcome.stdout.contains("500500"));
    assert_eq!(grade("absent.py").stdout.parse::<Value>().unwrap()["score"], 0);
}

#[test]
fn a_checker_that_raises_at_a_limit_or_on_the_right_answer_gives_no_grade() {
    let dir = Workdir::with_new_exercise();
    for (check, answer, error) in [
        ("bytearray(10**9)", "-1", "MemoryError"),
        ("check(case, expected, got)", "-1", "RecursionError"),
        ("got / (got - expected)", "sum(range(n + 1))", "ZeroDivisionError"),
    ] {
        let checker = format!("def check(case, expected, got):\n    return {check}");
        dir.write("course/sums/checker.py", checker);
        dir.write("a.py", format!("def add_up(n): return {answer}"));
        let outcome = dir.pegboard(&["grade", "sums", "a.py", "--exercises", "course"]).expect(2);
        assert_holds(&outcome.stderr, &format!("checker.py:2: {error}"));
    }
}

#[test]
fn locate_adds_the_line_to_each_format_and_the_fix_only_to_json() {
    let dir = Workdir::new();
    dir.write("right.py", RIGHT).write("wrong.py", WRONG);
    let grade = |more: &[&str]| {
        dir.pegboard(&[&["grade", "which-disk", "wrong.py"], more].concat()).expect(1).stdout
    };
    let json = grade(&["right.py", "--locate", "--format", "json"]);
    let locations: Vec<_> =
        json.lines().map(|line| line.parse::<Value>().unwrap().get("location").cloned()).collect();
    let found = locations[0].as_ref().unwrap();
    assert_eq!((&found["line"], &locations[1]), (&json!(2), &Some(Value::Null)));
    assert_eq!(
        dir.report("which-disk", found["fixed_source"].as_str().unwrap())["verdict"],
        "passed"
    );
    assert!(!grade(&["--format", "json"]).contains("location"));
    for format in ["text", "junit", "gradescope"] {
        let output = grade(&["--locate", "--format", format]);
        assert!(output.contains("Look at line 2.") && !output.contains("bit_length"), "{output}");
    }
}
