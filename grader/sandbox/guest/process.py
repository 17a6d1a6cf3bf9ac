"""Starts and ends a program as `python main.py` does."""

import atexit
import builtins
import errno
import gc
import io
import os
import sys
from contextlib import suppress
from os import write
from types import ModuleType

import console
from channel import FILENAME, HOME, UNCLOSED, Uncharged, send

BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
HARNESS_CALLS = 10


def new_module(name: str) -> dict[str, object]:
    """Makes the student's module, which can be imported as `solution` or as `__main__`."""
    module = sys.modules["solution"] = sys.modules["__main__"] = ModuleType(name)
    vars(module).update(__file__=f"{HOME}/{FILENAME}", __builtins__=builtins)
    return vars(module)


def finish() -> None:
    """Runs `atexit` handlers and flushes output and files, as Python does when a program ends."""
    atexit._run_exitfuncs()
    flush()


def flush() -> None:
    console.flush()
    if write(UNCLOSED, b"?"):
        with Uncharged():
            for unclosed in [it for it in gc.get_objects() if type(it) in BUFFERED]:
                with suppress(OSError, ValueError):
                    unclosed.flush()


def free_objects() -> None:
    """Runs each `__del__`. The caller must hold no reference to the program's objects."""
    with Uncharged():
        sys.modules.pop("solution", None)
        sys.modules.pop("__main__", None)
        gc.collect()
    console.flush()


def exit_message(error: BaseException) -> str:
    """What Python shows as a program ends with `exit("…")`."""
    if isinstance(error, SystemExit) and not isinstance(error.code, int | None):
        return f"{error.code}\n"
    return ""


def show_exit_message(message: str) -> None:
    if message:
        send("exit_message", message)


def leave_room_for_harness() -> None:
    """The harness's own calls lie below the program's, and must not count towards its limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def getrecursionlimit() -> int:
        return get_limit() - HARNESS_CALLS

    def setrecursionlimit(limit: int) -> None:
        set_limit(limit + HARNESS_CALLS if 0 < limit < 2**30 else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


def use_error_numbers_of_linux() -> None:
    """The build makes exceptions carry these numbers. See `build/error_numbers.rs`."""
    with open(os.path.join(os.path.dirname(__file__), "error_numbers.txt")) as file:
        linux = [int(number) for number in file.read().split()]
    vars(errno).update({name: linux[it] for name, it in vars(errno).items() if name[0] == "E"})
    referrers = gc.get_referrers(FileNotFoundError)
    (classes,) = (it for it in referrers if type(it) is dict and all(type(n) is int for n in it))
    for table in (vars(errno)["errorcode"], classes):
        renumbered = {linux[number]: value for number, value in table.items()}
        table.clear()
        table.update(renumbered)
