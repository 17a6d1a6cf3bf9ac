//! Bundles `web` into `OUT_DIR/web/dist`, for `assets.rs` to embed. Writes nothing elsewhere.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// The files that decide what npm installs.
const MANIFESTS: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];
const SOURCES: [&str; 4] = ["bundle.mjs", "src", "styles", "static"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match bundle() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn bundle() -> Outcome {
    // Macros embed these folders, but cannot tell cargo that a file was added.
    for name in ["migrations", "docs", "exercises", "server/demo"] {
        println!("cargo::rerun-if-changed={name}");
    }
    for name in MANIFESTS.iter().chain(&SOURCES) {
        println!("cargo::rerun-if-changed=web/{name}");
    }
    let web = folder("CARGO_MANIFEST_DIR")?.join("web");
    let work = folder("OUT_DIR")?.join("web");
    fs::create_dir_all(&work)?;
    install(&web, &work)?;
    // Node looks for esbuild beside the script.
    fs::copy(web.join("bundle.mjs"), work.join("bundle.mjs"))?;
    run(Command::new("node").arg("bundle.mjs").arg(&web).current_dir(&work))
}

/// Installs what bundling needs, unless that has already succeeded with this lockfile.
fn install(web: &Path, work: &Path) -> Outcome {
    let lockfile = fs::read(web.join("package-lock.json"))?;
    let installed = work.join("node_modules").join(".installed-from");
    if fs::read(&installed).is_ok_and(|earlier| earlier == lockfile) {
        return Ok(());
    }
    for name in MANIFESTS {
        fs::copy(web.join(name), work.join(name))?;
    }
    let flags = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
    run(Command::new(NPM).arg("ci").args(flags).current_dir(work))?;
    Ok(fs::write(installed, lockfile)?)
}

fn run(command: &mut Command) -> Outcome {
    let program = command.get_program().display().to_string();
    // Cargo reads this script's standard output as instructions.
    match command.stdout(std::io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{program}` could not build the pages' scripts ({status}).").into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(format!(
            "Building Pegboard needs Node.js 20 or later, with npm, and `{program}` is not on the PATH. \
             Install it from https://nodejs.org and build again. The finished binary does not need it."
        )
        .into()),
        Err(error) => Err(format!("`{program}` could not be started: {error}").into()),
    }
}

fn folder(variable: &str) -> Result<PathBuf, String> {
    env::var_os(variable).map(PathBuf::from).ok_or(format!("cargo did not set {variable}"))
}
