//! The whole operating system that the guest has: three streams, files in memory, a virtual clock
//! and seeded randomness. There is no code here that could open a real file or a socket.

mod clock;
mod libc;

use rand::Rng;
use wasmtime::{Linker, Module};

use crate::error::Result;
use crate::host::Host;
use crate::outcome::Reason;

/// The module from which the guest imports the functions of C that the host answers.
const LIBC: &str = "libc";
const MONOTONIC_CLOCK: &str = "wasi:clocks/monotonic-clock";
const WALL_CLOCK: &str = "wasi:clocks/wall-clock";
const NANOSECONDS: u64 = 1_000_000_000;
/// The host's work is charged, so that a flood of calls takes no longer than a plain loop.
const FUEL_PER_CALL: u64 = 500;
const FUEL_PER_RANDOM_BYTE: u64 = 8;

/// In WASI's canonical ABI: an empty list, and the socket error "access denied", whose code follows
/// its tag at an offset of 4.
const EMPTY: [u8; 8] = [0; 8];
const DENIED: [u8; 5] = [1, 0, 0, 0, 1];

type Caller<'a> = wasmtime::Caller<'a, Host>;

pub(crate) fn linker(module: &Module) -> Result<Linker<Host>> {
    let mut linker = Linker::new(module.engine());
    libc::define(&mut linker)?;
    linker.func_wrap(LIBC, "localtime_r", clock::local_time)?;
    linker.func_wrap(LIBC, "mktime", clock::make_time)?;
    for import in module.imports() {
        let (from, name) = (import.module(), import.name());
        let interface = from.split('@').next().unwrap_or(from);
        match (interface, name) {
            // Nothing is ever ready. The `selectors` module calls `poll` when it is imported.
            (LIBC, "poll") => linker.func_wrap(from, name, |_: u32, _: u32, _: i32| 0),
            (LIBC, "getentropy") => linker.func_wrap(from, name, entropy),
            (LIBC, _) => continue,

            (MONOTONIC_CLOCK, "now") => linker.func_wrap(from, name, |guest: Caller| {
                host_call(guest, |_, host| Ok(clock::uptime(host)))
            }),
            (MONOTONIC_CLOCK, "resolution") => linker.func_wrap(from, name, || 1u64),
            (MONOTONIC_CLOCK, "subscribe-duration") => {
                linker
                    .func_wrap(from, name, |guest: Caller, length| clock::sleep(guest, |_| length))
            }
            (MONOTONIC_CLOCK, "subscribe-instant") => {
                linker.func_wrap(from, name, |guest: Caller, until: u64| {
                    clock::sleep(guest, |now| until.saturating_sub(now))
                })
            }
            (WALL_CLOCK, "now") => linker.func_wrap(from, name, clock::date),
            (WALL_CLOCK, "resolution") => linker
                .func_wrap(from, name, |guest: Caller, at| put(guest, at, &clock::datetime(1))),

            (_, "get-environment" | "get-arguments" | "get-directories") => {
                linker.func_wrap(from, name, |guest: Caller, at| put(guest, at, &EMPTY))
            }
            (_, "get-terminal-stdin" | "get-terminal-stdout" | "get-terminal-stderr") => {
                linker.func_wrap(from, name, |guest: Caller, at| put(guest, at, &EMPTY[..1]))
            }
            (_, "create-tcp-socket" | "create-udp-socket") => {
                linker.func_wrap(from, name, |guest: Caller, _: u32, at| put(guest, at, &DENIED))
            }
            (_, "resolve-addresses") => {
                linker.func_wrap(from, name, |guest: Caller, _: u32, _: u32, _: u32, at| {
                    put(guest, at, &DENIED)
                })
            }
            (_, "exit") => linker.func_wrap(from, name, |guest: Caller, _: u32| {
                host_call(guest, |_, host| Err::<(), _>(host.exit()))
            }),
            // These handles stand for nothing, so there is nothing to wait for or to release.
            (_, "get-stdin" | "get-stdout" | "get-stderr" | "instance-network") => {
                linker.func_wrap(from, name, || 1u32)
            }
            _ if name == "[method]pollable.block" || name.starts_with("[resource-drop]") => {
                linker.func_wrap(from, name, |_: u32| {})
            }
            _ => linker.func_new(from, name, import.ty().unwrap_func().clone(), |_, _, _| {
                Err(Reason::Unavailable.into())
            }),
        }?;
    }
    Ok(linker)
}

/// Does a host call's work on the guest's memory, and keeps the meter and wasmtime's fuel in step.
fn host_call<T>(
    mut guest: Caller,
    work: impl FnOnce(&mut [u8], &mut Host) -> Result<T, Reason>,
) -> Result<T> {
    let (left, memory) = (guest.get_fuel()?, guest.data().addresses.memory.ok_or(Reason::Crash)?);
    let (bytes, host) = memory.data_and_store_mut(&mut guest);
    // A stopped guest's stack is read on fuel of its own.
    if host.stack.is_some() {
        return Ok(work(bytes, host)?);
    }
    host.meter.take_back(left);
    // Setting the fuel postpones wasmtime's next pause, so there are pauses here too.
    if host.meter.ends_slice() {
        host.deadline.give_way()?;
    }
    host.meter.consume(FUEL_PER_CALL);
    let result = work(bytes, host);
    let fuel = host.meter.hand_out();
    guest.set_fuel(fuel)?;
    Ok(result?)
}

fn span(memory: &mut [u8], at: u32, length: usize) -> Result<&mut [u8], Reason> {
    memory.get_mut(at as usize..(at as usize).saturating_add(length)).ok_or(Reason::Crash)
}

fn store(memory: &mut [u8], at: u32, bytes: &[u8]) -> Result<(), Reason> {
    span(memory, at, bytes.len()).map(|to| to.copy_from_slice(bytes))
}

fn put(guest: Caller, at: u32, bytes: &[u8]) -> Result<()> {
    host_call(guest, |memory, _| store(memory, at, bytes))
}

fn entropy(guest: Caller, at: u32, length: u32) -> Result<i32> {
    host_call(guest, |memory, host| {
        host.random.fill_bytes(span(memory, at, length as usize)?);
        host.meter.consume(FUEL_PER_RANDOM_BYTE * u64::from(length));
        Ok(0)
    })
}
