"""Standard input and output, and the built-ins that use them."""

import builtins
import io
import os
import posix
import sys
from _sitebuiltins import Quitter
from types import FrameType
from typing import Any

from channel import send

NO_INPUT = "EOF when reading a line"
# A loop that catches every error and asks again would never end. After so many tries it is stopped.
MOST_ASKS_AT_EOF = 200

asks_at_eof = 0


def raise_eof(frame: FrameType, event: str, argument: object) -> Any:
    """A trace function that fails the next line of its frame."""
    if event == "line":
        raise EOFError(NO_INPUT)
    return raise_eof


def ask(prompt: object = "", /) -> str:
    """Reads a line, after showing the prompt."""
    global asks_at_eof
    flush()
    send("prompt", str(prompt))
    line: str = sys.stdin.readline()
    if line:
        return line.removesuffix("\n")
    asks_at_eof += 1
    if asks_at_eof >= MOST_ASKS_AT_EOF:
        sys._getframe(1).f_trace = raise_eof
        sys.settrace(lambda *_: None)
    raise EOFError(NO_INPUT)


# Python names the function in the error for a wrong call.
ask.__name__ = ask.__qualname__ = "input"


def read(descriptor: int, size: int, /) -> bytes:
    """`os.read`. The host gives one line at a time, and a pipe would give all that it has."""
    data = posix.read(descriptor, size)
    while descriptor == 0 and len(data) < size and os.fstat(0).st_size:
        data += posix.read(0, size - len(data))
    return data


def flush() -> None:
    """Flushes standard output, in case the program replaced it with a buffered stream."""
    try:
        sys.stdout.flush()
    except Exception:
        return


def stream(descriptor: int, name: str, errors: str) -> io.TextIOWrapper:
    """Output has no buffer, so that what was printed survives the run being stopped."""
    raw = io.FileIO(descriptor, "w" if descriptor else "r", closefd=False)
    raw.name = f"<{name}>"
    binary: Any = raw if descriptor else io.BufferedReader(raw, 256)
    return io.TextIOWrapper(binary, "utf-8", errors, "\n", write_through=True)


def open_streams() -> None:
    global asks_at_eof
    asks_at_eof = 0
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        opened = stream(descriptor, name, "backslashreplace" if descriptor else "replace")
        vars(sys)[name] = vars(sys)[f"__{name}__"] = opened


def install() -> None:
    open_streams()
    vars(builtins).update({name: Quitter(name, "Ctrl-D") for name in ("exit", "quit")}, input=ask)
    vars(os)["read"] = read
