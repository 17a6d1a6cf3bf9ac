"""Keeps the standard library importable once there is no file system."""

import marshal
import os
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType

from channel import send

ROOT = "/python"
# These need a screen, a terminal, other processes or the network, or are not libraries at all.
LEFT_OUT = {
    "__phello__", "antigravity", "compileall", "ctypes", "curses", "dbm", "ensurepip",
    "ftplib", "idlelib", "imaplib", "mailbox", "multiprocessing", "poplib", "pydoc_data",
    "site-packages", "smtplib", "socketserver", "tkinter", "turtle", "turtledemo", "venv",
    "webbrowser", "wsgiref", "xmlrpc", "zipapp",
}  # fmt: skip


class Library:
    """Finds and loads modules from code that was compiled before the snapshot."""

    def __init__(self) -> None:
        self.modules: dict[str, tuple[bytes, bool]] = {}
        self.add_folder(ROOT, "")

    def add_folder(self, folder: str, prefix: str) -> None:
        for entry in sorted(os.listdir(folder)):
            name, extension = os.path.splitext(entry)
            path = f"{folder}/{entry}"
            if prefix + name in LEFT_OUT or name in ("__init__", "__main__"):
                continue
            if extension == ".py":
                self.add(prefix + name, path, is_package=False)
            elif os.path.exists(f"{path}/__init__.py"):
                self.add(prefix + name, f"{path}/__init__.py", is_package=True)
                self.add_folder(path, f"{prefix}{name}.")

    def add(self, name: str, path: str, *, is_package: bool) -> None:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        self.modules[name] = (zlib.compress(marshal.dumps(code), 1), is_package)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        return ModuleSpec(name, self, is_package=self.modules[name][1])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        packed, _ = self.modules[module.__name__]
        tell_host("importing")
        try:
            exec(marshal.loads(zlib.decompress(packed)), module.__dict__)
        finally:
            tell_host("imported")


def tell_host(message: str) -> None:
    """The student is not charged for imports. While the snapshot is made, there is no host."""
    with suppress(OSError):
        send(message)


def install() -> None:
    """Takes the place of the finder that searches folders."""
    sys.meta_path[-1] = Library()
    sys.path.clear()
    sys.path_importer_cache.clear()
