//! Each limit of the sandbox.

use std::cell::Cell;

use super::*;
use crate::error::Timeout;
use crate::limits::{
    IMPORT_FUEL, LOAD_FUEL, MAX_SOURCE_BYTES, OUTPUT_BYTES, SHOWN_CASE_BYTES, STEPS, SharedBudget,
};

#[test]
fn an_endless_loop_runs_out_of_fuel_and_its_prints_and_line_survive() {
    let call =
        last_call(&function("def f():\n    print('a', end='')\n    while True: pass", ONE_CASE));
    assert_eq!((call.end, call.transcript.text()), (stop(Reason::Fuel, 3), "a".into()));
    assert_eq!(call.fuel, Budget::TEST.call);
}

#[test]
fn the_line_is_known_wherever_in_a_turn_of_the_loop_the_fuel_ends() {
    let bodies = [
        "x += 1",
        "x = [{}, str(x)[:9]]",
        "os.write(1, b'')",
        "os.urandom(9)",
        "random.randint(1, 6)",
    ];
    for body in bodies {
        let source = format!("import os, random\ndef f(x=0):\n    while True:\n        {body}");
        for call in (500_000..).step_by(53).take(100) {
            let budget = Budget { call, ..Budget::TEST };
            let end = last_call(&Job { budget, ..function(&source, ONE_CASE) }).end;
            let in_the_loop = [3, 4].map(|line| stop(Reason::Fuel, line));
            assert!(in_the_loop.contains(&end), "{body} with {call} fuel: {end:?}");
        }
    }
}

#[test]
fn an_endless_top_level_runs_out_of_fuel() {
    let outcome = SANDBOX.run(&function("def f(): pass\nwhile True: pass", ONE_CASE)).unwrap();
    assert_eq!(outcome.load, Load::Stopped(Stop { lines: [2].into(), ..Stop::new(Reason::Fuel) }));
}

#[test]
fn the_longest_source_compiles_without_spending_the_top_level_s_fuel() {
    let source = "x=1\n".repeat(MAX_SOURCE_BYTES / 4 - 2) + "f=int\n";
    let outcome = SANDBOX.run(&function(&source, ONE_CASE)).unwrap();
    assert_eq!(outcome.load, Load::Ready(None));
    assert!(outcome.load_fuel < LOAD_FUEL / 10);
}

#[test]
fn each_case_has_its_own_fuel_until_the_total_is_spent() {
    let cases = vec![Vec::new(); 100];
    let budget = Budget { call: 2_000_000, total: 10_000_000 };
    let job = Job { budget, ..function("def f():\n    for _ in range(2000): pass", &cases) };
    let calls = SANDBOX.run(&job).unwrap().calls;
    assert!((5..100).contains(&calls.len()), "{}", calls.len());
    assert_eq!(calls.last().unwrap().end, stop(Reason::TotalFuel, 2));
}

#[test]
fn the_same_job_burns_the_same_fuel_on_any_thread() {
    let job = function(
        "import random\ndef f():\n    return len({random.random() for _ in range(999)})",
        ONE_CASE,
    );
    let fuel = last_call(&job).fuel;
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| assert_eq!(last_call(&job).fuel, fuel));
        }
    });
}

#[test]
fn posing_as_the_harness_earns_no_answer() {
    let source = "import marshal, os\ndef f():\n    os.write(1000, marshal.dumps(('failing',), 2))\n    return 1";
    assert!(matches!(
        last_call(&function(source, ONE_CASE)).end,
        End::Stopped(Stop { reason: Reason::Crash, .. })
    ));
}

#[test]
fn posing_as_an_import_earns_no_more_than_imports_may_use() {
    let source = "import marshal, os\ndef f():\n    while True:\n        \
                  os.write(1000, marshal.dumps(('importing',), 2))\n        sum(range(10 ** 4))\n        \
                  os.write(1000, marshal.dumps(('imported',), 2))\n        print(end='.')";
    let call = last_call(&function(source, ONE_CASE));
    assert!(matches!(call.end, End::Stopped(Stop { reason: Reason::Fuel, .. })), "{:?}", call.end);
    let each = last_call(&function("f = lambda: sum(range(10 ** 4))", ONE_CASE)).fuel;
    let used = call.transcript.text().len() as u64 * each;
    assert!(used.abs_diff(IMPORT_FUEL + Budget::TEST.call) < IMPORT_FUEL / 20, "{used}");
}

#[test]
fn isolated_cases_share_the_total_and_nothing_else() {
    let source = "seen = []\ndef f():\n    seen.append(1)\n    for _ in range(2000): pass\n    return len(seen)";
    let (cases, budget) = (vec![Vec::new(); 100], Budget { call: 2_000_000, total: 10_000_000 });
    let job = Job { budget, isolated: true, ..function(source, &cases) };
    let mut calls = SANDBOX.run(&job).unwrap().calls;
    assert_eq!(calls.pop().unwrap().end, stop(Reason::TotalFuel, 4));
    assert!(calls.len() > 4 && calls.iter().all(|call| call.end == End::Returned(Value::int(1))));
}

#[test]
fn memory_ends_at_128_mib() {
    assert_eq!(printed("print(len(bytes(90 << 20)) >> 20)"), "90");
    assert_eq!(raised("bytes(128 << 20)"), "MemoryError");
}

#[test]
fn a_long_linked_list_is_freed_even_from_a_thread_with_a_small_stack() {
    let source = "class Node:\n    def __init__(self, rest): self.rest = rest\n\
                  head = None\nfor _ in range(100_000): head = Node(head)\ndel head\nprint('freed')";
    LazyLock::force(&SANDBOX);
    let small = std::thread::Builder::new().stack_size(256 << 10).spawn(|| printed(source));
    assert_eq!(small.unwrap().join().unwrap(), "freed");
}

#[test]
fn recursion_past_the_stack_is_stopped() {
    assert_eq!(raised("def f(): f()\nf()"), "RecursionError");
    // Hashing nested tuples recurses in C, with no check of Python's own.
    let call = last_call(&program("x = ()\nfor _ in range(2_000_000): x = (x,)\nhash(x)"));
    assert!(matches!(call.end, End::Stopped(Stop { reason: Reason::Stack, .. })), "{:?}", call.end);
}

#[test]
fn output_is_cut_for_display_and_only_a_flood_is_stopped() {
    let printing = |bytes: usize| {
        last_call(&function(&format!("def f():\n    print('x' * {bytes}, end='')"), ONE_CASE))
    };
    let most = printing(OUTPUT_BYTES);
    assert_eq!(most.end, End::Returned(Value::None));
    assert_eq!(most.transcript.text(), "x".repeat(SHOWN_CASE_BYTES) + "…");
    assert_eq!(printing(OUTPUT_BYTES + 1).end, stop(Reason::Output, 2));
}

#[test]
fn printing_does_not_make_a_call_too_slow() {
    let source = "def f():\n    for step in range(5000):\n        print('step', step)";
    assert_eq!(last_call(&function(source, ONE_CASE)).end, End::Returned(Value::None));
}

#[test]
fn an_answer_that_is_too_large_or_too_deep_is_not_read() {
    for body in ["return 'x' * 2 ** 21", "x = []\n    for _ in range(99): x = [x]\n    return x"] {
        let end = last_call(&function(&format!("def f():\n    {body}"), ONE_CASE)).end;
        assert!(matches!(end, End::Returned(Value::Opaque(_))), "{body}");
    }
}

#[test]
fn files_end_at_their_number_and_their_size() {
    let until_refused = |step: &str| {
        printed(&format!(
            "import os\nkept = []\ntry:\n    for n in range(999): {step}\n\
             except OSError as error: print(n, error.strerror)"
        ))
    };
    assert_eq!(until_refused("os.mkdir(str(n))"), "100 No space left on device");
    assert_eq!(
        until_refused("open(str(n), 'wb').write(bytes(1 << 20))"),
        "4 No space left on device"
    );
    let unnamed = "kept.append(open('a', 'wb')); os.remove('a'); kept[n].write(bytes(1 << 20))";
    assert_eq!(until_refused(unnamed), "4 No space left on device");
    assert_eq!(until_refused("kept.append(open('a', 'a'))"), "253 No file descriptors available");
    assert_eq!(
        until_refused("os.path.exists(open('a' * (n + 1), 'w').name); os.remove('a' * (n + 1))"),
        "255 Filename too long"
    );
}

#[test]
fn floods_of_host_calls_run_out_of_fuel() {
    for call in [
        "os.urandom(9999)",
        "time.sleep(1)",
        "os.write(1, b'')",
        "os.listdir()",
        "open('a', 'w').truncate(4 << 20)",
    ] {
        let source = format!("import os, time\ndef f():\n    while True: {call}");
        assert_eq!(last_call(&function(&source, ONE_CASE)).end, stop(Reason::Fuel, 3), "{call}");
    }
}

#[test]
fn reaching_the_wall_clock_is_our_fault_and_not_a_verdict() {
    let hurried = SANDBOX.with_wall_time(Duration::from_millis(20));
    for source in ["while True: pass", "import os\nwhile True: os.write(1, b'')"] {
        let result = hurried.run(&program(source));
        assert!(result.as_ref().is_err_and(|error| error.is::<Timeout>()), "{result:?}");
    }
}

#[test]
fn every_kind_of_long_job_pauses_which_changes_nothing_and_can_end_it() {
    thread_local!(static PAUSES: Cell<u32> = const { Cell::new(0) });
    let counting = SANDBOX.with_pauses(|| PAUSES.replace(PAUSES.get() + 1) < u32::MAX);
    let impatient = SANDBOX.with_pauses(|| PAUSES.replace(PAUSES.get() + 1) < 2);
    let many = vec![Vec::new(); 40];
    for job in [
        function("def f():\n    while True: pass", ONE_CASE),
        function("def f():\n    while True: print()", ONE_CASE),
        function("f = lambda: 7 ** 7 ** 7", ONE_CASE),
        function("f = lambda: sum(range(9999))", &many),
        Job { isolated: true, ..function("f = int", &many) },
    ] {
        let paused = counting.run(&job).unwrap().calls;
        assert!(PAUSES.take() > 2, "{}", job.source);
        assert_eq!(format!("{paused:?}"), format!("{:?}", SANDBOX.run(&job).unwrap().calls));
        assert!(impatient.run(&job).unwrap_err().is::<Timeout>(), "{}", job.source);
        PAUSES.take();
    }
}

#[test]
fn the_wall_clock_stands_still_during_a_pause() {
    thread_local!(static HAS_SLEPT: Cell<bool> = const { Cell::new(false) });
    let sleepy = SANDBOX.with_wall_time(Duration::from_secs(2)).with_pauses(|| {
        std::thread::sleep(Duration::from_secs(if HAS_SLEPT.replace(true) { 0 } else { 3 }));
        true
    });
    let outcome = sleepy.run(&function("def f():\n    while True: pass", ONE_CASE)).unwrap();
    assert_eq!(outcome.calls[0].end, stop(Reason::Fuel, 2));
}

#[test]
fn jobs_stop_when_their_shared_budget_is_spent_whatever_was_refunded() {
    let cases = vec![Vec::new(); 20];
    for (body, reason) in
        [("print(end='.')", Reason::TotalOutput), ("sum(range(9))", Reason::TotalFuel)]
    {
        let source = format!("def f():\n    for _ in range(999): {body}");
        let (shared, tallied) = (SharedBudget::new(400_000_000), SANDBOX.with_tally());
        let job = Job { shared: Some(&shared), ..function(&source, &cases) };
        let ends = std::iter::repeat_with(|| tallied.run(&job).unwrap().calls.pop().unwrap().end);
        let (jobs, end) =
            ends.enumerate().find(|(_, end)| *end != End::Returned(Value::None)).unwrap();
        assert!(matches!(&end, End::Stopped(stop) if stop.reason == reason), "{end:?}");
        assert!(jobs > 0 && tallied.tally().abs_diff(400_000_000) < 40_000_000);
        assert!(matches!(tallied.run(&job).unwrap().load, Load::Stopped(_)));
    }
}

#[test]
fn a_trace_ends_at_the_step_limit() {
    let job = Job {
        mode: Mode::Console { trace: true, input_ended: false },
        ..program("while True:\n    x = 1")
    };
    let outcome = SANDBOX.run(&job).unwrap();
    assert_eq!(outcome.steps.len(), STEPS);
    assert!(matches!(outcome.calls[0].end, End::Stopped(Stop { reason: Reason::Steps, .. })));
}
