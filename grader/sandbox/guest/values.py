"""Reduces an answer that marshal refuses to the plain values that it accepts."""

from collections.abc import Callable

DEPTH = 30


def type_name(value: object) -> str:
    return type(value).__name__


def as_at_the_prompt(value: object) -> str:
    """The type's name, and after a zero what `repr` gives, unless that holds an address."""
    shown = repr(value)
    return type_name(value) if " at 0x" in shown else f"{type_name(value)}\0{shown}"


def plain(value: object, other: Callable[[object], str] = type_name, depth: int = 0) -> object:
    """Subclasses become their base. Anything else becomes bytes that hold what `other` says."""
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
    return b"\0" + other(value).encode(errors="replace")
