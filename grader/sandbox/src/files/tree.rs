//! Files and folders in the host's memory, by their paths.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Errno, Files, Kind, Result, Status};
use crate::limits::{FILE_BYTES, FILE_COUNT, NAME_BYTES, PATH_BYTES};
use crate::output::ChangedFile;

/// Where a program and the exercise's files lie. `guest/channel.py` has the same path.
const HOME: &str = "/home/student";
const TEMPORARY: &str = "/tmp";
const SYSTEM_FOLDERS: [&str; 4] = ["/", "/home", HOME, TEMPORARY];
/// The program's own source can be opened, but no folder lists it. It differs between a student and
/// the reference, so a program that reads every file of its folder could otherwise never pass.
const SOURCE: NodeId = 0;
/// How much of a changed file is shown.
const SHOWN_BYTES: usize = 8 << 10;

pub(super) type NodeId = u32;

#[derive(Clone)]
pub(super) struct Node {
    /// `None` for a folder.
    pub(super) content: Option<Arc<Vec<u8>>>,
    /// In nanoseconds since 1970.
    pub(super) modified: u64,
}

#[derive(Clone)]
pub(crate) struct Tree {
    /// Each path is absolute, with no `.`, `..` or doubled slash.
    pub(super) paths: BTreeMap<String, NodeId>,
    /// A file that is deleted while it is open stays here until it is closed.
    pub(super) nodes: BTreeMap<NodeId, Node>,
    pub(crate) working_folder: String,
}

impl Tree {
    pub(super) fn new(source: &str, files: &Files, now: u64) -> Self {
        let (paths, nodes) = Default::default();
        let mut tree = Self { paths, nodes, working_folder: HOME.into() };
        let mut add = |path: String, content| {
            let id = tree.nodes.len() as NodeId;
            if Option::is_some(&content) || !tree.paths.contains_key(&path) {
                tree.paths.insert(path, id);
                tree.nodes.insert(id, Node { content, modified: now });
            }
        };
        add(in_home("main.py"), Some(Arc::new(source.into())));
        SYSTEM_FOLDERS.into_iter().for_each(|folder| add(folder.into(), None));
        for (name, content) in files {
            name.match_indices('/').for_each(|(end, _)| add(in_home(&name[..end]), None));
            if !name.ends_with('/') {
                add(in_home(name), Some(content.clone()));
            }
        }
        tree
    }

    /// The absolute form of a path. All of it but the last name has to exist.
    pub(super) fn resolve(&self, path: &str) -> Result<String> {
        if path.is_empty() {
            return Err(Errno::NotFound);
        }
        let mut place =
            String::from(if path.starts_with('/') { "/" } else { &self.working_folder });
        for name in path.split('/').filter(|name| !name.is_empty()) {
            self.folder(&place)?;
            place = match name {
                "." => place,
                ".." => parent(&place).into(),
                _ => format!("{}/{name}", place.trim_end_matches('/')),
            };
            if name.len() > NAME_BYTES || place.len() > PATH_BYTES {
                return Err(Errno::NameTooLong);
            }
        }
        if path.ends_with('/') && self.file(&place).is_some() {
            Err(Errno::NotAFolder)
        } else {
            Ok(place)
        }
    }

    /// Looks up a path. Here and below, `place` is a path that [`Self::resolve`] returned.
    pub(super) fn find(&self, place: &str) -> Result<Status> {
        Ok(self.status(*self.paths.get(place).ok_or(Errno::NotFound)?))
    }

    pub(super) fn status(&self, id: NodeId) -> Status {
        let Node { content, modified } = &self.nodes[&id];
        let kind = if content.is_some() { Kind::File } else { Kind::Folder };
        Status { id, kind, size: content.as_ref().map_or(0, |it| it.len()), modified: *modified }
    }

    /// The content at a place, if a file is there.
    pub(super) fn file(&self, place: &str) -> Option<&Arc<Vec<u8>>> {
        self.nodes[self.paths.get(place)?].content.as_ref()
    }

    pub(super) fn folder(&self, place: &str) -> Result<()> {
        if self.find(place)?.kind == Kind::Folder { Ok(()) } else { Err(Errno::NotAFolder) }
    }

    /// Everything in a folder, at any depth, by its path from there.
    pub(super) fn below(&self, place: &str) -> impl Iterator<Item = (&str, NodeId)> {
        let prefix = format!("{}/", place.trim_end_matches('/'));
        self.paths.iter().filter_map(move |(path, &id)| {
            Some((path.strip_prefix(&prefix).filter(|rest| !rest.is_empty())?, id))
        })
    }

    pub(super) fn listing(&self, place: &str) -> impl Iterator<Item = (&str, NodeId)> {
        self.below(place).filter(|&(path, id)| !path.contains('/') && id != SOURCE)
    }

    /// Fails unless the limits allow `count` more files or folders and `bytes` more bytes.
    pub(super) fn make_room(&self, count: usize, bytes: usize) -> Result<()> {
        let counted = self.nodes.iter().filter(|(id, _)| **id != SOURCE).map(|(_, node)| node);
        let used: usize = counted.clone().flat_map(|it| &it.content).map(|it| it.len()).sum();
        let has_room = (count == 0 || counted.count() + count <= FILE_COUNT + SYSTEM_FOLDERS.len())
            && bytes <= FILE_BYTES.saturating_sub(used);
        if has_room { Ok(()) } else { Err(Errno::NoSpace) }
    }

    /// Updates the modification time of the parent folder. Python's `import` uses that time to notice new files.
    pub(super) fn touch_parent(&mut self, place: &str, now: u64) {
        if let Some(folder) = self.paths.get(parent(place)).and_then(|id| self.nodes.get_mut(id)) {
            folder.modified = now;
        }
    }

    /// A file of the program's folder.
    pub(crate) fn content(&self, name: &str) -> Option<&[u8]> {
        Some(self.file(&in_home(name))?.as_slice())
    }

    /// What the program's folder holds, apart from the program.
    pub(crate) fn home(&self) -> Files {
        let entry = |(name, id): (&str, NodeId)| match &self.nodes[&id].content {
            Some(content) => Some((name.to_owned(), content.clone())),
            None if self.below(&in_home(name)).next().is_some() => None,
            None => Some((format!("{name}/"), Arc::default())),
        };
        let is_program = |name: &str| name.split('/').next() == Some("main.py");
        self.below(HOME).filter(|(name, _)| !is_program(name)).filter_map(entry).collect()
    }

    /// The files that differ from those of an earlier tree, apart from temporary ones.
    pub(super) fn changes_since(&self, earlier: &Self) -> Vec<ChangedFile> {
        let mut places: BTreeSet<_> = self.paths.keys().chain(earlier.paths.keys()).collect();
        places.retain(|place| !place.strip_prefix(TEMPORARY).is_some_and(|it| it.starts_with('/')));
        let change = |place: &String| {
            let [now, before] = [self, earlier].map(|it| it.file(place));
            let start = |all: &Arc<Vec<u8>>| {
                String::from_utf8_lossy(&all[..all.len().min(SHOWN_BYTES)]).into_owned()
            };
            let cut = now.is_some_and(|all| all.len() > SHOWN_BYTES);
            (now != before).then(|| ChangedFile { name: name(place), text: now.map(start), cut })
        };
        places.into_iter().filter_map(change).collect()
    }
}

/// What a person would call the file at this place: its path from the program's folder.
pub(super) fn name(place: &str) -> String {
    place.strip_prefix(HOME).and_then(|rest| rest.strip_prefix('/')).unwrap_or(place).into()
}

fn in_home(name: &str) -> String {
    format!("{HOME}/{name}")
}

fn parent(place: &str) -> &str {
    &place[..place.rfind('/').unwrap_or(0).max(1)]
}
