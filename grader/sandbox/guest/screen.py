"""The methods of Python's turtle screen that need Tk, written for a picture on a page."""

import re
import turtle
from collections.abc import Sequence
from typing import Any, NoReturn

from canvas import Point, layers, mark
from colours import colour_called

WIDTH, HEIGHT = 800, 600
ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


class Screen:
    def __init__(self: Any) -> None:
        self._size, self._background = (WIDTH, HEIGHT), "white"
        self._turtles = list[object]()
        turtle.TurtleScreen.__init__(self, vars(turtle)["Canvas"]())

    def _createpoly(self, *_: object) -> int:
        return next(layers)

    def _drawpoly(
        self,
        layer: int,
        corners: Sequence[Point],
        fill: str = "",
        outline: str = "",
        width: float = 1,
        top: bool = False,
    ) -> None:
        if not (fill or outline):
            mark("erase", self, layer=layer)
        mark("fill", self, corners, fill, layer=layer)
        mark("line", self, [*corners, *corners[:1]], outline, width, layer=layer)

    def _delete(self: Any, layer: Any) -> None:
        if layer != "all":
            mark("erase", self, layer=layer)
            return
        for each in self._turtles:
            each.clear()
            each.hideturtle()

    def _write(self: Any, at: Point, text: str, align: str, font: Any, colour: str) -> Any:
        """Returns the text's layer and its right end. Its letters are a typewriter's."""
        given = re.search(r"\b\d+", str(font if isinstance(font, str) else font[1:2]))
        size = int(given[0]) if given else 8
        width = 0.8 * size * len(text) / self.xscale
        x = at[0] - width * ALIGNMENTS[align]
        return mark("text", self, [(x, at[1])], colour, size, text=text), x + width

    def _iscolorstring(self, colour: str) -> bool:
        return colour_called(colour) is not None

    def _bgcolor(self: Any, colour: str | None = None) -> Any:
        if colour is None:
            return self._background
        if colour != self._background:
            self._background = colour
            mark("background", self, colour=colour)
        return None

    def _resize(self: Any, width: Any = None, height: Any = None, bg: Any = None) -> Any:
        if width is height is bg is None:
            return self.canvwidth, self.canvheight
        self.canvwidth, self.canvheight = width or self.canvwidth, height or self.canvheight
        return bg and self.bgcolor(bg)

    def _window_size(self: Any) -> Any:
        return self._size

    def setup(
        self: Any, width: float = 0.5, height: float = 0.75, *_: object, **__: object
    ) -> None:
        """A float up to 1 is a share of the display, on which the usual window is 800 by 600."""
        sides = ((width, WIDTH / 0.5), (height, HEIGHT / 0.75))
        self._size = tuple(
            int(it * all if type(it) is float and it <= 1 else it) for it, all in sides
        )

    def textinput(self, title: str, prompt: str) -> str:
        return input(f"{prompt} ")

    def numinput(
        self, title: str, prompt: str, default: Any = None, minval: Any = None, maxval: Any = None
    ) -> float:
        """Asks until the answer is a number within the bounds, as Tk's dialog does."""
        while True:
            try:
                number = float(input(f"{prompt} ") or str(default))
            except ValueError:
                continue
            if (minval is None or minval <= number) and (maxval is None or number <= maxval):
                return number

    def _listen(self) -> NoReturn:
        raise turtle.TurtleGraphicsError("keys, clicks and timers do not work here")

    def _onclick(self, *arguments: object) -> None:
        """Taking a handler away, with None, is harmless."""
        if any(map(callable, arguments)):
            self._listen()

    def _image(self, *_: object, **__: object) -> NoReturn:
        raise turtle.TurtleGraphicsError("picture files do not work here")

    def mainloop(self, *_: object) -> None:
        """Does nothing: the page shows the whole picture, at its own pace."""

    _createline = _createimage = _createpoly
    _onrelease = _ondrag = _onscreenclick = _onkeyrelease = _onkeypress = _ontimer = _onclick
    save = _image
    exitonclick = bye = update = _rescale = mainloop
