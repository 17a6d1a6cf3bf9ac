"""Runs a script's statements one at a time, as Python's prompt would."""

import ast
import sys
from marshal import dumps
from os import write
from types import FunctionType

import afresh
import disk
import errors
from channel import ANSWERS, FILENAME, FORMAT, send
from values import as_at_the_prompt, plain

NAME = "<test>"


def run(script: str, scope: dict[str, object], detailed: bool) -> None:
    tree = ast.parse(script, NAME)
    # The student's own trial calls must not spoil the files. But a script that calls none of
    # their code is there to look at what the top level wrote.
    disk.flush()
    if afresh.pending and calls_student(tree, scope):
        afresh.reset()
    lines = script.encode().splitlines()
    for statement in tree.body:
        send("statement", source_of(statement, lines))
        try:
            answer = dumps(value_of(statement, scope), FORMAT)  # type: ignore[arg-type]
        except BaseException as error:
            send("raised", errors.describe(error, detailed))
        else:
            write(ANSWERS, answer)


def calls_student(tree: ast.Module, scope: dict[str, object]) -> bool:
    used = (scope.get(node.id) for node in ast.walk(tree) if isinstance(node, ast.Name))
    return any(
        value.__code__.co_filename == FILENAME
        if isinstance(value, FunctionType)
        else isinstance(value, type) and value.__module__ == scope.get("__name__")
        for value in used
    )


def source_of(statement: ast.stmt, lines: list[bytes]) -> str:
    own = lines[statement.lineno - 1 : statement.end_lineno]
    own[-1] = own[-1][: statement.end_col_offset]
    return b"\n".join(own)[statement.col_offset :].decode()


def value_of(statement: ast.stmt, scope: dict[str, object]) -> object:
    """What the prompt would show. A loop or the like may show several values, which are a list."""
    shown: list[object] = []
    sys.displayhook = lambda value: shown.append(plain(value, as_at_the_prompt))
    exec(compile(ast.Interactive([statement]), NAME, "single", dont_inherit=True), scope)
    values = [value for value in shown if value is not None]
    return values if len(values) > 1 else next(iter(values), None)
