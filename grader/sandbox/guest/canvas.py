"""Sends what turtles draw to the host, which keeps the picture."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from channel import MARKS, send
from colours import NAMES, colour_called

type Point = tuple[float, float]

# Later marks cover earlier ones. A layer is what Tk calls an item, and `turtle` refers to it so.
layers = count(1)


def mark(
    kind: str,
    screen: Any,
    points: Iterable[Point] = (),
    colour: str = "black",
    size: float = 1,
    *,
    turtle: int = 0,
    heading: float | None = None,
    text: str = "",
    layer: int | None = None,
) -> int:
    """Sends a mark and returns its layer. An empty colour name draws nothing."""
    layer = next(layers) if layer is None else layer
    if colour or kind == "move":
        across, up = screen.xscale, screen.yscale
        scaled = [(x * across, y * up) for x, y in points]
        paint = NAMES.get(colour) or colour_called(colour) or 0
        send(kind, turtle, layer, scaled, paint, float(size), heading, text, to=MARKS)
    return layer
