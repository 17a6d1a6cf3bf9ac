//! Gives Python the error numbers of Linux, as in `[Errno 2] No such file or directory`.
//!
//! The C code is compiled with WASI's numbers, and has to keep them. So they are translated where
//! an exception is made, and back again where one is put into words. `guest/process.py` changes
//! Python's own tables to match.

use wasm_encoder::{InstructionSink, MemArg};

/// The CPython function that turns `errno` into an exception, and the C function that describes an error number.
pub const RAISE: &str = "PyErr_SetFromErrnoWithFilenameObjects";
pub const DESCRIBE: &str = "strerror";

/// Linux's number for each of WASI's, in order.
const LINUX: &str = include_str!("../guest/error_numbers.txt");
const TABLE_BYTES: usize = 256;

/// The table from WASI's numbers to Linux's, and then its reverse.
pub fn tables() -> anyhow::Result<Vec<u8>> {
    let mut tables = vec![0; 2 * TABLE_BYTES];
    for (wasi, linux) in LINUX.split_whitespace().enumerate() {
        tables[wasi] = linux.parse()?;
        let linux = usize::from(tables[wasi]);
        tables[TABLE_BYTES + linux] = wasi as u8;
    }
    Ok(tables)
}

/// Emits the code that goes at the start of [`RAISE`], which turns `errno` into Linux's number.
pub fn translate_errno(code: &mut InstructionSink, errno: i32, tables: u64) {
    code.i32_const(errno).i32_const(errno).i32_load8_u(at(0)).i32_load8_u(at(tables));
    code.i32_store(at(0));
}

/// Emits the code that goes at the start of [`DESCRIBE`], which turns its argument back into WASI's number.
pub fn translate_argument_back(code: &mut InstructionSink, tables: u64) {
    code.local_get(0).i32_const(TABLE_BYTES as i32 - 1).i32_and();
    code.i32_load8_u(at(tables + TABLE_BYTES as u64)).local_set(0);
}

fn at(offset: u64) -> MemArg {
    MemArg { offset, align: 0, memory_index: 0 }
}
