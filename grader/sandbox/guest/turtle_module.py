"""Loads Python's own `turtle`, and gives it a picture on the page in the place of Tk's window."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, Self


class Widget:
    """Stands in for each class of Tk, and takes any call without doing anything."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., Self]:
        return lambda *_, **__: self

    def cget(self, side: str) -> int:
        return {"width": 400, "height": 300}[side]


def import_without_tk() -> Any:
    tk = sys.modules["tkinter"] = ModuleType("tkinter")
    classes = ("Canvas", "Frame", "PhotoImage", "Tk")
    vars(tk).update({name: type(name, (Widget,), {}) for name in classes}, simpledialog=None)
    vars(tk)["TclError"] = type("TclError", (Exception,), {})
    try:
        return import_module("turtle")
    finally:
        del sys.modules["tkinter"]


turtle = import_without_tk()


def replace_methods(original: type, ours: type) -> None:
    for name, value in vars(ours).items():
        if not name.startswith("__") or name in ("__init__", "__repr__"):
            setattr(original, name, value)


def install() -> None:
    replace_methods(turtle._Screen, import_module("screen").Screen)
    replace_methods(turtle.RawTurtle, import_module("turtles").Turtle)


def close_window() -> None:
    """The next turtle gets a new window."""
    if turtle.Turtle._screen:
        turtle.Turtle._screen = turtle.Turtle._pen = None
