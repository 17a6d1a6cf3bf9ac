"""The guest's end of the connection to the host."""

from marshal import dumps
from os import write

# Descriptors that the host answers itself.
MESSAGES = 1000
ANSWERS = 1001
CODE = 1002
MARKS = 1004
COLOURS = 1005
FILES = 1006
# The newest marshal format without references, which the host's reader does not follow.
FORMAT = 2
# The name of the student's file in tracebacks.
FILENAME = "main.py"
GIVEN = "given.py"


def send(*message: object, to: int = MESSAGES) -> None:
    write(to, dumps(message, FORMAT))  # type: ignore[arg-type]
