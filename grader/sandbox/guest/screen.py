"""The turtles' window. It is a picture on a page, so it has no keys, clicks or timers."""

from typing import Any, NoReturn

import afresh
import canvas
import turtles
from canvas import TurtleGraphicsError, mark

WIDTH, HEIGHT = 800, 600


class Window:
    def __init__(self) -> None:
        self._colour = "white"

    def _paint(self) -> None:
        mark("background", 0, [], self._colour)

    def bgcolor(self, *colour: Any) -> str | None:
        if not colour:
            return self._colour
        self._colour = canvas.colour(colour)
        self._paint()
        # A background that the top level has set is there in the first case too.
        afresh.later(self._paint)
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode in (1, 255):
            canvas.colour_scale = cmode
        return canvas.colour_scale if cmode is None else None

    def clearscreen(self) -> None:
        for turtle in list(turtles.used):
            turtle.reset()

    def window_width(self) -> int:
        return WIDTH

    def window_height(self) -> int:
        return HEIGHT

    def textinput(self, title: str, prompt: str) -> str:
        return input(f"{prompt} ")

    def numinput(self, title: str, prompt: str, *_: object, **__: object) -> float:
        return float(input(f"{prompt} "))

    def done(self, *_: object, **__: object) -> None:
        """Does nothing: the page shows the whole picture, at its own pace."""

    def listen(self, *_: object, **__: object) -> NoReturn:
        raise TurtleGraphicsError("keys, clicks and timers do not work here")

    clear = reset = resetscreen = clearscreen
    mainloop = exitonclick = bye = setup = screensize = title = tracer = update = delay = done
    onkey = onkeypress = onkeyrelease = onclick = onscreenclick = ontimer = listen
