"""Loads the student's code and runs it on each case.

The student can rewrite all of this, so it is given no expected values and decides nothing.
"""

import linecache
import sys
from collections.abc import Callable
from marshal import dumps, loads
from os import write
from types import CodeType, FunctionType, ModuleType

import console
import errors
from channel import ANSWERS, CODE, FILENAME, FORMAT, send
from stepper import Stepper
from values import plain

NO_ANSWER = dumps(None, FORMAT)

# The student's function, once the top level has run. A second job goes on with it.
loaded: dict[str, Callable[..., object]] = {}


def compile_source(source: str, compiled: bytes) -> CodeType | None:
    """Compiles once for all of an attempt's jobs. None of the student's code has run yet."""
    linecache.cache[FILENAME] = (len(source), None, source.splitlines(True), FILENAME)
    code: CodeType
    try:
        if compiled:
            code = loads(compiled)
        else:
            code = compile(source, FILENAME, "exec", dont_inherit=True)
            write(CODE, dumps(code))
    except Exception as error:
        errors.report("compile_error", error, True)
        return None
    return code


def new_module(name: str) -> dict[str, object]:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = FILENAME
    return module.__dict__


def call_function(
    code: CodeType, name: str, cases: list[tuple[object, ...]], detailed: bool
) -> None:
    if name not in loaded:
        scope = new_module("solution")
        try:
            exec(code, scope)
        except BaseException as error:
            errors.report("top_level_error", error, detailed)
        found = scope.get(name)
        if not callable(found):
            send("missing", defined_functions(scope))
            return
        loaded[name] = found
    function = loaded[name]
    send("loaded", function.__code__.co_firstlineno if isinstance(function, FunctionType) else 0)
    answer_cases(function, cases, detailed)


def answer_cases(
    function: Callable[..., object], cases: list[tuple[object, ...]], detailed: bool
) -> None:
    for arguments in cases:
        try:
            value = function(*arguments)
            try:
                answer = dumps(value, FORMAT)  # type: ignore[arg-type]
            except ValueError:
                answer = dumps(plain(value), FORMAT)  # type: ignore[arg-type]
        except BaseException as error:
            errors.report("raised", error, detailed)
        else:
            write(ANSWERS, answer)


def defined_functions(scope: dict[str, object]) -> list[tuple[int, str]]:
    return [
        (value.__code__.co_firstlineno, name)
        for name, value in scope.items()
        if type(value) is FunctionType and value.__code__.co_filename == FILENAME
    ]


def run_program(code: CodeType, runs: int, detailed: bool, trace: bool) -> None:
    send("loaded", 0)
    for _ in range(runs):
        console.reset()
        scope = new_module("__main__")
        try:
            if trace:
                sys.settrace(Stepper())
            exec(code, scope)
        except BaseException as error:
            sys.settrace(None)
            if not (isinstance(error, SystemExit) and error.code in (None, 0)):
                errors.report("raised", error, detailed)
                continue
        write(ANSWERS, NO_ANSWER)
