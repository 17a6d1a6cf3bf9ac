"""Lets `import` find the standard library, which is in no folder, and the program's own modules."""

import marshal
import os
import sys
import zlib
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

from channel import HOME, Uncharged

ROOT = "/python"
# These need a screen, a terminal, other processes or the network, or are not libraries at all.
LEFT_OUT = {
    "__phello__", "antigravity", "compileall", "ctypes", "curses", "ensurepip",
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

    def finder_for(self, folder: str) -> Library:
        """A hook for `sys.path_hooks`."""
        if not f"{folder}/".startswith(f"{ROOT}/"):
            raise ImportError
        return self

    def find_spec(self, name: str, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        spec = ModuleSpec(name, self)  # type: ignore[arg-type]
        if self.modules[name][1]:
            spec.submodule_search_locations = [ROOT]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        packed, _ = self.modules[module.__name__]
        with Uncharged():
            exec(marshal.loads(zlib.decompress(packed)), module.__dict__)


class OwnModuleLoader(SourceFileLoader):
    """Compiling a module is free, as compiling the program is."""

    def get_code(self, fullname: str) -> CodeType | None:
        with Uncharged():
            return super().get_code(fullname)


def install() -> None:
    library, own = Library(), (OwnModuleLoader, [".py"])
    sys.path[:] = [HOME, ROOT]
    sys.path_hooks[:] = [library.finder_for, FileFinder.path_hook(own)]
    sys.path_importer_cache.clear()
    sys.path_importer_cache.update({HOME: FileFinder(HOME, own), ROOT: library})
    sys.dont_write_bytecode = True
