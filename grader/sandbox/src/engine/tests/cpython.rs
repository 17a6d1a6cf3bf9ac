//! The law of the sandbox: a case gives what CPython 3.14 gives, in a new process with those files
//! and that input. The programs are in `tests/cases/programs`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;

use super::*;
use crate::output::Output;

#[derive(Deserialize)]
struct Program {
    name: String,
    source: String,
    #[serde(default = "twice_without_input")]
    cases: Vec<Vec<String>>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// Which of the differences in `docs/reference/sandbox.md` it shows, if it does.
    differs: Option<String>,
}

fn twice_without_input() -> Vec<Vec<String>> {
    vec![Vec::new(); 2]
}

#[derive(Debug, PartialEq)]
struct Ending {
    /// With the prompts.
    output: String,
    exception: Option<String>,
    files: BTreeMap<String, String>,
}

/// Has CPython end what it writes to standard error with the class of an uncaught exception.
const NAME_THE_EXCEPTION: &str = "import os, sys\nsys.excepthook = lambda kind, *_: os.write(2, b'\\0' + kind.__name__.encode())";

/// `hooks` is a folder with [`NAME_THE_EXCEPTION`] in it.
fn in_cpython(python: &str, hooks: &Path, program: &Program, lines: &[String]) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in program.files.iter().chain([(&"main.py".into(), &program.source)]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    let (typed, mut input) = std::io::pipe().unwrap();
    lines.iter().for_each(|line| writeln!(input, "{line}").unwrap());
    drop(input);
    let mut command = Command::new(python);
    command.args(["-u", "-B", "main.py"]).current_dir(&folder).stdin(typed);
    let done = command.env("LC_ALL", "C.UTF-8").env("PYTHONPATH", hooks).output().unwrap();

    let errors = String::from_utf8_lossy(&done.stderr);
    let class = errors.rsplit_once('\0').map(|(_, class)| class);
    let entries = walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap);
    let files =
        entries.filter(|it| it.file_type().is_file() && it.file_name() != "main.py").map(|file| {
            let name = file.path().strip_prefix(&folder).unwrap().display().to_string();
            (name, String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into())
        });
    let output = String::from_utf8_lossy(&done.stdout).into();
    Ending { output, exception: class.map(Into::into), files: files.collect() }
}

/// All of a program's cases are one job, as they are when it is graded.
fn in_the_sandbox(program: &Program, names: &[String]) -> Vec<Ending> {
    let files = &program
        .files
        .iter()
        .map(|(name, text)| (name.clone(), Arc::new(text.clone().into())))
        .collect();
    let cases: Vec<_> =
        program.cases.iter().map(|it| it.iter().map(Value::text).collect()).collect();
    let mode = Mode::Console { trace: false, input_ended: true };
    let job = Job {
        files,
        mode,
        budget: Budget::TEST,
        ..Job::new(&program.source, Entry::Program, &cases)
    };
    // A file that CPython does not leave has to be looked for too.
    let changed =
        |case| SANDBOX.run(&Job { cases: std::slice::from_ref(case), ..job }).unwrap().files;
    let written =
        &Vec::from_iter(cases.iter().flat_map(changed).map(|it| it.name).chain(names.to_vec()));
    let ending = |call: Call| {
        let files = written
            .iter()
            .zip(&call.written)
            .filter_map(|(name, text)| Some((name.clone(), text.clone()?)));
        let (output, exception) = match &call.end {
            End::Returned(output) => (with_prompts(output.as_input(), &call), None),
            End::Raised(error) => (shown(&call), Some(error.kind.clone())),
            End::Stopped(stop) => (shown(&call), Some(format!("{stop:?}"))),
        };
        Ending { output, exception, files: files.collect() }
    };
    let outcome = SANDBOX.run(&Job { written, ..job }).unwrap();
    let Load::CompileError(error) = outcome.load else {
        return outcome.calls.into_iter().map(ending).collect();
    };
    let unread = |_| Ending {
        output: String::new(),
        exception: Some(error.kind.clone()),
        files: program.files.clone(),
    };
    cases.iter().map(unread).collect()
}

fn with_prompts(mut output: String, call: &Call) -> String {
    call.questions.iter().rev().for_each(|it| output.insert_str(it.after, &it.prompt));
    output
}

fn shown(call: &Call) -> String {
    let texts = call.transcript.output.iter();
    texts
        .filter_map(|it| if let Output::Text { text } = it { Some(&**text) } else { None })
        .collect()
}

#[test]
#[ignore = "needs PEGBOARD_TEST_PYTHON, the path of CPython 3.14"]
fn school_programs_give_what_cpython_gives() {
    let python = std::env::var("PEGBOARD_TEST_PYTHON").expect("PEGBOARD_TEST_PYTHON is set");
    assert!(Command::new(&python).arg("-V").output().unwrap().stdout.starts_with(b"Python 3.14"));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases/programs");
    let read = |file: fs::DirEntry| -> BTreeMap<String, Vec<Program>> {
        toml::from_str(&fs::read_to_string(file.path()).unwrap()).unwrap()
    };
    let programs: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .flat_map(|it| read(it.unwrap()))
        .flat_map(|it| it.1)
        .collect();
    assert!(programs.len() >= 200, "{}", programs.len());

    let (hooks, mut differences) = (tempfile::tempdir().unwrap(), Vec::new());
    fs::write(hooks.path().join("sitecustomize.py"), NAME_THE_EXCEPTION).unwrap();
    for program in &programs {
        let right: Vec<_> =
            program.cases.iter().map(|it| in_cpython(&python, hooks.path(), program, it)).collect();
        let names: Vec<_> = right.iter().flat_map(|it| it.files.keys().cloned()).collect();
        let got = in_the_sandbox(program, &names);
        // After a `RecursionError` the other cases are not run.
        let was_cut =
            got.last().is_some_and(|it| it.exception.as_deref() == Some("RecursionError"));
        if (got == right || was_cut && right.starts_with(&got)) == program.differs.is_some() {
            differences.push(format!("{}\n  CPython: {right:?}\n  Sandbox: {got:?}", program.name));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
