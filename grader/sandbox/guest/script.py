"""Runs a script's statements one at a time, as Python's prompt would."""

import ast
import sys
from marshal import dumps, loads
from os import write
from types import CodeType, FunctionType

import afresh
import disk
import errors
from channel import ANSWERS, CODE, FILENAME, FORMAT, send
from values import as_at_the_prompt, plain

NAME = "<test>"

# A script's names, and the text and code of its statements.
type Parsed = tuple[set[str], list[tuple[str, CodeType]]]

# A search runs one script many times, and generated scripts share many statements.
parsed: dict[str | bytes, Parsed] = {}
compiled: dict[str, CodeType] = {}


def run(script: str | bytes, scope: dict[str, object], detailed: bool) -> None:
    """Bytes are a script that an earlier job compiled."""
    if script not in parsed:
        parsed[script] = loads(script) if isinstance(script, bytes) else parse(script)
    names, statements = parsed[script]
    # The student's own trial calls must not spoil the files. But a script that calls none of
    # their code is there to look at what the top level wrote.
    if afresh.pending:
        disk.flush()
        if calls_student(names, scope):
            afresh.reset()
    for source, code in statements:
        send("statement", source)
        try:
            answer = dumps(value_of(code, scope), FORMAT)  # type: ignore[arg-type]
        except BaseException as error:
            send("raised", errors.describe(error, detailed, in_case=True))
        else:
            write(ANSWERS, answer)


def parse(script: str) -> Parsed:
    lines, statements = script.encode().splitlines(), []
    for statement in ast.parse(script, NAME).body:
        source = source_of(statement, lines)
        if source not in compiled:
            compiled[source] = compile(ast.Interactive([statement]), NAME, "single", 0, True)
        statements.append((source, compiled[source]))
    result = {name for _, code in statements for name in names_in(code)}, statements
    write(CODE, dumps(result))
    return result


def names_in(code: CodeType) -> list[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, CodeType))
    return [*code.co_names, *(name for names in inner for name in names)]


def calls_student(names: set[str], scope: dict[str, object]) -> bool:
    return any(
        value.__code__.co_filename == FILENAME
        if isinstance(value, FunctionType)
        else isinstance(value, type) and value.__module__ == scope.get("__name__")
        for value in map(scope.get, names)
    )


def source_of(statement: ast.stmt, lines: list[bytes]) -> str:
    own = lines[statement.lineno - 1 : statement.end_lineno]
    own[-1] = own[-1][: statement.end_col_offset]
    return b"\n".join(own)[statement.col_offset :].decode()


def value_of(code: CodeType, scope: dict[str, object]) -> object:
    """What the prompt would show. A loop or the like may show several values, which are a list."""
    shown: list[object] = []
    sys.displayhook = lambda value: shown.append(plain(value, as_at_the_prompt))
    exec(code, scope)
    values = [value for value in shown if value is not None]
    return values if len(values) > 1 else next(iter(values), None)
