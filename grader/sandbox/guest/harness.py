"""The guest's entry points. Importing this module prepares what the snapshot holds."""

import ast
import builtins
import io
import operator
import os
import sys
from collections import deque
from importlib import import_module
from marshal import loads
from os import read

import channel
import commands
import console
import errors
import heap
import jobs
import library
import process
import script
import turtle_module
from channel import FILENAME, HOME, MESSAGES, USER

# Importing these is free at run time. The rest of the library is loaded on demand.
PRELOADED = """
    _sqlite3 _strptime ast bisect calendar collections copy csv dataclasses datetime decimal difflib
    enum fractions functools heapq itertools json math operator pathlib pixels pprint random re
    statistics string textwrap time timeit typing unicodedata unittest warnings
"""
HARNESS = """
    canvas channel colours commands console errors heap jobs library operands player process screen
    script stepper trials turtle_module turtles values watcher
"""
# componentize-py looks for these after this module has run, when folders are no longer searched.
GENERATED = ("componentize_py_types", "wit_world")


# The last two jobs. Freeing their cases would take time, and the instance is soon thrown away.
kept: deque[jobs.Job] = deque(maxlen=2)


class WitWorld:
    def run(self, size: int) -> None:
        if not kept:
            # componentize-py empties `sys.argv` and `os.environ` as an instance starts.
            sys.argv = [FILENAME]
            os.environ["HOME"], os.environ["USER"] = HOME, USER
        job = jobs.Job._make(loads(read(MESSAGES, size)))
        kept.append(job)
        jobs.do(job)


def warm_up() -> None:
    """Python sets some things up on first use. Do that here rather than in every instance."""
    for source in ("def f(x):\n    return [x, f'{x}é']\nf(1)\nmisspelt", "if x\n    pass"):
        try:
            exec(compile(source, FILENAME, "exec"), {})
        except (NameError, SyntaxError) as error:
            errors.summary(error)
    ast.get_source_segment("x", ast.parse("x").body[0])


REHEARSED_SOURCE = """
import csv
class Scores:
    def __init__(self, name: str) -> None:
        with open(name) as file:
            self.rows = list(csv.DictReader(file))
def f(n):
    return "A"
"""
# While the snapshot is made, the harness's own folder is /0.
REHEARSED_SCRIPT = """
with open("/0/a.csv", "w") as file: file.write("name,score\\nAda,1\\n")
Scores("/0/a.csv").rows
"""


def rehearse() -> None:
    """Runs typical jobs a few times, so that the snapshot holds their specialised bytecode."""
    plain_open = io.open
    cases = [(number,) for number in range(20)]
    flags = (True, False, True, False, False)
    job = jobs.Job("function", "f", REHEARSED_SOURCE, b"", "", (), cases, [], 0, *flags)
    # There is no host yet. Another built-in function of two arguments stands in for `write`.
    for module in (channel, jobs, process, script):
        vars(module)["write"] = operator.is_
    for _ in range(20):
        jobs.do(job._replace(entry="script", cases=[(REHEARSED_SCRIPT, False, ())] * 2))
        jobs.do(job._replace(entry="program", cases=[()]))
        jobs.do(job)
        jobs.do(job._replace(entry="more", detailed=False))
        for remembered in (jobs.loaded, script.parsed):
            remembered.clear()
    for module in (channel, jobs, process, script):
        vars(module)["write"] = os.write
    del sys.modules["solution"], sys.modules["__main__"]
    vars(builtins)["open"] = vars(io)["open"] = plain_open
    sys.displayhook = vars(sys)["__displayhook__"]


# Keeps the modules alive once they are out of `sys.modules`.
harness_modules: list[object] = []


def hide_harness() -> None:
    """Keeps a student's `import values`, or their changes to `builtins`, out of the harness."""
    for name in HARNESS.split():
        module = sys.modules.pop(name)
        vars(module).update(vars(builtins) | vars(module))
        harness_modules.append(module)


process.use_error_numbers_of_linux()
process.leave_room_for_harness()
for preloaded in (*PRELOADED.split(), *GENERATED):
    import_module(preloaded)
turtle_module.install()
library.install()
console.install()
commands.install()
warm_up()
hide_harness()
rehearse()
os.environ.clear()
heap.compact()
