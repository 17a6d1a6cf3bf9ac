//! The guest as machine code: shipped beside the program, kept in the user's cache, or compiled.
//!
//! wasmtime runs such a file as it is, so one wrong bit could change a mark. Each ends in a checksum.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use wasmtime::{Engine, Module, ensure};

use crate::error::Result;

static GUEST: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/guest.wasm"));
/// Differs between builds. It is part of each checksum, so that no other build's guest is loaded.
const GUEST_ID: &str = env!("GUEST_ID");

const EXTENSION: &str = "cwasm";
/// Several releases may be in use side by side.
const FILES_KEPT: usize = 4;

pub(super) fn load(engine: &Engine) -> Result<Module> {
    if let Some(module) = shipped_file().ok().and_then(|file| read(engine, &file)) {
        return Ok(module);
    }
    let compile = || Module::new(engine, GUEST);
    match etcetera::base_strategy::choose_native_strategy() {
        Ok(folders) => cached(engine, &folders.cache_dir().join("pegboard"), compile),
        Err(_) => compile(),
    }
}

/// Precompiles the guest into a file beside the executable, and returns the file's path.
pub(super) fn ship(engine: &Engine) -> Result<PathBuf> {
    let file = shipped_file()?;
    let written = write(&file, &engine.precompile_module(GUEST)?);
    written.map_err(|error| error.context(format!("cannot write {}", file.display())))?;
    Ok(file)
}

fn shipped_file() -> Result<PathBuf> {
    let program = std::env::current_exe()?.canonicalize()?;
    Ok(program.with_file_name("pegboard").with_extension(EXTENSION))
}

/// Loads the module from the cache, or compiles and stores it. If the folder is not writable, every start compiles.
fn cached(engine: &Engine, folder: &Path, compile: impl Fn() -> Result<Module>) -> Result<Module> {
    let mut name = DefaultHasher::new();
    (GUEST_ID, engine.precompile_compatibility_hash()).hash(&mut name);
    let file = folder.join(format!("{:016x}.{EXTENSION}", name.finish()));
    // If several processes start together, one compiles and the others wait for it.
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let _lock = lock.and_then(|lock| lock.lock().map(|()| lock));
    if let Some(module) = read(engine, &file) {
        return Ok(module);
    }
    let module = compile()?;
    if write(&file, &module.serialize()?).is_ok() {
        let _ = delete_oldest(folder);
    }
    Ok(module)
}

fn checksum(code: &[u8]) -> blake3::Hash {
    blake3::Hasher::new().update(GUEST_ID.as_bytes()).update(code).finalize()
}

fn write(file: &Path, code: &[u8]) -> Result<()> {
    let mut file = File::create(file)?;
    file.write_all(code)?;
    Ok(file.write_all(checksum(code).as_bytes())?)
}

fn read(engine: &Engine, file: &Path) -> Option<Module> {
    let loaded = verify(engine, &fs::read(file).ok()?);
    loaded.inspect_err(|cause| tracing::warn!(%cause, "not using {}", file.display())).ok()
}

fn verify(engine: &Engine, contents: &[u8]) -> Result<Module> {
    let (code, sum) = contents.split_at(contents.len().saturating_sub(blake3::OUT_LEN));
    ensure!(checksum(code) == *sum, "it is damaged, or from another build");
    // SAFETY: `deserialize` needs bytes that wasmtime wrote, and the checksum shows that these are
    // as `write` got them. They are in memory, so a later change to the file cannot reach them.
    // wasmtime itself refuses code for another version, configuration or processor.
    #[expect(unsafe_code)]
    unsafe {
        Module::deserialize(engine, code)
    }
}

fn delete_oldest(folder: &Path) -> std::io::Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) {
            files.push((Reverse(path.metadata()?.modified()?), path));
        }
    }
    files.sort();
    files.iter().skip(FILES_KEPT).try_for_each(|(_, path)| fs::remove_file(path))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::engine::EMPTY_MODULE;

    #[test]
    fn a_flipped_bit_anywhere_or_a_lost_end_has_the_guest_compiled_afresh() {
        let (engine, folder) = (Engine::default(), tempfile::tempdir().unwrap());
        let compiled = Cell::new(false);
        let has_to_compile = || {
            let compile = || Module::new(&engine, EMPTY_MODULE).inspect(|_| compiled.set(true));
            cached(&engine, folder.path(), compile).unwrap();
            compiled.take()
        };
        assert_eq!([has_to_compile(), has_to_compile()], [true, false]);

        let mut paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let file = paths.find(|path| path.extension().is_some()).unwrap();
        let whole = fs::read(&file).unwrap();
        for at in (0..whole.len()).step_by(whole.len() / 40).chain([whole.len() - 1]) {
            let mut flipped = whole.clone();
            flipped[at] ^= 1 << (at % 8);
            for damaged in [&flipped[..], &whole[..at]] {
                fs::write(&file, damaged).unwrap();
                assert_eq!([has_to_compile(), has_to_compile()], [true, false], "byte {at}");
            }
        }
    }

    #[test]
    fn code_for_another_kind_of_machine_is_not_loaded() {
        let (folder, mut other) = (tempfile::tempdir().unwrap(), wasmtime::Config::new());
        let other = Engine::new(other.target("pulley64").unwrap()).unwrap();
        let file = folder.path().join("shipped");
        write(&file, &other.precompile_module(EMPTY_MODULE).unwrap()).unwrap();
        assert!(read(&Engine::default(), &file).is_none());
    }

    #[test]
    fn the_cache_does_not_grow_with_each_release() {
        let (engine, folder) = (Engine::default(), tempfile::tempdir().unwrap());
        for release in 0..9 {
            let file = File::create(folder.path().join(format!("{release}.{EXTENSION}"))).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        cached(&engine, folder.path(), || Module::new(&engine, EMPTY_MODULE)).unwrap();
        cached(&engine, folder.path(), || panic!("the newest was deleted")).unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), FILES_KEPT + 1);
    }
}
