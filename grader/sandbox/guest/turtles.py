"""The methods of Python's turtle that draw. Its own animate each move, and copy the whole drawing
so that they can undo it. These send a mark, and remember its layer."""

import cmath
import copy
import math
from turtle import RawTurtle, Vec2D
from typing import Any

from canvas import Point, layers, mark

ORIGINAL: dict[str, Any] = dict(vars(RawTurtle))


class Turtle:
    # How the page last showed it.
    _pose: object = None

    def __repr__(self: Any) -> str:
        return f"<turtle at ({self.xcor():.0f}, {self.ycor():.0f}), facing {self.heading():.0f}>"

    def _mark(self: Any, kind: str, points: Any = (), colour: Any = None, size: Any = None) -> int:
        """Each turtle has a `drawingLineItem` of its own, which serves as its number."""
        x, y = self._orient
        is_seen = self._shown and self.turtle.shapeIndex != "blank"
        heading = math.degrees(math.atan2(y, x)) % 360 if is_seen else None
        colour = self._pencolor if colour is None else colour
        size = self._pensize if size is None else size
        number = self.drawingLineItem
        return mark(kind, self.screen, points, colour, size, turtle=number, heading=heading)

    def _has_new_pose(self: Any) -> bool:
        last = self._pose
        self._pose = (
            self._position,
            self._orient,
            self._shown,
            self._pencolor,
            self.turtle.shapeIndex,
        )
        return bool(self._pose != last)

    def _update(self: Any) -> None:
        if self._has_new_pose():
            self._mark("move", [self._position])

    def _remember(self: Any, *action: object) -> None:
        if self.undobuffer:
            self.undobuffer.push(action)

    def _rotate(self: Any, angle: float) -> None:
        self._orient = self._orient.rotate(angle * self._degreesPerAU)
        self._remember("rot", angle, self._degreesPerAU)
        self._update()

    def _goto(self: Any, end: Vec2D) -> None:
        self._follow([end], self._orient)

    def circle(self: Any, radius: float, extent: Any = None, steps: Any = None) -> None:
        """A polygon with as many sides as Python's own gives it."""
        extent = self._fullcircle if extent is None else extent
        if steps is None:
            steps = 1 + int(min(11 + abs(radius) / 6, 59) * (abs(extent) / self._fullcircle))
        turn = math.radians(extent / steps * self._degreesPerAU)
        side = 2 * abs(radius) * math.sin(turn / 2)
        # As complex numbers, a direction is turned by multiplying it.
        half = cmath.rect(1, turn / 2 if radius >= 0 else -turn / 2)
        at, facing, path = complex(*self._position), complex(*self._orient), []
        for _ in range(steps):
            at += side * facing * half
            facing *= half * half
            path.append((at.real, at.imag))
        self._follow([*path[:-1], Vec2D(at.real, at.imag)], Vec2D(facing.real, facing.imag))

    def _follow(self: Any, path: list[Point], orient: Vec2D) -> None:
        start, before = self._position, self._orient
        self._orient = orient
        draws = self._drawing and self._pencolor
        layer = self._mark("line", [start, *path]) if draws else self._mark("move", path[-1:])
        self._position = path[-1]
        self._has_new_pose()
        self._remember("go", start, before, layer, len(path))
        for corners in self._outlines():
            corners.extend(path)

    def _outlines(self: Any) -> list[list[Point]]:
        """The corners so far of a fill and of a polygon, if they have been begun."""
        both = (self._fillpath, self._poly if self._creatingPoly else None)
        return [corners for corners in both if corners is not None]

    def _undogoto(self: Any, action: Any) -> None:
        self._position, self._orient, layer, steps = action
        self.screen._delete(layer)
        for corners in self._outlines():
            del corners[-steps:]
        self._update()

    def dot(self: Any, size: Any = None, *color: Any) -> None:
        if isinstance(size, str | tuple) and not color:
            size, color = None, (size,)
        size = size or self._pensize + max(self._pensize, 4)
        layer = self._mark("dot", [self._position], self._colorstr(color) if color else None, size)
        self.items.append(layer)
        self._remember("dot", layer)

    def _clear(self: Any) -> None:
        self._mark("clear", colour="black")
        ORIGINAL["_clear"](self)

    def clone(self: Any) -> Any:
        twin = copy.copy(self)
        twin.turtle, twin._poly = copy.copy(self.turtle), copy.copy(self._poly)
        twin.drawingLineItem, twin.items, twin.stampItems = next(layers), [], []
        twin._pose = twin._fillitem = twin._fillpath = None
        twin.setundobuffer(self._undobuffersize)
        self.screen._turtles.append(twin)
        twin._update()
        return twin

    def _newLine(self, *_: object) -> None:
        """Each move is a mark of its own, and the page draws the turtle."""

    _drawturtle = _update_data = _newLine
