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

import console
import errors
import player
import process
import script
import trials
import turtle_module
from channel import ANSWERS, CODE, FILENAME, FORMAT, GIVEN, MESSAGES, send
from stepper import Stepper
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
    modules: tuple[str, ...]
    cases: list[tuple[Any, ...]]
    variants: list[int]
    steps: int
    detailed: bool
    explained: bool
    isolated: bool
    trace: bool
    watch: bool


# The given code, if there is any, and the student's.
type Code = tuple[CodeType | None, CodeType]


def do(job: Job) -> None:
    if job.entry == "more":
        write(MESSAGES, LOADED)
        answer_cases(loaded[0], job)
    elif code := compile_source(job):
        # A module beside the program comes before the library's, also one that is loaded already.
        for name in job.modules:
            if name not in sys.builtin_module_names:
                sys.modules.pop(name, None)
        errors.explains_case = job.explained
        if job.watch:
            sys.settrace(Watcher())
        (try_variants if job.variants else ENTRIES[job.entry])(code, job)


def try_variants(code: Code, job: Job) -> None:
    """Runs each case with the `__variant__` that selects its version of the source."""
    run, trial = ENTRIES[job.entry], job._replace(cases=[()])
    trials.install()
    for variant, case in zip(job.variants, job.cases, strict=True):
        trial.cases[0] = case
        trials.start(variant, job.steps)
        loaded.clear()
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


def start_again(job: Job) -> None:
    """Resets an instance that cases share: only in searches and for blocks, so no mark changes."""
    if not job.isolated:
        if job.entry == "program":
            console.open_streams()
        turtle_module.close_window()


def run_given(given: CodeType | None, scope: dict[str, object]) -> None:
    if given:
        exec(given, scope)
        vars(sys.modules.setdefault("given", ModuleType("given"))).update(scope)


def run_top_level(code: Code, detailed: bool, as_program: bool = False) -> dict[str, object]:
    """Runs the top level. After an exception, what was defined so far can still be tested."""
    scope = process.new_module("__main__" if as_program else "solution")
    try:
        run_given(code[0], scope)
        exec(code[1], scope)
    except BaseException as error:
        if not (as_program and isinstance(error, SystemExit)):
            errors.report("top_level_error", error, detailed)
    return scope


def call_function(code: Code, job: Job) -> None:
    start_again(job)
    scope = run_top_level(code, job.detailed)
    found = scope.get(job.function)
    if not callable(found):
        send("missing", defined_functions(scope))
        return
    loaded.append(player.by_turns(found) if job.entry == "player" else found)
    send("loaded", found.__code__.co_firstlineno if isinstance(found, FunctionType) else 0)
    answer_cases(loaded[0], job)


def answer_cases(function: Callable[..., object], job: Job) -> None:
    for arguments in job.cases:
        try:
            value = function(*arguments)
            try:
                answer = dumps(value, FORMAT)  # type: ignore[arg-type]
            except ValueError:
                answer = dumps(plain(value), FORMAT)  # type: ignore[arg-type]
        except BaseException as error:
            errors.report("raised", error, job.detailed)
        else:
            write(ANSWERS, answer)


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
    for case in map(script.Script._make, job.cases):
        start_again(job)
        scope = run_top_level(code, job.detailed, case.follows_program)
        (process.finish if case.follows_program else process.flush)()
        write(MESSAGES, LOADED)
        try:
            if job.trace:
                sys.settrace(Stepper(depth=0))
            script.run(case, scope, job.detailed)
        except BaseException as error:
            errors.report("raised", error, job.detailed)
        else:
            write(ANSWERS, NO_ANSWER)


def run_program(code: Code, job: Job) -> None:
    if not job.cases:
        write(MESSAGES, LOADED)
    for _ in job.cases:
        start_again(job)
        write(MESSAGES, LOADED)
        exit_message = ""
        try:
            run_as_main(code, job)
        except SystemExit as end:
            exit_message = process.exit_message(end)
        except BaseException as error:
            errors.report("raised", error, job.detailed)
            continue
        if job.isolated:
            process.free_objects()
        process.show_exit_message(exit_message)
        write(ANSWERS, NO_ANSWER)


def run_as_main(code: Code, job: Job) -> None:
    scope = process.new_module("__main__")
    try:
        run_given(code[0], scope)
        if job.trace:
            sys.settrace(Stepper())
        exec(code[1], scope)
    finally:
        sys.settrace(None)
        process.finish()


ENTRIES = {
    "function": call_function,
    "player": call_function,
    "script": run_scripts,
    "program": run_program,
}
