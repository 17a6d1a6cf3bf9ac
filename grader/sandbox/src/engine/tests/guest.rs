//! What a guest can and cannot do or see.

use super::*;

#[test]
fn the_guest_is_cpython_3_14() {
    let source = "import sys\nprint(sys.implementation.name, sys.version_info[:2])";
    assert_eq!(printed(source), "cpython (3, 14)");
}

#[test]
fn the_library_that_schools_teach_imports() {
    let modules = "abc, argparse, array, base64, bisect, calendar, cmath, collections, colorsys, \
        contextlib, copy, csv, dataclasses, datetime, decimal, doctest, enum, fractions, functools, \
        graphlib, hashlib, heapq, html, inspect, io, itertools, json, logging, math, numbers, \
        operator, os.path, pathlib, pickle, pprint, queue, random, re, secrets, sqlite3, \
        statistics, string, struct, textwrap, time, timeit, tomllib, traceback, typing, \
        unicodedata, unittest.mock, uuid, xml.etree.ElementTree, zlib";
    assert_eq!(printed(&format!("import {modules}\nprint('é'.encode('cp1252'))")), r"b'\xe9'");
}

#[test]
fn doctest_unittest_and_help_work() {
    let doctest = "import doctest\ndef f():\n    '>>> 1 + 1\\n2'\nprint(doctest.testmod())";
    assert_eq!(printed(doctest), "TestResults(failed=0, attempted=1)");
    let unittest = "import sys, unittest\nclass T(unittest.TestCase):\n    def test(self): print(1)\nunittest.main()";
    assert_eq!(printed(unittest), "1");
    assert!(printed("help(len)").contains("number of items"));
}

#[test]
fn there_are_no_files_but_those_in_memory() {
    let listings = "import os\nopen('new', 'w')\nprint(os.listdir(), os.listdir('/'))";
    assert_eq!(printed(listings), "['new'] ['home', 'tmp']");
    for attempt in ["open('/etc/passwd')", "os.open('/0/new', os.O_CREAT)", "os.stat('/python')"] {
        assert_eq!(raised(&format!("import os\n{attempt}")), "FileNotFoundError", "{attempt}");
    }
    assert_eq!(raised("import os\nos.write(3, b'x')"), "OSError");
}

#[test]
fn there_is_no_network() {
    assert_eq!(raised("import socket\nsocket.socket()"), "PermissionError");
    assert_eq!(raised("import socket\nsocket.getaddrinfo('localhost', 80)"), "PermissionError");
}

#[test]
fn there_is_no_environment_and_no_other_process() {
    assert_eq!(printed("import os, sys\nprint(*os.environ, sys.argv)"), "HOME USER ['main.py']");
    assert_eq!(raised("import subprocess\nsubprocess.run('true')"), "OSError");
}

#[test]
fn nothing_carries_over_from_one_instance_to_the_next() {
    let source =
        "import builtins\nprint(hasattr(builtins, 'mark'))\nbuiltins.mark = bytearray(9 ** 7)";
    assert_eq!([printed(source), printed(source), printed(source)], ["False"; 3]);
}

#[test]
fn hidden_cases_follow_the_examples_and_are_in_no_place_that_is_shown() {
    let source = "import os\nseen = [os.read(1000, 9999)]\n\
                  def f(x):\n    seen.extend([x, os.read(1000, 9999)])\n    print(seen)\n    return len(seen)";
    let [example, hidden] = [1, 2].map(|number| [vec![Value::int(number)]]);
    let (first, second) = then_hidden(function(source, &example), &hidden);
    assert_eq!(first.calls[0].transcript.text(), "[b'', 1, b'']\n");
    let call = &second.unwrap().calls[0];
    assert_eq!((&call.end, &*call.transcript.text()), (&End::Returned(Value::int(5)), ""));
}

#[test]
fn each_script_finds_what_the_top_level_left_and_nothing_of_an_earlier_script() {
    let source = "import os, math\nopen('top', 'w')\nmath.loads = getattr(math, 'loads', 0) + 1\n\
                  def f():\n    found = os.listdir(), open('data').read(), math.loads\n    \
                  open('data', 'w'), open('new', 'w')\n    return repr(found)";
    let files = &[("data".into(), b"1".to_vec().into())].into();
    let cases = &vec![vec![Value::text("f()")]; 2];
    let (visible, hidden) =
        then_hidden(Job { files, ..Job::new(source, Entry::Script, cases) }, cases);
    let calls = visible.calls.into_iter().chain(hidden.unwrap().calls);
    let ends: Vec<_> = calls.map(|call| call.statements[0].end.clone()).collect();
    assert_eq!(ends, vec![End::Returned(Value::text("(['data', 'top'], '1', 1)")); 4]);
}

#[test]
fn a_function_may_keep_a_file_open_from_call_to_call() {
    let source = "def f():\n    global log\n    log = open('log', 'a')\n    return log.write('x')";
    let calls = SANDBOX.run(&function(source, &vec![Vec::new(); 300])).unwrap().calls;
    assert_eq!(calls.len(), 300);
    assert!(calls.iter().all(|call| call.end == End::Returned(Value::int(1))));
}

#[test]
fn the_clock_starts_at_the_given_time_in_every_case() {
    let noon = std::time::UNIX_EPOCH + Duration::from_millis(1_814_443_200_999);
    let source = "import datetime, time\nprint(f'{datetime.datetime.now(datetime.UTC):%F %T}')\ntime.sleep(99)";
    let cases = vec![Vec::new(); 2];
    let outcome = SANDBOX.at(noon).run(&Job { cases: &cases, ..program(source) }).unwrap();
    let ends: Vec<_> = outcome.calls.into_iter().map(|call| call.end).collect();
    assert_eq!(ends, vec![End::Returned(Value::text("2027-07-01 12:00:00\n")); 2]);
    assert!(outcome.has_read_date && !SANDBOX.run(&program("print(1)")).unwrap().has_read_date);
}

#[test]
fn the_clock_runs_on_into_the_hidden_cases() {
    let source = "import time\ntime.sleep(9)\nstart = time.time()\nf = lambda: time.time() > start";
    let (_, second) = then_hidden(function(source, ONE_CASE), ONE_CASE);
    assert_eq!(second.unwrap().calls[0].end, End::Returned(Value::Bool(true)));
}

#[test]
fn an_instance_that_was_stopped_is_given_no_hidden_case() {
    for source in ["def f(", "g = 1", "def f(): f()", "def f():\n    while True: pass"] {
        let (_, second) = then_hidden(function(source, ONE_CASE), ONE_CASE);
        assert!(second.is_none(), "{source}");
    }
}

#[test]
fn values_cross_the_boundary_unchanged() {
    let big = Value::Int(-(num_bigint::BigInt::from(3).pow(200)));
    let pair = Value::Tuple(vec![Value::Float(0.1), Value::Bool(true)]);
    let case = [vec![Value::Dict(vec![(Value::text("größe\0"), Value::List(vec![big, pair]))])]];
    let value = &case[0][0];
    assert_eq!(last_call(&function("f = lambda x: x", &case)).end, End::Returned(value.clone()));
    assert_eq!(
        last_call(&function("f = repr", &case)).end,
        End::Returned(Value::text(value.to_string()))
    );
}

#[test]
fn sleeping_moves_the_clocks_and_takes_no_time() {
    let source = "import time\nclocks = time.time, time.monotonic, time.perf_counter\n\
                  before = [now() for now in clocks]\ntime.sleep(1e6)\n\
                  print([round(now() - then) for now, then in zip(clocks, before)])";
    assert_eq!(printed(source), "[1000000, 1000000, 1000000]");
}

#[test]
fn the_clock_follows_the_work_done() {
    let source = "from time import perf_counter as now\ndef took(n):\n    start = now()\n    \
                  for _ in range(n): pass\n    return now() - start\nprint(round(took(80000) / took(40000), 1))";
    assert_eq!(printed(source), "2.0");
}
