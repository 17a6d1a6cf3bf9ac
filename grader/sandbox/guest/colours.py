"""The colours that Tk knows, by name or in hexadecimal."""

import os
import re

HEXADECIMAL = re.compile("#([0-9a-f]{3}){1,4}")


def read_names() -> dict[str, int]:
    """A line has a name and its colour, and then maybe those of its shades 1 to 4."""
    names: dict[str, int] = {}
    with open(os.path.join(os.path.dirname(__file__), "colours.txt")) as file:
        for name, *shades in map(str.split, file):
            names |= {f"{name}{number or ''}": int(it, 16) for number, it in enumerate(shades)}
    names |= {f"gray{percent}": int(percent * 2.55 + 0.5) * 0x010101 for percent in range(101)}
    return names


NAMES = read_names()


def colour_called(name: str) -> int | None:
    """Red, green and blue, as one number."""
    name = name.lower()
    if not HEXADECIMAL.fullmatch(name):
        return NAMES.get(name.replace(" ", "").replace("grey", "gray"))
    width = len(name) // 3
    return int("".join((name[at : at + width] * 2)[:2] for at in range(1, len(name), width)), 16)
