"""There are no other programs to run. A command that only clears the screen does nothing."""

import errno
import io
import os
import re
import subprocess
from typing import Any

from channel import USER

CLEARS = re.compile(
    r"""@? ((ba)?sh \s+ -c \s+ | (cmd|powershell)(\.exe)? \s+ ([-/]c\w* \s+)?)? (/usr)?(/bin/)?
    ( cls | clear(-host)? (\s+ -\w+)* | reset | tput \s+ (clear|reset)
    | (printf|echo) (\s+ -\w+)* \s+ ((\x1b|\\033|\\e) (c | \[\d*[HJ]))+ )
    (\s* \d?> \s* (nul|/dev/null))*""",
    re.VERBOSE | re.IGNORECASE,
)


def system(command: Any) -> int:
    """Runs a command, if all that it does is clear the screen."""
    words = [command] if isinstance(command, str | bytes | os.PathLike) else command
    line = " ".join(map(os.fsdecode, words))
    parts = (part.strip() for part in re.split("[;&|]", re.sub("['\"]", "", line)))
    if not all(CLEARS.fullmatch(part) for part in parts if part):
        raise OSError(errno.ENOTSUP, "Other programs cannot be run here", line)
    return 0


def start(process: Any, args: Any, *_: object, **options: object) -> None:
    """Makes a `Popen` that has already finished, with no output."""
    process.args, process.pid, process.returncode = args, 0, system(args)
    is_text = any(map(options.get, ("text", "universal_newlines", "encoding", "errors")))
    for name in ("stdin", "stdout", "stderr"):
        pipe = io.StringIO() if is_text else io.BytesIO()
        setattr(process, name, pipe if options.get(name) == subprocess.PIPE else None)


def communicate(process: Any, *_: object, **__: object) -> tuple[object, ...]:
    return tuple(pipe and pipe.read() for pipe in (process.stdout, process.stderr))


def install() -> None:
    terminal = os.terminal_size((80, 24))
    vars(os).update(system=system, get_terminal_size=lambda fd=1: terminal, getlogin=lambda: USER)
    os.__all__.extend(("system", "get_terminal_size", "getlogin"))
    for name, method in (("__init__", start), ("communicate", communicate)):
        setattr(subprocess.Popen, name, method)
