"""Reduces an answer that marshal refuses to the plain values that it accepts."""

from collections.abc import Callable
from marshal import dumps

from channel import FORMAT

DEPTH = 30
SIMPLE = (type(None), bool, int, float, str)


def by_its_type(value: object) -> bytes:
    return b"\0" + type(value).__name__.encode(errors="replace")


def as_at_the_prompt(value: object) -> bytes:
    """The type's name, the `repr` unless it holds an address, and the simple attributes."""
    shown = repr(value)
    own = {} if isinstance(value, type) else getattr(value, "__dict__", {})
    simple = {name: it for name, it in own.items() if type(it) in SIMPLE and name[:1] != "_"}
    fields = (type(value).__name__, None if " at 0x" in shown else str.__str__(shown), simple)
    return b"\1" + dumps(fields, FORMAT)


def plain(value: object, other: Callable[[object], bytes] = by_its_type, depth: int = 0) -> object:
    """Subclasses become their base. Anything else becomes the bytes that `other` gives."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int.__index__(value)
    if isinstance(value, float):
        return float.__float__(value)
    if isinstance(value, str):
        return str.__str__(value)
    if depth < DEPTH:
        if isinstance(value, dict):
            pairs = value.items()
            return {plain(k, other, depth + 1): plain(v, other, depth + 1) for k, v in pairs}
        for kind in (list, tuple, set, frozenset):
            if isinstance(value, kind):
                return kind(plain(item, other, depth + 1) for item in value)
    return other(value)
