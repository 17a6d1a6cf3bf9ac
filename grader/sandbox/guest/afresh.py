"""Lets each case start with the files and the turtles as they were."""

from collections.abc import Callable

# Whatever changes one of them adds the function that puts it back. It is tested before every
# call, and Python tests a list quickest.
pending: list[Callable[[], None]] = []


def later(restore: Callable[[], None]) -> None:
    if restore not in pending:
        pending.append(restore)


def reset() -> None:
    for restore in list(pending):
        restore()
    pending.clear()
