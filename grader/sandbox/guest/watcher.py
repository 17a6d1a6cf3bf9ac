"""Tells the host which lines run at all, and which keep running."""

import sys
from types import FrameType
from typing import Any

from channel import FILENAME, send


class Watcher:
    """Reports the outermost frame's running lines each time the count of lines run has doubled."""

    def __init__(self) -> None:
        self.count = 0
        self.due = 16
        self.depth = 0
        self.outermost = sys.maxsize
        self.lines: set[int] = set()
        self.reached: set[int] = set()

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self.note(frame.f_lineno or 0)
        elif event == "call":
            if frame.f_code.co_filename != FILENAME:
                return None
            self.depth += 1
        elif event == "return":
            self.depth -= 1
        return self

    def note(self, line: int) -> None:
        if line not in self.reached:
            self.reached.add(line)
            send("reached", line)
        if self.depth < self.outermost:
            self.outermost, self.lines = self.depth, set()
        if self.depth == self.outermost:
            self.lines.add(line)
        self.count += 1
        if self.count == self.due:
            send("busy", list(self.lines))
            self.due, self.outermost = 2 * self.due, sys.maxsize
