"""Reduces an answer that marshal refuses to the plain values that it accepts."""

DEPTH = 30


def plain(value: object, depth: int = 0) -> object:
    """Subclasses become their base. Anything else becomes bytes that hold its type's name."""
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
            return {plain(key, depth + 1): plain(item, depth + 1) for key, item in value.items()}
        for kind in (list, tuple, set, frozenset):
            if isinstance(value, kind):
                return kind(plain(item, depth + 1) for item in value)
    return b"\0" + type(value).__name__.encode()
