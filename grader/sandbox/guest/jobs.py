"""Loads the student's code and runs it on each case.

The student can rewrite all of this, so it is given no expected values and decides nothing.
"""

import linecache
import sys
from collections.abc import Callable
from marshal import dumps, loads
from os import write
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import afresh
import console
import disk
import errors
import player
import script
import trials
from channel import ANSWERS, CODE, FILENAME, FORMAT, GIVEN, MESSAGES, send
from stepper import Stepper
from uses import uses
from values import plain
from watcher import Watcher

NO_ANSWER = dumps(None, FORMAT)
LOADED = dumps(("loaded", 0), FORMAT)

# The student's function, once the top level has run. A second job goes on with it.
loaded: list[Callable[..., object]] = []


class Job(NamedTuple):
    """As `Job::encode` writes it."""

    entry: str
    function: str
    source: str
    compiled: bytes
    given: str
    files: list[tuple[str, bytes]]
    cases: list[tuple[Any, ...]]
    variants: list[int]
    steps: int
    detailed: bool
    explained: bool
    in_console: bool
    trace: bool
    watch: bool


# The given code, if there is any, and the student's.
type Code = tuple[CodeType | None, CodeType]


def do(job: Job) -> None:
    if job.entry == "more":
        write(MESSAGES, LOADED)
        answer_cases(loaded[0], job)
    elif job.entry == "uses":
        write(MESSAGES, LOADED)
        answer_cases(lambda: uses(job.source), job)
    elif code := compile_source(job):
        if job.files:
            disk.load(job.files)
        errors.explains_case = job.explained
        if job.watch:
            sys.settrace(Watcher())
        (try_variants if job.variants else ENTRIES[job.entry])(code, job)


def try_variants(code: Code, job: Job) -> None:
    """The source holds several versions of some lines, and chooses by `__variant__`."""
    run, trial = ENTRIES[job.entry], job._replace(cases=[()])
    trials.install()
    for variant, case in zip(job.variants, job.cases, strict=True):
        trial.cases[0], disk.original = case, disk.given
        trials.start(variant, job.steps)
        loaded.clear()
        afresh.reset()
        run(code, trial)


def compile_source(job: Job) -> Code | None:
    """Compiles once for all of an attempt's jobs. None of the student's code has run yet."""
    linecache.cache[FILENAME] = (len(job.source), None, job.source.splitlines(True), FILENAME)
    code: Code
    try:
        if job.compiled:
            code = loads(job.compiled)
        else:
            given = compile(job.given, GIVEN, "exec", dont_inherit=True) if job.given else None
            code = given, compile(job.source, FILENAME, "exec", dont_inherit=True)
            write(CODE, dumps(code))
    except Exception as error:
        errors.report("compile_error", error, True)
        return None
    return code


def new_module(name: str) -> dict[str, object]:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = FILENAME
    return module.__dict__


def run_given(given: CodeType | None, scope: dict[str, object]) -> None:
    if given:
        exec(given, scope)
        vars(sys.modules.setdefault("given", ModuleType("given"))).update(scope)


def run_top_level(code: Code, detailed: bool) -> dict[str, object]:
    """What was defined before an exception is still there to test."""
    scope = new_module("solution")
    try:
        run_given(code[0], scope)
        if afresh.pending:
            disk.keep()
        exec(code[1], scope)
    except BaseException as error:
        errors.report("top_level_error", error, detailed)
    return scope


def call_function(code: Code, job: Job) -> None:
    scope = run_top_level(code, job.detailed)
    found = scope.get(job.function)
    if not callable(found):
        send("missing", defined_functions(scope))
        return
    loaded.append(player.by_turns(found) if job.entry == "player" else found)
    send("loaded", found.__code__.co_firstlineno if isinstance(found, FunctionType) else 0)
    answer_cases(loaded[0], job)


def answer_cases(function: Callable[..., object], job: Job) -> None:
    pending = afresh.pending
    for arguments in job.cases:
        try:
            if pending:
                afresh.reset()
            value = function(*arguments)
            try:
                answer = dumps(value, FORMAT)  # type: ignore[arg-type]
            except ValueError:
                answer = dumps(plain(value), FORMAT)  # type: ignore[arg-type]
        except BaseException as error:
            errors.report("raised", error, job.detailed)
        else:
            write(ANSWERS, answer)
    if job.detailed:
        disk.report()


def defined_functions(scope: dict[str, object]) -> list[tuple[int, str]]:
    return [
        (value.__code__.co_firstlineno, name)
        for name, value in scope.items()
        if type(value) is FunctionType and value.__code__.co_filename == FILENAME
    ]


def run_scripts(code: Code, job: Job) -> None:
    if not job.cases:
        run_top_level(code, job.detailed)
        write(MESSAGES, LOADED)
    for (statements,) in job.cases:
        if afresh.pending or disk.original is not disk.given:
            disk.original = disk.given
            disk.restore()
        scope = run_top_level(code, job.detailed)
        write(MESSAGES, LOADED)
        try:
            if job.trace:
                sys.settrace(Stepper(depth=0))
            script.run(statements, scope, job.detailed)
        except BaseException as error:
            errors.report("raised", error, job.detailed)
        else:
            write(ANSWERS, NO_ANSWER)


def run_program(code: Code, job: Job) -> None:
    if not job.cases:
        write(MESSAGES, LOADED)
    console.shows_files = job.in_console
    for _ in job.cases:
        if afresh.pending:
            afresh.reset()
        console.reset()
        scope = new_module("__main__")
        write(MESSAGES, LOADED)
        try:
            try:
                run_given(code[0], scope)
                if job.trace:
                    sys.settrace(Stepper())
                exec(code[1], scope)
            finally:
                sys.settrace(None)
                if job.detailed and disk.unreported:
                    disk.flush()
                    disk.report()
        except BaseException as error:
            if not (isinstance(error, SystemExit) and error.code in (None, 0)):
                errors.report("raised", error, job.detailed)
                continue
        write(ANSWERS, NO_ANSWER)


ENTRIES = {
    "function": call_function,
    "player": call_function,
    "script": run_scripts,
    "program": run_program,
}
