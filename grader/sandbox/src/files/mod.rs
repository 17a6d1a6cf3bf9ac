//! The guest's file system. It lies wholly in the host's memory, within the limits: nothing here
//! touches a real file. `system/libc.rs` offers it to CPython as the functions of the C library.

mod descriptors;
pub(crate) mod fuzzing;
mod script;
mod tree;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::descriptors::Descriptor;
pub(crate) use self::descriptors::{Access, Stream};
use self::script::ScriptFiles;
use self::tree::{Node, NodeId, Tree};
use crate::limits::PATH_BYTES;
use crate::output::ChangedFile;

/// Files, by their paths from the program's folder. A path that ends in a slash is an empty folder.
pub type Files = BTreeMap<String, Arc<Vec<u8>>>;

pub(crate) type Result<T> = std::result::Result<T, Errno>;

/// C's error numbers, with the values that WASI gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Errno {
    BadDescriptor = 8,
    Busy = 10,
    Exists = 20,
    Invalid = 28,
    IsAFolder = 31,
    TooManyOpen = 33,
    NameTooLong = 37,
    NotFound = 44,
    NoSpace = 51,
    NotAFolder = 54,
    NotEmpty = 55,
    NotSupported = 58,
    NotATerminal = 59,
    Range = 68,
    CannotSeek = 70,
}

/// What a descriptor or a path stands for, with its `st_mode` in C.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    File = 0o100_644,
    Folder = 0o040_755,
    Stream = 0o010_600,
}

pub(crate) struct Status {
    pub(crate) id: NodeId,
    pub(crate) kind: Kind,
    pub(crate) size: usize,
    pub(crate) modified: u64,
}

pub(crate) struct FileSystem {
    tree: Tree,
    /// What [`Self::restore`] goes back to. `None` while nothing has changed.
    saved: Option<Tree>,
    descriptors: BTreeMap<u32, Descriptor>,
    next_id: NodeId,
    /// The time that a change is stamped with, in nanoseconds since 1970.
    pub(crate) now: u64,
    /// How many bytes have been copied or filled, and not yet been charged for.
    pub(crate) work: usize,
    pub(crate) script: ScriptFiles,
}

impl FileSystem {
    pub(crate) fn new(source: &str, files: &Files, now: u64) -> Self {
        let tree = Tree::new(source, files, now);
        let (next_id, script) = (tree.nodes.len() as NodeId, ScriptFiles::default());
        let descriptors = Descriptor::standard().collect();
        Self { tree, saved: None, descriptors, next_id, now, work: 0, script }
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.saved.is_some()
    }

    /// Makes the current files the state that [`Self::restore`] goes back to.
    pub(crate) fn keep(&mut self) {
        self.saved = None;
    }

    /// Undoes all changes since [`Self::keep`]. What is open stays open, even if it has no name now.
    pub(crate) fn restore(&mut self) {
        let Some(saved) = self.saved.take() else { return };
        let undone = std::mem::replace(&mut self.tree, saved);
        for (id, node) in undone.nodes {
            self.tree.nodes.entry(id).or_insert(node);
        }
        let all: Vec<_> = self.tree.nodes.keys().copied().collect();
        all.into_iter().for_each(|id| self.release(id));
    }

    /// Restores the files for another run of the program, which has its three streams open.
    pub(crate) fn restart(&mut self, is_new_process: bool) {
        if is_new_process {
            self.descriptors.clear();
        }
        self.restore();
        self.descriptors.extend(Descriptor::standard());
        self.script = ScriptFiles::default();
    }

    /// The files that differ from what [`Self::restore`] would give.
    pub(crate) fn changes(&self) -> Vec<ChangedFile> {
        self.saved.as_ref().map(|saved| self.tree.changes_since(saved)).unwrap_or_default()
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    fn tree_mut(&mut self) -> &mut Tree {
        self.saved.get_or_insert_with(|| self.tree.clone());
        &mut self.tree
    }

    pub(crate) fn status(&self, path: &str) -> Result<Status> {
        self.tree.find(&self.tree.resolve(path)?)
    }

    pub(crate) fn change_folder(&mut self, path: &str) -> Result<()> {
        let place = self.tree.resolve(path)?;
        self.tree.folder(&place)?;
        self.tree_mut().working_folder = place;
        Ok(())
    }

    pub(crate) fn set_modified(&mut self, path: &str, time: u64) -> Result<()> {
        let id = self.status(path)?.id;
        self.tree_mut().nodes.entry(id).and_modify(|node| node.modified = time);
        Ok(())
    }

    pub(crate) fn make_folder(&mut self, path: &str) -> Result<()> {
        self.create(self.tree.resolve(path)?, None).map(drop)
    }

    fn create(&mut self, place: String, content: Option<Arc<Vec<u8>>>) -> Result<NodeId> {
        if self.tree.find(&place).is_ok() {
            return Err(Errno::Exists);
        }
        self.tree.make_room(1, 0)?;
        let (id, now) = (self.add_node(content), self.now);
        self.tree.touch_parent(&place, now);
        self.tree.paths.insert(place, id);
        Ok(id)
    }

    fn add_node(&mut self, content: Option<Arc<Vec<u8>>>) -> NodeId {
        let (id, modified) = (self.next_id, self.now);
        self.next_id += 1;
        self.tree_mut().nodes.insert(id, Node { content, modified });
        id
    }

    /// Removes a file, or a folder that is empty.
    pub(crate) fn remove(&mut self, path: &str, kind: Kind) -> Result<()> {
        let (place, found) = (self.tree.resolve(path)?, self.status(path)?);
        match (kind, found.kind) {
            (Kind::File, Kind::Folder) => return Err(Errno::IsAFolder),
            (Kind::Folder, Kind::File) => return Err(Errno::NotAFolder),
            _ if self.tree.below(&place).next().is_some() => return Err(Errno::NotEmpty),
            _ if place == "/" => return Err(Errno::Busy),
            _ => {}
        }
        let now = self.now;
        self.tree_mut().paths.remove(&place);
        self.tree.touch_parent(&place, now);
        self.release(found.id);
        Ok(())
    }

    /// Frees a node that has no name and is not open.
    fn release(&mut self, id: NodeId) {
        if !self.is_open(id) && !self.tree.paths.values().any(|&named| named == id) {
            self.tree.nodes.remove(&id);
        }
    }

    pub(crate) fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let (source, target) = (self.tree.resolve(from)?, self.tree.resolve(to)?);
        let Status { id, kind, .. } = self.status(from)?;
        if source == target {
            return Ok(());
        }
        if source == "/" || target.strip_prefix(&source).is_some_and(|it| it.starts_with('/')) {
            return Err(Errno::Invalid);
        }
        let inside = self.tree.below(&source).map(|(path, id)| (format!("/{path}"), id));
        let moved: Vec<_> = inside.chain([(String::new(), id)]).collect();
        if moved.iter().any(|(rest, _)| target.len() + rest.len() > PATH_BYTES) {
            return Err(Errno::NameTooLong);
        }
        if self.tree.find(&target).is_ok() {
            self.remove(&target, kind)?;
        }
        let (now, tree) = (self.now, self.tree_mut());
        for (rest, id) in moved {
            tree.paths.remove(&format!("{source}{rest}"));
            tree.paths.insert(format!("{target}{rest}"), id);
            if tree.working_folder == format!("{source}{rest}") {
                tree.working_folder = format!("{target}{rest}");
            }
        }
        [source, target].iter().for_each(|place| tree.touch_parent(place, now));
        Ok(())
    }
}
