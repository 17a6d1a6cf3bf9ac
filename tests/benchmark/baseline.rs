//! What Pegboard is measured against: one bubblewrap and `python3 -I -S` process for each attempt.
//!
//! It is given every advantage. It imports nothing, speaks no HTTP, stores nothing and sets no limits.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::RngExt;

use crate::harness::run;

pub const PYTHON: [&str; 3] = ["/usr/bin/python3", "-I", "-S"];
const SANDBOX: &str = "--unshare-all --die-with-parent --new-session --clearenv --ro-bind /usr /usr \
                       --symlink usr/lib /lib --symlink usr/lib64 /lib64";

/// Grades a right `peg_of` on this many cases.
pub fn grade(source: &str, cases: usize) {
    let (mut program, mut expected) =
        (format!("{source}\nprint(*[peg_of(*case) for case in ("), String::new());
    let mut random = rand::rng();
    for _ in 0..cases {
        let n = random.random_range(1..=64u32);
        let (k, m) = (random.random_range(1..=n), random.random::<u64>() >> (64 - n));
        write!(program, "({n},{k},{m}),").unwrap();
        let times = (u128::from(m) + (1 << (k - 1))) >> k;
        expected.push([b"ACB", b"ABC"][(n - k) as usize % 2][(times % 3) as usize].into());
    }
    program += ")], sep='')";
    assert_eq!(in_sandbox(&program, &[]).lines().last(), Some(&*expected));
}

/// Runs the source anew before each script, and then each of the script's lines as at Python's
/// prompt. `files` go into the working folder. Gives all that is shown.
pub fn run_scripts(source: &str, scripts: &[String], files: &[PathBuf]) -> String {
    let program = format!(
        "source = compile({source:?}, 'main.py', 'exec')
for script in {scripts:?}:
    exec(source, scope := {{}})
    for line in script.splitlines():
        try: exec(compile(line + '\\n', 'test', 'single'), scope)
        except ValueError as error: print(type(error))"
    );
    in_sandbox(&program, files)
}

fn in_sandbox(program: &str, files: &[PathBuf]) -> String {
    let mut command = Command::new("bwrap");
    command.args(SANDBOX.split_whitespace());
    for file in files {
        command.arg("--ro-bind").arg(file).arg(Path::new("/").join(file.file_name().unwrap()));
    }
    run(command.args(PYTHON), program).expect(0).stdout
}
