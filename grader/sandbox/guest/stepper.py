"""Reports each line of the student's code to the host as it runs."""

import io
import reprlib
from collections.abc import Mapping
from types import FrameType, ModuleType
from typing import Any

from channel import FILENAME, send

VARIABLES = 30
ATTRIBUTES = 8
VALUE_CHARACTERS = 200
OWN_MODULES = ("__main__", "solution", "given")


class Short(reprlib.Repr):
    """Shows what an object holds, where Python would show its address."""

    def repr_instance(self, x: Any, level: int) -> str:
        kind = type(x)
        if isinstance(x, io.IOBase) and hasattr(x, "name"):
            return f"<{'closed' if x.closed else 'open'} file {x.name!r}>"
        if kind.__module__ == "turtle" and hasattr(x, "heading"):
            return f"<turtle at ({x.xcor():z.0f}, {x.ycor():z.0f}), heading {x.heading():.0f}>"
        if kind.__module__ in OWN_MODULES and (held := attributes(x)) is not None:
            parts = (
                [f"{name}={self.repr1(it, level - 1)}" for name, it in held[:ATTRIBUTES]]
                if level > 0
                else []
            )
            return f"{kind.__name__}({', '.join(parts + ['...'] * (len(parts) < len(held)))})"
        shown = repr(x)
        return f"<{kind.__name__}>" if " at 0x" in shown else super().repr_instance(x, level)


def attributes(value: object) -> list[tuple[str, object]] | None:
    """An object's attributes. None if they do not describe it, as for a list or an enum member."""
    if type(type(value)).__name__ == "EnumType" or isinstance(
        value, list | tuple | dict | BaseException
    ):
        return None
    slots = [
        (it, getattr(value, it)) for it in getattr(value, "__slots__", ()) if hasattr(value, it)
    ]
    return [*getattr(value, "__dict__", {}).items(), *slots]


SHORT = Short(
    maxlevel=4,
    maxlist=20,
    maxtuple=20,
    maxdict=12,
    maxset=12,
    maxstring=80,
    maxlong=80,
    maxother=80,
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
        """The top level is at depth 0. For a test, the test's own lines count as the top level."""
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
