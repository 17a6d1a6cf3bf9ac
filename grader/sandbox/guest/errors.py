"""Describes an exception to the host, with the student's frames alone."""

import traceback

from channel import FILENAME, tell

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


def last_words(error: BaseException) -> str:
    """The end of Python's own report, with its "Did you mean" and a syntax error's caret."""
    try:
        guesses = isinstance(error, NameError | AttributeError | ImportError)
        entry = error.__traceback__ if guesses else None
        report = traceback.TracebackException(
            type(error), error, entry, limit=0, lookup_lines=False, compact=True
        )
        return "".join(report.format_exception_only())[: 4 * MESSAGE_CHARACTERS]
    except Exception:
        return type(error).__name__


def report(tag: str, error: BaseException, in_full: bool) -> None:
    # The host stops charging the student here.
    tell("failing")
    found = frames(error) if in_full else []
    tell(tag, (type(error).__name__, text(error), found, last_words(error) if in_full else ""))
