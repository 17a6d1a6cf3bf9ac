"""Lets each case start with the files and the turtles as they were."""

from collections.abc import Callable

# Whatever changes one of them adds the function that puts it back.
pending: set[Callable[[], None]] = set()


def reset() -> None:
    for restore in list(pending):
        restore()
    pending.clear()
