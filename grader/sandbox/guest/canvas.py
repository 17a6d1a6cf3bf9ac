"""Sends what turtles draw to the host, which keeps the picture."""

import math
from collections.abc import Sequence
from itertools import count
from os import write
from typing import Any, Self

from channel import COLOURS, MARKS, send

type Point = tuple[float, float]

# Later marks cover earlier ones. A fill takes its place when it begins, under its own outline.
layers = count()
# The most that one of red, green and blue can be.
colour_scale = 1.0


class TurtleGraphicsError(Exception):
    """A turtle was asked for something that it cannot do."""


class Vec2D(tuple[float, float]):
    """A turtle's position."""

    def __new__(cls, x: float, y: float) -> Self:
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> Point:
        return self[0], self[1]

    def __add__(self, other: Any) -> Any:
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> Any:
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, factor: Any) -> Any:
        return Vec2D(self[0] * factor, self[1] * factor)

    __rmul__ = __mul__

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"


def mark(
    kind: str,
    turtle: int,
    points: Sequence[Point],
    colour: str,
    size: float = 1,
    *,
    heading: float | None = None,
    text: str = "",
    layer: int | None = None,
) -> None:
    layer = next(layers) if layer is None else layer
    send(kind, turtle, layer, points, colour, size, heading, text, to=MARKS)


def colour(parts: tuple[Any, ...]) -> str:
    """Takes a name, three numbers or a tuple of them."""
    given = parts[0] if len(parts) == 1 else parts
    if isinstance(given, str):
        try:
            write(COLOURS, given.encode())
        except OSError:
            raise TurtleGraphicsError(f"bad color string: {given}") from None
        return str.__str__(given)
    if not isinstance(given, tuple | list) or len(given) != 3:
        raise TurtleGraphicsError(f"bad color arguments: {given}")
    if not all(0 <= part <= colour_scale for part in given):
        raise TurtleGraphicsError(f"bad color sequence: {given}")
    return "#" + "".join(f"{round(part * 255 / colour_scale):02x}" for part in given)
