//! Writes the linked program as one WebAssembly module.

use std::convert::Infallible;

use anyhow::{Result, bail};
use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind,
    ExportSection, FunctionSection, GlobalSection, GlobalType, ImportSection, Instruction,
    MemorySection, MemoryType, Module, RefType, TableSection, TableType, TypeSection, ValType,
};
use wasmparser::Operator;

use crate::error_numbers;
use crate::link::{DUMP_STACK, Func, Item, Library, Program};

/// The function of `guest.wit`, and the two that find the line at which a guest was stopped.
const ENTRY_POINTS: [&str; 3] = ["run", "PyGILState_GetThisThreadState", DUMP_STACK];
/// The global that holds the address of C's `errno`.
const ERRNO: &str = "libpython3.14.so:errno";
/// The module gets one more page of memory, which C's allocator knows nothing of. It starts with
/// the tables of error numbers. The host writes to the rest when it has to return a pointer.
const PAGE_BYTES: u64 = 1 << 16;

pub fn module(program: &Program) -> Result<Vec<u8>> {
    let mut types = TypeSection::new();
    for ty in &program.types {
        types.ty().func_type(&RoundtripReencoder.func_type(ty.clone())?);
    }
    let mut imports = ImportSection::new();
    for &(module, name, ty) in &program.imports {
        imports.import(module, name, EntityType::Function(ty));
    }
    let mut functions = FunctionSection::new();
    for &ty in &program.funcs {
        functions.function(ty);
    }

    let (tables, elements) = table_sections(program);
    let (memories, mut data) = memory_sections(program);
    let (last_page, error_tables) = (program.memory_pages * PAGE_BYTES, error_numbers::tables()?);
    let scratch = last_page as i32 + error_tables.len() as i32;
    data.active(0, &ConstExpr::i32_const(last_page as i32), error_tables);

    let mut globals = GlobalSection::new();
    let mut add_global = |value, mutable| {
        let ty = GlobalType { val_type: ValType::I32, mutable, shared: false };
        globals.global(ty, &ConstExpr::i32_const(value)).len() - 1
    };
    let slots: Vec<_> =
        program.globals.iter().map(|g| g.changes.then(|| add_global(g.value, true))).collect();

    let mut exports = ExportSection::new();
    exports.export("memory", ExportKind::Memory, 0);
    let Some(&Item::Global(errno)) = program.exports.get(ERRNO) else { bail!("no {ERRNO}") };
    let errno = program.globals[errno].value;
    exports.export("errno", ExportKind::Global, add_global(errno, false));
    exports.export("scratch", ExportKind::Global, add_global(scratch, false));
    for name in ENTRY_POINTS {
        exports.export(name, ExportKind::Func, func_index(program, exported(program, name)?));
    }

    let raise = exported(program, error_numbers::RAISE)?;
    let describe = exported(program, error_numbers::DESCRIBE)?;
    let mut code = CodeSection::new();
    for library in &program.libraries {
        let mut renumber = Renumber { program, library, slots: &slots };
        for body in &library.bodies {
            let mut function = renumber.new_function_with_parsed_locals(body)?;
            let (this, start) = (Func::Defined(code.len()), &mut function.instructions());
            if this == raise {
                error_numbers::translate_errno(start, errno, last_page);
            } else if this == describe {
                error_numbers::translate_argument_back(start, last_page);
            }
            for operator in body.get_operators_reader()? {
                function.instruction(&renumber.instruction(operator?)?);
            }
            code.function(&function);
        }
    }

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&tables);
    module.section(&memories).section(&globals).section(&exports).section(&elements);
    module.section(&code).section(&data);
    Ok(module.finish())
}

fn exported(program: &Program, name: &str) -> Result<Func> {
    let Some(&Item::Func(func)) = program.exports.get(name) else { bail!("no {name}") };
    Ok(func)
}

fn table_sections(program: &Program) -> (TableSection, ElementSection) {
    let mut tables = TableSection::new();
    tables.table(TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: program.table_size,
        maximum: Some(program.table_size),
        shared: false,
    });
    let mut elements = ElementSection::new();
    for (offset, funcs) in &program.elements {
        let funcs = funcs.iter().map(|&func| func_index(program, func)).collect();
        elements.active(None, &ConstExpr::i32_const(*offset), Elements::Functions(funcs));
    }
    (tables, elements)
}

fn memory_sections(program: &Program) -> (MemorySection, DataSection) {
    let mut memories = MemorySection::new();
    memories.memory(MemoryType {
        minimum: program.memory_pages + 1,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    let mut data = DataSection::new();
    for &(offset, bytes) in &program.data {
        data.active(0, &ConstExpr::i32_const(offset), bytes.iter().copied());
    }
    (memories, data)
}

fn func_index(program: &Program, func: Func) -> u32 {
    match func {
        Func::Host(index) => index,
        Func::Defined(index) => program.imports.len() as u32 + index,
    }
}

/// Turns one library's indices into the program's.
struct Renumber<'a> {
    program: &'a Program<'a>,
    library: &'a Library<'a>,
    /// The index of each global that changes.
    slots: &'a [Option<u32>],
}

impl Reencode for Renumber<'_> {
    type Error = Infallible;

    fn type_index(&mut self, ty: u32) -> Result<u32, reencode::Error> {
        Ok(self.library.first_type + ty)
    }

    fn function_index(&mut self, func: u32) -> Result<u32, reencode::Error> {
        Ok(func_index(self.program, self.library.funcs[func as usize]))
    }

    fn instruction<'a>(&mut self, op: Operator<'a>) -> Result<Instruction<'a>, reencode::Error> {
        Ok(match op {
            Operator::GlobalGet { global_index } => {
                let global = self.library.globals[global_index as usize];
                let constant = Instruction::I32Const(self.program.globals[global].value);
                self.slots[global].map_or(constant, Instruction::GlobalGet)
            }
            Operator::GlobalSet { global_index } => {
                let global = self.library.globals[global_index as usize];
                // Only set-up code, which cannot be reached any more, sets a constant.
                self.slots[global].map_or(Instruction::Unreachable, Instruction::GlobalSet)
            }
            _ => reencode::utils::instruction(self, op)?,
        })
    }
}
