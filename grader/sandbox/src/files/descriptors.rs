//! Open files: opening, reading, writing and closing them.

use std::io::SeekFrom;
use std::sync::Arc;

use super::tree::{self, NodeId};
use super::{Errno, FileSystem, Kind, Result, Status};
use crate::limits::OPEN_FILES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stream {
    Input,
    Output,
    Errors,
    Null,
}

/// How a file is opened.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) reads: bool,
    pub(crate) writes: bool,
    pub(crate) appends: bool,
    pub(crate) creates: bool,
    pub(crate) must_be_new: bool,
    pub(crate) truncates: bool,
}

pub(super) enum Descriptor {
    Stream(Stream),
    Node {
        id: NodeId,
        access: Access,
        position: u64,
    },
    /// What is left to read of a folder's entries.
    Listing(std::vec::IntoIter<Entry>),
}

/// A name in a folder.
type Entry = (String, Status);

impl Descriptor {
    pub(super) fn standard() -> impl Iterator<Item = (u32, Self)> {
        (0..).zip([Stream::Input, Stream::Output, Stream::Errors].map(Self::Stream))
    }
}

impl FileSystem {
    pub(crate) fn open(&mut self, path: &str, access: Access) -> Result<u32> {
        let fd = self.free_descriptor()?;
        let descriptor = match path {
            "/dev/stdin" => Descriptor::Stream(Stream::Input),
            "/dev/stdout" => Descriptor::Stream(Stream::Output),
            "/dev/stderr" => Descriptor::Stream(Stream::Errors),
            "/dev/null" => Descriptor::Stream(Stream::Null),
            _ => Descriptor::Node { id: self.open_node(path, access)?, access, position: 0 },
        };
        self.descriptors.insert(fd, descriptor);
        if access.truncates && self.stream(fd).is_none() {
            self.resize(fd, 0).map(drop).inspect_err(|_| _ = self.close(fd))?;
        }
        Ok(fd)
    }

    fn open_node(&mut self, path: &str, access: Access) -> Result<NodeId> {
        let place = self.tree.resolve(path)?;
        let content = self.tree.file(&place).map(Arc::as_ref);
        if let Some(copy) = self.script.opens(tree::name(&place), access, content) {
            self.work += copy.len();
            if self.tree.make_room(1, copy.len()).is_ok() {
                return Ok(self.add_node(Some(copy.into())));
            }
        }
        match self.tree.find(&place) {
            Ok(_) if access.creates && access.must_be_new => Err(Errno::Exists),
            Ok(Status { kind: Kind::Folder, .. }) if access.writes => Err(Errno::IsAFolder),
            Err(_) if access.creates && path.ends_with('/') => Err(Errno::IsAFolder),
            Err(_) if access.creates => self.create(place, Some(Arc::default())),
            found => Ok(found?.id),
        }
    }

    pub(crate) fn open_folder(&mut self, path: &str) -> Result<u32> {
        let (fd, place) = (self.free_descriptor()?, self.tree.resolve(path)?);
        self.tree.folder(&place)?;
        let entry = |(name, id): (&str, NodeId)| (name.into(), self.tree.status(id));
        let entries: Vec<_> = self.tree.listing(&place).map(entry).collect();
        self.descriptors.insert(fd, Descriptor::Listing(entries.into_iter()));
        Ok(fd)
    }

    pub(crate) fn next_entry(&mut self, fd: u32) -> Option<Entry> {
        let Descriptor::Listing(entries) = self.descriptors.get_mut(&fd)? else { return None };
        entries.next()
    }

    fn free_descriptor(&self) -> Result<u32> {
        (0..OPEN_FILES).find(|fd| !self.descriptors.contains_key(fd)).ok_or(Errno::TooManyOpen)
    }

    pub(crate) fn close(&mut self, fd: u32) -> Result<()> {
        let closed = self.descriptors.remove(&fd).ok_or(Errno::BadDescriptor)?;
        if let Descriptor::Node { id, .. } = closed {
            self.release(id);
        }
        Ok(())
    }

    pub(super) fn is_open(&self, node: NodeId) -> bool {
        self.descriptors.values().any(|it| matches!(it, Descriptor::Node { id, .. } if *id == node))
    }

    pub(crate) fn has_open_writer(&self) -> bool {
        let mut all = self.descriptors.values();
        all.any(|it| matches!(it, Descriptor::Node { access, .. } if access.writes))
    }

    /// The stream that a descriptor stands for, if any. The caller does the reading and writing of streams.
    pub(crate) fn stream(&self, fd: u32) -> Option<Stream> {
        let Descriptor::Stream(stream) = self.descriptors.get(&fd)? else { return None };
        Some(*stream)
    }

    fn opened(&mut self, fd: u32) -> Result<(NodeId, Access, &mut u64)> {
        match self.descriptors.get_mut(&fd) {
            Some(Descriptor::Node { id, access, position }) => Ok((*id, *access, position)),
            Some(Descriptor::Stream(_)) => Err(Errno::CannotSeek),
            _ => Err(Errno::BadDescriptor),
        }
    }

    pub(crate) fn status_of(&mut self, fd: u32) -> Result<Status> {
        if self.stream(fd).is_some() {
            return Ok(Status { id: NodeId::MAX, kind: Kind::Stream, size: 0, modified: self.now });
        }
        let (id, ..) = self.opened(fd)?;
        Ok(self.tree.status(id))
    }

    pub(crate) fn seek(&mut self, fd: u32, to: SeekFrom) -> Result<u64> {
        let size = self.status_of(fd)?.size as u64;
        let (.., position) = self.opened(fd)?;
        let target = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => position.checked_add_signed(offset),
            SeekFrom::End(offset) => size.checked_add_signed(offset),
        };
        *position = target.filter(|&it| i64::try_from(it).is_ok()).ok_or(Errno::Invalid)?;
        Ok(*position)
    }

    pub(crate) fn read(&mut self, fd: u32, buffer: &mut [u8]) -> Result<usize> {
        let (id, access, &mut position) = self.opened(fd)?;
        let content = self.tree.nodes[&id].content.as_ref().ok_or(Errno::IsAFolder)?;
        if !access.reads {
            return Err(Errno::BadDescriptor);
        }
        let rest = &content[position.min(content.len() as u64) as usize..];
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        self.work += count;
        *self.opened(fd)?.2 += count as u64;
        Ok(count)
    }

    pub(crate) fn write(&mut self, fd: u32, bytes: &[u8]) -> Result<usize> {
        let size = self.status_of(fd)?.size as u64;
        let (_, access, &mut position) = self.opened(fd)?;
        let start = if access.appends { size } else { position };
        let end = start + bytes.len() as u64;
        self.resize(fd, size.max(end))?[start as usize..end as usize].copy_from_slice(bytes);
        self.work += bytes.len();
        *self.opened(fd)?.2 = end;
        Ok(bytes.len())
    }

    /// Cuts a file short or fills it with zeros, and gives its content to write to.
    pub(crate) fn resize(&mut self, fd: u32, size: u64) -> Result<&mut Vec<u8>> {
        let (old, size) = (self.status_of(fd)?.size, size.try_into().unwrap_or(usize::MAX));
        let (id, Access { writes: true, .. }, _) = self.opened(fd)? else {
            return Err(Errno::BadDescriptor);
        };
        let growth = usize::saturating_sub(size, old);
        self.tree.make_room(0, growth)?;
        self.work += growth;
        let now = self.now;
        let node = self.tree_mut().nodes.get_mut(&id).ok_or(Errno::BadDescriptor)?;
        node.modified = now;
        let content = Arc::make_mut(node.content.as_mut().ok_or(Errno::IsAFolder)?);
        content.resize(size, 0);
        // Release spare capacity, or emptied files could hold far more memory than the limit.
        content.shrink_to(2 * size);
        Ok(content)
    }
}
