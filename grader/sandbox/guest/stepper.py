"""Reports each line of the student's code to the host as it runs."""

import reprlib
from collections.abc import Mapping
from types import FrameType, ModuleType
from typing import Any

from channel import FILENAME, send

VARIABLES = 30
VALUE_CHARACTERS = 200
SHORT = reprlib.Repr(
    maxlist=20, maxtuple=20, maxdict=12, maxset=12, maxstring=80, maxlong=80, maxother=80
)


def show(value: object) -> str:
    try:
        return SHORT.repr(value)[:VALUE_CHARACTERS]
    except Exception:
        return f"<{type(value).__name__}>"


def variables(scope: Mapping[str, object]) -> list[tuple[str, str]]:
    data = [
        (name, value)
        for name, value in scope.items()
        if not (name.startswith(("__", ".")) or callable(value) or isinstance(value, ModuleType))
    ]
    return [(name, show(value)) for name, value in data[:VARIABLES]]


class Stepper:
    def __init__(self, depth: int = -1) -> None:
        """The top level is at depth 0. A test's own lines stand in its place."""
        self.depth = depth
        self.unwinding = False

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != FILENAME:
            return None
        if event == "call":
            self.depth += 1
        elif event == "line":
            self.step(frame, None)
        elif event == "return":
            if not self.unwinding:
                self.step(frame, show(argument) if self.depth else None)
            self.depth -= 1
        self.unwinding = event == "exception"
        return self

    def step(self, frame: FrameType, returned: str | None) -> None:
        function = frame.f_code.co_name if self.depth else None
        own = variables(frame.f_locals) if self.depth else []
        shared = variables(frame.f_globals)
        send("step", frame.f_lineno or 0, function, self.depth, returned, own, shared)
