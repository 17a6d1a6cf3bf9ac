use pegboard_grader::{Output, RunEnd};

use crate::*;

const LOG: &[(&str, &str)] = &[("files/log.txt", "one\n"), ("files/data/b.json", "[1, 2]")];
const ADD: &str = "def add(line):
    with open('log.txt', 'a') as file:
        file.write(line + '\\n')
    return open('log.txt').read()
";

#[track_caller]
fn printed(source: &str) -> String {
    let run = run(Some(&exercise_with("", "[[]]", "", LOG)), source, &[], false);
    assert_eq!(run.end, RunEnd::Finished);
    let [Output::Text { text }] = &run.output[..] else { panic!("{run:?}") };
    text.trim_end().into()
}

#[test]
fn the_library_works_on_the_files() {
    for (source, output) in [
        ("import json\nprint(json.load(open('./data/b.json')))", "[1, 2]"),
        (
            "import csv\nwith open('a.csv', 'w', newline='') as f: csv.writer(f).writerow(['é,', 1])\n\
             print(list(csv.reader(open('a.csv'))), open('a.csv', 'rb').read())",
            r#"[['é,', '1']] b'"\xc3\xa9,",1\r\n'"#,
        ),
        (
            "from pathlib import Path\nnew = Path(__file__).parent / 'a/b'\nnew.mkdir(parents=True)\n\
             (new / 'c.txt').write_text('hi')\nPath('log.txt').unlink()\n\
             print([(str(p), p.stat().st_size) for p in Path().rglob('*.txt')], Path('x').exists())",
            "[('a/b/c.txt', 2)] False",
        ),
        ("f = open('log.txt', 'r+')\nf.write('O')\nf.seek(0)\nprint(f.readlines())", r"['One\n']"),
        (
            "import os, shutil\nshutil.copy('log.txt', 'a')\nos.rename('a', 'b')\nprint(os.listdir())",
            "['b', 'data', 'log.txt']",
        ),
    ] {
        assert_eq!(printed(source), output);
    }
}

#[test]
fn no_file_of_the_host_is_reachable() {
    let source = format!(
        "import io, os, posix\nfor path in '/etc/passwd', '../../../etc/passwd', {:?}, '/python/os.py':
    for way in open, io.FileIO, os.stat, posix.stat, lambda path: os.open(path, os.O_RDONLY):
        try: print(way(path))
        except FileNotFoundError: pass
print(os.listdir('/..'), os.listdir('../student'))",
        env!("CARGO_MANIFEST_PATH")
    );
    assert_eq!(printed(&source), "['home', 'tmp'] ['data', 'log.txt']");
}

#[test]
fn every_case_starts_afresh_whatever_the_student_tried_first() {
    for (keys, cases) in
        [("function = 'add'", "['a', 'b']"), ("kind = 'script'", r#"['add("a")', 'add("b")']"#)]
    {
        let report = grade(&exercise_with(keys, cases, ADD, LOG), &format!("{ADD}add('mine')"));
        let answers: Vec<_> = report.examples.iter().map(|case| &*case.got).collect();
        assert_eq!((report.score, answers), (1.0, vec![r"'one\na\n'", r"'one\nb\n'"]));
    }
    let program = format!("{ADD}print(add(input()))");
    assert_eq!(
        grade(&exercise_with("", "['a', 'b']", &program, LOG), &program).examples[1].got,
        "one\nb"
    );
}

#[test]
fn a_script_can_read_what_a_program_wrote_and_left_open() {
    let reference = "with open('out.txt', 'w') as file: file.write('hi')";
    let writing = exercise(
        "kind = 'script'",
        r#"['open("out.txt").read()', 'len(open("out.txt").read())']"#,
        reference,
    );
    assert_passes(&writing, "file = open('out.txt', 'a')\nfile.write('hi')");
    assert_told(&writing, "print('hi')", "looks for a file called `out.txt`");
}

#[test]
fn a_files_last_newline_does_not_count_however_the_script_reads_it() {
    let saving =
        |text: &str| format!("def save():\n    with open('a', 'w') as file: file.write({text:?})");
    let given = [("given.py", "def shown(name): return open(name).read()")];
    for reading in [
        "open('a').read()",
        "open('a').readlines()",
        "len(open('a').read().split('\\n'))",
        "with open('a') as file: text = file.read()\ntext",
        "import pathlib\npathlib.Path('a').read_bytes()",
        "shown('a')",
    ] {
        for (right, other) in [("x\ny\n", "x\ny"), ("x\ny", "x\ny\n")] {
            let cases = format!("['''save()\n{reading} ''']");
            let saved = exercise_with("kind = 'script'", &cases, &saving(right), &given);
            assert_passes(&saved, &saving(other));
            assert_fails(&saved, &saving("xy\n"));
            assert_fails(&saved, &saving("x\ny\n\n"));
        }
    }
}

#[test]
fn a_newline_still_counts_between_lines_and_in_what_a_function_returns() {
    let log = exercise_with(
        "kind = 'script'",
        r#"['_ = add("a"); open("log.txt").read(); add("b")']"#,
        ADD,
        LOG,
    );
    assert_fails(&log, &ADD.replace(" + '\\n'", ""));
    assert_fails(&log, &ADD.replace(".read()", ".read().strip()"));
}

#[test]
fn a_module_or_a_database_in_the_files_is_real() {
    let files = [
        ("files/statistics.py", "from tools.sums import twice\ndef mean(n): return twice(n)"),
        ("files/tools/__init__.py", ""),
        (
            "files/tools/sums.py",
            &format!("def twice(n): return 2 * n\n{}", "x = [1, 2, 3]\n".repeat(3000)),
        ),
        ("files/html/page.txt", "A folder does not hide a module of the library."),
        ("files/a.db", "\0\r\n"),
    ];
    let doubling = exercise_with("", "[1, 2]", "print(2 * int(input()), 3)", &files);
    assert_passes(
        &doubling,
        "import statistics, html.parser\nprint(statistics.mean(int(input())), len(open('a.db', 'rb').read()))",
    );
}

#[test]
fn a_data_file_from_excel_is_like_any_other() {
    let saved = |text| exercise_with("", "[[]]", "", &[("files/a.csv", text)]);
    let (excel, clean) = (saved("\u{feff}a,b\r\n1,2\r\n"), saved("a,b\n1,2\n"));
    assert_eq!((excel.files(), excel.version()), (clean.files(), clean.version()));
    assert_ne!(saved("a,b\n").version(), clean.version());
}

#[test]
fn writing_past_a_limit_and_other_slips_are_explained() {
    let any = exercise_with("", "[[]]", "print(1)", LOG);
    for (source, words) in [
        ("open('a', 'wb').write(bytes((4 << 20) + 1))", "more than there is room for"),
        ("for n in range(100): open(str(n), 'w')", "more than there is room for"),
        ("open('Log.txt')", "no file called `Log.txt`"),
        ("open('log.txt').write('a')", "opened for reading"),
        ("open('log.txt', 'w').read()", "opened for writing"),
        ("open('a', 'w').write(1)", "takes one piece of text"),
        ("with open('log.txt') as f: pass\nf.read()", "has been closed"),
        ("open('data')", "`data` is a folder"),
        ("import os\nos.mkdir('data')", "already a file or a folder called `data`"),
        ("import os\nos.rmdir('data')", "still has something in it"),
        ("kept = [open('log.txt') for _ in range(300)]", "too many files open"),
        ("import zoneinfo\nzoneinfo.ZoneInfo('Europe/Paris')", "no list of time zones"),
    ] {
        assert_told(&any, source, words);
    }
}

#[test]
fn run_gives_the_files_that_changed_even_while_it_waits() {
    let source = "import os\nos.remove('log.txt')\nopen('big', 'w').write('é' * 9000)\ninput()\n\
                  left_open = open('late', 'w')\nleft_open.write('x')\n1 / 0";
    let files = |inputs| {
        let files = run(Some(&exercise_with("", "[[]]", "", LOG)), source, inputs, false).files;
        files
            .into_iter()
            .map(|it| (it.name, it.text.map(|it| it.len()), it.cut))
            .collect::<Vec<_>>()
    };
    let (big, log) = (("big".into(), Some(8192), true), ("log.txt".into(), None, false));
    assert_eq!(files(&[]), [big.clone(), log.clone()]);
    assert_eq!(files(&[""]), [big, ("late".into(), Some(1), false), log]);
}

#[test]
fn given_code_runs_first_and_moves_no_line() {
    let given = [("given.py", "RATE = 2\ndef half(n):\n    return 1 / n")];
    let source = "def f(n):\n    return RATE * n";
    let doubling = exercise_with("function = 'f'", "[0, 3]", source, &given);
    assert_passes(&doubling, source);
    let report = assert_told(&doubling, "def f(n):\n    return half(n)", "divides by zero");
    assert_eq!(report.explanation.line, Some(2));
    let stepped = run(Some(&doubling), "print(half(RATE))", &[], true);
    assert_eq!(stepped.output, [Output::Text { text: "0.5\n".into() }]);
    assert!(stepped.trace.unwrap().steps.iter().all(|step| step.line == 1));

    let broken = exercise_with("function = 'f'", "[1]", source, &[("given.py", "\nRATE = rate")]);
    assert!(objections(&broken).contains("given.py:2: NameError"));
}
