//! Builds the guest: CPython with the harness loaded, snapshotted, and linked into one module.

mod component;
mod encode;
mod error_numbers;
mod link;

use std::hash::{DefaultHasher, Hasher};
use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=guest");
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo did not set OUT_DIR")?);
    println!("cargo::rustc-env=TARGET={}", env::var("TARGET")?);

    // Clippy runs this script again in a folder of its own, and never runs the guest.
    if cfg!(clippy) {
        println!("cargo::rustc-env=GUEST_ID=none");
        return Ok(fs::write(out.join("guest.wasm"), [])?);
    }

    // Python writes `__pycache__` beside what it imports, so it gets a copy.
    let sources = out.join("guest");
    if sources.exists() {
        fs::remove_dir_all(&sources)?;
    }
    fs::create_dir(&sources)?;
    for entry in fs::read_dir("guest")? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), sources.join(entry.file_name()))?;
        }
    }

    let snapshot = out.join("component.wasm");
    componentize_py::command::run([
        "componentize-py".into(),
        "--quiet".into(),
        "--wit-path".into(),
        sources.join("guest.wit"),
        "componentize".into(),
        "harness".into(),
        "--python-path".into(),
        sources,
        "--output".into(),
        snapshot.clone(),
    ])
    .context("could not take the snapshot of CPython")?;

    let snapshot = fs::read(snapshot)?;
    let program = component::link(&snapshot).context("could not link the snapshot")?;
    let (guest, mut id) = (encode::module(&program)?, DefaultHasher::new());
    id.write(&guest);
    println!("cargo::rustc-env=GUEST_ID={:016x}", id.finish());
    fs::write(out.join("guest.wasm"), guest)?;
    Ok(())
}
