"""The guest's end of the connection to the host."""

from contextlib import suppress
from marshal import dumps
from os import write

# Descriptors that the host answers itself.
MESSAGES = 1000
ANSWERS = 1001
CODE = 1002
MARKS = 1004
UNCLOSED = 1005
# The newest marshal format without references, which the host's reader does not follow.
FORMAT = 2
# The name of the student's file in tracebacks.
FILENAME = "main.py"
GIVEN = "given.py"
# The folder in which a program starts.
HOME = "/home/student"
USER = "student"


def send(*message: object, to: int = MESSAGES) -> None:
    write(to, dumps(message, FORMAT))  # type: ignore[arg-type]


class Uncharged:
    """The student is not charged for what runs inside `with Uncharged():`."""

    def __enter__(self) -> None:
        self.tell_host("importing")

    def __exit__(self, *_: object) -> None:
        self.tell_host("imported")

    def tell_host(self, message: str) -> None:
        # While the snapshot is made, there is no host.
        with suppress(OSError):
            send(message)
