"""Standard input and output, and the built-ins that use them."""

import builtins
import io
import sys
from types import FrameType
from typing import Any, NoReturn

import disk
from channel import send

NO_INPUT = "EOF when reading a line"


def writer(descriptor: int) -> io.TextIOWrapper:
    """Unbuffered, so that what was printed survives the run being stopped."""
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


STDOUT = writer(1)
STDERR = writer(2)
# The ids of the frames in which `input()` has already raised EOFError.
frames_at_eof: set[int] = set()
# In Run, any question may be where the program is left, so its files are reported first.
shows_files = False


def raise_eof(frame: FrameType, event: str, argument: object) -> Any:
    """A trace function that fails the next line of its frame."""
    if event == "line":
        raise EOFError(NO_INPUT)
    return raise_eof


def ask(prompt: object = "", /) -> str:
    """Reads a line, after showing the prompt."""
    if shows_files:
        disk.report()
    send("prompt", str(prompt))
    line: str = sys.stdin.readline()
    if line:
        return line.removesuffix("\n")
    # A loop that catches every error and asks again would never end, so raise in its handler too.
    caller = sys._getframe(1)
    if id(caller) in frames_at_eof:
        caller.f_trace = raise_eof
        sys.settrace(lambda *_: None)
    frames_at_eof.add(id(caller))
    raise EOFError(NO_INPUT)


def leave(code: str | int | None = None) -> NoReturn:
    """Ends the program."""
    raise SystemExit(code)


def reset() -> None:
    """Undoes what an earlier case did to the streams, and drops the input that it left unread."""
    frames_at_eof.clear()
    raw = io.BufferedReader(io.FileIO(0, closefd=False), 256)
    sys.stdin = io.TextIOWrapper(raw, "utf-8", "replace")
    sys.stdout = STDOUT
    sys.stderr = STDERR


def install() -> None:
    reset()
    vars(sys).update(__stdin__=sys.stdin, __stdout__=STDOUT, __stderr__=STDERR)
    vars(builtins).update(input=ask, exit=leave, quit=leave)
