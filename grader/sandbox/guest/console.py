"""Standard input and output, and the built-ins that use them."""

import builtins
import io
import sys
from types import FrameType
from typing import Any, NoReturn

from channel import tell

NO_INPUT = "EOF when reading a line"


def writer(descriptor: int) -> io.TextIOWrapper:
    """Unbuffered, so that what was printed survives the run being stopped."""
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


STDOUT = writer(1)
STDERR = writer(2)
refused: set[int] = set()


def give_up(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise EOFError(NO_INPUT)
    return give_up


def ask(prompt: object = "", /) -> str:
    """Reads a line, after showing the prompt."""
    tell("prompt", str(prompt))
    line: str = sys.stdin.readline()
    if line:
        return line.removesuffix("\n")
    # A loop that catches every error and asks again would never end: fail its handler too.
    caller = sys._getframe(1)
    if id(caller) in refused:
        caller.f_trace = give_up
        sys.settrace(lambda *_: None)
    refused.add(id(caller))
    raise EOFError(NO_INPUT)


def leave(code: str | int | None = None) -> NoReturn:
    """Ends the program."""
    raise SystemExit(code)


def reset() -> None:
    """Undoes what an earlier case did to the streams, and drops the input that it left unread."""
    refused.clear()
    raw = io.BufferedReader(io.FileIO(0, closefd=False), 256)
    sys.stdin = io.TextIOWrapper(raw, "utf-8", "replace")
    sys.stdout = STDOUT
    sys.stderr = STDERR


def install() -> None:
    reset()
    vars(sys).update(__stdin__=sys.stdin, __stdout__=STDOUT, __stderr__=STDERR)
    vars(builtins).update(input=ask, exit=leave, quit=leave)
