//! Gathers the snapshot's shared libraries into one program.
//!
//! As separate modules, they share a function table that wasmtime must fill for every instance,
//! which costs more than grading does. In one module the table is filled lazily, addresses are
//! constants, and calls between libraries are direct.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use wasmparser::{
    ConstExpr, DataKind, Element, ElementItems, ElementKind, ExternalKind, FuncType, FunctionBody,
    Import, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};

/// C library functions that the host answers itself, in `src/system`. Their WASI counterparts would make the host
/// allocate memory inside the guest.
const HOST_LIBC: &str = "poll getentropy read write open close lseek __wasilibc_tell ftruncate \
    fstat isatty fsync fdatasync fcntl stat lstat access unlink rename truncate utimensat readlink \
    link symlink mkdir rmdir chdir getcwd opendir readdir closedir localtime_r mktime";

/// Writes a thread's stack to a descriptor. CPython does not export it, so it is found by its name.
pub const DUMP_STACK: &str = "_Py_DumpTraceback";

#[derive(Clone, Copy, PartialEq)]
pub enum Func {
    Host(u32),
    Defined(u32),
}

#[derive(Clone, Copy)]
pub enum Item {
    Func(Func),
    Global(usize),
    /// The one memory or the one table.
    Shared,
    /// A function of the host, as the component sees it.
    Lowered,
}

pub type Exports<'a> = HashMap<&'a str, Item>;

pub struct Global {
    pub value: i32,
    /// Whether any code sets it. The rest are constants.
    pub changes: bool,
}

/// One module's code, and what its indices mean in the program.
#[derive(Default)]
pub struct Library<'a> {
    pub first_type: u32,
    pub funcs: Vec<Func>,
    pub globals: Vec<usize>,
    pub bodies: Vec<FunctionBody<'a>>,
}

#[derive(Default)]
pub struct Program<'a> {
    pub types: Vec<FuncType>,
    /// Module, name and type.
    pub imports: Vec<(&'a str, &'a str, u32)>,
    /// The type of each defined function.
    pub funcs: Vec<u32>,
    pub globals: Vec<Global>,
    pub memory_pages: u64,
    pub table_size: u64,
    pub elements: Vec<(i32, Vec<Func>)>,
    pub data: Vec<(i32, &'a [u8])>,
    pub libraries: Vec<Library<'a>>,
    pub exports: Exports<'a>,
}

impl<'a> Program<'a> {
    /// Adds a module whose imports `resolve` finds, and returns its exports.
    pub fn add(
        &mut self,
        module: &'a [u8],
        resolve: impl Fn(&str, &str) -> Result<Item>,
    ) -> Result<Exports<'a>> {
        let mut library = Library { first_type: self.types.len() as u32, ..Library::default() };
        let mut exports = Exports::new();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::TypeSection(types) => {
                    for ty in types.into_iter_err_on_gc_types() {
                        self.types.push(ty?);
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        self.import(&mut library, import?, &resolve)?;
                    }
                }
                Payload::FunctionSection(types) => {
                    for ty in types {
                        library.funcs.push(Func::Defined(self.funcs.len() as u32));
                        self.funcs.push(library.first_type + ty?);
                    }
                }
                Payload::TableSection(tables) => {
                    for table in tables {
                        ensure!(self.table_size == 0, "a second table");
                        self.table_size = table?.ty.initial;
                    }
                }
                Payload::MemorySection(memories) => {
                    for memory in memories {
                        ensure!(self.memory_pages == 0, "a second memory");
                        self.memory_pages = memory?.initial;
                    }
                }
                Payload::GlobalSection(globals) => {
                    for global in globals {
                        let value = self.evaluate(&library, &global?.init_expr)?;
                        library.globals.push(self.globals.len());
                        self.globals.push(Global { value, changes: false });
                    }
                }
                Payload::ExportSection(all) => {
                    for export in all {
                        let export = export?;
                        let index = export.index as usize;
                        let item = match export.kind {
                            ExternalKind::Func => Item::Func(library.funcs[index]),
                            ExternalKind::Global => Item::Global(library.globals[index]),
                            _ => Item::Shared,
                        };
                        exports.insert(export.name, item);
                    }
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        self.element(&library, element?)?;
                    }
                }
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let segment = segment?;
                        let DataKind::Active { offset_expr, .. } = segment.kind else {
                            bail!("a passive data segment");
                        };
                        self.data.push((self.evaluate(&library, &offset_expr)?, segment.data));
                    }
                }
                Payload::CodeSectionEntry(body) => library.bodies.push(body),
                Payload::CustomSection(section) => {
                    if let Some(index) = function_called(DUMP_STACK, section.as_known())? {
                        self.exports.insert(DUMP_STACK, Item::Func(library.funcs[index as usize]));
                    }
                }
                Payload::StartSection { .. } => bail!("a start function that has not been run"),
                Payload::TagSection(_) => bail!("an exception tag"),
                _ => {}
            }
        }
        // The module without exports is the dynamic linker's set-up, which ran before the snapshot.
        if !exports.is_empty() {
            self.mark_changing_globals(&library)?;
        }
        self.libraries.push(library);
        self.exports.extend(&exports);
        Ok(exports)
    }

    fn import(
        &mut self,
        library: &mut Library<'a>,
        Import { module, name, ty }: Import<'a>,
        resolve: impl Fn(&str, &str) -> Result<Item>,
    ) -> Result<()> {
        let is_wasi = module.starts_with("wasi");
        if let TypeRef::Func(ty) = ty
            && (is_wasi || HOST_LIBC.split(' ').any(|it| it == name))
        {
            let module = if is_wasi { module } else { "libc" };
            let known = self.imports.iter().position(|&(m, n, _)| (m, n) == (module, name));
            library.funcs.push(Func::Host(known.unwrap_or(self.imports.len()) as u32));
            if known.is_none() {
                self.imports.push((module, name, library.first_type + ty));
            }
            return Ok(());
        }
        match resolve(module, name)? {
            Item::Func(func) => library.funcs.push(func),
            Item::Global(global) => library.globals.push(global),
            Item::Shared => {}
            Item::Lowered => bail!("{module} {name} is neither WASI nor in a library"),
        }
        Ok(())
    }

    fn element(&mut self, library: &Library, element: Element) -> Result<()> {
        let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(indices)) =
            (element.kind, element.items)
        else {
            bail!("an element segment that is not a plain list of functions");
        };
        let funcs = indices.into_iter().map(|index| Ok(library.funcs[index? as usize]));
        let funcs = funcs.collect::<Result<_>>()?;
        self.elements.push((self.evaluate(library, &offset_expr)?, funcs));
        Ok(())
    }

    fn mark_changing_globals(&mut self, library: &Library) -> Result<()> {
        for body in &library.bodies {
            for operator in body.get_operators_reader()? {
                if let Operator::GlobalSet { global_index } = operator? {
                    self.globals[library.globals[global_index as usize]].changes = true;
                }
            }
        }
        Ok(())
    }

    /// Every constant expression here is a sum of numbers and base addresses.
    fn evaluate(&self, library: &Library, expression: &ConstExpr) -> Result<i32> {
        let mut sum = 0;
        for operator in expression.get_operators_reader() {
            sum += match operator? {
                Operator::I32Const { value } => value,
                Operator::GlobalGet { global_index } => {
                    self.globals[library.globals[global_index as usize]].value
                }
                Operator::I32Add | Operator::End => 0,
                other => bail!("{other:?} in a constant expression"),
            };
        }
        Ok(sum)
    }
}

fn function_called(name: &str, section: KnownCustom) -> Result<Option<u32>> {
    let KnownCustom::Name(kinds) = section else { return Ok(None) };
    for kind in kinds {
        if let Name::Function(namings) = kind? {
            let found = namings.into_iter().flatten().find(|naming| naming.name == name);
            return Ok(found.map(|naming| naming.index));
        }
    }
    Ok(None)
}
