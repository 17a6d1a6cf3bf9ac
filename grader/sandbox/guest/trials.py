"""Lets one instance try many variants of a program, of which some never end."""

import builtins
import sys
from types import CodeType

from channel import FILENAME

TOOL = sys.monitoring.PROFILER_ID
EVENTS = (sys.monitoring.events.JUMP, sys.monitoring.events.PY_START)

steps_left = 0


class OutOfSteps(BaseException):
    """Running out of fuel would end the instance. This ends only the case."""


def step(code: CodeType, *_: int) -> object:
    global steps_left
    if code.co_filename != FILENAME:
        return sys.monitoring.DISABLE
    steps_left -= 1
    if steps_left < 0:
        raise OutOfSteps
    return None


def install() -> None:
    """From now on each turn of a loop and each call is a step."""
    sys.monitoring.use_tool_id(TOOL, "trials")
    for event in EVENTS:
        sys.monitoring.register_callback(TOOL, event, step)
    sys.monitoring.set_events(TOOL, sum(EVENTS))


def start(variant: int, steps: int) -> None:
    global steps_left
    vars(builtins)["__variant__"], steps_left = variant, steps
