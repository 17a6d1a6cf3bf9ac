"""Puts `open`, and the parts of `os` that `pathlib` and `shutil` use, on the disk in memory."""

import builtins
import errno
import io
import os
import pathlib
import posixpath
import stat
from collections.abc import Iterator
from typing import Any, Self

import disk
from disk import Path, entries, error, existing, locate

open_descriptor = io.open


def open_file(
    file: Path | int,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: None = None,
) -> Any:
    if isinstance(file, int):
        return open_descriptor(file, mode, buffering, encoding, errors, newline, closefd)
    if "".join(sorted(mode.replace("+", "", 1))).replace("t", "b") not in MODES:
        raise ValueError(f"invalid mode: {mode!r}")
    raw = disk.File(os.fspath(file), mode, content_for(file, mode))
    plain = io.BufferedReader if "r" in mode else io.BufferedWriter
    opened: Any = (io.BufferedRandom if "+" in mode else plain)(raw)
    if "b" not in mode:
        encoding = "utf-8" if encoding in (None, "locale") else encoding
        opened = io.TextIOWrapper(opened, encoding, errors, newline)
        opened.mode = mode
    if raw.writable():
        disk.writers.add(opened)
    return opened


# With their letters in alphabetical order, and "t" as "b".
MODES = {"r", "w", "a", "x", "br", "rb", "bw", "ab", "bx"}


def content_for(path: Path, mode: str) -> bytes | bytearray:
    place = existing(path) if "r" in mode else locate(path)
    content = entries.get(place, b"")
    if content is None:
        raise error(errno.EISDIR, path)
    if "x" in mode and place in entries:
        raise error(errno.EEXIST, path)
    if "r" in mode and "+" not in mode:
        return content
    writable = content if isinstance(content, bytearray) else bytearray(content)
    disk.put(path, writable)
    if "w" in mode:
        writable.clear()
    return writable


def status(path: Path, **_: object) -> os.stat_result:
    place = existing(path)
    content = entries[place]
    mode = stat.S_IFDIR | 0o777 if content is None else stat.S_IFREG | 0o666
    fields = (mode, hash(place), 0, 1, 0, 0, len(content or b""), 0, 0, 0)
    return os.stat_result(fields, {f"st_{which}time_ns": 0 for which in "amc"})


def list_folder(path: Path = ".") -> list[str]:
    folder = existing(path)
    if entries[folder] is not None:
        raise error(errno.ENOTDIR, path)
    inside = (place for place in entries if place != folder == posixpath.dirname(place))
    return sorted(map(posixpath.basename, inside))


class Entry:
    """Like `os.DirEntry`."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name, self.path = name, posixpath.join(os.fsdecode(folder), name)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, **_: object) -> os.stat_result:
        return status(self.path)

    def is_dir(self, **_: object) -> bool:
        return posixpath.isdir(self.path)

    def is_file(self, **_: object) -> bool:
        return posixpath.isfile(self.path)

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class Scan(Iterator[Entry]):
    """Like the result of `os.scandir`."""

    def __init__(self, path: Path = ".") -> None:
        self.left = (Entry(path, name) for name in list_folder(path))

    def __next__(self) -> Entry:
        return next(self.left)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.left.close()


def make_folder(path: Path, mode: int = 0o777) -> None:
    if locate(path) in entries:
        raise error(errno.EEXIST, path)
    disk.put(path, None)


def remove_folder(path: Path, **_: object) -> None:
    if list_folder(path) or locate(path) == disk.ROOT:
        raise error(errno.ENOTEMPTY, path)
    del entries[locate(path)]
    disk.note_change()


def remove(path: Path, **_: object) -> None:
    if entries[existing(path)] is None:
        raise error(errno.EISDIR, path)
    del entries[locate(path)]
    disk.note_change()


def rename(source: Path, target: Path) -> None:
    """Only for files."""
    content = content_for(source, "r")
    if entries.get(locate(target), b"") is None:
        raise error(errno.EISDIR, target)
    if locate(source) != locate(target):
        disk.put(target, content)
        remove(source)


def require(path: Path, *_: object, **__: object) -> None:
    """Files have no times or permissions to change."""
    existing(path)


def touch(path: Path, mode: int = 0o666, exist_ok: bool = True) -> None:
    content_for(path, "a" if exist_ok else "x")


def install() -> None:
    for module in (builtins, io):
        vars(module)["open"] = open_file
    vars(os).update(stat=status, lstat=status, listdir=list_folder, scandir=Scan)
    vars(os).update(mkdir=make_folder, rmdir=remove_folder, remove=remove, unlink=remove)
    vars(os).update(rename=rename, replace=rename, chmod=require, utime=require)
    vars(os).update(access=lambda path, *_, **__: locate(path) in entries)
    pathlib.Path.touch = touch  # type: ignore[assignment]
