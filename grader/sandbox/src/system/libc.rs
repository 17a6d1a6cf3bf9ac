//! The C library's functions for files, answered from the file system in memory. Structures and
//! flags are laid out as in wasi-libc. `build/link.rs` has to list each name.

use std::ffi::CStr;
use std::io::SeekFrom;

use wasmtime::Linker;

use super::{Caller, LIBC, NANOSECONDS, host_call, span, store};
use crate::error::Result;
use crate::files::{self, Access, Errno, FileSystem, Kind, Status, Stream};
use crate::host::Host;
use crate::limits::PATH_BYTES;
use crate::outcome::Reason;

/// The host's work is charged: for finding a file, and for each byte of its path.
const FUEL_PER_LOOKUP: u64 = 5_000;
const FUEL_PER_PATH_BYTE: usize = 50;

const O_APPEND: u32 = 1;
const O_CREAT: u32 = 1 << 12;
const O_EXCL: u32 = 4 << 12;
const O_TRUNC: u32 = 8 << 12;
const O_RDONLY: u32 = 0x0400_0000;
const O_WRONLY: u32 = 0x1000_0000;
const STAT_BYTES: usize = 144;
const BLOCK_BYTES: u32 = 4096;

/// Why a call failed: with an error that C sees in `errno`, or with one that stops the guest.
enum Failure {
    Errno(Errno),
    Stop(Reason),
}

impl From<Errno> for Failure {
    fn from(errno: Errno) -> Self {
        Self::Errno(errno)
    }
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Self {
        Self::Stop(reason)
    }
}

pub(super) fn define(linker: &mut Linker<Host>) -> Result<()> {
    linker.func_wrap(LIBC, "read", |guest: Caller, fd, at, length: u32| {
        call(guest, -1, |memory, host| {
            Ok(host.read(fd, span(memory, at, length as usize)?)?? as i32)
        })
    })?;
    linker.func_wrap(LIBC, "write", |guest: Caller, fd, at, length: u32| {
        call(guest, -1, |memory, host| {
            Ok(host.write(fd, span(memory, at, length as usize)?)?? as i32)
        })
    })?;
    define_descriptors(linker)?;
    define_paths(linker)?;
    define_folders(linker)
}

fn define_descriptors(linker: &mut Linker<Host>) -> Result<()> {
    linker.func_wrap(LIBC, "open", |guest: Caller, at, flags: u32, _mode: u32| {
        on_files(guest, -1, |memory, files| {
            let path = path(memory, at, files)?;
            Ok(files.open(path, access(flags))? as i32)
        })
    })?;
    linker.func_wrap(LIBC, "close", |guest: Caller, fd| {
        or_error(guest, |_, files| Ok(files.close(fd)?))
    })?;
    linker.func_wrap(LIBC, "lseek", |guest: Caller, fd, offset: i64, whence: u32| {
        let to = [SeekFrom::Start(offset as u64), SeekFrom::Current(offset), SeekFrom::End(offset)];
        call(guest, -1, |_, host| {
            Ok(host.files.seek(fd, *to.get(whence as usize).ok_or(Errno::Invalid)?)? as i64)
        })
    })?;
    linker.func_wrap(LIBC, "__wasilibc_tell", |guest: Caller, fd| {
        call(guest, -1, |_, host| Ok(host.files.seek(fd, SeekFrom::Current(0))? as i64))
    })?;
    linker.func_wrap(LIBC, "ftruncate", |guest: Caller, fd, size: i64| {
        or_error(guest, |_, files| Ok(truncate(files, fd, size)?))
    })?;
    linker.func_wrap(LIBC, "fstat", |guest: Caller, fd, to| {
        call(guest, -1, |memory, host| {
            let mut status = host.files.status_of(fd)?;
            if host.files.stream(fd) == Some(Stream::Input) {
                status.size = host.input_left();
            }
            put_status(memory, to, &status).map(|()| 0)
        })
    })?;
    linker.func_wrap(LIBC, "isatty", |guest: Caller, _: u32| {
        call(guest, 0, |_, _| Err(Errno::NotATerminal.into()))
    })?;
    // There is no disk to wait for, and no other process that could lock or inherit a file.
    let succeed =
        |guest: Caller, fd| or_error(guest, |_, files| Ok(files.status_of(fd).map(drop)?));
    linker.func_wrap(LIBC, "fsync", succeed)?.func_wrap(LIBC, "fdatasync", succeed)?;
    linker.func_wrap(LIBC, "fcntl", move |guest: Caller, fd, _: u32, _: u32| succeed(guest, fd))?;
    Ok(())
}

fn define_paths(linker: &mut Linker<Host>) -> Result<()> {
    let stat = |guest: Caller, at, to| {
        or_error(guest, |memory, files| {
            let path = path(memory, at, files)?;
            let status = files.status(path)?;
            put_status(memory, to, &status)
        })
    };
    linker.func_wrap(LIBC, "stat", stat)?.func_wrap(LIBC, "lstat", stat)?;
    linker.func_wrap(LIBC, "access", |guest: Caller, at, _: u32| {
        on_path(guest, at, |files, path| files.status(path).map(drop))
    })?;
    linker.func_wrap(LIBC, "unlink", |guest: Caller, at| {
        on_path(guest, at, |files, path| files.remove(path, Kind::File))
    })?;
    linker.func_wrap(LIBC, "rename", |guest: Caller, from, to| {
        or_error(guest, |memory, files| {
            let (from, to) = (path(memory, from, files)?, path(memory, to, files)?);
            Ok(files.rename(from, to)?)
        })
    })?;
    linker.func_wrap(LIBC, "truncate", |guest: Caller, at, size: i64| {
        on_path(guest, at, |files, path| {
            let fd = files.open(path, access(O_WRONLY))?;
            truncate(files, fd, size).and(files.close(fd))
        })
    })?;
    linker.func_wrap(LIBC, "utimensat", |guest: Caller, _: i32, at, times: u32, _: u32| {
        or_error(guest, |memory, files| {
            // The second of two `timespec`s is the time of the last change. Without them it is now.
            let mut time = files.now;
            if times != 0 {
                let words = span(memory, times, 32)?.as_chunks().0;
                let [seconds, nanoseconds] = [2, 3].map(|at| u64::from_le_bytes(words[at]));
                time =
                    seconds.saturating_mul(NANOSECONDS).saturating_add(nanoseconds & 0xffff_ffff);
            }
            let path = path(memory, at, files)?;
            Ok(files.set_modified(path, time)?)
        })
    })?;
    // There are no links.
    linker.func_wrap(LIBC, "readlink", |guest: Caller, at, _: u32, _: u32| {
        on_path(guest, at, |files, path| files.status(path).and(Err(Errno::Invalid)))
    })?;
    let link = |guest: Caller, _: u32, at| on_path(guest, at, |_, _| Err(Errno::NotSupported));
    linker.func_wrap(LIBC, "link", link)?.func_wrap(LIBC, "symlink", link)?;
    Ok(())
}

fn define_folders(linker: &mut Linker<Host>) -> Result<()> {
    linker.func_wrap(LIBC, "mkdir", |guest: Caller, at, _mode: u32| {
        on_path(guest, at, FileSystem::make_folder)
    })?;
    linker.func_wrap(LIBC, "rmdir", |guest: Caller, at| {
        on_path(guest, at, |files, path| files.remove(path, Kind::Folder))
    })?;
    linker.func_wrap(LIBC, "chdir", |guest: Caller, at| {
        on_path(guest, at, FileSystem::change_folder)
    })?;
    linker.func_wrap(LIBC, "getcwd", |guest: Caller, to: u32, room: u32| {
        on_files(guest, 0, |memory, files| {
            let path = [files.tree().working_folder.as_bytes(), b"\0"].concat();
            let buffer = span(memory, to, room as usize)?.get_mut(..path.len());
            buffer.ok_or(Errno::Range)?.copy_from_slice(&path);
            Ok(to)
        })
    })?;
    // A `DIR *` is one more than a descriptor, so that it is never null.
    linker.func_wrap(LIBC, "opendir", |guest: Caller, at| {
        on_files(guest, 0, |memory, files| {
            let path = path(memory, at, files)?;
            Ok(files.open_folder(path)? + 1)
        })
    })?;
    linker.func_wrap(LIBC, "readdir", |guest: Caller, folder: u32| {
        call(guest, 0, |memory, host| {
            let Some((name, status)) = host.files.next_entry(folder.wrapping_sub(1)) else {
                return Ok(0);
            };
            let kind = if status.kind == Kind::Folder { 3 } else { 4 };
            let id = u64::from(status.id).to_le_bytes();
            let dirent = [&id, &[kind][..], name.as_bytes(), b"\0"].concat();
            store(memory, host.addresses.scratch, &dirent)?;
            Ok(host.addresses.scratch)
        })
    })?;
    linker.func_wrap(LIBC, "closedir", |guest: Caller, folder: u32| {
        or_error(guest, |_, files| Ok(files.close(folder.wrapping_sub(1))?))
    })?;
    Ok(())
}

/// Does a call's work. On a [`Failure::Errno`], it sets `errno` and returns `failed`.
fn call<T>(
    guest: Caller,
    failed: T,
    work: impl FnOnce(&mut [u8], &mut Host) -> Result<T, Failure>,
) -> Result<T> {
    host_call(guest, |memory, host| {
        host.files.now = host.date();
        let result = work(memory, host);
        host.meter.consume(std::mem::take(&mut host.files.work) as u64);
        match result {
            Ok(value) => Ok(value),
            Err(Failure::Stop(reason)) => Err(reason),
            Err(Failure::Errno(errno)) => {
                store(memory, host.addresses.errno, &(errno as u32).to_le_bytes())?;
                Ok(failed)
            }
        }
    })
}

fn on_files<T>(
    guest: Caller,
    failed: T,
    work: impl FnOnce(&mut [u8], &mut FileSystem) -> Result<T, Failure>,
) -> Result<T> {
    call(guest, failed, |memory, host| {
        host.meter.consume(FUEL_PER_LOOKUP);
        work(memory, &mut host.files)
    })
}

/// For a function that returns 0, or -1 if it fails.
fn or_error(
    guest: Caller,
    work: impl FnOnce(&mut [u8], &mut FileSystem) -> Result<(), Failure>,
) -> Result<i32> {
    on_files(guest, -1, |memory, files| work(memory, files).map(|()| 0))
}

/// For a function that takes one path and returns 0, or -1 if it fails.
fn on_path(
    guest: Caller,
    at: u32,
    work: impl FnOnce(&mut FileSystem, &str) -> files::Result<()>,
) -> Result<i32> {
    or_error(guest, |memory, files| {
        let path = path(memory, at, files)?;
        Ok(work(files, path)?)
    })
}

fn path<'a>(memory: &'a [u8], at: u32, files: &mut FileSystem) -> Result<&'a str, Failure> {
    let rest = memory.get(at as usize..).ok_or(Reason::Crash)?;
    let path = CStr::from_bytes_until_nul(&rest[..rest.len().min(PATH_BYTES + 1)]);
    let path = path.map_err(|_| Errno::NameTooLong)?.to_str().map_err(|_| Errno::Invalid)?;
    files.work += FUEL_PER_PATH_BYTE * (path.len() + files.tree().working_folder.len());
    Ok(path)
}

fn access(flags: u32) -> Access {
    Access {
        reads: flags & O_RDONLY > 0,
        writes: flags & O_WRONLY > 0,
        appends: flags & O_APPEND > 0,
        creates: flags & O_CREAT > 0,
        must_be_new: flags & O_EXCL > 0,
        truncates: flags & O_TRUNC > 0,
    }
}

fn truncate(files: &mut FileSystem, fd: u32, size: i64) -> files::Result<()> {
    files.resize(fd, size.try_into().map_err(|_| Errno::Invalid)?).map(drop)
}

/// Fills in a `struct stat`.
fn put_status(memory: &mut [u8], to: u32, status: &Status) -> Result<(), Failure> {
    let mode = status.kind as u64;
    let (size, time) = (status.size as u64, status.modified);
    let (seconds, nanoseconds) = (time / NANOSECONDS, time % NANOSECONDS);
    let (device, inode, links, blocks) = (1, u64::from(status.id) + 1, 1, size.div_ceil(512));
    let fields = [device, inode, links, mode, 0, 0, size, BLOCK_BYTES.into(), blocks];
    let fields = fields.into_iter().chain([[seconds, nanoseconds]; 3].into_iter().flatten());
    let words = span(memory, to, STAT_BYTES)?.as_chunks_mut().0;
    words.iter_mut().zip(fields).for_each(|(word, field)| *word = field.to_le_bytes());
    Ok(())
}
