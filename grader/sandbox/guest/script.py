"""Runs a script's statements one at a time, as Python's prompt would."""

import ast
import builtins
import io
import sys
from marshal import dumps, loads
from os import write
from types import BuiltinMethodType, CodeType, FrameType
from typing import Any, NamedTuple

import console
import errors
import process
from channel import ANSWERS, CODE, FILENAME, FORMAT, send
from values import as_at_the_prompt, plain

NAME = "<test>"

# The text and the code of each statement.
type Parsed = list[tuple[str, CodeType]]

# A search runs one script many times.
parsed: dict[str | bytes, Parsed] = {}


class Script(NamedTuple):
    """As `Script::encode` writes it. `text` is bytes if an earlier job compiled it."""

    text: str | bytes
    follows_program: bool
    procedures: tuple[str, ...]


def run(script: Script, scope: dict[str, object], detailed: bool) -> None:
    text = script.text
    if text not in parsed:
        parsed[text] = loads(text) if isinstance(text, bytes) else parse(text, script.procedures)
    scope["__name__"] = "__main__"
    vars(builtins)["open"] = vars(io)["open"] = open_file
    for source, code in parsed[text]:
        send("statement", source)
        stdin = sys.stdin
        try:
            try:
                answer = dumps(value_of(code, scope), FORMAT)  # type: ignore[arg-type]
            finally:
                console.flush()
        except BaseException as error:
            process.show_exit_message(process.exit_message(error))
            send("raised", errors.describe(error, detailed, in_case=True))
        else:
            write(ANSWERS, answer)
        if sys.stdin is not stdin:
            follow_stdin(scope, stdin)


def follow_stdin(scope: dict[str, object], old: object) -> None:
    """Points the student's own names for stdin at the new `sys.stdin` that a script has set."""
    for name, value in list(scope.items()):
        if value is old:
            scope[name] = sys.stdin
        elif type(value) is BuiltinMethodType and value.__self__ is old:
            scope[name] = getattr(sys.stdin, value.__name__, value)


def open_file(*arguments: Any, _open: Any = io.open, **options: Any) -> Any:
    """Tells the host when the script opens a file, and not the student's code on its behalf."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename not in (FILENAME, NAME):
        frame = frame.f_back
    if frame and frame.f_code.co_filename == NAME:
        send("script_opens")
    return _open(*arguments, **options)


def parse(text: str, procedures: tuple[str, ...]) -> Parsed:
    lines, statements = text.encode().splitlines(), []
    for statement in ast.parse(text, NAME).body:
        source = source_of(statement, lines)
        if any(name in source for name in procedures):
            mark_unasked(statement, procedures)
        statements.append((source, compile(ast.Interactive([statement]), NAME, "single", 0, True)))
    write(CODE, dumps(statements))
    return statements


def mark_unasked(statement: ast.AST, procedures: tuple[str, ...]) -> None:
    """Turns each line that calls a procedure into `(..., call)`, which `value_of` leaves out."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name)) as call):
            if name in procedures:
                mark = ast.copy_location(ast.Constant(...), call)
                statement.value = ast.copy_location(ast.Tuple([mark, call]), call)
        case _:
            for block in ("body", "orelse", "finalbody", "handlers", "cases"):
                for inner in getattr(statement, block, ()):
                    mark_unasked(inner, procedures)


def source_of(statement: ast.stmt, lines: list[bytes]) -> str:
    own = lines[statement.lineno - 1 : statement.end_lineno]
    own[-1] = own[-1][: statement.end_col_offset]
    return b"\n".join(own)[statement.col_offset :].decode()


def value_of(code: CodeType, scope: dict[str, object]) -> object:
    """What the prompt would show. A loop or the like may show several values, which are a list."""
    shown: list[object] = []

    def show(value: object) -> None:
        if type(value) is tuple and len(value) == 2 and value[0] is ...:
            if value[1] is not None:
                send("unasked")
        elif value is not None:
            shown.append(plain(value, as_at_the_prompt))

    sys.displayhook = show
    exec(code, scope)
    return shown if len(shown) > 1 else next(iter(shown), None)
