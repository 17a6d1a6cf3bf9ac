"""Describes an exception to the host, with the student's frames alone."""

import traceback

from channel import FILENAME, send

MESSAGE_CHARACTERS = 500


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


def report(tag: str, error: BaseException, detailed: bool) -> None:
    # The host stops charging the student here.
    send("failing")
    found = frames(error) if detailed else []
    send(tag, (type(error).__name__, text(error), found, summary(error) if detailed else ""))
