//! Follows a component's wiring, to hand each core module to the linker with its imports resolved.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use wasmparser::{CanonicalFunction, ComponentAlias, ExternalKind, Instance, Parser, Payload};

use crate::link::{Exports, Item, Program};

pub fn link(component: &[u8]) -> Result<Program<'_>> {
    let mut wiring = Wiring::default();
    let mut depth = 0;
    for payload in Parser::new(0).parse_all(component) {
        match payload? {
            Payload::Version { .. } => depth += 1,
            Payload::End(_) => depth -= 1,
            _ if depth > 1 => {}
            Payload::ModuleSection { unchecked_range, .. } => {
                wiring.modules.push(&component[unchecked_range]);
            }
            Payload::InstanceSection(section) => {
                for instance in section {
                    wiring.instantiate(instance?)?;
                }
            }
            Payload::ComponentAliasSection(section) => {
                for alias in section {
                    wiring.alias(alias?);
                }
            }
            Payload::ComponentCanonicalSection(section) => {
                for function in section {
                    if !matches!(function?, CanonicalFunction::Lift { .. }) {
                        wiring.space(ExternalKind::Func).push(Item::Lowered);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(wiring.program)
}

/// The component's core index spaces.
#[derive(Default)]
struct Wiring<'a> {
    program: Program<'a>,
    modules: Vec<&'a [u8]>,
    instances: Vec<Exports<'a>>,
    items: HashMap<u8, Vec<Item>>,
}

impl<'a> Wiring<'a> {
    fn space(&mut self, kind: ExternalKind) -> &mut Vec<Item> {
        self.items.entry(kind as u8).or_default()
    }

    fn alias(&mut self, alias: ComponentAlias<'a>) {
        if let ComponentAlias::CoreInstanceExport { kind, instance_index, name } = alias {
            let item = self.instances[instance_index as usize].get(name).copied();
            self.space(kind).push(item.unwrap_or(Item::Lowered));
        }
    }

    fn instantiate(&mut self, instance: Instance<'a>) -> Result<()> {
        let exports = match instance {
            Instance::FromExports(exports) => exports
                .iter()
                .map(|export| (export.name, self.space(export.kind)[export.index as usize]))
                .collect(),
            Instance::Instantiate { module_index, args } => {
                let module = self.modules[module_index as usize];
                if is_shim(module)? {
                    Exports::new()
                } else {
                    self.program.add(module, |from, name| {
                        let arg = args.iter().find(|arg| arg.name == from);
                        let arg = arg.with_context(|| format!("nothing provides {from}"))?;
                        match self.instances[arg.index as usize].get(name) {
                            Some(item) => Ok(*item),
                            None => bail!("{from} has no {name}"),
                        }
                    })?
                }
            }
        };
        self.instances.push(exports);
        Ok(())
    }
}

/// The two modules that share the `$imports` table only forward calls to the host, which the
/// linked module calls directly.
fn is_shim(module: &[u8]) -> Result<bool> {
    for payload in Parser::new(0).parse_all(module) {
        let names: Result<Vec<_>, _> = match payload? {
            Payload::ImportSection(all) => all.into_imports().map(|i| i.map(|i| i.name)).collect(),
            Payload::ExportSection(all) => all.into_iter().map(|e| e.map(|e| e.name)).collect(),
            _ => continue,
        };
        if names?.contains(&"$imports") {
            return Ok(true);
        }
    }
    Ok(false)
}
