"""Puts together the module that `import turtle` gives. Python's own needs a screen."""

import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from canvas import TurtleGraphicsError, Vec2D
from screen import Window
from turtles import Turtle

WINDOW = Window()


@cache
def getturtle() -> Turtle:
    """The turtle that the module's own functions move. It appears when it is first used."""
    return Turtle()


def on_default_turtle(name: str) -> Callable[..., Any]:
    def call(*arguments: object, **named: object) -> Any:
        return getattr(getturtle(), name)(*arguments, **named)

    call.__name__ = call.__qualname__ = name
    return call


def public_names(kind: type) -> list[str]:
    return [name for name in vars(kind) if not name.startswith("_")]


def install() -> None:
    names: dict[str, object] = {name: getattr(WINDOW, name) for name in public_names(Window)}
    names |= {name: on_default_turtle(name) for name in public_names(Turtle)}
    names |= {"Turtle": Turtle, "Pen": Turtle, "Vec2D": Vec2D, "getturtle": getturtle}
    names |= {"Screen": lambda: WINDOW, "getscreen": lambda: WINDOW}
    module = sys.modules["turtle"] = ModuleType("turtle", "Turtle graphics, drawn in the page.")
    vars(module).update(names, __all__=list(names), TurtleGraphicsError=TurtleGraphicsError)
    for name, value in (("screen", WINDOW), ("getscreen", lambda _: WINDOW)):
        setattr(Turtle, name, value)
    Turtle.__module__ = TurtleGraphicsError.__module__ = "turtle"
