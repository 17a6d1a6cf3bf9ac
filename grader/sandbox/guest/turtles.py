"""The turtle: where it is, and what its pen does."""

import copy
import math
from itertools import count
from typing import Any, Self

import afresh
import canvas
from canvas import Point, TurtleGraphicsError, Vec2D, mark

FURTHEST = 1e9
# The outlines that `stamp` leaves, pointing east.
SHAPES: dict[str, list[Point]] = {
    "classic": [(0, 0), (-9, 5), (-7, 0), (-9, -5)],
    "arrow": [(10, 0), (0, 10), (0, -10)],
    "triangle": [(12, 0), (-6, 10), (-6, -10)],
    "square": [(10, 10), (-10, 10), (-10, -10), (10, -10)],
    "circle": [(10 * math.cos(math.tau * n / 20), 10 * math.sin(math.tau * n / 20))
               for n in range(20)],
    "turtle": [(15, 0), (9, 3), (9, 9), (4, 6), (-3, 6), (-8, 9), (-7, 3), (-11, 0),
               (-7, -3), (-8, -9), (-3, -6), (4, -6), (9, -9), (9, -3)],
    "blank": [],
}  # fmt: skip

numbers = count()
# Those that have done something since the case began.
used: set[Turtle] = set()


def send_home() -> None:
    for turtle in used:
        turtle._start()
    used.clear()


def finite(number: Any) -> float:
    if not abs(number + 0.0) < FURTHEST:
        raise TurtleGraphicsError(f"{number} is too big for the turtle")
    return float(number)


def point(x: Any, y: Any) -> Point:
    if y is None:
        x, y = x.position() if isinstance(x, Turtle) else x
    return finite(x), finite(y)


class Turtle:
    """Starts in the middle, facing east, with its pen down."""

    def __init__(
        self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True
    ) -> None:
        self._number = next(numbers)
        self._shown = visible
        self._stretch = (1.0, 1.0)
        self._speed: object = 3
        self._pen_colour = self._fill_colour = "black"
        self._width = 1.0
        self.shape(shape)
        self._start()
        self._move([self._at], draws=False)

    def __repr__(self) -> str:
        return f"<turtle at ({self._at[0]:.0f}, {self._at[1]:.0f}), facing {self._heading:.0f}>"

    def _start(self) -> None:
        self._at = (0.0, 0.0)
        self._heading = 0.0
        self._is_down = True
        self._outline: list[Point] | None = None
        self._fill_layer = 0

    def _move(self, path: list[Point], draws: bool) -> None:
        used.add(self)
        afresh.later(send_home)
        kind, points = ("line", [self._at, *path]) if draws else ("move", path[-1:])
        heading = self._heading if self._shown and self._shape != "blank" else None
        mark(kind, self._number, points, self._pen_colour, self._width, heading=heading)
        self._at = path[-1]

    def _go(self, *path: Point) -> None:
        self._move(list(path), self._is_down)
        if self._outline is not None:
            self._outline += path

    def _ahead(self, forward: float, left: float = 0.0) -> Point:
        angle = math.radians(self._heading)
        cos, sin = math.cos(angle), math.sin(angle)
        return self._at[0] + forward * cos - left * sin, self._at[1] + forward * sin + left * cos

    def forward(self, distance: float) -> None:
        self._go(self._ahead(finite(distance)))

    def backward(self, distance: float) -> None:
        self._go(self._ahead(-finite(distance)))

    def goto(self, x: Any, y: float | None = None) -> None:
        self._go(point(x, y))

    def setx(self, x: float) -> None:
        self._go(point(x, self._at[1]))

    def sety(self, y: float) -> None:
        self._go(point(self._at[0], y))

    def teleport(self, x: float | None = None, y: float | None = None) -> None:
        self._move([point(self._at[0] if x is None else x, self._at[1] if y is None else y)], False)

    def home(self) -> None:
        self._go((0.0, 0.0))
        self.setheading(0)

    def setheading(self, to_angle: float) -> None:
        self._heading = finite(to_angle) % 360
        self._move([self._at], draws=False)

    def left(self, angle: float) -> None:
        self.setheading(self._heading + finite(angle))

    def right(self, angle: float) -> None:
        self.setheading(self._heading - finite(angle))

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """The centre is `radius` to the turtle's left."""
        radius, extent = finite(radius), 360 if extent is None else finite(extent)
        if steps is None:
            steps = math.ceil(abs(extent) / 360 * min(12 + 3 * math.sqrt(abs(radius)), 72))
        turn = extent if radius >= 0 else -extent
        x, y = self._ahead(0, radius)
        angles = (math.radians(self._heading + turn * n / steps) for n in range(1, steps + 1))
        path = [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]
        self._heading = (self._heading + turn) % 360
        self._go(*path or [self._at])

    def position(self) -> Vec2D:
        return Vec2D(self.xcor(), self.ycor())

    # These are rounded, so that a turtle that has gone round a square is at 0 again.
    def xcor(self) -> float:
        return round(self._at[0], 9) + 0.0

    def ycor(self) -> float:
        return round(self._at[1], 9) + 0.0

    def heading(self) -> float:
        return round(self._heading, 9) % 360

    def distance(self, x: Any, y: float | None = None) -> float:
        return math.dist(self.position(), point(x, y))

    def towards(self, x: Any, y: float | None = None) -> float:
        x, y = point(x, y)
        return round(math.degrees(math.atan2(y - self._at[1], x - self._at[0])), 9) % 360

    def pendown(self) -> None:
        self._is_down = True

    def penup(self) -> None:
        self._is_down = False
        self._move([self._at], draws=False)

    def isdown(self) -> bool:
        return self._is_down

    def pensize(self, width: float | None = None) -> float | None:
        if width is None:
            return self._width
        self._width = finite(width)
        return None

    def pencolor(self, *colour: Any) -> str | None:
        if not colour:
            return self._pen_colour
        self._pen_colour = canvas.colour(colour)
        self._move([self._at], draws=False)
        return None

    def fillcolor(self, *colour: Any) -> str | None:
        if not colour:
            return self._fill_colour
        self._fill_colour = canvas.colour(colour)
        return None

    def color(self, *colours: Any) -> tuple[str, str] | None:
        if not colours:
            return self._pen_colour, self._fill_colour
        pen, fill = (colours[:1], colours[1:]) if len(colours) == 2 else (colours, colours)
        self.pencolor(*pen)
        self.fillcolor(*fill)
        return None

    def begin_fill(self) -> None:
        self._outline, self._fill_layer = [self._at], next(canvas.layers)

    def end_fill(self) -> None:
        if self._outline and len(self._outline) > 2:
            mark("fill", self._number, self._outline, self._fill_colour, layer=self._fill_layer)
        self._outline = None

    def filling(self) -> bool:
        return self._outline is not None

    def dot(self, size: Any = None, *color: Any) -> None:
        if isinstance(size, str | tuple):
            size, color = None, (size,)
        size = finite(size) if size else max(self._width + 4, 2 * self._width)
        paint = canvas.colour(color) if color else self._pen_colour
        mark("dot", self._number, [self._at], paint, size)

    def stamp(self) -> None:
        across, along = self._stretch
        if outline := [self._ahead(x * along, y * across) for x, y in SHAPES[self._shape]]:
            mark("fill", self._number, outline, self._fill_colour)

    def write(
        self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8)
    ) -> None:
        size = abs(finite(int(font[1]))) if isinstance(font, tuple | list) and font[1:] else 8
        text = str(arg)
        # There are no fonts here, so the width is that of typewriter letters.
        width = 0.8 * size * len(text)
        x = self._at[0] - width * {"center": 0.5, "right": 1}.get(align.lower(), 0)
        mark("text", self._number, [(x, self._at[1])], self._pen_colour, size, text=text)
        if move:
            self.setx(x + width)

    def clear(self) -> None:
        mark("clear", self._number, [], "black")

    def reset(self) -> None:
        self.clear()
        self._start()
        self._width = 1.0
        self.color("black")

    def showturtle(self) -> None:
        self._shown = True
        self._move([self._at], draws=False)

    def hideturtle(self) -> None:
        self._shown = False
        self._move([self._at], draws=False)

    def isvisible(self) -> bool:
        return self._shown

    def shape(self, name: str | None = None) -> str | None:
        if name is None:
            return self._shape
        if name not in SHAPES:
            raise TurtleGraphicsError(f"There is no shape named {name}")
        self._shape: str = name
        return None

    def shapesize(
        self, stretch_wid: float = 1, stretch_len: float | None = None, outline: float = 1
    ) -> None:
        self._stretch = finite(stretch_wid), finite(stretch_len or stretch_wid)

    def speed(self, speed: object = None) -> object:
        """The page sets its own pace."""
        if speed is None:
            return self._speed
        self._speed = speed
        return None

    def clone(self) -> Self:
        twin = copy.copy(self)
        twin._number, twin._outline = next(numbers), None
        return twin

    fd = forward
    bk = back = backward
    lt = left
    rt = right
    setpos = setposition = goto
    seth = setheading
    pos = position
    pd = down = pendown
    pu = up = penup
    width = pensize
    st = showturtle
    ht = hideturtle
    turtlesize = shapesize
