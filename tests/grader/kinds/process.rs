//! How a program starts and ends, and what it finds around it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use pegboard_grader::{Output, RunEnd};

use crate::*;

const AGE: &str = "print('Invalid age' if int(input()) < 0 else 'Welcome')";

#[test]
fn clearing_the_screen_does_nothing_and_any_other_command_is_refused() {
    let age = exercise("", "[-3, 20]", AGE);
    let with = |line| format!("import os, subprocess\n{line}\n{AGE}");
    for line in [
        "os.system('cls' if os.name == 'nt' else 'clear')",
        "_ = os.system('CLS || clear'); os.system('')",
        "subprocess.run(['clear'], check=True)",
        "subprocess.call('cls', shell=True)",
        "subprocess.Popen(['cmd', '/c', 'cls']).communicate()",
        "print(os.popen('tput clear').read(), subprocess.getoutput('clear'), sep='', end='')",
    ] {
        assert_passes(&age, &with(line));
    }
    for line in
        ["os.system('pause')", "os.system('clear; ls')", "subprocess.run(['echo', 'Welcome'])"]
    {
        assert_eq!(assert_told(&age, &with(line), "another program").explanation.line, Some(2));
    }
}

#[test]
fn every_way_of_exiting_ends_a_program_and_its_message_may_count() {
    let leaving =
        |how| format!("import os, sys\nif int(input()) < 0:\n    {how}\nprint('Welcome')");
    for reference in [AGE, &leaving("exit('Invalid age')")] {
        let age = exercise("", "[-3, 20, -1]", reference);
        for how in [
            "sys.exit('Invalid age')",
            "print('Invalid age'); exit(1)",
            "print('Invalid age'); quit('Bye')",
            "print('Invalid age'); raise SystemExit(2)",
            "print('Invalid age'); os._exit(1)",
        ] {
            assert_passes(&age, &leaving(how));
        }
        assert_fails(&age, &leaving("exit(1)"));
        assert_fails(&age, &leaving("exit('Too young')"));
    }
    let ran = run(None, "exit('Invalid age')", &[], false);
    assert_eq!(
        (ran.end, ran.output),
        (RunEnd::Finished, vec![Output::Text { text: "Invalid age\n".into() }])
    );
}

#[test]
fn a_run_can_reach_the_end_of_its_input() {
    let source = "import sys\nprint(sum(map(int, sys.stdin)))".into();
    let request =
        RunRequest { source, inputs: vec!["3".into(), "4".into()], ..RunRequest::default() };
    assert!(matches!(GRADER.run(None, &request).unwrap().end, RunEnd::NeedsInput { .. }));
    let ended = GRADER.run(None, &RunRequest { input_ended: true, ..request }).unwrap();
    assert_eq!(ended.output.last(), Some(&Output::Text { text: "7\n".into() }));
}

#[test]
fn a_run_has_todays_date_and_the_same_clock_when_it_is_sent_again() {
    let time = |seed, clock| {
        let request = RunRequest {
            source: "import time\nprint(time.time())".into(),
            seed,
            clock,
            ..RunRequest::default()
        };
        let [Output::Text { text }] = &GRADER.run(None, &request).unwrap().output[..] else {
            panic!()
        };
        text.trim().parse::<f64>().unwrap()
    };
    let now = || UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    let (before, shown) = (now(), time(1, None));
    assert!((before - 60.0..now() + 1.0).contains(&shown), "{shown}");
    assert_eq!(time(1, Some(1_900_000_000)), time(1, Some(1_900_000_000)));
    assert_ne!(time(1, Some(1_900_000_000)), time(999, Some(1_900_000_000)));
}

#[test]
fn the_reference_and_the_student_both_have_the_date_of_the_attempt() {
    let reference = "import datetime\ndef f(born): return datetime.date.today().year - born";
    let age = exercise("function = 'f'", "[2000]", reference);
    let mid_year = |year: u64| -> SystemTime {
        UNIX_EPOCH + Duration::from_secs((year - 1970) * 31_556_952 + 15_000_000)
    };
    for year in [2030, 2031, 2030] {
        let report =
            |source: &str| GRADER.at(mid_year(year)).grade(&age, source, 0).unwrap().report;
        assert_eq!(report(reference).examples[0].got, (year - 2000).to_string());
        assert_eq!(report(reference).verdict, Verdict::Passed);
        assert_eq!(
            report("def f(born): return 0").counterexample.unwrap().case.expected,
            (year - 2000).to_string()
        );
    }
}
