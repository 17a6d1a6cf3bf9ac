//! Reads Blockly's JSON into a tree of bounded depth.
//!
//! In the JSON each block of a stack lies inside the one before it. Blocks are therefore read one
//! level at a time, as raw text that serde_json skips without recursion, and a stack becomes a list.

use std::collections::BTreeMap;

use pegboard_sandbox::MAX_SOURCE_BYTES;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::BlocksError;
use super::refusal::{Refusal, label};

pub(super) const MAX_BLOCKS: usize = 1000;
/// How deeply blocks may be nested. A stack, however long, is one level.
pub(crate) const MAX_DEPTH: usize = 50;
/// The most branches of one "if", or items of one "join".
pub(crate) const MAX_PARTS: usize = 100;

pub(super) struct Workspace<'a> {
    /// From the top of the workspace down.
    pub stacks: Vec<Vec<Block<'a>>>,
    /// Each variable's name, by its id.
    pub variables: BTreeMap<String, String>,
}

/// An enabled block. Disabled ones are left out as they are read.
pub(super) struct Block<'a> {
    pub kind: String,
    pub id: Option<String>,
    fields: BTreeMap<String, &'a RawValue>,
    inputs: BTreeMap<String, Vec<Block<'a>>>,
    extra: Option<&'a RawValue>,
}

/// Blockly's `extraState`: how many branches an "if" has, or how many items a "join".
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct ExtraState {
    pub else_if_count: usize,
    pub has_else: bool,
    pub item_count: Option<usize>,
}

#[derive(Deserialize)]
struct Saved<'a> {
    #[serde(borrow)]
    blocks: Option<SavedStacks<'a>>,
    #[serde(default)]
    variables: Vec<SavedVariable>,
}

#[derive(Deserialize)]
struct SavedStacks<'a> {
    #[serde(borrow, default)]
    blocks: Vec<SavedBlock<'a>>,
}

#[derive(Deserialize)]
pub(super) struct SavedVariable {
    pub id: Option<String>,
    pub name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedBlock<'a> {
    #[serde(rename = "type")]
    kind: String,
    id: Option<String>,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    enabled: Option<bool>,
    #[serde(default)]
    disabled_reasons: Vec<String>,
    #[serde(borrow, default)]
    fields: BTreeMap<String, &'a RawValue>,
    #[serde(borrow, default)]
    inputs: BTreeMap<String, Connection<'a>>,
    #[serde(borrow)]
    next: Option<Connection<'a>>,
    #[serde(borrow)]
    extra_state: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Connection<'a> {
    #[serde(borrow)]
    block: Option<&'a RawValue>,
    #[serde(borrow)]
    shadow: Option<&'a RawValue>,
}

impl<'a> Connection<'a> {
    /// The block that is plugged in. A real block covers the shadow beneath it.
    fn open(&self, parent: Option<&str>) -> Result<Option<SavedBlock<'a>>, BlocksError> {
        self.block.or(self.shadow).map(|raw| parse(raw.get(), parent)).transpose()
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str, block: Option<&str>) -> Result<T, BlocksError> {
    serde_json::from_str(json).map_err(|error| {
        // serde quotes a value of the wrong type in full, however long it is.
        let cause = error.to_string().chars().take(120).collect();
        Refusal::Malformed(cause).at(block)
    })
}

impl<'a> Workspace<'a> {
    pub fn read(json: &'a str) -> Result<Self, BlocksError> {
        if json.len() > MAX_SOURCE_BYTES {
            return Err(Refusal::TooManyBytes.at(None));
        }
        let saved: Saved = parse(json.trim_start_matches('\u{feff}'), None)?;
        let mut tops = saved.blocks.map(|stacks| stacks.blocks).unwrap_or_default();
        tops.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));

        let mut count = 0;
        let stacks = tops.into_iter().map(|top| read_stack(Some(top), 1, &mut count));
        let stacks = stacks.collect::<Result<_, _>>()?;
        let variables = saved.variables.into_iter().filter_map(|each| each.id.zip(each.name));
        Ok(Self { stacks, variables: variables.collect() })
    }
}

fn read_stack<'a>(
    first: Option<SavedBlock<'a>>,
    depth: usize,
    count: &mut usize,
) -> Result<Vec<Block<'a>>, BlocksError> {
    let mut stack = Vec::new();
    let mut next = first;
    while let Some(saved) = next {
        let id = saved.id.as_deref();
        *count += 1;
        if *count > MAX_BLOCKS {
            return Err(Refusal::TooManyBlocks.at(id));
        }
        if depth > MAX_DEPTH {
            return Err(Refusal::TooDeep.at(id));
        }
        next = saved.next.map(|connection| connection.open(id)).transpose()?.flatten();
        if saved.enabled == Some(false) || !saved.disabled_reasons.is_empty() {
            continue;
        }
        let mut inputs = BTreeMap::new();
        for (name, connection) in saved.inputs {
            inputs.insert(name, read_stack(connection.open(id)?, depth + 1, count)?);
        }
        let SavedBlock { kind, id, fields, extra_state: extra, .. } = saved;
        stack.push(Block { kind, id, fields, inputs, extra });
    }
    Ok(stack)
}

impl<'a> Block<'a> {
    pub fn refuse(&self, refusal: Refusal) -> BlocksError {
        refusal.at(self.id.as_deref())
    }

    /// The block in a socket. Blockly's own generators would make up a value for an empty one.
    pub fn socket(&self, name: &str) -> Result<&Block<'a>, BlocksError> {
        match self.body(name) {
            [block] => Ok(block),
            [] => Err(self.refuse(Refusal::EmptySocket(label(&self.kind)))),
            [first, ..] => Err(first.refuse(Refusal::Misplaced)),
        }
    }

    /// The stack inside a loop or a branch, which may be empty.
    pub fn body(&self, name: &str) -> &[Block<'a>] {
        self.inputs.get(name).map_or(&[], Vec::as_slice)
    }

    /// A field as text. A JSON number keeps its digits, as it never passes through a float.
    pub fn field(&self, name: &str) -> Result<Option<String>, BlocksError> {
        let Some(json) = self.fields.get(name).map(|raw| raw.get()) else { return Ok(None) };
        match json.as_bytes().first() {
            Some(b'-' | b'0'..=b'9') => Ok(Some(json.to_owned())),
            _ => serde_json::from_str(json).map_err(|_| self.refuse(Refusal::BadField)),
        }
    }

    /// A drop-down's choice, or `first` if none was saved, because Blockly then shows the first option.
    pub fn choice(&self, name: &str, first: &str) -> Result<String, BlocksError> {
        Ok(self.field(name)?.unwrap_or_else(|| first.to_owned()))
    }

    /// The meaning of a drop-down's choice. `options` has each choice with its meaning, and the first is the default.
    pub fn pick<T: Copy>(&self, name: &str, options: &[(&str, T)]) -> Result<T, BlocksError> {
        let choice = self.choice(name, options[0].0)?;
        let found = options.iter().find(|(option, _)| *option == choice);
        Ok(found.ok_or_else(|| self.refuse(Refusal::BadField))?.1)
    }

    pub fn variable(&self) -> Result<SavedVariable, BlocksError> {
        let saved = self.fields.get("VAR").and_then(|raw| serde_json::from_str(raw.get()).ok());
        saved.ok_or_else(|| self.refuse(Refusal::BadField))
    }

    pub fn extra_state(&self) -> Result<ExtraState, BlocksError> {
        let Some(extra) = self.extra else { return Ok(ExtraState::default()) };
        let state: ExtraState = parse(extra.get(), self.id.as_deref())?;
        if state.else_if_count >= MAX_PARTS || state.item_count > Some(MAX_PARTS) {
            return Err(self.refuse(Refusal::TooManyParts));
        }
        Ok(state)
    }

    /// Whether an "ask" wants a number. The choice is saved twice: as a field, and as XML.
    pub fn asks_for_number(&self) -> Result<bool, BlocksError> {
        Ok(match self.field("TYPE")? {
            Some(choice) => choice == "NUMBER",
            None => self.extra.is_some_and(|extra| extra.get().contains("NUMBER")),
        })
    }
}
