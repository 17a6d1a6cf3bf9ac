"""Describes an exception to the host, with the student's frames alone."""

import traceback
from opcode import opmap

from channel import FILENAME, GIVEN, HOME, send
from operands import Operand, operands

MESSAGE_CHARACTERS = 500
RAISE = opmap["RAISE_VARARGS"]
ASSERT = opmap["LOAD_COMMON_CONSTANT"]
ABOUT_VALUES = (TypeError, LookupError, AttributeError, ZeroDivisionError, ValueError)
ACCIDENTS = (RecursionError, NotImplementedError, MemoryError)
NO_OPERATION: tuple[str, list[Operand]] = ("", [])

# A case's error is explained only in a job of one case, so other jobs are spared that work.
explains_case = False


def text(error: BaseException) -> str:
    try:
        message = error.msg if isinstance(error, SyntaxError) else error
        return str(message)[:MESSAGE_CHARACTERS]
    except Exception:
        return ""


def frames(error: BaseException) -> list[tuple[int, str]]:
    found = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename == FILENAME:
            found.append((entry.tb_lineno or 0, code.co_name))
        entry = entry.tb_next
    if not found and isinstance(error, SyntaxError):
        found.append((error.lineno or 0, ""))
    return found


def is_deliberate(error: BaseException) -> bool:
    """Whether the program's own `raise` or `exit` caused it. An `assert` does not count."""
    if isinstance(error, SystemExit):
        return True
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename in (FILENAME, GIVEN) or code.co_filename.startswith(HOME):
            operations, arguments = code.co_code[::2], code.co_code[1::2]
            if operations[entry.tb_lasti // 2] == RAISE:
                return not (type(error) is AssertionError and ASSERT in operations)
            # A bare `raise` leaves the traceback at the line that failed first.
            if RAISE in operations and (RAISE, 0) in zip(operations, arguments, strict=True):
                return True
        entry = entry.tb_next
    return False


def bases(error: BaseException) -> list[str]:
    """The classes above its own, any of which it may stand in for.

    Every crash is an `Exception`, so only one that was raised on purpose passes for that.
    """
    kind = type(error)
    if kind in ACCIDENTS or (kind is TypeError and "must derive from" in text(error)):
        return []
    above = [base.__name__ for base in kind.__mro__[1:-1]]
    return above if is_deliberate(error) else above[:-2]


def summary(error: BaseException) -> str:
    """The last lines of Python's traceback, with "Did you mean" and a syntax error's caret."""
    try:
        has_suggestions = isinstance(error, NameError | AttributeError | ImportError)
        entry = error.__traceback__ if has_suggestions else None
        report = traceback.TracebackException(
            type(error), error, entry, limit=0, lookup_lines=False, compact=True
        )
        return "".join(report.format_exception_only())[: 4 * MESSAGE_CHARACTERS]
    except Exception:
        return type(error).__name__


def operation(error: BaseException) -> tuple[str, list[Operand]]:
    """What the student's innermost frame was doing, and with which values."""
    entry, last = error.__traceback__, None
    while entry and explains_case and isinstance(error, ABOUT_VALUES):
        if entry.tb_frame.f_code.co_filename == FILENAME:
            last = entry
        entry = entry.tb_next
    return operands(last) if last else NO_OPERATION


def describe(error: BaseException, detailed: bool, in_case: bool) -> tuple[object, ...]:
    what = (type(error).__name__, bases(error), text(error))
    if not detailed:
        return (*what, [], "", False, NO_OPERATION)
    last_lines = summary(error) if explains_case or not in_case else ""
    return (*what, frames(error), last_lines, is_deliberate(error), operation(error))


def report(tag: str, error: BaseException, detailed: bool) -> None:
    # The host stops charging the student here.
    send("failing")
    send(tag, describe(error, detailed, in_case=tag == "raised"))
