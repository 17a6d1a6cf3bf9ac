"""Files and folders that exist only in this instance's memory."""

import errno
import io
import os
import posixpath
from collections.abc import Buffer
from contextlib import suppress
from weakref import WeakSet

import afresh
from channel import FILES, send

MAX_BYTES = 4 << 20
MAX_ENTRIES = 100
MAX_NAME_CHARACTERS = 255
SHOWN_BYTES = 8 << 10
ROOT = "/"

type Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]

# By absolute path. A folder is None, and a file that nothing has written to is bytes.
entries: dict[str, bytes | bytearray | None] = {ROOT: None}
# What the exercise gives, and what each case starts with.
given: dict[str, bytes | None] = {ROOT: None}
original = given
writers: WeakSet[io.IOBase] = WeakSet()
unreported = False


def error(code: int, path: Path) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


def locate(path: Path) -> str:
    return ROOT + posixpath.normpath(ROOT + os.fsdecode(path)).lstrip(ROOT)


def existing(path: Path) -> str:
    place = locate(path)
    if place not in entries or not os.fspath(path):
        raise error(errno.ENOENT, path)
    return place


def note_change() -> None:
    global unreported
    unreported = True
    afresh.later(restore)


def put(path: Path, content: bytes | bytearray | None) -> None:
    place = locate(path)
    if entries.get(posixpath.dirname(place), b"") is not None:
        raise error(errno.ENOENT, path)
    if len(place) > MAX_NAME_CHARACTERS:
        raise error(errno.ENAMETOOLONG, path)
    if place not in entries and len(entries) > MAX_ENTRIES:
        raise OSError(errno.ENOSPC, f"No space left: the limit is {MAX_ENTRIES} files")
    entries[place] = content
    note_change()


def load(files: list[tuple[str, bytes]]) -> None:
    for name, content in files:
        place = ROOT + name
        given[place] = content
        while place := place.rpartition("/")[0]:
            given[place] = None
    entries.update(given)


def keep() -> None:
    """Makes the files as they are now the ones that a case starts with."""
    global original
    flush()
    original = {place: None if it is None else bytes(it) for place, it in entries.items()}


def restore() -> None:
    flush()
    entries.clear()
    entries.update(original)


def flush() -> None:
    """Python does this for files that are left open when a program ends."""
    for writer in list(writers):
        with suppress(OSError, ValueError):
            writer.flush()


def report() -> None:
    """Tells the host which files differ from the original ones. A deleted one has no text."""
    global unreported
    if not unreported:
        return
    changed = []
    for place in sorted(entries | original):
        content = entries.get(place)
        if content != original.get(place):
            start = None if content is None else content[:SHOWN_BYTES].decode(errors="replace")
            changed.append((place[1:], start, len(content or b"") > SHOWN_BYTES))
    send(*changed, to=FILES)
    unreported = False


class File(io.RawIOBase):
    """An open file. Python's own buffers and text layer go on top."""

    def __init__(self, name: str | bytes, mode: str, content: bytes | bytearray) -> None:
        self.name, self.mode, self.content = name, mode, content
        self.position = len(content) if "a" in mode else 0

    def readable(self) -> bool:
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        return "r" not in self.mode or "+" in self.mode

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        position = offset + (0, self.position, len(self.content))[whence]
        if position < 0:
            raise error(errno.EINVAL, self.name)
        self.position = position
        return position

    def readinto(self, buffer: Buffer, /) -> int:
        target = memoryview(buffer)
        part = self.content[self.position : self.position + len(target)]
        target[: len(part)] = part
        self.position += len(part)
        return len(part)

    def write(self, data: Buffer, /) -> int:
        data = bytes(data)
        start = len(self.content) if "a" in self.mode else self.position
        end = start + len(data)
        self.grown_to(end)[start:end] = data
        self.position = end
        return len(data)

    def truncate(self, size: int | None = None, /) -> int:
        size = self.position if size is None else size
        del self.grown_to(size)[size:]
        return size

    def grown_to(self, size: int) -> bytearray:
        if not (self.writable() and isinstance(self.content, bytearray)):
            raise io.UnsupportedOperation("not writable")
        growth = max(0, size - len(self.content))
        if growth + sum(map(len, filter(None, entries.values()))) > MAX_BYTES:
            raise OSError(errno.ENOSPC, f"No space left: the limit is {MAX_BYTES >> 20} MiB")
        self.content.extend(bytes(growth))
        note_change()
        return self.content
